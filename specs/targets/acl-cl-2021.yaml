# Read from the library's sources; it was not run. Only pooling and the general broadcast rule are described: the types
# of add, sub and mul are not checked. Output sizes below 1, wrong outputs and shapes that do not broadcast are errors
# of the operators themselves. The library's exclude_padding is false by default, which is divisor INCLUDE_PAD.
version: 1
name: acl-cl-2021
description: pooling and broadcasting in Arm Compute Library's OpenCL back end, in 2021
source: Compute Library afcbb8f4, ClPoolingKernel.cpp

operators: [nn.pool, nn.add, nn.sub, nn.mul, tosa.avg_pool2d, tosa.max_pool2d, tosa.add, tosa.sub, tosa.mul]

define:
  quantized: input.dtype in [uint8, int8]

rules:
  - id: acl.pool_type
    ops: [nn.pool, tosa.avg_pool2d, tosa.max_pool2d]
    summary: a pool takes QASYMM8, QASYMM8_SIGNED, F16 or F32
    require: input.dtype in [uint8, int8, fp16, fp32]
    message: the input is {input.dtype}, not uint8, int8, fp16 or fp32

  - id: acl.pool_axes
    ops: [nn.pool]
    summary: a pool has two spatial axes
    require: input.rank == 4
    message: the input has rank {input.rank}, not 4
    hint: reshape it to two spatial axes

  - id: acl.pool_dilation
    ops: [nn.pool]
    summary: a pool has no dilation
    require: all(d == 1 for d in dilation)
    message: dilation is {dilation}

  - id: acl.pool_kind
    ops: [nn.pool]
    summary: the pools are MAX, AVG and L2, which is a root mean square
    require: kind in [MAX, AVERAGE, L2]
    message: there is no {kind} pool

  - id: acl.quantized_l2
    ops: [nn.pool]
    summary: L2 pooling is not quantized
    require: not (kind == L2 and quantized)
    message: there is no L2 pool of {input.dtype}
    hint: dequantize the input

  - id: acl.pool_indices
    ops: [nn.pool]
    summary: only a float maximum of 2 by 2 has indices
    when: given(indices)
    require: not quantized and kernel == [2, 2]
    message: indices need a float input and kernel [2, 2], not {input.dtype} and {kernel}
