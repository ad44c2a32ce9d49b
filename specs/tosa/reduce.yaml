# ARGMAX and the reductions.
#
# tests/expected/families/reduce.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &argmax {op: tosa.argmax, attrs: {axis: 1}, inputs: {input: {dtype: fp32, shape: [2, 3]}}}
  - &reduce_all {op: tosa.reduce_all, attrs: {axis: 1}, inputs: {input: {dtype: bool, shape: [2, 3]}}}
  - &reduce_any {op: tosa.reduce_any, attrs: {axis: 1}, inputs: {input: {dtype: bool, shape: [2, 3]}}}
  - &reduce_max {op: tosa.reduce_max, attrs: {axis: 1}, inputs: {input: {dtype: fp32, shape: [2, 3]}}}
  - &reduce_min {op: tosa.reduce_min, attrs: {axis: 1}, inputs: {input: {dtype: fp32, shape: [2, 3]}}}
  - &reduce_product {op: tosa.reduce_product, attrs: {axis: 1}, inputs: {input: {dtype: fp32, shape: [2, 3]}}}
  - &reduce_sum {op: tosa.reduce_sum, attrs: {axis: 1}, inputs: {input: {dtype: fp32, shape: [2, 3]}}}

cases:
  # ARGMAX. The first of equal values wins; NaN is greatest, or with IGNORE least.
  - {name: argmax-int8, op: tosa.argmax, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int8, data: &input1 [[-128, -128, -128], [127, 127, 127], [-1, 127, 127], [1, -2, -128]]}},
     outputs: {output: {dtype: int32, data: [0, 0, 1, 0]}}}
  - {name: argmax-int16, op: tosa.argmax, <<: *ext_int16, attrs: {axis: 1},
     inputs: {input: {dtype: int16, data: &input2 [[-32768, -32768, -32768], [32767, 32767, 32767], [-1, 32767,
                32767], [1, -2, -32768]]}},
     outputs: {output: {dtype: int32, data: [0, 0, 1, 0]}}}
  - {name: argmax-fp8e4m3, op: tosa.argmax, <<: *ext_fp8e4m3, attrs: {axis: 1},
     inputs: {input: {dtype: fp8e4m3, data: [[1, .nan, .nan], [-448, -448, -448], [448, 448, 448], [-0.0, 0, -0.0],
                [0, -0x1p-9, 0x1p-9], [-1, 2, 2]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 0, 0, 2, 1]}}}
  - {name: argmax-fp8e5m2, op: tosa.argmax, <<: *ext_fp8e5m2, attrs: {axis: 1},
     inputs: {input: {dtype: fp8e5m2, data: [[1, .nan, .nan], [-.inf, -.inf, -.inf], [.inf, .inf, .inf], [-0.0, 0,
                -0.0], [0, -0x1p-16, 0x1p-16], [-1, 2, 2]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 0, 0, 2, 1]}}}
  - {name: argmax-fp16, op: tosa.argmax, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp16, data: &input3 [[1, .nan, .nan], [-.inf, -.inf, -.inf], [.inf, .inf, .inf], [-0.0,
                0, -0.0], [0, -0x1p-24, 0x1p-24], [-1, 2, 2]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 0, 0, 2, 1]}}}
  - {name: argmax-bf16, op: tosa.argmax, <<: *ext_bf16, attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: &input4 [[1, .nan, .nan], [-.inf, -.inf, -.inf], [.inf, .inf, .inf], [-0.0,
                0, -0.0], [0, -0x1p-133, 0x1p-133], [-1, 2, 2]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 0, 0, 2, 1]}}}
  - {name: argmax-fp32, op: tosa.argmax, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp32, data: &input5 [[1, .nan, .nan], [-.inf, -.inf, -.inf], [.inf, .inf, .inf], [-0.0,
                0, -0.0], [0, -0x1p-149, 0x1p-149], [-1, 2, 2]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 0, 0, 2, 1]}}}
  - {name: argmax-ignoring-nan, op: tosa.argmax, <<: *pro_fp, attrs: {axis: 1, nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, data: &input6 [[.nan, .nan, .nan], [.nan, -.inf, .nan], [1, .nan, 2], [.nan, .inf,
                1]]}},
     outputs: {output: {dtype: int32, data: [0, 1, 2, 1]}}}
  - {name: argmax-axis-0, op: tosa.argmax, <<: *pro_int, inside: [axis.range], attrs: {axis: 0},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int32, data: [[1, 0], [1, 0]]}}}
  - {name: argmax-axis-1, op: tosa.argmax, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int32, data: [[1, 0], [1, 0]]}}}
  - {name: argmax-axis-2, op: tosa.argmax, <<: *pro_int, inside: [axis.range], attrs: {axis: 2},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int32, data: [[1, 1], [0, 0]]}}}

  # REDUCE_MAX.
  - {name: reduce-max-int8, op: tosa.reduce_max, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int8, data: *input1}},
     outputs: {output: {dtype: int8, data: [[-128], [127], [127], [1]]}}}
  - {name: reduce-max-int16, op: tosa.reduce_max, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int16, data: *input2}},
     outputs: {output: {dtype: int16, data: [[-32768], [32767], [32767], [1]]}}}
  - {name: reduce-max-int32, op: tosa.reduce_max, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: &input7 [[-2147483648, -2147483648, -2147483648], [2147483647, 2147483647,
                2147483647], [-1, 2147483647, 2147483647], [1, -2, -2147483648]]}},
     outputs: {output: {dtype: int32, data: [[-2147483648], [2147483647], [2147483647], [1]]}}}
  - {name: reduce-max-fp16, op: tosa.reduce_max, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp16, data: *input3}},
     outputs: {output: {dtype: fp16, data: [[.nan], [-.inf], [.inf], [-0.0], [0x1p-24], [2]]}}}
  - {name: reduce-max-bf16, op: tosa.reduce_max, <<: *ext_bf16, attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: *input4}},
     outputs: {output: {dtype: bf16, data: [[.nan], [-.inf], [.inf], [-0.0], [0x1p-133], [2]]}}}
  - {name: reduce-max-fp32, op: tosa.reduce_max, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp32, data: *input5}},
     outputs: {output: {dtype: fp32, data: [[.nan], [-.inf], [.inf], [-0.0], [0x1p-149], [2]]}}}
  - {name: reduce-max-ignoring-nan, op: tosa.reduce_max, <<: *pro_fp, attrs: {axis: 1, nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, data: *input6}},
     outputs: {output: {dtype: fp32, data: [[.nan], [-.inf], [2], [.inf]]}}}
  - {name: reduce-max-axis-0, op: tosa.reduce_max, <<: *pro_int, inside: [axis.range], attrs: {axis: 0},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int8, shape: [1, 2, 2], data: [5, 8, 7, 6]}}}
  - {name: reduce-max-axis-1, op: tosa.reduce_max, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int8, shape: [2, 1, 2], data: [3, 8, 7, 4]}}}
  - {name: reduce-max-axis-2, op: tosa.reduce_max, <<: *pro_int, inside: [axis.range], attrs: {axis: 2},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int8, shape: [2, 2, 1], data: [8, 6, 5, 7]}}}

  # REDUCE_MIN.
  - {name: reduce-min-int8, op: tosa.reduce_min, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int8, data: *input1}},
     outputs: {output: {dtype: int8, data: [[-128], [127], [-1], [-128]]}}}
  - {name: reduce-min-int16, op: tosa.reduce_min, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int16, data: *input2}},
     outputs: {output: {dtype: int16, data: [[-32768], [32767], [-1], [-32768]]}}}
  - {name: reduce-min-int32, op: tosa.reduce_min, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: *input7}},
     outputs: {output: {dtype: int32, data: [[-2147483648], [2147483647], [-1], [-2147483648]]}}}
  - {name: reduce-min-fp16, op: tosa.reduce_min, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp16, data: *input3}},
     outputs: {output: {dtype: fp16, data: [[.nan], [-.inf], [.inf], [-0.0], [-0x1p-24], [-1]]}}}
  - {name: reduce-min-bf16, op: tosa.reduce_min, <<: *ext_bf16, attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: *input4}},
     outputs: {output: {dtype: bf16, data: [[.nan], [-.inf], [.inf], [-0.0], [-0x1p-133], [-1]]}}}
  - {name: reduce-min-fp32, op: tosa.reduce_min, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp32, data: *input5}},
     outputs: {output: {dtype: fp32, data: [[.nan], [-.inf], [.inf], [-0.0], [-0x1p-149], [-1]]}}}
  - {name: reduce-min-ignoring-nan, op: tosa.reduce_min, <<: *pro_fp, attrs: {axis: 1, nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, data: *input6}},
     outputs: {output: {dtype: fp32, data: [[.nan], [-.inf], [1], [1]]}}}
  - {name: reduce-min-axis-0, op: tosa.reduce_min, <<: *pro_int, inside: [axis.range], attrs: {axis: 0},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int8, shape: [1, 2, 2], data: [1, 4, 3, 2]}}}
  - {name: reduce-min-axis-1, op: tosa.reduce_min, <<: *pro_int, attrs: {axis: 1},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int8, shape: [2, 1, 2], data: [1, 6, 5, 2]}}}
  - {name: reduce-min-axis-2, op: tosa.reduce_min, <<: *pro_int, inside: [axis.range], attrs: {axis: 2},
     inputs: {input: {dtype: int8, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int8, shape: [2, 2, 1], data: [1, 3, 4, 2]}}}
  - {name: argmax-rank-1-gives-rank-0, op: tosa.argmax, <<: *pro_fp, inside: [operand.rank], attrs: {axis: 0},
     inputs: {input: {dtype: fp32, data: [-.inf, -0x1.fffffep127, -.inf]}},
     outputs: {output: {dtype: int32, shape: [], data: [1]}}}

  # REDUCE_ALL and REDUCE_ANY.
  - {name: reduce-all-rows, op: tosa.reduce_all, <<: *pro_fp, inside: [axis.range], attrs: {axis: 1},
     inputs: {input: {dtype: bool, data: &input8 [[false, false], [false, true], [true, false], [true, true]]}},
     outputs: {output: {dtype: bool, data: [[false], [false], [false], [true]]}}}
  - {name: reduce-all-columns, op: tosa.reduce_all, <<: *pro_fp, inside: [axis.range], attrs: {axis: 0},
     inputs: {input: {dtype: bool, data: [[false, true, true], [false, false, true]]}},
     outputs: {output: {dtype: bool, data: [[false, false, true]]}}}
  - {name: reduce-any-rows, op: tosa.reduce_any, <<: *pro_fp, inside: [axis.range], attrs: {axis: 1},
     inputs: {input: {dtype: bool, data: *input8}},
     outputs: {output: {dtype: bool, data: [[false], [true], [true], [true]]}}}
  - {name: reduce-any-columns, op: tosa.reduce_any, <<: *pro_fp, inside: [axis.range], attrs: {axis: 0},
     inputs: {input: {dtype: bool, data: [[false, true, true], [false, false, true]]}},
     outputs: {output: {dtype: bool, data: [[false, true, true]]}}}

  # REDUCE_PRODUCT. Each step is rounded, so the order decides whether it overflows.
  - {name: reduce-product-fp16, op: tosa.reduce_product, <<: *pro_fp, inside: [axis.range], attrs: {axis: 1},
     inputs: {input: {dtype: fp16, data: [[2, 3, -4], [65504, 2, 0.5], [0.5, 2, 65504], [.inf, 1, 0], [.nan, 1, 1],
                [-1, 0, 1], [0x1p-24, 0.5, 2]]}},
     outputs: {output: {dtype: fp16, data: [[-24], [.inf], [65504], [.nan], [.nan], [-0.0], [0]]}}}
  - {name: reduce-product-bf16, op: tosa.reduce_product, <<: *ext_bf16, inside: [axis.range], attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: [[2, 3, -4], [0x1.fep127, 2, 0.5], [0.5, 2, 0x1.fep127], [.inf, 1, 0], [.nan,
                1, 1], [-1, 0, 1], [0x1p-133, 0.5, 2]]}},
     outputs: {output: {dtype: bf16, data: [[-24], [.inf], [0x1.fep127], [.nan], [.nan], [-0.0], [0]]}}}
  - {name: reduce-product-fp32, op: tosa.reduce_product, <<: *pro_fp, inside: [axis.range], attrs: {axis: 1},
     inputs: {input: {dtype: fp32, data: [[2, 3, -4], [0x1.fffffep127, 2, 0.5], [0.5, 2, 0x1.fffffep127], [.inf, 1,
                0], [.nan, 1, 1], [-1, 0, 1], [0x1p-149, 0.5, 2]]}},
     outputs: {output: {dtype: fp32, data: [[-24], [.inf], [0x1.fffffep127], [.nan], [.nan], [-0.0], [0]]}}}
  - {name: reduce-product-within-the-bound, op: tosa.reduce_product, <<: *pro_fp, tolerance: spec, inside: [axis.range],
     attrs: {axis: 0},
     inputs: {input: {dtype: fp32, data: [1.1, 1.2, 1.3]}},
     outputs: {output: {dtype: fp32, data: [1.716]}}}

  # REDUCE_SUM. It starts at +0 and adds in order; bf16 is summed in fp32.
  - {name: reduce-sum-int32, op: tosa.reduce_sum, <<: *pro_int, inside: [sum.overflow, axis.range], attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: [[2147483646, 1, -1], [-2147483647, -1, 1], [1, 2, 3]]}},
     outputs: {output: {dtype: int32, data: [[2147483646], [-2147483647], [6]]}}}
  - {name: reduce-sum-first-axis, op: tosa.reduce_sum, <<: *pro_int, inside: [axis.range], attrs: {axis: 0},
     inputs: {input: {dtype: int32, shape: [2, 2, 2], data: [1, 8, 3, 6, 5, 4, 7, 2]}},
     outputs: {output: {dtype: int32, shape: [1, 2, 2], data: [6, 12, 10, 8]}}}
  - {name: reduce-sum-partial-sum-above-int32, op: tosa.reduce_sum, expect: unpredictable, rules: [sum.overflow],
     attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: [[2147483647, 1, -1]]}}}
  - {name: reduce-sum-partial-sum-below-int32, op: tosa.reduce_sum, expect: unpredictable, rules: [sum.overflow],
     attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: [[-2147483648, -1, 1]]}}}
  - {name: reduce-sum-fp16, op: tosa.reduce_sum, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp16, data: [[2048, 1, 1], [1, 1, 2048], [65504, 65504, -65504], [.inf, -.inf, 1], [.nan,
                1, 1], [-0.0, -0.0, -0.0], [0x1p-24, 0x1p-24, 0x1p-24]]}},
     outputs: {output: {dtype: fp16, data: [[2048], [2050], [.inf], [.nan], [.nan], [0], [0x1.8p-23]]}}}
  - {name: reduce-sum-bf16, op: tosa.reduce_sum, <<: *ext_bf16, attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: [[256, 1, 1], [1, 1, 256], [0x1.fep127, 0x1.fep127, -0x1.fep127], [.inf,
                -.inf, 1], [.nan, 1, 1], [-0.0, -0.0, -0.0], [0x1p-133, 0x1p-133, 0x1p-133]]}},
     outputs: {output: {dtype: bf16, data: [[258], [258], [.inf], [.nan], [.nan], [0], [0x1.8p-132]]}}}
  - {name: reduce-sum-fp32, op: tosa.reduce_sum, <<: *pro_fp, attrs: {axis: 1},
     inputs: {input: {dtype: fp32, data: [[16777216, 1, 1], [1, 1, 16777216], [0x1.fffffep127, 0x1.fffffep127,
                -0x1.fffffep127], [.inf, -.inf, 1], [.nan, 1, 1], [-0.0, -0.0, -0.0], [0x1p-149, 0x1p-149, 0x1p-149]]}},
     outputs: {output: {dtype: fp32, data: [[16777216], [16777218], [.inf], [.nan], [.nan], [0], [0x1.8p-148]]}}}
  - {name: reduce-sum-within-the-bound, op: tosa.reduce_sum, <<: *pro_fp, tolerance: spec, attrs: {axis: 0},
     inputs: {input: {dtype: fp32, data: [0.1, 0.2, 0.3]}},
     outputs: {output: {dtype: fp32, data: [0.6]}}}

  # ARGMAX: rules.
  - {name: argmax-axis-negative, <<: *argmax, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: argmax-axis-equals-rank, <<: *argmax, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: argmax-rank-0, <<: *argmax, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: fp32, shape: []}}}
  - {name: argmax-output-wrong-for-axis-0, <<: *argmax, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2]}}}
  - {name: argmax-output-keeps-the-axis, <<: *argmax, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 1]}}}
  - {name: argmax-output-of-the-other-axis, <<: *argmax, expect: error, rules: [output.shape],
     outputs: {output: {shape: [3]}}}
  - {name: argmax-int32, <<: *argmax, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [2, 3]}}}
  - {name: argmax-rank-6, <<: *argmax, inside: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [1, 2, 3, 4, 5, 6]}}, outputs: {output: {shape: [1, 3, 4, 5, 6]}}}
  - {name: argmax-rank-7, <<: *argmax, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1]}}}
  - {name: argmax-greatest-index, <<: *argmax, level: none, inside: [argmax.index],
     inputs: {input: {dtype: int8, shape: [1, 2147483648]}}}
  - {name: argmax-index-above-int32, <<: *argmax, level: none, expect: unpredictable, rules: [argmax.index],
     inputs: {input: {dtype: int8, shape: [1, 2147483649]}}}

  # REDUCE_ALL: rules.
  - {name: reduce-all-axis-negative, <<: *reduce_all, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reduce-all-axis-equals-rank, <<: *reduce_all, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reduce-all-rank-0, <<: *reduce_all, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: bool, shape: []}}}
  - {name: reduce-all-output-wrong-for-axis-0, <<: *reduce_all, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2, 1]}}}
  - {name: reduce-all-output-not-reduced, <<: *reduce_all, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3]}}}

  # REDUCE_ANY: rules.
  - {name: reduce-any-axis-negative, <<: *reduce_any, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reduce-any-axis-equals-rank, <<: *reduce_any, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reduce-any-rank-0, <<: *reduce_any, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: bool, shape: []}}}
  - {name: reduce-any-output-wrong-for-axis-0, <<: *reduce_any, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2, 1]}}}
  - {name: reduce-any-output-not-reduced, <<: *reduce_any, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3]}}}

  # REDUCE_MAX: rules.
  - {name: reduce-max-axis-negative, <<: *reduce_max, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reduce-max-axis-equals-rank, <<: *reduce_max, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reduce-max-rank-0, <<: *reduce_max, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: fp32, shape: []}}}
  - {name: reduce-max-output-wrong-for-axis-0, <<: *reduce_max, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2, 1]}}}
  - {name: reduce-max-output-not-reduced, <<: *reduce_max, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3]}}}

  # REDUCE_MIN: rules.
  - {name: reduce-min-axis-negative, <<: *reduce_min, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reduce-min-axis-equals-rank, <<: *reduce_min, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reduce-min-rank-0, <<: *reduce_min, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: fp32, shape: []}}}
  - {name: reduce-min-output-wrong-for-axis-0, <<: *reduce_min, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2, 1]}}}
  - {name: reduce-min-output-not-reduced, <<: *reduce_min, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3]}}}

  # REDUCE_PRODUCT: rules.
  - {name: reduce-product-axis-negative, <<: *reduce_product, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reduce-product-axis-equals-rank, <<: *reduce_product, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reduce-product-rank-0, <<: *reduce_product, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: fp32, shape: []}}}
  - {name: reduce-product-output-wrong-for-axis-0, <<: *reduce_product, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2, 1]}}}
  - {name: reduce-product-output-not-reduced, <<: *reduce_product, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3]}}}

  # REDUCE_SUM: rules.
  - {name: reduce-sum-axis-negative, <<: *reduce_sum, expect: error, rules: [axis.range], attrs: {axis: -1}}
  - {name: reduce-sum-axis-equals-rank, <<: *reduce_sum, expect: error, rules: [axis.range], attrs: {axis: 2}}
  - {name: reduce-sum-rank-0, <<: *reduce_sum, expect: error, rules: [operand.rank],
     attrs: {axis: 0}, inputs: {input: {dtype: fp32, shape: []}}}
  - {name: reduce-sum-output-wrong-for-axis-0, <<: *reduce_sum, expect: error, rules: [output.shape],
     attrs: {axis: 0}, outputs: {output: {shape: [2, 1]}}}
  - {name: reduce-sum-output-not-reduced, <<: *reduce_sum, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3]}}}
  - {name: reduce-sum-output-drops-the-axis, <<: *reduce_sum, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2]}}}
  - {name: reduce-sum-output-other-axis-wrong, <<: *reduce_sum, expect: error, rules: [output.shape],
     outputs: {output: {shape: [3, 1]}}}
  - {name: reduce-sum-int8, <<: *reduce_sum, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int8, shape: [2, 3]}}}
