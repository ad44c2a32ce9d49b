# The rows of the dynamic-fusion test of Add, and the rest of its rules on types and broadcasting. X is the innermost
# dimension, then Y, then Z.
source: Compute Library 1243d042, the dynamic-fusion test of Add, and ClComponentElementwiseBinary.cpp; not run
cases:

  - name: fp32
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [2, 13, 32]}, input2: {dtype: fp32, shape: [2, 13, 32]}}
    inside: [target.operator, fusion.add_type, fusion.empty]

  - name: int16
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: int16, shape: [2, 13, 32]}, input2: {dtype: int16, shape: [2, 13, 32]}}
    inside: [fusion.add_type]

  - name: int32
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: int32, shape: [2, 13, 32]}, input2: {dtype: int32, shape: [2, 13, 32]}}
    inside: [fusion.add_type]

  - name: batch
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [2, 2, 13, 32]}, input2: {dtype: fp32, shape: [2, 2, 13, 32]}}
    inside: [fusion.broadcast_batch]

  - name: y-and-z-of-input1
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [1, 1, 32]}, input2: {dtype: fp32, shape: [2, 13, 32]}}
    inside: [fusion.broadcast_yz, fusion.broadcast_both]

  - name: y-and-z-of-input2
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [2, 13, 32]}, input2: {dtype: fp32, shape: [1, 1, 32]}}
    inside: [fusion.broadcast_yz]

  - name: two-types
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [2, 13, 32]}, input2: {dtype: fp16, shape: [2, 13, 32]}}
    expect: error
    rules: [type.combination]

  - name: qasymm8
    target: acl-dynamic-fusion
    op: nn.add
    inputs:
      input1: {dtype: uint8, shape: [2, 13, 32]}
      input2: {dtype: uint8, shape: [2, 13, 32]}
      input1_scale: {dtype: fp32, data: [0.5]}
      input2_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    expect: unsupported
    rules: [fusion.add_type]

  - name: qasymm8-signed
    target: acl-dynamic-fusion
    op: nn.add
    inputs:
      input1: {dtype: int8, shape: [2, 13, 32]}
      input2: {dtype: int8, shape: [2, 13, 32]}
      input1_scale: {dtype: fp32, data: [0.5]}
      input2_scale: {dtype: fp32, data: [0.5]}
      output_scale: {dtype: fp32, data: [0.5]}
    expect: unsupported
    rules: [fusion.add_type]

  - name: other-sizes
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [2, 13, 32]}, input2: {dtype: fp32, shape: [2, 11, 48]}}
    expect: error
    rules: [broadcast.size]

  - name: y-alone
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [3, 23, 15]}, input2: {dtype: fp32, shape: [3, 1, 15]}}
    expect: unsupported
    rules: [fusion.broadcast_yz]

  - name: z-alone
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: int16, shape: [9, 8, 3]}, input2: {dtype: int16, shape: [1, 8, 3]}}
    expect: unsupported
    rules: [fusion.broadcast_yz]

  # Beyond the rows of that test.
  - name: y-with-a-z-of-1
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [1, 13, 32]}, input2: {dtype: fp32, shape: [1, 1, 32]}}
    expect: unsupported
    rules: [fusion.broadcast_yz]

  - name: uint8-without-a-scale
    target: acl-dynamic-fusion
    op: nn.sub
    inputs: {input1: {dtype: uint8, shape: [2, 13, 32]}, input2: {dtype: uint8, shape: [2, 13, 32]}}
    inside: [fusion.add_type]

  - name: mul-of-fp16
    target: acl-dynamic-fusion
    op: nn.mul
    inputs: {input1: {dtype: fp16, shape: [2, 13, 32]}, input2: {dtype: fp16, shape: [2, 13, 32]}}
    inside: [fusion.mul_type]

  - name: mul-of-int32
    target: acl-dynamic-fusion
    op: nn.mul
    inputs: {input1: {dtype: int32, shape: [2, 13, 32]}, input2: {dtype: int32, shape: [2, 13, 32]}}
    expect: unsupported
    rules: [fusion.mul_type]

  - name: no-division
    target: acl-dynamic-fusion
    op: nn.div
    inputs: {input1: {dtype: fp32, shape: [2, 13, 32]}, input2: {dtype: fp32, shape: [2, 13, 32]}}
    expect: unsupported
    rules: [target.operator]

  - name: empty
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [0, 32]}, input2: {dtype: fp32, shape: [0, 32]}}
    expect: unsupported
    rules: [fusion.empty]

  - name: both-inputs
    target: acl-dynamic-fusion
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [2, 13, 1]}, input2: {dtype: fp32, shape: [1, 1, 32]}}
    expect: unsupported
    rules: [fusion.broadcast_both]

  - name: along-the-batch
    target: acl-dynamic-fusion
    op: tosa.add
    inputs: {input1: {dtype: fp32, shape: [2, 2, 13, 32]}, input2: {dtype: fp32, shape: [1, 2, 13, 32]}}
    expect: unsupported
    rules: [fusion.broadcast_batch]

  - name: aligned-at-x
    target: acl-dynamic-fusion
    op: nn.add
    attrs: {axis: 2}
    inputs: {input1: {dtype: fp32, shape: [2, 13, 32]}, input2: {dtype: fp32, shape: [32]}}
    inside: [fusion.broadcast_alignment]

  - name: aligned-at-z
    target: acl-dynamic-fusion
    op: nn.add
    attrs: {axis: 0}
    inputs: {input1: {dtype: fp32, shape: [4, 4, 4]}, input2: {dtype: fp32, shape: [4]}}
    expect: unsupported
    rules: [fusion.broadcast_alignment]

  - name: neon-y-alone
    target: acl-neon-2021
    op: nn.add
    inputs: {input1: {dtype: fp32, shape: [3, 23, 15]}, input2: {dtype: fp32, shape: [3, 1, 15]}}
