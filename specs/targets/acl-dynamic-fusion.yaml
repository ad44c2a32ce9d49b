# Read from the library's sources; it was not run. Only Pool2d, Add, Sub and Mul are described. Pool2d infers its
# output, so a wrong one is an error of the operator itself.
version: 1
name: acl-dynamic-fusion
description: Pool2d, Add, Sub and Mul in Arm Compute Library's dynamic fusion, in 2023
source: Compute Library 2b9fa593, GpuPool2d.cpp, and 0ee13afc, ClComponentPool2d.cpp

operators: [nn.pool, nn.add, nn.sub, nn.mul, tosa.avg_pool2d, tosa.max_pool2d, tosa.add, tosa.sub, tosa.mul]

defs:
  - &pools [nn.pool, tosa.avg_pool2d, tosa.max_pool2d]
  - &binary [nn.add, nn.sub, nn.mul, tosa.add, tosa.sub, tosa.mul]
  - &elementwise Compute Library 19844f60, ClComponentElementwiseBinary.cpp

define:
  # For the operators that lack these attributes.
  pad_mode: EXPLICIT
  axis: []

  same_total(i): max(((input.shape[i + 1] - 1) / stride[i]) * stride[i] + kernel[i] - input.shape[i + 1], 0)
  has_scale: op in ['nn.add', 'nn.sub', 'nn.mul'] and given(input1_scale)
  # A shape with the output's rank and four more dimensions of 1. X, Y and Z are the last three.
  ones(n): "[1 for i in range(n)]"
  filled(t): ones(4 + output.rank - t.rank) + t.shape
  is_broadcast(i): any(filled(t)[i] != filled(output)[i] for t in inputs)

rules:
  - id: fusion.pool_type
    ops: *pools
    summary: a pool takes F16 or F32
    require: input.dtype in [fp16, fp32]
    message: the input is {input.dtype}, not fp16 or fp32

  - id: fusion.pool_layout
    ops: [nn.pool]
    summary: a pool takes NHWC
    require: layout == NHWC and input.rank == 4
    message: the input is {layout} of rank {input.rank}, not NHWC of rank 4
    hint: transpose it

  - id: fusion.pool_kind
    ops: [nn.pool]
    summary: the pools are MAX, without indices, and AVG; L2 meets an assertion once its type has passed
    when: input.dtype in [fp16, fp32]
    require: kind in [MAX, AVERAGE] and not given(indices)
    message: there is no {kind} pool{' with indices' if given(indices) else ''}

  - id: fusion.pool_dilation
    ops: [nn.pool]
    summary: a pool has no dilation
    require: all(d == 1 for d in dilation)
    message: dilation is {dilation}

  - id: fusion.pool_divisor
    ops: [nn.pool]
    summary: exclude_padding is true, with or without pads
    require: divisor == EXCLUDE_PAD
    message: divisor is {divisor}
    hint: use EXCLUDE_PAD, which is the same where there are no pads

  - id: fusion.pool_ceil
    ops: [nn.pool]
    summary: output sizes round down
    require: not ceil_mode
    message: ceil_mode is set

  - id: fusion.pool_pads
    ops: *pools
    summary: opposite pads are equal; the library would copy bottom and right from top and left without a word
    require: >-
      all(same_total(i) % 2 == 0 if pad_mode in [SAME_UPPER, SAME_LOWER] else pad[2 * i] == pad[2 * i + 1]
          for i in range(len(kernel)))
    message: pad {pad} in mode {pad_mode} differs between opposite sides
    hint: pad the input in an operator of its own

  - id: fusion.add_type
    ops: [nn.add, nn.sub, tosa.add, tosa.sub]
    summary: Add and Sub take F32, F16, S32, S16 or U8, and nothing quantized
    require: input1.dtype in [fp32, fp16, int32, int16, uint8] and not has_scale
    message: the inputs are {'quantized ' if has_scale else ''}{input1.dtype}
    source: *elementwise

  - id: fusion.mul_type
    ops: [nn.mul, tosa.mul]
    summary: Mul takes F32 or F16
    require: input1.dtype in [fp32, fp16]
    message: the inputs are {input1.dtype}, not fp32 or fp16
    source: Compute Library 59005bf0, GpuMul.cpp

  - id: fusion.empty
    ops: [nn.add, nn.sub, nn.mul]
    summary: no input is empty
    require: all(not known(t.rank) or all(not known(size) or size >= 1 for size in t.shape) for t in inputs)
    message: an input is empty, among {[t.shape for t in inputs]}
    source: *elementwise

  - id: fusion.broadcast_alignment
    ops: [nn.add, nn.sub, nn.mul]
    summary: shapes are aligned at their innermost dimension
    when: given(axis)
    require: axis[0] in [input1.rank - input2.rank, -input2.rank]
    message: input2 is aligned at axis {axis[0]}
    hint: reshape input2 to the rank of input1
    source: *elementwise

  - id: fusion.broadcast_both
    ops: *binary
    summary: one input already has the result's shape
    require: any(filled(t) == filled(output) for t in inputs)
    message: both {input1.shape} and {input2.shape} are broadcast to {output.shape}
    hint: expand one input
    source: *elementwise

  - id: fusion.broadcast_yz
    ops: *binary
    summary: the second and third innermost dimensions, Y and Z, are both broadcast or both not
    require: is_broadcast(-2) == is_broadcast(-3)
    message: between {input1.shape} and {input2.shape}, only one of Y and Z is broadcast
    hint: expand the smaller input along that dimension
    source: *elementwise

  - id: fusion.broadcast_batch
    ops: *binary
    summary: nothing beyond the three innermost dimensions is broadcast
    require: filled(input1)[:-3] == filled(input2)[:-3]
    message: "{input1.shape} and {input2.shape} differ beyond their three innermost dimensions"
    hint: expand the smaller input along the batch
    source: *elementwise
