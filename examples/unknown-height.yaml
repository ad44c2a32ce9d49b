op: tosa.max_pool2d
attrs: {kernel: [2, 3], stride: [2, 2], pad: [0, 0, 1, 1]}
inputs:
  input: {dtype: fp32, shape: [N, H, W, "?"]}
expect: conditional
