# Compute Library's other rules on pooling, just inside and just past.
source: Compute Library, CpuPoolingKernel.cpp, ClPoolingKernel.cpp and GpuPool2d.cpp; not run
cases:

  - name: l2-of-fp16
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: L2, kernel: [2, 2]}
    inputs: {input: {dtype: fp16, shape: [1, 1, 8, 8]}}
    inside: [target.operator, acl.pool_type, acl.pool_axes, acl.pool_dilation, acl.pool_kind, acl.quantized_l2]

  - name: no-softmax
    target: acl-cl-2021
    op: nn.softmax
    inputs: {input: {dtype: fp32, shape: [4]}}
    expect: unsupported
    rules: [target.operator]

  - name: bf16
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2]}
    inputs: {input: {dtype: bf16, shape: [1, 1, 8, 8]}}
    expect: unsupported
    rules: [acl.pool_type]

  - name: three-axes
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 8, 8, 8]}}
    expect: unsupported
    rules: [acl.pool_axes]

  - name: dilation
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], dilation: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 8, 8]}}
    expect: unsupported
    rules: [acl.pool_dilation]

  - name: p-norm
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: LP, kernel: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 8, 8]}}
    expect: unsupported
    rules: [acl.pool_kind]

  - name: indices-of-2x2
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 8, 8]}}
    outputs: {output: {}, indices: {}}
    inside: [acl.pool_indices]

  - name: indices-of-3x3
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [3, 3]}
    inputs: {input: {dtype: fp32, shape: [1, 1, 8, 8]}}
    outputs: {output: {}, indices: {}}
    expect: unsupported
    rules: [acl.pool_indices]

  - name: cl-counts-quantized-padding
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], pad: [1, 1, 1, 1], layout: NHWC, divisor: INCLUDE_PAD}
    inputs:
      input: {dtype: uint8, shape: [1, 8, 8, 2]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}

  - name: neon-does-not
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], pad: [1, 1, 1, 1], layout: NHWC, divisor: INCLUDE_PAD}
    inputs:
      input: {dtype: uint8, shape: [1, 8, 8, 2]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    expect: unsupported
    rules: [acl.quantized_padding]

  - name: neon-without-pads
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], layout: NHWC, divisor: INCLUDE_PAD}
    inputs:
      input: {dtype: uint8, shape: [1, 8, 8, 2]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    inside: [acl.quantized_padding]

  - name: neon-in-nchw
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], pad: [1, 1, 1, 1], layout: NCHW, divisor: INCLUDE_PAD}
    inputs:
      input: {dtype: uint8, shape: [1, 2, 8, 8]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    inside: [acl.quantized_padding]

  - name: neon-excluding-pads
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], pad: [1, 1, 1, 1], layout: NHWC, divisor: EXCLUDE_PAD}
    inputs:
      input: {dtype: uint8, shape: [1, 8, 8, 2]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    inside: [acl.quantized_padding]

  - name: fusion-fp16
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], layout: NHWC}
    inputs: {input: {dtype: fp16, shape: [1, 8, 8, 2]}}
    inside: [fusion.pool_type, fusion.pool_layout, fusion.pool_kind, fusion.pool_dilation]

  - name: fusion-equal-pads
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], pad: [1, 1, 2, 2], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    inside: [fusion.pool_divisor, fusion.pool_ceil, fusion.pool_pads]

  - name: fusion-l2
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: L2, kernel: [2, 2], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    expect: unsupported
    rules: [fusion.pool_kind]

  - name: fusion-dilation
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], layout: NHWC, dilation: [2, 2]}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    expect: unsupported
    rules: [fusion.pool_dilation]

  - name: fusion-counts-pads
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], layout: NHWC, divisor: INCLUDE_PAD}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    expect: unsupported
    rules: [fusion.pool_divisor]

  - name: fusion-ceil
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], stride: [2, 2], layout: NHWC, ceil_mode: true}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    expect: unsupported
    rules: [fusion.pool_ceil]

  - name: fusion-unequal-pads
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], pad: [1, 1, 0, 1], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    expect: unsupported
    rules: [fusion.pool_pads]

  - name: fusion-same-with-an-odd-pad
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], layout: NHWC, pad_mode: SAME_UPPER}
    inputs: {input: {dtype: fp32, shape: [1, 8, 8, 2]}}
    expect: unsupported
    rules: [fusion.pool_pads]
