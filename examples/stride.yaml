# Most frameworks drop the fifth row here. TOSA requires the stride to divide exactly.
name: stride-must-divide
op: tosa.max_pool2d
attrs: {kernel: [2, 2], stride: [2, 2], pad: [0, 0, 0, 0]}
inputs:
  input: {dtype: fp32, shape: [1, 5, 4, 1]}
expect: error
rules: [window.inexact]
