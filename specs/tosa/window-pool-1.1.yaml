# TOSA 1.1's pools, whose kernel, stride and pad are inputs. Each has two names.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  # AVG_POOL2D_V2.
  - {name: avg-pool2d-v2-int8, op: tosa.avg_pool2d_v2, <<: *exact, profiles: PRO-INT, extensions: none,
     attrs: {acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [-128, 127, 3, -1]}, input_zp: {dtype: int8, data: [3]},
              output_zp: {dtype: int8, data: [-5]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 2, 1], data: [-71, -8]}}}
  - {name: avg-pool2d-v2-int16, op: tosa.avg_pool2d_v2, <<: *exact, extensions: [EXT-INT16], attrs: {acc_type: int32},
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [-32768, 32767, 300, -1]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int16, shape: [1, 1, 2, 1], data: [-16234, 75]}}}
  - {name: avg-pool2d-v2-fp8e4m3, op: tosa.avg_pool2d_v2, <<: *exact, extensions: [EXT-FP8E4M3],
     attrs: {acc_type: fp16},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [2.2, -2.5]}}}
  - {name: avg-pool2d-v2-fp8e5m2, op: tosa.avg_pool2d_v2, <<: *exact, extensions: [EXT-FP8E5M2],
     attrs: {acc_type: fp16},
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 1, 2, 1], data: [2, -2.5]}}}
  - {name: avg-pool2d-v2-fp16-in-fp16, op: tosa.avg_pool2d_v2, <<: *exact, profiles: PRO-FP, extensions: none,
     attrs: {acc_type: fp16},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [2.25, -2.438]}}}
  - {name: avg-pool2d-v2-fp16-in-fp32, op: tosa.avg_pool2d_v2, <<: *exact, profiles: PRO-FP, extensions: none,
     attrs: {acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [2.25, -2.438]}}}
  - {name: avg-pool2d-v2-bf16, op: tosa.avg_pool2d_v2, <<: *exact, extensions: [EXT-BF16], attrs: {acc_type: fp32},
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [2.25, -2.44]}}}
  - {name: avg-pool2d-v2-fp32, op: tosa.avg_pool2d_v2, <<: *exact, profiles: PRO-FP, extensions: none,
     attrs: {acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [2.25, -2.4375]}}}

  # MAX_POOL2D_V2.
  - {name: max-pool2d-v2-int8, op: tosa.max_pool2d_v2, <<: *exact, profiles: PRO-INT, extensions: none,
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [-128, 127, 3, -1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 2, 1], data: [3, 127]}}}
  - {name: max-pool2d-v2-int16, op: tosa.max_pool2d_v2, <<: *exact, extensions: [EXT-INT16],
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [-32768, 32767, 300, -1]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int16, shape: [1, 1, 2, 1], data: [300, 32767]}}}
  - {name: max-pool2d-v2-fp8e4m3, op: tosa.max_pool2d_v2, <<: *exact, extensions: [EXT-FP8E4M3],
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-v2-fp8e5m2, op: tosa.max_pool2d_v2, <<: *exact, extensions: [EXT-FP8E5M2],
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-v2-fp16, op: tosa.max_pool2d_v2, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-v2-bf16, op: tosa.max_pool2d_v2, <<: *exact, extensions: [EXT-BF16],
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-v2-fp32, op: tosa.max_pool2d_v2, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [3, 3]}}}

  # AVG_POOL2D_ADAPTIVE.
  - {name: avg-pool2d-adaptive-int8, op: tosa.avg_pool2d_adaptive, <<: *exact, profiles: PRO-INT, extensions: none,
     attrs: {acc_type: int32},
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [-128, 127, 3, -1]}, input_zp: {dtype: int8, data: [3]},
              output_zp: {dtype: int8, data: [-5]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 2, 1], data: [-71, -8]}}}
  - {name: avg-pool2d-adaptive-int16, op: tosa.avg_pool2d_adaptive, <<: *exact, extensions: [EXT-INT16],
     attrs: {acc_type: int32},
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [-32768, 32767, 300, -1]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int16, shape: [1, 1, 2, 1], data: [-16234, 75]}}}
  - {name: avg-pool2d-adaptive-fp8e4m3, op: tosa.avg_pool2d_adaptive, <<: *exact, extensions: [EXT-FP8E4M3],
     attrs: {acc_type: fp16},
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [2.2, -2.5]}}}
  - {name: avg-pool2d-adaptive-fp8e5m2, op: tosa.avg_pool2d_adaptive, <<: *exact, extensions: [EXT-FP8E5M2],
     attrs: {acc_type: fp16},
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 1, 2, 1], data: [2, -2.5]}}}
  - {name: avg-pool2d-adaptive-fp16-in-fp16, op: tosa.avg_pool2d_adaptive, <<: *exact, profiles: PRO-FP,
     extensions: none, attrs: {acc_type: fp16},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [2.25, -2.438]}}}
  - {name: avg-pool2d-adaptive-fp16-in-fp32, op: tosa.avg_pool2d_adaptive, <<: *exact, profiles: PRO-FP,
     extensions: none, attrs: {acc_type: fp32},
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [2.25, -2.438]}}}
  - {name: avg-pool2d-adaptive-bf16, op: tosa.avg_pool2d_adaptive, <<: *exact, extensions: [EXT-BF16],
     attrs: {acc_type: fp32},
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [2.25, -2.44]}}}
  - {name: avg-pool2d-adaptive-fp32, op: tosa.avg_pool2d_adaptive, <<: *exact, profiles: PRO-FP, extensions: none,
     attrs: {acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [2.25, -2.4375]}}}

  # MAX_POOL2D_ADAPTIVE.
  - {name: max-pool2d-adaptive-int8, op: tosa.max_pool2d_adaptive, <<: *exact, profiles: PRO-INT, extensions: none,
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1], data: [-128, 127, 3, -1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int8, shape: [1, 1, 2, 1], data: [3, 127]}}}
  - {name: max-pool2d-adaptive-int16, op: tosa.max_pool2d_adaptive, <<: *exact, extensions: [EXT-INT16],
     inputs: {input: {dtype: int16, shape: [1, 2, 2, 1], data: [-32768, 32767, 300, -1]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: int16, shape: [1, 1, 2, 1], data: [300, 32767]}}}
  - {name: max-pool2d-adaptive-fp8e4m3, op: tosa.max_pool2d_adaptive, <<: *exact, extensions: [EXT-FP8E4M3],
     inputs: {input: {dtype: fp8e4m3, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-adaptive-fp8e5m2, op: tosa.max_pool2d_adaptive, <<: *exact, extensions: [EXT-FP8E5M2],
     inputs: {input: {dtype: fp8e5m2, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-adaptive-fp16, op: tosa.max_pool2d_adaptive, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {input: {dtype: fp16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-adaptive-bf16, op: tosa.max_pool2d_adaptive, <<: *exact, extensions: [EXT-BF16],
     inputs: {input: {dtype: bf16, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: bf16, shape: [1, 1, 2, 1], data: [3, 3]}}}
  - {name: max-pool2d-adaptive-fp32, op: tosa.max_pool2d_adaptive, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1.5, -0.25, 3, -14]},
              kernel: {dtype: shape, data: [2, 2]}, stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [0, 0, 1, 0]}},
     outputs: {output: {dtype: fp32, shape: [1, 1, 2, 1], data: [3, 3]}}}

  # The rules are the old pools'.
  - {name: pool-v2-kernel-of-three-sizes, op: tosa.max_pool2d_v2, <<: *draft, expect: error, rules: [layout.length],
     inputs: {input: {dtype: int8, shape: [1, 4, 4, 1]}, kernel: {dtype: shape, data: [1, 2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}}}
  - {name: pool-v2-stride-zero, op: tosa.max_pool2d_v2, <<: *draft, expect: error, rules: [window.stride],
     inputs: {input: {dtype: int8, shape: [1, 4, 4, 1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [0, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}}}
  - {name: pool-v2-stride-does-not-divide, op: tosa.max_pool2d_v2, <<: *draft, expect: error, rules: [window.inexact],
     omits: "pad [",
     inputs: {input: {dtype: int8, shape: [1, 4, 4, 1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [3, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}}}
  - {name: pool-v2-pad-as-large-as-the-kernel, op: tosa.max_pool2d_v2, <<: *draft, expect: error,
     rules: [window.pad_size],
     inputs: {input: {dtype: int8, shape: [1, 4, 4, 1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [2, 0, 0, 0]}}}
  - {name: pool-v2-pad-far-below-zero, op: tosa.max_pool2d_v2, <<: *draft, expect: error, rules: [window.pad_negative],
     inputs: {input: {dtype: int8, shape: [1, 4, 4, 1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]},
              pad: {dtype: shape, data: [-9223372036854775808, -9223372036854775808, 0, 0]}}}
  - {name: pool-v2-stride-past-32-bits, op: tosa.max_pool2d_v2, <<: *draft, expect: unpredictable,
     rules: [level.stride], level: none,
     inputs: {input: {dtype: int8, shape: [1, 4, 4, 1]}, kernel: {dtype: shape, data: [4, 2]},
              stride: {dtype: shape, data: [9223372036854775807, 1]}, pad: {dtype: shape, data: [0, 0, 1, 0]}}}
  - {name: avg-pool2d-rounds-the-count, op: tosa.avg_pool2d, <<: *exact,
     attrs: {kernel: [1, 2049], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: fp16},
     inputs: {input: {dtype: fp16, shape: [1, 1, 2049, 1], fill: 1}},
     outputs: {output: {dtype: fp16, shape: [1, 1, 1, 1], data: [1]}}}
  - name: pool-v2-over-the-whole-image
    <<: *exact
    extensions: EXT-SHAPE
    inputs: {x: {dtype: fp32, shape: [1, 2, 3, 1], data: [1, 2, 3, 9, 5, 6]}}
    outputs: {y: {dtype: fp32, shape: [1, 1, 1, 1], data: [9]}}
    graph: &global
      nodes:
        - {op: tosa.dim, attrs: {axis: 1}, inputs: [x], outputs: [height]}
        - {op: tosa.dim, attrs: {axis: 2}, inputs: [x], outputs: [width]}
        - {op: tosa.concat_shape, inputs: [height, width], outputs: [kernel]}
        - {op: tosa.max_pool2d_v2, outputs: [y],
           inputs: [x, kernel, {dtype: shape, data: [1, 1]}, {dtype: shape, data: [0, 0, 0, 0]}]}
  - {name: pool-v2-over-an-unknown-image, <<: *draft, graph: *global, expect: conditional, rules: [window.inexact],
     inputs: {x: {dtype: fp32, shape: [1, H, W, 1]}}, outputs: {y: {dtype: fp32}}}
  - {name: v2-pad-beyond-int32, op: tosa.max_pool2d_v2, <<: *draft, expect: unpredictable, rules: [level.pad],
     says: "pad[3] is 4294967296, outside int32",
     inputs: {input: {dtype: int8, shape: [1, 2, 2, 1]}, kernel: {dtype: shape, data: [2, 2]},
              stride: {dtype: shape, data: [1, 1]}, pad: {dtype: shape, data: [0, 0, 0, 4294967296]}}}
