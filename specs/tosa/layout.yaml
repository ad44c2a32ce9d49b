# CONCAT, PAD, RESHAPE, REVERSE, SLICE, TILE and TRANSPOSE. Each type row moves the extremes of its type.
#
# tests/expected/families/layout.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &concat {op: tosa.concat, attrs: {axis: 1},
     inputs: {input1: [{dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [2, 3, 4]}]}}
  - &one {dtype: int8, shape: [1]}
  - &pad {op: tosa.pad, inputs: &pad_in {input1: {dtype: int32, shape: [2, 3]},
              padding: {dtype: shape, data: [0, 1, 2, 3]}, pad_const: {dtype: int32, data: [0]}}}
  - &reshape {op: tosa.reshape, inputs: &reshape_in {input1: {dtype: fp32, shape: [2, 3]},
              shape: {dtype: shape, data: [6]}}}
  - &reverse {op: tosa.reverse, attrs: {axis: 1}, inputs: {input1: {dtype: fp32, shape: [2, 3]}}}
  - &slice {op: tosa.slice, inputs: &slice_in {input1: {dtype: fp32, shape: [3, 4]},
              start: {dtype: shape, data: [1, 1]}, size: {dtype: shape, data: [2, 3]}}}
  - &tile {op: tosa.tile, inputs: &tile_in {input1: {dtype: fp32, shape: [2, 3]},
              multiples: {dtype: shape, data: [2, 2]}}}
  - &transpose {op: tosa.transpose, attrs: {perms: [2, 0, 1]}, inputs: {input1: {dtype: fp32, shape: [2, 3, 4]}}}

cases:
  # CONCAT.
  - {name: concat-bool, op: tosa.concat, <<: *pro_fp, attrs: {axis: 0},
     inputs: {input1: [{dtype: bool, data: [true, false]}, {dtype: bool, data: [false, true, true]}]},
     outputs: {output: {dtype: bool, data: [true, false, false, true, true]}}}
  - {name: concat-int8, op: tosa.concat, <<: *pro_int, attrs: {axis: 0},
     inputs: {input1: [{dtype: int8, data: [-128, 127]}, {dtype: int8, data: [0, -1, 1]}]},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, -1, 1]}}}
  - {name: concat-int16, op: tosa.concat, <<: *ext_int16, attrs: {axis: 0},
     inputs: {input1: [{dtype: int16, data: [-32768, 32767]}, {dtype: int16, data: [0, -1, 1]}]},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, -1, 1]}}}
  - {name: concat-int32, op: tosa.concat, <<: *pro_int, attrs: {axis: 0},
     inputs: {input1: [{dtype: int32, data: [-2147483648, 2147483647]}, {dtype: int32, data: [0, -1, 1]}]},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1]}}}
  - {name: concat-fp8e4m3, op: tosa.concat, <<: *ext_fp8e4m3, attrs: {axis: 0},
     inputs: {input1: [{dtype: fp8e4m3, data: [.nan, -448]}, {dtype: fp8e4m3, data: [-0.0, 0x1p-9, 448]}]},
     outputs: {output: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448]}}}
  - {name: concat-fp8e5m2, op: tosa.concat, <<: *ext_fp8e5m2, attrs: {axis: 0},
     inputs: {input1: [{dtype: fp8e5m2, data: [.nan, -.inf]}, {dtype: fp8e5m2, data: [-0.0, 0x1p-16, 57344]}]},
     outputs: {output: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344]}}}
  - {name: concat-fp16, op: tosa.concat, <<: *pro_fp, attrs: {axis: 0},
     inputs: {input1: [{dtype: fp16, data: [.nan, -.inf]}, {dtype: fp16, data: [-0.0, 0x1p-24, 65504]}]},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504]}}}
  - {name: concat-bf16, op: tosa.concat, <<: *ext_bf16, attrs: {axis: 0},
     inputs: {input1: [{dtype: bf16, data: [.nan, -.inf]}, {dtype: bf16, data: [-0.0, 0x1p-133, 0x1.fep127]}]},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127]}}}
  - {name: concat-fp32, op: tosa.concat, <<: *pro_fp, attrs: {axis: 0},
     inputs: {input1: [{dtype: fp32, data: [.nan, -.inf]}, {dtype: fp32, data: [-0.0, 0x1p-149, 0x1.fffffep127]}]},
     outputs: {output: {dtype: fp32, data: &output1 [.nan, -.inf, -0.0, 0x1p-149, 0x1.fffffep127]}}}
  - {name: concat-middle-axis, op: tosa.concat, <<: *pro_int, inside: [concat.size, concat.rank], attrs: {axis: 1},
     inputs: {input1: [{dtype: int32, shape: [2, 1, 2], data: [1, 2, 3, 4]}, {dtype: int32, shape: [2, 2, 2],
                data: [11, 12, 13, 14, 15, 16, 17, 18]}]},
     outputs: {output: {dtype: int32, shape: [2, 3, 2], data: [1, 2, 11, 12, 13, 14, 3, 4, 15, 16, 17, 18]}}}
  - {name: concat-three-on-the-last-axis, op: tosa.concat, <<: *pro_int, inside: [axis.range, concat.size],
     attrs: {axis: 1},
     inputs: {input1: [{dtype: int32, data: [[1], [2]]}, {dtype: int32, data: [[3, 4], [5, 6]]}, {dtype: int32,
                data: [[7], [8]]}]},
     outputs: {output: {dtype: int32, data: [[1, 3, 4, 7], [2, 5, 6, 8]]}}}
  - {name: concat-one-tensor, op: tosa.concat, <<: *pro_int, inside: [axis.range, argument.missing], attrs: {axis: 0},
     inputs: {input1: [{dtype: int32, data: [1, 2]}]},
     outputs: {output: {dtype: int32, data: [1, 2]}}}
  - {name: concat-axis-negative, <<: *concat, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: concat-axis-equals-rank, <<: *concat, expect: error, rules: [axis.range], attrs: {axis: 3}}
  - {name: concat-lower-rank, <<: *concat, expect: error, rules: [concat.rank],
     inputs: {input1: [{dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [2, 3]}]}}
  - {name: concat-higher-rank-last, <<: *concat, expect: error, rules: [concat.rank],
     inputs: {input1: [{dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [2, 3,
                4, 1]}]}}
  - {name: concat-first-axis-differs, <<: *concat, expect: error, rules: [concat.size],
     inputs: {input1: [{dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [1, 3, 4]}]}}
  - {name: concat-last-axis-differs, <<: *concat, expect: error, rules: [concat.size],
     inputs: {input1: [{dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [2, 3, 4]}, {dtype: fp32, shape: [2, 3,
                5]}]}}
  - {name: concat-output-is-not-the-sum, <<: *concat, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 5, 4]}}}
  - {name: concat-output-other-axis, <<: *concat, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 6, 5]}}}
  - {name: concat-rank-0, <<: *concat, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input1: [{dtype: fp32, shape: []}, {dtype: fp32, shape: []}]}}
  - {name: concat-mixed-types, <<: *concat, expect: error, rules: [type.combination],
     inputs: {input1: [{dtype: fp32, shape: [2, 3, 4]}, {dtype: fp16, shape: [2, 3, 4]}]}}
  - {name: concat-no-tensors, op: tosa.concat, expect: error, rules: [argument.missing], attrs: {axis: 0},
     inputs: {input1: []}}
  - {name: concat-int16-needs-its-extension, <<: *concat, extensions: none,
     expect: unsupported, rules: [extension.missing],
     inputs: {input1: [{dtype: int16, shape: [1, 1]}]}}
  - {name: concat-64-tensors, op: tosa.concat, inside: [level.list_size], attrs: {axis: 0},
     inputs: {input1: [*one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one]},
     outputs: {output: {dtype: int8, shape: [64]}}}
  - {name: concat-65-tensors, op: tosa.concat, expect: unpredictable, rules: [level.list_size], attrs: {axis: 0},
     inputs: {input1: [*one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one]},
     outputs: {output: {dtype: int8, shape: [65]}}}
  - {name: concat-65-tensors-without-a-level, op: tosa.concat, level: none, inside: [level.list_size], attrs: {axis: 0},
     inputs: {input1: [*one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one]},
     outputs: {output: {dtype: int8, shape: [65]}}}
  - {name: concat-sum-overflows, <<: *concat, level: none, expect: unpredictable, rules: [size.overflow],
     inputs: {input1: [{dtype: int8, shape: [1, 4611686018427387904]}, {dtype: int8, shape: [1, 4611686018427387904]}]}}
  - {name: concat-sum-fits, <<: *concat, level: none, inside: [size.overflow],
     inputs: {input1: [{dtype: int8, shape: [1, 4611686018427387904]}, {dtype: int8, shape: [1, 4611686018427387903]}]},
     outputs: {output: {shape: [1, 9223372036854775807]}}}

  # PAD.
  - {name: pad-bool, op: tosa.pad, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [false, false, true]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: bool, data: [true]}},
     outputs: {output: {dtype: bool, data: [true, false, false, true, true, true]}}}
  - {name: pad-int8, op: tosa.pad, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [127, 0, -1]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: int8, data: [-128]}},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, -1, -128, -128]}}}
  - {name: pad-int16, op: tosa.pad, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [32767, 0, -1]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: int16, data: [-32768]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, -1, -32768, -32768]}}}
  - {name: pad-int32, op: tosa.pad, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [2147483647, 0, -1]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: int32, data: [-2147483648]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, -2147483648, -2147483648]}}}
  - {name: pad-fp8e4m3, op: tosa.pad, <<: *ext_fp8e4m3,
     inputs: {input1: {dtype: fp8e4m3, data: [-448, -0.0, 0x1p-9]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: fp8e4m3, data: [.nan]}},
     outputs: {output: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, .nan, .nan]}}}
  - {name: pad-fp8e5m2, op: tosa.pad, <<: *ext_fp8e5m2,
     inputs: {input1: {dtype: fp8e5m2, data: [-.inf, -0.0, 0x1p-16]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: fp8e5m2, data: [.nan]}},
     outputs: {output: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, .nan, .nan]}}}
  - {name: pad-fp16, op: tosa.pad, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [-.inf, -0.0, 0x1p-24]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: fp16, data: [.nan]}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, .nan, .nan]}}}
  - {name: pad-bf16, op: tosa.pad, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [-.inf, -0.0, 0x1p-133]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: bf16, data: [.nan]}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, .nan, .nan]}}}
  - {name: pad-fp32, op: tosa.pad, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [-.inf, -0.0, 0x1p-149]}, padding: {dtype: shape, data: [1, 2]},
              pad_const: {dtype: fp32, data: [.nan]}},
     outputs: {output: {dtype: fp32, data: [.nan, -.inf, -0.0, 0x1p-149, .nan, .nan]}}}
  # The pseudocode tests the far end against length(shape[i]); the description makes it the size of the input.
  - {name: pad-two-axes, op: tosa.pad, <<: *pro_int, inside: [pad.negative, layout.length],
     inputs: {input1: {dtype: int32, data: [[1, 2], [3, 4]]}, padding: {dtype: shape, data: [1, 0, 0, 2]},
              pad_const: {dtype: int32, data: [-1]}},
     outputs: {output: {dtype: int32, data: [[-1, -1, -1, -1], [1, 2, -1, -1], [3, 4, -1, -1]]}}}
  - {name: pad-nothing, op: tosa.pad, <<: *pro_int, inside: [pad.negative, operand.single],
     inputs: {input1: {dtype: int32, data: [1, 2]}, padding: {dtype: shape, data: [0, 0]},
              pad_const: {dtype: int32, data: [0]}},
     outputs: {output: {dtype: int32, data: [1, 2]}}}
  - {name: pad-negative-0, <<: *pad, expect: error, rules: [pad.negative],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [-1, 0, 0, 0]}}}
  - {name: pad-negative-1, <<: *pad, expect: error, rules: [pad.negative],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [0, -1, 0, 0]}}}
  - {name: pad-negative-2, <<: *pad, expect: error, rules: [pad.negative],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [0, 0, -1, 0]}}}
  - {name: pad-negative-3, <<: *pad, expect: error, rules: [pad.negative],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [0, 0, 0, -1]}}}
  - {name: pad-three-values, <<: *pad, expect: error, rules: [layout.length],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [0, 0, 0]}}}
  - {name: pad-five-values, <<: *pad, expect: error, rules: [layout.length],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [0, 0, 0, 0, 0]}}}
  - {name: pad-output-shape, <<: *pad, expect: error, rules: [output.shape], outputs: {output: {shape: [3, 7]}}}
  - {name: pad-two-constants, <<: *pad, expect: error, rules: [operand.single],
     inputs: {<<: *pad_in, pad_const: {dtype: int32, data: [0, 0]}}}
  - {name: pad-constant-of-another-type, <<: *pad, expect: error, rules: [type.combination],
     inputs: {<<: *pad_in, pad_const: {dtype: int8, data: [0]}}}
  - {name: pad-padding-int32, <<: *pad, expect: error, rules: [type.combination],
     inputs: {<<: *pad_in, padding: {dtype: int32, data: [0, 0, 0, 0]}}}
  - {name: pad-rank-0, <<: *pad, expect: error, rules: [operand.rank],
     inputs: {<<: *pad_in, input1: {dtype: int32, shape: []}, padding: {dtype: shape, shape: [0], data: []}}}
  - {name: pad-unknown-padding, <<: *pad, expect: conditional, rules: [pad.negative],
     inputs: {<<: *pad_in, padding: {dtype: shape, shape: [4]}}}
  - {name: pad-size-overflows, <<: *pad, expect: unpredictable, rules: [size.overflow],
     inputs: {<<: *pad_in, padding: {dtype: shape, data: [0, 0, 9223372036854775807, 0]}}}

  # RESHAPE.
  - {name: reshape-bool, op: tosa.reshape, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, false, true]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: bool, data: [[true, false], [false, true]]}}}
  - {name: reshape-int8, op: tosa.reshape, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [-128, 127, 0, -1]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: int8, data: [[-128, 127], [0, -1]]}}}
  - {name: reshape-int16, op: tosa.reshape, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [-32768, 32767, 0, -1]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: int16, data: [[-32768, 32767], [0, -1]]}}}
  - {name: reshape-int32, op: tosa.reshape, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, 0, -1]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: int32, data: [[-2147483648, 2147483647], [0, -1]]}}}
  - {name: reshape-fp8e4m3, op: tosa.reshape, <<: *ext_fp8e4m3,
     inputs: {input1: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: fp8e4m3, data: [[.nan, -448], [-0.0, 0x1p-9]]}}}
  - {name: reshape-fp8e5m2, op: tosa.reshape, <<: *ext_fp8e5m2,
     inputs: {input1: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: fp8e5m2, data: [[.nan, -.inf], [-0.0, 0x1p-16]]}}}
  - {name: reshape-fp16, op: tosa.reshape, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: fp16, data: [[.nan, -.inf], [-0.0, 0x1p-24]]}}}
  - {name: reshape-bf16, op: tosa.reshape, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: bf16, data: [[.nan, -.inf], [-0.0, 0x1p-133]]}}}
  - {name: reshape-fp32, op: tosa.reshape, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, -0.0, 0x1p-149]}, shape: {dtype: shape, data: [2, 2]}},
     outputs: {output: {dtype: fp32, data: [[.nan, -.inf], [-0.0, 0x1p-149]]}}}
  - {name: reshape-row-major, op: tosa.reshape, <<: *pro_int, inside: [reshape.size],
     inputs: {input1: {dtype: int32, data: [[1, 2, 3], [4, 5, 6]]}, shape: {dtype: shape, data: [3, 1, 2]}},
     outputs: {output: {dtype: int32, shape: [3, 1, 2], data: [1, 2, 3, 4, 5, 6]}}}
  - {name: reshape-to-rank-0, op: tosa.reshape, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [[1]]}, shape: {dtype: shape, shape: [0], data: []}},
     outputs: {output: {dtype: int32, shape: [], data: [1]}}}
  - {name: reshape-from-rank-0, op: tosa.reshape, <<: *pro_int,
     inputs: {input1: {dtype: int32, shape: [], data: [5]}, shape: {dtype: shape, data: [1, 1]}},
     outputs: {output: {dtype: int32, data: [[5]]}}}
  - {name: reshape-fewer-elements, <<: *reshape, expect: error, rules: [reshape.size],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [5]}}}
  - {name: reshape-more-elements, <<: *reshape, expect: error, rules: [reshape.size],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [7]}}}
  - {name: reshape-minus-one-is-not-inferred, <<: *reshape, expect: error, rules: [reshape.size],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [-1, 2]}}}
  - {name: reshape-two-negative-sizes, <<: *reshape, expect: error, rules: [reshape.size],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [-2, -3]}}}
  - {name: reshape-size-0, <<: *reshape, expect: error, rules: [reshape.size],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [6, 0]}}}
  - {name: reshape-output-differs-from-shape, <<: *reshape, expect: error, rules: [output.shape],
     outputs: {output: {shape: [3, 2]}}}
  - {name: reshape-to-rank-6, <<: *reshape, inside: [operand.rank],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [6, 1, 1, 1, 1, 1]}}}
  - {name: reshape-to-rank-7, <<: *reshape, expect: error, rules: [operand.rank],
     inputs: {<<: *reshape_in, shape: {dtype: shape, data: [6, 1, 1, 1, 1, 1, 1]}}}
  - {name: reshape-to-rank-32, <<: *reshape, level: none, inside: [layout.length, operand.rank],
     inputs: {shape: {dtype: shape, shape: [32], fill: 1}, input1: {dtype: fp32, shape: [1]}}}
  - {name: reshape-to-rank-33, <<: *reshape, level: none, expect: error, rules: [layout.length],
     inputs: {shape: {dtype: shape, shape: [33], fill: 1}, input1: {dtype: fp32, shape: [1]}}}
  - {name: reshape-unknown-count, <<: *reshape, expect: conditional, rules: [reshape.size],
     inputs: {<<: *reshape_in, input1: {dtype: fp32, shape: [N, 3]}}}

  # REVERSE.
  - {name: reverse-bool, op: tosa.reverse, <<: *pro_fp, attrs: {axis: 0},
     inputs: {input1: {dtype: bool, data: [true, false, false, true, true]}},
     outputs: {output: {dtype: bool, data: [true, true, false, false, true]}}}
  - {name: reverse-int8, op: tosa.reverse, <<: *pro_int, attrs: {axis: 0},
     inputs: {input1: {dtype: int8, data: [-128, 127, 0, -1, 1]}},
     outputs: {output: {dtype: int8, data: [1, -1, 0, 127, -128]}}}
  - {name: reverse-int16, op: tosa.reverse, <<: *pro_int, attrs: {axis: 0},
     inputs: {input1: {dtype: int16, data: [-32768, 32767, 0, -1, 1]}},
     outputs: {output: {dtype: int16, data: [1, -1, 0, 32767, -32768]}}}
  - {name: reverse-int32, op: tosa.reverse, <<: *pro_int, attrs: {axis: 0},
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1]}},
     outputs: {output: {dtype: int32, data: [1, -1, 0, 2147483647, -2147483648]}}}
  - {name: reverse-fp8e4m3, op: tosa.reverse, <<: *ext_fp8e4m3, attrs: {axis: 0},
     inputs: {input1: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448]}},
     outputs: {output: {dtype: fp8e4m3, data: [448, 0x1p-9, -0.0, -448, .nan]}}}
  - {name: reverse-fp8e5m2, op: tosa.reverse, <<: *ext_fp8e5m2, attrs: {axis: 0},
     inputs: {input1: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344]}},
     outputs: {output: {dtype: fp8e5m2, data: [57344, 0x1p-16, -0.0, -.inf, .nan]}}}
  - {name: reverse-fp16, op: tosa.reverse, <<: *pro_fp, attrs: {axis: 0},
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504]}},
     outputs: {output: {dtype: fp16, data: [65504, 0x1p-24, -0.0, -.inf, .nan]}}}
  - {name: reverse-bf16, op: tosa.reverse, <<: *ext_bf16, attrs: {axis: 0},
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127]}},
     outputs: {output: {dtype: bf16, data: [0x1.fep127, 0x1p-133, -0.0, -.inf, .nan]}}}
  - {name: reverse-fp32, op: tosa.reverse, <<: *pro_fp, attrs: {axis: 0},
     inputs: {input1: {dtype: fp32, data: *output1}},
     outputs: {output: {dtype: fp32, data: [0x1.fffffep127, 0x1p-149, -0.0, -.inf, .nan]}}}
  - {name: reverse-axis-0, op: tosa.reverse, <<: *pro_int, inside: [axis.range], attrs: {axis: 0},
     inputs: {input1: {dtype: int32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2], data: [5, 6, 7, 8, 1, 2, 3, 4]}}}
  - {name: reverse-axis-1, op: tosa.reverse, <<: *pro_int, attrs: {axis: 1},
     inputs: {input1: {dtype: int32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2], data: [3, 4, 1, 2, 7, 8, 5, 6]}}}
  - {name: reverse-axis-2, op: tosa.reverse, <<: *pro_int, inside: [axis.range], attrs: {axis: 2},
     inputs: {input1: {dtype: int32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2], data: [2, 1, 4, 3, 6, 5, 8, 7]}}}
  - {name: reverse-axis-negative, <<: *reverse, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reverse-axis-equals-rank, <<: *reverse, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reverse-output-shape, <<: *reverse, expect: error, rules: [output.shape], outputs: {output: {shape: [3, 2]}}}

  # SLICE.
  - {name: slice-bool, op: tosa.slice, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, false, true, true, false]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: bool, data: [true, false, false, true, true]}}}
  - {name: slice-int8, op: tosa.slice, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [-128, 127, 0, -1, 1, 2]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, -1, 1]}}}
  - {name: slice-int16, op: tosa.slice, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [-32768, 32767, 0, -1, 1, 2]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, -1, 1]}}}
  - {name: slice-int32, op: tosa.slice, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1, 2]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 1]}}}
  - {name: slice-fp8e4m3, op: tosa.slice, <<: *ext_fp8e4m3,
     inputs: {input1: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448, 1]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, 448]}}}
  - {name: slice-fp8e5m2, op: tosa.slice, <<: *ext_fp8e5m2,
     inputs: {input1: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344, 1]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, 57344]}}}
  - {name: slice-fp16, op: tosa.slice, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504, 1]}, start: {dtype: shape, data: [0]},
              size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, 65504]}}}
  - {name: slice-bf16, op: tosa.slice, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127, 1]},
              start: {dtype: shape, data: [0]}, size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, 0x1.fep127]}}}
  - {name: slice-fp32, op: tosa.slice, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, -0.0, 0x1p-149, 0x1.fffffep127, 1]},
              start: {dtype: shape, data: [0]}, size: {dtype: shape, data: [5]}},
     outputs: {output: {dtype: fp32, data: *output1}}}
  - {name: slice-to-the-far-corner, op: tosa.slice, <<: *pro_int, inside: [slice.bounds, layout.length],
     inputs: {input1: {dtype: int32, data: [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]},
              start: {dtype: shape, data: [1, 1]}, size: {dtype: shape, data: [2, 3]}},
     outputs: {output: {dtype: int32, data: [[6, 7, 8], [10, 11, 12]]}}}
  - {name: slice-first-element, op: tosa.slice, <<: *pro_int, inside: [slice.start, slice.size],
     inputs: {input1: {dtype: int32, data: [[1, 2], [3, 4]]}, start: {dtype: shape, data: [0, 0]},
              size: {dtype: shape, data: [1, 1]}},
     outputs: {output: {dtype: int32, data: [[1]]}}}
  - {name: slice-three-axes, op: tosa.slice, <<: *pro_int,
     inputs: {input1: {dtype: int32, shape: [2, 2, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]},
              start: {dtype: shape, data: [0, 1, 1]}, size: {dtype: shape, data: [2, 1, 2]}},
     outputs: {output: {dtype: int32, shape: [2, 1, 2], data: [5, 6, 11, 12]}}}
  - {name: slice-start-0-negative, <<: *slice, expect: error, rules: [slice.start],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [-1, 1]}}}
  - {name: slice-size-0-zero, <<: *slice, expect: error, rules: [slice.size],
     inputs: {<<: *slice_in, size: {dtype: shape, data: [0, 3]}}}
  - {name: slice-past-the-end-of-axis-0, <<: *slice, expect: error, rules: [slice.bounds],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [2, 1]}}}
  - {name: slice-start-1-negative, <<: *slice, expect: error, rules: [slice.start],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [1, -1]}}}
  - {name: slice-size-1-zero, <<: *slice, expect: error, rules: [slice.size],
     inputs: {<<: *slice_in, size: {dtype: shape, data: [2, 0]}}}
  - {name: slice-past-the-end-of-axis-1, <<: *slice, expect: error, rules: [slice.bounds],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [1, 2]}}}
  - {name: slice-size-minus-one, <<: *slice, expect: error, rules: [slice.size],
     inputs: {<<: *slice_in, size: {dtype: shape, data: [2, -1]}}}
  - {name: slice-huge-start-and-size, <<: *slice, expect: error, rules: [slice.bounds],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [1, 9223372036854775807]}, size: {dtype: shape, data: [2, 2]}}}
  - {name: slice-one-start, <<: *slice, expect: error, rules: [layout.length],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [0]}}}
  - {name: slice-three-sizes, <<: *slice, expect: error, rules: [layout.length],
     inputs: {<<: *slice_in, size: {dtype: shape, data: [9, 9, 9]}}}
  - {name: slice-output-shape, <<: *slice, expect: error, rules: [output.shape], outputs: {output: {shape: [2, 2]}}}
  - {name: slice-several-findings, <<: *slice, expect: error, rules: [slice.start, slice.size, slice.bounds],
     inputs: {<<: *slice_in, start: {dtype: shape, data: [-1, 2]}, size: {dtype: shape, data: [0, 3]}}}

  # TILE.
  - {name: tile-bool, op: tosa.tile, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, false, true]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: bool, data: [true, false, false, true, true, false, false, true]}}}
  - {name: tile-int8, op: tosa.tile, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [-128, 127, 0, -1]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, -1, -128, 127, 0, -1]}}}
  - {name: tile-int16, op: tosa.tile, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [-32768, 32767, 0, -1]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, -1, -32768, 32767, 0, -1]}}}
  - {name: tile-int32, op: tosa.tile, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, 0, -1]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, -2147483648, 2147483647, 0, -1]}}}
  - {name: tile-fp8e4m3, op: tosa.tile, <<: *ext_fp8e4m3,
     inputs: {input1: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: fp8e4m3, data: [.nan, -448, -0.0, 0x1p-9, .nan, -448, -0.0, 0x1p-9]}}}
  - {name: tile-fp8e5m2, op: tosa.tile, <<: *ext_fp8e5m2,
     inputs: {input1: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: fp8e5m2, data: [.nan, -.inf, -0.0, 0x1p-16, .nan, -.inf, -0.0, 0x1p-16]}}}
  - {name: tile-fp16, op: tosa.tile, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24, .nan, -.inf, -0.0, 0x1p-24]}}}
  - {name: tile-bf16, op: tosa.tile, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133, .nan, -.inf, -0.0, 0x1p-133]}}}
  - {name: tile-fp32, op: tosa.tile, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, -0.0, 0x1p-149]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: fp32, data: [.nan, -.inf, -0.0, 0x1p-149, .nan, -.inf, -0.0, 0x1p-149]}}}
  - {name: tile-two-axes, op: tosa.tile, <<: *pro_int, inside: [layout.length],
     inputs: {input1: {dtype: int32, data: [[1, 2], [3, 4]]}, multiples: {dtype: shape, data: [2, 3]}},
     outputs: {output: {dtype: int32, data: [[1, 2, 1, 2, 1, 2], [3, 4, 3, 4, 3, 4], [1, 2, 1, 2, 1, 2], [3, 4, 3, 4,
                3, 4]]}}}
  - {name: tile-once, op: tosa.tile, <<: *pro_int, inside: [tile.multiple],
     inputs: {input1: {dtype: int32, data: [[1], [2]]}, multiples: {dtype: shape, data: [1, 1]}},
     outputs: {output: {dtype: int32, data: [[1], [2]]}}}
  - {name: tile-zero-times, <<: *tile, expect: error, rules: [tile.multiple],
     inputs: {<<: *tile_in, multiples: {dtype: shape, data: [0, 1]}}}
  - {name: tile-negative-times, <<: *tile, expect: error, rules: [tile.multiple],
     inputs: {<<: *tile_in, multiples: {dtype: shape, data: [1, -1]}}}
  - {name: tile-one-multiple, <<: *tile, expect: error, rules: [layout.length],
     inputs: {<<: *tile_in, multiples: {dtype: shape, data: [2]}}}
  - {name: tile-three-multiples, <<: *tile, expect: error, rules: [layout.length],
     inputs: {<<: *tile_in, multiples: {dtype: shape, data: [1, 1, 1]}}}
  - {name: tile-output-shape, <<: *tile, expect: error, rules: [output.shape], outputs: {output: {shape: [4, 3]}}}
  - {name: tile-size-overflows, <<: *tile, expect: unpredictable, rules: [size.overflow],
     inputs: {<<: *tile_in, multiples: {dtype: shape, data: [4611686018427387904, 1]}}}
  - {name: tile-output-above-level-8k, <<: *tile, expect: unpredictable, rules: [level.tensor_size],
     inputs: {<<: *tile_in, multiples: {dtype: shape, data: [268435456, 1]}}}

  # TRANSPOSE.
  - {name: transpose-bool, op: tosa.transpose, <<: *pro_fp, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: bool, data: [[true, false], [false, true]]}},
     outputs: {output: {dtype: bool, data: [[true, false], [false, true]]}}}
  - {name: transpose-int8, op: tosa.transpose, <<: *pro_int, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: int8, data: [[-128, 127], [0, -1]]}},
     outputs: {output: {dtype: int8, data: [[-128, 0], [127, -1]]}}}
  - {name: transpose-int16, op: tosa.transpose, <<: *pro_int, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: int16, data: [[-32768, 32767], [0, -1]]}},
     outputs: {output: {dtype: int16, data: [[-32768, 0], [32767, -1]]}}}
  - {name: transpose-int32, op: tosa.transpose, <<: *pro_int, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: int32, data: [[-2147483648, 2147483647], [0, -1]]}},
     outputs: {output: {dtype: int32, data: [[-2147483648, 0], [2147483647, -1]]}}}
  - {name: transpose-fp8e4m3, op: tosa.transpose, <<: *ext_fp8e4m3, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: fp8e4m3, data: [[.nan, -448], [-0.0, 0x1p-9]]}},
     outputs: {output: {dtype: fp8e4m3, data: [[.nan, -0.0], [-448, 0x1p-9]]}}}
  - {name: transpose-fp8e5m2, op: tosa.transpose, <<: *ext_fp8e5m2, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: fp8e5m2, data: [[.nan, -.inf], [-0.0, 0x1p-16]]}},
     outputs: {output: {dtype: fp8e5m2, data: [[.nan, -0.0], [-.inf, 0x1p-16]]}}}
  - {name: transpose-fp16, op: tosa.transpose, <<: *pro_fp, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: fp16, data: [[.nan, -.inf], [-0.0, 0x1p-24]]}},
     outputs: {output: {dtype: fp16, data: [[.nan, -0.0], [-.inf, 0x1p-24]]}}}
  - {name: transpose-bf16, op: tosa.transpose, <<: *ext_bf16, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: bf16, data: [[.nan, -.inf], [-0.0, 0x1p-133]]}},
     outputs: {output: {dtype: bf16, data: [[.nan, -0.0], [-.inf, 0x1p-133]]}}}
  - {name: transpose-fp32, op: tosa.transpose, <<: *pro_fp, attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: fp32, data: [[.nan, -.inf], [-0.0, 0x1p-149]]}},
     outputs: {output: {dtype: fp32, data: [[.nan, -0.0], [-.inf, 0x1p-149]]}}}
  # Output axis i is input axis perms[i], not the reverse.
  - {name: transpose-rotates-three-axes, op: tosa.transpose, <<: *pro_int,
     inside: [transpose.range, transpose.repeated, layout.length], attrs: {perms: [1, 2, 0]},
     inputs: {input1: {dtype: int32, shape: [2, 3, 2], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}},
     outputs: {output: {dtype: int32, shape: [3, 2, 2], data: [1, 7, 2, 8, 3, 9, 4, 10, 5, 11, 6, 12]}}}
  - {name: transpose-rank-1, op: tosa.transpose, <<: *pro_int, attrs: {perms: [0]},
     inputs: {input1: {dtype: int32, data: [1, 2]}},
     outputs: {output: {dtype: int32, data: [1, 2]}}}
  - {name: transpose-axis-negative, <<: *transpose, expect: error, rules: [transpose.range], attrs: {perms: [-1, 0, 1]}}
  - {name: transpose-axis-equals-rank, <<: *transpose, expect: error, rules: [transpose.range],
     attrs: {perms: [0, 1, 3]}}
  - {name: transpose-axis-twice, <<: *transpose, expect: error, rules: [transpose.repeated], attrs: {perms: [0, 1, 0]}}
  - {name: transpose-both-findings, <<: *transpose, expect: error, rules: [transpose.range, transpose.repeated],
     attrs: {perms: [2, 2, 3]}}
  - {name: transpose-two-axes, <<: *transpose, expect: error, rules: [layout.length], attrs: {perms: [1, 0]}}
  - {name: transpose-four-axes, <<: *transpose, expect: error, rules: [layout.length], attrs: {perms: [0, 1, 2, 3]}}
  - {name: transpose-output-by-the-inverse, <<: *transpose, expect: error, rules: [output.shape],
     outputs: {output: {shape: [3, 4, 2]}}}
