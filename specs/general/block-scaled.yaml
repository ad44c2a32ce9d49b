# TOSA 1.1's block-scaled types, and its convolutions of mixed types.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}
  # Values that every block-scaled type holds.
  - &block [1, -1.5, 0.5, 0, 1.5, -0.5, 1, 1, -1, 0, 0.5, 1.5, -1.5, -1, 0.5, 0.5,
            0, 1, -0.5, -0.5, 1.5, 1, 0, -1, -1.5, 0.5, 1, -1, 0.5, 0, 1.5, -0.5]
  - &plain [0.3, -1.7, 2.9, 0.04, -5.1, 0.75, 1.25, -3.5, 0.6, 0.01, -0.2, 4.4, 2.5, -0.9, 1.1, 3.3,
            -2.2, 0.45, 0.08, -1.4, 5.5, 0.15, -0.7, 1.9, -4.8, 0.25, 2.1, -0.03, 0.95, 3.9, -1.6, 0.5]
  - &one_by_one {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1]}

cases:
  # CAST to each type, and back.
  - {name: cast-fp32-to-bs32-fp8e4m3, op: tosa.cast, <<: *exact, extensions: [EXT-MX-COMMON, EXT-MX-FP8E4M3],
     inputs: {input: {dtype: fp32, data: *plain}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [32], data: [20, -112, 192, 2.5, -320, 48, 80, -224, 40,
       0.625, -13, 288, 160, -56, 72, 208, -144, 28, 5, -88, 352, 10, -44, 120, -320, 16, 128, -1.875, 60, 256, -104,
       32], scales: [0.015625]}}}
  - {name: cast-fp16-to-bs32-fp8e5m2, op: tosa.cast, <<: *exact, extensions: [EXT-MX-COMMON, EXT-MX-FP8E5M2],
     inputs: {input: {dtype: fp16, data: *plain}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [32], data: [2560, -14336, 24576, 320, -40960, 6144, 10240,
       -28672, 5120, 80, -1536, 32768, 20480, -7168, 8192, 28672, -16384, 3584, 640, -12288, 49152, 1280, -6144, 16384,
       -40960, 2048, 16384, -256, 8192, 32768, -12288, 4096], scales: [0.00012207031]}}}
  - {name: cast-bf16-to-bs32-fp6e3m2, op: tosa.cast, <<: *exact, extensions: [EXT-MX-COMMON, EXT-MX-FP6E3M2, EXT-BF16],
     inputs: {input: {dtype: bf16, data: *plain}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [32], data: [1.25, -7, 12, 0.1875, -20, 3, 5, -14, 2.5,
       0.0625, -0.75, 16, 10, -3.5, 4, 14, -8, 1.75, 0.3125, -6, 24, 0.625, -3, 8, -20, 1, 8, -0.125, 4, 16, -6, 2],
       scales: [0.25]}}}
  - {name: cast-fp32-to-bs32-fp6e2m3, op: tosa.cast, <<: *exact, extensions: [EXT-MX-COMMON, EXT-MX-FP6E2M3],
     inputs: {input: {dtype: fp32, data: *plain}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [32], data: [0.25, -1.75, 3, 0.0, -5, 0.75, 1.25, -3.5,
       0.625, 0.0, -0.25, 4.5, 2.5, -0.875, 1.125, 3.25, -2.25, 0.5, 0.125, -1.375, 5.5, 0.125, -0.75, 1.875, -5, 0.25,
       2, -0.0, 1, 4, -1.625, 0.5], scales: [1]}}}
  - {name: cast-fp32-to-bs32-fp4e2m1, op: tosa.cast, <<: *exact, extensions: [EXT-MX-COMMON, EXT-MX-FP4E2M1],
     inputs: {input: {dtype: fp32, data: *plain}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32], data: [0.5, -1.5, 3, 0.0, -6, 1, 1, -4, 0.5, 0.0,
       -0.0, 4, 2, -1, 1, 3, -2, 0.5, 0.0, -1.5, 6, 0.0, -0.5, 2, -4, 0.0, 2, -0.0, 1, 4, -1.5, 0.5], scales: [1]}}}
  - {name: cast-fp32-to-bs32-mxint8, op: tosa.cast, <<: *exact, extensions: [EXT-MX-COMMON, EXT-MX-INT8],
       inside: [block.whole],
     inputs: {input: {dtype: fp32, data: *plain}},
     outputs: {output: {dtype: bs32_fp8ue8m0_mxint8, shape: [32], data: [0.078125, -0.421875, 0.71875, 0.015625,
       -1.28125, 0.1875, 0.3125, -0.875, 0.15625, 0.0, -0.046875, 1.09375, 0.625, -0.21875, 0.28125, 0.828125,
       -0.546875, 0.109375, 0.015625, -0.34375, 1.375, 0.03125, -0.171875, 0.46875, -1.203125, 0.0625, 0.53125, 0.0,
       0.234375, 0.96875, -0.40625, 0.125], scales: [4]}}}
  - {name: cast-bs32-fp8e4m3-to-fp32, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, data: *block, scales: 0x1p-127}},
     outputs: {output: {dtype: fp32, shape: [32], data: [5.877472e-39, -8.816208e-39, 2.938736e-39, 0.0, 8.816208e-39,
       -2.938736e-39, 5.877472e-39, 5.877472e-39, -5.877472e-39, 0.0, 2.938736e-39, 8.816208e-39, -8.816208e-39,
       -5.877472e-39, 2.938736e-39, 2.938736e-39, 0.0, 5.877472e-39, -2.938736e-39, -2.938736e-39, 8.816208e-39,
       5.877472e-39, 0.0, -5.877472e-39, -8.816208e-39, 2.938736e-39, 5.877472e-39, -5.877472e-39, 2.938736e-39, 0.0,
       8.816208e-39, -2.938736e-39]}}}
  - {name: cast-bs32-fp8e5m2-to-bf16, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e5m2, data: *block, scales: 0x1p127}},
     outputs: {output: {dtype: bf16, shape: [32], data: [1.7e+38, -2.55e+38, 8.5e+37, 0.0, 2.55e+38, -8.5e+37, 1.7e+38,
       1.7e+38, -1.7e+38, 0.0, 8.5e+37, 2.55e+38, -2.55e+38, -1.7e+38, 8.5e+37, 8.5e+37, 0.0, 1.7e+38, -8.5e+37,
       -8.5e+37, 2.55e+38, 1.7e+38, 0.0, -1.7e+38, -2.55e+38, 8.5e+37, 1.7e+38, -1.7e+38, 8.5e+37, 0.0, 2.55e+38,
       -8.5e+37]}}}
  - {name: cast-bs32-fp6e3m2-to-fp16, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_fp6e3m2, data: *block, scales: 65536}},
     outputs: {output: {dtype: fp16, shape: [32], data: [.inf, -.inf, 32768, 0.0, .inf, -32768, .inf, .inf, -.inf, 0.0,
       32768, .inf, -.inf, -.inf, 32768, 32768, 0.0, .inf, -32768, -32768, .inf, .inf, 0.0, -.inf, -.inf, 32768, .inf,
       -.inf, 32768, 0.0, .inf, -32768]}}}
  - {name: cast-bs32-fp6e2m3-to-fp8e4m3, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_fp6e2m3, data: *block, scales: 512}},
     outputs: {output: {dtype: fp8e4m3, shape: [32], data: [.nan, .nan, 256, 0.0, .nan, -256, .nan, .nan, .nan, 0.0,
       256, .nan, .nan, .nan, 256, 256, 0.0, .nan, -256, -256, .nan, .nan, 0.0, .nan, .nan, 256, .nan, .nan, 256, 0.0,
       .nan, -256]}}}
  - {name: cast-bs32-fp4e2m1-to-fp8e5m2, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, data: *block, scales: 0x1p-16}},
     outputs: {output: {dtype: fp8e5m2, shape: [32], data: [2e-05, -3e-05, 0.0, 0.0, 3e-05, -0.0, 2e-05, 2e-05, -2e-05,
       0.0, 0.0, 3e-05, -3e-05, -2e-05, 0.0, 0.0, 0.0, 2e-05, -0.0, -0.0, 3e-05, 2e-05, 0.0, -2e-05, -3e-05, 0.0, 2e-05,
       -2e-05, 0.0, 0.0, 3e-05, -0.0]}}}
  - {name: cast-bs32-mxint8-to-fp16, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_mxint8, data: *block, scales: 0.25}},
     outputs: {output: {dtype: fp16, shape: [32], data: [0.25, -0.375, 0.125, 0.0, 0.375, -0.125, 0.25, 0.25, -0.25,
       0.0, 0.125, 0.375, -0.375, -0.25, 0.125, 0.125, 0.0, 0.25, -0.125, -0.125, 0.375, 0.25, 0.0, -0.25, -0.375,
       0.125, 0.25, -0.25, 0.125, 0.0, 0.375, -0.125]}}}

  # The scale is the least under which the greatest value does not overflow when it is rounded. Only fp8e4m3's tie
  # rounds down.
  - {name: cast-scale-below-the-tie-fp4e2m1, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [6.99, -0.25, 0.75, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32], data: [6, -0.0, 1, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
       scales: [1]}}}
  - {name: cast-scale-at-the-tie-fp4e2m1, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [-7, -0.25, 0.75, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32], data: [-4, -0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0], scales: [2]}}}
  - {name: cast-scale-at-the-tie-fp8e4m3, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [464, 1, 0.001, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [32], data: [448, 1, 0.001953125, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0], scales: [1]}}}
  - {name: cast-scale-above-the-tie-fp8e4m3, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [464.01, 1, 0.001, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [32], data: [240, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0], scales: [2]}}}
  - {name: cast-scale-of-minus-two-mxint8, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [-2, 1, 0.01, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_mxint8, shape: [32], data: [-1, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0], scales: [2]}}}
  - {name: cast-scale-of-zeros-fp6e2m3, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [32], fill: 0.0, scales: [5.877472e-39]}}}
  - {name: cast-scale-at-its-least-fp8e5m2, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [1e-40, -3e-42, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [32], data: [0.015625, -0.00048828125, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0], scales: [5.877472e-39]}}}
  - {name: cast-scale-at-its-greatest-mxint8, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [3.4e38, -3.4e38, 1e37, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_mxint8, shape: [32], data: [1.984375, -2, 0.0625, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
       0.0, 0.0], scales: [1.7014118e+38]}}}
  - {name: cast-scale-with-infinity-fp8e5m2, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [1, .inf, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [32], fill: .nan, scales: [.nan]}}}
  - {name: cast-scale-with-nan-fp6e3m2, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: fp32, data: [1, .nan, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
       0, 0, 0, 0, 0, 0, 0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [32], fill: 0.0, scales: [.nan]}}}
  - {name: cast-from-a-nan-scale, op: tosa.cast, <<: *exact,
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, data: *block, scales: .nan}},
     outputs: {output: {dtype: fp32, shape: [32], fill: .nan}}}

  # Operators that move elements keep their scales, even where a cast would choose others.
  - {name: const-block-scaled, op: tosa.const, <<: *exact, attrs: {values: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [32],
       data: *block, scales: 8}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [32], data: [1, -1.5, 0.5, 0.0, 1.5, -0.5, 1, 1, -1, 0.0,
       0.5, 1.5, -1.5, -1, 0.5, 0.5, 0.0, 1, -0.5, -0.5, 1.5, 1, 0.0, -1, -1.5, 0.5, 1, -1, 0.5, 0.0, 1.5, -0.5],
       scales: [8]}}}
  - {name: identity-block-scaled, op: tosa.identity, <<: *exact,
     inputs: {input1: {dtype: bs32_fp8ue8m0_mxint8, shape: [2, 32], data: [*block, *block], scales: [0x1p-127, .nan]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_mxint8, shape: [2, 32], data: [1, -1.5, 0.5, 0.0, 1.5, -0.5, 1, 1, -1, 0.0,
       0.5, 1.5, -1.5, -1, 0.5, 0.5, 0.0, 1, -0.5, -0.5, 1.5, 1, 0.0, -1, -1.5, 0.5, 1, -1, 0.5, 0.0, 1.5, -0.5, 1,
       -1.5, 0.5, 0.0, 1.5, -0.5, 1, 1, -1, 0.0, 0.5, 1.5, -1.5, -1, 0.5, 0.5, 0.0, 1, -0.5, -0.5, 1.5, 1, 0.0, -1,
       -1.5, 0.5, 1, -1, 0.5, 0.0, 1.5, -0.5], scales: [5.877472e-39, .nan]}}}
  - {name: concat-block-scaled, op: tosa.concat, <<: *exact, attrs: {axis: 1},
     inputs: {input1: [{dtype: bs32_fp8ue8m0_fp4e2m1, shape: [2, 32], fill: 1.5, scales: [1, 2]},
       {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [2, 64], fill: 1.5, scales: [4, 8, 16, 32]}]},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [2, 96], fill: 1.5, scales: [1, 4, 8, 2, 16, 32]}}}
  - {name: reshape-block-scaled, op: tosa.reshape, <<: *exact, inside: [block.whole],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [2, 64], fill: 1.5, scales: [1, 2, 4, 8]},
       shape: {dtype: shape, data: [4, 32]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [4, 32], fill: 1.5, scales: [1, 2, 4, 8]}}}
  - {name: reverse-block-scaled, op: tosa.reverse, <<: *exact, attrs: {axis: 1},
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 32], data: *block, scales: 4}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 32], data: [-0.5, 1.5, 0.0, 0.5, -1, 1, 0.5, -1.5, -1,
       0.0, 1, 1.5, -0.5, -0.5, 1, 0.0, 0.5, 0.5, -1, -1.5, 1.5, 0.5, 0.0, -1, 1, 1, -0.5, 1.5, 0.0, 0.5, -1.5, 1],
       scales: [4]}}}
  - {name: reverse-blocks, op: tosa.reverse, <<: *exact, attrs: {axis: 1},
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [2, 64], fill: 1.5, scales: [1, 2, 4, 8]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [2, 64], fill: 1.5, scales: [2, 1, 8, 4]}}}
  - {name: slice-block-scaled, op: tosa.slice, <<: *exact, inside: [block.split],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [2, 96], fill: 1.5, scales: [1, 2, 4, 8, 16, 32]},
       start: {dtype: shape, data: [1, 32]}, size: {dtype: shape, data: [1, 64]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 64], fill: 1.5, scales: [16, 32]}}}
  - {name: tile-block-scaled, op: tosa.tile, <<: *exact,
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [2, 32], fill: 1.5, scales: [1, 2]},
       multiples: {dtype: shape, data: [1, 2]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [2, 64], fill: 1.5, scales: [1, 1, 2, 2]}}}
  - {name: transpose-block-scaled, op: tosa.transpose, <<: *exact, inside: [block.split], attrs: {perms: [1, 0, 2]},
     inputs: {input1: {dtype: bs32_fp8ue8m0_mxint8, shape: [2, 3, 32], fill: 1.5, scales: [1, 2, 4, 8, 16, 32]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_mxint8, shape: [3, 2, 32], fill: 1.5, scales: [1, 8, 2, 16, 4, 32]}}}
  - {name: resize-block-scaled, op: tosa.resize, <<: *exact, attrs: {mode: NEAREST_NEIGHBOR},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 2, 32], fill: 1.5, scales: [0.5, 16]},
       scale: {dtype: shape, data: [1, 1, 2, 1]}, offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0,
       0]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 3, 32], fill: 1.5, scales: [0.5, 16, 16]}}}
  - {name: gather-block-scaled, op: tosa.gather, <<: *exact,
     inputs: {values: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 3, 32], fill: 1.5, scales: [1, 2, 4]},
       indices: {dtype: int32, data: [[2, 0]]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 2, 32], fill: 1.5, scales: [4, 1]}}}
  - {name: row-gather-block-scaled, op: tosa.row_gather, <<: *exact,
     inputs: {values: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [1, 4, 32], fill: 1.5, scales: [1, 2, 4, 8]},
       indices: {dtype: int32, data: [[2, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [1, 4, 32], fill: 1.5, scales: [4, 8, 1, 2]}}}
  - {name: scatter-block-scaled, op: tosa.scatter, <<: *exact,
     inputs: {values_in: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 3, 32], fill: 1.5, scales: 1},
       indices: {dtype: int32, data: [[2, 0]]}, input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 2, 32], fill: 1.5,
       scales: [4, 8]}},
     outputs: {values_out: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 3, 32], fill: 1.5, scales: [8, 1, 4]}}}
  - {name: dim-block-scaled, <<: *exact, inputs: {x: {dtype: bs32_fp8ue8m0_mxint8, shape: [3, 64], fill: 1.5,
       scales: 1}},
     graph: {nodes: [{op: tosa.dim, attrs: {axis: 1}, inputs: [x], outputs: [size]}, {op: tosa.tile,
       inputs: [{dtype: int8, data: [7]}, size], outputs: [y]}]},
     outputs: {y: {dtype: int8, shape: [64], fill: 7}}}

  # Products. Each factor is read in the accumulator's type, and each product and sum is rounded to it.
  - {name: conv2d-bs32-by-fp4e2m1-to-fp32-in-fp32, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one,
       acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [0.125,
       64]}, weight: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 1, 32], data: *plain}, bias: {dtype: fp32,
       data: [0.3]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [1.7375, 736.3]}}}
  - {name: conv2d-bs32-by-fp6e2m3-to-fp16-in-fp16, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one,
       acc_type: fp16},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [0.125,
       64]}, weight: {dtype: bs32_fp8ue8m0_fp6e2m3, shape: [1, 1, 1, 32], data: *plain}, bias: {dtype: fp16,
       data: [0.3]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [2.129, 936.5]}}}
  - {name: conv2d-bs32-by-mxint8-to-bf16-in-bf16, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: bf16},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [0.125,
       64]}, weight: {dtype: bs32_fp8ue8m0_mxint8, shape: [1, 1, 1, 32], data: *plain}, bias: {dtype: bf16,
       data: [0.3]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [2.06, 900]}}}
  - {name: conv2d-bs32-by-bf16-to-bf16-in-bf16, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: bf16},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [0.125,
       64]}, weight: {dtype: bf16, shape: [1, 1, 1, 32], data: *plain}, bias: {dtype: bf16, data: [0.3]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [2.08, 912]}}}
  - {name: conv2d-bs32-by-bf16-to-bf16-in-fp32, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [0.125,
       64]}, weight: {dtype: bf16, shape: [1, 1, 1, 32], data: *plain}, bias: {dtype: bf16, data: [0.3]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [2.08, 908]}}}
  - {name: conv2d-bs32-by-fp8e4m3-to-fp16-in-fp32, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one,
       acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e4m3, shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [0.125,
       64]}, weight: {dtype: fp8e4m3, shape: [1, 1, 1, 32], data: *plain}, bias: {dtype: fp16, data: [0.3]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [2.139, 941.5]}}}
  - {name: conv2d-fp8e5m2-by-fp16-in-fp16, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: fp16},
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 4, 4], data: *plain}, weight: {dtype: fp16, shape: [2, 2, 2, 4],
       data: *plain}, bias: {dtype: fp16, data: [0.3, -1]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 3, 2], data: [64.8, -18.75, -14.48, -10.89, -28.97, 59]}}}
  - {name: conv2d-bf16-by-bf16-in-bf16, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: bf16},
     inputs: {input: {dtype: bf16, shape: [1, 2, 4, 4], data: *plain}, weight: {dtype: bf16, shape: [2, 2, 2, 4],
       data: *plain}, bias: {dtype: bf16, data: [0.3, -1]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 3, 2], data: [63.5, -18.9, -16.1, -7.44, -28.2, 57]}}}
  - {name: conv2d-fp32-by-fp8e4m3-in-fp32, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 2, 4, 4], data: *plain}, weight: {dtype: fp8e4m3, shape: [2, 2, 2, 4],
       data: *plain}, bias: {dtype: fp32, data: [0.3, -1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3, 2], data: [63.26471, -18.444609, -15.458067, -8.443322,
       -28.079748, 58.233376]}}}
  - {name: conv2d-fp16-by-bf16-in-fp32, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 2, 4, 4], data: *plain}, weight: {dtype: bf16, shape: [2, 2, 2, 4],
       data: *plain}, bias: {dtype: fp32, data: [0.3, -1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3, 2], data: [63.68214, -18.928698, -15.901584, -7.549495,
       -28.209442, 57.14051]}}}
  - {name: conv2d-scale-beyond-the-accumulator, op: tosa.conv2d, <<: *exact, attrs: {<<: *one_by_one, acc_type: fp16},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [1, 1, 1, 32], fill: 49152, scales: 0x1p-30},
       weight: {dtype: bs32_fp8ue8m0_fp8e5m2, shape: [1, 1, 1, 32], fill: 0x1p-16, scales: 0x1p20}, bias: {dtype: fp16,
       data: [0]}, input_zp: {dtype: fp32, data: [0]}, weight_zp: {dtype: fp32, data: [0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [0.02344]}}}
  - {name: conv3d-block-scaled, op: tosa.conv3d, <<: *exact, attrs: {pad: [1, 0, 0, 0, 0, 0], stride: [1, 1, 1],
       dilation: [1, 1, 1], acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp6e3m2, shape: [1, 2, 1, 1, 32], data: [[[[*block]], [[*block]]]],
       scales: [2, 0.25]}, weight: {dtype: fp16, shape: [1, 1, 1, 1, 32], data: *plain}, bias: {dtype: fp16,
       data: [1]}},
     outputs: {output: {dtype: fp16, shape: [1, 3, 1, 1, 1], data: [1, 29.33, 4.54]}}}
  - {name: transpose-conv2d-block-scaled, op: tosa.transpose_conv2d, <<: *exact, attrs: {out_pad: [0, 0, 0, 1],
       stride: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 32], data: *plain}, weight: {dtype: bs32_fp8ue8m0_fp4e2m1,
       shape: [1, 1, 2, 32], data: [[[*block, *block]]], scales: [2, 0.25]}, bias: {dtype: fp32, data: [1]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 3, 1], data: [29.330006, 4.5412507, 1]}}}
  - {name: matmul-t-bs32-by-fp4e2m1-to-fp32, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: bs32_fp8ue8m0_mxint8, shape: [2, 32], data: [*block, *block], scales: [4, 0.5]},
       B: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 32], data: *plain}},
     outputs: {output: {dtype: fp32, shape: [2, 1], data: [46, 5.75]}}}
  - {name: matmul-t-bs32-by-fp16-to-bf16, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: bs32_fp8ue8m0_mxint8, shape: [2, 32], data: [*block, *block], scales: [4, 0.5]},
       B: {dtype: fp16, shape: [1, 32], data: *plain}},
     outputs: {output: {dtype: bf16, shape: [2, 1], data: [57, 7.12]}}}

  # Rules.
  - {name: cast-to-part-of-a-block, op: tosa.cast, <<: *draft, expect: error, rules: [block.whole],
     inputs: {input: {dtype: fp32, shape: [2, 48]}},
     outputs: {output: {dtype: bs32_fp8ue8m0_fp4e2m1}}}
  - {name: part-of-a-block-is-reported-once, op: tosa.identity, <<: *draft, expect: error, rules: [block.whole],
     says: "is no multiple", inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [48]}}}
  - {name: block-scaled-scalar, op: tosa.identity, <<: *draft, expect: error, rules: [block.whole],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: []}}}
  - {name: concat-parts-of-blocks, op: tosa.concat, <<: *draft, expect: error, rules: [block.whole], attrs: {axis: 0},
     inputs: {input1: [{dtype: bs32_fp8ue8m0_fp4e2m1, shape: [16]}, {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [16]}]}}
  - {name: reshape-splits-blocks, op: tosa.reshape, <<: *draft, expect: error, rules: [block.whole],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [2, 32]}, shape: {dtype: shape, data: [4, 16]}}}
  - {name: slice-ends-inside-a-block, op: tosa.slice, <<: *draft, expect: error, rules: [block.whole],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [64]}, start: {dtype: shape, data: [0]},
       size: {dtype: shape, data: [33]}}}
  - {name: slice-starts-inside-a-block, op: tosa.slice, <<: *draft, expect: error, rules: [block.split],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [64]}, start: {dtype: shape, data: [16]},
       size: {dtype: shape, data: [32]}}}
  - {name: transpose-moves-the-blocks, op: tosa.transpose, <<: *draft, expect: error, rules: [block.split],
       attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32, 32]}}}
  - {name: resize-bilinear-block-scaled, op: tosa.resize, <<: *draft, expect: error, rules: [type.combination],
       attrs: {mode: BILINEAR},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 2, 32]}, scale: {dtype: shape, data: [1, 1, 2, 1]},
       offset: {dtype: shape, data: [0, 0]}, border: {dtype: shape, data: [0, 0]}}}
  - {name: pad-block-scaled, op: tosa.pad, <<: *draft, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32]}, padding: {dtype: shape, data: [0, 32]},
       pad_const: {dtype: fp32, data: [0]}}}
  - {name: conv2d-into-fp16-in-bf16, op: tosa.conv2d, <<: *draft, expect: error, rules: [type.combination], attrs: {<<:
       *one_by_one, acc_type: bf16},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 1, 32]}, weight: {dtype: bs32_fp8ue8m0_fp4e2m1,
       shape: [1, 1, 1, 32]}, bias: {dtype: fp16, shape: [1]}}}
  - {name: conv2d-bf16-into-fp16, op: tosa.conv2d, <<: *draft, expect: error, rules: [type.combination], attrs: {<<:
       *one_by_one, acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 1, 32]}, weight: {dtype: bf16, shape: [1, 1, 1, 32]},
       bias: {dtype: fp16, shape: [1]}}}
  - {name: conv2d-block-scaled-zero-point, op: tosa.conv2d, <<: *draft, expect: error, rules: [zero_point.nonzero],
       attrs: {<<: *one_by_one, acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 1, 32]}, weight: {dtype: bs32_fp8ue8m0_fp4e2m1,
       shape: [1, 1, 1, 32]}, bias: {dtype: fp32, shape: [1]}, input_zp: {dtype: fp32, data: [1]}}}
  - {name: depthwise-block-scaled, op: tosa.depthwise_conv2d, <<: *draft, expect: error, rules: [type.combination],
       attrs: {<<: *one_by_one, acc_type: fp32},
     inputs: {input: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [1, 1, 1, 32]}, weight: {dtype: bs32_fp8ue8m0_fp4e2m1,
       shape: [1, 1, 32, 32]}, bias: {dtype: fp32, shape: [1]}}}
  - {name: block-scaled-before-1.1, op: tosa.identity, tosa_version: "1.0.2", expect: error, rules: [type.combination],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32]}}}
  - {name: block-scaled-without-its-extension, op: tosa.identity, <<: *draft, extensions: [EXT-MX-COMMON, EXT-MX-INT8],
       expect: unsupported, rules: [extension.missing],
     inputs: {input1: {dtype: bs32_fp8ue8m0_fp4e2m1, shape: [32]}}}
