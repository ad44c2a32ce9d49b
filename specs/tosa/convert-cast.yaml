# CAST, in every type row.
#
# tests/expected/families/convert.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &ext_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-FP8E4M3], tolerance: exact}
  - &ext_fp8e4m3_bf16 {profiles: PRO-FP, extensions: [EXT-FP8E4M3, EXT-BF16], tolerance: exact}
  - &ext_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-FP8E5M2], tolerance: exact}
  - &ext_fp8e5m2_bf16 {profiles: PRO-FP, extensions: [EXT-FP8E5M2, EXT-BF16], tolerance: exact}
  - &ext_bf16_fp8e4m3 {profiles: PRO-FP, extensions: [EXT-BF16, EXT-FP8E4M3], tolerance: exact}
  - &ext_bf16_fp8e5m2 {profiles: PRO-FP, extensions: [EXT-BF16, EXT-FP8E5M2], tolerance: exact}

cases:
  # Between integers and booleans: narrowing keeps the low bits.
  - {name: cast-bool-to-int8, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: bool, data: [false, true]}},
     outputs: {output: {dtype: int8, data: [0, 1]}}}
  - {name: cast-bool-to-int16, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: bool, data: [false, true]}},
     outputs: {output: {dtype: int16, data: [0, 1]}}}
  - {name: cast-bool-to-int32, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: bool, data: [false, true]}},
     outputs: {output: {dtype: int32, data: [0, 1]}}}
  - {name: cast-int8-to-bool, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int8, data: [-128, 127, 0, -1]}},
     outputs: {output: {dtype: bool, data: [true, true, false, true]}}}
  - {name: cast-int8-to-int16, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int8, data: [-128, 127, 0, -1]}},
     outputs: {output: {dtype: int16, data: [-128, 127, 0, -1]}}}
  - {name: cast-int8-to-int32, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int8, data: [-128, 127, 0, -1]}},
     outputs: {output: {dtype: int32, data: [-128, 127, 0, -1]}}}
  - {name: cast-int16-to-bool, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int16, data: [-32768, 32767, 0, -1, 256]}},
     outputs: {output: {dtype: bool, data: [true, true, false, true, true]}}}
  - {name: cast-int16-to-int8, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int16, data: [-32768, 32767, 0, -1, 128, -129]}},
     outputs: {output: {dtype: int8, data: [0, -1, 0, -1, -128, 127]}}}
  - {name: cast-int16-to-int32, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int16, data: [-32768, 32767, 0, -1]}},
     outputs: {output: {dtype: int32, data: [-32768, 32767, 0, -1]}}}
  - {name: cast-int32-to-bool, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 256]}},
     outputs: {output: {dtype: bool, data: [true, true, false, true, true]}}}
  - {name: cast-int32-to-int8, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 128, -129]}},
     outputs: {output: {dtype: int8, data: [0, -1, 0, -1, -128, 127]}}}
  - {name: cast-int32-to-int16, op: tosa.cast, <<: *pro_int,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 32768, -32769]}},
     outputs: {output: {dtype: int16, data: [0, -1, 0, -1, -32768, 32767]}}}

  # Integers to floats: rounded once, ties to even. 16842753 would give 2^24 in bf16 if it went through fp32.
  - {name: cast-int8-to-fp16, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: int8, data: [-128, 127, 0, -1]}},
     outputs: {output: {dtype: fp16, data: [-128, 127, 0, -1]}}}
  - {name: cast-int8-to-bf16, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: int8, data: [-128, 127, 0, -1]}},
     outputs: {output: {dtype: bf16, data: [-128, 127, 0, -1]}}}
  - {name: cast-int8-to-fp32, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: int8, data: [-128, 127, 0, -1]}},
     outputs: {output: {dtype: fp32, data: [-128, 127, 0, -1]}}}
  - {name: cast-int16-to-fp16, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: int16, data: [-32768, 32767, 0, -1, 2049, 2051]}},
     outputs: {output: {dtype: fp16, data: [-32768, 32768, 0, -1, 2048, 2052]}}}
  - {name: cast-int16-to-bf16, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: int16, data: [-32768, 32767, 0, -1, 257, 259]}},
     outputs: {output: {dtype: bf16, data: [-32768, 32768, 0, -1, 256, 260]}}}
  - {name: cast-int16-to-fp32, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: int16, data: [-32768, 32767, 0, -1]}},
     outputs: {output: {dtype: fp32, data: [-32768, 32767, 0, -1]}}}
  - {name: cast-int32-to-fp16, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 2049, 2051, 65519, 65520]}},
     outputs: {output: {dtype: fp16, data: [-.inf, .inf, 0, -1, 2048, 2052, 65504, .inf]}}}
  - {name: cast-int32-to-bf16, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 257, 259, 16842753]}},
     outputs: {output: {dtype: bf16, data: [-2147483648, 2147483648, 0, -1, 256, 260, 16908288]}}}
  - {name: cast-int32-to-fp32, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 0, -1, 16777217, 16777219]}},
     outputs: {output: {dtype: fp32, data: [-2147483648, 2147483648, 0, -1, 16777216, 16777220]}}}

  # Floats to integers: ties to even, then saturation.
  - {name: cast-bf16-to-int8, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: bf16, data: [-.inf, .inf, -0.0, 0x1p-133, 0.5, 1.5, 2.5, -0.5, -1.5, 0.50390625, 128,
                -256]}},
     outputs: {output: {dtype: int8, data: &output1 [-128, 127, 0, 0, 0, 2, 2, 0, -2, 1, 127, -128]}}}
  - {name: cast-bf16-to-int16, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: bf16, data: [-.inf, .inf, -0.0, 0x1p-133, 0.5, 1.5, 2.5, -0.5, -1.5, 0.50390625, 32768,
                -65536]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, 0, 0, 2, 2, 0, -2, 1, 32767, -32768]}}}
  - {name: cast-bf16-to-int32, op: tosa.cast, <<: *ext_bf16, inside: [cast.nan],
     inputs: {input: {dtype: bf16, data: [-.inf, .inf, -0.0, 0x1p-133, 0.5, 1.5, 2.5, -0.5, -1.5, 0.50390625,
                2147483648, -4294967296]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, 0, 0, 2, 2, 0, -2, 1, 2147483647,
                -2147483648]}}}
  - {name: cast-fp16-to-int8, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: fp16, data: [-.inf, .inf, -0.0, 0x1p-24, 0.5, 1.5, 2.5, -0.5, -1.5, 0x1.004p-1, 128,
                -256]}},
     outputs: {output: {dtype: int8, data: *output1}}}
  - {name: cast-fp16-to-int16, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: fp16, data: &input1 [-.inf, .inf, -0.0, 0x1p-24, 0.5, 1.5, 2.5, -0.5, -1.5, 0x1.004p-1,
                65504]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, 0, 0, 2, 2, 0, -2, 1, 32767]}}}
  - {name: cast-fp16-to-int32, op: tosa.cast, <<: *pro_fp, inside: [cast.nan],
     inputs: {input: {dtype: fp16, data: *input1}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, 0, 0, 2, 2, 0, -2, 1, 65504]}}}
  - {name: cast-fp32-to-int8, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: fp32, data: [-.inf, .inf, -0.0, 0x1p-149, 0.5, 1.5, 2.5, -0.5, -1.5, 0x1.000002p-1, 128,
                -256, 126.5, -128.5]}},
     outputs: {output: {dtype: int8, data: [-128, 127, 0, 0, 0, 2, 2, 0, -2, 1, 127, -128, 126, -128]}}}
  - {name: cast-fp32-to-int16, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: fp32, data: [-.inf, .inf, -0.0, 0x1p-149, 0.5, 1.5, 2.5, -0.5, -1.5, 0x1.000002p-1,
                32768, -65536, 32766.5, -32768.5]}},
     outputs: {output: {dtype: int16, data: [-32768, 32767, 0, 0, 0, 2, 2, 0, -2, 1, 32767, -32768, 32766, -32768]}}}
  - {name: cast-fp32-to-int32, op: tosa.cast, <<: *pro_fp, inside: [cast.nan],
     inputs: {input: {dtype: fp32, data: [-.inf, .inf, -0.0, 0x1p-149, 0.5, 1.5, 2.5, -0.5, -1.5, 0x1.000002p-1,
                2147483648, -4294967296, 2147483520]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483647, 0, 0, 0, 2, 2, 0, -2, 1, 2147483647,
                -2147483648, 2147483520]}}}

  # Floats to wider floats.
  - {name: cast-bf16-to-fp32, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: bf16, data: &input2 [.nan, -0.0, -.inf, 0x1p-133, 1.0078125, 0x1.fep127]}},
     outputs: {output: {dtype: fp32, data: *input2}}}
  - {name: cast-fp8e4m3-to-fp16, op: tosa.cast, <<: *ext_fp8e4m3,
     inputs: {input: {dtype: fp8e4m3, data: [.nan, -0.0, 0x1p-9, 1.125, 448]}},
     outputs: {output: {dtype: fp16, data: [.nan, -0.0, 0x1p-9, 1.125, 448]}}}
  - {name: cast-fp8e4m3-to-bf16, op: tosa.cast, <<: *ext_fp8e4m3_bf16,
     inputs: {input: {dtype: fp8e4m3, data: [.nan, -0.0, 0x1p-9, 1.125, 448]}},
     outputs: {output: {dtype: bf16, data: [.nan, -0.0, 0x1p-9, 1.125, 448]}}}
  - {name: cast-fp8e4m3-to-fp32, op: tosa.cast, <<: *ext_fp8e4m3,
     inputs: {input: {dtype: fp8e4m3, data: [.nan, -0.0, 0x1p-9, 1.125, 448]}},
     outputs: {output: {dtype: fp32, data: [.nan, -0.0, 0x1p-9, 1.125, 448]}}}
  - {name: cast-fp8e5m2-to-fp16, op: tosa.cast, <<: *ext_fp8e5m2,
     inputs: {input: {dtype: fp8e5m2, data: [.nan, -0.0, -.inf, 0x1p-16, 1.25, 57344]}},
     outputs: {output: {dtype: fp16, data: [.nan, -0.0, -.inf, 0x1p-16, 1.25, 57344]}}}
  - {name: cast-fp8e5m2-to-bf16, op: tosa.cast, <<: *ext_fp8e5m2_bf16,
     inputs: {input: {dtype: fp8e5m2, data: [.nan, -0.0, -.inf, 0x1p-16, 1.25, 57344]}},
     outputs: {output: {dtype: bf16, data: [.nan, -0.0, -.inf, 0x1p-16, 1.25, 57344]}}}
  - {name: cast-fp8e5m2-to-fp32, op: tosa.cast, <<: *ext_fp8e5m2,
     inputs: {input: {dtype: fp8e5m2, data: [.nan, -0.0, -.inf, 0x1p-16, 1.25, 57344]}},
     outputs: {output: {dtype: fp32, data: [.nan, -0.0, -.inf, 0x1p-16, 1.25, 57344]}}}
  - {name: cast-fp16-to-fp32, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: fp16, data: &input3 [.nan, -0.0, -.inf, 0x1p-24, 0x1.004p0, 65504]}},
     outputs: {output: {dtype: fp32, data: *input3}}}

  # Floats to narrower floats: ties near 1, ties among subnormals, then the values around the first that overflows.
  # Nothing saturates, and fp8e4m3 has NaN in place of infinity.
  - {name: cast-bf16-to-fp8e4m3, op: tosa.cast, <<: *ext_bf16_fp8e4m3,
     inputs: {input: {dtype: bf16, data: [.nan, -0.0, -.inf, 1.0625, 1.0703125, 1.1875, -0x1p-10, 0x1.8p-10, 0x1.8p-9,
                462, 464, -466]}},
     outputs: {output: {dtype: fp8e4m3, data: &output2 [.nan, -0.0, .nan, 1, 1.125, 1.25, -0.0, 0x1p-9, 0.00390625,
                448, 448, .nan]}}}
  - {name: cast-bf16-to-fp8e5m2, op: tosa.cast, <<: *ext_bf16_fp8e5m2,
     inputs: {input: {dtype: bf16, data: [.nan, -0.0, -.inf, 1.125, 1.1328125, 1.375, -0x1p-17, 0x1.8p-17, 0x1.8p-16,
                61184, 61440, -61696]}},
     outputs: {output: {dtype: fp8e5m2, data: &output3 [.nan, -0.0, -.inf, 1, 1.25, 1.5, -0.0, 0x1p-16, 0x1p-15,
                57344, .inf, -.inf]}}}
  - {name: cast-fp16-to-fp8e4m3, op: tosa.cast, <<: *ext_fp8e4m3,
     inputs: {input: {dtype: fp16, data: [.nan, -0.0, -.inf, 1.0625, 1.063, 1.1875, -0x1p-10, 0x1.8p-10, 0x1.8p-9,
                463.75, 464, -464.25]}},
     outputs: {output: {dtype: fp8e4m3, data: *output2}}}
  - {name: cast-fp16-to-fp8e5m2, op: tosa.cast, <<: *ext_fp8e5m2,
     inputs: {input: {dtype: fp16, data: [.nan, -0.0, -.inf, 1.125, 1.126, 1.375, -0x1p-17, 0x1.8p-17, 0x1.8p-16,
                61408, 61440, -61472]}},
     outputs: {output: {dtype: fp8e5m2, data: *output3}}}
  - {name: cast-fp32-to-fp8e4m3, op: tosa.cast, <<: *ext_fp8e4m3,
     inputs: {input: {dtype: fp32, data: [.nan, -0.0, -.inf, 1.0625, 1.0625001, 1.1875, -0x1p-10, 0x1.8p-10, 0x1.8p-9,
                463.99997, 464, -464.00003]}},
     outputs: {output: {dtype: fp8e4m3, data: *output2}}}
  - {name: cast-fp32-to-fp8e5m2, op: tosa.cast, <<: *ext_fp8e5m2,
     inputs: {input: {dtype: fp32, data: [.nan, -0.0, -.inf, 1.125, 1.1250001, 1.375, -0x1p-17, 0x1.8p-17, 0x1.8p-16,
                61439.996, 61440, -61440.004]}},
     outputs: {output: {dtype: fp8e5m2, data: *output3}}}
  - {name: cast-fp32-to-bf16, op: tosa.cast, <<: *ext_bf16,
     inputs: {input: {dtype: fp32, data: [.nan, -0.0, -.inf, 1.00390625, 1.0039064, 1.01171875, -0x1p-134, 0x1.8p-134,
                0x1.8p-133, 3.3961773e+38, 0x1.ffp127, -3.3961777e+38]}},
     outputs: {output: {dtype: bf16, data: [.nan, -0.0, -.inf, 1, 1.0078125, 1.015625, -0.0, 0x1p-133, 0x1p-132,
                0x1.fep127, .inf, -.inf]}}}
  - {name: cast-fp32-to-fp16, op: tosa.cast, <<: *pro_fp,
     inputs: {input: {dtype: fp32, data: [.nan, -0.0, -.inf, 0x1.002p0, 1.0004884, 1.0014648, -0x1p-25, 0x1.8p-25,
                0x1.8p-24, 65519.996, 65520, -65520.004]}},
     outputs: {output: {dtype: fp16, data: [.nan, -0.0, -.inf, 1, 0x1.004p0, 0x1.008p0, -0.0, 0x1p-24, 0x1p-23, 65504,
                .inf, -.inf]}}}
  - {name: cast-within-the-bound, op: tosa.cast, <<: *pro_fp, tolerance: spec,
     inputs: {input: {dtype: fp32, data: [0.1, 1000.7]}},
     outputs: {output: {dtype: fp16, data: [0.09998, 1000.5]}}}

  # Rules.
  - {name: cast-fp16-nan-to-int8, op: tosa.cast, expect: unpredictable, rules: [cast.nan],
     inputs: {input: {dtype: fp16, data: [0, .nan]}}, outputs: {output: {dtype: int8, shape: [2]}}}
  - {name: cast-bf16-nan-to-int16, op: tosa.cast, expect: unpredictable, rules: [cast.nan],
     inputs: {input: {dtype: bf16, data: [0, .nan]}}, outputs: {output: {dtype: int16, shape: [2]}}}
  - {name: cast-fp32-nan-to-int32, op: tosa.cast, expect: unpredictable, rules: [cast.nan],
     inputs: {input: {dtype: fp32, data: [0, .nan]}}, outputs: {output: {dtype: int32, shape: [2]}}}
  - {name: cast-no-fp32-to-fp32, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: fp32, shape: [2]}}, outputs: {output: {dtype: fp32, shape: [2]}}}
  - {name: cast-no-fp32-to-bool, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: fp32, shape: [2]}}, outputs: {output: {dtype: bool, shape: [2]}}}
  - {name: cast-no-bool-to-fp32, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: bool, shape: [2]}}, outputs: {output: {dtype: fp32, shape: [2]}}}
  - {name: cast-no-fp16-to-bf16, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: fp16, shape: [2]}}, outputs: {output: {dtype: bf16, shape: [2]}}}
  - {name: cast-no-bf16-to-fp16, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: bf16, shape: [2]}}, outputs: {output: {dtype: fp16, shape: [2]}}}
  - {name: cast-no-fp8e4m3-to-fp8e5m2, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: fp8e4m3, shape: [2]}}, outputs: {output: {dtype: fp8e5m2, shape: [2]}}}
  - {name: cast-no-int8-to-fp8e4m3, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int8, shape: [2]}}, outputs: {output: {dtype: fp8e4m3, shape: [2]}}}
  - {name: cast-no-fp8e5m2-to-int32, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: fp8e5m2, shape: [2]}}, outputs: {output: {dtype: int32, shape: [2]}}}
  - {name: cast-no-int48-to-int32, op: tosa.cast, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int48, shape: [2]}}, outputs: {output: {dtype: int32, shape: [2]}}}
  - {name: cast-needs-an-output-type, op: tosa.cast, expect: error, rules: [type.undecided],
     inputs: {input: {dtype: fp32, shape: [2]}}}
  - {name: cast-with-an-output-type, op: tosa.cast, inside: [type.undecided, type.combination],
     inputs: {input: {dtype: fp32, shape: [2]}}, outputs: {output: {dtype: fp16}}}
  - {name: cast-needs-more-than-bf16, op: tosa.cast, extensions: EXT-BF16,
     expect: unsupported, rules: [extension.missing],
     inputs: {input: {dtype: bf16, shape: [2]}}, outputs: {output: {dtype: fp8e4m3, shape: [2]}}}
  - {name: cast-needs-more-than-fp8e4m3, op: tosa.cast, extensions: EXT-FP8E4M3,
     expect: unsupported, rules: [extension.missing],
     inputs: {input: {dtype: bf16, shape: [2]}}, outputs: {output: {dtype: fp8e4m3, shape: [2]}}}
