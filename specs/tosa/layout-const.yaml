# CONST and IDENTITY. general/graph.yaml has CONST_SHAPE at work.
#
# By TOSA 1.0.2 the expected values are the given ones. Cases with values accept only the profile and extensions of
# their type row.
defs:
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_int4 {profiles: PRO-INT, extensions: [EXT-INT4], tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}

cases:
  # IDENTITY.
  - {name: identity-bool, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, false, true, true, false]}},
     outputs: {output: {dtype: bool, data: [true, false, false, true, true, false]}}}
  - {name: identity-int4, op: tosa.identity, <<: *ext_int4,
     inputs: {input1: {dtype: int4, data: [-7, 7, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int4, data: [-7, 7, 0, -1, 1, 2]}}}
  - {name: identity-int8, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: int8, data: [-128, 127, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, -1, 1, 2]}}}
  - {name: identity-int16, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: int16, data: [-32768, 32767, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, -1, 1, 2]}}}
  - {name: identity-int32, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1, 2]}}}
  - {name: identity-int48, op: tosa.identity, <<: *ext_int16,
     inputs: {input1: {dtype: int48, data: &input1_1 [-140737488355328, 140737488355327, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int48, data: *input1_1}}}
  - {name: identity-fp8e4m3, op: tosa.identity, <<: *ext_fp8e4m3,
     inputs: {input1: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448, 1]}},
     outputs: {output: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448, 1]}}}
  - {name: identity-fp8e5m2, op: tosa.identity, <<: *ext_fp8e5m2,
     inputs: {input1: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344, 1]}},
     outputs: {output: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344, 1]}}}
  - {name: identity-fp16, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504, 1]}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504, 1]}}}
  - {name: identity-bf16, op: tosa.identity, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127, 1]}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127, 1]}}}
  - {name: identity-fp32, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: &input1_2 [.nan, -.inf, -0.0, 0x1p-149, 0x1.fffffep127, 1]}},
     outputs: {output: {dtype: fp32, data: *input1_2}}}
  - {name: identity-rank-0, op: tosa.identity, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, shape: [], data: [-0.0]}},
     outputs: {output: {dtype: fp32, shape: [], data: [-0.0]}}}

  # CONST.
  - {name: const-bool, op: tosa.const, <<: *pro_fp,
     attrs: {values: {dtype: bool, data: [true, false, false, true, true, false]}},
     outputs: {output: {dtype: bool, data: [true, false, false, true, true, false]}}}
  - {name: const-int4, op: tosa.const, <<: *ext_int4, inside: [tensor.value_range],
     attrs: {values: {dtype: int4, data: [-7, 7, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int4, data: [-7, 7, 0, -1, 1, 2]}}}
  - {name: const-int8, op: tosa.const, <<: *pro_fp, attrs: {values: {dtype: int8, data: [-128, 127, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, -1, 1, 2]}}}
  - {name: const-int16, op: tosa.const, <<: *pro_fp,
     attrs: {values: {dtype: int16, data: [-32768, 32767, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, -1, 1, 2]}}}
  - {name: const-int32, op: tosa.const, <<: *pro_fp,
     attrs: {values: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1, 2]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1, 2]}}}
  - {name: const-int48, op: tosa.const, <<: *ext_int16, inside: [tensor.value_range],
     attrs: {values: {dtype: int48, data: *input1_1}},
     outputs: {output: {dtype: int48, data: *input1_1}}}
  - {name: const-fp8e4m3, op: tosa.const, <<: *ext_fp8e4m3,
     attrs: {values: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448, 1]}},
     outputs: {output: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448, 1]}}}
  - {name: const-fp8e5m2, op: tosa.const, <<: *ext_fp8e5m2,
     attrs: {values: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344, 1]}},
     outputs: {output: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344, 1]}}}
  - {name: const-fp16, op: tosa.const, <<: *pro_fp,
     attrs: {values: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504, 1]}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504, 1]}}}
  - {name: const-bf16, op: tosa.const, <<: *ext_bf16,
     attrs: {values: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127, 1]}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127, 1]}}}
  - {name: const-fp32, op: tosa.const, <<: *pro_fp, attrs: {values: {dtype: fp32, data: *input1_2}},
     outputs: {output: {dtype: fp32, data: *input1_2}}}
  - {name: const-plain-list, op: tosa.const, <<: *pro_fp, inside: [const.values, type.undecided],
     attrs: {values: [-128, 0, 1, 127]},
     outputs: {output: {dtype: int8, data: [[-128, 0], [1, 127]]}}}
  - {name: const-plain-number-of-rank-0, op: tosa.const, <<: *pro_fp, attrs: {values: 7},
     outputs: {output: {dtype: int32, shape: [], data: [7]}}}
  - {name: const-plain-list-without-a-shape, op: tosa.const, inside: [const.values], attrs: {values: [1, 2]},
     outputs: {output: {dtype: int32}}}
  - {name: const-too-few-values, op: tosa.const, expect: error, rules: [const.values], attrs: {values: [1, 2]},
     outputs: {output: {dtype: int32, shape: [3]}}}
  - {name: const-too-many-values, op: tosa.const, expect: error, rules: [const.values], attrs: {values: [1, 2]},
     outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: const-above-int8, op: tosa.const, expect: error, rules: [const.values], attrs: {values: [0, 128]},
     outputs: {output: {dtype: int8, shape: [2]}}}
  - {name: const-fraction, op: tosa.const, expect: error, rules: [const.values], attrs: {values: [0.5]},
     outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: const-another-type, op: tosa.const, expect: error, rules: [const.values],
     attrs: {values: {dtype: int8, data: [1]}},
     outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: const-another-shape, op: tosa.const, expect: error, rules: [output.shape],
     attrs: {values: {dtype: int32, data: [1, 2]}},
     outputs: {output: {dtype: int32, shape: [1, 2]}}}
  - {name: const-plain-list-without-a-type, op: tosa.const, expect: error, rules: [type.undecided],
     attrs: {values: [1, 2]}}
  - {name: const-int64, op: tosa.const, expect: error, rules: [type.combination],
     attrs: {values: {dtype: int64, data: [1]}}}
  - {name: const-int4-minus-8, op: tosa.const, expect: unpredictable, rules: [tensor.value_range],
     attrs: {values: {dtype: int4, data: [0, -8]}}}
  - {name: identity-int4-minus-8, op: tosa.identity, expect: unpredictable, rules: [tensor.value_range],
     inputs: {input1: {dtype: int4, data: [0, -8]}}}
  - {name: const-bf16-without-its-extension, op: tosa.const, extensions: none,
     expect: unsupported, rules: [extension.missing], attrs: {values: {dtype: bf16, data: [1]}}}

  # CONST_SHAPE.
  - {name: const-shape-sizes, op: tosa.const_shape, tolerance: exact, attrs: {values: [2, -1, 1099511627776]},
     outputs: {output: {dtype: shape, data: [2, -1, 1099511627776]}}}
  - {name: const-shape-tensor, op: tosa.const_shape, tolerance: exact,
     attrs: {values: {dtype: shape, data: [9223372036854775807]}},
     outputs: {output: {dtype: shape, data: [9223372036854775807]}}}
  - {name: const-shape-fraction, op: tosa.const_shape, expect: error, rules: [const.values], attrs: {values: [1.5]}}
  - {name: const-shape-int32-values, op: tosa.const_shape, expect: error, rules: [const.values],
     attrs: {values: {dtype: int32, data: [1]}}}
  - {name: const-shape-length, op: tosa.const_shape, expect: error, rules: [output.shape], attrs: {values: [1, 2]},
     outputs: {output: {dtype: shape, shape: [3]}}}
