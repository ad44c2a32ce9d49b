# CONV2D, CONV3D, DEPTHWISE_CONV2D and TRANSPOSE_CONV2D.
#
# tests/expected/families/window.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int4 {profiles: PRO-INT, extensions: [EXT-INT4], tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &conv2d {op: tosa.conv2d,
     attrs: &conv2d_attrs {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: &conv2d_in {input: {dtype: fp32, shape: [1, 4, 4, 2]}, weight: {dtype: fp32, shape: [6, 2, 2, 2]},
              bias: {dtype: fp32, shape: [6]}}}
  - &conv3d {op: tosa.conv3d,
     attrs: &conv3d_attrs {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: fp32},
     inputs: &conv3d_in {input: {dtype: fp32, shape: [1, 4, 4, 4, 2]}, weight: {dtype: fp32, shape: [6, 2, 2, 2, 2]},
              bias: {dtype: fp32, shape: [6]}}}
  - &depthwise_conv2d {op: tosa.depthwise_conv2d,
     attrs: &depthwise_conv2d_attrs {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: &depthwise_conv2d_in {input: {dtype: fp32, shape: [1, 4, 4, 2]},
              weight: {dtype: fp32, shape: [2, 2, 2, 3]}, bias: {dtype: fp32, shape: [6]}}}
  - &transpose_conv2d {op: tosa.transpose_conv2d,
     attrs: &transpose_conv2d_attrs {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: fp32},
     inputs: &transpose_conv2d_in {input: {dtype: fp32, shape: [1, 4, 4, 2]},
              weight: {dtype: fp32, shape: [6, 2, 2, 2]}, bias: {dtype: fp32, shape: [6]}}}

cases:
  # CONV2D: each type row.
  - {name: conv2d-int8, op: tosa.conv2d, <<: *pro_int,
     attrs: &attrs1 {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-int8-by-int4-sum-int32, op: tosa.conv2d, <<: *ext_int4, attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int4, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-int16-by-int8-sum-int48, op: tosa.conv2d, <<: *ext_int16,
     attrs: &attrs2 {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int48, data: [20]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-fp8e4m3, op: tosa.conv2d, <<: *ext_fp8e4m3,
     attrs: &attrs3 {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: fp16},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-fp8e5m2, op: tosa.conv2d, <<: *ext_fp8e5m2, attrs: *attrs3,
     inputs: {input: {dtype: fp8e5m2, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e5m2, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-fp16-by-fp16-sum-fp16, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-fp16-by-fp16-sum-fp32, op: tosa.conv2d, <<: *pro_fp,
     attrs: &attrs4 {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-bf16, op: tosa.conv2d, <<: *ext_bf16, attrs: *attrs4,
     inputs: {input: {dtype: bf16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: bf16, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: bf16, data: [20]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv2d-fp32, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp32, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp32, data: [20]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [10, 7]}}}

  # CONV2D: zero points, the ends of the integer types, and special values.
  - {name: conv2d-zero-points-and-padding, op: tosa.conv2d, <<: *pro_int, inside: [zero_point.nonzero],
     attrs: &attrs5 {pad: [0, 0, 1, 1], stride: [1, 1], dilation: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 2, 1], data: [127, -128]},
              weight: {dtype: int8, shape: [1, 1, 2, 1], data: [-128, 126]}, bias: {dtype: int32, data: [0]},
              input_zp: {dtype: int8, data: [-127]}, weight_zp: {dtype: int8, data: [127]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 3, 1], data: [-254, -64769, 255]}}}
  - {name: conv2d-bias-reaches-int32-maximum, op: tosa.conv2d, <<: *pro_int, inside: [sum.overflow], attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1], data: [2147483647]}}}
  - {name: conv2d-bias-passes-int32-maximum, op: tosa.conv2d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}}}
  - {name: conv2d-bias-reaches-int32-minimum, op: tosa.conv2d, <<: *pro_int, inside: [sum.overflow], attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [-1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [-2147483647]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1], data: [-2147483648]}}}
  - {name: conv2d-bias-passes-int32-minimum, op: tosa.conv2d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [-2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [-2147483647]}}}
  - {name: conv2d-bias-reaches-int48-maximum, op: tosa.conv2d, <<: *ext_int16, inside: [sum.overflow], attrs: *attrs2,
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [140737488355326]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1, 1], data: [140737488355327]}}}
  - {name: conv2d-bias-passes-int48-maximum, op: tosa.conv2d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [140737488355326]}}}
  - {name: conv2d-bias-reaches-int48-minimum, op: tosa.conv2d, <<: *ext_int16, inside: [sum.overflow], attrs: *attrs2,
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [-1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1, 1], data: [-140737488355328]}}}
  - {name: conv2d-bias-passes-int48-minimum, op: tosa.conv2d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [-2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}}}
  - {name: conv2d-padding-is-not-multiplied, op: tosa.conv2d, <<: *pro_fp,
     attrs: &attrs6 {pad: [0, 0, 1, 1], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: fp32, shape: [1, 1, 3, 1], data: [.inf, 3, .nan]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [6]}}}
  - {name: conv2d-special-values, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 6, 1], data: &input1 [.nan, .inf, -.inf, -0.0, 0x1p-148, 0x1p-149]},
              weight: {dtype: fp32, shape: [1, 1, 1, 1], data: [0.5]}, bias: {dtype: fp32, data: [-0.0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6, 1], data: [.nan, .inf, -.inf, 0, 0x1p-149, 0]}}}

  # CONV3D: each type row.
  - {name: conv3d-int8, op: tosa.conv3d, <<: *pro_int,
     attrs: &attrs7 {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-int8-by-int4-sum-int32, op: tosa.conv3d, <<: *ext_int4, attrs: *attrs7,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int4, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-int16-by-int8-sum-int48, op: tosa.conv3d, <<: *ext_int16,
     attrs: &attrs8 {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int48, data: [20]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-fp8e4m3, op: tosa.conv3d, <<: *ext_fp8e4m3,
     attrs: &attrs9 {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: fp16},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e4m3, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-fp8e5m2, op: tosa.conv3d, <<: *ext_fp8e5m2, attrs: *attrs9,
     inputs: {input: {dtype: fp8e5m2, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e5m2, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-fp16-by-fp16-sum-fp16, op: tosa.conv3d, <<: *pro_fp, attrs: *attrs9,
     inputs: {input: {dtype: fp16, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-fp16-by-fp16-sum-fp32, op: tosa.conv3d, <<: *pro_fp,
     attrs: &attrs10 {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-bf16, op: tosa.conv3d, <<: *ext_bf16, attrs: *attrs10,
     inputs: {input: {dtype: bf16, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: bf16, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: bf16, data: [20]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}
  - {name: conv3d-fp32, op: tosa.conv3d, <<: *pro_fp, attrs: *attrs10,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp32, shape: [1, 1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp32, data: [20]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 2, 1], data: [10, 7]}}}

  # CONV3D: zero points, the ends of the integer types, and special values.
  - {name: conv3d-zero-points-and-padding, op: tosa.conv3d, <<: *pro_int, inside: [zero_point.nonzero],
     attrs: {pad: [0, 0, 0, 0, 1, 1], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 2, 1], data: [127, -128]},
              weight: {dtype: int8, shape: [1, 1, 1, 2, 1], data: [-128, 126]}, bias: {dtype: int32, data: [0]},
              input_zp: {dtype: int8, data: [-127]}, weight_zp: {dtype: int8, data: [127]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 3, 1], data: [-254, -64769, 255]}}}
  - {name: conv3d-bias-reaches-int32-maximum, op: tosa.conv3d, <<: *pro_int, inside: [sum.overflow], attrs: *attrs7,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1, 1], data: [1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1, 1], data: [2147483647]}}}
  - {name: conv3d-bias-passes-int32-maximum, op: tosa.conv3d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1, 1], data: [2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}}}
  - {name: conv3d-bias-reaches-int48-minimum, op: tosa.conv3d, <<: *ext_int16, inside: [sum.overflow], attrs: *attrs8,
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1, 1], data: [-1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1, 1, 1], data: [-140737488355328]}}}
  - {name: conv3d-bias-passes-int48-minimum, op: tosa.conv3d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1, 1], data: [-2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}}}
  - {name: conv3d-padding-is-not-multiplied, op: tosa.conv3d, <<: *pro_fp,
     attrs: {pad: [0, 0, 0, 0, 1, 1], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1, 1], data: [2]},
              weight: {dtype: fp32, shape: [1, 1, 1, 3, 1], data: [.inf, 3, .nan]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1, 1], data: [6]}}}
  - {name: conv3d-special-values, op: tosa.conv3d, <<: *pro_fp, attrs: *attrs10,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 6, 1], data: *input1},
              weight: {dtype: fp32, shape: [1, 1, 1, 1, 1], data: [0.5]}, bias: {dtype: fp32, data: [-0.0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 6, 1], data: [.nan, .inf, -.inf, 0, 0x1p-149, 0]}}}

  # DEPTHWISE_CONV2D: each type row.
  - {name: depthwise-conv2d-int8, op: tosa.depthwise_conv2d, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-int8-by-int4-sum-int32, op: tosa.depthwise_conv2d, <<: *ext_int4, attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int4, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-int16-by-int8-sum-int48, op: tosa.depthwise_conv2d, <<: *ext_int16, attrs: *attrs2,
     inputs: {input: {dtype: int16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: int48, data: [20]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-fp8e4m3, op: tosa.depthwise_conv2d, <<: *ext_fp8e4m3, attrs: *attrs3,
     inputs: {input: {dtype: fp8e4m3, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e4m3, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-fp8e5m2, op: tosa.depthwise_conv2d, <<: *ext_fp8e5m2, attrs: *attrs3,
     inputs: {input: {dtype: fp8e5m2, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e5m2, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-fp16-by-fp16-sum-fp16, op: tosa.depthwise_conv2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-fp16-by-fp16-sum-fp32, op: tosa.depthwise_conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-bf16, op: tosa.depthwise_conv2d, <<: *ext_bf16, attrs: *attrs4,
     inputs: {input: {dtype: bf16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: bf16, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: bf16, data: [20]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [10, 7]}}}
  - {name: depthwise-conv2d-fp32, op: tosa.depthwise_conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp32, shape: [1, 2, 1, 1], data: [4, -7]}, bias: {dtype: fp32, data: [20]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [10, 7]}}}

  # DEPTHWISE_CONV2D: zero points, the ends of the integer types, and special values.
  - {name: depthwise-conv2d-zero-points-and-padding, op: tosa.depthwise_conv2d, <<: *pro_int,
     inside: [zero_point.nonzero], attrs: *attrs5,
     inputs: {input: {dtype: int8, shape: [1, 1, 2, 1], data: [127, -128]},
              weight: {dtype: int8, shape: [1, 2, 1, 1], data: [-128, 126]}, bias: {dtype: int32, data: [0]},
              input_zp: {dtype: int8, data: [-127]}, weight_zp: {dtype: int8, data: [127]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 3, 1], data: [-254, -64769, 255]}}}
  - {name: depthwise-conv2d-bias-reaches-int32-maximum, op: tosa.depthwise_conv2d, <<: *pro_int, inside: [sum.overflow],
     attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1], data: [2147483647]}}}
  - {name: depthwise-conv2d-bias-passes-int32-maximum, op: tosa.depthwise_conv2d,
     expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}}}
  - {name: depthwise-conv2d-bias-reaches-int48-minimum, op: tosa.depthwise_conv2d, <<: *ext_int16,
     inside: [sum.overflow], attrs: *attrs2,
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [-1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1, 1], data: [-140737488355328]}}}
  - {name: depthwise-conv2d-bias-passes-int48-minimum, op: tosa.depthwise_conv2d,
     expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [-2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}}}
  - {name: depthwise-conv2d-padding-is-not-multiplied, op: tosa.depthwise_conv2d, <<: *pro_fp, attrs: *attrs6,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: fp32, shape: [1, 3, 1, 1], data: [.inf, 3, .nan]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [6]}}}
  - {name: depthwise-conv2d-special-values, op: tosa.depthwise_conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 6, 1], data: *input1},
              weight: {dtype: fp32, shape: [1, 1, 1, 1], data: [0.5]}, bias: {dtype: fp32, data: [-0.0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6, 1], data: [.nan, .inf, -.inf, 0, 0x1p-149, 0]}}}

  # TRANSPOSE_CONV2D: each type row.
  - {name: transpose-conv2d-int8, op: tosa.transpose_conv2d, <<: *pro_int,
     attrs: &attrs11 {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-int8-by-int4-sum-int32, op: tosa.transpose_conv2d, <<: *ext_int4, attrs: *attrs11,
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int4, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int32, data: [20]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-int16-by-int8-sum-int48, op: tosa.transpose_conv2d, <<: *ext_int16,
     attrs: &attrs12 {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: int8, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: int48, data: [20]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-fp8e4m3, op: tosa.transpose_conv2d, <<: *ext_fp8e4m3,
     attrs: &attrs13 {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: fp16},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-fp8e5m2, op: tosa.transpose_conv2d, <<: *ext_fp8e5m2, attrs: *attrs13,
     inputs: {input: {dtype: fp8e5m2, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp8e5m2, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-fp16-by-fp16-sum-fp16, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs13,
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-fp16-by-fp16-sum-fp32, op: tosa.transpose_conv2d, <<: *pro_fp,
     attrs: &attrs14 {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp16, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp16, data: [20]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-bf16, op: tosa.transpose_conv2d, <<: *ext_bf16, attrs: *attrs14,
     inputs: {input: {dtype: bf16, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: bf16, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: bf16, data: [20]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}
  - {name: transpose-conv2d-fp32, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs14,
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 1], data: [1, 2, 3]},
              weight: {dtype: fp32, shape: [1, 1, 2, 1], data: [4, -7]}, bias: {dtype: fp32, data: [20]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4, 1], data: [24, 21, 18, -1]}}}

  # TRANSPOSE_CONV2D: zero points, the ends of the integer types, and special values.
  - {name: transpose-conv2d-zero-points-and-padding, op: tosa.transpose_conv2d, <<: *pro_int,
     inside: [zero_point.nonzero], attrs: {out_pad: [0, 0, 1, 1], stride: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 2, 1], data: [127, -128]},
              weight: {dtype: int8, shape: [1, 1, 2, 1], data: [-128, 126]}, bias: {dtype: int32, data: [0]},
              input_zp: {dtype: int8, data: [-127]}, weight_zp: {dtype: int8, data: [127]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 5, 1], data: [0, -64770, 1, 1, 0]}}}
  - {name: transpose-conv2d-bias-reaches-int32-maximum, op: tosa.transpose_conv2d, <<: *pro_int, inside: [sum.overflow],
     attrs: *attrs11,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1], data: [2147483647]}}}
  - {name: transpose-conv2d-bias-passes-int32-maximum, op: tosa.transpose_conv2d,
     expect: unpredictable, rules: [sum.overflow], attrs: {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int32, data: [2147483646]}}}
  - {name: transpose-conv2d-bias-reaches-int48-minimum, op: tosa.transpose_conv2d, <<: *ext_int16,
     inside: [sum.overflow], attrs: *attrs12,
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [-1]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 1, 1], data: [-140737488355328]}}}
  - {name: transpose-conv2d-bias-passes-int48-minimum, op: tosa.transpose_conv2d,
     expect: unpredictable, rules: [sum.overflow], attrs: {out_pad: [0, 0, 0, 0], stride: [1, 1], acc_type: int48},
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1], data: [-2]},
              weight: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}, bias: {dtype: int48, data: [-140737488355327]}}}
  - {name: transpose-conv2d-padding-is-not-multiplied, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs14,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1], data: [2]},
              weight: {dtype: fp32, shape: [1, 1, 3, 1], data: [.inf, 3, .nan]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3, 1], data: [.inf, 6, .nan]}}}
  - {name: transpose-conv2d-special-values, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs14,
     inputs: {input: {dtype: fp32, shape: [1, 1, 6, 1], data: *input1},
              weight: {dtype: fp32, shape: [1, 1, 1, 1], data: [0.5]}, bias: {dtype: fp32, data: [-0.0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6, 1], data: [.nan, .inf, -.inf, 0, 0x1p-149, 0]}}}

  # Geometry and layout. Weights that are powers of ten show which input each tap met.
  - {name: conv2d-uneven-pads, op: tosa.conv2d, <<: *pro_fp,
     attrs: {pad: [1, 0, 0, 1], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [1, 2, 2, 1], data: [1000, 100, 10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 2, 1], data: [12, 20, 1234, 2040]}}}
  - {name: conv2d-stride-down-dilation-across, op: tosa.conv2d, <<: *pro_fp,
     attrs: {pad: [0, 1, 0, 0], stride: [2, 1], dilation: [1, 2], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 3, 3, 1], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
              weight: {dtype: fp32, shape: [1, 2, 2, 1], data: [1000, 100, 10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1, 1], data: [1346, 7900]}}}
  - {name: conv2d-dilation-down-stride-across, op: tosa.conv2d, <<: *pro_fp,
     attrs: {pad: [0, 0, 1, 0], stride: [1, 2], dilation: [2, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 3, 3, 1], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
              weight: {dtype: fp32, shape: [1, 2, 2, 1], data: [1000, 100, 10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [107, 2389]}}}
  # Unlike in a pool, a pad may be as large as the kernel.
  - {name: conv2d-window-wholly-in-padding, op: tosa.conv2d, <<: *pro_fp,
     attrs: {pad: [0, 0, 2, 1], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1], data: [5]},
              weight: {dtype: fp32, shape: [1, 1, 1, 1], data: [2]}, bias: {dtype: fp32, data: [1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4, 1], data: [1, 1, 11, 1]}}}
  - {name: conv2d-batches-and-channels, op: tosa.conv2d, <<: *pro_fp, inside: [conv.bias, conv.channels],
     attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [2, 1, 1, 2], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [3, 1, 1, 2], data: [10, 1, 1, 10, 1, 1]},
              bias: {dtype: fp32, data: [100, 200, 300]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 3], data: [112, 221, 303, 134, 243, 307]}}}
  - {name: conv2d-one-bias-for-all, op: tosa.conv2d, <<: *pro_fp, inside: [conv.bias], attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 2], data: [1, 2]},
              weight: {dtype: fp32, shape: [2, 1, 1, 2], data: [10, 1, 1, 10]}, bias: {dtype: fp32, data: [100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 2], data: [112, 121]}}}
  - {name: conv3d-all-three-axes, op: tosa.conv3d, <<: *pro_fp,
     attrs: {pad: [1, 0, 0, 1, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1, 1], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [1, 2, 2, 1, 1], data: [1000, 100, 10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 2, 1, 1], data: [12, 20, 1234, 2040]}}}
  - {name: conv3d-depth-stride-and-dilation, op: tosa.conv3d, <<: *pro_fp,
     attrs: {pad: [0, 2, 0, 0, 0, 0], stride: [2, 1, 1], dilation: [2, 1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 5, 1, 1, 1], data: [1, 2, 3, 4, 5]},
              weight: {dtype: fp32, shape: [1, 2, 1, 1, 1], data: [10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 1, 1, 1], data: [13, 35, 50]}}}
  - {name: conv3d-batches-and-channels, op: tosa.conv3d, <<: *pro_fp, attrs: *attrs10,
     inputs: {input: {dtype: fp32, shape: [2, 1, 1, 1, 2], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [2, 1, 1, 1, 2], data: [10, 1, 1, 10]},
              bias: {dtype: fp32, data: [100, 200]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 1, 2], data: [112, 221, 134, 243]}}}
  # Output channel c * M + m.
  - {name: depthwise-conv2d-channel-multiplier, op: tosa.depthwise_conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [2, 1, 1, 2], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 10, 100, 1000]},
              bias: {dtype: fp32, data: [0.5, 0.25, -0.5, -0.25]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 4], data: [1.5, 10.25, 199.5, 1999.75, 3.5, 30.25, 399.5,
                3999.75]}}}
  - {name: depthwise-conv2d-pads-stride-and-dilation, op: tosa.depthwise_conv2d, <<: *pro_fp,
     attrs: {pad: [1, 0, 0, 0], stride: [2, 1], dilation: [1, 2], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 3, 3, 1], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
              weight: {dtype: fp32, shape: [2, 2, 1, 1], data: [1000, 100, 10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1, 1], data: [13, 4679]}}}
  # Input i and tap k land on i * stride + out_pad + k. TOSA 0.30 had the opposite sign.
  - {name: transpose-conv2d-positive-out-pad-enlarges, op: tosa.transpose_conv2d, <<: *pro_fp,
     attrs: {out_pad: [1, 1, 0, 0], stride: [2, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 3, 1, 1], data: [1, 2, 3]},
              weight: {dtype: fp32, shape: [1, 3, 1, 1], data: [1, 10, 100]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 9, 1, 1], data: [0, 1, 10, 102, 20, 203, 30, 300, 0]}}}
  - {name: transpose-conv2d-negative-out-pad-crops, op: tosa.transpose_conv2d, <<: *pro_fp,
     attrs: {out_pad: [-1, -1, 0, 0], stride: [2, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 3, 1, 1], data: [1, 2, 3]},
              weight: {dtype: fp32, shape: [1, 3, 1, 1], data: [1, 10, 100]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 5, 1, 1], data: [10, 102, 20, 203, 30]}}}
  - {name: transpose-conv2d-stride-above-kernel-leaves-bias, op: tosa.transpose_conv2d, <<: *pro_fp,
     attrs: {out_pad: [0, 0, 0, 1], stride: [1, 3], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 1], data: [1, 2]},
              weight: {dtype: fp32, shape: [1, 1, 2, 1], data: [1, 10]}, bias: {dtype: fp32, data: [0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6, 1], data: [1.5, 10.5, 0.5, 2.5, 20.5, 0.5]}}}
  - {name: transpose-conv2d-overlap, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs14,
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [1, 2, 2, 1], data: [1000, 100, 10, 1]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 3, 1], data: [1000, 2100, 200, 3010, 4321, 402, 30, 43, 4]}}}
  - {name: transpose-conv2d-batches-and-channels, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs14,
     inputs: {input: {dtype: fp32, shape: [2, 1, 1, 2], data: [1, 2, 3, 4]},
              weight: {dtype: fp32, shape: [2, 1, 1, 2], data: [10, 1, 1, 10]}, bias: {dtype: fp32, data: [100, 200]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 2], data: [112, 221, 134, 243]}}}

  # Order and rounding. In fp16, 2048 + 1 is a tie that stays at 2048.
  - {name: conv2d-sum-in-fp16, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp16, shape: [1, 1, 1, 3], data: [2048, 1, 1]},
              weight: {dtype: fp16, shape: [1, 1, 1, 3], data: [1, 1, 1]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [2048]}}}
  - {name: conv2d-sum-in-fp32, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp16, shape: [1, 1, 1, 3], data: [2048, 1, 1]},
              weight: {dtype: fp16, shape: [1, 1, 1, 3], data: [1, 1, 1]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [2050]}}}
  - {name: conv2d-channels-before-width, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp16, shape: [1, 1, 2, 2], data: [1, 1, 2048, 0]},
              weight: {dtype: fp16, shape: [1, 1, 2, 2], data: [1, 1, 1, 1]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [2050]}}}
  - {name: conv2d-width-before-height, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1, 1, 2048, 0]},
              weight: {dtype: fp16, shape: [1, 2, 2, 1], data: [1, 1, 1, 1]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [2050]}}}
  - {name: conv3d-height-before-depth, op: tosa.conv3d, <<: *pro_fp, attrs: *attrs9,
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1, 1], data: [1, 1, 2048, 0]},
              weight: {dtype: fp16, shape: [1, 2, 2, 1, 1], data: [1, 1, 1, 1]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1, 1], data: [2050]}}}
  - {name: transpose-conv2d-taps-in-kernel-order, op: tosa.transpose_conv2d, <<: *pro_fp, attrs: *attrs13,
     inputs: {input: {dtype: fp16, shape: [1, 1, 3, 1], data: [2048, 1, 1]},
              weight: {dtype: fp16, shape: [1, 1, 3, 1], data: [1, 1, 1]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 5, 1], data: [2048, 2048, 2050, 2, 1]}}}
  - {name: conv2d-bias-comes-last, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs3,
     inputs: {input: {dtype: fp16, shape: [1, 1, 1, 2], data: [1, 1]},
              weight: {dtype: fp16, shape: [1, 1, 1, 2], data: [1, 1]}, bias: {dtype: fp16, data: [2048]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [2050]}}}
  - {name: conv2d-bias-after-narrowing, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp16, shape: [1, 1, 1, 2], data: [2048, 1]},
              weight: {dtype: fp16, shape: [1, 1, 1, 2], data: [1, 1]}, bias: {dtype: fp16, data: [1]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [2048]}}}
  # A fused multiply-add would keep another 2^-24.
  - {name: conv2d-products-are-rounded, op: tosa.conv2d, <<: *pro_fp, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 2], data: [-1, 0x1.001p0]},
              weight: {dtype: fp32, shape: [1, 1, 1, 2], data: [1, 0x1.001p0]}, bias: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [0x1p-11]}}}
  - {name: conv2d-fp8-product-overflows-fp16, op: tosa.conv2d, <<: *ext_fp8e4m3, attrs: *attrs3,
     inputs: {input: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [448, 0x1p-9]},
              weight: {dtype: fp8e4m3, shape: [1, 1, 1, 1], data: [448]}, bias: {dtype: fp16, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [.inf, 0.875]}}}
  - {name: conv2d-infinity-times-zero, op: tosa.conv2d, <<: *ext_bf16, attrs: *attrs4,
     inputs: {input: {dtype: bf16, shape: [1, 1, 1, 1], data: [.inf]},
              weight: {dtype: bf16, shape: [1, 1, 1, 1], data: [0]}, bias: {dtype: bf16, data: [0]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 1, 1], data: [.nan]}}}
  - {name: conv2d-within-the-bound, op: tosa.conv2d, <<: *pro_fp, tolerance: spec, attrs: *attrs4,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 3], data: [0.1, 0.2, 0.3]},
              weight: {dtype: fp32, shape: [1, 1, 1, 3], data: [0.4, 0.5, 0.6]}, bias: {dtype: fp32, data: [0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [0.82]}}}
  # 33025 products of 255 * 255 fit int32. One more does not, although the bias would bring it back.
  - {name: conv2d-longest-sum, op: tosa.conv2d, <<: *pro_int, inside: [sum.overflow], attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 33025], fill: 127},
              weight: {dtype: int8, shape: [1, 1, 1, 33025], fill: 127}, bias: {dtype: int32, data: [-1073741824]},
              input_zp: {dtype: int8, data: [-128]}, weight_zp: {dtype: int8, data: [-128]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1], data: [1073708801]}}}
  - {name: conv2d-partial-sum-overflows, op: tosa.conv2d, expect: unpredictable, rules: [sum.overflow],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 1, 1, 33026], fill: 127},
              weight: {dtype: int8, shape: [1, 1, 1, 33026], fill: 127}, bias: {dtype: int32, data: [-1073741824]},
              input_zp: {dtype: int8, data: [-128]}, weight_zp: {dtype: int8, data: [-128]}}}

  # CONV2D: rules.
  - {name: conv2d-least-of-everything, <<: *conv2d,
     inside: [window.stride, conv.bias, conv.channels, window.dilation, window.pad_negative],
     outputs: {output: {shape: [1, 3, 3, 6]}}}
  - {name: conv2d-one-bias, <<: *conv2d, inside: [conv.bias],
     inputs: {<<: *conv2d_in, bias: {dtype: fp32, shape: [1]}}, outputs: {output: {shape: [1, 3, 3, 6]}}}
  - {name: conv2d-one-window, <<: *conv2d, inside: [window.empty],
     attrs: {<<: *conv2d_attrs, dilation: [3, 3]}, outputs: {output: {shape: [1, 1, 1, 6]}}}
  - {name: conv2d-exact-division, <<: *conv2d, inside: [window.inexact],
     attrs: {<<: *conv2d_attrs, stride: [3, 3]}, inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 32, 32, 2]},
              weight: {dtype: fp32, shape: [6, 5, 5, 2]}}, outputs: {output: {shape: [1, 10, 10, 6]}}}
  - {name: conv2d-at-level-8k, <<: *conv2d, inside: [level.stride, level.pad],
     attrs: {<<: *conv2d_attrs, stride: [8192, 8192], pad: [8192, 8192, 8192, 8192]}, inputs: {<<: *conv2d_in,
              input: {dtype: fp32, shape: [1, 2, 2, 2]}}, outputs: {output: {shape: [1, 3, 3, 6]}}}
  - {name: conv2d-dilated-kernel-at-level-8k, <<: *conv2d, inside: [level.kernel],
     attrs: {<<: *conv2d_attrs, dilation: [4096, 4096], pad: [4096, 0, 4096, 0]}, inputs: {<<: *conv2d_in,
              input: {dtype: fp32, shape: [1, 1, 1, 2]}}, outputs: {output: {shape: [1, 1, 1, 6]}}}
  - {name: conv2d-stride-height-0, <<: *conv2d, expect: error, rules: [window.stride],
     attrs: {<<: *conv2d_attrs, stride: [0, 1]}}
  - {name: conv2d-stride-height-8193, <<: *conv2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *conv2d_attrs, stride: [8193, 1]}, inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 2, 4, 2]}}}
  - {name: conv2d-kernel-height-8192, <<: *conv2d, inside: [level.kernel],
     inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 8192, 4, 2]},
              weight: {dtype: fp32, shape: [6, 8192, 2, 2]}}}
  - {name: conv2d-kernel-height-8193, <<: *conv2d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 8193, 4, 2]},
              weight: {dtype: fp32, shape: [6, 8193, 2, 2]}}}
  - {name: conv2d-output-height-wrong, <<: *conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 4, 3, 6]}}}
  - {name: conv2d-dilation-height-0, <<: *conv2d, expect: error, rules: [window.dilation],
     attrs: {<<: *conv2d_attrs, dilation: [0, 1]}}
  - {name: conv2d-dilation-height-4097, <<: *conv2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv2d_attrs, dilation: [4097, 1]}, inputs: {<<: *conv2d_in,
              input: {dtype: fp32, shape: [1, 4098, 4, 2]}}}
  - {name: conv2d-inexact-height, <<: *conv2d, expect: error, rules: [window.inexact],
     attrs: {<<: *conv2d_attrs, stride: [2, 1]}, inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 5, 4, 2]}}}
  - {name: conv2d-dilated-height-above-input, <<: *conv2d, expect: error, rules: [window.empty],
     attrs: {<<: *conv2d_attrs, dilation: [4, 1]}}
  - {name: conv2d-stride-width-0, <<: *conv2d, expect: error, rules: [window.stride],
     attrs: {<<: *conv2d_attrs, stride: [1, 0]}}
  - {name: conv2d-stride-width-8193, <<: *conv2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *conv2d_attrs, stride: [1, 8193]}, inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 4, 2, 2]}}}
  - {name: conv2d-kernel-width-8192, <<: *conv2d, inside: [level.kernel],
     inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 4, 8192, 2]},
              weight: {dtype: fp32, shape: [6, 2, 8192, 2]}}}
  - {name: conv2d-kernel-width-8193, <<: *conv2d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 4, 8193, 2]},
              weight: {dtype: fp32, shape: [6, 2, 8193, 2]}}}
  - {name: conv2d-output-width-wrong, <<: *conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 4, 6]}}}
  - {name: conv2d-dilation-width-0, <<: *conv2d, expect: error, rules: [window.dilation],
     attrs: {<<: *conv2d_attrs, dilation: [1, 0]}}
  - {name: conv2d-dilation-width-4097, <<: *conv2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv2d_attrs, dilation: [1, 4097]}, inputs: {<<: *conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 4098, 2]}}}
  - {name: conv2d-inexact-width, <<: *conv2d, expect: error, rules: [window.inexact],
     attrs: {<<: *conv2d_attrs, stride: [1, 2]}, inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 4, 5, 2]}}}
  - {name: conv2d-dilated-width-above-input, <<: *conv2d, expect: error, rules: [window.empty],
     attrs: {<<: *conv2d_attrs, dilation: [1, 4]}}
  - {name: conv2d-pad-top-negative, <<: *conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv2d_attrs, pad: [-1, 0, 0, 0]}}
  - {name: conv2d-pad-top-8193, <<: *conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv2d_attrs, pad: [8193, 0, 0, 0]}}
  - {name: conv2d-pad-bottom-negative, <<: *conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv2d_attrs, pad: [0, -1, 0, 0]}}
  - {name: conv2d-pad-bottom-8193, <<: *conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv2d_attrs, pad: [0, 8193, 0, 0]}}
  - {name: conv2d-pad-left-negative, <<: *conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv2d_attrs, pad: [0, 0, -1, 0]}}
  - {name: conv2d-pad-left-8193, <<: *conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv2d_attrs, pad: [0, 0, 8193, 0]}}
  - {name: conv2d-pad-right-negative, <<: *conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv2d_attrs, pad: [0, 0, 0, -1]}}
  - {name: conv2d-pad-right-8193, <<: *conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv2d_attrs, pad: [0, 0, 0, 8193]}}
  - {name: conv2d-more-weight-channels, <<: *conv2d, expect: error, rules: [conv.channels],
     inputs: {<<: *conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2, 3]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: conv2d-fewer-weight-channels, <<: *conv2d, expect: error, rules: [conv.channels],
     inputs: {<<: *conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2, 1]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: conv2d-short-bias, <<: *conv2d, expect: error, rules: [conv.bias],
     inputs: {<<: *conv2d_in, bias: {dtype: fp32, shape: [2]}}}
  - {name: conv2d-long-bias, <<: *conv2d, expect: error, rules: [conv.bias],
     inputs: {<<: *conv2d_in, bias: {dtype: fp32, shape: [7]}}}
  - {name: conv2d-output-channels-wrong, <<: *conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 3, 2]}}}
  - {name: conv2d-input-zp-fp32, <<: *conv2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *conv2d_in, input_zp: {dtype: fp32, data: [1]}}}
  - {name: conv2d-weight-zp-fp32, <<: *conv2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *conv2d_in, weight_zp: {dtype: fp32, data: [-1]}}}
  - {name: conv2d-weight-rank, <<: *conv2d, expect: error, rules: [operand.rank],
     inputs: {<<: *conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2]}}}
  - {name: conv2d-bias-type, <<: *conv2d, expect: error, rules: [type.combination],
     inputs: {<<: *conv2d_in, bias: {dtype: fp16, shape: [6]}}}
  - {name: conv2d-several-findings, <<: *conv2d,
     expect: error, rules: [window.stride, conv.bias, level.pad, zero_point.nonzero],
     attrs: {<<: *conv2d_attrs, stride: [0, 1], pad: [0, 0, 0, 8193]}, inputs: {<<: *conv2d_in,
              bias: {dtype: fp32, shape: [5]}, input_zp: {dtype: fp32, data: [1]}}}
  - {name: conv2d-input-zp-int16, <<: *conv2d, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *conv2d_attrs, acc_type: int48}, inputs: {input_zp: {dtype: int16, data: [1]},
              input: {dtype: int16, shape: [1, 4, 4, 2]}, weight: {dtype: int8, shape: [6, 2, 2, 2]},
              bias: {dtype: int48, shape: [6]}}}
  - {name: conv2d-weight-zp-beside-int16, <<: *conv2d, inside: [zero_point.nonzero],
     attrs: {<<: *conv2d_attrs, acc_type: int48}, inputs: {weight_zp: {dtype: int8, data: [1]},
              input: {dtype: int16, shape: [1, 4, 4, 2]}, weight: {dtype: int8, shape: [6, 2, 2, 2]},
              bias: {dtype: int48, shape: [6]}}}
  - {name: conv2d-weight-zp-int4, <<: *conv2d, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *conv2d_attrs, acc_type: int32}, inputs: {input: {dtype: int8, shape: [1, 4, 4, 2]},
              weight: {dtype: int4, shape: [6, 2, 2, 2]}, bias: {dtype: int32, shape: [6]},
              weight_zp: {dtype: int4, data: [1]}}}
  - {name: conv2d-dilated-kernel-of-8192, <<: *conv2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv2d_attrs, dilation: [1, 2]}, inputs: {<<: *conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 16383, 2]}, weight: {dtype: fp32, shape: [6, 2, 8192, 2]}}}
  - {name: conv2d-dilation-8193-on-one-tap, <<: *conv2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv2d_attrs, dilation: [8193, 1]}, inputs: {<<: *conv2d_in,
              weight: {dtype: fp32, shape: [6, 1, 1, 2]}}}
  - {name: conv2d-dilation-8192-on-one-tap, <<: *conv2d, inside: [level.kernel],
     attrs: {<<: *conv2d_attrs, dilation: [8192, 1]}, inputs: {<<: *conv2d_in,
              weight: {dtype: fp32, shape: [6, 1, 1, 2]}}, outputs: {output: {shape: [1, 4, 4, 6]}}}
  - {name: conv2d-without-a-level, <<: *conv2d, level: none, inside: [level.kernel, level.pad, level.stride],
     attrs: {<<: *conv2d_attrs, dilation: [9000, 1], pad: [9000, 0, 0, 0], stride: [1, 9000]}, inputs: {<<: *conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 2, 2]}}, outputs: {output: {shape: [1, 4, 1, 6]}}}
  - {name: conv2d-fp8-into-fp32, <<: *conv2d, expect: error, rules: [type.combination],
     inputs: {<<: *conv2d_in, input: {dtype: fp8e4m3, shape: [1, 4, 4, 2]},
              weight: {dtype: fp8e4m3, shape: [6, 2, 2, 2]}}}
  - {name: conv2d-unknown-channels, <<: *conv2d, expect: conditional, rules: [conv.channels],
     inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 4, 4, C]}}}
  - {name: conv2d-named-channels, <<: *conv2d, inside: [conv.channels],
     inputs: {<<: *conv2d_in, input: {dtype: fp32, shape: [1, 4, 4, C]}, weight: {dtype: fp32, shape: [6, 2, 2, C]}}}

  # CONV3D: rules.
  - {name: conv3d-least-of-everything, <<: *conv3d,
     inside: [window.stride, conv.bias, conv.channels, window.dilation, window.pad_negative],
     outputs: {output: {shape: [1, 3, 3, 3, 6]}}}
  - {name: conv3d-one-bias, <<: *conv3d, inside: [conv.bias],
     inputs: {<<: *conv3d_in, bias: {dtype: fp32, shape: [1]}}, outputs: {output: {shape: [1, 3, 3, 3, 6]}}}
  - {name: conv3d-one-window, <<: *conv3d, inside: [window.empty],
     attrs: {<<: *conv3d_attrs, dilation: [3, 3, 3]}, outputs: {output: {shape: [1, 1, 1, 1, 6]}}}
  - {name: conv3d-exact-division, <<: *conv3d, inside: [window.inexact],
     attrs: {<<: *conv3d_attrs, stride: [3, 3, 3]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 32, 32, 32, 2]}, weight: {dtype: fp32, shape: [6, 5, 5, 5, 2]}},
     outputs: {output: {shape: [1, 10, 10, 10, 6]}}}
  - {name: conv3d-at-level-8k, <<: *conv3d, inside: [level.stride, level.pad],
     attrs: {<<: *conv3d_attrs, stride: [8192, 8192, 8192], pad: [8192, 8192, 8192, 8192, 8192, 8192]},
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 2, 2, 2, 2]}},
     outputs: {output: {shape: [1, 3, 3, 3, 6]}}}
  - {name: conv3d-dilated-kernel-at-level-8k, <<: *conv3d, inside: [level.kernel],
     attrs: {<<: *conv3d_attrs, dilation: [4096, 4096, 4096], pad: [4096, 0, 4096, 0, 4096, 0]},
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 1, 1, 1, 2]}},
     outputs: {output: {shape: [1, 1, 1, 1, 6]}}}
  - {name: conv3d-stride-depth-0, <<: *conv3d, expect: error, rules: [window.stride],
     attrs: {<<: *conv3d_attrs, stride: [0, 1, 1]}}
  - {name: conv3d-stride-depth-8193, <<: *conv3d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *conv3d_attrs, stride: [8193, 1, 1]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 2, 4, 4, 2]}}}
  - {name: conv3d-kernel-depth-8192, <<: *conv3d, inside: [level.kernel],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 8192, 4, 4, 2]},
              weight: {dtype: fp32, shape: [6, 8192, 2, 2, 2]}}}
  - {name: conv3d-kernel-depth-8193, <<: *conv3d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 8193, 4, 4, 2]},
              weight: {dtype: fp32, shape: [6, 8193, 2, 2, 2]}}}
  - {name: conv3d-output-depth-wrong, <<: *conv3d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 4, 3, 3, 6]}}}
  - {name: conv3d-dilation-depth-0, <<: *conv3d, expect: error, rules: [window.dilation],
     attrs: {<<: *conv3d_attrs, dilation: [0, 1, 1]}}
  - {name: conv3d-dilation-depth-4097, <<: *conv3d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv3d_attrs, dilation: [4097, 1, 1]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4098, 4, 4, 2]}}}
  - {name: conv3d-inexact-depth, <<: *conv3d, expect: error, rules: [window.inexact],
     attrs: {<<: *conv3d_attrs, stride: [2, 1, 1]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 5, 4, 4, 2]}}}
  - {name: conv3d-dilated-depth-above-input, <<: *conv3d, expect: error, rules: [window.empty],
     attrs: {<<: *conv3d_attrs, dilation: [4, 1, 1]}}
  - {name: conv3d-stride-height-0, <<: *conv3d, expect: error, rules: [window.stride],
     attrs: {<<: *conv3d_attrs, stride: [1, 0, 1]}}
  - {name: conv3d-stride-height-8193, <<: *conv3d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *conv3d_attrs, stride: [1, 8193, 1]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4, 2, 4, 2]}}}
  - {name: conv3d-kernel-height-8192, <<: *conv3d, inside: [level.kernel],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 4, 8192, 4, 2]},
              weight: {dtype: fp32, shape: [6, 2, 8192, 2, 2]}}}
  - {name: conv3d-kernel-height-8193, <<: *conv3d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 4, 8193, 4, 2]},
              weight: {dtype: fp32, shape: [6, 2, 8193, 2, 2]}}}
  - {name: conv3d-output-height-wrong, <<: *conv3d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 4, 3, 6]}}}
  - {name: conv3d-dilation-height-0, <<: *conv3d, expect: error, rules: [window.dilation],
     attrs: {<<: *conv3d_attrs, dilation: [1, 0, 1]}}
  - {name: conv3d-dilation-height-4097, <<: *conv3d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv3d_attrs, dilation: [1, 4097, 1]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4, 4098, 4, 2]}}}
  - {name: conv3d-inexact-height, <<: *conv3d, expect: error, rules: [window.inexact],
     attrs: {<<: *conv3d_attrs, stride: [1, 2, 1]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4, 5, 4, 2]}}}
  - {name: conv3d-dilated-height-above-input, <<: *conv3d, expect: error, rules: [window.empty],
     attrs: {<<: *conv3d_attrs, dilation: [1, 4, 1]}}
  - {name: conv3d-stride-width-0, <<: *conv3d, expect: error, rules: [window.stride],
     attrs: {<<: *conv3d_attrs, stride: [1, 1, 0]}}
  - {name: conv3d-stride-width-8193, <<: *conv3d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *conv3d_attrs, stride: [1, 1, 8193]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4, 4, 2, 2]}}}
  - {name: conv3d-kernel-width-8192, <<: *conv3d, inside: [level.kernel],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 4, 4, 8192, 2]},
              weight: {dtype: fp32, shape: [6, 2, 2, 8192, 2]}}}
  - {name: conv3d-kernel-width-8193, <<: *conv3d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 4, 4, 8193, 2]},
              weight: {dtype: fp32, shape: [6, 2, 2, 8193, 2]}}}
  - {name: conv3d-output-width-wrong, <<: *conv3d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 3, 4, 6]}}}
  - {name: conv3d-dilation-width-0, <<: *conv3d, expect: error, rules: [window.dilation],
     attrs: {<<: *conv3d_attrs, dilation: [1, 1, 0]}}
  - {name: conv3d-dilation-width-4097, <<: *conv3d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *conv3d_attrs, dilation: [1, 1, 4097]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4, 4, 4098, 2]}}}
  - {name: conv3d-inexact-width, <<: *conv3d, expect: error, rules: [window.inexact],
     attrs: {<<: *conv3d_attrs, stride: [1, 1, 2]}, inputs: {<<: *conv3d_in,
              input: {dtype: fp32, shape: [1, 4, 4, 5, 2]}}}
  - {name: conv3d-dilated-width-above-input, <<: *conv3d, expect: error, rules: [window.empty],
     attrs: {<<: *conv3d_attrs, dilation: [1, 1, 4]}}
  - {name: conv3d-pad-front-negative, <<: *conv3d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv3d_attrs, pad: [-1, 0, 0, 0, 0, 0]}}
  - {name: conv3d-pad-front-8193, <<: *conv3d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv3d_attrs, pad: [8193, 0, 0, 0, 0, 0]}}
  - {name: conv3d-pad-back-negative, <<: *conv3d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv3d_attrs, pad: [0, -1, 0, 0, 0, 0]}}
  - {name: conv3d-pad-back-8193, <<: *conv3d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv3d_attrs, pad: [0, 8193, 0, 0, 0, 0]}}
  - {name: conv3d-pad-top-negative, <<: *conv3d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, -1, 0, 0, 0]}}
  - {name: conv3d-pad-top-8193, <<: *conv3d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 8193, 0, 0, 0]}}
  - {name: conv3d-pad-bottom-negative, <<: *conv3d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 0, -1, 0, 0]}}
  - {name: conv3d-pad-bottom-8193, <<: *conv3d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 0, 8193, 0, 0]}}
  - {name: conv3d-pad-left-negative, <<: *conv3d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 0, 0, -1, 0]}}
  - {name: conv3d-pad-left-8193, <<: *conv3d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 0, 0, 8193, 0]}}
  - {name: conv3d-pad-right-negative, <<: *conv3d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 0, 0, 0, -1]}}
  - {name: conv3d-pad-right-8193, <<: *conv3d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *conv3d_attrs, pad: [0, 0, 0, 0, 0, 8193]}}
  - {name: conv3d-more-weight-channels, <<: *conv3d, expect: error, rules: [conv.channels],
     inputs: {<<: *conv3d_in, weight: {dtype: fp32, shape: [6, 2, 2, 2, 3]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: conv3d-fewer-weight-channels, <<: *conv3d, expect: error, rules: [conv.channels],
     inputs: {<<: *conv3d_in, weight: {dtype: fp32, shape: [6, 2, 2, 2, 1]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: conv3d-short-bias, <<: *conv3d, expect: error, rules: [conv.bias],
     inputs: {<<: *conv3d_in, bias: {dtype: fp32, shape: [2]}}}
  - {name: conv3d-long-bias, <<: *conv3d, expect: error, rules: [conv.bias],
     inputs: {<<: *conv3d_in, bias: {dtype: fp32, shape: [7]}}}
  - {name: conv3d-output-channels-wrong, <<: *conv3d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 3, 3, 2]}}}
  - {name: conv3d-input-zp-fp32, <<: *conv3d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *conv3d_in, input_zp: {dtype: fp32, data: [1]}}}
  - {name: conv3d-weight-zp-fp32, <<: *conv3d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *conv3d_in, weight_zp: {dtype: fp32, data: [-1]}}}
  - {name: conv3d-weight-rank, <<: *conv3d, expect: error, rules: [operand.rank],
     inputs: {<<: *conv3d_in, weight: {dtype: fp32, shape: [6, 2, 2]}}}
  - {name: conv3d-bias-type, <<: *conv3d, expect: error, rules: [type.combination],
     inputs: {<<: *conv3d_in, bias: {dtype: fp16, shape: [6]}}}
  - {name: conv3d-several-findings, <<: *conv3d,
     expect: error, rules: [window.stride, conv.bias, level.pad, zero_point.nonzero],
     attrs: {<<: *conv3d_attrs, stride: [0, 1, 1], pad: [0, 0, 0, 0, 0, 8193]}, inputs: {<<: *conv3d_in,
              bias: {dtype: fp32, shape: [5]}, input_zp: {dtype: fp32, data: [1]}}}

  # DEPTHWISE_CONV2D: rules.
  - {name: depthwise-conv2d-least-of-everything, <<: *depthwise_conv2d,
     inside: [window.stride, conv.bias, conv.channels, window.dilation, window.pad_negative],
     outputs: {output: {shape: [1, 3, 3, 6]}}}
  - {name: depthwise-conv2d-one-bias, <<: *depthwise_conv2d, inside: [conv.bias],
     inputs: {<<: *depthwise_conv2d_in, bias: {dtype: fp32, shape: [1]}}, outputs: {output: {shape: [1, 3, 3, 6]}}}
  - {name: depthwise-conv2d-one-window, <<: *depthwise_conv2d, inside: [window.empty],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [3, 3]}, outputs: {output: {shape: [1, 1, 1, 6]}}}
  - {name: depthwise-conv2d-exact-division, <<: *depthwise_conv2d, inside: [window.inexact],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [3, 3]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 32, 32, 2]}, weight: {dtype: fp32, shape: [5, 5, 2, 3]}},
     outputs: {output: {shape: [1, 10, 10, 6]}}}
  - {name: depthwise-conv2d-at-level-8k, <<: *depthwise_conv2d, inside: [level.stride, level.pad],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [8192, 8192], pad: [8192, 8192, 8192, 8192]},
     inputs: {<<: *depthwise_conv2d_in, input: {dtype: fp32, shape: [1, 2, 2, 2]}},
     outputs: {output: {shape: [1, 3, 3, 6]}}}
  - {name: depthwise-conv2d-dilated-kernel-at-level-8k, <<: *depthwise_conv2d, inside: [level.kernel],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [4096, 4096], pad: [4096, 0, 4096, 0]},
     inputs: {<<: *depthwise_conv2d_in, input: {dtype: fp32, shape: [1, 1, 1, 2]}},
     outputs: {output: {shape: [1, 1, 1, 6]}}}
  - {name: depthwise-conv2d-stride-height-0, <<: *depthwise_conv2d, expect: error, rules: [window.stride],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [0, 1]}}
  - {name: depthwise-conv2d-stride-height-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [8193, 1]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 2, 4, 2]}}}
  - {name: depthwise-conv2d-kernel-height-8192, <<: *depthwise_conv2d, inside: [level.kernel],
     inputs: {<<: *depthwise_conv2d_in, input: {dtype: fp32, shape: [1, 8192, 4, 2]},
              weight: {dtype: fp32, shape: [8192, 2, 2, 3]}}}
  - {name: depthwise-conv2d-kernel-height-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *depthwise_conv2d_in, input: {dtype: fp32, shape: [1, 8193, 4, 2]},
              weight: {dtype: fp32, shape: [8193, 2, 2, 3]}}}
  - {name: depthwise-conv2d-output-height-wrong, <<: *depthwise_conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 4, 3, 6]}}}
  - {name: depthwise-conv2d-dilation-height-0, <<: *depthwise_conv2d, expect: error, rules: [window.dilation],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [0, 1]}}
  - {name: depthwise-conv2d-dilation-height-4097, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [4097, 1]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 4098, 4, 2]}}}
  - {name: depthwise-conv2d-inexact-height, <<: *depthwise_conv2d, expect: error, rules: [window.inexact],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [2, 1]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 5, 4, 2]}}}
  - {name: depthwise-conv2d-dilated-height-above-input, <<: *depthwise_conv2d, expect: error, rules: [window.empty],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [4, 1]}}
  - {name: depthwise-conv2d-stride-width-0, <<: *depthwise_conv2d, expect: error, rules: [window.stride],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [1, 0]}}
  - {name: depthwise-conv2d-stride-width-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [1, 8193]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 2, 2]}}}
  - {name: depthwise-conv2d-kernel-width-8192, <<: *depthwise_conv2d, inside: [level.kernel],
     inputs: {<<: *depthwise_conv2d_in, input: {dtype: fp32, shape: [1, 4, 8192, 2]},
              weight: {dtype: fp32, shape: [2, 8192, 2, 3]}}}
  - {name: depthwise-conv2d-kernel-width-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *depthwise_conv2d_in, input: {dtype: fp32, shape: [1, 4, 8193, 2]},
              weight: {dtype: fp32, shape: [2, 8193, 2, 3]}}}
  - {name: depthwise-conv2d-output-width-wrong, <<: *depthwise_conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 4, 6]}}}
  - {name: depthwise-conv2d-dilation-width-0, <<: *depthwise_conv2d, expect: error, rules: [window.dilation],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [1, 0]}}
  - {name: depthwise-conv2d-dilation-width-4097, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.kernel],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [1, 4097]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 4098, 2]}}}
  - {name: depthwise-conv2d-inexact-width, <<: *depthwise_conv2d, expect: error, rules: [window.inexact],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [1, 2]}, inputs: {<<: *depthwise_conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 5, 2]}}}
  - {name: depthwise-conv2d-dilated-width-above-input, <<: *depthwise_conv2d, expect: error, rules: [window.empty],
     attrs: {<<: *depthwise_conv2d_attrs, dilation: [1, 4]}}
  - {name: depthwise-conv2d-pad-top-negative, <<: *depthwise_conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [-1, 0, 0, 0]}}
  - {name: depthwise-conv2d-pad-top-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [8193, 0, 0, 0]}}
  - {name: depthwise-conv2d-pad-bottom-negative, <<: *depthwise_conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [0, -1, 0, 0]}}
  - {name: depthwise-conv2d-pad-bottom-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [0, 8193, 0, 0]}}
  - {name: depthwise-conv2d-pad-left-negative, <<: *depthwise_conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [0, 0, -1, 0]}}
  - {name: depthwise-conv2d-pad-left-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [0, 0, 8193, 0]}}
  - {name: depthwise-conv2d-pad-right-negative, <<: *depthwise_conv2d, expect: error, rules: [window.pad_negative],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [0, 0, 0, -1]}}
  - {name: depthwise-conv2d-pad-right-8193, <<: *depthwise_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *depthwise_conv2d_attrs, pad: [0, 0, 0, 8193]}}
  - {name: depthwise-conv2d-more-weight-channels, <<: *depthwise_conv2d, expect: error, rules: [conv.channels],
     inputs: {<<: *depthwise_conv2d_in, weight: {dtype: fp32, shape: [2, 2, 3, 3]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: depthwise-conv2d-fewer-weight-channels, <<: *depthwise_conv2d, expect: error, rules: [conv.channels],
     inputs: {<<: *depthwise_conv2d_in, weight: {dtype: fp32, shape: [2, 2, 1, 3]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: depthwise-conv2d-short-bias, <<: *depthwise_conv2d, expect: error, rules: [conv.bias],
     inputs: {<<: *depthwise_conv2d_in, bias: {dtype: fp32, shape: [2]}}}
  - {name: depthwise-conv2d-long-bias, <<: *depthwise_conv2d, expect: error, rules: [conv.bias],
     inputs: {<<: *depthwise_conv2d_in, bias: {dtype: fp32, shape: [7]}}}
  - {name: depthwise-conv2d-output-channels-wrong, <<: *depthwise_conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 3, 3, 2]}}}
  - {name: depthwise-conv2d-input-zp-fp32, <<: *depthwise_conv2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *depthwise_conv2d_in, input_zp: {dtype: fp32, data: [1]}}}
  - {name: depthwise-conv2d-weight-zp-fp32, <<: *depthwise_conv2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *depthwise_conv2d_in, weight_zp: {dtype: fp32, data: [-1]}}}
  - {name: depthwise-conv2d-weight-rank, <<: *depthwise_conv2d, expect: error, rules: [operand.rank],
     inputs: {<<: *depthwise_conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2]}}}
  - {name: depthwise-conv2d-bias-type, <<: *depthwise_conv2d, expect: error, rules: [type.combination],
     inputs: {<<: *depthwise_conv2d_in, bias: {dtype: fp16, shape: [6]}}}
  - {name: depthwise-conv2d-several-findings, <<: *depthwise_conv2d,
     expect: error, rules: [window.stride, conv.bias, level.pad, zero_point.nonzero],
     attrs: {<<: *depthwise_conv2d_attrs, stride: [0, 1], pad: [0, 0, 0, 8193]}, inputs: {<<: *depthwise_conv2d_in,
              bias: {dtype: fp32, shape: [5]}, input_zp: {dtype: fp32, data: [1]}}}

  # TRANSPOSE_CONV2D: rules.
  - {name: transpose-conv2d-least-of-everything, <<: *transpose_conv2d,
     inside: [window.stride, conv.bias, conv.channels],
     outputs: {output: {shape: [1, 5, 5, 6]}}}
  - {name: transpose-conv2d-one-bias, <<: *transpose_conv2d, inside: [conv.bias],
     inputs: {<<: *transpose_conv2d_in, bias: {dtype: fp32, shape: [1]}}, outputs: {output: {shape: [1, 5, 5, 6]}}}
  - {name: transpose-conv2d-deepest-crops, <<: *transpose_conv2d, inside: [window.out_pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [-1, -1, -2, -2]}, inputs: {<<: *transpose_conv2d_in,
              weight: {dtype: fp32, shape: [6, 2, 3, 2]}}, outputs: {output: {shape: [1, 3, 2, 6]}}}
  - {name: transpose-conv2d-cropped-to-one, <<: *transpose_conv2d, inside: [window.empty],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [-1, -1, -1, -1]}, inputs: {<<: *transpose_conv2d_in,
              input: {dtype: fp32, shape: [1, 2, 2, 2]}}, outputs: {output: {shape: [1, 1, 1, 6]}}}
  - {name: transpose-conv2d-at-level-8k, <<: *transpose_conv2d, inside: [level.stride, level.pad],
     attrs: {<<: *transpose_conv2d_attrs, stride: [8192, 8192], out_pad: [8192, 0, 0, 8192]},
     inputs: {<<: *transpose_conv2d_in, input: {dtype: fp32, shape: [1, 1, 1, 2]}},
     outputs: {output: {shape: [1, 8194, 8194, 6]}}}
  - {name: transpose-conv2d-other-pads-at-level-8k, <<: *transpose_conv2d, inside: [level.pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 8192, 8192, 0]}, inputs: {<<: *transpose_conv2d_in,
              input: {dtype: fp32, shape: [1, 1, 1, 2]}}, outputs: {output: {shape: [1, 8194, 8194, 6]}}}
  - {name: transpose-conv2d-stride-height-0, <<: *transpose_conv2d, expect: error, rules: [window.stride],
     attrs: {<<: *transpose_conv2d_attrs, stride: [0, 1]}}
  - {name: transpose-conv2d-stride-height-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *transpose_conv2d_attrs, stride: [8193, 1]}, inputs: {<<: *transpose_conv2d_in,
              input: {dtype: fp32, shape: [1, 2, 4, 2]}}}
  - {name: transpose-conv2d-kernel-height-8192, <<: *transpose_conv2d, inside: [level.kernel],
     inputs: {<<: *transpose_conv2d_in, input: {dtype: fp32, shape: [1, 8192, 4, 2]},
              weight: {dtype: fp32, shape: [6, 8192, 2, 2]}}}
  - {name: transpose-conv2d-kernel-height-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *transpose_conv2d_in, input: {dtype: fp32, shape: [1, 8193, 4, 2]},
              weight: {dtype: fp32, shape: [6, 8193, 2, 2]}}}
  - {name: transpose-conv2d-output-height-wrong, <<: *transpose_conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 4, 5, 6]}}}
  - {name: transpose-conv2d-height-cropped-to-nothing, <<: *transpose_conv2d, expect: error, rules: [window.empty],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [-1, -1, 0, 0]}, inputs: {<<: *transpose_conv2d_in,
              input: {dtype: fp32, shape: [1, 1, 4, 2]}}}
  - {name: transpose-conv2d-stride-width-0, <<: *transpose_conv2d, expect: error, rules: [window.stride],
     attrs: {<<: *transpose_conv2d_attrs, stride: [1, 0]}}
  - {name: transpose-conv2d-stride-width-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.stride],
     attrs: {<<: *transpose_conv2d_attrs, stride: [1, 8193]}, inputs: {<<: *transpose_conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 2, 2]}}}
  - {name: transpose-conv2d-kernel-width-8192, <<: *transpose_conv2d, inside: [level.kernel],
     inputs: {<<: *transpose_conv2d_in, input: {dtype: fp32, shape: [1, 4, 8192, 2]},
              weight: {dtype: fp32, shape: [6, 2, 8192, 2]}}}
  - {name: transpose-conv2d-kernel-width-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.kernel],
     inputs: {<<: *transpose_conv2d_in, input: {dtype: fp32, shape: [1, 4, 8193, 2]},
              weight: {dtype: fp32, shape: [6, 2, 8193, 2]}}}
  - {name: transpose-conv2d-output-width-wrong, <<: *transpose_conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 5, 4, 6]}}}
  - {name: transpose-conv2d-width-cropped-to-nothing, <<: *transpose_conv2d, expect: error, rules: [window.empty],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 0, -1, -1]}, inputs: {<<: *transpose_conv2d_in,
              input: {dtype: fp32, shape: [1, 4, 1, 2]}}}
  - {name: transpose-conv2d-crop-top-equals-kernel, <<: *transpose_conv2d, expect: error, rules: [window.out_pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [-2, 0, 0, 0]}, inputs: {<<: *transpose_conv2d_in,
              weight: {dtype: fp32, shape: [6, 2, 3, 2]}}}
  - {name: transpose-conv2d-pad-top-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [8193, 0, 0, 0]}}
  - {name: transpose-conv2d-crop-bottom-equals-kernel, <<: *transpose_conv2d, expect: error, rules: [window.out_pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, -2, 0, 0]}, inputs: {<<: *transpose_conv2d_in,
              weight: {dtype: fp32, shape: [6, 2, 3, 2]}}}
  - {name: transpose-conv2d-pad-bottom-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 8193, 0, 0]}}
  - {name: transpose-conv2d-crop-left-equals-kernel, <<: *transpose_conv2d, expect: error, rules: [window.out_pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 0, -2, 0]}, inputs: {<<: *transpose_conv2d_in,
              weight: {dtype: fp32, shape: [6, 3, 2, 2]}}}
  - {name: transpose-conv2d-pad-left-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 0, 8193, 0]}}
  - {name: transpose-conv2d-crop-right-equals-kernel, <<: *transpose_conv2d, expect: error, rules: [window.out_pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 0, 0, -2]}, inputs: {<<: *transpose_conv2d_in,
              weight: {dtype: fp32, shape: [6, 3, 2, 2]}}}
  - {name: transpose-conv2d-pad-right-8193, <<: *transpose_conv2d, expect: unpredictable, rules: [level.pad],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 0, 0, 8193]}}
  - {name: transpose-conv2d-more-weight-channels, <<: *transpose_conv2d, expect: error, rules: [conv.channels],
     inputs: {<<: *transpose_conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2, 3]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: transpose-conv2d-fewer-weight-channels, <<: *transpose_conv2d, expect: error, rules: [conv.channels],
     inputs: {<<: *transpose_conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2, 1]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: transpose-conv2d-short-bias, <<: *transpose_conv2d, expect: error, rules: [conv.bias],
     inputs: {<<: *transpose_conv2d_in, bias: {dtype: fp32, shape: [2]}}}
  - {name: transpose-conv2d-long-bias, <<: *transpose_conv2d, expect: error, rules: [conv.bias],
     inputs: {<<: *transpose_conv2d_in, bias: {dtype: fp32, shape: [7]}}}
  - {name: transpose-conv2d-output-channels-wrong, <<: *transpose_conv2d, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 5, 5, 2]}}}
  - {name: transpose-conv2d-input-zp-fp32, <<: *transpose_conv2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *transpose_conv2d_in, input_zp: {dtype: fp32, data: [1]}}}
  - {name: transpose-conv2d-weight-zp-fp32, <<: *transpose_conv2d, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *transpose_conv2d_in, weight_zp: {dtype: fp32, data: [-1]}}}
  - {name: transpose-conv2d-weight-rank, <<: *transpose_conv2d, expect: error, rules: [operand.rank],
     inputs: {<<: *transpose_conv2d_in, weight: {dtype: fp32, shape: [6, 2, 2]}}}
  - {name: transpose-conv2d-bias-type, <<: *transpose_conv2d, expect: error, rules: [type.combination],
     inputs: {<<: *transpose_conv2d_in, bias: {dtype: fp16, shape: [6]}}}
  - {name: transpose-conv2d-several-findings, <<: *transpose_conv2d,
     expect: error, rules: [window.stride, conv.bias, level.pad, zero_point.nonzero],
     attrs: {<<: *transpose_conv2d_attrs, stride: [0, 1], out_pad: [0, 0, 0, 8193]}, inputs: {<<: *transpose_conv2d_in,
              bias: {dtype: fp32, shape: [5]}, input_zp: {dtype: fp32, data: [1]}}}
  - {name: transpose-conv2d-unknown-kernel-without-crops, <<: *transpose_conv2d,
     expect: conditional, rules: [level.kernel],
     inputs: {<<: *transpose_conv2d_in, weight: {dtype: fp32, shape: [6, K, 2, 2]}}}
  - {name: transpose-conv2d-has-no-dilation, <<: *transpose_conv2d, expect: error, rules: [argument.unknown],
     attrs: {<<: *transpose_conv2d_attrs, dilation: [1, 1]}}
  - {name: transpose-conv2d-has-no-out-shape, <<: *transpose_conv2d, expect: error, rules: [argument.unknown],
     attrs: {<<: *transpose_conv2d_attrs, out_shape: [1, 5, 5, 6]}}
  - {name: transpose-conv2d-two-out-pads, <<: *transpose_conv2d, expect: error, rules: [attribute.length],
     attrs: {<<: *transpose_conv2d_attrs, out_pad: [0, 0]}}
