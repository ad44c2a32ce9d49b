# The pooling rows of Compute Library's validation tests after change COMPMID-4358, for OpenCL (cl-N) and Neon (neon-N).
# Each names the rule that really refuses it, which is not always the one that the library's comment blames.
source: Compute Library, tests/validation/CL/PoolingLayer.cpp and tests/validation/NEON/PoolingLayer.cpp; not run
cases:

  - name: cl-1-output-type
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp16, shape: [1, 2, 11, 25]}}
    expect: error
    rules: [type.combination]

  # The comment blames the padding; the output should be [1, 2, 12, 30].
  - name: cl-2-wide-pads
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [0, 0, 2, 2], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 11, 30]}}
    expect: error
    rules: [output.shape]

  - name: cl-2-wide-pads-with-the-right-output
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [0, 0, 2, 2], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 12, 30]}}

  # The comment blames the padding; the output should be [1, 2, 16, 26].
  - name: cl-3-tall-pads
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [2, 2, 0, 0], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 16, 25]}}
    expect: error
    rules: [output.shape]

  - name: cl-3-tall-pads-with-the-right-output
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [2, 2, 0, 0], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 16, 26]}}

  # The library stops at the quantized L2; the output is wrong too.
  - name: cl-4-quantized-l2
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: L2, kernel: [3, 3], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs:
      input: {dtype: uint8, shape: [1, 2, 13, 27]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    outputs: {output: {dtype: uint8, shape: [1, 2, 13, 27]}}
    expect: error
    rules: [output.shape, acl.quantized_l2]

  - name: cl-4-quantized-l2-with-the-right-output
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: L2, kernel: [3, 3], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs:
      input: {dtype: uint8, shape: [1, 2, 13, 27]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    outputs: {output: {dtype: uint8, shape: [1, 2, 11, 25]}}
    expect: unsupported
    rules: [acl.quantized_l2]

  - name: cl-5-global-of-an-oblong
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, divisor: INCLUDE_PAD, last_window: KEEP, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 15]}}
    outputs: {output: {dtype: fp32, shape: [1, 5, 1, 1]}}

  - name: cl-6-global-output
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, divisor: INCLUDE_PAD, last_window: KEEP, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 13]}}
    outputs: {output: {dtype: fp32, shape: [1, 5, 2, 2]}}
    expect: error
    rules: [output.shape]

  # The description says NHWC, but the shape follows the tensor's layout. Neon's comment still calls this invalid.
  - name: cl-7-quantized-average
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs:
      input: {dtype: uint8, shape: [1, 5, 13, 13]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    outputs: {output: {dtype: uint8, shape: [1, 5, 12, 12]}}

  - name: cl-8-global
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: AVERAGE, divisor: INCLUDE_PAD, last_window: KEEP, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 13]}}
    outputs: {output: {dtype: fp32, shape: [1, 5, 1, 1]}}

  # This check follows the description, which says NHWC: the height is 1, so no window fits. Before the change,
  # a size below 1 was raised to 1, which gave just this output.
  - name: cl-9-no-window
    target: acl-cl-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], divisor: INCLUDE_PAD, last_window: KEEP, layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 1, 16, 1]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 15, 1]}}
    expect: error
    rules: [window.empty]

  - name: neon-1-output-type
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp16, shape: [1, 2, 11, 25]}}
    expect: error
    rules: [type.combination]

  # The comment speaks of a shrinking window; the output should be [1, 2, 11, 25].
  - name: neon-2-output-height
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 10, 25]}}
    expect: error
    rules: [output.shape]

  # The comment blames the padding; the output should be [1, 2, 12, 30].
  - name: neon-3-wide-pads
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [0, 0, 2, 2], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 11, 30]}}
    expect: error
    rules: [output.shape]

  - name: neon-3-wide-pads-with-the-right-output
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [0, 0, 2, 2], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 12, 30]}}

  # The comment blames the padding; the output should be [1, 2, 16, 26].
  - name: neon-4-tall-pads
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [2, 2, 0, 0], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 16, 25]}}
    expect: error
    rules: [output.shape]

  - name: neon-4-tall-pads-with-the-right-output
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], pad: [2, 2, 0, 0], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 2, 13, 27]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 16, 26]}}

  - name: neon-5-global-of-an-oblong
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, divisor: INCLUDE_PAD, last_window: KEEP, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 15]}}
    outputs: {output: {dtype: fp32, shape: [1, 5, 1, 1]}}

  - name: neon-6-global-output
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: MAX, divisor: INCLUDE_PAD, last_window: KEEP, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 13]}}
    outputs: {output: {dtype: fp32, shape: [1, 5, 2, 2]}}
    expect: error
    rules: [output.shape]

  # The description says NHWC, but the shape follows the tensor's layout. Neon's comment still calls this invalid.
  - name: neon-7-quantized-average
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], divisor: INCLUDE_PAD, last_window: KEEP}
    inputs:
      input: {dtype: uint8, shape: [1, 5, 13, 13]}
      input_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    outputs: {output: {dtype: uint8, shape: [1, 5, 12, 12]}}

  - name: neon-8-global-output-of-another-row
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, divisor: INCLUDE_PAD, last_window: KEEP, global: true}
    inputs: {input: {dtype: fp32, shape: [1, 5, 13, 13]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 11, 25]}}
    expect: error
    rules: [output.shape]

  # This check follows the description, which says NHWC: the height is 1, so no window fits. Before the change,
  # a size below 1 was raised to 1, which gave just this output.
  - name: neon-9-no-window
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: MAX, kernel: [2, 2], divisor: INCLUDE_PAD, last_window: KEEP, layout: NHWC}
    inputs: {input: {dtype: fp32, shape: [1, 1, 16, 1]}}
    outputs: {output: {dtype: fp32, shape: [1, 1, 15, 1]}}
    expect: error
    rules: [window.empty]

  # The run case that the change shrank, and its neighbour.
  - name: run-3x3-has-width-0
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [3, 3], stride: [3, 3], divisor: EXCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 4, 3, 2]}}
    expect: error
    rules: [window.empty]

  - name: run-2x2
    target: acl-neon-2021
    op: nn.pool
    attrs: {kind: AVERAGE, kernel: [2, 2], stride: [3, 3], divisor: EXCLUDE_PAD, last_window: KEEP}
    inputs: {input: {dtype: fp32, shape: [1, 4, 3, 2]}}
    outputs: {output: {dtype: fp32, shape: [1, 4, 1, 1]}}

  - name: run-100x100
    target: acl-neon-2021
    op: nn.pool
    attrs:
      kind: AVERAGE
      kernel: [100, 100]
      stride: [5, 5]
      pad: [50, 50, 50, 50]
      divisor: EXCLUDE_PAD
      last_window: KEEP
    inputs: {input: {dtype: fp32, shape: [2, 3, 52, 60]}}
    outputs: {output: {dtype: fp32, shape: [2, 3, 11, 13]}}
