# AVG_POOL2D and MAX_POOL2D.
#
# tests/expected/families/window.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &avg_pool2d {op: tosa.avg_pool2d,
     attrs: &avg_pool2d_attrs {kernel: [2, 2], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp32},
     inputs: &avg_pool2d_in {input: {dtype: fp32, shape: [1, 4, 4, 1]}}}
  - &max_pool2d {op: tosa.max_pool2d, attrs: &max_pool2d_attrs {kernel: [2, 2], stride: [1, 1], pad: [0, 0, 0, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 4, 4, 1]}}}

cases:
  # AVG_POOL2D: each type row. The divisor is the number of real cells: 1 in a corner, 2 on an edge, 4 inside.
  - {name: avg-pool2d-int8-sum-int32, op: tosa.avg_pool2d, <<: *pro_int,
     attrs: &attrs1 {kernel: [2, 2], stride: [1, 1], pad: [1, 1, 1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: int8, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}
  - {name: avg-pool2d-int16-sum-int32, op: tosa.avg_pool2d, <<: *ext_int16, attrs: *attrs1,
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: int16, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}
  - {name: avg-pool2d-fp8e4m3-sum-fp16, op: tosa.avg_pool2d, <<: *ext_fp8e4m3,
     attrs: &attrs2 {kernel: [2, 2], stride: [1, 1], pad: [1, 1, 1, 1], acc_type: fp16},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}
  - {name: avg-pool2d-fp8e5m2-sum-fp16, op: tosa.avg_pool2d, <<: *ext_fp8e5m2, attrs: *attrs2,
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 8, 12]}}}
  - {name: avg-pool2d-fp16-sum-fp16, op: tosa.avg_pool2d, <<: *pro_fp, attrs: *attrs2,
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: fp16, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}
  - {name: avg-pool2d-fp16-sum-fp32, op: tosa.avg_pool2d, <<: *pro_fp,
     attrs: &attrs3 {kernel: [2, 2], stride: [1, 1], pad: [1, 1, 1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: fp16, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}
  - {name: avg-pool2d-bf16-sum-fp32, op: tosa.avg_pool2d, <<: *ext_bf16, attrs: *attrs3,
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: bf16, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}
  - {name: avg-pool2d-fp32-sum-fp32, op: tosa.avg_pool2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [2, 4, 6, 12]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 3, 1], data: [2, 3, 4, 4, 6, 8, 6, 9, 12]}}}

  # AVG_POOL2D: integers.
  # The multiplier from reciprocal_scale is slightly above 1/2, so -0.5 becomes -1.
  - {name: avg-pool2d-ties-go-away-from-zero, op: tosa.avg_pool2d, <<: *pro_int,
     attrs: &attrs4 {kernel: [1, 2], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 6, 2, 1], data: [0, 1, 0, -1, 1, 2, -1, -2, 2, 3, -2, -3]}},
     outputs: {output: {dtype: int8, shape: [1, 6, 1, 1], data: [1, -1, 2, -2, 3, -3]}}}
  - {name: avg-pool2d-thirds, op: tosa.avg_pool2d, <<: *ext_int16,
     attrs: {kernel: [1, 3], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: int32},
     inputs: {input: {dtype: int16, shape: [1, 6, 3, 1], data: [0, 0, 1, 0, 1, 1, 0, 0, -1, 0, -1, -1, 32767, 32767,
                32767, -32768, -32768, -32768]}},
     outputs: {output: {dtype: int16, shape: [1, 6, 1, 1], data: [0, 1, 0, -1, 32767, -32768]}}}
  - {name: avg-pool2d-zero-points-and-saturation, op: tosa.avg_pool2d, <<: *pro_int, inside: [zero_point.nonzero],
     attrs: *attrs4,
     inputs: {input: {dtype: int8, shape: [1, 3, 2, 1], data: [127, 127, -128, -128, 10, 20]},
              input_zp: {dtype: int8, data: [-10]}, output_zp: {dtype: int8, data: [5]}},
     outputs: {output: {dtype: int8, shape: [1, 3, 1, 1], data: [127, -113, 30]}}}
  - {name: avg-pool2d-saturates-below, op: tosa.avg_pool2d, <<: *pro_int,
     attrs: {kernel: [1, 1], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 2, 1], data: [-128, 127]}, input_zp: {dtype: int8, data: [127]},
              output_zp: {dtype: int8, data: [-128]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 2, 1], data: [-128, -128]}}}
  - {name: avg-pool2d-padding-has-no-zero-point, op: tosa.avg_pool2d, <<: *pro_int,
     attrs: {kernel: [1, 2], stride: [1, 1], pad: [0, 0, 1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 2, 1], data: [10, 20]}, input_zp: {dtype: int8, data: [4]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3, 1], data: [6, 11, 16]}}}
  - {name: avg-pool2d-batches-channels-and-strides, op: tosa.avg_pool2d, <<: *pro_int,
     attrs: {kernel: [2, 1], stride: [2, 1], pad: [1, 0, 0, 0], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [2, 3, 2, 2], data: &input1 [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                15, 16, 17, 18, 19, 20, 21, 22, 23, 24]}},
     outputs: {output: {dtype: int8, shape: [2, 2, 2, 2], data: [1, 2, 3, 4, 7, 8, 9, 10, 13, 14, 15, 16, 19, 20, 21,
                22]}}}
  - {name: avg-pool2d-sum-at-int32-minimum, op: tosa.avg_pool2d, <<: *ext_int16, inside: [sum.overflow],
     attrs: {kernel: [256, 256], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: int32},
     inputs: {input: {dtype: int16, shape: [1, 256, 256, 1], fill: -32768}},
     outputs: {output: {dtype: int16, shape: [1, 1, 1, 1], data: [-32768]}}}
  - {name: avg-pool2d-sum-below-int32, op: tosa.avg_pool2d, expect: unpredictable, rules: [sum.overflow],
     attrs: {kernel: [256, 257], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: int32},
     inputs: {input: {dtype: int16, shape: [1, 256, 257, 1], fill: -32768}}}

  # AVG_POOL2D: floats.
  # In fp16, 2048 + 1 is a tie that stays at 2048, and the second sum overflows.
  - {name: avg-pool2d-rounding-in-fp16, op: tosa.avg_pool2d, <<: *pro_fp,
     attrs: {kernel: [1, 4], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp16},
     inputs: {input: {dtype: fp16, shape: [1, 2, 4, 1], data: [2048, 1, 1, 1, 60000, 60000, 60000, 60000]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1, 1], data: [512, .inf]}}}
  - {name: avg-pool2d-rounding-in-fp32, op: tosa.avg_pool2d, <<: *pro_fp,
     attrs: {kernel: [1, 4], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 2, 4, 1], data: [2048, 1, 1, 1, 60000, 60000, 60000, 60000]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1, 1], data: [513, 60000]}}}
  # The sum starts at +0. Half of one subnormal step, and of three, are ties.
  - {name: avg-pool2d-special-values, op: tosa.avg_pool2d, <<: *pro_fp,
     attrs: {kernel: [1, 2], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 7, 2, 1], data: [.nan, 1, .inf, 1, .inf, -.inf, -0.0, -0.0, 0x1p-149,
                0x1p-149, 0x1p-149, 0, 0x1.8p-148, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 7, 1, 1], data: [.nan, .inf, .nan, 0, 0x1p-149, 0, 0x1p-148]}}}
  # A departure: the pseudocode casts the count 9 to fp8e5m2, which gives 63 / 8 = 8. The precision rules divide by 9.
  - {name: avg-pool2d-count-is-not-narrowed, op: tosa.avg_pool2d, <<: *ext_fp8e5m2,
     attrs: {kernel: [3, 3], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp16},
     inputs: {input: {dtype: fp8e5m2, shape: [1, 3, 3, 1], fill: 7}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 1, 1, 1], data: [7]}}}
  - {name: avg-pool2d-within-the-bound, op: tosa.avg_pool2d, <<: *pro_fp, tolerance: spec,
     attrs: {kernel: [2, 3], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 2, 3, 1], data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [0.35]}}}

  # MAX_POOL2D: each type row. The inputs are negative, so padding that counted as 0 would show.
  - {name: max-pool2d-int8, op: tosa.max_pool2d, <<: *pro_int,
     attrs: &attrs5 {kernel: [2, 2], stride: [1, 1], pad: [1, 1, 1, 1]},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: int8, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}
  - {name: max-pool2d-int16, op: tosa.max_pool2d, <<: *ext_int16, attrs: *attrs5,
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: int16, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}
  - {name: max-pool2d-fp8e4m3, op: tosa.max_pool2d, <<: *ext_fp8e4m3, attrs: *attrs5,
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}
  - {name: max-pool2d-fp8e5m2, op: tosa.max_pool2d, <<: *ext_fp8e5m2, attrs: *attrs5,
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}
  - {name: max-pool2d-fp16, op: tosa.max_pool2d, <<: *pro_fp, attrs: *attrs5,
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: fp16, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}
  - {name: max-pool2d-bf16, op: tosa.max_pool2d, <<: *ext_bf16, attrs: *attrs5,
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: bf16, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}
  - {name: max-pool2d-fp32, op: tosa.max_pool2d, <<: *pro_fp, attrs: *attrs5,
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [-4, -1, -2, -3]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 3, 1], data: [-4, -1, -1, -2, -1, -1, -2, -2, -3]}}}

  # MAX_POOL2D: borders and special values.
  - {name: max-pool2d-int8-extremes, op: tosa.max_pool2d, <<: *pro_int,
     attrs: {kernel: [1, 2], stride: [1, 1], pad: [0, 0, 0, 0]},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [-128, -128, -128, 127]}},
     outputs: {output: {dtype: int8, shape: [1, 2, 1, 1], data: [-128, 127]}}}
  - {name: max-pool2d-batches-channels-and-strides, op: tosa.max_pool2d, <<: *pro_int,
     attrs: {kernel: [1, 2], stride: [1, 2], pad: [0, 0, 1, 0]},
     inputs: {input: {dtype: int8, shape: [2, 2, 3, 2], data: *input1}},
     outputs: {output: {dtype: int8, shape: [2, 2, 2, 2], data: [1, 2, 5, 6, 7, 8, 11, 12, 13, 14, 17, 18, 19, 20, 23,
                24]}}}
  - {name: max-pool2d-fp32-propagate, op: tosa.max_pool2d, <<: *pro_fp,
     attrs: &attrs6 {kernel: [1, 2], stride: [1, 1], pad: [0, 0, 0, 0], nan_mode: PROPAGATE},
     inputs: {input: {dtype: fp32, shape: [1, 9, 2, 1], data: &input2 [.nan, 1, 1, .nan, .nan, .nan, -.inf, -.inf,
                -.inf, .nan, .inf, 1, -0.0, 0, 0, -0.0, 0, 0x1p-149]}},
     outputs: {output: {dtype: fp32, shape: [1, 9, 1, 1], data: [.nan, .nan, .nan, -.inf, .nan, .inf, -0.0, 0,
                0x1p-149]}}}
  - {name: max-pool2d-fp8e4m3-propagate, op: tosa.max_pool2d, <<: *ext_fp8e4m3, attrs: *attrs6,
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [-448, -448, .nan, -448]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 2, 1, 1], data: [-448, .nan]}}}
  - {name: max-pool2d-fp32-ignore, op: tosa.max_pool2d, <<: *pro_fp,
     attrs: &attrs7 {kernel: [1, 2], stride: [1, 1], pad: [0, 0, 0, 0], nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, shape: [1, 9, 2, 1], data: *input2}},
     outputs: {output: {dtype: fp32, shape: [1, 9, 1, 1], data: [1, 1, .nan, -.inf, -.inf, .inf, -0.0, 0, 0x1p-149]}}}
  - {name: max-pool2d-fp8e4m3-ignore, op: tosa.max_pool2d, <<: *ext_fp8e4m3, attrs: *attrs7,
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [-448, -448, .nan, -448]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 2, 1, 1], data: [-448, -448]}}}

  # AVG_POOL2D: rules.
  - {name: avg-pool2d-least-of-everything, <<: *avg_pool2d,
     inside: [window.kernel, window.stride, window.pad_negative, window.pad_size],
     attrs: {<<: *avg_pool2d_attrs, kernel: [1, 1]}, outputs: {output: {shape: [1, 4, 4, 1]}}}
  - {name: avg-pool2d-greatest-pads, <<: *avg_pool2d, inside: [window.pad_size],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 3], pad: [1, 1, 2, 2]}, outputs: {output: {shape: [1, 5, 6, 1]}}}
  - {name: avg-pool2d-one-window, <<: *avg_pool2d, inside: [window.empty],
     attrs: {<<: *avg_pool2d_attrs, kernel: [4, 5], pad: [0, 0, 0, 1]}, outputs: {output: {shape: [1, 1, 1, 1]}}}
  - {name: avg-pool2d-exact-division, <<: *avg_pool2d, inside: [window.inexact, output.shape],
     attrs: {<<: *avg_pool2d_attrs, kernel: [5, 2], stride: [3, 2], pad: [0, 0, 0, 1]},
     inputs: {input: {dtype: fp32, shape: [2, 32, 5, 3]}}, outputs: {output: {shape: [2, 10, 3, 3]}}}
  - {name: avg-pool2d-at-level-8k, <<: *avg_pool2d, inside: [level.kernel, level.stride],
     attrs: {<<: *avg_pool2d_attrs, kernel: [8192, 8192], stride: [8192, 8192], pad: [8191, 1, 1, 8191]},
     inputs: {input: {dtype: fp32, shape: [1, 8192, 8192, 1]}}, outputs: {output: {shape: [1, 2, 2, 1]}}}
  - {name: avg-pool2d-pads-at-level-8k, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel],
     inside: [level.pad],
     attrs: {<<: *avg_pool2d_attrs, kernel: [8193, 8193], pad: [8192, 8192, 8192, 8192]}}
  - {name: avg-pool2d-without-a-level, <<: *avg_pool2d, level: none, inside: [level.kernel, level.stride, level.pad],
     attrs: {<<: *avg_pool2d_attrs, kernel: [9000, 9000], stride: [9002, 9002], pad: [8999, 8999, 8999, 8999]},
     outputs: {output: {shape: [1, 2, 2, 1]}}}
  - {name: avg-pool2d-kernel-height-0, <<: *avg_pool2d, expect: error, rules: [window.kernel],
     attrs: {<<: *avg_pool2d_attrs, kernel: [0, 2]}}
  - {name: avg-pool2d-stride-height-0, <<: *avg_pool2d, expect: error, rules: [window.stride],
     attrs: {<<: *avg_pool2d_attrs, stride: [0, 1]}}
  - {name: avg-pool2d-inexact-height, <<: *avg_pool2d, expect: error, rules: [window.inexact],
     attrs: {<<: *avg_pool2d_attrs, stride: [2, 1]}, inputs: {input: {dtype: fp32, shape: [1, 5, 4, 1]}}}
  - {name: avg-pool2d-kernel-height-above-input, <<: *avg_pool2d, expect: error, rules: [window.empty],
     attrs: {<<: *avg_pool2d_attrs, kernel: [5, 2]}}
  - {name: avg-pool2d-kernel-height-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *avg_pool2d_attrs, kernel: [8193, 2]}, inputs: {input: {dtype: fp32, shape: [1, 8193, 4, 1]}}}
  - {name: avg-pool2d-stride-height-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *avg_pool2d_attrs, stride: [8193, 1]}, inputs: {input: {dtype: fp32, shape: [1, 2, 4, 1]}}}
  - {name: avg-pool2d-output-height-wrong, <<: *avg_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 4, 3, 1]}}}
  - {name: avg-pool2d-kernel-width-0, <<: *avg_pool2d, expect: error, rules: [window.kernel],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 0]}}
  - {name: avg-pool2d-stride-width-0, <<: *avg_pool2d, expect: error, rules: [window.stride],
     attrs: {<<: *avg_pool2d_attrs, stride: [1, 0]}}
  - {name: avg-pool2d-inexact-width, <<: *avg_pool2d, expect: error, rules: [window.inexact],
     attrs: {<<: *avg_pool2d_attrs, stride: [1, 2]}, inputs: {input: {dtype: fp32, shape: [1, 4, 5, 1]}}}
  - {name: avg-pool2d-kernel-width-above-input, <<: *avg_pool2d, expect: error, rules: [window.empty],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 5]}}
  - {name: avg-pool2d-kernel-width-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 8193]}, inputs: {input: {dtype: fp32, shape: [1, 4, 8193, 1]}}}
  - {name: avg-pool2d-stride-width-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *avg_pool2d_attrs, stride: [1, 8193]}, inputs: {input: {dtype: fp32, shape: [1, 4, 2, 1]}}}
  - {name: avg-pool2d-output-width-wrong, <<: *avg_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 2, 1]}}}
  - {name: avg-pool2d-pad-top-negative, <<: *avg_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *avg_pool2d_attrs, pad: [-1, 0, 0, 0]}}
  - {name: avg-pool2d-pad-top-equals-kernel, <<: *avg_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 3], pad: [2, 0, 0, 0]}}
  - {name: avg-pool2d-pad-top-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *avg_pool2d_attrs, kernel: [8194, 2], pad: [8193, 0, 0, 0]}}
  - {name: avg-pool2d-pad-bottom-negative, <<: *avg_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *avg_pool2d_attrs, pad: [0, -1, 0, 0]}}
  - {name: avg-pool2d-pad-bottom-equals-kernel, <<: *avg_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 3], pad: [0, 2, 0, 0]}}
  - {name: avg-pool2d-pad-bottom-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *avg_pool2d_attrs, kernel: [8194, 2], pad: [0, 8193, 0, 0]}}
  - {name: avg-pool2d-pad-left-negative, <<: *avg_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *avg_pool2d_attrs, pad: [0, 0, -1, 0]}}
  - {name: avg-pool2d-pad-left-equals-kernel, <<: *avg_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *avg_pool2d_attrs, kernel: [3, 2], pad: [0, 0, 2, 0]}}
  - {name: avg-pool2d-pad-left-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 8194], pad: [0, 0, 8193, 0]}}
  - {name: avg-pool2d-pad-right-negative, <<: *avg_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *avg_pool2d_attrs, pad: [0, 0, 0, -1]}}
  - {name: avg-pool2d-pad-right-equals-kernel, <<: *avg_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *avg_pool2d_attrs, kernel: [3, 2], pad: [0, 0, 0, 2]}}
  - {name: avg-pool2d-pad-right-8193, <<: *avg_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *avg_pool2d_attrs, kernel: [2, 8194], pad: [0, 0, 0, 8193]}}
  - {name: avg-pool2d-negative-pad-silences-the-size, <<: *avg_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *avg_pool2d_attrs, stride: [2, 2], pad: [-1, 0, 0, -1]}}
  - {name: avg-pool2d-narrower-than-a-stride, <<: *avg_pool2d, expect: error, rules: [window.inexact],
     attrs: {<<: *avg_pool2d_attrs, stride: [1, 3], pad: [0, 0, 1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 4, 1, 1]}}}
  - {name: avg-pool2d-output-batch-wrong, <<: *avg_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3, 3, 1]}}}
  - {name: avg-pool2d-output-channels-wrong, <<: *avg_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 3, 2]}}}
  - {name: avg-pool2d-rank-3, <<: *avg_pool2d, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [4, 4, 1]}}}
  - {name: avg-pool2d-rank-5, <<: *avg_pool2d, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [1, 4, 4, 1, 1]}}}
  - {name: avg-pool2d-int32, <<: *avg_pool2d, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [1, 4, 4, 1]}}}
  - {name: avg-pool2d-several-findings, <<: *avg_pool2d,
     expect: error, rules: [window.kernel, window.stride, window.pad_negative],
     attrs: {<<: *avg_pool2d_attrs, kernel: [0, 2], stride: [1, -1], pad: [0, 0, -1, 0]}}
  - {name: avg-pool2d-error-outranks-level, <<: *avg_pool2d, expect: error, rules: [level.stride, window.inexact],
     attrs: {<<: *avg_pool2d_attrs, stride: [8193, 1]}}
  - {name: avg-pool2d-unknown-height, <<: *avg_pool2d, expect: conditional, rules: [window.empty, window.inexact],
     attrs: {<<: *avg_pool2d_attrs, stride: [2, 2]}, inputs: {input: {dtype: fp32, shape: [1, H, 4, 1]}}}
  - {name: avg-pool2d-unknown-batch, <<: *avg_pool2d,
     inputs: {input: {dtype: fp32, shape: [N, 4, 4, 1]}}, outputs: {output: {shape: [N, 3, 3, 1]}}}
  - {name: avg-pool2d-input-zp-fp32, <<: *avg_pool2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *avg_pool2d_in, input_zp: {dtype: fp32, data: [0x1p-149]}}}
  - {name: avg-pool2d-input-zp-int16, <<: *avg_pool2d, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *avg_pool2d_attrs, acc_type: int32}, inputs: {input: {dtype: int16, shape: [1, 4, 4, 1]},
              input_zp: {dtype: int16, data: [-1]}}}
  - {name: avg-pool2d-output-zp-fp32, <<: *avg_pool2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *avg_pool2d_in, output_zp: {dtype: fp32, data: [0x1p-149]}}}
  - {name: avg-pool2d-output-zp-int16, <<: *avg_pool2d, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *avg_pool2d_attrs, acc_type: int32}, inputs: {input: {dtype: int16, shape: [1, 4, 4, 1]},
              output_zp: {dtype: int16, data: [-1]}}}
  - {name: avg-pool2d-zero-points-zero, <<: *avg_pool2d, inside: [zero_point.nonzero],
     inputs: {<<: *avg_pool2d_in, input_zp: {dtype: fp32, data: [-0.0]}, output_zp: {dtype: fp32, data: [0]}},
     outputs: {output: {shape: [1, 3, 3, 1]}}}
  - {name: avg-pool2d-fp32-summed-in-fp16, <<: *avg_pool2d, expect: error, rules: [type.combination],
     attrs: {<<: *avg_pool2d_attrs, acc_type: fp16}}

  # MAX_POOL2D: rules.
  - {name: max-pool2d-least-of-everything, <<: *max_pool2d,
     inside: [window.kernel, window.stride, window.pad_negative, window.pad_size],
     attrs: {<<: *max_pool2d_attrs, kernel: [1, 1]}, outputs: {output: {shape: [1, 4, 4, 1]}}}
  - {name: max-pool2d-greatest-pads, <<: *max_pool2d, inside: [window.pad_size],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 3], pad: [1, 1, 2, 2]}, outputs: {output: {shape: [1, 5, 6, 1]}}}
  - {name: max-pool2d-one-window, <<: *max_pool2d, inside: [window.empty],
     attrs: {<<: *max_pool2d_attrs, kernel: [4, 5], pad: [0, 0, 0, 1]}, outputs: {output: {shape: [1, 1, 1, 1]}}}
  - {name: max-pool2d-exact-division, <<: *max_pool2d, inside: [window.inexact, output.shape],
     attrs: {kernel: [5, 2], stride: [3, 2], pad: [0, 0, 0, 1]}, inputs: {input: {dtype: fp32, shape: [2, 32, 5, 3]}},
     outputs: {output: {shape: [2, 10, 3, 3]}}}
  - {name: max-pool2d-at-level-8k, <<: *max_pool2d, inside: [level.kernel, level.stride],
     attrs: {kernel: [8192, 8192], stride: [8192, 8192], pad: [8191, 1, 1, 8191]},
     inputs: {input: {dtype: fp32, shape: [1, 8192, 8192, 1]}}, outputs: {output: {shape: [1, 2, 2, 1]}}}
  - {name: max-pool2d-pads-at-level-8k, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel],
     inside: [level.pad],
     attrs: {<<: *max_pool2d_attrs, kernel: [8193, 8193], pad: [8192, 8192, 8192, 8192]}}
  - {name: max-pool2d-without-a-level, <<: *max_pool2d, level: none, inside: [level.kernel, level.stride, level.pad],
     attrs: {kernel: [9000, 9000], stride: [9002, 9002], pad: [8999, 8999, 8999, 8999]},
     outputs: {output: {shape: [1, 2, 2, 1]}}}
  - {name: max-pool2d-kernel-height-0, <<: *max_pool2d, expect: error, rules: [window.kernel],
     attrs: {<<: *max_pool2d_attrs, kernel: [0, 2]}}
  - {name: max-pool2d-stride-height-0, <<: *max_pool2d, expect: error, rules: [window.stride],
     attrs: {<<: *max_pool2d_attrs, stride: [0, 1]}}
  - {name: max-pool2d-inexact-height, <<: *max_pool2d, expect: error, rules: [window.inexact],
     attrs: {<<: *max_pool2d_attrs, stride: [2, 1]}, inputs: {input: {dtype: fp32, shape: [1, 5, 4, 1]}}}
  - {name: max-pool2d-kernel-height-above-input, <<: *max_pool2d, expect: error, rules: [window.empty],
     attrs: {<<: *max_pool2d_attrs, kernel: [5, 2]}}
  - {name: max-pool2d-kernel-height-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *max_pool2d_attrs, kernel: [8193, 2]}, inputs: {input: {dtype: fp32, shape: [1, 8193, 4, 1]}}}
  - {name: max-pool2d-stride-height-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *max_pool2d_attrs, stride: [8193, 1]}, inputs: {input: {dtype: fp32, shape: [1, 2, 4, 1]}}}
  - {name: max-pool2d-output-height-wrong, <<: *max_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 4, 3, 1]}}}
  - {name: max-pool2d-kernel-width-0, <<: *max_pool2d, expect: error, rules: [window.kernel],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 0]}}
  - {name: max-pool2d-stride-width-0, <<: *max_pool2d, expect: error, rules: [window.stride],
     attrs: {<<: *max_pool2d_attrs, stride: [1, 0]}}
  - {name: max-pool2d-inexact-width, <<: *max_pool2d, expect: error, rules: [window.inexact],
     attrs: {<<: *max_pool2d_attrs, stride: [1, 2]}, inputs: {input: {dtype: fp32, shape: [1, 4, 5, 1]}}}
  - {name: max-pool2d-kernel-width-above-input, <<: *max_pool2d, expect: error, rules: [window.empty],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 5]}}
  - {name: max-pool2d-kernel-width-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 8193]}, inputs: {input: {dtype: fp32, shape: [1, 4, 8193, 1]}}}
  - {name: max-pool2d-stride-width-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *max_pool2d_attrs, stride: [1, 8193]}, inputs: {input: {dtype: fp32, shape: [1, 4, 2, 1]}}}
  - {name: max-pool2d-output-width-wrong, <<: *max_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 2, 1]}}}
  - {name: max-pool2d-pad-top-negative, <<: *max_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *max_pool2d_attrs, pad: [-1, 0, 0, 0]}}
  - {name: max-pool2d-pad-top-equals-kernel, <<: *max_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 3], pad: [2, 0, 0, 0]}}
  - {name: max-pool2d-pad-top-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *max_pool2d_attrs, kernel: [8194, 2], pad: [8193, 0, 0, 0]}}
  - {name: max-pool2d-pad-bottom-negative, <<: *max_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *max_pool2d_attrs, pad: [0, -1, 0, 0]}}
  - {name: max-pool2d-pad-bottom-equals-kernel, <<: *max_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 3], pad: [0, 2, 0, 0]}}
  - {name: max-pool2d-pad-bottom-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *max_pool2d_attrs, kernel: [8194, 2], pad: [0, 8193, 0, 0]}}
  - {name: max-pool2d-pad-left-negative, <<: *max_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *max_pool2d_attrs, pad: [0, 0, -1, 0]}}
  - {name: max-pool2d-pad-left-equals-kernel, <<: *max_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *max_pool2d_attrs, kernel: [3, 2], pad: [0, 0, 2, 0]}}
  - {name: max-pool2d-pad-left-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 8194], pad: [0, 0, 8193, 0]}}
  - {name: max-pool2d-pad-right-negative, <<: *max_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *max_pool2d_attrs, pad: [0, 0, 0, -1]}}
  - {name: max-pool2d-pad-right-equals-kernel, <<: *max_pool2d, expect: error, rules: [window.pad_size],
     attrs: {<<: *max_pool2d_attrs, kernel: [3, 2], pad: [0, 0, 0, 2]}}
  - {name: max-pool2d-pad-right-8193, <<: *max_pool2d, expect: unpredictable, rules: [level.kernel, level.pad],
     attrs: {<<: *max_pool2d_attrs, kernel: [2, 8194], pad: [0, 0, 0, 8193]}}
  - {name: max-pool2d-negative-pad-silences-the-size, <<: *max_pool2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *max_pool2d_attrs, stride: [2, 2], pad: [-1, 0, 0, -1]}}
  - {name: max-pool2d-narrower-than-a-stride, <<: *max_pool2d, expect: error, rules: [window.inexact],
     attrs: {<<: *max_pool2d_attrs, stride: [1, 3], pad: [0, 0, 1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 4, 1, 1]}}}
  - {name: max-pool2d-output-batch-wrong, <<: *max_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [2, 3, 3, 1]}}}
  - {name: max-pool2d-output-channels-wrong, <<: *max_pool2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 3, 2]}}}
  - {name: max-pool2d-rank-3, <<: *max_pool2d, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [4, 4, 1]}}}
  - {name: max-pool2d-rank-5, <<: *max_pool2d, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [1, 4, 4, 1, 1]}}}
  - {name: max-pool2d-int32, <<: *max_pool2d, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [1, 4, 4, 1]}}}
  - {name: max-pool2d-several-findings, <<: *max_pool2d,
     expect: error, rules: [window.kernel, window.stride, window.pad_negative],
     attrs: {kernel: [0, 2], stride: [1, -1], pad: [0, 0, -1, 0]}}
  - {name: max-pool2d-error-outranks-level, <<: *max_pool2d, expect: error, rules: [level.stride, window.inexact],
     attrs: {<<: *max_pool2d_attrs, stride: [8193, 1]}}
  - {name: max-pool2d-unknown-height, <<: *max_pool2d, expect: conditional, rules: [window.empty, window.inexact],
     attrs: {<<: *max_pool2d_attrs, stride: [2, 2]}, inputs: {input: {dtype: fp32, shape: [1, H, 4, 1]}}}
  - {name: max-pool2d-unknown-batch, <<: *max_pool2d,
     inputs: {input: {dtype: fp32, shape: [N, 4, 4, 1]}}, outputs: {output: {shape: [N, 3, 3, 1]}}}
