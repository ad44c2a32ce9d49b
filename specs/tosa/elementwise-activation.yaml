# CLAMP, ERF, SIGMOID and TANH.
#
# tests/expected/families/elementwise.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were
# reasoned from the same text. Cases with values accept only the profile and extensions of their type row.
# Transcendental functions are taken in fp64 and rounded once; none lies near a rounding boundary.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &clamp {op: tosa.clamp, attrs: &clamp_attrs {min_val: 0, max_val: 1}, inputs: {input: {dtype: fp32, shape: [2]}}}

cases:
  # CLAMP.
  - {name: clamp-int8, op: tosa.clamp, <<: *pro_int, attrs: {min_val: -3, max_val: 5},
     inputs: {input: {dtype: int8, data: [-128, -4, -3, -2, 4, 5, 6, 127]}},
     outputs: {output: {dtype: int8, data: [-3, -3, -3, -2, 4, 5, 5, 5]}}}
  - {name: clamp-int8-whole-range, op: tosa.clamp, <<: *pro_int, inside: [attribute.value],
     attrs: {min_val: -128, max_val: 127},
     inputs: {input: {dtype: int8, data: [-128, 127]}},
     outputs: {output: {dtype: int8, data: [-128, 127]}}}
  - {name: clamp-int16, op: tosa.clamp, <<: *ext_int16, attrs: {min_val: -3, max_val: 5},
     inputs: {input: {dtype: int16, data: [-32768, -4, -3, -2, 4, 5, 6, 32767]}},
     outputs: {output: {dtype: int16, data: [-3, -3, -3, -2, 4, 5, 5, 5]}}}
  - {name: clamp-int16-whole-range, op: tosa.clamp, <<: *ext_int16, inside: [attribute.value],
     attrs: {min_val: -32768, max_val: 32767},
     inputs: {input: {dtype: int16, data: [-32768, 32767]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767]}}}
  - {name: clamp-fp16, op: tosa.clamp, <<: *pro_fp, attrs: {min_val: -1.5, max_val: 2.5},
     inputs: {input: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0x1p-24, -2, 2.5, 3]}},
     outputs: {output: {dtype: fp16, data: [.nan, -1.5, 2.5, -0.0, 0x1p-24, -1.5, 2.5, 2.5]}}}
  - {name: clamp-bf16, op: tosa.clamp, <<: *ext_bf16, attrs: {min_val: -1.5, max_val: 2.5},
     inputs: {input: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0x1p-133, -2, 2.5, 3]}},
     outputs: {output: {dtype: bf16, data: [.nan, -1.5, 2.5, -0.0, 0x1p-133, -1.5, 2.5, 2.5]}}}
  - {name: clamp-fp32, op: tosa.clamp, <<: *pro_fp, attrs: {min_val: -1.5, max_val: 2.5},
     inputs: {input: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0x1p-149, -2, 2.5, 3]}},
     outputs: {output: {dtype: fp32, data: [.nan, -1.5, 2.5, -0.0, 0x1p-149, -1.5, 2.5, 2.5]}}}
  - {name: clamp-ignored-nan-gives-the-minimum, op: tosa.clamp, <<: *pro_fp,
     attrs: {min_val: -1.5, max_val: 2.5, nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, data: [.nan, 1, 9]}},
     outputs: {output: {dtype: fp32, data: [-1.5, 1, 2.5]}}}
  - {name: clamp-infinite-bounds, op: tosa.clamp, <<: *pro_fp, inside: [clamp.nan],
     attrs: {min_val: -.inf, max_val: .inf},
     inputs: {input: {dtype: fp16, data: [-.inf, .inf, 1]}},
     outputs: {output: {dtype: fp16, data: [-.inf, .inf, 1]}}}
  - {name: clamp-equal-bounds, op: tosa.clamp, <<: *pro_int, inside: [clamp.order], attrs: {min_val: 2, max_val: 2},
     inputs: {input: {dtype: int8, data: [1, 2, 3]}},
     outputs: {output: {dtype: int8, data: [2, 2, 2]}}}
  # 2049 rounds to 2048 in fp16, so the bounds are in order.
  - {name: clamp-bounds-take-the-input-type, op: tosa.clamp, <<: *pro_fp, inside: [clamp.order],
     attrs: {min_val: 2049, max_val: 2048},
     inputs: {input: {dtype: fp16, data: [0, 4096]}},
     outputs: {output: {dtype: fp16, data: [2048, 2048]}}}
  - {name: clamp-bounds-reversed, <<: *clamp, expect: error, rules: [clamp.order],
     attrs: {<<: *clamp_attrs, min_val: 0x1.000002p0}}
  - {name: clamp-int8-bounds-reversed, <<: *clamp, expect: error, rules: [clamp.order],
     attrs: {<<: *clamp_attrs, min_val: 2}, inputs: {input: {dtype: int8, shape: [2]}}}
  - {name: clamp-minimum-nan, <<: *clamp, expect: error, rules: [clamp.nan], attrs: {<<: *clamp_attrs, min_val: .nan}}
  - {name: clamp-maximum-nan, <<: *clamp, expect: error, rules: [clamp.nan], attrs: {<<: *clamp_attrs, max_val: .nan}}
  - {name: clamp-above-int8, <<: *clamp, expect: error, rules: [attribute.value],
     attrs: {<<: *clamp_attrs, max_val: 128}, inputs: {input: {dtype: int8, shape: [2]}}}
  - {name: clamp-below-int8, <<: *clamp, expect: error, rules: [attribute.value],
     attrs: {<<: *clamp_attrs, min_val: -129}, inputs: {input: {dtype: int8, shape: [2]}}}
  - {name: clamp-fraction-for-int16, <<: *clamp, expect: error, rules: [attribute.value],
     attrs: {<<: *clamp_attrs, max_val: 0.5}, inputs: {input: {dtype: int16, shape: [2]}}}
  - {name: clamp-int32, <<: *clamp, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [2]}}}
  - {name: clamp-output-shape, <<: *clamp, expect: error, rules: [output.shape], outputs: {output: {shape: [3]}}}

  # ERF.
  - {name: erf-fp16, op: tosa.erf, <<: *pro_fp,
     inputs: {input: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-24, 0.5, -1, 6]}},
     outputs: {output: {dtype: fp16, data: [.nan, -1, 1, -0.0, 0, 0x1p-24, 0.5205, -0.8428, 1]}}}
  - {name: erf-bf16, op: tosa.erf, <<: *ext_bf16,
     inputs: {input: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-133, 0.5, -1, 6]}},
     outputs: {output: {dtype: bf16, data: [.nan, -1, 1, -0.0, 0, 0x1p-133, 0.51953125, -0.84375, 1]}}}
  - {name: erf-fp32, op: tosa.erf, <<: *pro_fp,
     inputs: {input: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-149, 0.5, -1, 6]}},
     outputs: {output: {dtype: fp32, data: [.nan, -1, 1, -0.0, 0, 0x1p-149, 0.5204999, -0.8427008, 1]}}}
  - {name: erf-within-the-bound, op: tosa.erf, <<: *pro_fp, tolerance: spec,
     inputs: {input: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [0.112462915, 0.6778012, 0.99999696]}}}
  - {name: erf-int32, op: tosa.erf, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [2]}}}

  # SIGMOID.
  - {name: sigmoid-fp16, op: tosa.sigmoid, <<: *pro_fp,
     inputs: {input: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 1, -1, 20, -12, -1000]}},
     outputs: {output: {dtype: fp16, data: [.nan, 0, 1, 0.5, 0.5, 0.731, 0.269, 1, 6.139e-06, 0]}}}
  - {name: sigmoid-bf16, op: tosa.sigmoid, <<: *ext_bf16,
     inputs: {input: {dtype: bf16, data: &input1 [.nan, -.inf, .inf, -0.0, 0, 1, -1, 20, -90, -1000]}},
     outputs: {output: {dtype: bf16, data: [.nan, 0, 1, 0.5, 0.5, 0.73046875, 0.26953125, 1, 0x1.2p-130, 0]}}}
  - {name: sigmoid-fp32, op: tosa.sigmoid, <<: *pro_fp,
     inputs: {input: {dtype: fp32, data: *input1}},
     outputs: {output: {dtype: fp32, data: [.nan, 0, 1, 0.5, 0.5, 0.7310586, 0.26894143, 1, 8.19401e-40, 0]}}}
  - {name: sigmoid-within-the-bound, op: tosa.sigmoid, <<: *pro_fp, tolerance: spec,
     inputs: {input: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [0.5249792, 0.6681878, 0.9644288]}}}
  - {name: sigmoid-int32, op: tosa.sigmoid, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [2]}}}

  # TANH.
  - {name: tanh-fp16, op: tosa.tanh, <<: *pro_fp,
     inputs: {input: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-24, 0.5, -1, 100]}},
     outputs: {output: {dtype: fp16, data: [.nan, -1, 1, -0.0, 0, 0x1p-24, 0.4622, -0.7617, 1]}}}
  - {name: tanh-bf16, op: tosa.tanh, <<: *ext_bf16,
     inputs: {input: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-133, 0.5, -1, 100]}},
     outputs: {output: {dtype: bf16, data: [.nan, -1, 1, -0.0, 0, 0x1p-133, 0.4629, -0.7617, 1]}}}
  - {name: tanh-fp32, op: tosa.tanh, <<: *pro_fp,
     inputs: {input: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-149, 0.5, -1, 100]}},
     outputs: {output: {dtype: fp32, data: [.nan, -1, 1, -0.0, 0, 0x1p-149, 0.46211717, -0.7615942, 1]}}}
  - {name: tanh-within-the-bound, op: tosa.tanh, <<: *pro_fp, tolerance: spec,
     inputs: {input: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [0.099667996, 0.6043678, 0.997283]}}}
  - {name: tanh-int32, op: tosa.tanh, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int32, shape: [2]}}}
