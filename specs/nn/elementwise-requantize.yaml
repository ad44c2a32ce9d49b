# SINGLE_ROUND and DOUBLE_ROUND on operators that have no integer sum. The expected values follow from the
# formulas in docs/concepts/quantization.md.
defs:
  # m = 0.25 = 0.5 * 2^-1. Twice: 1 -> 0.5 -> 1 -> 0.5 -> 1, and 5 -> 2.5 -> 3 -> 1.5 -> 2.
  - &quarter
    input: {dtype: int8, shape: [5], data: [-3, 1, 2, 5, 6]}
    input_scale: {dtype: fp32, data: 1}
    output_scale: {dtype: fp32, data: 4}
  # The sigmoid of 0 is a tie, 0.5.
  - &half
    input: {dtype: int8, shape: [3], data: [-1, 0, 1]}
    input_scale: {dtype: fp32, data: 1}
    output_scale: {dtype: fp32, data: 1}
cases:
  - {name: relu-rounds-once, op: nn.relu, attrs: {requantize: SINGLE_ROUND}, inputs: *quarter, tolerance: exact,
     outputs: {output: {dtype: int8, shape: [5], data: [0, 0, 1, 1, 2]}}}
  - {name: relu-rounds-twice, op: nn.relu, attrs: {requantize: DOUBLE_ROUND}, inputs: *quarter, tolerance: exact,
     outputs: {output: {dtype: int8, shape: [5], data: [0, 1, 1, 2, 2]}}}
  # The halves 1.5, -0.5, -1, -2.5, -3 go up to 2, 0, -1, -2, -3; their halves then go away from zero.
  - {name: negate-rounds-twice, op: nn.negate, attrs: {requantize: DOUBLE_ROUND}, inputs: *quarter, tolerance: exact,
     outputs: {output: {dtype: int8, shape: [5], data: [1, 0, -1, -1, -2]}}}
  - {name: sigmoid-tie-goes-up, op: nn.sigmoid, attrs: {requantize: SINGLE_ROUND}, inputs: *half, tolerance: exact,
     outputs: {output: {dtype: int8, shape: [3], data: [0, 1, 1]}}}
  - {name: sigmoid-tie-goes-to-even, op: nn.sigmoid, attrs: {requantize: SINGLE_ROUND, ties: EVEN}, inputs: *half,
     tolerance: exact, outputs: {output: {dtype: int8, shape: [3], data: [0, 0, 1]}}}
