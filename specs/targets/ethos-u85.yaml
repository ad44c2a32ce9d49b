# What ethos-u55.yaml says of its sources and its rules' ids holds here too.
version: 1
name: ethos-u85
description: what Vela 5.2 places on Arm's Ethos-U85, from .tflite or TOSA
source: Vela 5.2.0, SUPPORTED_OPS.md and tflite_supported_operators*.cpp
extends: ethos-u55

operators: [
  tflite.ASSIGN_VARIABLE, tflite.CAST, tflite.DIV, tflite.EQUAL, tflite.GATHER, tflite.GREATER, tflite.GREATER_EQUAL,
  tflite.LESS, tflite.LESS_EQUAL, tflite.LOGICAL_AND, tflite.LOGICAL_NOT, tflite.LOGICAL_OR, tflite.NOT_EQUAL,
  tflite.READ_VARIABLE, tflite.REDUCE_ALL, tflite.REDUCE_ANY, tflite.REVERSE_V2, tflite.SCATTER_ND, tflite.SELECT,
  tflite.SELECT_V2,

  tosa.bitwise_and, tosa.bitwise_not, tosa.bitwise_or, tosa.bitwise_xor, tosa.cond_if, tosa.equal, tosa.gather,
  tosa.greater, tosa.greater_equal, tosa.intdiv, tosa.logical_and, tosa.logical_not, tosa.logical_or,
  tosa.logical_right_shift, tosa.logical_xor, tosa.reduce_all, tosa.reduce_any, tosa.scatter, tosa.select,
  tosa.while_loop]

remove: [
  ethos.int32, ethos.stride, ethos.depthwise_stride, ethos.transpose_conv_stride, ethos.product_type,
  ethos.product_size, ethos.argmax, ethos.transpose_int32, ethos.transpose_size,

  vela.int48, vela.operator_type, vela.stride, vela.conv3d_depth, vela.transpose_conv_stride, vela.padded_average,
  vela.matmul_size, vela.argmax, vela.sum_size, vela.transpose_size, vela.resize, vela.argmax_batch,
  vela.resize_batch, vela.reverse_axis, vela.stride_after_pad]

define:
  types: [bool, int8, uint8, int16, int32, int64]
  tosa_types: [bool, int4, int8, int16, int32, int48]
  most_weight_sum: 127 * (65536 if input.itemsize == 1 else 0x1000000)
  most_bias: 0xFFFFFFFFFFFF
  powers_of_two: [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]

rules:
  - id: ethos.type
    summary: feature maps hold integers or booleans

  - id: ethos.zero_point
    summary: the zero point of an input of over 8 bits is 0, and that of such an output is within int8
    require: >-
      all(t.itemsize == 1 or all(zp == 0 for zp in t.zero_points) for t in maps_in + (outputs if has_activation else
      []))
      and all(t.itemsize == 1 or all(-128 <= zp <= 127 for zp in t.zero_points) for t in outputs)

  - id: ethos.resize_factor
    summary: a resize enlarges by at most 1024, or by 2048 with aligned corners or bilinear without half-pixel centres
    when:
    require: >-
      all(0 < span(output, i) < span(input, i) *
      (1025 if half_pixel_centers or (op == 'tflite.RESIZE_NEAREST_NEIGHBOR' and not align_corners) else 2049)
      for i in range(2))

  - id: ethos.bilinear_factor
    ops: [tflite.RESIZE_BILINEAR]
    summary: a bilinear resize enlarges each axis by a power of two, unless its input is a single pixel
    when: plane(input) != [1, 1]
    require: all(any(grows_by(i, factor) for factor in powers_of_two) for i in range(2))
    message: height and width go from {plane(input)} to {plane(output)}

  - id: ethos.gather_axis
    ops: [tflite.GATHER]
    summary: GATHER runs along the first axis after those of the batch
    require: axis % input.rank == batch_dims
    message: the axis is {axis}, with batch_dims {batch_dims}
    hint: transpose the input

  - id: ethos.scatter_indices
    ops: [tflite.SCATTER_ND]
    summary: SCATTER_ND has a constant shape, and distinct constant indices along one axis
    require: inputs[2].constant and input.constant and input.shape[-1] == 1 and distinct(input.values)
    message: the shape or the indices are not constants, or the indices repeat or have several axes

  - id: vela.int64
    ops: [tflite.ADD, tflite.SUB, tflite.MUL, tflite.MAXIMUM, tflite.MINIMUM, tflite.EQUAL, tflite.NOT_EQUAL,
          tflite.LESS, tflite.LESS_EQUAL, tflite.GREATER, tflite.GREATER_EQUAL]
    summary: int64 is moved about, but not computed with
    require: input.dtype != int64
    message: the inputs are int64, so Vela fails on the whole model
    hint: use int32
    source: &compiler Vela 5.2.0, by trial

  - id: vela.unscaled_difference
    ops: [tflite.SQUARED_DIFFERENCE]
    summary: a squared difference of int32 has scales
    require: input.dtype != int32 or len(input.scales) > 0
    message: the inputs are int32 without a scale, so Vela fails on the whole model
    hint: use SUB and MUL
    source: *compiler

  - id: vela.select_type
    ops: [tflite.SELECT, tflite.SELECT_V2]
    summary: a selection is not between uint8 tensors
    require: output.dtype != uint8
    message: the values are uint8, so Vela refuses the whole model
    hint: use int8
    source: *compiler

  - id: vela.varying_weights
    ops: [tflite.TRANSPOSE_CONV]
    summary: a quantized transposed convolution's weights are a constant

  - id: vela.type
    summary: TOSA operators compute on integers and booleans

  - id: vela.constant_weights
    ops: [tosa.transpose_conv2d, tosa.conv3d]
    summary: >-
      weights and bias are constants in a transposed convolution, and in a CONV3D with a depth or its stride above 1
    when: op == 'tosa.transpose_conv2d' or weight.shape[1] > 1 or stride[0] > 1

  - id: vela.row_count
    ops: [tosa.gather]
    summary: Vela reads TOSA 1.0, whose GATHER has no row_count
    require: not given(row_count)
    message: row_count is new in TOSA 1.1
