# What TOSA 1.1 adds to CAST, in plain types.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  - {name: cast-bool-to-fp32, op: tosa.cast, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {input: {dtype: bool, data: [true, false, false, true]}},
     outputs: {output: {dtype: fp32, data: [1, 0.0, 0.0, 1]}}}
  - {name: cast-fp32-to-bool, op: tosa.cast, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {input: {dtype: fp32, data: [0.0, -0.0, 1e-30, .nan]}},
     outputs: {output: {dtype: bool, data: [false, false, true, true]}}}
  - {name: cast-bool-to-int64, op: tosa.cast, <<: *exact, extensions: [EXT-INT64],
     inputs: {input: {dtype: bool, data: [true, false, false, true]}},
     outputs: {output: {dtype: int64, data: [1, 0, 0, 1]}}}
  - {name: cast-int64-to-bool, op: tosa.cast, <<: *exact, extensions: [EXT-INT64],
     inputs: {input: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993, -1, 0,
              4294967296]}}, outputs: {output: {dtype: bool, data: [true, true, true, true, false, true]}}}
  - {name: cast-int32-to-int64, op: tosa.cast, <<: *exact, extensions: [EXT-INT64],
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 70000, -1]}},
     outputs: {output: {dtype: int64, data: [-2147483648, 2147483647, 70000, -1]}}}
  - {name: cast-int64-to-int32, op: tosa.cast, <<: *exact, extensions: [EXT-INT64],
     inputs: {input: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993, -1, 0,
              4294967296]}}, outputs: {output: {dtype: int32, data: [0, -1, 1, -1, 0, 0]}}}

  # input_unsigned.
  - {name: cast-unsigned-int8-to-int16, op: tosa.cast, <<: *exact, inside: [cast.unsigned],
     attrs: {input_unsigned: true}, inputs: {input: {dtype: int8, data: [-128, 127, 3, -1, 0]}},
     outputs: {output: {dtype: int16, data: [128, 127, 3, 255, 0]}}}
  - {name: cast-unsigned-int8-to-fp32, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int8, data: [-128, 127, 3, -1, 0]}},
     outputs: {output: {dtype: fp32, data: [128, 127, 3, 255, 0.0]}}}
  - {name: cast-unsigned-int16-to-int8, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int16, data: [-32768, 32767, 300, -1, 0]}},
     outputs: {output: {dtype: int8, data: [0, -1, 44, -1, 0]}}}
  - {name: cast-unsigned-int16-to-fp16, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int16, data: [-32768, 32767, 300, -1, 0]}},
     outputs: {output: {dtype: fp16, data: [32768, 32768, 300, .inf, 0.0]}}}
  - {name: cast-unsigned-int32-to-int64, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 70000, -1, 0]}},
     outputs: {output: {dtype: int64, data: [2147483648, 2147483647, 70000, 4294967295, 0]}}}
  - {name: cast-unsigned-int32-to-fp32, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 70000, -1, 0]}},
     outputs: {output: {dtype: fp32, data: [2147483600, 2147483600, 70000, 4294967300, 0.0]}}}
  - {name: cast-unsigned-int32-to-bf16, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647, 70000, -1, 0]}},
     outputs: {output: {dtype: bf16, data: [2150000000, 2150000000, 70144, 4300000000, 0.0]}}}
  - {name: cast-unsigned-int64-to-int32, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993, -1, 0]}},
     outputs: {output: {dtype: int32, data: [0, -1, 1, -1, 0]}}}
  - {name: cast-unsigned-int64-to-bool, op: tosa.cast, <<: *exact, attrs: {input_unsigned: true},
     inputs: {input: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993, -1, 0]}},
     outputs: {output: {dtype: bool, data: [true, true, true, true, false]}}}
  - {name: cast-unsigned-bool, op: tosa.cast, <<: *draft, expect: error, rules: [cast.unsigned],
     attrs: {input_unsigned: true}, inputs: {input: {dtype: bool, data: [true]}}, outputs: {output: {dtype: int8}}}
  - {name: cast-unsigned-float, op: tosa.cast, <<: *draft, expect: error, rules: [cast.unsigned],
     attrs: {input_unsigned: true}, inputs: {input: {dtype: fp32, data: [1]}}, outputs: {output: {dtype: int8}}}
  - {name: cast-int64-to-int8, op: tosa.cast, <<: *draft, expect: error, rules: [type.combination],
     inputs: {input: {dtype: int64, data: [1]}}, outputs: {output: {dtype: int8}}}
