# SINGLE_ROUND and DOUBLE_ROUND in nn.add, nn.sub and nn.mul.
#
# tests/expected/families/elementwise.py recomputes the expected values, from docs/concepts/quantization.md.
cases:
  # The exact products are 0.25, 0.5, 1.25 and -0.5 output steps.
  - {name: mul-single-round, op: nn.mul, tolerance: exact, attrs: {requantize: SINGLE_ROUND},
     inputs: {input1: {dtype: int8, shape: [4], data: [1, 2, 5, -2]}, input2: {dtype: int8, shape: [1], data: [1]},
       input1_scale: {dtype: fp32, shape: [], data: 0.5}, input1_zp: {dtype: int8, shape: [], data: 0},
       input2_scale: {dtype: fp32, shape: [], data: 0.5}, input2_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [4], data: [0, 1, 1, 0]}}}
  - {name: mul-double-round, op: nn.mul, tolerance: exact, attrs: {requantize: DOUBLE_ROUND},
     inputs: {input1: {dtype: int8, shape: [4], data: [1, 2, 5, -2]}, input2: {dtype: int8, shape: [1], data: [1]},
       input1_scale: {dtype: fp32, shape: [], data: 0.5}, input1_zp: {dtype: int8, shape: [], data: 0},
       input2_scale: {dtype: fp32, shape: [], data: 0.5}, input2_zp: {dtype: int8, shape: [], data: 0},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [4], data: [1, 1, 2, -1]}}}

  # The exact sums are 1.5, -0.5 and 95.25 output steps, and the differences -0.5, -1.5 and 31.75.
  - {name: add-single-round, op: nn.add, tolerance: exact, attrs: {requantize: SINGLE_ROUND},
     inputs: {input1: {dtype: int8, shape: [3], data: [1, -2, 127]},
       input2: {dtype: int8, shape: [3], data: [4, 2, 127]}, input1_scale: {dtype: fp32, shape: [], data: 0.5},
       input1_zp: {dtype: int8, shape: [], data: 0}, input2_scale: {dtype: fp32, shape: [], data: 0.25},
       input2_zp: {dtype: int8, shape: [], data: 0}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [3], data: [2, 0, 95]}}}
  - {name: add-double-round, op: nn.add, tolerance: exact, attrs: {requantize: DOUBLE_ROUND},
     inputs: {input1: {dtype: int8, shape: [3], data: [1, -2, 127]},
       input2: {dtype: int8, shape: [3], data: [4, 2, 127]}, input1_scale: {dtype: fp32, shape: [], data: 0.5},
       input1_zp: {dtype: int8, shape: [], data: 0}, input2_scale: {dtype: fp32, shape: [], data: 0.25},
       input2_zp: {dtype: int8, shape: [], data: 0}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [3], data: [2, -1, 95]}}}
  - {name: sub-double-round-even, op: nn.sub, tolerance: exact, attrs: {requantize: DOUBLE_ROUND, ties: EVEN},
     inputs: {input1: {dtype: int8, shape: [3], data: [1, -2, 127]},
       input2: {dtype: int8, shape: [3], data: [4, 2, 127]}, input1_scale: {dtype: fp32, shape: [], data: 0.5},
       input1_zp: {dtype: int8, shape: [], data: 0}, input2_scale: {dtype: fp32, shape: [], data: 0.25},
       input2_zp: {dtype: int8, shape: [], data: 0}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [3], data: [0, -2, 32]}}}

  # The ends of each type.
  - {name: add-uint8-saturates, op: nn.add, tolerance: exact, attrs: {requantize: DOUBLE_ROUND},
     inputs: {input1: {dtype: uint8, shape: [3], data: [0, 255, 131]},
       input2: {dtype: uint8, shape: [3], data: [0, 255, 77]}, input1_scale: {dtype: fp32, shape: [], data: 0.3},
       input1_zp: {dtype: uint8, shape: [], data: 128}, input2_scale: {dtype: fp32, shape: [], data: 0.7},
       input2_zp: {dtype: uint8, shape: [], data: 128}, output_scale: {dtype: fp32, shape: [], data: 0.9},
       output_zp: {dtype: uint8, shape: [], data: 128}},
     outputs: {output: {dtype: uint8, shape: [3], data: [0, 255, 89]}}}
  - {name: sub-int16, op: nn.sub, tolerance: exact, attrs: {requantize: SINGLE_ROUND},
     inputs: {input1: {dtype: int16, shape: [3], data: [32767, -32768, 5]},
       input2: {dtype: int16, shape: [3], data: [-32768, 32767, 1000]},
       input1_scale: {dtype: fp32, shape: [], data: 0.3}, input1_zp: {dtype: int16, shape: [], data: -32768},
       input2_scale: {dtype: fp32, shape: [], data: 0.7}, input2_zp: {dtype: int16, shape: [], data: -32768},
       output_scale: {dtype: fp32, shape: [], data: 2.1}, output_zp: {dtype: int16, shape: [], data: -32768}},
     outputs: {output: {dtype: int16, shape: [3], data: [-23406, -32768, -32768]}}}
  - {name: mul-int16, op: nn.mul, tolerance: exact, attrs: {requantize: DOUBLE_ROUND},
     inputs: {input1: {dtype: int16, shape: [3], data: [32767, -32768, 5]},
       input2: {dtype: int16, shape: [3], data: [-32768, 32767, 1000]},
       input1_scale: {dtype: fp32, shape: [], data: 0.3}, input1_zp: {dtype: int16, shape: [], data: -32768},
       input2_scale: {dtype: fp32, shape: [], data: 0.7}, input2_zp: {dtype: int16, shape: [], data: -32768},
       output_scale: {dtype: fp32, shape: [], data: 9000}, output_zp: {dtype: int16, shape: [], data: -32768}},
     outputs: {output: {dtype: int16, shape: [3], data: [-32768, -32768, -6945]}}}
  - {name: add-int32-rounds-once, op: nn.add, tolerance: exact, attrs: {requantize: DOUBLE_ROUND},
     inputs: {input1: {dtype: int32, shape: [2], data: [2147483647, -1]},
       input2: {dtype: int32, shape: [2], data: [-2147483648, 0]}, input1_scale: {dtype: fp32, shape: [], data: 0.5},
       input1_zp: {dtype: int32, shape: [], data: 0}, input2_scale: {dtype: fp32, shape: [], data: 0.5},
       input2_zp: {dtype: int32, shape: [], data: 0}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: int32, shape: [], data: 0}},
     outputs: {output: {dtype: int32, shape: [2], data: [0, 0]}}}
