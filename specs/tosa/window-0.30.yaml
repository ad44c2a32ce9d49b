source: TOSA 0.30.0, tensor operators. The values are worked out from its pseudocode.
defs:
  - &old {tosa_version: "0.30"}
  - &pool_attrs {kernel: [2, 2], stride: [2, 2], pad: [0, 0, 0, 0]}
  - &max_pool {<<: *old, op: tosa.max_pool2d, attrs: *pool_attrs, inputs: {input: {dtype: fp32, shape: [1, 4, 4, 1]}}}
  - &avg_pool {<<: *max_pool, op: tosa.avg_pool2d}
  - &conv_attrs {stride: [3, 1], dilation: [2, 1], pad: [0, 0, 0, 0]}
  - &conv_in
    input: {dtype: fp32, shape: [1, 32, 1, 1]}
    weight: {dtype: fp32, shape: [2, 3, 1, 1]}
    bias: {dtype: fp32, shape: [2]}
  - &conv {<<: *old, op: tosa.conv2d, attrs: *conv_attrs, inputs: *conv_in}
  - &odd_input {dtype: fp32, shape: [1, 33, 1, 1]}
  - &depthwise_in {<<: *conv_in, weight: {dtype: fp32, shape: [3, 1, 1, 2]}}
  - &conv3d_in
    input: {dtype: fp32, shape: [1, 5, 1, 1, 1]}
    weight: {dtype: fp32, shape: [1, 3, 1, 1, 1]}
    bias: {dtype: fp32, shape: [1]}
  - &conv3d {<<: *old, op: tosa.conv3d, attrs: {stride: [2, 1, 1], dilation: [1, 1, 1], pad: [0, 0, 0, 0, 0, 0]}}
  # Without crops, inputs 1, 2, 3 at stride 2 under taps 1, 10, 100 give 1, 10, 102, 20, 203, 30, 300.
  - &column
    input: {dtype: fp32, shape: [1, 3, 1, 1], data: [1, 2, 3]}
    weight: {dtype: fp32, shape: [1, 3, 1, 1], data: [1, 10, 100]}
    bias: {dtype: fp32, data: [0]}
  - &crop_attrs {stride: [2, 1], out_pad: [1, 1, 0, 0]}
  - &transposed {<<: *old, op: tosa.transpose_conv2d, attrs: *crop_attrs, inputs: *column, tolerance: exact}
  - &cropped {output: {dtype: fp32, shape: [1, 5, 1, 1], data: [10, 102, 20, 203, 30]}}
  - &point_attrs {stride: [1, 1], dilation: [1, 1], pad: [0, 0, 0, 0]}
  - &point_in
    input: {dtype: int8, shape: [1, 1, 1, 1], data: [5]}
    weight: {dtype: int8, shape: [1, 1, 1, 1], data: [7]}
    bias: {dtype: int32, data: [100]}
  - &half {input: {dtype: fp16, shape: [1, 4, 4, 1]}}
cases:
  # The pools' size
  - {name: pool-divides-exactly, <<: *max_pool, rules: [], inside: [window.inexact, version.carry],
     outputs: {output: {shape: [1, 2, 2, 1]}}}
  - {name: pool-leaves-a-remainder, <<: *max_pool, expect: error, rules: [window.inexact],
     inputs: {input: {dtype: fp32, shape: [1, 5, 4, 1]}}}

  # The convolutions' size
  - {name: conv2d-divides-exactly, <<: *conv, outputs: {output: {shape: [1, 10, 1, 2]}}}
  - {name: conv2d-leaves-a-remainder, <<: *conv, expect: error, rules: [window.inexact],
     inputs: {<<: *conv_in, input: *odd_input}}
  - {name: depthwise-divides-exactly, <<: *conv, op: tosa.depthwise_conv2d, inputs: *depthwise_in,
     outputs: {output: {shape: [1, 10, 1, 2]}}}
  - {name: depthwise-leaves-a-remainder, <<: *conv, op: tosa.depthwise_conv2d, expect: error, rules: [window.inexact],
     inputs: {<<: *depthwise_in, input: *odd_input}}
  - {name: conv3d-divides-exactly, <<: *conv3d, inputs: *conv3d_in, outputs: {output: {shape: [1, 2, 1, 1, 1]}}}
  - {name: conv3d-leaves-a-remainder, <<: *conv3d, expect: error, rules: [window.inexact],
     inputs: {<<: *conv3d_in, input: {dtype: fp32, shape: [1, 6, 1, 1, 1]}}}

  # The length of out_pad
  - {name: four-out-pads, <<: *transposed, attrs: {stride: [2, 1], out_pad: [0, 0, 0, 0]},
     outputs: {output: {dtype: fp32, shape: [1, 7, 1, 1], data: [1, 10, 102, 20, 203, 30, 300]}}}
  - {name: two-out-pads, <<: *transposed, attrs: {stride: [2, 1], out_pad: [0, 0]}, expect: error,
     rules: [attribute.length]}

  # The sign of out_pad, and the output's size
  - {name: positive-out-pad-crops, <<: *transposed, outputs: *cropped}
  - {name: positive-out-pad-does-not-enlarge, <<: *transposed, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 9, 1, 1]}}}
  - {name: carried-to-1.0.2, <<: *transposed, tosa_version: 1.0.2, outputs: *cropped,
     attrs: {stride: [2, 1], out_pad: [-1, -1, 0, 0], acc_type: fp32}}
  - {name: one-row-is-left, <<: *transposed, attrs: {stride: [2, 1], out_pad: [2, 4, 0, 0]},
     outputs: {output: {dtype: fp32, shape: [1, 1, 1, 1], data: [102]}}}
  - {name: no-row-is-left, <<: *transposed, attrs: {stride: [2, 1], out_pad: [3, 4, 0, 0]}, expect: error,
     rules: [window.empty]}

  # Where a tap lands: at i * stride - top + k.
  - {name: taps-move-up-by-the-top-pad, <<: *transposed, attrs: {stride: [2, 1], out_pad: [2, 0, 0, 0]},
     outputs: {output: {dtype: fp32, shape: [1, 5, 1, 1], data: [102, 20, 203, 30, 300]}}}
  - {name: taps-do-not-move-down, <<: *transposed, attrs: {stride: [2, 1], out_pad: [2, 0, 0, 0], out_shape: [1, 9, 1, 1]},
     expect: error, rules: [version.out_shape]}

  # The bound on out_pad
  - {name: out-pad-may-pass-the-kernel, <<: *transposed, attrs: {stride: [2, 1], out_pad: [3, 0, 0, 0]},
     outputs: {output: {dtype: fp32, shape: [1, 4, 1, 1], data: [20, 203, 30, 300]}}}
  - {name: out-pad-may-not-be-negative, <<: *transposed, attrs: {stride: [2, 1], out_pad: [-1, -1, 0, 0]},
     expect: error, rules: [window.pad_negative]}

  # out_shape
  - {name: out-shape-agrees, <<: *transposed, attrs: {<<: *crop_attrs, out_shape: [1, 5, 1, 1]}, outputs: *cropped,
     inside: [version.out_shape]}
  - {name: out-shape-disagrees, <<: *transposed, attrs: {<<: *crop_attrs, out_shape: [1, 6, 1, 1]}, expect: error,
     rules: [version.out_shape]}

  # No dilation on the transposed convolution
  - {name: transposed-without-dilation, <<: *transposed, rules: [version.carry],
     inputs: {<<: *column, input: {dtype: fp32, shape: [1, 3, 1, 1]}}}
  - {name: transposed-with-dilation, <<: *transposed, attrs: {<<: *crop_attrs, dilation: [1, 1]}, expect: error,
     rules: [argument.unknown]}

  # Zero points are attributes
  - {name: conv-zero-points, <<: *conv, attrs: {<<: *point_attrs, input_zp: 2, weight_zp: -1}, inputs: *point_in,
     outputs: {output: {dtype: int32, shape: [1, 1, 1, 1], data: [124]}}}
  - {name: pool-zero-points, <<: *avg_pool, attrs: {<<: *pool_attrs, input_zp: 1, output_zp: 10},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [2, 4, 6, 8]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 1, 1], data: [14]}}}
  - {name: zero-point-of-a-float, <<: *conv, attrs: {<<: *conv_attrs, input_zp: 1}, expect: error,
     rules: [zero_point.nonzero]}
  - {name: zero-point-outside-int8, <<: *conv, attrs: {<<: *point_attrs, weight_zp: 128}, inputs: *point_in,
     expect: error, rules: [attribute.value]}
  - {name: zero-point-given-twice, <<: *conv, attrs: {<<: *point_attrs, input_zp: 2}, expect: error,
     rules: [version.argument], inputs: {<<: *point_in, input_zp: {dtype: int8, data: [2]}}}
  - name: zero-point-that-varies
    <<: *old
    expect: error
    rules: [version.argument]
    inputs: {x: {dtype: int8, shape: [1, 2, 2, 1]}, zp: {dtype: int8, shape: [1]}}
    outputs: [y]
    graph: {nodes: [{op: tosa.avg_pool2d, attrs: *pool_attrs, inputs: [x, zp], outputs: [y]}]}

  # The bias's length
  - {name: a-bias-for-each-channel, <<: *conv, inside: [conv.bias]}
  - {name: one-bias-for-all, <<: *conv, inputs: {<<: *conv_in, bias: {dtype: fp32, shape: [1]}}, expect: error,
     rules: [conv.bias]}

  # No choice of accumulator
  - {name: no-acc-type, <<: *avg_pool, inputs: *half}
  - {name: the-implied-acc-type, <<: *avg_pool, attrs: {<<: *pool_attrs, acc_type: fp16}, inputs: *half,
     inside: [version.argument]}
  - {name: a-wider-acc-type, <<: *avg_pool, attrs: {<<: *pool_attrs, acc_type: fp32}, inputs: *half, expect: error,
     rules: [version.argument]}

  # No other attributes
  - {name: the-implied-nan-mode, <<: *max_pool, attrs: {<<: *pool_attrs, nan_mode: PROPAGATE}}
  - {name: another-nan-mode, <<: *max_pool, attrs: {<<: *pool_attrs, nan_mode: IGNORE}, expect: error,
     rules: [version.argument]}
  - {name: a-local-bound, <<: *conv, attrs: {<<: *conv_attrs, local_bound: true}, expect: error,
     rules: [version.argument]}

  # No levels
  - &wide {name: past-level-8k, <<: *max_pool, attrs: {kernel: [8193, 1], stride: [8193, 1], pad: [0, 0, 0, 0]},
           inputs: {input: {dtype: fp32, shape: [1, 8193, 1, 1]}}, rules: [version.carry]}
  - {<<: *wide, name: past-level-8k-in-1.0.2, tosa_version: 1.0.2, expect: unpredictable,
     rules: [level.kernel, level.stride]}
  - {name: a-stride-has-only-a-lower-limit, <<: *max_pool, attrs: {<<: *pool_attrs, stride: [0, 2]}, expect: error,
     rules: [window.stride]}
