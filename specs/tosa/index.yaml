# GATHER and SCATTER.
#
# tests/expected/families/index.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &gather {op: tosa.gather, inputs: &gather_in {values: {dtype: fp32, shape: [2, 3, 4]},
              indices: {dtype: int32, shape: [2, 5]}}}
  - &scatter {op: tosa.scatter, inputs: &scatter_in {values_in: {dtype: fp32, shape: [2, 3, 4]},
              indices: {dtype: int32, shape: [2, 3]}, input: {dtype: fp32, shape: [2, 3, 4]}}}

cases:
  # GATHER.
  - {name: gather-int8, op: tosa.gather, <<: *pro_int,
     inputs: {values: {dtype: int8, shape: [1, 4, 1], data: [-128, 127, 0, -1]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: int8, shape: [1, 4, 1], data: [-1, -128, 0, 127]}}}
  - {name: gather-int16, op: tosa.gather, <<: *pro_int,
     inputs: {values: {dtype: int16, shape: [1, 4, 1], data: [-32768, 32767, 0, -1]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: int16, shape: [1, 4, 1], data: [-1, -32768, 0, 32767]}}}
  - {name: gather-int32, op: tosa.gather, <<: *pro_int,
     inputs: {values: {dtype: int32, shape: [1, 4, 1], data: [-2147483648, 2147483647, 0, -1]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: int32, shape: [1, 4, 1], data: [-1, -2147483648, 0, 2147483647]}}}
  - {name: gather-fp8e4m3, op: tosa.gather, <<: *ext_fp8e4m3,
     inputs: {values: {dtype: fp8e4m3, shape: [1, 4, 1], data: [.nan, -448, -0.0, 0x1p-9]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 4, 1], data: [0x1p-9, .nan, -0.0, -448]}}}
  - {name: gather-fp8e5m2, op: tosa.gather, <<: *ext_fp8e5m2,
     inputs: {values: {dtype: fp8e5m2, shape: [1, 4, 1], data: [.nan, -.inf, -0.0, 0x1p-16]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 4, 1], data: [0x1p-16, .nan, -0.0, -.inf]}}}
  - {name: gather-fp16, op: tosa.gather, <<: *pro_fp,
     inputs: {values: {dtype: fp16, shape: [1, 4, 1], data: [.nan, -.inf, -0.0, 0x1p-24]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: fp16, shape: [1, 4, 1], data: [0x1p-24, .nan, -0.0, -.inf]}}}
  - {name: gather-bf16, op: tosa.gather, <<: *ext_bf16,
     inputs: {values: {dtype: bf16, shape: [1, 4, 1], data: [.nan, -.inf, -0.0, 0x1p-133]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: bf16, shape: [1, 4, 1], data: [0x1p-133, .nan, -0.0, -.inf]}}}
  - {name: gather-fp32, op: tosa.gather, <<: *pro_fp,
     inputs: {values: {dtype: fp32, shape: [1, 4, 1], data: [.nan, -.inf, -0.0, 0x1p-149]},
              indices: {dtype: int32, data: [[3, 0, 2, 1]]}},
     outputs: {output: {dtype: fp32, shape: [1, 4, 1], data: [0x1p-149, .nan, -0.0, -.inf]}}}
  - {name: gather-batches-channels-and-repeats, op: tosa.gather, <<: *pro_int, inside: [index.range, index.shape],
     inputs: {values: {dtype: int32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]},
              indices: {dtype: int32, data: [[1, 1, 0], [0, 1, 0]]}},
     outputs: {output: {dtype: int32, shape: [2, 3, 2], data: [3, 4, 3, 4, 1, 2, 5, 6, 7, 8, 5, 6]}}}
  - {name: gather-index-negative, op: tosa.gather, expect: unpredictable, rules: [index.range],
     inputs: {values: {dtype: int32, shape: [2, 2, 1], data: [1, 2, 3, 4]},
              indices: {dtype: int32, data: [[0, -1], [0, 0]]}}}
  - {name: gather-index-equals-k, op: tosa.gather, expect: unpredictable, rules: [index.range],
     inputs: {values: {dtype: int32, shape: [2, 2, 1], data: [1, 2, 3, 4]},
              indices: {dtype: int32, data: [[0, 2], [0, 0]]}}}
  - {name: gather-output-shape, <<: *gather, inside: [index.shape], outputs: {output: {shape: [2, 5, 4]}}}
  - {name: gather-output-like-values, <<: *gather, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3, 4]}}}
  - {name: gather-batch-is-not-broadcast, <<: *gather, expect: error, rules: [index.shape],
     inputs: {<<: *gather_in, indices: {dtype: int32, shape: [1, 5]}}}
  - {name: gather-greater-batch, <<: *gather, expect: error, rules: [index.shape],
     inputs: {<<: *gather_in, indices: {dtype: int32, shape: [3, 5]}}}
  - {name: gather-int16-indices, <<: *gather, expect: error, rules: [type.combination],
     inputs: {<<: *gather_in, indices: {dtype: int16, shape: [2, 5]}}}
  - {name: gather-bool, <<: *gather, expect: error, rules: [type.combination],
     inputs: {<<: *gather_in, values: {dtype: bool, shape: [2, 3, 4]}}}
  - {name: gather-indices-rank-1, <<: *gather, expect: error, rules: [operand.rank],
     inputs: {<<: *gather_in, indices: {dtype: int32, shape: [5]}}}

  # SCATTER.
  - {name: scatter-int8, op: tosa.scatter, <<: *pro_int,
     inputs: {values_in: {dtype: int8, shape: [1, 4, 1], data: [-128, 2, 0, 2]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: int8, shape: [1, 2, 1], data: [127, -1]}},
     outputs: {values_out: {dtype: int8, shape: [1, 4, 1], data: [-128, -1, 0, 127]}}}
  - {name: scatter-int16, op: tosa.scatter, <<: *pro_int,
     inputs: {values_in: {dtype: int16, shape: [1, 4, 1], data: [-32768, 2, 0, 2]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: int16, shape: [1, 2, 1], data: [32767, -1]}},
     outputs: {values_out: {dtype: int16, shape: [1, 4, 1], data: [-32768, -1, 0, 32767]}}}
  - {name: scatter-int32, op: tosa.scatter, <<: *pro_int,
     inputs: {values_in: {dtype: int32, shape: [1, 4, 1], data: [-2147483648, 2, 0, 2]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: int32, shape: [1, 2, 1], data: [2147483647, -1]}},
     outputs: {values_out: {dtype: int32, shape: [1, 4, 1], data: [-2147483648, -1, 0, 2147483647]}}}
  - {name: scatter-fp8e4m3, op: tosa.scatter, <<: *ext_fp8e4m3,
     inputs: {values_in: {dtype: fp8e4m3, shape: [1, 4, 1], data: [.nan, 1, -0.0, 1]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: fp8e4m3, shape: [1, 2, 1], data: [-448, 0x1p-9]}},
     outputs: {values_out: {dtype: fp8e4m3, shape: [1, 4, 1], data: [.nan, 0x1p-9, -0.0, -448]}}}
  - {name: scatter-fp8e5m2, op: tosa.scatter, <<: *ext_fp8e5m2,
     inputs: {values_in: {dtype: fp8e5m2, shape: [1, 4, 1], data: [.nan, 1, -0.0, 1]},
              indices: {dtype: int32, data: [[3, 1]]},
              input: {dtype: fp8e5m2, shape: [1, 2, 1], data: [-.inf, 0x1p-16]}},
     outputs: {values_out: {dtype: fp8e5m2, shape: [1, 4, 1], data: [.nan, 0x1p-16, -0.0, -.inf]}}}
  - {name: scatter-fp16, op: tosa.scatter, <<: *pro_fp,
     inputs: {values_in: {dtype: fp16, shape: [1, 4, 1], data: [.nan, 1, -0.0, 1]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: fp16, shape: [1, 2, 1], data: [-.inf, 0x1p-24]}},
     outputs: {values_out: {dtype: fp16, shape: [1, 4, 1], data: [.nan, 0x1p-24, -0.0, -.inf]}}}
  - {name: scatter-bf16, op: tosa.scatter, <<: *ext_bf16,
     inputs: {values_in: {dtype: bf16, shape: [1, 4, 1], data: [.nan, 1, -0.0, 1]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: bf16, shape: [1, 2, 1], data: [-.inf, 0x1p-133]}},
     outputs: {values_out: {dtype: bf16, shape: [1, 4, 1], data: [.nan, 0x1p-133, -0.0, -.inf]}}}
  - {name: scatter-fp32, op: tosa.scatter, <<: *pro_fp,
     inputs: {values_in: {dtype: fp32, shape: [1, 4, 1], data: [.nan, 1, -0.0, 1]},
              indices: {dtype: int32, data: [[3, 1]]}, input: {dtype: fp32, shape: [1, 2, 1], data: [-.inf, 0x1p-149]}},
     outputs: {values_out: {dtype: fp32, shape: [1, 4, 1], data: [.nan, 0x1p-149, -0.0, -.inf]}}}
  # Different batches may use the same index.
  - {name: scatter-every-place-once, op: tosa.scatter, <<: *pro_int,
     inside: [index.range, index.shape, scatter.repeated],
     inputs: {values_in: {dtype: int32, shape: [2, 2, 2], data: [0, 0, 0, 0, 0, 0, 0, 0]},
              indices: {dtype: int32, data: [[1, 0], [0, 1]]},
              input: {dtype: int32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}},
     outputs: {values_out: {dtype: int32, shape: [2, 2, 2], data: [3, 4, 1, 2, 5, 6, 7, 8]}}}
  - {name: scatter-index-negative, op: tosa.scatter, expect: unpredictable, rules: [index.range],
     inputs: {values_in: {dtype: int32, shape: [2, 3, 1], data: [1, 2, 3, 4, 5, 6]},
              indices: {dtype: int32, data: [[0, 1], [1, -1]]},
              input: {dtype: int32, shape: [2, 2, 1], data: [1, 2, 3, 4]}}}
  - {name: scatter-index-equals-k, op: tosa.scatter, expect: unpredictable, rules: [index.range],
     inputs: {values_in: {dtype: int32, shape: [2, 3, 1], data: [1, 2, 3, 4, 5, 6]},
              indices: {dtype: int32, data: [[0, 1], [1, 3]]},
              input: {dtype: int32, shape: [2, 2, 1], data: [1, 2, 3, 4]}}}
  - {name: scatter-index-twice, op: tosa.scatter, expect: unpredictable, rules: [scatter.repeated],
     inputs: {values_in: {dtype: int32, shape: [2, 3, 1], data: [1, 2, 3, 4, 5, 6]},
              indices: {dtype: int32, data: [[0, 1], [1, 1]]},
              input: {dtype: int32, shape: [2, 2, 1], data: [1, 2, 3, 4]}}}
  - {name: scatter-indices-batch, <<: *scatter, expect: error, rules: [index.shape],
     inputs: {<<: *scatter_in, indices: {dtype: int32, shape: [1, 3]}}}
  - {name: scatter-input-batch, <<: *scatter, expect: error, rules: [index.shape],
     inputs: {<<: *scatter_in, input: {dtype: fp32, shape: [3, 3, 4]}}}
  - {name: scatter-input-rows, <<: *scatter, expect: error, rules: [index.shape],
     inputs: {<<: *scatter_in, input: {dtype: fp32, shape: [2, 2, 4]}}}
  - {name: scatter-input-channels, <<: *scatter, expect: error, rules: [index.shape],
     inputs: {<<: *scatter_in, input: {dtype: fp32, shape: [2, 3, 1]}}}
  - {name: scatter-more-indices-than-places, <<: *scatter, expect: unpredictable, rules: [scatter.repeated],
     inputs: {<<: *scatter_in, indices: {dtype: int32, shape: [2, 4]}, input: {dtype: fp32, shape: [2, 4, 4]}}}
  - {name: scatter-output-shape, <<: *scatter, expect: error, rules: [output.shape],
     outputs: {values_out: {shape: [2, 2, 4]}}}
