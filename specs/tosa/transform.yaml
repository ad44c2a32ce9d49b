# FFT2D and RFFT2D.
#
# tests/expected/families/transform.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. The values are the true transforms, rounded once. A rounded sine or cosine of a right angle is not
# quite 0, so most cases use the bound of the specification.
defs:
  - &ext_fft {profiles: PRO-FP, extensions: [EXT-FFT], tolerance: exact}
  - &fft2d {op: tosa.fft2d, attrs: {inverse: false}, inputs: &fft2d_in {input_real: {dtype: fp32, shape: [3, 4, 8]},
              input_imag: {dtype: fp32, shape: [3, 4, 8]}}}
  - &rfft2d {op: tosa.rfft2d, inputs: {input_real: {dtype: fp32, shape: [3, 4, 8]}}}

cases:
  # Values.
  - {name: fft2d-one-point, op: tosa.fft2d, <<: *ext_fft, inside: [fft.power_of_two, fft.shape],
     attrs: {inverse: false},
     inputs: {input_real: {dtype: fp32, shape: [2, 1, 1], data: [3, 5]},
              input_imag: {dtype: fp32, shape: [2, 1, 1], data: [-4, 6]}},
     outputs: {output_real: {dtype: fp32, shape: [2, 1, 1], data: [3, 5]},
              output_imag: {dtype: fp32, shape: [2, 1, 1], data: [-4, 6]}}}
  - {name: fft2d-two-by-two, op: tosa.fft2d, <<: *ext_fft, attrs: {inverse: false},
     inputs: {input_real: {dtype: fp32, shape: [1, 2, 2], data: [1, 2, 3, 5]},
              input_imag: {dtype: fp32, shape: [1, 2, 2], data: [8, 4, 2, 1]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 2, 2], data: [11, -3, -5, 1]},
              output_imag: {dtype: fp32, shape: [1, 2, 2], data: [15, 5, 9, 3]}}}
  - {name: fft2d-four-across, op: tosa.fft2d, <<: *ext_fft, tolerance: spec, attrs: {inverse: false},
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 4], data: [1, 2, 3, 4]},
              input_imag: {dtype: fp32, shape: [1, 1, 4], data: [0, 1, 0, 0]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 1, 4], data: [10, -1, -2, -3]},
              output_imag: {dtype: fp32, shape: [1, 1, 4], data: [1, 2, -1, -2]}}}
  - {name: fft2d-four-down, op: tosa.fft2d, <<: *ext_fft, tolerance: spec, attrs: {inverse: false},
     inputs: {input_real: {dtype: fp32, shape: [1, 4, 1], data: [1, 2, 3, 4]},
              input_imag: {dtype: fp32, shape: [1, 4, 1], data: [0, 1, 0, 0]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 4, 1], data: [10, -1, -2, -3]},
              output_imag: {dtype: fp32, shape: [1, 4, 1], data: [1, 2, -1, -2]}}}
  - {name: fft2d-inverse-is-not-normalized, op: tosa.fft2d, <<: *ext_fft, tolerance: spec, attrs: {inverse: true},
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 4], data: [10, -1, -2, -3]},
              input_imag: {dtype: fp32, shape: [1, 1, 4], data: [1, 2, -1, -2]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 1, 4], data: [4, 8, 12, 16]},
              output_imag: {dtype: fp32, shape: [1, 1, 4], data: [0, 4, 0, 0]}}}
  - {name: fft2d-nan-reaches-every-output, op: tosa.fft2d, <<: *ext_fft, attrs: {inverse: false},
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 2], data: [.nan, 1]},
              input_imag: {dtype: fp32, shape: [1, 1, 2], data: [0, 0]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 1, 2], data: [.nan, .nan]},
              output_imag: {dtype: fp32, shape: [1, 1, 2], data: [.nan, .nan]}}}
  # A departure: with the fp32 angle of the pseudocode, the cosine of 3 pi / 2 would be 1.2e-8, and that of 7 pi / 4
  # would be 2 ulp off.
  - {name: fft2d-angle-is-not-rounded, op: tosa.fft2d, <<: *ext_fft, tolerance: {atol: 0x1p-40},
     attrs: {inverse: false},
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 8], data: [0, 1, 0, 0, 0, 0, 0, 0]},
              input_imag: {dtype: fp32, shape: [1, 1, 8], data: [0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 1, 8], data: [1, 0.70710677, 0, -0.70710677, -1, -0.70710677, 0,
                0.70710677]},
              output_imag: {dtype: fp32, shape: [1, 1, 8], data: [0, -0.70710677, -1, -0.70710677, 0, 0.70710677, 1,
                0.70710677]}}}
  # The imaginary parts at (0 or H/2, 0 or W/2) are skipped, so they are exactly 0.
  - {name: rfft2d-two-by-two, op: tosa.rfft2d, <<: *ext_fft,
     inputs: {input_real: {dtype: fp32, shape: [1, 2, 2], data: [1, 2, 3, 5]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 2, 2], data: [11, -3, -5, 1]},
              output_imag: {dtype: fp32, shape: [1, 2, 2], data: [0, 0, 0, 0]}}}
  - {name: rfft2d-infinity-leaves-skipped-parts-zero, op: tosa.rfft2d, <<: *ext_fft,
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 2], data: [1, .inf]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 1, 2], data: [.inf, -.inf]},
              output_imag: {dtype: fp32, shape: [1, 1, 2], data: [0, 0]}}}
  - {name: rfft2d-one-point, op: tosa.rfft2d, <<: *ext_fft, inside: [fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [2, 1, 1], data: [3, 0x1p-149]}},
     outputs: {output_real: {dtype: fp32, shape: [2, 1, 1], data: [3, 0x1p-149]},
              output_imag: {dtype: fp32, shape: [2, 1, 1], data: [0, 0]}}}
  - {name: rfft2d-two-by-four, op: tosa.rfft2d, <<: *ext_fft, tolerance: spec,
     inputs: {input_real: {dtype: fp32, shape: [1, 2, 4], data: [1, 2, 3, 4, 0, 1, 0, -2]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 2, 3], data: [9, -2, -1, 11, -2, -3]},
              output_imag: {dtype: fp32, shape: [1, 2, 3], data: [0, -1, 0, 0, 5, 0]}}}
  - {name: rfft2d-four-down, op: tosa.rfft2d, <<: *ext_fft, tolerance: spec,
     inputs: {input_real: {dtype: fp32, shape: [1, 4, 1], data: [1, 2, 3, 5]}},
     outputs: {output_real: {dtype: fp32, shape: [1, 4, 1], data: [11, -2, -3, -2]},
              output_imag: {dtype: fp32, shape: [1, 4, 1], data: [0, 3, 0, -3]}}}

  # FFT2D: rules.
  - {name: fft2d-output-shapes, <<: *fft2d, inside: [fft.power_of_two],
     outputs: {output_real: {dtype: fp32, shape: [3, 4, 8]}, output_imag: {dtype: fp32, shape: [3, 4, 8]}}}
  - {name: fft2d-output-real-wrong, <<: *fft2d, expect: error, rules: [output.shape],
     outputs: {output_real: {dtype: fp32, shape: [3, 4, 4]}}}
  - {name: fft2d-output-imag-wrong, <<: *fft2d, expect: error, rules: [output.shape],
     outputs: {output_imag: {dtype: fp32, shape: [3, 4, 4]}}}
  - {name: fft2d-height-3, <<: *fft2d, expect: error, rules: [fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [1, 3, 4]}, input_imag: {dtype: fp32, shape: [1, 3, 4]}}}
  - {name: fft2d-width-6, <<: *fft2d, expect: error, rules: [fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [1, 4, 6]}, input_imag: {dtype: fp32, shape: [1, 4, 6]}}}
  - {name: fft2d-at-level-8k, <<: *fft2d, inside: [level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 8192, 8192]}, input_imag: {dtype: fp32, shape: [1, 8192, 8192]}}}
  - {name: fft2d-height-16384, <<: *fft2d, expect: unpredictable, rules: [level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 16384, 1]}, input_imag: {dtype: fp32, shape: [1, 16384, 1]}}}
  - {name: fft2d-width-16384, <<: *fft2d, expect: unpredictable, rules: [level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 16384]}, input_imag: {dtype: fp32, shape: [1, 1, 16384]}}}
  - {name: fft2d-width-8193, <<: *fft2d, expect: error, rules: [level.kernel, fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 8193]}, input_imag: {dtype: fp32, shape: [1, 1, 8193]}}}
  - {name: fft2d-unknown-width, <<: *fft2d, expect: conditional, rules: [fft.power_of_two, level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 4, W]}, input_imag: {dtype: fp32, shape: [1, 4, W]}}}
  - {name: fft2d-fp16, <<: *fft2d, expect: error, rules: [type.combination],
     inputs: {input_real: {dtype: fp16, shape: [1, 2, 2]}, input_imag: {dtype: fp16, shape: [1, 2, 2]}}}
  - {name: fft2d-without-the-extension, <<: *fft2d, extensions: none, expect: unsupported, rules: [extension.missing]}
  - {name: fft2d-imaginary-batch-differs, <<: *fft2d, expect: error, rules: [fft.shape],
     inputs: {<<: *fft2d_in, input_imag: {dtype: fp32, shape: [2, 4, 8]}}}
  - {name: fft2d-imaginary-height-differs, <<: *fft2d, expect: error, rules: [fft.shape],
     inputs: {<<: *fft2d_in, input_imag: {dtype: fp32, shape: [3, 2, 8]}}}
  - {name: fft2d-imaginary-width-differs, <<: *fft2d, expect: error, rules: [fft.shape],
     inputs: {<<: *fft2d_in, input_imag: {dtype: fp32, shape: [3, 4, 2]}}}

  # RFFT2D: rules.
  - {name: rfft2d-output-shapes, <<: *rfft2d, inside: [fft.power_of_two],
     outputs: {output_real: {dtype: fp32, shape: [3, 4, 5]}, output_imag: {dtype: fp32, shape: [3, 4, 5]}}}
  - {name: rfft2d-output-real-wrong, <<: *rfft2d, expect: error, rules: [output.shape],
     outputs: {output_real: {dtype: fp32, shape: [3, 4, 4]}}}
  - {name: rfft2d-output-imag-wrong, <<: *rfft2d, expect: error, rules: [output.shape],
     outputs: {output_imag: {dtype: fp32, shape: [3, 4, 4]}}}
  - {name: rfft2d-height-3, <<: *rfft2d, expect: error, rules: [fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [1, 3, 4]}}}
  - {name: rfft2d-width-6, <<: *rfft2d, expect: error, rules: [fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [1, 4, 6]}}}
  - {name: rfft2d-at-level-8k, <<: *rfft2d, inside: [level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 8192, 8192]}}}
  - {name: rfft2d-height-16384, <<: *rfft2d, expect: unpredictable, rules: [level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 16384, 1]}}}
  - {name: rfft2d-width-16384, <<: *rfft2d, expect: unpredictable, rules: [level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 16384]}}}
  - {name: rfft2d-width-8193, <<: *rfft2d, expect: error, rules: [level.kernel, fft.power_of_two],
     inputs: {input_real: {dtype: fp32, shape: [1, 1, 8193]}}}
  - {name: rfft2d-unknown-width, <<: *rfft2d, expect: conditional, rules: [fft.power_of_two, level.kernel],
     inputs: {input_real: {dtype: fp32, shape: [1, 4, W]}}}
  - {name: rfft2d-fp16, <<: *rfft2d, expect: error, rules: [type.combination],
     inputs: {input_real: {dtype: fp16, shape: [1, 2, 2]}}}
  - {name: rfft2d-without-the-extension, <<: *rfft2d, extensions: none, expect: unsupported, rules: [extension.missing]}
