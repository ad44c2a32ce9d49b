# MATMUL.
#
# tests/expected/families/matrix.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &matmul {op: tosa.matmul, inputs: &matmul_in {A: {dtype: fp32, shape: [2, 3, 4]},
              B: {dtype: fp32, shape: [2, 4, 5]}}}

cases:
  # Each type row.
  - {name: matmul-int8-to-int32, op: tosa.matmul, <<: *pro_int,
     inputs: {A: {dtype: int8, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: int8, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: int32, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-int16-to-int48, op: tosa.matmul, <<: *ext_int16,
     inputs: {A: {dtype: int16, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: int16, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: int48, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-fp8e4m3-to-fp16, op: tosa.matmul, <<: *ext_fp8e4m3,
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: fp8e4m3, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-fp8e5m2-to-fp16, op: tosa.matmul, <<: *ext_fp8e5m2,
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: fp8e5m2, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-fp16-to-fp16, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp16, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: fp16, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-fp16-to-fp32, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp16, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: fp16, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-bf16-to-fp32, op: tosa.matmul, <<: *ext_bf16,
     inputs: {A: {dtype: bf16, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: bf16, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}
  - {name: matmul-fp32-to-fp32, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp32, shape: [1, 2, 2], data: [1, 2, 3, 4]},
              B: {dtype: fp32, shape: [1, 2, 2], data: [5, 6, 7, -8]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 2], data: [19, -10, 43, -14]}}}

  # Layout, integers and rounding.
  - {name: matmul-batches, op: tosa.matmul, <<: *pro_fp, inside: [matmul.batch, matmul.inner],
     inputs: {A: {dtype: fp32, shape: [2, 1, 2], data: [1, 2, 3, 4]},
              B: {dtype: fp32, shape: [2, 2, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 3], data: [9, 12, 15, 61, 68, 75]}}}
  # A departure: the text lacks a negation, and would forbid zero points for int8 alone.
  - {name: matmul-int8-zero-points, op: tosa.matmul, <<: *pro_int, inside: [zero_point.nonzero],
     inputs: {A: {dtype: int8, shape: [1, 1, 2], data: [127, -128]},
              B: {dtype: int8, shape: [1, 2, 1], data: [-128, 5]}, A_zp: {dtype: int8, data: [-1]},
              B_zp: {dtype: int8, data: [127]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1], data: [-17146]}}}
  - {name: matmul-int16-beyond-32-bits, op: tosa.matmul, <<: *ext_int16,
     inputs: {A: {dtype: int16, shape: [1, 1, 4], data: [-32768, -32768, -32768, -32768]},
              B: {dtype: int16, shape: [1, 4, 1], data: [-32768, -32768, -32768, -32768]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1], data: [4294967296]}}}
  - {name: matmul-longest-int48-sum, op: tosa.matmul, <<: *ext_int16, inside: [sum.overflow],
     inputs: {A: {dtype: int16, shape: [1, 1, 131071], fill: -32768},
              B: {dtype: int16, shape: [1, 131071, 1], fill: -32768}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1], data: [140736414613504]}}}
  - {name: matmul-int48-overflow, op: tosa.matmul, expect: unpredictable, rules: [sum.overflow],
     inputs: {A: {dtype: int16, shape: [1, 1, 131072], fill: -32768},
              B: {dtype: int16, shape: [1, 131072, 1], fill: -32768}}}
  - {name: matmul-longest-int32-sum, op: tosa.matmul, <<: *pro_int, inside: [sum.overflow],
     inputs: {A: {dtype: int8, shape: [1, 1, 131071], fill: -128}, B: {dtype: int8, shape: [1, 131071, 1], fill: -128}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1], data: [2147467264]}}}
  - {name: matmul-int32-overflow, op: tosa.matmul, expect: unpredictable, rules: [sum.overflow],
     inputs: {A: {dtype: int8, shape: [1, 1, 131072], fill: -128}, B: {dtype: int8, shape: [1, 131072, 1], fill: -128}}}
  - {name: matmul-order-in-fp16, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [2048, 1, 1, 1, 1, 2048]},
              B: {dtype: fp16, shape: [1, 3, 1], data: [1, 1, 1]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [2048, 2050]}}}
  - {name: matmul-order-in-fp32, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [2048, 1, 1, 1, 1, 2048]},
              B: {dtype: fp16, shape: [1, 3, 1], data: [1, 1, 1]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [2050, 2050]}}}
  # Arm's model keeps the product in fp32, and so gives another 2^-12.
  - {name: matmul-fp16-products-are-rounded, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp16, shape: [1, 1, 2], data: [-1, 1.015625]},
              B: {dtype: fp16, shape: [1, 2, 1], data: [1, 1.015625]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1], data: [0.03125]}}}
  - {name: matmul-special-values, op: tosa.matmul, <<: *pro_fp,
     inputs: {A: {dtype: fp32, shape: [1, 4, 1], data: [.inf, .nan, -0.0, 0x1p-148]},
              B: {dtype: fp32, shape: [1, 1, 2], data: [0, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 4, 2], data: [.nan, -.inf, .nan, .nan, 0, 0, 0, -0x1p-149]}}}
  - {name: matmul-within-the-bound, op: tosa.matmul, <<: *pro_fp, tolerance: spec,
     inputs: {A: {dtype: fp32, shape: [1, 1, 3], data: [0.1, 0.2, 0.3]},
              B: {dtype: fp32, shape: [1, 3, 1], data: [0.4, 0.5, 0.6]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1], data: [0.32]}}}

  # Rules.
  - {name: matmul-output-shape, <<: *matmul, inside: [output.shape], outputs: {output: {shape: [2, 3, 5]}}}
  - {name: matmul-output-transposed, <<: *matmul, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 5, 3]}}}
  - {name: matmul-batch-is-not-broadcast, <<: *matmul, expect: error, rules: [matmul.batch],
     inputs: {<<: *matmul_in, B: {dtype: fp32, shape: [1, 4, 5]}}}
  - {name: matmul-greater-batch, <<: *matmul, expect: error, rules: [matmul.batch],
     inputs: {<<: *matmul_in, B: {dtype: fp32, shape: [3, 4, 5]}}}
  - {name: matmul-fewer-rows, <<: *matmul, expect: error, rules: [matmul.inner],
     inputs: {<<: *matmul_in, B: {dtype: fp32, shape: [2, 3, 5]}}}
  - {name: matmul-more-rows, <<: *matmul, expect: error, rules: [matmul.inner],
     inputs: {<<: *matmul_in, B: {dtype: fp32, shape: [2, 5, 5]}}}
  - {name: matmul-both-sizes-wrong, <<: *matmul, expect: error, rules: [matmul.batch, matmul.inner],
     inputs: {<<: *matmul_in, B: {dtype: fp32, shape: [3, 3, 5]}}}
  - {name: matmul-a-zp-fp32, <<: *matmul, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *matmul_in, A_zp: {dtype: fp32, data: [1]}}}
  - {name: matmul-b-zp-int16, <<: *matmul, expect: error, rules: [zero_point.nonzero],
     inputs: {A: {dtype: int16, shape: [2, 3, 4]}, B: {dtype: int16, shape: [2, 4, 5]},
              B_zp: {dtype: int16, data: [-1]}}}
  - {name: matmul-rank-2, <<: *matmul, expect: error, rules: [operand.rank],
     inputs: {<<: *matmul_in, A: {dtype: fp32, shape: [3, 4]}}}
  - {name: matmul-mixed-types, <<: *matmul, expect: error, rules: [type.combination],
     inputs: {<<: *matmul_in, B: {dtype: fp16, shape: [2, 4, 5]}}}
  - {name: matmul-fp16-needs-an-output-type, <<: *matmul, expect: error, rules: [type.undecided],
     inputs: {A: {dtype: fp16, shape: [2, 3, 4]}, B: {dtype: fp16, shape: [2, 4, 5]}}}
  - {name: matmul-bf16-has-one-output-type, <<: *matmul, inside: [type.undecided],
     inputs: {A: {dtype: bf16, shape: [2, 3, 4]}, B: {dtype: bf16, shape: [2, 4, 5]}}}
