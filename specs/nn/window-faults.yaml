# For each known fault of pools and convolutions, a case on which it gives another result.
#
# tests/expected/families/window.py recomputes the expected values, from docs/reference/nn-windows.md and
# docs/concepts/quantization.md. Verdicts and shapes were reasoned from ONNX's operator text and the formulas of Arm NN
# and Compute Library.
cases:
  # The fault gives a second output.
  - {name: ceil-extra-window, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [1], stride: [2], ceil_mode: true},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1], data: [1]}}}
  # The fault gives two outputs.
  - {name: same-pad-undilated, op: nn.conv, tolerance: exact, attrs: {dilation: [2], pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [1, 2, 3]},
       weight: {dtype: fp32, shape: [1, 1, 2], data: [1, 10]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3], data: [20, 31, 2]}}}
  # The fault gives 12, 20.
  - {name: same-pad-wrong-side, op: nn.conv_transpose, tolerance: exact,
     attrs: {pad_mode: SAME_UPPER, output_size: [2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 2], data: [1, 10]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [1, 12]}}}
  # The fault gives 1 for the first output.
  - {name: dilated-start-clamped, op: nn.pool, tolerance: exact,
     attrs: {kind: MAX, kernel: [2], dilation: [2], pad: [1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [2, 1]}}}
  # The fault pads the left and the bottom, and gives 3010 first.
  - {name: hw-swapped, op: nn.conv, tolerance: exact, attrs: {pad: [1, 0, 0, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 2, 3, 4]},
       weight: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 10, 100, 1000]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2], data: [2100, 200, 4321, 402]}}}
  # The fault gives one row, 5421 and 6532.
  - {name: hw-swapped-stride, op: nn.conv, tolerance: exact, attrs: {stride: [1, 2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
       weight: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 10, 100, 1000]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [5421, 8754]}}}
  # The fault gives one row, 8721 and 9832.
  - {name: hw-swapped-dilation, op: nn.conv, tolerance: exact, attrs: {dilation: [1, 2]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
       weight: {dtype: fp32, shape: [1, 1, 2, 2], data: [1, 10, 100, 1000]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [6431, 9764]}}}
  # The fault gives 1.5 for the last output.
  - {name: avg-overhang-counted, op: nn.pool, tolerance: exact,
     attrs: {kind: AVERAGE, kernel: [2], stride: [2], ceil_mode: true, divisor: INCLUDE_PAD},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3], data: [1, 2, 3]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [1.5, 3]}}}
  # The fault gives 1, 3, 2.
  - {name: avg-pad-count-flipped, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, kernel: [2], pad: [1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [2, 4]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3], data: [2, 3, 4]}}}
  # The fault gives 0, -2, 0.
  - {name: max-pad-zero, op: nn.pool, tolerance: exact, attrs: {kind: MAX, kernel: [2], pad: [1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [-2, -4]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3], data: [-2, -2, -4]}}}
  # The fault's sum stalls at 2048, and gives 0.5.
  - {name: narrow-accumulator, op: nn.pool, tolerance: exact, attrs: {kind: AVERAGE, global: true},
     inputs: {input: {dtype: fp16, shape: [1, 1, 4096], fill: 1}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1], data: [1]}}}
  # The fault gives 31, 42.
  - {name: weight-layout-misread, op: nn.conv, tolerance: exact, attrs: {groups: 2},
     inputs: {input: {dtype: fp32, shape: [1, 2, 1, 2], data: [1, 10, 1, 10]},
       weight: {dtype: fp32, shape: [2, 1, 1, 2], data: [1, 2, 3, 4]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1, 1], data: [21, 43]}}}
  # The fault gives -29 for the first output.
  - {name: pad-raw-zero, op: nn.conv, tolerance: exact, attrs: {pad: [1, 0]},
     inputs: {input: {dtype: uint8, shape: [1, 1, 2], data: [11, 12]},
       weight: {dtype: int8, shape: [1, 1, 2], data: [3, 1]}, input_zp: {dtype: uint8, shape: [], data: 10}},
     outputs: {output: {dtype: int32, shape: [1, 1, 2], data: [1, 5]}}}
  # The fault gives 32767.
  - {name: pair-sum-saturates, op: nn.conv, tolerance: exact,
     inputs: {input: {dtype: uint8, shape: [1, 2, 1], data: [200, 200]},
       weight: {dtype: int8, shape: [1, 2, 1], data: [100, 100]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 1], data: [40000]}}}
  # The fault gives 2048.
  - {name: tf32-operands, op: nn.conv, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1], data: [2049]}, weight: {dtype: fp32, shape: [1, 1, 1], data: [1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1], data: [2049]}}}
  # The fault gives 1, 12.
  - {name: tconv-crop-from-origin, op: nn.conv_transpose, tolerance: exact, attrs: {pad: [1, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2], data: [1, 2]},
       weight: {dtype: fp32, shape: [1, 1, 2], data: [1, 10]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2], data: [12, 20]}}}
  # The fault gives 11, 14.
  - {name: group-bias-first, op: nn.conv, tolerance: exact, attrs: {groups: 2},
     inputs: {input: {dtype: fp32, shape: [1, 2, 1], data: [1, 2]},
       weight: {dtype: fp32, shape: [2, 1, 1], data: [1, 2]}, bias: {dtype: fp32, shape: [2], data: [10, 20]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [11, 24]}}}

  # Faults that depend on memory or on a size threshold, so that only the pattern of wrong elements shows them.
  # The top pad is not a multiple of the row stride, and all rows differ.
  - {name: tconv-row-unwritten, op: nn.conv_transpose, tolerance: exact, attrs: {stride: [2, 1], pad: [1, 0, 0, 0]},
     inputs: {input: {dtype: fp32, shape: [1, 1, 3, 1], data: [1, 2, 3]},
       weight: {dtype: fp32, shape: [1, 1, 3, 1], data: [1, 10, 100]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6, 1], data: [10, 102, 20, 203, 30, 300]}}}
  # Every output reads padding with a weight that is not zero, so any other fill value shows.
  - {name: space-to-batch-fill, op: nn.conv, tolerance: exact, attrs: {dilation: [2, 2], pad: [2, 2, 2, 2]},
     inputs: {input: {dtype: int8, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
       weight: {dtype: int8, shape: [1, 1, 3, 3], data: [1, 2, 3, 4, 5, 6, 7, 8, 9]},
       input_zp: {dtype: int8, shape: [], data: -5}},
     outputs: {output: {dtype: int32, shape: [1, 1, 3, 3], data: [300, 139, 260, 111, 50, 91, 180, 79, 140]}}}
  # The fault leaves the last channel zero.
  - {name: output-channels-65537, op: nn.conv, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [1, 1, 1], data: [3]}, weight: {dtype: fp32, shape: [65537, 1, 1], fill: 2}},
     outputs: {output: {dtype: fp32, shape: [1, 65537, 1], fill: 6}}}
