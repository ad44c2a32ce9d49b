# Read from zDNN's sources and from the limits that onnx-mlir records. Nothing was run on the hardware.
# zDNN's quantized operators are not described.
version: 1
name: zdnn-z16
description: IBM's NNPA on z16, called through zDNN
source: zDNN f261454, README.md and tensor_verify.c
compute_type: dlfloat16

# Some work is left to the caller: a bias of zeros where there is none, transposing Gemm's matrices, and folding a batch
# normalization's statistics into one factor and one addend.
operators: [
  nn.pool, nn.conv, nn.mean, nn.softmax, nn.log_softmax, nn.batch_norm, nn.matmul, nn.gemm, nn.lstm, nn.gru,
  nn.add, nn.sub, nn.mul, nn.div, nn.min, nn.max, nn.relu, nn.clip, nn.tanh, nn.sigmoid, nn.log, nn.exp,
  tosa.avg_pool2d, tosa.max_pool2d, tosa.conv2d, tosa.matmul,
  tosa.add, tosa.sub, tosa.mul, tosa.minimum, tosa.maximum, tosa.clamp, tosa.tanh, tosa.sigmoid, tosa.log, tosa.exp]

defs:
  - &pools [nn.pool, tosa.avg_pool2d, tosa.max_pool2d]
  - &convolutions [nn.conv, tosa.conv2d]
  - &windows [nn.pool, tosa.avg_pool2d, tosa.max_pool2d, nn.conv, tosa.conv2d]

define:
  limits: [32768, 32768, 32768, 32768]  # e4, e3, e2, e1
  matmul_ranks: [[2, 2], [3, 3], [3, 2]]

  # For the operators that lack these attributes.
  layout: NHWC
  weight_layout: OHWI
  pad_mode: EXPLICIT
  kernel: []

  # The device sees every tensor as [e4, e3, e2, e1], with the channels last.
  mean_over(y, x): >-
    given(axes) and len(axes.values) == 2 and all(a in [b % 4 for b in axes.values] for a in [y, x])
  channels_first: >-
    mean_over(2, 3) if op == 'nn.mean' else axis in [1, -3] if op == 'nn.batch_norm' else layout == NCHW
  plane(t): t.shape[2:] if channels_first else t.shape[1:-1]
  channels(t): t.shape[1] if channels_first else t.shape[-1]
  seen(t): t.shape[:1] + plane(t) + [channels(t)] if t.rank == 4 else ([1, 1, 1, 1] + t.shape)[-4:]
  stored: >-
    [seen(input), (window + [channels(input), channels(output)])[-4:], seen(output)] if op in ['nn.conv', 'tosa.conv2d']
    else [[1, 1, output.shape[0], inner], [1, 1, inner, output.shape[1]], seen(output)] if op == 'nn.gemm'
    else [steps(input), gates(weight), gates(recurrence)] if op in ['nn.lstm', 'nn.gru']
    else [[product(input.shape[:axis])] + ([1, 1, 1] + input.shape[axis:])[-3:]] if op == 'nn.layer_norm'
    else [seen(t) for t in inputs + outputs]
  steps(t): t.shape[:1] + [1] + t.shape[1:]
  # Each gate's columns are padded to a multiple of 64.
  gates(t): "[t.shape[0], 1, t.shape[2], (4 if op == 'nn.lstm' else 3) * ceil_div(recurrence.shape[2], 64) * 64]"
  usual_activations: "[SIGMOID, TANH, TANH] if op == 'nn.lstm' else [SIGMOID, TANH]"
  inner: A.shape[0 if transpose_a else 1]
  ceil_div(a, b): (a + (b - 1)) / b
  bytes(e): e[0] * e[1] * ceil_div(e[2], 32) * ceil_div(e[3], 64) * 4096

  weight_plane: >-
    weight.shape[1:-1] if weight_layout in [OHWI, IHWO] else
    weight.shape[:-2] if weight_layout in [HWIO, HWOI, HWIM] else weight.shape[2:]
  window: >-
    kernel if given(kernel) else weight_plane if op in ['nn.conv', 'tosa.conv2d'] else plane(input)
  axes_of_window: range(len(window))
  same_total(i): >-
    window[i] - 1 if stride[i] == 1 else
    max((ceil_div(plane(input)[i], stride[i]) - 1) * stride[i] + window[i] - plane(input)[i], 0)
  unpadded: all(same_total(i) == 0 for i in axes_of_window) if pad_mode in [SAME_UPPER, SAME_LOWER] else sum(pad) == 0
  # With strides of 0, the device takes one window over the whole plane, under other limits.
  whole_plane: unpadded and window == plane(input)

  lower: min_val if op == 'tosa.clamp' else min.values[0] if given(min) else min_val
  upper: max_val if op == 'tosa.clamp' else max.values[0] if given(max) else max_val

rules:
  - id: zdnn.type
    summary: tensors are converted to DLFLOAT16 from fp32, fp16 or bf16
    require: all(t.dtype in [fp32, fp16, bf16] for t in inputs)
    message: the inputs are {[t.dtype for t in inputs]}, not fp32, fp16 or bf16
    hint: compute in fp32

  - id: zdnn.rank
    summary: a tensor has at most four dimensions
    require: all(t.rank <= 4 for t in inputs + outputs)
    message: the inputs have ranks {[t.rank for t in inputs]}; the device has four dimensions
    hint: merge dimensions

  - id: zdnn.empty
    summary: every dimension is at least 1
    require: all(not known(t.rank) or all(not known(size) or size >= 1 for size in t.shape) for t in inputs)
    message: an input is empty, among {[t.shape for t in inputs]}

  - id: zdnn.dimension
    summary: each of a tensor's four dimensions is within the machine's limit
    require: all(all(e[i] <= limits[i] for e in stored) for i in range(4))
    message: the device sees the tensors as {stored}, and its limits are {limits}
    hint: split the operator along the dimension that is too large
    source: onnx-mlir ec744fe6, NNPALimit.hpp

  - id: zdnn.bytes
    summary: a tensor, stored in pages of 32 by 64 elements, has at most 2^32 bytes
    require: all(bytes(e) <= 0x100000000 for e in stored)
    message: stored in pages, the tensors take {[bytes(e) for e in stored]} bytes, and the limit is 4294967296
    hint: split the batch, or make the two innermost dimensions the large ones
    source: zDNN f261454, allochelper.c; onnx-mlir ec744fe6, NNPALimit.hpp

  - id: zdnn.window_rank
    ops: [nn.pool, nn.conv]
    summary: pools and convolutions have two spatial axes
    require: input.rank == 4
    message: the input has rank {input.rank}, not 4
    hint: reshape it to two spatial axes

  - id: zdnn.padding
    ops: *windows
    summary: the padding is VALID (none) or SAME (with the odd unit at the end)
    require: >-
      pad_mode in [VALID, SAME_UPPER] or (
      all(same_total(i) % 2 == 0 for i in axes_of_window) if pad_mode == SAME_LOWER else
      sum(pad) == 0 or all(pad[2 * i] - pad[2 * i + 1] in [0, -1] and
                           same_total(i) == pad[2 * i] + pad[2 * i + 1] for i in axes_of_window))
    message: >-
      pad {pad} in mode {pad_mode} is neither VALID nor SAME, which pads by
      {[same_total(i) for i in axes_of_window]} in all, with the odd unit at the end
    hint: pad the input in an operator of its own

  - id: zdnn.dilation
    ops: [nn.pool, nn.conv, tosa.conv2d]
    summary: there is no dilation
    require: all(d == 1 for d in dilation)
    message: dilation is {dilation}

  - id: zdnn.pool_kind
    ops: [nn.pool]
    summary: a pool takes the maximum, without indices, or the average
    require: kind in [MAX, AVERAGE] and not given(indices)
    message: there is no {kind} pool{' with indices' if given(indices) else ''}

  - id: zdnn.pool_ceil
    ops: [nn.pool]
    summary: there is no ceil mode
    require: not ceil_mode
    message: ceil_mode is set
    hint: use pad_mode SAME_UPPER, if it gives the same windows

  - id: zdnn.pool_divisor
    ops: [nn.pool]
    summary: an average counts real elements only
    when: kind == AVERAGE
    require: divisor == EXCLUDE_PAD or unpadded
    message: divisor {divisor} counts the padding
    hint: pad the input in an operator of its own

  - id: zdnn.pool_kernel
    ops: *pools
    summary: a pool's kernel is at most 64, unless it covers the plane (code F002)
    require: all(k <= 64 for k in window) or whole_plane
    message: kernel {window} is above 64

  - id: zdnn.pool_stride
    ops: *pools
    summary: a pool's stride is at most 30 (code F003)
    require: all(s <= 30 for s in stride) or whole_plane
    message: stride {stride} is above 30

  - id: zdnn.pool_plane
    ops: [nn.pool, tosa.avg_pool2d, tosa.max_pool2d, nn.mean]
    summary: the height and width of a pool's or a mean's input are at most 1024 (codes F001 and F004)
    when: op != 'nn.mean' or mean_over(1, 2) or mean_over(2, 3)
    require: all(size <= 1024 for size in plane(input))
    message: height and width {plane(input)} are above 1024
    hint: pool the plane in tiles

  - id: zdnn.mean_axes
    ops: [nn.mean]
    summary: a mean is over the height and width of a rank-4 tensor
    require: input.rank == 4 and (mean_over(1, 2) or mean_over(2, 3))
    message: the mean of shape {input.shape} is not over two spatial axes

  - id: zdnn.conv_groups
    ops: [nn.conv]
    summary: a convolution has no groups
    require: groups == 1
    message: there are {groups} groups
    hint: convolve each group on its own

  - id: zdnn.conv_kernel
    ops: *convolutions
    summary: a convolution's kernel is at most 64, or 448 if it covers the plane (codes F003 and F002)
    require: all(k <= 64 for k in window) or (whole_plane and all(k <= 448 for k in window))
    message: kernel {window} is above {448 if known(input) and whole_plane else 64}

  - id: zdnn.conv_stride
    ops: *convolutions
    summary: a convolution's stride is at most 13 (code F004)
    require: all(s <= 13 for s in stride) or whole_plane
    message: stride {stride} is above 13

  - id: zdnn.softmax_axis
    ops: [nn.softmax, nn.log_softmax]
    summary: softmax runs along the last axis
    require: axis in [-1, input.rank - 1]
    message: axis {axis} is not the last of {input.shape}
    hint: transpose or reshape the input

  - id: zdnn.softmax_shape
    ops: [nn.softmax, nn.log_softmax]
    summary: softmax takes a stack of matrices, so e3 is 1 (code F000)
    require: input.rank < 4 or input.shape[1] == 1
    message: the input has shape {input.shape}, so e3 is not 1
    hint: reshape the input to rank 3

  - id: zdnn.softmax_beta
    ops: [nn.softmax, nn.log_softmax]
    summary: softmax has no beta
    require: beta == 1
    message: beta is {beta}
    hint: multiply the input first

  - id: zdnn.batch_norm_shape
    ops: [nn.batch_norm]
    summary: batch normalization has one factor and one addend for each channel of an image
    require: input.rank == 4 and axis in [1, -3, 3, -1] and gamma.rank == 1
    message: axis {axis} of {input.shape}, with gamma {gamma.shape}, is not the channels of an image

  - id: zdnn.broadcast
    ops: [nn.add, nn.sub, nn.mul, nn.div, nn.min, nn.max, tosa.add, tosa.sub, tosa.mul, tosa.minimum, tosa.maximum]
    summary: nothing is broadcast
    require: all(t.shape == input1.shape for t in inputs)
    message: the shapes {[t.shape for t in inputs]} differ
    hint: expand the smaller input

  - id: zdnn.two_inputs
    ops: [nn.min, nn.max]
    summary: min and max take two inputs
    require: len(inputs) == 2
    message: there are {len(inputs)} inputs
    hint: take them two at a time

  - id: zdnn.relu_bounds
    ops: [nn.clip, tosa.clamp]
    summary: the only clip is ReLU's, from 0 to a positive bound
    require: lower == 0 and upper > 0
    message: the bounds are {lower} and {upper}

  - id: zdnn.tanh_factors
    ops: [nn.tanh]
    summary: tanh has no factors
    require: alpha == 1 and beta == 1
    message: alpha is {alpha} and beta is {beta}
    hint: multiply before and after

  - id: zdnn.matmul_ranks
    ops: [nn.matmul, tosa.matmul]
    summary: a product takes matrices or stacks of them, in the machine's combinations
    require: "[A.rank, B.rank] in matmul_ranks"
    message: the ranks {[A.rank, B.rank]} are not among {matmul_ranks}
    hint: reshape or expand the inputs to rank 3

  - id: zdnn.matmul_stack
    ops: [nn.matmul, tosa.matmul]
    summary: two stacks have one height
    when: A.rank == 3 and B.rank == 3
    require: A.shape[0] == B.shape[0]
    message: the stacks {A.shape} and {B.shape} differ in height
    hint: reshape the stack of one matrix to rank 2

  - id: zdnn.gemm_form
    ops: [nn.gemm]
    summary: a product has no factors, and its addend has one element for each column
    require: alpha == 1 and (not given(C) or (beta == 1 and C.shape in [output.shape[1:], [1] + output.shape[1:]]))
    message: alpha is {alpha}, beta {beta} and C {C.shape if given(C) else []}
    hint: scale and add in operators of their own

  - id: zdnn.recurrent_form
    ops: [nn.lstm, nn.gru]
    summary: >-
      a recurrent layer takes whole sequences with the steps first, and has the usual activations without clipping
    require: >-
      not batch_first and not given(lengths) and gate_clip == 0 and
      activations in [[], usual_activations, usual_activations + usual_activations]
    message: the layer has batch_first, lengths, a gate_clip or activations other than {usual_activations}

  - id: zdnn.lstm_form
    ops: [nn.lstm]
    summary: an LSTM has four separate gates, without peepholes or a clipped cell
    require: not given(peephole) and coupling == NONE and cell_clip == 0 and readout_clip == 0
    message: the LSTM has peepholes, coupled gates or a clipped cell

  - id: zdnn.gru_reset
    ops: [nn.gru]
    summary: a GRU's reset gate scales the recurrent sum
    require: linear_before_reset
    message: linear_before_reset is not set
