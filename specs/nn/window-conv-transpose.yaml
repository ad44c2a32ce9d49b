# nn.conv_transpose.
#
# tests/expected/families/window.py recomputes the expected values, from docs/reference/nn-windows.md and
# docs/concepts/quantization.md. Verdicts and shapes were reasoned from ONNX's operator text and the formulas of Arm NN
# and Compute Library.
cases:
  # nn.conv_transpose: each type row.
  - {name: conv-transpose-fp32, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [2, -3]},
       weight: {dtype: fp32, shape: [1, 2, 2], data: [3, -1, 4, -2]}, bias: {dtype: fp32, shape: [2], data: [-1, 3]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 3], data: [-3, -10, 2, -1, -9, 9]}}}
  - {name: conv-transpose-fp16, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: fp16, shape: [1, 1, 2], data: [2, -4]},
       weight: {dtype: fp16, shape: [1, 2, 2], data: [-1, -4, 3, -1]}, bias: {dtype: fp16, shape: [2], data: [-2, 2]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 3], data: [-10, 2, 14, 0, -10, 6]}}}
  - {name: conv-transpose-fp16-sum-fp16, op: nn.conv_transpose, tolerance: exact,
     attrs: {stride: [2], pad: [1, 0], acc_type: fp16},
     inputs: {input: {dtype: fp16, shape: [1, 1, 2], data: [3, -4]},
       weight: {dtype: fp16, shape: [1, 2, 2], data: [0, -1, 2, 4]}, bias: {dtype: fp16, shape: [2], data: [0, 2]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 3], data: [-3, 0, 4, 14, -6, -14]}}}
  - {name: conv-transpose-bf16, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: bf16, shape: [1, 1, 2], data: [-2, 1]},
       weight: {dtype: bf16, shape: [1, 2, 2], data: [0, 2, -4, -2]}, bias: {dtype: bf16, shape: [2], data: [-4, 4]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 3], data: [-8, -4, -2, 8, 0, 2]}}}
  - {name: conv-transpose-fp64, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: fp64, shape: [1, 1, 2], data: [0, 0]},
       weight: {dtype: fp64, shape: [1, 2, 2], data: [0, -4, 3, 3]}, bias: {dtype: fp64, shape: [2], data: [-4, 1]}},
     outputs: {output: {dtype: fp64, shape: [1, 2, 3], data: [-4, -4, -4, 1, 1, 1]}}}
  - {name: conv-transpose-uint8-uint8-uint8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [67, 46]},
       weight: {dtype: uint8, shape: [1, 2, 2], data: [59, 106, 72, 59]},
       bias: {dtype: int32, shape: [2], data: [230, 193]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: uint8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: uint8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: uint8, shape: [], data: 100}},
     outputs: {output: {dtype: uint8, shape: [1, 2, 3], data: [112, 99, 108, 98, 101, 99]}}}
  - {name: conv-transpose-uint8-uint8-int8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [63, 100]},
       weight: {dtype: uint8, shape: [1, 2, 2], data: [68, 74, 59, 71]},
       bias: {dtype: int32, shape: [2], data: [115, 400]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: uint8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: uint8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: int8, shape: [], data: -3}},
     outputs: {output: {dtype: int8, shape: [1, 2, 3], data: [-1, -3, -1, -1, -6, -1]}}}
  - {name: conv-transpose-uint8-uint8-int32, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [30, 44]},
       weight: {dtype: uint8, shape: [1, 2, 2], data: [66, 40, 81, 99]},
       bias: {dtype: int32, shape: [2], data: [-309, -443]}, input_zp: {dtype: uint8, shape: [], data: 9},
       weight_zp: {dtype: uint8, shape: [], data: 70}},
     outputs: {output: {dtype: int32, shape: [1, 2, 3], data: [-939, -449, -1359, 166, -58, 572]}}}
  - {name: conv-transpose-uint8-int8-uint8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [119, 61]},
       weight: {dtype: int8, shape: [1, 2, 2], data: [59, 63, 110, -113]},
       bias: {dtype: int32, shape: [2], data: [-206, 484]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: uint8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: int8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: uint8, shape: [], data: 100}},
     outputs: {output: {dtype: uint8, shape: [1, 2, 3], data: [95, 96, 97, 2, 113, 55]}}}
  - {name: conv-transpose-uint8-int8-int8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [53, 47]},
       weight: {dtype: int8, shape: [1, 2, 2], data: [-57, -116, -109, 114]},
       bias: {dtype: int32, shape: [2], data: [-484, -361]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: uint8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: int8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: int8, shape: [], data: -3}},
     outputs: {output: {dtype: int8, shape: [1, 2, 3], data: [-46, -30, -41, 5, -39, 4]}}}
  - {name: conv-transpose-uint8-int8-int32, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [29, 34]},
       weight: {dtype: int8, shape: [1, 2, 2], data: [87, -42, -81, -25]},
       bias: {dtype: int32, shape: [2], data: [190, -53]}, input_zp: {dtype: uint8, shape: [], data: 9},
       weight_zp: {dtype: int8, shape: [], data: 70}},
     outputs: {output: {dtype: int32, shape: [1, 2, 3], data: [-2050, 615, -2610, -1953, -3828, -2428]}}}
  - {name: conv-transpose-int8-uint8-uint8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 2], data: [-60, -92]},
       weight: {dtype: uint8, shape: [1, 2, 2], data: [7, 59, 23, 70]},
       bias: {dtype: int32, shape: [2], data: [178, -119]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: int8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: uint8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: uint8, shape: [], data: 100}},
     outputs: {output: {dtype: uint8, shape: [1, 2, 3], data: [105, 133, 106, 99, 123, 99]}}}
  - {name: conv-transpose-int8-uint8-int8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 2], data: [0, -106]},
       weight: {dtype: uint8, shape: [1, 2, 2], data: [66, 21, 54, 13]},
       bias: {dtype: int32, shape: [2], data: [-226, -83]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: int8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: uint8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: int8, shape: [], data: -3}},
     outputs: {output: {dtype: int8, shape: [1, 2, 3], data: [-2, -2, 24, -1, 6, 29]}}}
  - {name: conv-transpose-int8-uint8-int32, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 2], data: [-3, -114]},
       weight: {dtype: uint8, shape: [1, 2, 2], data: [111, 50, 24, 23]},
       bias: {dtype: int32, shape: [2], data: [233, -62]}, input_zp: {dtype: int8, shape: [], data: 9},
       weight_zp: {dtype: uint8, shape: [], data: 70}},
     outputs: {output: {dtype: int32, shape: [1, 2, 3], data: [473, -4810, 2693, 502, 5596, 5719]}}}
  - {name: conv-transpose-int8-int8-uint8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 2], data: [-60, -12]},
       weight: {dtype: int8, shape: [1, 2, 2], data: [-74, -82, -42, 112]},
       bias: {dtype: int32, shape: [2], data: [-408, 46]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: int8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: int8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: uint8, shape: [], data: 100}},
     outputs: {output: {dtype: uint8, shape: [1, 2, 3], data: [150, 113, 114, 86, 112, 96]}}}
  - {name: conv-transpose-int8-int8-int8, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 2], data: [105, -9]},
       weight: {dtype: int8, shape: [1, 2, 2], data: [-33, 14, -78, 47]},
       bias: {dtype: int32, shape: [2], data: [-500, 66]}, input_scale: {dtype: fp32, shape: [], data: 0.5},
       input_zp: {dtype: int8, shape: [], data: 9}, weight_scale: {dtype: fp32, shape: [], data: 0.03},
       weight_zp: {dtype: int8, shape: [], data: 70}, output_scale: {dtype: fp32, shape: [], data: 3},
       output_zp: {dtype: int8, shape: [], data: -3}},
     outputs: {output: {dtype: int8, shape: [1, 2, 3], data: [-32, 4, 0, -14, 11, -1]}}}
  - {name: conv-transpose-int8-int8-int32, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 2], data: [-106, -115]},
       weight: {dtype: int8, shape: [1, 2, 2], data: [-69, 53, -20, -19]},
       bias: {dtype: int32, shape: [2], data: [102, -431]}, input_zp: {dtype: int8, shape: [], data: 9},
       weight_zp: {dtype: int8, shape: [], data: 70}},
     outputs: {output: {dtype: int32, shape: [1, 2, 3], data: [2057, 17338, 2210, 9804, 10729, 10605]}}}

  # Geometry. Without pads, these give 1, 10, 102, 20, 200.
  - {name: conv-transpose-plain, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 5], data: [1, 10, 102, 20, 200]}}}
  - {name: conv-transpose-output-pad, op: nn.conv_transpose, tolerance: exact, inside: [conv.output_pad],
     attrs: {stride: [2], output_pad: [1], pad: [2, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4], data: [102, 20, 200, 0]}}}
  - {name: conv-transpose-same-upper, op: nn.conv_transpose, tolerance: exact,
     attrs: {stride: [2], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4], data: [1, 10, 102, 20]}}}
  - {name: conv-transpose-same-lower, op: nn.conv_transpose, tolerance: exact,
     attrs: {stride: [2], pad_mode: SAME_LOWER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4], data: [10, 102, 20, 200]}}}
  - {name: conv-transpose-output-size, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], output_size: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [102, 20]}}}
  - {name: conv-transpose-output-size-upper, op: nn.conv_transpose, tolerance: exact,
     attrs: {stride: [2], output_size: [2], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [10, 102]}}}
  - {name: conv-transpose-greatest-output-size, op: nn.conv_transpose, tolerance: exact, inside: [conv.output_size],
     attrs: {stride: [2], output_size: [6]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6], data: [1, 10, 102, 20, 200, 0]}}}
  - {name: conv-transpose-one-left, op: nn.conv_transpose, tolerance: exact, inside: [window.empty],
     attrs: {stride: [2], pad: [2, 2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1], data: [102]}}}
  - {name: conv-transpose-dilated, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2], dilation: [3]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 3], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 9], data: [1, 0, 2, 10, 0, 20, 100, 0, 200]}}}
  - {name: conv-transpose-same-with-kernel-below-stride, op: nn.conv_transpose, tolerance: exact,
     attrs: {stride: [3], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]}, weight: {dtype: fp32, shape: [1, 1, 1], data: [5]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6], data: [5, 0, 0, 10, 0, 0]}}}
  - {name: conv-transpose-groups, op: nn.conv_transpose, tolerance: exact, attrs: {groups: 2, stride: [1, 2]},
     inputs: {input: {dtype: fp32, shape: [1, 4, 1, 2], data: [4, 0, 4, 2, -2, -2, 1, 3]},
       weight: {dtype: fp32, shape: [4, 2, 2, 1], data: [4, 0, -4, 4, 3, 2, -1, -3, 3, -3, -2, 3, 1, -2, 0, 1]},
       bias: {dtype: fp32, shape: [4], data: [-4, -2, 2, 1]}},
     outputs: {output: {dtype: fp32, shape: [1, 4, 2, 3], data: [24, -4, 2, 4, -4, 0, -22, -2, -4, 2, -2, -8, -3, 2, -1,
       6, 2, 2, 5, 1, 5, -4, 1, -2]}}}
  - {name: conv-transpose-3d-nhwc, op: nn.conv_transpose, tolerance: exact,
     attrs: {layout: NHWC, weight_layout: HWOI, stride: [2, 1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 2, 1, 2, 2], data: [3, 2, 0, -2, -1, -3, 4, -4]},
       weight: {dtype: fp32, shape: [1, 2, 2, 1, 2], data: [-1, -4, 3, 1, -1, 3, -1, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 2, 3, 1], data: [-11, 19, -2, 3, -9, 0, 0, 0, 0, 0, 0, 0, 13, 6, 8,
       -8, -15, -4]}}}
  - {name: conv-transpose-per-channel, op: nn.conv_transpose, tolerance: exact, attrs: {groups: 2},
     inputs: {input: {dtype: uint8, shape: [1, 2, 2], data: [3, 7, 0, 5]},
       weight: {dtype: int8, shape: [2, 2, 2], data: [-2, 4, -2, -1, -4, 0, 0, 2]},
       input_scale: {dtype: fp32, shape: [], data: 0.5}, input_zp: {dtype: uint8, shape: [], data: 3},
       weight_scale: {dtype: fp32, shape: [4], data: [0.25, 0.5, 1, 2]},
       weight_zp: {dtype: int8, shape: [4], data: [1, -2, 0, 3]}, output_scale: {dtype: fp32, shape: [], data: 0.75},
       output_zp: {dtype: int8, shape: [], data: -1}},
     outputs: {output: {dtype: int8, shape: [1, 4, 3], data: [-1, -3, 1, -1, -1, 0, 7, -6, -1, 11, -5, -4]}}}

  # Rules.
  - {name: conv-transpose-output-pad-of-stride, op: nn.conv_transpose, expect: error, rules: [conv.output_pad],
     attrs: {stride: [2], output_pad: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}, weight: {dtype: fp32, shape: [1, 1, 3]}}}
  - {name: conv-transpose-negative-output-pad, op: nn.conv_transpose, expect: error, rules: [conv.output_pad],
     attrs: {stride: [2], output_pad: [-1]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}, weight: {dtype: fp32, shape: [1, 1, 3]}}}
  - {name: conv-transpose-output-size-too-great, op: nn.conv_transpose, expect: error, rules: [conv.output_size],
     attrs: {stride: [2], output_size: [7]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}, weight: {dtype: fp32, shape: [1, 1, 3]}}}
  - {name: conv-transpose-pad-with-output-size, op: nn.conv_transpose, expect: error, rules: [window.pad_mode],
     attrs: {stride: [2], output_size: [4], pad: [1, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}, weight: {dtype: fp32, shape: [1, 1, 3]}}}
  - {name: conv-transpose-all-cropped, op: nn.conv_transpose, expect: error, rules: [window.empty],
     attrs: {stride: [2], pad: [2, 3]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}, weight: {dtype: fp32, shape: [1, 1, 3]}}}
  - {name: conv-transpose-groups-do-not-divide, op: nn.conv_transpose, expect: error, rules: [conv.groups],
     attrs: {groups: 2},
     inputs: {input: {dtype: fp32, shape: [1, 3, 2]}, weight: {dtype: fp32, shape: [3, 1, 1]}}}
