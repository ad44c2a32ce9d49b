# What TOSA 1.1 adds to RESIZE, in plain types: fp8.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  - {name: resize-fp8e4m3-nearest, op: tosa.resize, <<: *exact, extensions: [EXT-FP8E4M3],
     attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, 14]},
              scale: {dtype: shape, data: [3, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 4, 3, 1], data: [1.5, -0.25, -0.25, 1.5, -0.25, -0.25, 3, 14, 14, 3,
              14, 14]}}}
  - {name: resize-fp8e4m3-bilinear, op: tosa.resize, <<: *exact, extensions: [EXT-FP8E4M3], attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, 14]},
              scale: {dtype: shape, data: [3, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 4, 3, 1], data: [1.5, 0.6, -0.25, 2, 3.2, 4.5, 2.5, 6, 9, 3, 8,
              14]}}}
  - {name: resize-fp8e5m2-nearest, op: tosa.resize, <<: *exact, extensions: [EXT-FP8E5M2],
     attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, 14]},
              scale: {dtype: shape, data: [3, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 4, 3, 1], data: [1.5, -0.25, -0.25, 1.5, -0.25, -0.25, 3, 14, 14, 3,
              14, 14]}}}
  - {name: resize-fp8e5m2-bilinear, op: tosa.resize, <<: *exact, extensions: [EXT-FP8E5M2], attrs: {mode: BILINEAR},
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, 14]},
              scale: {dtype: shape, data: [3, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]},
              border: {dtype: shape, data: [0, 0]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 4, 3, 1], data: [1.5, 0.6, -0.25, 2, 3, 5, 2.5, 6, 10, 3, 8, 14]}}}
