# nn.resize.
#
# Expected values follow from the text of ONNX's Resize. Those with a tolerance of 1 ulp are onnx.reference's, in fp64.
defs:
  - &resize {op: nn.resize, tolerance: exact}
  - &by_4 {dtype: fp32, shape: [], data: [0.25]}
  - &uint8_100 {dtype: uint8, shape: [], data: [100]}
  - &by_16 {dtype: fp32, shape: [], data: [0.0625]}

cases:
  # Arm NN 20.08's result, in every type.
  - {name: bilinear-fp32, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: fp32, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: fp32, data: [0, 5, 10, 10]}}}
  - {name: bilinear-fp16, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: fp16, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: fp16, data: [0, 5, 10, 10]}}}
  - {name: bilinear-bf16, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: bf16, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: bf16, data: [0, 5, 10, 10]}}}
  - {name: bilinear-fp64, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: fp64, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: fp64, data: [0, 5, 10, 10]}}}
  - {name: bilinear-uint8, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: uint8, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: uint8, data: [0, 5, 10, 10]}}}
  - {name: bilinear-int8, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: int8, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: int8, data: [0, 5, 10, 10]}}}
  - {name: bilinear-int16, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: int16, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: int16, data: [0, 5, 10, 10]}}}
  - {name: bilinear-uint16, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: uint16, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: uint16, data: [0, 5, 10, 10]}}}
  - {name: bilinear-int32, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: int32, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: int32, data: [0, 5, 10, 10]}}}
  - {name: bilinear-int64, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: int64, data: [0, 10]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: int64, data: [0, 5, 10, 10]}}}
  - {name: nearest-bool, <<: *resize,
     inputs: {input: {dtype: bool, data: [true, false]}, scales: {dtype: fp32, data: [2]}},
     outputs: {output: {dtype: bool, data: [true, true, false, false]}}}
  - {name: bilinear-quantized, <<: *resize, attrs: {mode: LINEAR},
     inputs: {input: {dtype: uint8, data: [96, 108]}, sizes: {dtype: int64, data: [4]}, input_scale: *by_4,
       input_zp: *uint8_100, output_scale: *by_16, output_zp: *uint8_100},
     outputs: {output: {dtype: uint8, data: [84, 96, 120, 132]}}}
  - {name: integers-round, <<: *resize, attrs: {mode: LINEAR},
     inputs: {input: {dtype: uint8, data: [0, 3]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: uint8, data: [0, 1, 2, 3]}}}
  - {name: integers-truncate, <<: *resize, attrs: {mode: LINEAR, ties: TRUNCATE},
     inputs: {input: {dtype: uint8, data: [0, 3]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: uint8, data: [0, 0, 2, 3]}}}

  # Coordinates and filters.
  - {name: linear-half-pixel, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR, coordinates: HALF_PIXEL},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, data: [1.6428572, 2.7142856, 7.785714]}}}
  - {name: linear-half-pixel-symmetric, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR,
       coordinates: HALF_PIXEL_SYMMETRIC},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, data: [2.7142856, 2, 6.714286]}}}
  - {name: linear-pytorch-half-pixel, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR,
       coordinates: PYTORCH_HALF_PIXEL},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, data: [1.6428572, 2.7142856, 7.785714]}}}
  - {name: linear-asymmetric, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, data: [1, 3.142857, 7.1428576]}}}
  - {name: pytorch-half-pixel-to-one, <<: *resize, attrs: {mode: LINEAR, coordinates: PYTORCH_HALF_PIXEL},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, sizes: {dtype: int64, data: [1]}},
     outputs: {output: {dtype: fp32, data: [1]}}}
  - {name: tf-half-pixel, <<: *resize, attrs: {coordinates: TF_HALF_PIXEL_FOR_NN, nearest_mode: FLOOR},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, sizes: {dtype: int64, data: [2]}},
     outputs: {output: {dtype: fp32, data: [4, 8]}}}
  - {name: corners-meet, <<: *resize, attrs: {mode: LINEAR, coordinates: ALIGN_CORNERS},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, data: [1, 2, 5]}}}
  - {name: corners-with-a-fractional-length, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR,
       coordinates: ALIGN_CORNERS, fractional_length: true},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, data: [1, 2.8, 7.3999996]}}}
  - {name: nearest-round-prefer-floor, <<: *resize, attrs: {coordinates: ASYMMETRIC, nearest_mode: ROUND_PREFER_FLOOR},
     inputs: {input: {dtype: fp32, data: [1, 2]}, scales: {dtype: fp32, data: [4]}},
     outputs: {output: {dtype: fp32, data: [1, 1, 1, 2, 2, 2, 2, 2]}}}
  - {name: nearest-round-prefer-ceil, <<: *resize, attrs: {coordinates: ASYMMETRIC, nearest_mode: ROUND_PREFER_CEIL},
     inputs: {input: {dtype: fp32, data: [1, 2]}, scales: {dtype: fp32, data: [4]}},
     outputs: {output: {dtype: fp32, data: [1, 1, 2, 2, 2, 2, 2, 2]}}}
  - {name: nearest-floor, <<: *resize, attrs: {coordinates: ASYMMETRIC, nearest_mode: FLOOR},
     inputs: {input: {dtype: fp32, data: [1, 2]}, scales: {dtype: fp32, data: [4]}},
     outputs: {output: {dtype: fp32, data: [1, 1, 1, 1, 2, 2, 2, 2]}}}
  - {name: nearest-ceil, <<: *resize, attrs: {coordinates: ASYMMETRIC, nearest_mode: CEIL},
     inputs: {input: {dtype: fp32, data: [1, 2]}, scales: {dtype: fp32, data: [4]}},
     outputs: {output: {dtype: fp32, data: [1, 2, 2, 2, 2, 2, 2, 2]}}}
  - {name: ceil-if-shrinking, <<: *resize, attrs: {coordinates: ASYMMETRIC, nearest_mode: CEIL_IF_SHRINKING},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3, 4], [5, 6, 7, 8]]}, scales: {dtype: fp32, data: [2, 0.60000002]}},
     outputs: {output: {dtype: fp32, data: [[1, 3], [1, 3], [5, 7], [5, 7]]}}}
  - {name: cubic, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: CUBIC},
     inputs: {input: {dtype: fp32, data: [[1, 4, 2], [8, 5, 7], [0, 3, 9]]}, sizes: {dtype: int64, data: [2, 4]}},
     outputs: {output: {dtype: fp32, data: [[2.7645683, 3.9172974, 4.0091362, 2.9738998], [1.9559746, 2.3980255,
       5.5315666, 9.098366]]}}}
  - {name: cubic-excludes-outside, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: CUBIC, cubic_coeff_a: -0.5,
       exclude_outside: true},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, sizes: {dtype: int64, data: [7]}},
     outputs: {output: {dtype: fp32, data: [0.8252427, 2.8116343, 3.5597668, 2, 6.7084546, 7.0775623, 4.8252425]}}}
  - {name: linear-antialias, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR, antialias: true},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, sizes: {dtype: int64, data: [2]}},
     outputs: {output: {dtype: fp32, data: [2.56, 5.44]}}}
  - {name: cubic-antialias, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: CUBIC, antialias: true,
       exclude_outside: true},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, sizes: {dtype: int64, data: [2]}},
     outputs: {output: {dtype: fp32, data: [2.5574563, 5.6327]}}}
  - {name: crop, op: nn.resize, tolerance: {ulp: 1}, attrs: {mode: LINEAR, coordinates: TF_CROP_AND_RESIZE,
       extrapolation_value: -1}, inside: [resize.roi],
     inputs: {input: {dtype: fp32, data: [[1, 4, 2], [8, 5, 7], [0, 3, 9]]}, roi: {dtype: fp32, data: [0.25, 0.5, 1,
       1.5]}, sizes: {dtype: int64, data: [2, 3]}},
     outputs: {output: {dtype: fp32, data: [[4.5, 4.5, -1], [3, 9, -1]]}}}
  - {name: crop-nearest, <<: *resize, attrs: {coordinates: TF_CROP_AND_RESIZE, extrapolation_value: -1},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, roi: {dtype: fp32, data: [-0.5, 1]}, sizes: {dtype: int64,
       data: [4]}},
     outputs: {output: {dtype: fp32, data: [-1, 1, 2, 5]}}}
  - {name: crop-scales-the-roi, <<: *resize, attrs: {mode: LINEAR, coordinates: TF_CROP_AND_RESIZE},
     inputs: {input: {dtype: fp32, data: [1, 4, 2, 8, 5]}, roi: {dtype: fp32, data: [0, 0.5]}, scales: {dtype: fp32,
       data: [1.25]}},
     outputs: {output: {dtype: fp32, data: [1, 4, 2]}}}
  - {name: not-larger, <<: *resize, attrs: {aspect_ratio: NOT_LARGER},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, sizes: {dtype: int64, data: [3, 2]}},
     outputs: {output: {dtype: fp32, data: [[1, 3]]}}}
  - {name: not-smaller, <<: *resize, attrs: {aspect_ratio: NOT_SMALLER},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, sizes: {dtype: int64, data: [3, 2]}},
     outputs: {output: {dtype: fp32, data: [[1, 1, 2, 3, 3], [1, 1, 2, 3, 3], [4, 4, 5, 6, 6]]}}}
  - {name: one-axis, <<: *resize, attrs: {axes: [-2], coordinates: ALIGN_CORNERS}, inside: [resize.target],
     inputs: {input: {dtype: fp32, data: [[1, 4, 2], [8, 5, 7], [0, 3, 9]]}, sizes: {dtype: int64, data: [2]}},
     outputs: {output: {dtype: fp32, data: [[1, 4, 2], [0, 3, 9]]}}}
  - {name: infinity-stays-in-its-taps, <<: *resize, attrs: {mode: LINEAR, coordinates: ASYMMETRIC},
     inputs: {input: {dtype: fp32, data: [1, .inf]}, sizes: {dtype: int64, data: [4]}},
     outputs: {output: {dtype: fp32, data: [1, .inf, .inf, .inf]}}}

  # Output 4 of 6 lies at 4.5 * 20 / 6 - 0.5 = 14.5, and output 1 at 4.5: both are ties.
  - {name: resize-tie-missed, <<: *resize, attrs: {nearest_mode: ROUND_PREFER_CEIL},
     inputs: {input: {dtype: fp32, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]},
       sizes: {dtype: int64, data: [6]}},
     outputs: {output: {dtype: fp32, data: [1, 5, 8, 11, 15, 18]}}}
  - {name: resize-scale-recomputed, <<: *resize, attrs: {mode: LINEAR},
     inputs: {input: {dtype: fp32, data: [0, 6, 12]}, scales: {dtype: fp32, data: [1.5]}},
     outputs: {output: {dtype: fp32, data: [0, 3, 7, 11]}}}
  - {name: resize-scale-recomputed-reversed, <<: *resize, attrs: {mode: LINEAR, recompute_scale: true},
     inputs: {input: {dtype: fp32, data: [0, 6, 12]}, scales: {dtype: fp32, data: [1.5]}},
     outputs: {output: {dtype: fp32, data: [0, 3.75, 8.25, 12]}}}

  # A scale in fp32 stands for the number that was rounded to it.
  - {name: ten-times-seven-tenths, op: nn.resize,
     inputs: {input: {dtype: fp32, shape: [10]}, scales: {dtype: fp32, data: [0.7]}},
     outputs: {output: {dtype: fp32, shape: [7]}}}
  - {name: every-third, <<: *resize, attrs: {coordinates: ASYMMETRIC, nearest_mode: FLOOR},
     inputs: {input: {dtype: fp32, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}, scales: {dtype: fp32, data: [0.33333334]}},
     outputs: {output: {dtype: fp32, data: [0, 3, 6]}}}

  # Rules.
  - {name: empty-scales-are-left-out, op: nn.resize, inside: [resize.target, resize.size],
     inputs: {input: {dtype: fp32, shape: [2]}, roi: {dtype: fp32, shape: [0]}, scales: {dtype: fp32, shape: [0]},
       sizes: {dtype: int64, data: [0]}},
     outputs: {output: {dtype: fp32, shape: [0]}}}
  - {name: tiny-scale, op: nn.resize, inside: [resize.scale],
     inputs: {input: {dtype: fp32, shape: [2]}, scales: {dtype: fp32, data: [1e-30]}},
     outputs: {output: {dtype: fp32, shape: [0]}}}
  - {name: no-target, op: nn.resize, expect: error, rules: [resize.target], inputs: {input: {dtype: fp32, shape: [2]}}}
  - {name: two-targets, op: nn.resize, expect: error, rules: [resize.target],
     inputs: {input: {dtype: fp32, shape: [2]}, scales: {dtype: fp32, data: [2]}, sizes: {dtype: int64, data: [4]}}}
  - {name: zero-scale, op: nn.resize, expect: error, rules: [resize.scale],
     inputs: {input: {dtype: fp32, shape: [2]}, scales: {dtype: fp32, data: [0]}}}
  - {name: huge-scale, op: nn.resize, expect: unpredictable, rules: [size.overflow],
     inputs: {input: {dtype: fp32, shape: [2]}, scales: {dtype: fp32, data: [1e+30]}}}
  - {name: negative-size, op: nn.resize, expect: error, rules: [resize.size],
     inputs: {input: {dtype: fp32, shape: [2]}, sizes: {dtype: int64, data: [-1]}}}
  - {name: from-nothing, op: nn.resize, expect: error, rules: [resize.size],
     inputs: {input: {dtype: fp32, shape: [0]}, sizes: {dtype: int64, data: [1]}}}
  - {name: short-sizes, op: nn.resize, expect: error, rules: [layout.length],
     inputs: {input: {dtype: fp32, shape: [2, 2]}, sizes: {dtype: int64, data: [1]}}}
  - {name: crop-without-roi, op: nn.resize, attrs: {coordinates: TF_CROP_AND_RESIZE}, expect: error,
       rules: [resize.roi],
     inputs: {input: {dtype: fp32, shape: [2]}, sizes: {dtype: int64, data: [1]}}}
  - {name: crop-at-nan, op: nn.resize, attrs: {coordinates: TF_CROP_AND_RESIZE}, expect: error, rules: [resize.roi],
     inputs: {input: {dtype: fp32, shape: [2]}, roi: {dtype: fp32, data: [0, .nan]}, sizes: {dtype: int64, data: [1]}}}
  - {name: linear-bool, op: nn.resize, attrs: {mode: LINEAR}, expect: error, rules: [type.combination],
     inputs: {input: {dtype: bool, shape: [2]}, sizes: {dtype: int64, data: [1]}}}
