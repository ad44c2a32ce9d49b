# nn.dynamic_quantize_lstm.
#
# Expected values come from tests/expected/families/recurrent.py.
cases:
  - {name: int8-weights, op: nn.dynamic_quantize_lstm, tolerance: exact,
     inputs: {input: {dtype: fp32, data: [[[0.375, 0.875]], [[-0.625, 0.375]], [[-0.375, -0.125]]]},
       weight: {dtype: int8, data: [[[-98, 52, -22, 95, -52, -24, -90, 80], [21, -10, 109, 35, 119, 68, 33, 14]]]},
       recurrence: {dtype: int8, data: [[[-54, 57, 80, 58, -6, -99, 67, -92], [83, -67, -31, -52, 23, -54, -42, -89]]]},
       bias: {dtype: fp32, data: [[1, -0.625, -0.625, 0.25, -0.75, 0.875, 0.625, -0.375, -0.25, -0.25, 0.5, -0.125,
       -0.5, 0.375, -0.75, 0.625]]}, weight_scale: {dtype: fp32, data: [0.015625]}, recurrence_scale: {dtype: fp32,
       data: [0.03125]}},
     outputs: {output: {dtype: fp32, shape: [3, 1, 1, 2], data: [-0.09450502, 0.1784736, 0.20582308, 0.034839865,
       0.28187424, -0.05881355]}, hidden_out: {dtype: fp32, shape: [1, 1, 2], data: [0.28187424, -0.05881355]},
       cell_out: {dtype: fp32, shape: [1, 1, 2], data: [0.54396904, -0.13029186]}}}
  - {name: uint8-weights-with-a-scale-for-each-sum, op: nn.dynamic_quantize_lstm, attrs: {direction: BIDIRECTIONAL},
     tolerance: exact, inside: [lstm.shape],
     inputs: {input: {dtype: fp32, data: [[[-0.125], [0.875]], [[-0.5], [-0.25]]]}, weight: {dtype: uint8, data: [[[111,
       90, 5, 43]], [[2, 105, 53, 29]]]}, recurrence: {dtype: uint8, data: [[[92, 111, 13, 64]], [[46, 92, 119, 68]]]},
       hidden: {dtype: fp32, data: [[[0.5], [-0.375]], [[0.125], [0.375]]]}, cell: {dtype: fp32, data: [[[0.5], [-1]],
       [[-0.5], [-1]]]}, peephole: {dtype: fp32, data: [[1, 0.125, 0.375], [0.375, -1, 0.75]]},
       weight_scale: {dtype: fp32, data: [[0.02734375, 0.00390625, 0.01953125, 0.01953125], [0.015625, 0.015625,
       0.03125, 0.01953125]]}, weight_zp: {dtype: uint8, data: [60, 70]}, recurrence_scale: {dtype: fp32,
       data: [0.015625, 0.03125]}, recurrence_zp: {dtype: uint8, data: [[62, 93, 88, 67], [106, 72, 79, 62]]}},
     outputs: {output: {dtype: fp32, shape: [2, 2, 2, 1], data: [0.1208126, -0.19694075, 0.013717409, -0.20160009,
       0.10090365, -0.103884675, -0.020445438, -0.22525434]}, hidden_out: {dtype: fp32, shape: [2, 2, 1],
       data: [0.10090365, -0.103884675, 0.013717409, -0.20160009]}, cell_out: {dtype: fp32, shape: [2, 2, 1],
       data: [0.20453224, -0.22379185, 0.029031156, -0.3166441]}}}
  - {name: what-has-ended-is-out-of-the-ranges, op: nn.dynamic_quantize_lstm, tolerance: exact,
     inputs: {input: {dtype: fp32, data: [[[0.3], [-0.7], [0.9]], [[0.55], [0.1], [0.2]], [[100], [0], [0]]]},
       weight: {dtype: int8, data: [[[34, 40, 105, -44]]]}, recurrence: {dtype: int8, data: [[[-17, 25, -23, 53]]]},
       lengths: {dtype: int32, data: [2, 2, 1]}, cell: {dtype: fp32, data: [[[0.1], [0.2], [5]]]},
       weight_scale: {dtype: fp32, data: [0.015625]}, recurrence_scale: {dtype: fp32, data: [0.0625]}},
     outputs: {output: {dtype: fp32, shape: [3, 1, 3, 1], data: [-0.026295222, 0.08894487, 0.63589877, -0.16073772,
       0.12248585, 0.0, 0.0, 0.0, 0.0]}, hidden_out: {dtype: fp32, shape: [1, 3, 1], data: [-0.16073772, 0.12248585,
       0.63589877]}, cell_out: {dtype: fp32, shape: [1, 3, 1], data: [-0.28694752, 0.22637232, 3.7281764]}}}
  - {name: the-cells-are-the-recurrence-s-rows, op: nn.dynamic_quantize_lstm,
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: int8, shape: [1, 3, 8]}, recurrence: {dtype: int8,
       shape: [1, 2, 8]}, weight_scale: {dtype: fp32, shape: [1]}, recurrence_scale: {dtype: fp32, shape: [1, 8]}},
     outputs: {output: {dtype: fp32, shape: [2, 1, 1, 2]}}}
  - {name: a-scale-of-rank-4, op: nn.dynamic_quantize_lstm, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: int8, shape: [1, 3, 8]}, recurrence: {dtype: int8,
       shape: [1, 2, 8]}, weight_scale: {dtype: fp32, shape: [1]}, recurrence_scale: {dtype: fp32, shape: [1, 8, 1, 1]}}}
  - {name: weights-that-are-not-transposed, op: nn.dynamic_quantize_lstm, expect: error, rules: [lstm.shape],
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: int8, shape: [1, 8, 3]}, recurrence: {dtype: int8,
       shape: [1, 2, 8]}, weight_scale: {dtype: fp32, shape: [1]}, recurrence_scale: {dtype: fp32, shape: [1, 8]}}}
  - {name: a-scale-for-each-cell, op: nn.dynamic_quantize_lstm, expect: error, rules: [lstm.shape],
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: int8, shape: [1, 3, 8]}, recurrence: {dtype: int8,
       shape: [1, 2, 8]}, weight_scale: {dtype: fp32, shape: [1, 2]}, recurrence_scale: {dtype: fp32, shape: [1, 8]}}}
  - {name: a-zero-point-too-many, op: nn.dynamic_quantize_lstm, expect: error, rules: [lstm.shape],
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: int8, shape: [1, 3, 8]}, recurrence: {dtype: int8,
       shape: [1, 2, 8]}, weight_scale: {dtype: fp32, shape: [1]}, recurrence_scale: {dtype: fp32, shape: [1, 8]},
       recurrence_zp: {dtype: int8, shape: [2]}}}
  - {name: no-scale, op: nn.dynamic_quantize_lstm, expect: error, rules: [quant.scale_missing],
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: int8, shape: [1, 3, 8]}, recurrence: {dtype: int8,
       shape: [1, 2, 8]}, weight_scale: {dtype: fp32, shape: [1]}}}

  # LiteRT's LSTM. Its values are in litert/kernels.yaml.
  - {name: integer-lstm-with-the-finest-cell, op: nn.quantized_lstm, attrs: {cell_exponent: -15}, expect: valid,
     inputs: &integer_lstm {input: {dtype: int8, shape: [3, 1, 2]}, weight: {dtype: int8, shape: [8, 2]},
       recurrence: {dtype: int8, shape: [8, 2]}, hidden: {dtype: int8, shape: [1, 2]},
       cell: {dtype: int16, shape: [1, 2]}, input_scale: &one_scale {dtype: fp32, shape: [1]},
       weight_scale: {dtype: fp32, shape: [4]}, recurrence_scale: *one_scale, hidden_scale: *one_scale,
       output_scale: *one_scale}}
  - {name: integer-lstm-with-the-coarsest-cell, op: nn.quantized_lstm, attrs: {cell_exponent: -9}, expect: valid,
     inputs: *integer_lstm}
  - {name: integer-lstm-with-too-fine-a-cell, op: nn.quantized_lstm, attrs: {cell_exponent: -16}, expect: error,
     rules: [attribute.value], inputs: *integer_lstm}
  - {name: integer-lstm-with-too-coarse-a-cell, op: nn.quantized_lstm, attrs: {cell_exponent: -8}, expect: error,
     rules: [attribute.value], inputs: *integer_lstm}
  - {name: integer-lstm-with-three-zero-points, op: nn.quantized_lstm, attrs: {cell_exponent: -11}, expect: error,
     rules: [quant.shape], inputs: {<<: *integer_lstm, recurrence_zp: {dtype: int8, shape: [3]}}}
