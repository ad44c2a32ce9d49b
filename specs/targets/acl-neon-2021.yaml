# Read from the library's sources; it was not run. These are the generic kernel's rules, which are OpenCL's and one
# more. On AArch64 an assembly kernel is tried first for NHWC, and may take what they refuse.
version: 1
name: acl-neon-2021
description: pooling and broadcasting in Arm Compute Library's Neon back end, in 2021
source: Compute Library afcbb8f4, CpuPoolingKernel.cpp
extends: acl-cl-2021

define:
  padded: sum(pad) > 0 or (pad_mode in [SAME_UPPER, SAME_LOWER] and any(k > 1 for k in kernel))

rules:
  - {id: acl.pool_type, source: &neon "Compute Library afcbb8f4, CpuPoolingKernel.cpp"}
  - {id: acl.pool_axes, source: *neon}
  - {id: acl.pool_dilation, source: *neon}
  - {id: acl.pool_kind, source: *neon}
  - {id: acl.quantized_l2, source: *neon}
  - {id: acl.pool_indices, source: "Compute Library 7dcb9fad, CpuPoolingKernel.cpp"}

  - id: acl.quantized_padding
    ops: [nn.pool]
    summary: a quantized average in NHWC does not count padding
    when: quantized and kind == AVERAGE and layout == NHWC and padded
    require: divisor == EXCLUDE_PAD
    message: divisor {divisor} counts the padding of an NHWC tensor of {input.dtype}
    hint: use divisor EXCLUDE_PAD, or NCHW
