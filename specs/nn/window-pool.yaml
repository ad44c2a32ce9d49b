# nn.pool.
#
# tests/expected/families/window.py recomputes the expected values, from docs/reference/nn-windows.md and
# docs/concepts/quantization.md. Verdicts and shapes were reasoned from ONNX's operator text and the formulas of Arm NN
# and Compute Library.
cases:
  # Each type row.
  - {name: pool-average-fp32, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [2, -4, 7]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4], data: [2, -1, 1.5, 7]}}}
  - {name: pool-average-fp16, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1]},
     inputs: {input: {dtype: fp16, shape: [1, 1, 3], data: [2, -4, 7]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 4], data: [2, -1, 1.5, 7]}}}
  - {name: pool-average-fp16-sum-fp16, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1], acc_type: fp16},
     inputs: {input: {dtype: fp16, shape: [1, 1, 3], data: [2, -4, 7]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 4], data: [2, -1, 1.5, 7]}}}
  - {name: pool-average-bf16, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1]},
     inputs: {input: {dtype: bf16, shape: [1, 1, 3], data: [2, -4, 7]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 4], data: [2, -1, 1.5, 7]}}}
  - {name: pool-average-fp64, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1]},
     inputs: {input: {dtype: fp64, shape: [1, 1, 3], data: [2, -4, 7]}},
     outputs: {output: {dtype: fp64, shape: [1, 1, 4], data: [2, -1, 1.5, 7]}}}
  - {name: pool-max-uint8, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [2], pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4], data: [0, 255, 3, 1]}},
     outputs: {output: {dtype: uint8, shape: [1, 1, 4], data: [0, 255, 255, 3]},
       indices: {dtype: int64, shape: [1, 1, 4], data: [0, 1, 1, 2]}}}
  - {name: pool-average-uint8, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1], divisor: INCLUDE_PAD},
     inputs: {input: {dtype: uint8, shape: [1, 1, 3], data: [20, 4, 101]},
       input_scale: {dtype: fp32, shape: [], data: 0.5}, input_zp: {dtype: uint8, shape: [], data: 10},
       output_scale: {dtype: fp32, shape: [], data: 0.75}, output_zp: {dtype: uint8, shape: [], data: 7}},
     outputs: {output: {dtype: uint8, shape: [1, 1, 4], data: [10, 8, 35, 37]}}}
  - {name: pool-max-int8, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [2], pad: [1, 0]},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [-128, 127, 3, 1]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 4], data: [-128, 127, 127, 3]},
       indices: {dtype: int64, shape: [1, 1, 4], data: [0, 1, 1, 2]}}}
  - {name: pool-average-int8, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1], divisor: INCLUDE_PAD},
     inputs: {input: {dtype: int8, shape: [1, 1, 3], data: [20, 4, 101]},
       input_scale: {dtype: fp32, shape: [], data: 0.5}, input_zp: {dtype: int8, shape: [], data: 10},
       output_scale: {dtype: fp32, shape: [], data: 0.75}, output_zp: {dtype: int8, shape: [], data: 7}},
     outputs: {output: {dtype: int8, shape: [1, 1, 4], data: [10, 8, 35, 37]}}}
  - {name: pool-max-int16, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [2], pad: [1, 0]},
     inputs: {input: {dtype: int16, shape: [1, 1, 4], data: [-32768, 32767, 3, 1]}},
     outputs: {output: {dtype: int16, shape: [1, 1, 4], data: [-32768, 32767, 32767, 3]},
       indices: {dtype: int64, shape: [1, 1, 4], data: [0, 1, 1, 2]}}}
  - {name: pool-average-int16, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1], divisor: INCLUDE_PAD},
     inputs: {input: {dtype: int16, shape: [1, 1, 3], data: [20, 4, 101]},
       input_scale: {dtype: fp32, shape: [], data: 0.5}, input_zp: {dtype: int16, shape: [], data: 10},
       output_scale: {dtype: fp32, shape: [], data: 0.75}, output_zp: {dtype: int16, shape: [], data: 7}},
     outputs: {output: {dtype: int16, shape: [1, 1, 4], data: [10, 8, 35, 37]}}}

  # Results of Arm NN 20.08.
  - {name: pool-armnn-exclude, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2, 2], stride: [2, 2], pad: [1, 1, 1, 1], last_window: DROP},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 2.5, 5.5, 7]}}}
  - {name: pool-armnn-ignore-value, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2, 2], stride: [2, 2], pad: [1, 1, 1, 1], divisor: INCLUDE_PAD},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [0.25, 1.25, 2.75, 7]}}}
  - {name: pool-armnn-l2, op: nn.pool, tolerance: exact,
     attrs: {kind: L2, kernel: [2, 2], stride: [2, 2], pad: [1, 1, 1, 1], divisor: INCLUDE_PAD},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [0.5, 1.8027756, 4.031129, 7.17635]}}}
  - {name: pool-armnn-ceiling, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2, 2], stride: [2, 2], ceil_mode: true, divisor: INCLUDE_PAD},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [3, 4.5, 7.5, 9]}}}
  - {name: pool-armnn-tie-with-zp-0, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], ties: AWAY},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [0, 1]}, input_scale: {dtype: fp32, shape: [], data: 1},
       input_zp: {dtype: uint8, shape: [], data: 0}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: uint8, shape: [], data: 0}},
     outputs: {output: {dtype: uint8, shape: [1, 1, 1], data: [1]}}}
  - {name: pool-armnn-tie-with-zp-10, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], ties: AWAY},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [0, 1]}, input_scale: {dtype: fp32, shape: [], data: 1},
       input_zp: {dtype: uint8, shape: [], data: 10}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: uint8, shape: [], data: 10}},
     outputs: {output: {dtype: uint8, shape: [1, 1, 1], data: [0]}}}

  # The last window, and windows of padding alone.
  - {name: pool-ceil-drops-last-window, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2], stride: [2], pad: [1, 1], ceil_mode: true},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [-1, -2, -3]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [-1, -2]}}}
  - {name: pool-ceil-keeps-last-window, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2], stride: [2], pad: [1, 1], ceil_mode: true, last_window: KEEP},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [-1, -2, -3]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3], data: [-1, -2, -.inf]},
       indices: {dtype: int64, shape: [1, 1, 3], data: [0, 1, -1]}}}
  - {name: pool-floor-keeps-last-window, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [1], pad: [0, 2], empty_window: ZERO},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [-1, -2, -3]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 5], data: [-1, -2, -3, 0, 0]}}}
  - {name: pool-floor-drops-only-one-window, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [1], pad: [0, 2], last_window: DROP},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [-1, -2, -3]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4], data: [-1, -2, -3, 0]}}}
  - {name: pool-ceil-with-kernel-past-input, op: nn.pool, tolerance: exact, inside: [window.empty],
     attrs: {kind: AVERAGE, kernel: [3], stride: [3], ceil_mode: true},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1], data: [1.5]}}}
  - {name: pool-divisor-kernel, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2, 2], stride: [2, 2], ceil_mode: true, divisor: KERNEL},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [3, 2.25, 3.75, 2.25]}}}
  - {name: pool-dilated-include-pad, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [3], dilation: [2],
     stride: [2], pad: [1, 1], ceil_mode: true, divisor: INCLUDE_PAD},
     inputs: {input: {dtype: fp32, shape: [1, 1, 6], data: [1, 3, 5, 9, 11, 12]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3], data: [4, 8, 10.5]}}}

  # Padding modes, axes and kinds.
  - {name: pool-same-upper, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], stride: [2, 2], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [5, 6, 8, 9]}}}
  - {name: pool-same-lower, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], stride: [2, 2], pad_mode: SAME_LOWER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 3, 7, 9]}}}
  - {name: pool-valid, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], stride: [2, 2], pad_mode: VALID},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [5]}}}
  - {name: pool-3d-nhwc, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, layout: NHWC, kernel: [2, 1, 2], stride: [1, 2, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 2, 3, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
       17, 18, 19, 20, 21, 22, 23, 24]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1, 2], data: [8, 9, 16, 17]}}}
  - {name: pool-global-average, op: nn.pool, tolerance: exact, inside: [pool.global],
     attrs: {kind: AVERAGE, global: true},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1, 1], data: [3.5, 9.5]}}}
  - {name: pool-global-max-nhwc, op: nn.pool, tolerance: exact, attrs: {kind: MAX, global: true, layout: NHWC},
     inputs: {input: {dtype: fp32, shape: [2, 2, 1, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 2], data: [3, 4, 7, 8]}}}
  - {name: pool-lp-1, op: nn.pool, tolerance: exact, attrs: {kind: LP, p: 1, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [3, -4, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [7, 4]}}}
  - {name: pool-lp-2, op: nn.pool, tolerance: exact, attrs: {kind: LP, kernel: [2], pad: [1, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [3, -4, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3], data: [3, 5, 4]}}}
  - {name: pool-lp-3, op: nn.pool, attrs: {kind: LP, p: 3, kernel: [3]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4], data: [3, -4, 5, 1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [6, 5.748897]}}}
  - {name: pool-lp-half, op: nn.pool, tolerance: exact, inside: [pool.p], attrs: {kind: LP, p: 0.5, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [4, -9]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1], data: [25]}}}
  - {name: pool-l2-uint8, op: nn.pool, tolerance: exact, attrs: {kind: L2, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 3], data: [11, 17, 3]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: uint8, shape: [], data: 10},
       output_scale: {dtype: fp32, shape: [], data: 0.5}, output_zp: {dtype: uint8, shape: [], data: 1}},
     outputs: {output: {dtype: uint8, shape: [1, 1, 2], data: [11, 15]}}}
  - {name: pool-empty-batch, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [0, 2, 3], data: []}},
     outputs: {output: {dtype: fp32, shape: [0, 2, 2], data: []}}}

  # Indices: the first maximum in row order.
  - {name: pool-indices-tensor, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], pad: [0, 0, 1, 0], stride: [1, 2], index_mode: TENSOR},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2, 3], data: [9, 11, 5, 1, 4, 3, 3, 8, 0, 9, 6, 11, 8, 1, 2, 10, 7, 5,
       6, 0, 2, 10, 7, 4]}},
     outputs: {output: {dtype: fp32, shape: [2, 2, 1, 2], data: [9, 11, 9, 11, 10, 7, 10, 7]},
       indices: {dtype: int64, shape: [2, 2, 1, 2], data: [0, 1, 9, 11, 15, 16, 21, 22]}}}
  - {name: pool-indices-column-major, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], pad: [0, 0, 1, 0], stride: [1, 2], index_mode: COLUMN_MAJOR},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2, 3], data: [9, 11, 5, 1, 4, 3, 3, 8, 0, 9, 6, 11, 8, 1, 2, 10, 7, 5,
       6, 0, 2, 10, 7, 4]}},
     outputs: {output: {dtype: fp32, shape: [2, 2, 1, 2], data: [9, 11, 9, 11, 10, 7, 10, 7]},
       indices: {dtype: int64, shape: [2, 2, 1, 2], data: [0, 2, 7, 11, 13, 15, 19, 21]}}}
  - {name: pool-indices-batch-item, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], pad: [0, 0, 1, 0], stride: [1, 2], index_mode: BATCH_ITEM},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2, 3], data: [9, 11, 5, 1, 4, 3, 3, 8, 0, 9, 6, 11, 8, 1, 2, 10, 7, 5,
       6, 0, 2, 10, 7, 4]}},
     outputs: {output: {dtype: fp32, shape: [2, 2, 1, 2], data: [9, 11, 9, 11, 10, 7, 10, 7]},
       indices: {dtype: int64, shape: [2, 2, 1, 2], data: [0, 1, 9, 11, 3, 4, 9, 10]}}}
  - {name: pool-indices-plane, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], pad: [0, 0, 1, 0], stride: [1, 2], index_mode: PLANE},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2, 3], data: [9, 11, 5, 1, 4, 3, 3, 8, 0, 9, 6, 11, 8, 1, 2, 10, 7, 5,
       6, 0, 2, 10, 7, 4]}},
     outputs: {output: {dtype: fp32, shape: [2, 2, 1, 2], data: [9, 11, 9, 11, 10, 7, 10, 7]},
       indices: {dtype: int64, shape: [2, 2, 1, 2], data: [0, 1, 3, 5, 3, 4, 3, 4]}}}
  - {name: pool-indices-kernel, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2, 2], pad: [0, 0, 1, 0], stride: [1, 2], index_mode: KERNEL},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2, 3], data: [9, 11, 5, 1, 4, 3, 3, 8, 0, 9, 6, 11, 8, 1, 2, 10, 7, 5,
       6, 0, 2, 10, 7, 4]}},
     outputs: {output: {dtype: fp32, shape: [2, 2, 1, 2], data: [9, 11, 9, 11, 10, 7, 10, 7]},
       indices: {dtype: int64, shape: [2, 2, 1, 2], data: [1, 0, 3, 3, 3, 2, 3, 2]}}}
  - {name: pool-indices-batch-item-nhwc, op: nn.pool, tolerance: exact, inside: [pool.indices],
     attrs: {kind: MAX, layout: NHWC, kernel: [2, 2], index_mode: BATCH_ITEM},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2, 3], data: [9, 11, 5, 1, 4, 3, 3, 8, 0, 9, 6, 11, 8, 1, 2, 10, 7, 5,
       6, 0, 2, 10, 7, 4]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 3], data: [9, 11, 11, 10, 7, 5]},
       indices: {dtype: int64, shape: [2, 1, 1, 3], data: [0, 1, 11, 3, 4, 5]}}}
  - {name: pool-max-nan, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [3]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4], data: [1, .nan, .nan, 5]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [.nan, .nan]},
       indices: {dtype: int64, shape: [1, 1, 2], data: [1, 1]}}}
  - {name: pool-max-nan-ignored, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [3], nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4], data: [1, .nan, .nan, 5]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [1, 5]},
       indices: {dtype: int64, shape: [1, 1, 2], data: [0, 3]}}}

  # Requantization. The averages are 0.5, 1.5 and -2.5 input steps.
  - {name: pool-ties-even, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], ties: EVEN},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [0, 2, -2]}}}
  - {name: pool-ties-away, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], ties: AWAY},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [1, 2, -3]}}}
  - {name: pool-ties-up, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], ties: UP},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [1, 2, -2]}}}
  - {name: pool-ties-truncate, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], ties: TRUNCATE},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [0, 1, -2]}}}
  - {name: pool-single-round, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], requantize: SINGLE_ROUND},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 0.5}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [1, 3, -5]}}}
  - {name: pool-double-round, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], requantize: DOUBLE_ROUND},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 0.5}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [2, 4, -4]}}}
  - {name: pool-any-rounding-takes-either-side, op: nn.pool, attrs: {kind: AVERAGE, kernel: [2]},
     inputs: {input: {dtype: int8, shape: [1, 1, 4], data: [0, 1, 2, -7]},
       input_scale: {dtype: fp32, shape: [], data: 1}, input_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3], data: [1, 1, -3]}}}

  # Rules.
  - {name: pool-floor-with-kernel-past-input, op: nn.pool, expect: error, rules: [window.empty],
     attrs: {kind: AVERAGE, kernel: [3], stride: [3]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}}}
  - {name: pool-ceil-with-kernel-far-past-input, op: nn.pool, expect: error, rules: [window.empty],
     attrs: {kind: AVERAGE, kernel: [5], stride: [3], ceil_mode: true},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}}}
  - {name: pool-global-of-nothing, op: nn.pool, expect: error, rules: [window.empty],
     attrs: {kind: AVERAGE, global: true},
     inputs: {input: {dtype: fp32, shape: [1, 1, 0]}}}
  - {name: pool-same-of-nothing, op: nn.pool, expect: error, rules: [window.empty],
     attrs: {kind: MAX, kernel: [2], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 0]}}}
  - {name: pool-every-list-wrong, op: nn.pool, expect: error, rules: [window.kernel, window.stride, window.dilation,
     window.pad_negative], attrs: {kind: MAX, kernel: [0], stride: [0], dilation: [0], pad: [-1, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-lists-for-two-axes, op: nn.pool, expect: error, rules: [attribute.length],
     attrs: {kind: MAX, kernel: [2, 2], stride: [2, 2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-four-spatial-axes, op: nn.pool, expect: error, rules: [operand.rank], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 2, 2, 2]}}}
  - {name: pool-without-kernel, op: nn.pool, expect: error, rules: [argument.missing], attrs: {kind: MAX},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-global-with-kernel, op: nn.pool, expect: error, rules: [pool.global],
     attrs: {kind: MAX, kernel: [2], global: true},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-pad-with-same, op: nn.pool, expect: error, rules: [window.pad_mode],
     attrs: {kind: MAX, kernel: [2], pad: [0, 1], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-zero-pad-with-same, op: nn.pool, inside: [window.pad_mode],
     attrs: {kind: MAX, kernel: [2], pad: [0, 0], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-p-zero, op: nn.pool, expect: error, rules: [pool.p], attrs: {kind: LP, p: 0, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}}}
  - {name: pool-indices-of-average, op: nn.pool, expect: error, rules: [pool.indices],
     attrs: {kind: AVERAGE, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}},
     outputs: {indices: {dtype: int64, shape: [1, 1, 3]}}}
  - {name: pool-average-without-scale, op: nn.pool, expect: error, rules: [quant.scale_missing],
     attrs: {kind: AVERAGE, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}}}
  - {name: pool-only-input-scale, op: nn.pool, expect: error, rules: [quant.scale_missing],
     attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [], data: 1}}}
  - {name: pool-zp-without-scale, op: nn.pool, expect: error, rules: [quant.scale_missing],
     attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_zp: {dtype: uint8, shape: [], data: 1}}}
  - {name: pool-float-with-scale, op: nn.pool, expect: error, rules: [quant.type], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [], data: 1},
       output_scale: {dtype: fp32, shape: [], data: 1}}}
  - {name: pool-integer-scale, op: nn.pool, expect: error, rules: [quant.type], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: int32, shape: [], data: 1},
       output_scale: {dtype: fp32, shape: [], data: 1}}}
  - {name: pool-zero-scale, op: nn.pool, expect: error, rules: [quant.scale_value], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [], data: 1},
       output_scale: {dtype: fp32, shape: [], data: 0}}}
  - {name: pool-negative-scale, op: nn.pool, expect: error, rules: [quant.scale_value], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [], data: 1},
       output_scale: {dtype: fp32, shape: [], data: -1}}}
  - {name: pool-nan-scale, op: nn.pool, expect: error, rules: [quant.scale_value], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [], data: 1},
       output_scale: {dtype: fp32, shape: [], data: .nan}}}
  - {name: pool-infinite-scale, op: nn.pool, expect: error, rules: [quant.scale_value], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [], data: 1},
       output_scale: {dtype: fp32, shape: [], data: .inf}}}
  - {name: pool-two-scales, op: nn.pool, expect: error, rules: [quant.shape], attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [2], data: [1, 1]},
       output_scale: {dtype: fp32, shape: [], data: 1}}}
  - {name: pool-least-scale, op: nn.pool, inside: [quant.scale_missing, quant.type, quant.scale_value, quant.shape],
     attrs: {kind: MAX, kernel: [2]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 4]}, input_scale: {dtype: fp32, shape: [1], data: [1e-45]},
       output_scale: {dtype: fp16, shape: [], data: 1}},
     outputs: {output: {dtype: uint8, shape: [1, 1, 3]}}}
