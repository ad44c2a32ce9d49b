# RESIZE. scale is [y_n, y_d, x_n, x_d].
#
# tests/expected/families/resize.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &resize {op: tosa.resize, attrs: {mode: BILINEAR}, inputs: &resize_in {input: {dtype: fp32, shape: [1, 40, 40, 1]},
              scale: {dtype: shape, data: [2, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}}}

cases:
  # Each type row and mode. An integer BILINEAR result is y_n * x_n times the interpolated value; a NEAREST_NEIGHBOR tie
  # takes the later sample.
  - {name: resize-int8-bilinear, op: tosa.resize, <<: *pro_int, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int32, shape: [1, 3, 3, 1], data: [4, 6, 8, 10, -1, -12, 16, -8, -32]}}}
  - {name: resize-int8-nearest, op: tosa.resize, <<: *pro_int, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int8, shape: [1, 3, 3, 1], data: [1, 2, 2, 4, -8, -8, 4, -8, -8]}}}
  - {name: resize-int16-bilinear, op: tosa.resize, <<: *ext_int16, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]},
              scale: {dtype: shape, data: [2, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int48, shape: [1, 3, 3, 1], data: [4, 6, 8, 10, -1, -12, 16, -8, -32]}}}
  - {name: resize-int16-nearest, op: tosa.resize, <<: *ext_int16, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]},
              scale: {dtype: shape, data: [2, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int16, shape: [1, 3, 3, 1], data: [1, 2, 2, 4, -8, -8, 4, -8, -8]}}}
  - {name: resize-fp16-bilinear, op: tosa.resize, <<: *pro_fp, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 3, 3, 1], data: [1, 1.5, 2, 2.5, -0.25, -3, 4, -2, -8]}}}
  - {name: resize-fp16-nearest, op: tosa.resize, <<: *pro_fp, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 3, 3, 1], data: [1, 2, 2, 4, -8, -8, 4, -8, -8]}}}
  - {name: resize-bf16-bilinear, op: tosa.resize, <<: *ext_bf16, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: bf16, shape: [1, 3, 3, 1], data: [1, 1.5, 2, 2.5, -0.25, -3, 4, -2, -8]}}}
  - {name: resize-bf16-nearest, op: tosa.resize, <<: *ext_bf16, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: bf16, shape: [1, 3, 3, 1], data: [1, 2, 2, 4, -8, -8, 4, -8, -8]}}}
  - {name: resize-fp32-bilinear, op: tosa.resize, <<: *pro_fp, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 3, 1], data: [1, 1.5, 2, 2.5, -0.25, -3, 4, -2, -8]}}}
  - {name: resize-fp32-nearest, op: tosa.resize, <<: *pro_fp, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1, 2, 4, -8]}, scale: {dtype: shape, data: [2, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 3, 1], data: [1, 2, 2, 4, -8, -8, 4, -8, -8]}}}

  # Borders and scales.
  - {name: resize-half-pixel-repeats-the-edges, op: tosa.resize, <<: *pro_fp, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 1], data: [0, 8]}, scale: {dtype: shape, data: [1, 1, 4, 2]},
              offset: {dtype: shape, data: [0, -1]}, border: {dtype: shape, data: [0, 1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4, 1], data: [0, 2, 6, 8]}}}
  - {name: resize-half-pixel-down, op: tosa.resize, <<: *pro_fp, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp32, shape: [1, 2, 1, 1], data: [0, 8]}, scale: {dtype: shape, data: [4, 2, 1, 1]},
              offset: {dtype: shape, data: [-1, 0]}, border: {dtype: shape, data: [1, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 4, 1, 1], data: [0, 2, 6, 8]}}}
  - {name: resize-nearest-in-thirds, op: tosa.resize, <<: *pro_fp, inside: [resize.offset, resize.border],
     attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 1], data: [0, 8]}, scale: {dtype: shape, data: [1, 1, 3, 1]},
              offset: {dtype: shape, data: [0, -3]}, border: {dtype: shape, data: [0, 2]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 9, 1], data: [0, 0, 0, 0, 0, 8, 8, 8, 8]}}}
  - {name: resize-downscale, op: tosa.resize, <<: *pro_int, inside: [resize.inexact], attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: int8, shape: [1, 1, 6, 1], data: [1, 2, 3, 4, 5, 6]},
              scale: {dtype: shape, data: [1, 1, 1, 2]}, offset: {dtype: shape, data: [0, 1]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 3, 1], data: [2, 4, 6]}}}
  - {name: resize-batches-and-channels, op: tosa.resize, <<: *pro_int, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: int8, shape: [2, 2, 1, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]},
              scale: {dtype: shape, data: [2, 1, 3, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int32, shape: [2, 3, 1, 2], data: [6, 12, 12, 18, 18, 24, 30, 36, 36, 42, 42, 48]}}}
  - {name: resize-int8-at-greatest-numerators, op: tosa.resize, <<: *pro_int, inside: [resize.numerator],
     attrs: {mode: BILINEAR},
     inputs: {input: {dtype: int8, shape: [1, 1, 2, 1], data: [-128, 127]},
              scale: {dtype: shape, data: [2048, 2048, 2048, 2048]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int32, shape: [1, 1, 2, 1], data: [-536870912, 532676608]}}}
  - {name: resize-int16-at-greatest-numerators, op: tosa.resize, <<: *ext_int16, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: int16, shape: [1, 1, 2, 1], data: [-32768, 32767]},
              scale: {dtype: shape, data: [2048, 2048, 2048, 2048]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: int48, shape: [1, 1, 2, 1], data: [-137438953472, 137434759168]}}}
  - {name: resize-nearest-keeps-special-values, op: tosa.resize, <<: *pro_fp, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: fp32, shape: [1, 1, 6, 1], data: &input1 [.nan, -.inf, -0.0, 0x1p-149, 0x1.fffffep127, 1]},
              scale: {dtype: shape, data: [1, 1, 1, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 6, 1], data: *input1}}}
  # Every corner is multiplied, so a weight of 0 on infinity gives NaN.
  - {name: resize-infinite-neighbour-with-weight-0, op: tosa.resize, <<: *pro_fp, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 1], data: [1, .inf]}, scale: {dtype: shape, data: [1, 1, 2, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3, 1], data: [.nan, .nan, .nan]}}}
  - {name: resize-fp16-steps-are-rounded, op: tosa.resize, <<: *pro_fp, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1, 7, 10, -3]},
              scale: {dtype: shape, data: [3, 3, 7, 7]}, offset: {dtype: shape, data: [1, 2]},
              border: {dtype: shape, data: [-2, -5]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [3.90625]}}}
  - {name: resize-within-the-bound, op: tosa.resize, <<: *pro_fp, tolerance: spec, attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2, 1], data: [0, 3]}, scale: {dtype: shape, data: [1, 1, 3, 1]},
              offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 4, 1], data: [0, 1, 2, 3]}}}
  # A departure: the pseudocode would round dx = 1023 / 2048 to 0.5 in bf16 and take the farther sample.
  - {name: resize-nearest-is-decided-exactly, op: tosa.resize, <<: *ext_bf16, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: bf16, shape: [1, 1, 2, 1], data: [1, 2]}, scale: {dtype: shape, data: [1, 1, 2048, 2048]},
              offset: {dtype: shape, data: [0, 1023]}, border: {dtype: shape, data: [0, -1025]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 1, 1], data: [1]}}}

  # Rules.
  - {name: resize-least-scale, <<: *resize, inside: [resize.scale_positive],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [1, 1, 1, 1]}}, outputs: {output: {shape: [1, 40, 40, 1]}}}
  - {name: resize-greatest-image, <<: *resize, inside: [resize.image_size],
     inputs: {<<: *resize_in, input: {dtype: fp16, shape: [1, 16383, 16383, 1]},
              scale: {dtype: shape, data: [1, 1, 1, 1]}}, outputs: {output: {shape: [1, 16383, 16383, 1]}}}
  - {name: resize-steepest-downscale, <<: *resize, inside: [resize.downscale],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 32, 32, 1]}, scale: {dtype: shape, data: [2, 31, 2, 31]}},
     outputs: {output: {shape: [1, 3, 3, 1]}}}
  - {name: resize-at-level-8k, <<: *resize, inside: [level.scale, resize.numerator],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [256, 1, 2048, 8]}},
     outputs: {output: {shape: [1, 9985, 9985, 1]}}}
  - {name: resize-level-takes-the-integer-quotient, <<: *resize, inside: [level.scale],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 3, 3, 1]}, scale: {dtype: shape, data: [513, 2, 513, 2]}},
     outputs: {output: {shape: [1, 514, 514, 1]}}}
  - {name: resize-without-a-level, <<: *resize, level: none, inside: [level.scale],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 2, 2, 1]},
              scale: {dtype: shape, data: [2048, 1, 2048, 1]}}, outputs: {output: {shape: [1, 2049, 2049, 1]}}}
  - {name: resize-least-offsets-greatest-borders, <<: *resize, inside: [resize.offset, resize.border],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [-2, -2]}, border: {dtype: shape, data: [1, 1]}},
     outputs: {output: {shape: [1, 82, 82, 1]}}}
  - {name: resize-greatest-offsets-least-borders, <<: *resize, inside: [resize.offset, resize.border],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [31, 31]}, border: {dtype: shape, data: [-32, -32]}},
     outputs: {output: {shape: [1, 16, 16, 1]}}}
  - {name: resize-one-sample, <<: *resize, inside: [resize.inexact],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 2, 2, 1]}, offset: {dtype: shape, data: [2, 2]}},
     outputs: {output: {shape: [1, 1, 1, 1]}}}
  - {name: resize-input-height-16384, <<: *resize, expect: error, rules: [resize.image_size],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 16384, 40, 1]},
              scale: {dtype: shape, data: [1, 3, 2, 1]}}}
  - {name: resize-output-height-16384, <<: *resize, expect: error, rules: [resize.image_size],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 8192, 40, 1]}, border: {dtype: shape, data: [1, 0]}}}
  - {name: resize-height-numerator-0, <<: *resize, expect: error, rules: [resize.scale_positive],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [0, 1, 2, 1]}}}
  - {name: resize-height-denominator-0, <<: *resize, expect: error, rules: [resize.scale_positive],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [1, 0, 2, 1]}}}
  - {name: resize-height-numerator-2049, <<: *resize, expect: error, rules: [resize.numerator],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2049, 2049, 2, 1]}}}
  - {name: resize-height-one-sixteenth, <<: *resize, expect: error, rules: [resize.downscale],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 33, 40, 1]}, scale: {dtype: shape, data: [2, 32, 2, 1]}}}
  - {name: resize-height-scale-257, <<: *resize, expect: unpredictable, rules: [level.scale],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [257, 1, 2, 1]}}}
  - {name: resize-height-offset-low, <<: *resize, expect: error, rules: [resize.offset],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [-3, 0]}}}
  - {name: resize-height-offset-high, <<: *resize, expect: error, rules: [resize.offset],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [32, 0]}}}
  - {name: resize-height-border-low, <<: *resize, expect: error, rules: [resize.border],
     inputs: {<<: *resize_in, border: {dtype: shape, data: [-33, 0]}}}
  - {name: resize-height-border-high, <<: *resize, expect: error, rules: [resize.border],
     inputs: {<<: *resize_in, border: {dtype: shape, data: [2, 0]}}}
  - {name: resize-height-inexact, <<: *resize, expect: error, rules: [resize.inexact],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [1, 2, 2, 1]}}}
  - {name: resize-height-without-samples, <<: *resize, expect: error, rules: [resize.inexact],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 2, 40, 1]}, offset: {dtype: shape, data: [3, 0]}}}
  - {name: resize-output-height-wrong, <<: *resize, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 80, 79, 1]}}}
  - {name: resize-input-width-16384, <<: *resize, expect: error, rules: [resize.image_size],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 40, 16384, 1]},
              scale: {dtype: shape, data: [2, 1, 1, 3]}}}
  - {name: resize-output-width-16384, <<: *resize, expect: error, rules: [resize.image_size],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 40, 8192, 1]}, border: {dtype: shape, data: [0, 1]}}}
  - {name: resize-width-numerator-0, <<: *resize, expect: error, rules: [resize.scale_positive],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1, 0, 1]}}}
  - {name: resize-width-denominator-0, <<: *resize, expect: error, rules: [resize.scale_positive],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1, 1, 0]}}}
  - {name: resize-width-numerator-2049, <<: *resize, expect: error, rules: [resize.numerator],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1, 2049, 2049]}}}
  - {name: resize-width-one-sixteenth, <<: *resize, expect: error, rules: [resize.downscale],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 40, 33, 1]}, scale: {dtype: shape, data: [2, 1, 2, 32]}}}
  - {name: resize-width-scale-257, <<: *resize, expect: unpredictable, rules: [level.scale],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1, 257, 1]}}}
  - {name: resize-width-offset-low, <<: *resize, expect: error, rules: [resize.offset],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [0, -3]}}}
  - {name: resize-width-offset-high, <<: *resize, expect: error, rules: [resize.offset],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [0, 32]}}}
  - {name: resize-width-border-low, <<: *resize, expect: error, rules: [resize.border],
     inputs: {<<: *resize_in, border: {dtype: shape, data: [0, -33]}}}
  - {name: resize-width-border-high, <<: *resize, expect: error, rules: [resize.border],
     inputs: {<<: *resize_in, border: {dtype: shape, data: [0, 2]}}}
  - {name: resize-width-inexact, <<: *resize, expect: error, rules: [resize.inexact],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1, 1, 2]}}}
  - {name: resize-width-without-samples, <<: *resize, expect: error, rules: [resize.inexact],
     inputs: {<<: *resize_in, input: {dtype: fp32, shape: [1, 40, 2, 1]}, offset: {dtype: shape, data: [0, 3]}}}
  - {name: resize-output-width-wrong, <<: *resize, expect: error, rules: [output.shape],
     outputs: {output: {shape: [1, 79, 80, 1]}}}
  - {name: resize-negative-scale, <<: *resize, expect: error, rules: [resize.scale_positive],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [-2, -1, 2, 1]}}}
  - {name: resize-two-scales, <<: *resize, expect: error, rules: [layout.length],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1]}}}
  - {name: resize-three-offsets, <<: *resize, expect: error, rules: [layout.length],
     inputs: {<<: *resize_in, offset: {dtype: shape, data: [0, 0, 0]}}}
  - {name: resize-one-border, <<: *resize, expect: error, rules: [layout.length],
     inputs: {<<: *resize_in, border: {dtype: shape, data: [0]}}}
  - {name: resize-error-outranks-level, <<: *resize, expect: error, rules: [level.scale, resize.numerator],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2049, 1, 2, 1]}}}
  - {name: resize-several-findings, <<: *resize, expect: error, rules: [resize.offset, resize.border, resize.inexact],
     inputs: {<<: *resize_in, scale: {dtype: shape, data: [2, 1, 1, 2]}, offset: {dtype: shape, data: [-3, 0]},
              border: {dtype: shape, data: [2, 0]}}}
  - {name: resize-bilinear-int8-to-int8, <<: *resize, expect: error, rules: [type.combination],
     inputs: {<<: *resize_in, input: {dtype: int8, shape: [1, 40, 40, 1]}}, outputs: {output: {dtype: int8}}}
  - {name: resize-nearest-int8-to-int32, <<: *resize, expect: error, rules: [type.combination],
     attrs: {mode: NEAREST_NEIGHBOR}, inputs: {<<: *resize_in, input: {dtype: int8, shape: [1, 40, 40, 1]}},
     outputs: {output: {dtype: int32}}}
