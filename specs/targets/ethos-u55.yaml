# Where Vela puts an operator. The limits are those of its report, `vela --supported-ops-report`; where the compiler
# does otherwise, they are the compiler's. tests/peers/ethos_u.py checks them against it. Nothing was run on an NPU.
#
# A builtin of a .tflite model that breaks an ethos.* rule stays on the CPU. If anything breaks a vela.* rule, or is a
# TOSA operator that is not listed, Vela compiles no part of the model.
#
# Vela joins SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND into a dilated convolution. That is not described.
# The report lists REVERSE_V2 and TOSA's bilinear RESIZE for the U55, but the compiler takes neither.
version: 1
name: ethos-u55
description: what Vela 5.2 places on Arm's Ethos-U55 and U65, from .tflite or TOSA
source: Vela 5.2.0, SUPPORTED_OPS.md and tflite_supported_operators*.cpp

operators: [
  tflite.ABS, tflite.ADD, tflite.ARG_MAX, tflite.AVERAGE_POOL_2D, tflite.BATCH_MATMUL, tflite.CONCATENATION,
  tflite.CONV_2D, tflite.DEPTHWISE_CONV_2D, tflite.ELU, tflite.EXP, tflite.EXPAND_DIMS, tflite.FULLY_CONNECTED,
  tflite.GELU, tflite.HARD_SWISH, tflite.LEAKY_RELU, tflite.LOG, tflite.LOGISTIC, tflite.MAXIMUM, tflite.MAX_POOL_2D,
  tflite.MEAN, tflite.MINIMUM, tflite.MIRROR_PAD, tflite.MUL, tflite.NEG, tflite.PACK, tflite.PAD, tflite.PADV2,
  tflite.PRELU, tflite.QUANTIZE, tflite.REDUCE_MAX, tflite.REDUCE_MIN, tflite.RELU, tflite.RELU6, tflite.RELU_0_TO_1,
  tflite.RELU_N1_TO_1, tflite.RESHAPE, tflite.RESIZE_BILINEAR, tflite.RESIZE_NEAREST_NEIGHBOR,
  tflite.RSQRT, tflite.SLICE, tflite.SOFTMAX, tflite.SPLIT, tflite.SPLIT_V, tflite.SQUARED_DIFFERENCE, tflite.SQUEEZE,
  tflite.STRIDED_SLICE, tflite.SUB, tflite.SUM, tflite.TANH, tflite.TILE, tflite.TRANSPOSE, tflite.TRANSPOSE_CONV,
  tflite.UNIDIRECTIONAL_SEQUENCE_LSTM, tflite.UNPACK,

  tosa.abs, tosa.add, tosa.argmax, tosa.arithmetic_right_shift, tosa.avg_pool2d, tosa.cast, tosa.clamp, tosa.clz,
  tosa.concat, tosa.conv2d, tosa.conv3d, tosa.depthwise_conv2d, tosa.identity, tosa.logical_left_shift, tosa.matmul,
  tosa.max_pool2d, tosa.maximum, tosa.minimum, tosa.mul, tosa.negate, tosa.pad, tosa.reduce_max, tosa.reduce_min,
  tosa.reduce_sum, tosa.rescale, tosa.reshape, tosa.resize, tosa.reverse, tosa.slice, tosa.sub, tosa.table, tosa.tile,
  tosa.transpose, tosa.transpose_conv2d]

defs:
  - &layers [tflite.CONV_2D, tflite.DEPTHWISE_CONV_2D, tflite.TRANSPOSE_CONV, tflite.FULLY_CONNECTED]
  - &resizes [tflite.RESIZE_BILINEAR, tflite.RESIZE_NEAREST_NEIGHBOR]
  - &semantics Vela 5.2.0, tflite_model_semantics.cpp
  - &compiler Vela 5.2.0, by trial

define:
  types: [int8, uint8, int16, int32]
  tosa_types: [int4, int8, int16, int32, int48]
  most_weight_sum: 127 * 65536
  most_bias: 0xFFFFFFFFFF

  # A builtin's operands. The feature maps are the data that flows through it, as against weights and parameters.
  input: inputs[2 if op == 'tflite.TRANSPOSE_CONV' else 1 if op in ['tflite.SPLIT', 'tflite.ASSIGN_VARIABLE'] else 0]
  output: outputs[0]
  weight: inputs[1]
  bias: inputs[3 if op == 'tflite.TRANSPOSE_CONV' else 2]
  is_layer: op in ['tflite.CONV_2D', 'tflite.DEPTHWISE_CONV_2D', 'tflite.TRANSPOSE_CONV', 'tflite.FULLY_CONNECTED']
  maps_in: >-
    [] if op == 'tflite.READ_VARIABLE' else
    inputs if op in ['tflite.ADD', 'tflite.SUB', 'tflite.MUL', 'tflite.DIV', 'tflite.SQUARED_DIFFERENCE',
    'tflite.MAXIMUM', 'tflite.MINIMUM', 'tflite.BATCH_MATMUL', 'tflite.CONCATENATION', 'tflite.PACK', 'tflite.GATHER',
    'tflite.EXPAND_DIMS', 'tflite.SELECT', 'tflite.SELECT_V2', 'tflite.EQUAL', 'tflite.NOT_EQUAL', 'tflite.LESS',
    'tflite.LESS_EQUAL', 'tflite.GREATER', 'tflite.GREATER_EQUAL', 'tflite.LOGICAL_AND', 'tflite.LOGICAL_OR'] else
    inputs[:2] if op == 'tflite.SCATTER_ND' else [input]
  maps: maps_in + outputs
  fused_activation_function: "'NONE'"  # for the builtins that lack the option
  has_activation: fused_activation_function != 'NONE'
  is_quantized_as_output(t): t.scales == output.scales and t.zero_points == output.zero_points
  ignores_zero_points: >-
    op in ['tflite.AVERAGE_POOL_2D', 'tflite.RESIZE_BILINEAR', 'tflite.RESIZE_NEAREST_NEIGHBOR', 'tflite.DIV',
    'tflite.UNIDIRECTIONAL_SEQUENCE_LSTM']

  # Vela takes a dynamic first size to be 1, and sees the last four sizes as batch, height, width and depth.
  sizes(t): "[size if known(size) else 1 for size in t.shape]"
  nhwc(t): ([1, 1, 1, 1] + sizes(t))[-4:]
  plane(t): nhwc(t)[1:3]

  stride: "[stride_h, stride_w]"
  dilation: "[dilation_h_factor, dilation_w_factor] if op == 'tflite.CONV_2D' else [1, 1]"
  kernel: "[filter_height, filter_width] if op in ['tflite.AVERAGE_POOL_2D', 'tflite.MAX_POOL_2D'] else plane(weight)"
  is_padded: >-
    any((plane(output)[i] - 1) * stride[i] + (kernel[i] - 1) * dilation[i] >= plane(input)[i] for i in range(2))
  has_short_strides: all(stride[i - 2] <= 3 or plane(output)[i] == 1 for i in range(2))

  is_product: op == 'tflite.BATCH_MATMUL' or not weight.constant
  product_terms: sizes(input)[-2 if op == 'tflite.BATCH_MATMUL' and adj_x else -1]

  is_averaged(i): any(axis % input.rank == i for axis in inputs[1].values)
  averaged: "[sizes(input)[i] if is_averaged(i) else 1 for i in range(input.rank)]"
  most_averaged: 65536 if input.dtype == int16 else 0x800000 if input.dtype == uint8 else 0x1000000

  is_short_last_axis: inputs[1].values[0] in [-1, input.rank - 1] and sizes(input)[-1] <= 127

  # The lengths that a resize stretches: with aligned corners, from the first element to the last.
  span(t, i): plane(t)[i] - (1 if align_corners and plane(input)[i] > 1 else 0)
  grows_by(i, factor): span(output, i) == factor * span(input, i)
  is_stretched(i, factor): grows_by(i, factor) and (plane(input)[i] > 1 or not align_corners)
  is_single(i): plane(output)[i] == 1 and (align_corners or plane(input)[i] == 1)
  has_resize_factor: >-
    grows_by(0, 2) and grows_by(1, 2) if op == 'tflite.RESIZE_BILINEAR' and half_pixel_centers else
    plane(input) == plane(output) or any(all(is_stretched(i, f) or is_single(i) for i in range(2)) for f in [2, 4, 8])

  # A transpose's order, and the same for the input as Vela sees it, with four axes.
  perms: "[axis % input.rank for axis in inputs[1].values]"
  order: range(4 - input.rank) + [axis + 4 - input.rank for axis in perms]

  # A CONV3D that Vela turns into a CONV2D.
  is_flat: weight.shape[1] == 1 and stride[0] == 1 and pad[:2] == [0, 0]

  # TOSA's resize.
  denominators: "[scale.values[1], scale.values[3]]"
  has_half_pixels: >-
    denominators == [2, 2] and all(scale.values[2 * i] == 2 - 2 * offset.values[i] for i in range(2))
  factors: "[scale.values[2 * i] / (2 if has_half_pixels else 1) for i in range(2)]"
  factor: max(factors)
  is_same_size: >-
    offset.values + border.values == [0, 0, 0, 0] and
    all(scale.values[2 * i] == denominators[i] and (mode == NEAREST_NEIGHBOR or denominators[i] == 1) for i in range(2))

rules:
  - id: ethos.type
    ops: [tflite.*]
    summary: feature maps hold integers of at most 32 bits; only ARG_MAX may give int64
    require: all(t.dtype in types for t in (maps_in if op == 'tflite.ARG_MAX' else maps))
    message: the feature maps are {[t.dtype for t in maps]}, not among {types}
    hint: quantize the model, and its inputs and outputs, to int8 or int16

  - id: ethos.int32
    ops: [tflite.*]
    summary: few builtins take int32, and none with a fused activation
    when: any(t.dtype == int32 for t in maps)
    require: >-
      op in ['tflite.ADD', 'tflite.SUB', 'tflite.MUL', 'tflite.NEG', 'tflite.SUM', 'tflite.ARG_MAX', 'tflite.TRANSPOSE',
      'tflite.MIRROR_PAD', 'tflite.BATCH_MATMUL', 'tflite.FULLY_CONNECTED', 'tflite.RESHAPE', 'tflite.SQUEEZE',
      'tflite.EXPAND_DIMS'] and not has_activation
    message: a feature map is int32{', with a fused activation' if has_activation else ''}

  - id: ethos.static
    ops: [tflite.*]
    summary: only the first size of a tensor is dynamic
    require: all(not known(t.rank) or known(t.shape[1:]) for t in maps)
    message: a size after the first is dynamic, among {[t.shape for t in maps]}
    hint: convert the model with a fixed input shape

  - id: ethos.scalar
    ops: [tflite.*]
    summary: only a constant can be a scalar
    when: op not in ['tflite.READ_VARIABLE', 'tflite.ASSIGN_VARIABLE']
    require: all(t.constant or (known(t.rank) and t.rank > 0) for t in maps)
    message: a feature map is a scalar or has no rank, and is not a constant
    hint: give it the shape [1]

  - id: ethos.quantized
    ops: [tflite.*]
    summary: feature maps and weights of 8 or 16 bits have a scale and a zero point, but in a few builtins
    when: >-
      op not in ['tflite.ARG_MAX', 'tflite.EXPAND_DIMS', 'tflite.MIRROR_PAD', 'tflite.PAD', 'tflite.PADV2',
      'tflite.QUANTIZE', 'tflite.TRANSPOSE', 'tflite.GATHER', 'tflite.SCATTER_ND', 'tflite.SELECT', 'tflite.SELECT_V2',
      'tflite.READ_VARIABLE', 'tflite.ASSIGN_VARIABLE']
    require: >-
      all(t.dtype not in [int8, uint8, int16] or len(t.scales) > 0 for t in maps + ([weight] if is_layer else []))
    message: a tensor of 8 or 16 bits has no scale

  - id: ethos.per_axis
    ops: [tflite.*]
    summary: only convolutions and FULLY_CONNECTED take a scale for each channel
    when: not is_layer
    require: all(not given(t) or len(t.scales) <= 1 for t in inputs + outputs)
    message: a tensor has a scale for each channel
    hint: quantize it with one scale

  - id: ethos.zero_point
    ops: [tflite.*]
    summary: the zero point of an int32 feature map is 0
    when: not ignores_zero_points
    require: all(t.dtype != int32 or all(zp == 0 for zp in t.zero_points) for t in maps)
    message: the feature maps are {[t.dtype for t in maps]}, with the zero points {[t.zero_points for t in maps]}

  - id: ethos.constant
    ops: [tflite.SLICE, tflite.STRIDED_SLICE, tflite.MEAN, tflite.PAD, tflite.PADV2, tflite.MIRROR_PAD,
          tflite.TRANSPOSE]
    summary: the places, axes and pads are constants
    require: all(t.constant for t in inputs[1:])
    message: an input after the first is not a constant

  - id: ethos.weight_type
    ops: *layers
    summary: weights have 8 bits
    when: input.dtype in types
    require: weight.dtype in [int8, uint8]
    message: the weights are {weight.dtype}

  - id: ethos.weight_sum
    ops: *layers
    summary: the magnitudes of one output channel's weights have a sum that cannot overflow the accumulator
    when: >-
      weight.constant and weight.dtype in [int8, uint8] and
      255 * product(weight.shape[1:3] if op == 'tflite.DEPTHWISE_CONV_2D' else weight.shape[1:]) > most_weight_sum
    require: max([0] + magnitudes(weight, 3 if op == 'tflite.DEPTHWISE_CONV_2D' else 0)) <= most_weight_sum
    message: the magnitudes of a channel's weights sum to over {most_weight_sum}
    hint: split the layer along its input channels, and add the parts

  - id: ethos.bias_constant
    ops: *layers
    summary: a bias is a constant
    when: given(bias) and input.dtype in types
    require: bias.constant
    message: the bias is not a constant
    hint: add it in an ADD of its own

  - id: ethos.bias_range
    ops: *layers
    summary: an int64 bias has no value above the device's limit
    when: given(bias) and bias.constant and bias.dtype == int64
    require: max([0] + bias.values) <= most_bias
    message: the bias reaches {max(bias.values)}, above {most_bias}

  - id: ethos.stride
    ops: [tflite.CONV_2D, tflite.AVERAGE_POOL_2D, tflite.MAX_POOL_2D]
    summary: a stride above 3 needs a window without padding or dilation, unless the output has size 1 along it
    when: is_padded or dilation != [1, 1]
    require: has_short_strides
    message: stride {stride} is above 3, with {'padding' if is_padded else 'dilation'}
    hint: use VALID padding and no dilation, or a shorter stride followed by a STRIDED_SLICE

  - id: ethos.depthwise_stride
    ops: [tflite.DEPTHWISE_CONV_2D]
    summary: a depthwise convolution's stride is at most 3
    require: max(stride) <= 3
    message: stride {stride} is above 3

  - id: ethos.transpose_conv_stride
    ops: [tflite.TRANSPOSE_CONV]
    summary: >-
      a transposed convolution's strides are both 1 or both 2; an axis whose input and kernel have size 1 may have 1
    require: >-
      stride == [1, 1] or
      all(stride[i] == 2 or (stride[i] == 1 and plane(input)[i] == 1 and kernel[i] == 1) for i in range(2))
    message: the stride is {stride}, for height and width {plane(input)} and kernel {kernel}

  - id: ethos.transpose_conv_shape
    ops: [tflite.TRANSPOSE_CONV]
    summary: a transposed convolution's output is its input times the stride, and with VALID the kernel's overhang
    require: >-
      plane(output) == [plane(input)[i] * stride[i] + (max(kernel[i] - stride[i], 0) if padding == VALID else 0)
      for i in range(2)]
    message: height and width go from {plane(input)} to {plane(output)}, with stride {stride} and {padding} padding
    hint: compute the full output, and slice it

  - id: ethos.pool_kernel
    ops: [tflite.AVERAGE_POOL_2D, tflite.MAX_POOL_2D]
    summary: a pool's kernel is at most 256 high, and has at most 65536 cells
    require: kernel[0] <= 256 and product(kernel) <= 65536
    message: kernel {kernel} is over 256 high, or has over 65536 cells
    hint: pool in two steps

  - id: ethos.padded_average
    ops: [tflite.AVERAGE_POOL_2D]
    summary: a padded average's kernel is at most 8 by 8
    when: is_padded
    require: max(kernel) <= 8
    message: kernel {kernel} is above 8, with padding
    hint: use VALID padding

  - id: ethos.product_type
    ops: [tflite.BATCH_MATMUL, tflite.FULLY_CONNECTED]
    summary: a product of two feature maps is of int8
    when: is_product and input.dtype in types
    require: input.dtype == int8
    message: the input is {input.dtype}, not int8

  - id: ethos.product_size
    ops: [tflite.BATCH_MATMUL, tflite.FULLY_CONNECTED]
    summary: a product of two feature maps has at most 65536 terms and 65536 columns
    when: is_product
    require: product_terms <= 65536 and sizes(output)[-1] <= 65536
    message: there are {product_terms} terms and {sizes(output)[-1]} columns, and the limit is 65536

  - id: ethos.function_type
    ops: [tflite.ELU, tflite.GELU, tflite.LOG, tflite.RSQRT]
    summary: ELU takes int8, GELU int8 or uint8, and LOG and RSQRT int8 or int16
    when: input.dtype in types
    require: >-
      input.dtype in ([int8] if op == 'tflite.ELU' else [int8, uint8] if op == 'tflite.GELU' else [int8, int16])
    message: the input is {input.dtype}
    hint: use int8

  - id: ethos.same_scale
    ops: [tflite.MAXIMUM, tflite.MINIMUM]
    summary: the inputs of MAXIMUM and MINIMUM are quantized as the output is
    require: all(is_quantized_as_output(t) for t in inputs)
    message: the scales are {[t.scales for t in maps]}, and the zero points {[t.zero_points for t in maps]}
    hint: bring the inputs to the output's scale with QUANTIZE

  - id: ethos.softmax_plane
    ops: [tflite.SOFTMAX]
    summary: the two axes before a softmax's have at most 65536 places together
    require: product(plane(input)) <= 65536
    message: height times width is {product(plane(input))}, above 65536

  - id: ethos.mean_type
    ops: [tflite.MEAN]
    summary: a mean is of int8, uint8 or int16
    when: input.dtype in types
    require: input.dtype in [int8, uint8, int16]
    message: the input is {input.dtype}

  - id: ethos.mean_batch
    ops: [tflite.MEAN]
    summary: a mean has a batch of 1
    require: nhwc(input)[0] <= 1
    message: the input {input.shape} has a batch above 1

  - id: ethos.mean_depth
    ops: [tflite.MEAN]
    summary: a mean over the last axis needs a height, width or depth of 1
    when: inputs[1].constant and is_averaged(input.rank - 1)
    require: 1 in nhwc(input)[1:]
    message: the mean is over the last axis of {input.shape}
    hint: reshape the input, so that its height or width is 1

  - id: ethos.mean_size
    ops: [tflite.MEAN]
    summary: a mean's axes are at most 4096 long, and it has at most 2^24 terms of int8, 2^23 of uint8 or 2^16 of int16
    when: inputs[1].constant
    require: all(size <= 4096 for size in averaged) and product(averaged) <= most_averaged
    message: the mean is over {averaged}; the limits are 4096 an axis and {most_averaged} in all
    hint: average in two steps

  - id: ethos.argmax
    ops: [tflite.ARG_MAX]
    summary: ARG_MAX runs along the last axis, which is at most 127 long
    require: is_short_last_axis
    message: axis {inputs[1].values[0]} of {input.shape} is not the last, or is longer than 127

  - id: ethos.resize_factor
    ops: *resizes
    summary: >-
      a resize enlarges both axes by 2, 4 or 8, or leaves one of them at size 1; bilinear with half-pixel centres only
      doubles both. A single pixel may grow to any size
    when: plane(input) != [1, 1]
    require: has_resize_factor
    message: height and width go from {plane(input)} to {plane(output)}

  - id: ethos.slice_stride
    ops: [tflite.STRIDED_SLICE]
    summary: a slice has positive strides, which are 1 but along the height and width
    when: inputs[3].constant
    require: >-
      all(inputs[3].values[i] == 1 or (inputs[3].values[i] > 1 and input.rank - i in [2, 3])
      for i in range(len(inputs[3].values)))
    message: the strides are {inputs[3].values}, for {input.shape}

  - id: ethos.transpose_int32
    ops: [tflite.TRANSPOSE]
    summary: a transpose of int32 has rank 4 at most, and swaps the width with the height or with the depth
    when: input.dtype == int32 and inputs[1].constant
    require: >-
      input.rank <= 4 and (
      nhwc(input)[3] <= 32768 if order == [0, 1, 2, 3] else
      all(nhwc(input)[i] <= [1, 65536, 65536, 16384][i] for i in range(4)) if order == [0, 2, 1, 3] else
      order == [0, 1, 3, 2] and max([product(nhwc(input)[:2])] + nhwc(input)[2:]) <= 65536)
    message: int32 {input.shape} cannot be put in the order {perms}

  - id: ethos.transpose_size
    ops: [tflite.TRANSPOSE]
    summary: >-
      in a transpose of the last three axes alone, each is at most 65536; in any other, so is the product of all sizes
      but two
    when: input.itemsize <= 2 and inputs[1].constant and perms != range(input.rank)
    require: >-
      max(sizes(input)) <= 65536 if product(sizes(input)[:-3]) == 1 and perms[:-3] == range(input.rank - 3) else
      all(all(product(sizes(input)) <= 65536 * sizes(input)[i] * sizes(input)[j] for j in range(i))
      for i in range(input.rank))
    message: "{input.shape} is too large to be put in the order {perms}"

  - id: vela.input_type
    ops: [tflite.HARD_SWISH, tflite.ARG_MAX, tflite.UNIDIRECTIONAL_SEQUENCE_LSTM]
    summary: HARD_SWISH and ARG_MAX take 8 bits and an LSTM int8 or int16, even on the CPU
    require: input.dtype in ([int8, int16] if op == 'tflite.UNIDIRECTIONAL_SEQUENCE_LSTM' else [int8, uint8])
    message: the input is {input.dtype}, so Vela refuses the whole model
    source: *semantics

  - id: vela.reshape_scale
    ops: [tflite.RESHAPE, tflite.SQUEEZE, tflite.EXPAND_DIMS]
    summary: a reshape keeps the scale
    when: len(input.scales) > 0 and len(output.scales) > 0
    require: input.scales[0] == output.scales[0]
    message: the scale goes from {input.scales[0]} to {output.scales[0]}, so Vela refuses the whole model
    source: *semantics

  - id: vela.split_axis
    ops: [tflite.SPLIT]
    summary: SPLIT does not count its first axis from the end
    when: known(inputs[1].rank)
    require: inputs[0].values[0] > -inputs[1].rank
    message: the axis is {inputs[0].values[0]}, so Vela refuses the whole model
    hint: give the axis as 0
    source: *semantics

  - id: vela.prelu_type
    ops: [tflite.PRELU]
    summary: >-
      a PRELU whose slopes differ has them in its input's type. With uint8 and constant slopes up to 1, it keeps the
      input's quantization
    when: >-
      input.dtype in types and len(inputs[1].scales) == 1 and (input.dtype == uint8 or input.dtype != inputs[1].dtype)
      and not (inputs[1].constant and min(inputs[1].values) == max(inputs[1].values))
    require: >-
      input.dtype == inputs[1].dtype and (is_quantized_as_output(input) or not inputs[1].constant or
      (max(inputs[1].values) - inputs[1].zero_points[0]) * inputs[1].scales[0] > 1)
    message: the input is {input.dtype} and the slopes are {inputs[1].dtype}, so Vela refuses the whole model
    hint: use int8
    source: Vela 5.2.0, tflite_graph_optimiser.cpp

  - id: vela.resize_batch
    ops: *resizes
    summary: a resize that the NPU would otherwise take, and that changes the size, has a batch of 1
    when: input.dtype in types and plane(input) not in [[1, 1], plane(output)] and has_resize_factor
    require: nhwc(input)[0] == 1
    message: the input {input.shape} has a batch above 1, so Vela refuses the whole model
    source: *compiler

  - id: vela.stride_after_pad
    ops: [tflite.CONV_2D]
    summary: a convolution with a stride above 3 does not follow a PAD, which Vela would make its padding
    when: input.dtype in types and not has_short_strides and not is_padded and dilation == [1, 1] and kernel != [1, 1]
    require: input.producer != 'tflite.PAD'
    message: stride {stride} is above 3, after a PAD, so Vela refuses the whole model
    hint: use a shorter stride, followed by a STRIDED_SLICE
    source: Vela 5.2.0, graphir_optimiser.cpp

  - id: vela.varying_weights
    ops: [tflite.CONV_2D, tflite.DEPTHWISE_CONV_2D, tflite.TRANSPOSE_CONV]
    summary: a quantized convolution's weights are a constant
    when: input.dtype in types and (not given(bias) or bias.constant)
    require: weight.constant
    message: the weights are not a constant, so Vela refuses the whole model
    source: *compiler

  - id: vela.fully_connected_size
    ops: [tflite.FULLY_CONNECTED]
    summary: a quantized FULLY_CONNECTED with constant weights has at most 65536 terms
    when: input.dtype in types and weight.constant
    require: weight.shape[-1] <= 65536
    message: there are {weight.shape[-1]} terms, so Vela refuses the whole model
    hint: split the layer along its inputs, and add the parts
    source: *compiler

  - id: vela.argmax_batch
    ops: [tflite.ARG_MAX]
    summary: an ARG_MAX that the NPU would otherwise take has a batch of 1
    when: is_short_last_axis
    require: product(sizes(input)[:-3]) == 1
    message: the input {input.shape} has a batch above 1, so Vela refuses the whole model
    hint: reshape it to rank 3
    source: *compiler

  - id: vela.type
    ops: [tosa.*]
    summary: TOSA operators compute on integers
    require: all(t.dtype in tosa_types for t in inputs + outputs)
    message: the types are {[t.dtype for t in inputs + outputs]}, not among {tosa_types}
    hint: quantize the model

  - id: vela.static
    ops: [tosa.*]
    summary: every size is static
    require: all(known(t) for t in inputs + outputs)
    message: a size is unknown, among {[t.shape for t in inputs + outputs]}

  - id: vela.int48
    ops: [tosa.conv2d, tosa.conv3d, tosa.depthwise_conv2d, tosa.rescale]
    summary: int48 goes only from a convolution straight into one RESCALE
    when: int48 in [input.dtype, output.dtype]
    require: >-
      input.producer in ['tosa.conv2d', 'tosa.conv3d', 'tosa.depthwise_conv2d'] if op == 'tosa.rescale'
      else output.consumers == ['tosa.rescale']
    message: >-
      int48 {'comes from' if op == 'tosa.rescale' else 'goes to'}
      {[input.producer] if op == 'tosa.rescale' else output.consumers}
    hint: rescale a convolution's result at once

  - id: vela.operator_type
    ops: [tosa.transpose_conv2d, tosa.matmul, tosa.argmax, tosa.reduce_max, tosa.reduce_min, tosa.logical_left_shift,
          tosa.arithmetic_right_shift]
    summary: TRANSPOSE_CONV2D, MATMUL and ARGMAX take int8, REDUCE_MAX and REDUCE_MIN also int16, and shifts int32
    when: inputs[0].dtype in tosa_types
    require: >-
      inputs[0].dtype in ([int8, int16] if op in ['tosa.reduce_max', 'tosa.reduce_min'] else
      [int32] if op in ['tosa.logical_left_shift', 'tosa.arithmetic_right_shift'] else [int8])
    message: the input is {inputs[0].dtype}

  - id: vela.constant_weights
    ops: [tosa.conv2d, tosa.conv3d, tosa.depthwise_conv2d, tosa.transpose_conv2d]
    summary: a convolution's weights and bias are constants
    require: weight.constant and bias.constant
    message: the weights or the bias are not constants

  - id: vela.stride
    ops: [tosa.conv2d, tosa.conv3d, tosa.depthwise_conv2d, tosa.avg_pool2d, tosa.max_pool2d]
    summary: >-
      a stride above 3 needs a window without padding or dilation that is not depthwise, unless the output has size 1
      along it. A PAD before a convolution counts as its padding
    when: not has_short_strides
    require: >-
      op != 'tosa.depthwise_conv2d' and sum(pad[-4:]) == 0 and dilation[-2:] == [1, 1] and
      (op != 'tosa.conv3d' or is_flat) and
      not (op == 'tosa.conv2d' and input.producer == 'tosa.pad' and plane(weight) != [1, 1])
    message: stride {stride} is above 3

  - id: vela.conv3d_depth
    ops: [tosa.conv3d]
    summary: a CONV3D's kernel has depth 1
    require: weight.shape[1] == 1
    message: the kernel is {weight.shape[1:4]}

  - id: vela.transpose_conv_stride
    ops: [tosa.transpose_conv2d]
    summary: >-
      a transposed convolution's strides are both 1 or both 2, but along an axis whose input and kernel have size 1
    require: >-
      any(all(stride[i] == step or (plane(input)[i] == 1 and plane(weight)[i] == 1) for i in range(2)) for step in [1,
      2])
    message: the stride is {stride}, for height and width {plane(input)} and kernel {plane(weight)}

  - id: vela.padded_average
    ops: [tosa.avg_pool2d]
    summary: a padded average's kernel is at most 8 by 8
    when: sum(pad) > 0
    require: max(kernel) <= 8
    message: kernel {kernel} is above 8, with padding

  - id: vela.matmul_size
    ops: [tosa.matmul]
    summary: a product has at most 65536 terms
    require: A.shape[-1] <= 65536
    message: there are {A.shape[-1]} terms

  - id: vela.version
    ops: [tosa.matmul, tosa.cast]
    summary: Vela reads TOSA 1.0, whose MATMUL has rank 3 and equal batches, and whose CAST has signed inputs
    require: >-
      not input_unsigned if op == 'tosa.cast' else A.rank == 3 and B.rank == 3 and A.shape[0] == B.shape[0]
    message: this form of the operator is new in TOSA 1.1

  - id: vela.argmax
    ops: [tosa.argmax]
    summary: ARGMAX runs along the last axis, which is at most 127 long, and has a batch of 1
    require: axis == input.rank - 1 and input.shape[-1] <= 127 and product(input.shape[:-3]) == 1
    message: axis {axis} of {input.shape} is not the last or is longer than 127, or the batch is above 1

  - id: vela.sum_size
    ops: [tosa.reduce_sum]
    summary: a sum along an axis but the last has at most 65536 places before it, along it, and after it
    when: axis != input.rank - 1
    require: max(product(input.shape[:axis]), input.shape[axis], product(input.shape[axis + 1:])) <= 65536
    message: "{input.shape} is too large to be summed along axis {axis}"

  - id: vela.transpose_size
    ops: [tosa.transpose]
    summary: a transpose's sizes are at most 65536, and the depth at most 16384 where int32 swaps height and width
    when: perms != range(input1.rank)
    require: >-
      max(input1.shape) <= 65536 and (input1.dtype != int32 or perms[-1] != input1.rank - 1 or input1.shape[-1] <=
      16384)
    message: "{input1.shape} is too large to be put in the order {perms}"

  - id: vela.reverse_axis
    ops: [tosa.reverse]
    summary: REVERSE does not run along the last axis, unless the rank is above 4, or is 4 with a batch above 1
    require: axis != input1.rank - 1 or input1.rank > 4 or product(input1.shape[:-3]) > 1
    message: axis {axis} is the last of {input1.shape}
    hint: add an axis of size 1 at the end

  - id: vela.resize
    ops: [tosa.resize]
    summary: >-
      a resize takes the nearest element, and enlarges a batch of 1 by 2, 4 or 8 with aligned corners or half-pixel
      centres. A single pixel may grow to any size
    when: not is_same_size
    require: >-
      mode == NEAREST_NEIGHBOR and (plane(input) == [1, 1] or (
      input.shape[0] == 1 and factor in [2, 4, 8] and all(factors[i] > 1 or plane(input)[i] == 1 for i in range(2)) and
      (has_half_pixels or any(plane(output)[i] - 1 == factor * max(plane(input)[i] - 1, 1) for i in range(2)))))
    message: >-
      the input is {input.shape} and the mode {mode}, with scale {scale.values}, offset {offset.values} and border
      {border.values}
