# The elementwise unary operators.
#
# tests/expected/families/elementwise.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were
# reasoned from the same text. Cases with values accept only the profile and extensions of their type row.
# Transcendental functions are taken in fp64 and rounded once; none lies near a rounding boundary.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}

cases:
  # ABS.
  - {name: abs-int32, op: tosa.abs, <<: *pro_int, inside: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-2147483647, -1, 0, 2147483647]}},
     outputs: {output: {dtype: int32, data: [2147483647, 1, 0, 2147483647]}}}
  - {name: abs-int32-minimum, op: tosa.abs, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [0, -2147483648]}}}
  - {name: abs-fp16, op: tosa.abs, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, -0x1p-24, -65504, -0.5]}},
     outputs: {output: {dtype: fp16, data: [.nan, .inf, .inf, 0, 0, 0x1p-24, 65504, 0.5]}}}
  - {name: abs-bf16, op: tosa.abs, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, -0x1p-133, -0x1.fep127, -0.5]}},
     outputs: {output: {dtype: bf16, data: [.nan, .inf, .inf, 0, 0, 0x1p-133, 0x1.fep127, 0.5]}}}
  - {name: abs-fp32, op: tosa.abs, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, -0x1p-149, -0x1.fffffep127, -0.5]}},
     outputs: {output: {dtype: fp32, data: [.nan, .inf, .inf, 0, 0, 0x1p-149, 0x1.fffffep127, 0.5]}}}
  # Only inputs are broadcast, and only against each other.
  - {name: abs-output-shape, op: tosa.abs, expect: error, rules: [output.shape],
     inputs: {input1: {dtype: fp32, shape: [2, 1]}}, outputs: {output: {dtype: fp32, shape: [2, 2]}}}

  # BITWISE_NOT, CLZ and LOGICAL_NOT.
  - {name: bitwise-not-int8, op: tosa.bitwise_not, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [-128, 127, 0, -1, 5]}},
     outputs: {output: {dtype: int8, data: [127, -128, -1, 0, -6]}}}
  - {name: bitwise-not-int16, op: tosa.bitwise_not, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [-32768, 32767, 0, -1, 5]}},
     outputs: {output: {dtype: int16, data: [32767, -32768, -1, 0, -6]}}}
  - {name: bitwise-not-int32, op: tosa.bitwise_not, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 5]}},
     outputs: {output: {dtype: int32, data: [2147483647, -2147483648, -1, 0, -6]}}}
  - {name: clz-int32, op: tosa.clz, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [0, 1, 2, 255, 256, 2147483647, -1, -2147483648]}},
     outputs: {output: {dtype: int32, data: [32, 31, 30, 24, 23, 1, 0, 0]}}}
  - {name: clz-int16, op: tosa.clz, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int16, shape: [2]}}}
  - {name: logical-not-bool, op: tosa.logical_not, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false]}},
     outputs: {output: {dtype: bool, data: [false, true]}}}

  # NEGATE. A departure: the table of special values turns +0 into -0, which the 0 - x of the pseudocode would not.
  - {name: negate-int8-saturates, op: tosa.negate, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [-128, -127, 0, 127]}},
     outputs: {output: {dtype: int8, data: [127, 127, 0, -127]}}}
  - {name: negate-int16-saturates, op: tosa.negate, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [-32768, -32767, 0, 32767]}},
     outputs: {output: {dtype: int16, data: [32767, 32767, 0, -32767]}}}
  - {name: negate-int32, op: tosa.negate, <<: *pro_int, inside: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-2147483647, 0, 2147483647]}},
     outputs: {output: {dtype: int32, data: [2147483647, 0, -2147483647]}}}
  - {name: negate-int32-minimum, op: tosa.negate, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-2147483648]}}}
  - {name: negate-zero-points, op: tosa.negate, <<: *pro_int, inside: [zero_point.nonzero],
     inputs: {input1: {dtype: int8, data: [-128, 10, 11, 127]}, input1_zp: {dtype: int8, data: [10]},
              output_zp: {dtype: int8, data: [-20]}},
     outputs: {output: {dtype: int8, data: [118, -20, -21, -128]}}}
  - {name: negate-zero-points-saturate-above, op: tosa.negate, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [-128, 127]}, input1_zp: {dtype: int8, data: [127]},
              output_zp: {dtype: int8, data: [100]}},
     outputs: {output: {dtype: int8, data: [127, 100]}}}
  - {name: negate-fp16, op: tosa.negate, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-24, -65504]}},
     outputs: {output: {dtype: fp16, data: [.nan, .inf, -.inf, 0, -0.0, -0x1p-24, 65504]}}}
  - {name: negate-bf16, op: tosa.negate, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-133, -0x1.fep127]}},
     outputs: {output: {dtype: bf16, data: [.nan, .inf, -.inf, 0, -0.0, -0x1p-133, 0x1.fep127]}}}
  - {name: negate-fp32, op: tosa.negate, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 0x1p-149, -0x1.fffffep127]}},
     outputs: {output: {dtype: fp32, data: [.nan, .inf, -.inf, 0, -0.0, -0x1p-149, 0x1.fffffep127]}}}
  - {name: negate-input-zp-int16, op: tosa.negate, expect: error, rules: [zero_point.nonzero],
     inputs: {input1: {dtype: int16, data: [1]}, input1_zp: {dtype: int16, data: [1]}}}
  - {name: negate-output-zp-int32, op: tosa.negate, expect: error, rules: [zero_point.nonzero],
     inputs: {input1: {dtype: int32, data: [1]}, output_zp: {dtype: int32, data: [-1]}}}
  - {name: negate-input-zp-nan, op: tosa.negate, expect: error, rules: [zero_point.nonzero],
     inputs: {input1: {dtype: fp32, data: [1]}, input1_zp: {dtype: fp32, data: [.nan]}}}

  # CEIL.
  - {name: ceil-fp16, op: tosa.ceil, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: &input1_1 [.nan, -.inf, .inf, -0.0, 0, 0x1p-24, -0x1p-24, -0.5, 1.5, -1.5,
                2, 1023.5]}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 1, -0.0, -0.0, 2, -1, 2, 1024]}}}
  - {name: ceil-bf16, op: tosa.ceil, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: &input1_2 [.nan, -.inf, .inf, -0.0, 0, 0x1p-133, -0x1p-133, -0.5, 1.5, -1.5,
                2, 127.5]}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 1, -0.0, -0.0, 2, -1, 2, 128]}}}
  - {name: ceil-fp32, op: tosa.ceil, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: &input1_3 [.nan, -.inf, .inf, -0.0, 0, 0x1p-149, -0x1p-149, -0.5, 1.5, -1.5,
                2, 8388607.5]}},
     outputs: {output: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 1, -0.0, -0.0, 2, -1, 2, 8388608]}}}
  - {name: ceil-int32, op: tosa.ceil, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # FLOOR.
  - {name: floor-fp16, op: tosa.floor, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: *input1_1}},
     outputs: {output: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 0, -1, -1, 1, -2, 2, 1023]}}}
  - {name: floor-bf16, op: tosa.floor, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: *input1_2}},
     outputs: {output: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 0, -1, -1, 1, -2, 2, 127]}}}
  - {name: floor-fp32, op: tosa.floor, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: *input1_3}},
     outputs: {output: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 0, -1, -1, 1, -2, 2, 8388607]}}}
  - {name: floor-int32, op: tosa.floor, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # COS.
  - {name: cos-fp16, op: tosa.cos, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: &input1_4 [.nan, -.inf, .inf, -0.0, 0, 1, -2, 0x1p-24, 1024]}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, .nan, 1, 1, 0.5405, -0.4163, 1, 0.9873]}}}
  - {name: cos-bf16, op: tosa.cos, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: &input1_5 [.nan, -.inf, .inf, -0.0, 0, 1, -2, 0x1p-133, 1024]}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, .nan, 1, 1, 0.5390625, -0.416, 1, 0.98828125]}}}
  - {name: cos-fp32, op: tosa.cos, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: &input1_6 [.nan, -.inf, .inf, -0.0, 0, 1, -2, 0x1p-149, 1024]}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, .nan, 1, 1, 0.5403023, -0.41614684, 1, 0.9873536]}}}
  - {name: cos-within-the-bound, op: tosa.cos, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [0.9950042, 0.7648422, -0.9874798]}}}
  - {name: cos-int32, op: tosa.cos, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # SIN.
  - {name: sin-fp16, op: tosa.sin, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: *input1_4}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, .nan, -0.0, 0, 0.8413, -0.9092, 0x1p-24, -0.1586]}}}
  - {name: sin-bf16, op: tosa.sin, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: *input1_5}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, .nan, -0.0, 0, 0.83984375, -0.9102, 0x1p-133, -0.1582]}}}
  - {name: sin-fp32, op: tosa.sin, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: *input1_6}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, .nan, -0.0, 0, 0.84147096, -0.9092974, 0x1p-149, -0.15853338]}}}
  - {name: sin-within-the-bound, op: tosa.sin, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [0.09983342, 0.64421767, -0.15774564]}}}
  - {name: sin-int32, op: tosa.sin, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # EXP.
  - {name: exp-fp16, op: tosa.exp, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 1, -1, -12, -200, 100]}},
     outputs: {output: {dtype: fp16, data: [.nan, 0, .inf, 1, 1, 2.71875, 0.3679, 6.139e-06, 0, .inf]}}}
  - {name: exp-bf16, op: tosa.exp, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: &input1_7 [.nan, -.inf, .inf, -0.0, 0, 1, -1, -90, -200, 100]}},
     outputs: {output: {dtype: bf16, data: [.nan, 0, .inf, 1, 1, 2.71875, 0.3671875, 0x1.2p-130, 0, .inf]}}}
  - {name: exp-fp32, op: tosa.exp, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: *input1_7}},
     outputs: {output: {dtype: fp32, data: [.nan, 0, .inf, 1, 1, 2.7182817, 0.36787945, 8.19401e-40, 0, .inf]}}}
  - {name: exp-within-the-bound, op: tosa.exp, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [1.105171, 2.0137527, 27.112638]}}}
  - {name: exp-int32, op: tosa.exp, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # LOG.
  - {name: log-fp16, op: tosa.log, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 1, 2, -1, 0x1p-24, 65504]}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, .inf, -.inf, -.inf, 0, 0.6934, .nan, -16.640625, 11.09375]}}}
  - {name: log-bf16, op: tosa.log, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 1, 2, -1, 0x1p-133, 0x1.fep127]}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, .inf, -.inf, -.inf, 0, 0.69140625, .nan, -92, 88.5]}}}
  - {name: log-fp32, op: tosa.log, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 1, 2, -1, 0x1p-149, 0x1.fffffep127]}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, .inf, -.inf, -.inf, 0, 0.6931472, .nan, -103.27893, 88.72284]}}}
  - {name: log-within-the-bound, op: tosa.log, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [-2.3025851, -0.35667497, 1.1939224]}}}
  - {name: log-int32, op: tosa.log, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # RECIPROCAL.
  - {name: reciprocal-fp16, op: tosa.reciprocal, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, -4, 3, 0x1p-24, 0x1p-15, 65504]}},
     outputs: {output: {dtype: fp16, data: [.nan, -0.0, 0, -.inf, .inf, -0.25, 0.3333, .inf, 32768, 0x1p-16]}}}
  - {name: reciprocal-bf16, op: tosa.reciprocal, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, -4, 3, 0x1p-133, 0x1p-127, 0x1.fep127]}},
     outputs: {output: {dtype: bf16, data: [.nan, -0.0, 0, -.inf, .inf, -0.25, 0.334, .inf, 0x1p127, 0x1p-128]}}}
  - {name: reciprocal-fp32, op: tosa.reciprocal, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, -4, 3, 0x1p-149, 0x1p-127, 0x1.fffffep127]}},
     outputs: {output: {dtype: fp32, data: [.nan, -0.0, 0, -.inf, .inf, -0.25, 0.33333334, .inf, 0x1p127, 0x1p-128]}}}
  - {name: reciprocal-within-the-bound, op: tosa.reciprocal, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [10, 1.4285715, 0.3030303]}}}
  - {name: reciprocal-int32, op: tosa.reciprocal, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}

  # RSQRT.
  - {name: rsqrt-fp16, op: tosa.rsqrt, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, -.inf, .inf, -0.0, 0, 4, 2, -1, 0x1p-24, -0x1p-24]}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, 0, -.inf, .inf, 0.5, 0.70703125, .nan, 4096, .nan]}}}
  - {name: rsqrt-bf16, op: tosa.rsqrt, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, -.inf, .inf, -0.0, 0, 4, 2, -1, 0x1p-133, -0x1p-133]}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, 0, -.inf, .inf, 0.5, 0.70703125, .nan, 1.043e+20, .nan]}}}
  - {name: rsqrt-fp32, op: tosa.rsqrt, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .inf, -0.0, 0, 4, 2, -1, 0x1p-149, -0x1p-149]}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, 0, -.inf, .inf, 0.5, 0.70710677, .nan, 2.6713738e+22, .nan]}}}
  - {name: rsqrt-within-the-bound, op: tosa.rsqrt, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [0.1, 0.7, 3.3]}},
     outputs: {output: {dtype: fp32, data: [3.1622777, 1.1952286, 0.5504819]}}}
  - {name: rsqrt-int32, op: tosa.rsqrt, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int32, shape: [2]}}}
