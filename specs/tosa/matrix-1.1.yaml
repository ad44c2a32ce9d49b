# MATMUL's new types and batch axes in TOSA 1.1, and MATMUL_T.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  # MATMUL's types.
  - {name: matmul-fp8e4m3-fp8e5m2-to-fp16, op: tosa.matmul, <<: *exact, extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 3, 1], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-3.875, 99.4]}}}
  - {name: matmul-fp8e5m2-fp8e4m3-to-fp16, op: tosa.matmul, <<: *exact, extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 3, 1], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-3.875, 99.4]}}}
  - {name: matmul-fp8e4m3-fp8e4m3-to-fp32, op: tosa.matmul, <<: *exact, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 3, 1], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-fp8e4m3-fp8e5m2-to-fp32, op: tosa.matmul, <<: *exact, extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 3, 1], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-fp8e5m2-fp8e4m3-to-fp32, op: tosa.matmul, <<: *exact, extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 3, 1], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-fp8e5m2-fp8e5m2-to-fp32, op: tosa.matmul, <<: *exact, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 3, 1], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}

  # MATMUL_T's types.
  - {name: matmul-t-int8-int8-to-int32, op: tosa.matmul_t, <<: *exact, profiles: PRO-INT, extensions: none,
     inputs: {A: {dtype: int8, shape: [1, 2, 3], data: [-128, 127, 3, -1, 0, 64]},
              B: {dtype: int8, shape: [1, 1, 3], data: [3, -1, 0]}},
     outputs: {output: {dtype: int32, shape: [1, 2, 1], data: [-511, -3]}}}
  - {name: matmul-t-int16-int16-to-int48, op: tosa.matmul_t, <<: *exact, extensions: [EXT-INT16],
     inputs: {A: {dtype: int16, shape: [1, 2, 3], data: [-32768, 32767, 300, -1, 0, 64]},
              B: {dtype: int16, shape: [1, 1, 3], data: [300, -1, 0]}},
     outputs: {output: {dtype: int48, shape: [1, 2, 1], data: [-9863167, -300]}}}
  - {name: matmul-t-fp8e4m3-fp8e4m3-to-fp16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-3.875, 99.4]}}}
  - {name: matmul-t-fp8e4m3-fp8e5m2-to-fp16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-3.875, 99.4]}}}
  - {name: matmul-t-fp8e5m2-fp8e4m3-to-fp16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-3.875, 99.4]}}}
  - {name: matmul-t-fp8e5m2-fp8e5m2-to-fp16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-3.875, 99.4]}}}
  - {name: matmul-t-fp16-fp16-to-fp16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [-0.997, 8.41]}}}
  - {name: matmul-t-fp8e4m3-fp8e4m3-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-3.88, 99.5]}}}
  - {name: matmul-t-fp8e4m3-fp8e5m2-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-3.88, 99.5]}}}
  - {name: matmul-t-fp8e4m3-bf16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-0.633, 8.5]}}}
  - {name: matmul-t-fp8e5m2-fp8e4m3-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-3.88, 99.5]}}}
  - {name: matmul-t-fp8e5m2-fp8e5m2-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-3.88, 99.5]}}}
  - {name: matmul-t-fp8e5m2-bf16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-0.633, 8.5]}}}
  - {name: matmul-t-bf16-fp8e4m3-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-4.25, 99.5]}}}
  - {name: matmul-t-bf16-fp8e5m2-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-4.25, 99.5]}}}
  - {name: matmul-t-bf16-bf16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-0.992, 8.5]}}}
  - {name: matmul-t-fp8e4m3-fp16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-0.625, 8.44]}}}
  - {name: matmul-t-fp8e5m2-fp16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-0.625, 8.44]}}}
  - {name: matmul-t-bf16-fp16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-0.984, 8.44]}}}
  - {name: matmul-t-fp16-fp8e4m3-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-4.25, 99.5]}}}
  - {name: matmul-t-fp16-fp8e5m2-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-4.25, 99.5]}}}
  - {name: matmul-t-fp16-bf16-to-bf16, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [-1, 8.5]}}}
  - {name: matmul-t-fp8e4m3-fp8e4m3-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-t-fp8e4m3-fp8e5m2-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-t-fp8e4m3-fp16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.6262207, 8.40918]}}}
  - {name: matmul-t-fp8e4m3-bf16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.6308594, 8.5390625]}}}
  - {name: matmul-t-fp8e4m3-fp32-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp8e4m3, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp32, shape: [1, 1, 3], data: [0.75, 1.0000009536743164, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.62500024, 8.375007]}}}
  - {name: matmul-t-fp8e5m2-fp8e4m3-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-FP8E4M3, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-t-fp8e5m2-fp8e5m2-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-3.875, 99.375]}}}
  - {name: matmul-t-fp8e5m2-fp16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.6262207, 8.40918]}}}
  - {name: matmul-t-fp8e5m2-bf16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.6308594, 8.5390625]}}}
  - {name: matmul-t-fp8e5m2-fp32-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp8e5m2, shape: [1, 2, 3], data: [1.5, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp32, shape: [1, 1, 3], data: [0.75, 1.0000009536743164, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.62500024, 8.375007]}}}
  - {name: matmul-t-fp16-fp8e4m3-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-4.246338, 99.375]}}}
  - {name: matmul-t-fp16-fp8e5m2-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-4.246338, 99.375]}}}
  - {name: matmul-t-fp16-fp16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.9975586, 8.40918]}}}
  - {name: matmul-t-fp16-bf16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-1.0021973, 8.5390625]}}}
  - {name: matmul-t-fp16-fp32-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {A: {dtype: fp16, shape: [1, 2, 3], data: [1.0048828125, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp32, shape: [1, 1, 3], data: [0.75, 1.0000009536743164, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.9963381, 8.375007]}}}
  - {name: matmul-t-bf16-fp8e4m3-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E4M3],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-4.232422, 99.375]}}}
  - {name: matmul-t-bf16-fp8e5m2-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP,
     extensions: [EXT-BF16, EXT-FP8E5M2],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-4.232422, 99.375]}}}
  - {name: matmul-t-bf16-fp16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.9836426, 8.40918]}}}
  - {name: matmul-t-bf16-bf16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.98828125, 8.5390625]}}}
  - {name: matmul-t-bf16-fp32-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: bf16, shape: [1, 2, 3], data: [1.0234375, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp32, shape: [1, 1, 3], data: [0.75, 1.0000009536743164, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.9824221, 8.375007]}}}
  - {name: matmul-t-fp32-fp8e4m3-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E4M3],
     inputs: {A: {dtype: fp32, shape: [1, 2, 3], data: [1.0000009536743164, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e4m3, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-4.249999, 99.375]}}}
  - {name: matmul-t-fp32-fp8e5m2-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-FP8E5M2],
     inputs: {A: {dtype: fp32, shape: [1, 2, 3], data: [1.0000009536743164, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp8e5m2, shape: [1, 1, 3], data: [0.75, 14, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-4.249999, 99.375]}}}
  - {name: matmul-t-fp32-fp16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {A: {dtype: fp32, shape: [1, 2, 3], data: [1.0000009536743164, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp16, shape: [1, 1, 3], data: [0.75, 1.0048828125, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-1.00122, 8.40918]}}}
  - {name: matmul-t-fp32-bf16-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: [EXT-BF16],
     inputs: {A: {dtype: fp32, shape: [1, 2, 3], data: [1.0000009536743164, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: bf16, shape: [1, 1, 3], data: [0.75, 1.0234375, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-1.0058587, 8.5390625]}}}
  - {name: matmul-t-fp32-fp32-to-fp32, op: tosa.matmul_t, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {A: {dtype: fp32, shape: [1, 2, 3], data: [1.0000009536743164, -0.25, 3, 0.5, 7, -2]},
              B: {dtype: fp32, shape: [1, 1, 3], data: [0.75, 1.0000009536743164, -0.5]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [-0.9999995, 8.375007]}}}

  # Batch axes.
  - {name: matmul-has-no-batch, op: tosa.matmul, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 3], data: [-4, 1, 6, 0, 5, -1]},
              B: {dtype: int8, shape: [3, 2], data: [-4, 1, 6, 0, 5, -1]}, A_zp: {dtype: int8, data: [3]},
              B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 2], data: [19, -22, -6, -9]}}}
  - {name: matmul-shares-b, op: tosa.matmul, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 1, 3], data: [-4, 1, 6, 0, 5, -1]},
              B: {dtype: int8, shape: [1, 3, 2], data: [-4, 1, 6, 0, 5, -1]}, A_zp: {dtype: int8, data: [3]},
              B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 1, 2], data: [19, -22, -6, -9]}}}
  - {name: matmul-shares-a, op: tosa.matmul, <<: *exact,
     inputs: {A: {dtype: int8, shape: [1, 3], data: [-4, 1, 6]},
              B: {dtype: int8, shape: [2, 3, 2], data: [-4, 1, 6, 0, 5, -1, 4, -2, 3, -3, 2, -4]},
              A_zp: {dtype: int8, data: [3]}, B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 1, 2], data: [19, -22, -40, -4]}}}
  - {name: matmul-broadcasts-both, op: tosa.matmul, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 1, 1, 2], data: [-4, 1, 6, 0]},
              B: {dtype: int8, shape: [3, 2, 1], data: [-4, 1, 6, 0, 5, -1]}, A_zp: {dtype: int8, data: [3]},
              B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 3, 1, 1], data: [8, -60, -51, -15, 18, 18]}}}
  - {name: matmul-broadcasts-between-axes, op: tosa.matmul, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 1, 2, 1, 2], data: [-4, 1, 6, 0, 5, -1, 4, -2]},
              B: {dtype: int8, shape: [2, 2, 1, 2, 1], data: [-4, 1, 6, 0, 5, -1, 4, -2]},
              A_zp: {dtype: int8, data: [3]}, B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2, 1, 1], data: [8, -15, -60, 18, 10, 2, 12, 6]}}}
  - {name: matmul-batches-differ, op: tosa.matmul, <<: *draft, expect: error, rules: [broadcast.size],
     inputs: {A: {dtype: int8, shape: [2, 1, 3]}, B: {dtype: int8, shape: [3, 3, 2]}}}
  - {name: matmul-inner-sizes-differ, op: tosa.matmul, <<: *draft, expect: error, rules: [matmul.inner],
     inputs: {A: {dtype: int8, shape: [4, 3]}, B: {dtype: int8, shape: [2, 3]}}}
  - {name: matmul-of-a-vector, op: tosa.matmul, <<: *draft, expect: error, rules: [operand.rank],
     inputs: {A: {dtype: int8, shape: [3]}, B: {dtype: int8, shape: [3, 3]}}}
  - {name: matmul-t-has-no-batch, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 3], data: [-4, 1, 6, 0, 5, -1]},
              B: {dtype: int8, shape: [2, 3], data: [-4, 1, 6, 0, 5, -1]}, A_zp: {dtype: int8, data: [3]},
              B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 2], data: [32, -25, -20, 4]}}}
  - {name: matmul-t-shares-b, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 1, 3], data: [-4, 1, 6, 0, 5, -1]},
              B: {dtype: int8, shape: [1, 2, 3], data: [-4, 1, 6, 0, 5, -1]}, A_zp: {dtype: int8, data: [3]},
              B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 1, 2], data: [32, -25, -20, 4]}}}
  - {name: matmul-t-shares-a, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: int8, shape: [1, 3], data: [-4, 1, 6]},
              B: {dtype: int8, shape: [2, 2, 3], data: [-4, 1, 6, 0, 5, -1, 4, -2, 3, -3, 2, -4]},
              A_zp: {dtype: int8, data: [3]}, B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 1, 2], data: [32, -25, -27, -7]}}}
  - {name: matmul-t-broadcasts-both, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 1, 1, 2], data: [-4, 1, 6, 0]},
              B: {dtype: int8, shape: [3, 1, 2], data: [-4, 1, 6, 0, 5, -1]}, A_zp: {dtype: int8, data: [3]},
              B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 3, 1, 1], data: [8, -60, -51, -15, 18, 18]}}}
  - {name: matmul-t-broadcasts-between-axes, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: int8, shape: [2, 1, 2, 1, 2], data: [-4, 1, 6, 0, 5, -1, 4, -2]},
              B: {dtype: int8, shape: [2, 2, 1, 1, 2], data: [-4, 1, 6, 0, 5, -1, 4, -2]},
              A_zp: {dtype: int8, data: [3]}, B_zp: {dtype: int8, data: [-2]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2, 1, 1], data: [8, -15, -60, 18, 10, 2, 12, 6]}}}
  - {name: matmul-t-batches-differ, op: tosa.matmul_t, <<: *draft, expect: error, rules: [broadcast.size],
     inputs: {A: {dtype: int8, shape: [2, 1, 3]}, B: {dtype: int8, shape: [3, 2, 3]}}}
  - {name: matmul-t-inner-sizes-differ, op: tosa.matmul_t, <<: *draft, expect: error, rules: [matmul.inner],
     inputs: {A: {dtype: int8, shape: [4, 3]}, B: {dtype: int8, shape: [3, 2]}}}
  - {name: matmul-t-of-a-vector, op: tosa.matmul_t, <<: *draft, expect: error, rules: [operand.rank],
     inputs: {A: {dtype: int8, shape: [3]}, B: {dtype: int8, shape: [3, 3]}}}
  - {name: matmul-t-output-type-is-a-choice, op: tosa.matmul_t, <<: *draft, expect: error, rules: [type.undecided],
     inputs: {A: {dtype: bf16, shape: [1, 1]}, B: {dtype: bf16, shape: [1, 1]}}}
  - {name: matmul-t-fp16-has-no-bf16-sum, op: tosa.matmul_t, <<: *draft, expect: error, rules: [type.combination],
     inputs: {A: {dtype: fp16, shape: [1, 1]}, B: {dtype: fp16, shape: [1, 1]}}, outputs: {output: {dtype: bf16}}}
  - {name: matmul-t-int16-zero-point, op: tosa.matmul_t, <<: *draft, expect: error, rules: [zero_point.nonzero],
     inputs: {A: {dtype: int16, shape: [1, 1]}, B: {dtype: int16, shape: [1, 1]}, B_zp: {dtype: int16, data: [1]}}}
  - {name: matmul-t-rounds-a-factor-to-bf16, op: tosa.matmul_t, <<: *exact,
     inputs: {A: {dtype: fp16, data: [[1.0029296875]]}, B: {dtype: bf16, data: [[1.75]]}},
     outputs: {output: {dtype: bf16, shape: [1, 1], data: [1.75]}}}
