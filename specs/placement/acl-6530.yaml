# The Pool2d rows of Compute Library's dynamic-fusion tests, before and after change COMPMID-6530. The validation call
# no longer took an output, so the four rows that are wrong only in theirs were answered "valid", and were removed.
source: Compute Library, the dynamic-fusion test of Pool2d; not run
cases:

  - name: before-1-output-type
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 27, 2]}}
    outputs: {output: {dtype: fp16, shape: [1, 11, 25, 2]}}
    expect: error
    rules: [type.combination]

  - name: removed-1-output-type-is-valid-without-its-output
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 27, 2]}}

  # The comment blames the padding; the output should be [1, 12, 30, 2].
  - name: before-2-wide-pads
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [0, 0, 2, 2], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 27, 2]}}
    outputs: {output: {dtype: fp32, shape: [1, 11, 30, 2]}}
    expect: error
    rules: [output.shape]

  - name: removed-2-wide-pads-is-valid-without-its-output
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [0, 0, 2, 2], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 27, 2]}}

  # The comment blames the padding; the output should be [1, 16, 26, 2].
  - name: before-3-tall-pads
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [2, 2, 0, 0], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 27, 2]}}
    outputs: {output: {dtype: fp32, shape: [1, 16, 25, 2]}}
    expect: error
    rules: [output.shape]

  - name: removed-3-tall-pads-is-valid-without-its-output
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [2, 2, 0, 0], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 27, 2]}}

  # The comment blames the kind of pool, but the type is refused first. The output is wrong too.
  - name: before-4-quantized-l2
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: L2, kernel: [3, 3], layout: NHWC}
    inputs:
      input: {dtype: uint8, shape: [1, 13, 27, 2]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    outputs: {output: {dtype: uint8, shape: [1, 13, 27, 2]}}
    expect: error
    rules: [output.shape, fusion.pool_type]

  - name: after-1-quantized-l2
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: L2, kernel: [3, 3], layout: NHWC}
    inputs:
      input: {dtype: uint8, shape: [1, 13, 27, 2]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    expect: unsupported
    rules: [fusion.pool_type]

  - name: before-5-kernel-covers-the-plane
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [13, 15], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 15, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 1, 5]}}

  - name: after-2-kernel-covers-the-plane
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [13, 15], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 15, 5]}}

  - name: before-6-output-of-a-whole-plane
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: MAX, kernel: [13, 13], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 13, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 2, 5]}}
    expect: error
    rules: [output.shape]

  - name: removed-6-output-of-a-whole-plane-is-valid-without-its-output
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: MAX, kernel: [13, 13], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 13, 5]}}

  - name: before-7-quantized
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], layout: NHWC}
    inputs:
      input: {dtype: uint8, shape: [1, 13, 13, 5]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    outputs: {output: {dtype: uint8, shape: [1, 12, 12, 5]}}
    expect: unsupported
    rules: [fusion.pool_type]

  - name: after-3-quantized
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], layout: NHWC}
    inputs:
      input: {dtype: uint8, shape: [1, 13, 13, 5]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    expect: unsupported
    rules: [fusion.pool_type]

  - name: before-8-whole-plane
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [13, 13], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 13, 5]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 1, 5]}}

  - name: after-4-whole-plane
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [13, 13], layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 13, 13, 5]}}

  - name: before-9-nchw
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [13, 13], layout: NCHW}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 13]}}
    outputs: {output: {dtype: fp32, shape: [1, 5, 1, 1]}}
    expect: unsupported
    rules: [fusion.pool_layout]

  - name: after-5-nchw
    target: acl-dynamic-fusion
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [13, 13], layout: NCHW}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 13]}}
    expect: unsupported
    rules: [fusion.pool_layout]
