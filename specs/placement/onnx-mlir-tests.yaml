# The 23 ONNX node tests of onnx-mlir's issue "Dynamic backend tests on NNPA cause errors". With static shapes all stay
# on the device. With every dimension unknown, 15 do. Ids without "nnpa." are the operators' own conditions.
source: onnx-mlir bddc9e94, test/accelerators/NNPA/backend/CMakeLists.txt; not run on hardware
cases:

  - name: averagepool_2d_default
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 31, 31]}}

  - name: averagepool_2d_default-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 31, 31]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension, window.empty]

  # With stride 1 these pads are SAME for any size, but the compiler compares them only with static sizes.
  - name: averagepool_2d_precomputed_pads
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [5, 5], pad: [2, 2, 2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 5, 5]}}

  - name: averagepool_2d_precomputed_pads-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [5, 5], pad: [2, 2, 2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 5, 5]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.pads_static]

  - name: averagepool_2d_precomputed_same_upper
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], stride: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 3]}}

  - name: averagepool_2d_precomputed_same_upper-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], stride: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 3]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension]

  - name: averagepool_2d_precomputed_strides
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], stride: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2]}}

  - name: averagepool_2d_precomputed_strides-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], stride: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension, window.empty]

  - name: averagepool_2d_same_upper
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 32, 32]}}

  - name: averagepool_2d_same_upper-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 32, 32]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension]

  - name: averagepool_2d_strides
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [5, 5], stride: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 10, 10]}}

  - name: averagepool_2d_strides-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [5, 5], stride: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 10, 10]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension, window.empty]

  - name: maxpool_2d_default
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 31, 31]}}

  - name: maxpool_2d_default-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 31, 31]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension, window.empty]

  # With stride 1 these pads are SAME for any size, but the compiler compares them only with static sizes.
  - name: maxpool_2d_precomputed_pads
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [5, 5], pad: [2, 2, 2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 5, 5]}}

  - name: maxpool_2d_precomputed_pads-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [5, 5], pad: [2, 2, 2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 5, 5]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.pads_static]

  - name: maxpool_2d_precomputed_same_upper
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [3, 3], stride: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 3]}}

  - name: maxpool_2d_precomputed_same_upper-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [3, 3], stride: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 3]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension]

  - name: maxpool_2d_precomputed_strides
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], stride: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2]}}

  - name: maxpool_2d_precomputed_strides-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], stride: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 2, 2]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension, window.empty]

  - name: maxpool_2d_same_upper
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 32, 32]}}

  - name: maxpool_2d_same_upper-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 32, 32]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension]

  - name: maxpool_2d_strides
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [5, 5], stride: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 10, 10]}}

  - name: maxpool_2d_strides-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: MAX, kernel: [5, 5], stride: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 3, 32, 32]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 10, 10]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension, window.empty]

  # onnx-mlir counts these two as taken, since its test looks only for a call to zDNN's mul. That is probably the
  # product of two [C] tensors, while the full-size product broadcasts and stays on the CPU. This is unconfirmed.
  - name: batchnorm_epsilon
    target: onnx-mlir-nnpa-2024
    op: nn.batch_norm
    attrs: {epsilon: 0.01}
    inputs:
      input: {dtype: fp32, shape: [2, 3, 4, 5]}
      gamma: {dtype: fp32, shape: [3]}
      beta: {dtype: fp32, shape: [3]}
      mean: {dtype: fp32, shape: [3]}
      variance: {dtype: fp32, shape: [3]}
    outputs: {output: {dtype: fp32, shape: [2, 3, 4, 5]}}

  - name: batchnorm_epsilon-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.batch_norm
    attrs: {epsilon: 0.01}
    inputs:
      input: {dtype: fp32, shape: [2, 3, 4, 5]}
      gamma: {dtype: fp32, shape: [3]}
      beta: {dtype: fp32, shape: [3]}
      mean: {dtype: fp32, shape: [3]}
      variance: {dtype: fp32, shape: [3]}
    outputs: {output: {dtype: fp32, shape: [2, 3, 4, 5]}}
    dynamic: true
    dim_params: "0:0=a,1=b,2=c,3=d|1:0=b|2:0=b|3:0=b|4:0=b"
    expect: conditional
    rules: [nnpa.dimension]

  - name: batchnorm_example
    target: onnx-mlir-nnpa-2024
    op: nn.batch_norm
    inputs:
      input: {dtype: fp32, shape: [2, 3, 4, 5]}
      gamma: {dtype: fp32, shape: [3]}
      beta: {dtype: fp32, shape: [3]}
      mean: {dtype: fp32, shape: [3]}
      variance: {dtype: fp32, shape: [3]}
    outputs: {output: {dtype: fp32, shape: [2, 3, 4, 5]}}

  - name: batchnorm_example-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.batch_norm
    inputs:
      input: {dtype: fp32, shape: [2, 3, 4, 5]}
      gamma: {dtype: fp32, shape: [3]}
      beta: {dtype: fp32, shape: [3]}
      mean: {dtype: fp32, shape: [3]}
      variance: {dtype: fp32, shape: [3]}
    outputs: {output: {dtype: fp32, shape: [2, 3, 4, 5]}}
    dynamic: true
    dim_params: "0:0=a,1=b,2=c,3=d|1:0=b|2:0=b|3:0=b|4:0=b"
    expect: conditional
    rules: [nnpa.dimension]

  - name: batchnorm_example-dynamic-unnamed
    target: onnx-mlir-nnpa-2024
    op: nn.batch_norm
    inputs:
      input: {dtype: fp32, shape: [2, 3, 4, 5]}
      gamma: {dtype: fp32, shape: [3]}
      beta: {dtype: fp32, shape: [3]}
      mean: {dtype: fp32, shape: [3]}
      variance: {dtype: fp32, shape: [3]}
    outputs: {output: {dtype: fp32, shape: [2, 3, 4, 5]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.batch_norm_channels, norm.parameter]

  - name: basic_conv_with_padding
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3], pad: [1, 1, 1, 1]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 5, 5]}}

  - name: basic_conv_with_padding-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3], pad: [1, 1, 1, 1]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 5, 5]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.conv_static, nnpa.pads_static, conv.channels, conv.kernel]

  - name: basic_conv_without_padding
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 3]}}

  - name: basic_conv_without_padding-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 5, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 3]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.conv_static, conv.channels, conv.kernel, window.empty]

  - name: conv_with_strides_no_padding
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3], stride: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 7, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 2]}}

  - name: conv_with_strides_no_padding-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3], stride: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 7, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 3, 2]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.conv_static, conv.channels, conv.kernel, window.empty]

  - name: conv_with_strides_padding
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3], stride: [2, 2], pad: [1, 1, 1, 1]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 7, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 4, 3]}}

  - name: conv_with_strides_padding-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.conv
    attrs: {kernel: [3, 3], stride: [2, 2], pad: [1, 1, 1, 1]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 7, 5]}, weight: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 4, 3]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.conv_static, nnpa.pads_static, conv.channels, conv.kernel]

  - name: globalaveragepool
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 3, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 1, 1]}}

  - name: globalaveragepool-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 3, 5, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 3, 1, 1]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.mean_static]

  - name: globalaveragepool_precomputed
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1]}}

  - name: globalaveragepool_precomputed-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.pool
    attrs: {kind: AVERAGE, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 1, 3, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.mean_static]

  - name: logsoftmax_example_1
    target: onnx-mlir-nnpa-2024
    op: nn.log_softmax
    inputs: {input: {dtype: fp32, shape: [1, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 3]}}

  - name: logsoftmax_example_1-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.log_softmax
    inputs: {input: {dtype: fp32, shape: [1, 3]}}
    outputs: {output: {dtype: fp32, shape: [1, 3]}}
    dynamic: true
    expect: conditional
    rules: [nnpa.dimension]

  - name: max_float32
    target: onnx-mlir-nnpa-2024
    op: nn.max
    inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [3]}}
    outputs: {output: {dtype: fp32, shape: [3]}}

  - name: max_float32-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.max
    inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [3]}}
    outputs: {output: {dtype: fp32, shape: [3]}}
    dynamic: true
    dim_params: "0:0=a|1:0=a"
    expect: conditional
    rules: [nnpa.dimension]

  - name: max_float32-dynamic-unnamed
    target: onnx-mlir-nnpa-2024
    op: nn.max
    inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [3]}}
    outputs: {output: {dtype: fp32, shape: [3]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.same_shape, broadcast.size]

  - name: min_float32
    target: onnx-mlir-nnpa-2024
    op: nn.min
    inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [3]}}
    outputs: {output: {dtype: fp32, shape: [3]}}

  - name: min_float32-dynamic
    target: onnx-mlir-nnpa-2024
    op: nn.min
    inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [3]}}
    outputs: {output: {dtype: fp32, shape: [3]}}
    dynamic: true
    dim_params: "0:0=a|1:0=a"
    expect: conditional
    rules: [nnpa.dimension]

  - name: min_float32-dynamic-unnamed
    target: onnx-mlir-nnpa-2024
    op: nn.min
    inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [3]}}
    outputs: {output: {dtype: fp32, shape: [3]}}
    dynamic: true
    expect: unsupported
    rules: [nnpa.same_shape, broadcast.size]
