# For each known fault of rounding, scaling and converting, a case on which it gives another result.
#
# tests/expected/main.py recomputes the expected values, from docs/concepts/quantization.md and TOSA 1.0.2.
cases:
  # The fault gives 1.
  - {name: double-rounding, op: nn.conv, tolerance: exact, attrs: {requantize: SINGLE_ROUND},
     inputs: {input: {dtype: int8, shape: [1, 1, 1], data: [1]}, weight: {dtype: int8, shape: [1, 1, 1], data: [1]},
       input_scale: {dtype: fp32, shape: [], data: 0.5}, weight_scale: {dtype: fp32, shape: [], data: 0.5},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [1, 1, 1], data: [0]}}}
  # Away from zero gives 2, 0, -1; upwards gives 2, 1, 0; the zero point added first gives 2, 0, 0.
  - {name: round-tie-rule, op: nn.quantize, tolerance: exact, attrs: {ties: EVEN},
     inputs: {input: {dtype: fp32, shape: [3], data: [0.5, -0.5, -1.5]},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 1}},
     outputs: {output: {dtype: int8, shape: [3], data: [1, 1, -1]}}}
  # The fault gives 0, 0.
  - {name: round-truncates, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [2], data: [0.75, -0.75]}, output_scale: {dtype: fp32, shape: [], data: 1},
       output_zp: {dtype: int8, shape: [], data: 0}},
     outputs: {output: {dtype: int8, shape: [2], data: [1, -1]}}}
  # The fault gives 1, 2, 1, 2, and its sibling 1, 1, 1, 1.
  - {name: qparam-misindexed, op: nn.dequantize, tolerance: exact, attrs: {block_size: 2},
     inputs: {input: {dtype: int8, shape: [1, 4], data: [1, 1, 1, 1]},
       input_scale: {dtype: fp32, shape: [1, 2], data: [1, 2]}},
     outputs: {output: {dtype: fp32, shape: [1, 4], data: [1, 1, 2, 2]}}}
  # The input is 200 and its zero point 128. The fault takes 200 + 128, and gives 127.
  - {name: unsigned-sign-extended, op: tosa.rescale, tolerance: exact, attrs: {scale32: true, per_channel: false,
     rounding_mode: SINGLE_ROUND, input_unsigned: true, output_unsigned: false},
     inputs: {input: {dtype: int8, shape: [1], data: [-56]}, multiplier: {dtype: int32, shape: [1], data: [1073741824]},
       shift: {dtype: int8, shape: [1], data: [30]}, input_zp: {dtype: int8, shape: [1], data: [-128]}},
     outputs: {output: {dtype: int8, shape: [1], data: [72]}}}
  # The fault gives -2147483648.
  - {name: cast-overflow-to-min, op: tosa.cast, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [1], data: [2147483648]}},
     outputs: {output: {dtype: int32, shape: [1], data: [2147483647]}}}
