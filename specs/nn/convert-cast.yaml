# nn.cast.
#
# Expected values follow from the formats and from the tables of ONNX's Cast. Those of fp16-ties-away are Arm NN
# 20.08's.
defs:
  - &cast {op: nn.cast, tolerance: exact}
  - &fp32 {dtype: fp32, data: [0, 1, 6]}
  - &fp16 {dtype: fp16, data: [0, 1, 6]}
  - &bf16 {dtype: bf16, data: [0, 1, 6]}
  - &fp64 {dtype: fp64, data: [0, 1, 6]}
  - &uint8 {dtype: uint8, data: [0, 1, 6]}
  - &int8 {dtype: int8, data: [0, 1, 6]}
  - &int16 {dtype: int16, data: [0, 1, 6]}
  - &uint16 {dtype: uint16, data: [0, 1, 6]}
  - &int32 {dtype: int32, data: [0, 1, 6]}
  - &int64 {dtype: int64, data: [0, 1, 6]}
  - &bool {dtype: bool, data: [false, true, true]}
  - &int4 {dtype: int4, data: [0, 1, 6]}
  - &fp8e4m3 {dtype: fp8e4m3, data: [0, 1, 6]}
  - &fp8e5m2 {dtype: fp8e5m2, data: [0, 1, 6]}
  - &fp32_bits {dtype: fp32, data: [0, 1, 1]}
  - &fp16_bits {dtype: fp16, data: [0, 1, 1]}
  - &bf16_bits {dtype: bf16, data: [0, 1, 1]}
  - &fp64_bits {dtype: fp64, data: [0, 1, 1]}
  - &uint8_bits {dtype: uint8, data: [0, 1, 1]}
  - &int8_bits {dtype: int8, data: [0, 1, 1]}
  - &int16_bits {dtype: int16, data: [0, 1, 1]}
  - &uint16_bits {dtype: uint16, data: [0, 1, 1]}
  - &int32_bits {dtype: int32, data: [0, 1, 1]}
  - &int64_bits {dtype: int64, data: [0, 1, 1]}
  - &int4_bits {dtype: int4, data: [0, 1, 1]}
  - &fp8e4m3_bits {dtype: fp8e4m3, data: [0, 1, 1]}
  - &fp8e5m2_bits {dtype: fp8e5m2, data: [0, 1, 1]}

cases:
  # Rounding and overflow.
  - {name: round-truncates, <<: *cast,
     inputs: {input: {dtype: fp32, data: [0.75, -0.75, 2.5]}},
     outputs: {output: {dtype: int32, data: [0, 0, 2]}}}
  - {name: round-truncates-reversed, <<: *cast, attrs: {rounding: NEAREST},
     inputs: {input: {dtype: fp32, data: [0.75, -0.75]}},
     outputs: {output: {dtype: int32, data: [1, -1]}}}
  - {name: round-tie-rule-even, <<: *cast, attrs: {rounding: NEAREST, ties: EVEN},
     inputs: {input: {dtype: fp32, data: [0.5, -0.5, -1.5]}},
     outputs: {output: {dtype: int8, data: [0, 0, -2]}}}
  - {name: round-tie-rule-away, <<: *cast, attrs: {rounding: NEAREST, ties: AWAY},
     inputs: {input: {dtype: fp32, data: [0.5, -0.5, -1.5]}},
     outputs: {output: {dtype: int8, data: [1, -1, -2]}}}
  - {name: round-tie-rule-up, <<: *cast, attrs: {rounding: NEAREST, ties: UP},
     inputs: {input: {dtype: fp32, data: [0.5, -0.5, -1.5]}},
     outputs: {output: {dtype: int8, data: [1, 0, -1]}}}
  - {name: cast-overflow-to-min, <<: *cast,
     inputs: {input: {dtype: fp32, data: [2.1474836e+09, -4.2949673e+09, .inf]}},
     outputs: {output: {dtype: int32, data: [2147483647, -2147483648, 2147483647]}}}
  - {name: float-saturates-int64, <<: *cast,
     inputs: {input: {dtype: fp64, data: [9.223372036854776e+18, -1e+300]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, -9223372036854775808]}}}
  - {name: float-wraps, <<: *cast, attrs: {overflow: WRAP},
     inputs: {input: {dtype: fp32, data: [-9, 8.5, 1.1805916e+21]}},
     outputs: {output: {dtype: int4, data: [7, -8, 0]}}}
  - {name: integer-wraps, <<: *cast,
     inputs: {input: {dtype: int16, data: [200, -1]}},
     outputs: {output: {dtype: int8, data: [-56, -1]}}}
  - {name: integer-wraps-to-int4, <<: *cast,
     inputs: {input: {dtype: int8, data: [9, -9]}},
     outputs: {output: {dtype: int4, data: [-7, 7]}}}
  - {name: integer-wraps-to-unsigned, <<: *cast,
     inputs: {input: {dtype: int32, data: [-1, 300, 200]}},
     outputs: {output: {dtype: uint8, data: [255, 44, 200]}}}
  - {name: integer-saturates, <<: *cast, attrs: {overflow: SATURATE},
     inputs: {input: {dtype: int32, data: [-1, 300]}},
     outputs: {output: {dtype: uint8, data: [0, 255]}}}
  - {name: fp16-ties-even, <<: *cast,
     inputs: {input: {dtype: fp32, data: [2049, 2051, -2049, 65519, 65520]}},
     outputs: {output: {dtype: fp16, data: [2048, 2052, -2048, 65504, .inf]}}}
  - {name: fp16-ties-away, <<: *cast, attrs: {ties: AWAY},
     inputs: {input: {dtype: fp32, data: [2049, 2051, -2049, 65519, 65520]}},
     outputs: {output: {dtype: fp16, data: [2050, 2052, -2050, 65504, .inf]}}}
  - {name: fp16-ties-up, <<: *cast, attrs: {ties: UP},
     inputs: {input: {dtype: fp32, data: [2049, -2049, -2051]}},
     outputs: {output: {dtype: fp16, data: [2050, -2048, -2050]}}}
  - {name: beside-a-tie, <<: *cast, attrs: {ties: AWAY},
     inputs: {input: {dtype: fp64, data: [2050.9999999999995, 2049.0000000000005]}},
     outputs: {output: {dtype: fp16, data: [2050, 2050]}}}
  - {name: int64-rounds-once, <<: *cast,
     inputs: {input: {dtype: int64, data: [1152921573326323713]}},
     outputs: {output: {dtype: fp32, data: [1.15292164e+18]}}}
  - {name: int64-ties-away, <<: *cast, attrs: {ties: AWAY},
     inputs: {input: {dtype: int64, data: [9007199254740993, -9007199254740993, 9223372036854775807]}},
     outputs: {output: {dtype: fp64, data: [9007199254740994.0, -9007199254740994.0, 9.223372036854776e+18]}}}
  - {name: fp8-saturates, <<: *cast,
     inputs: {input: {dtype: fp32, data: [1000000, -.inf, .nan]}},
     outputs: {output: {dtype: fp8e4m3, data: [448, -448, .nan]}}}
  - {name: fp8e4m3-overflows, <<: *cast, attrs: {saturate: false},
     inputs: {input: {dtype: fp32, data: [464, 465, -.inf]}},
     outputs: {output: {dtype: fp8e4m3, data: [448, .nan, .nan]}}}
  - {name: fp8e5m2-overflows, <<: *cast, attrs: {saturate: false},
     inputs: {input: {dtype: fp32, data: [61439, 61440, -1000000]}},
     outputs: {output: {dtype: fp8e5m2, data: [57344, .inf, -.inf]}}}
  - {name: nan-is-true, <<: *cast,
     inputs: {input: {dtype: fp32, data: [.nan, -0.0, 0.25]}},
     outputs: {output: {dtype: bool, data: [true, false, true]}}}
  - {name: nan-to-integer, op: nn.cast, attrs: {out_type: int32}, expect: unpredictable, rules: [cast.nan],
     inputs: {input: {dtype: fp32, data: [.nan]}}}
  - {name: no-output-type, op: nn.cast, expect: error, rules: [type.undecided],
     inputs: {input: {dtype: fp32, shape: [1]}}}

  # From fp32.
  - {name: fp32-to-fp32, <<: *cast, inputs: {input: *fp32}, outputs: {output: *fp32}}
  - {name: fp32-to-fp16, <<: *cast, inputs: {input: *fp32}, outputs: {output: *fp16}}
  - {name: fp32-to-bf16, <<: *cast, inputs: {input: *fp32}, outputs: {output: *bf16}}
  - {name: fp32-to-fp64, <<: *cast, inputs: {input: *fp32}, outputs: {output: *fp64}}
  - {name: fp32-to-uint8, <<: *cast, inputs: {input: *fp32}, outputs: {output: *uint8}}
  - {name: fp32-to-int8, <<: *cast, inputs: {input: *fp32}, outputs: {output: *int8}}
  - {name: fp32-to-int16, <<: *cast, inputs: {input: *fp32}, outputs: {output: *int16}}
  - {name: fp32-to-uint16, <<: *cast, inputs: {input: *fp32}, outputs: {output: *uint16}}
  - {name: fp32-to-int32, <<: *cast, inputs: {input: *fp32}, outputs: {output: *int32}}
  - {name: fp32-to-int64, <<: *cast, inputs: {input: *fp32}, outputs: {output: *int64}}
  - {name: fp32-to-bool, <<: *cast, inputs: {input: *fp32}, outputs: {output: *bool}}
  - {name: fp32-to-int4, <<: *cast, inputs: {input: *fp32}, outputs: {output: *int4}}
  - {name: fp32-to-fp8e4m3, <<: *cast, inputs: {input: *fp32}, outputs: {output: *fp8e4m3}}
  - {name: fp32-to-fp8e5m2, <<: *cast, inputs: {input: *fp32}, outputs: {output: *fp8e5m2}}

  # From fp16.
  - {name: fp16-to-fp32, <<: *cast, inputs: {input: *fp16}, outputs: {output: *fp32}}
  - {name: fp16-to-fp16, <<: *cast, inputs: {input: *fp16}, outputs: {output: *fp16}}
  - {name: fp16-to-bf16, <<: *cast, inputs: {input: *fp16}, outputs: {output: *bf16}}
  - {name: fp16-to-fp64, <<: *cast, inputs: {input: *fp16}, outputs: {output: *fp64}}
  - {name: fp16-to-uint8, <<: *cast, inputs: {input: *fp16}, outputs: {output: *uint8}}
  - {name: fp16-to-int8, <<: *cast, inputs: {input: *fp16}, outputs: {output: *int8}}
  - {name: fp16-to-int16, <<: *cast, inputs: {input: *fp16}, outputs: {output: *int16}}
  - {name: fp16-to-uint16, <<: *cast, inputs: {input: *fp16}, outputs: {output: *uint16}}
  - {name: fp16-to-int32, <<: *cast, inputs: {input: *fp16}, outputs: {output: *int32}}
  - {name: fp16-to-int64, <<: *cast, inputs: {input: *fp16}, outputs: {output: *int64}}
  - {name: fp16-to-bool, <<: *cast, inputs: {input: *fp16}, outputs: {output: *bool}}
  - {name: fp16-to-int4, <<: *cast, inputs: {input: *fp16}, outputs: {output: *int4}}
  - {name: fp16-to-fp8e4m3, <<: *cast, inputs: {input: *fp16}, outputs: {output: *fp8e4m3}}
  - {name: fp16-to-fp8e5m2, <<: *cast, inputs: {input: *fp16}, outputs: {output: *fp8e5m2}}

  # From bf16.
  - {name: bf16-to-fp32, <<: *cast, inputs: {input: *bf16}, outputs: {output: *fp32}}
  - {name: bf16-to-fp16, <<: *cast, inputs: {input: *bf16}, outputs: {output: *fp16}}
  - {name: bf16-to-bf16, <<: *cast, inputs: {input: *bf16}, outputs: {output: *bf16}}
  - {name: bf16-to-fp64, <<: *cast, inputs: {input: *bf16}, outputs: {output: *fp64}}
  - {name: bf16-to-uint8, <<: *cast, inputs: {input: *bf16}, outputs: {output: *uint8}}
  - {name: bf16-to-int8, <<: *cast, inputs: {input: *bf16}, outputs: {output: *int8}}
  - {name: bf16-to-int16, <<: *cast, inputs: {input: *bf16}, outputs: {output: *int16}}
  - {name: bf16-to-uint16, <<: *cast, inputs: {input: *bf16}, outputs: {output: *uint16}}
  - {name: bf16-to-int32, <<: *cast, inputs: {input: *bf16}, outputs: {output: *int32}}
  - {name: bf16-to-int64, <<: *cast, inputs: {input: *bf16}, outputs: {output: *int64}}
  - {name: bf16-to-bool, <<: *cast, inputs: {input: *bf16}, outputs: {output: *bool}}
  - {name: bf16-to-int4, <<: *cast, inputs: {input: *bf16}, outputs: {output: *int4}}
  - {name: bf16-to-fp8e4m3, <<: *cast, inputs: {input: *bf16}, outputs: {output: *fp8e4m3}}
  - {name: bf16-to-fp8e5m2, <<: *cast, inputs: {input: *bf16}, outputs: {output: *fp8e5m2}}

  # From fp64.
  - {name: fp64-to-fp32, <<: *cast, inputs: {input: *fp64}, outputs: {output: *fp32}}
  - {name: fp64-to-fp16, <<: *cast, inputs: {input: *fp64}, outputs: {output: *fp16}}
  - {name: fp64-to-bf16, <<: *cast, inputs: {input: *fp64}, outputs: {output: *bf16}}
  - {name: fp64-to-fp64, <<: *cast, inputs: {input: *fp64}, outputs: {output: *fp64}}
  - {name: fp64-to-uint8, <<: *cast, inputs: {input: *fp64}, outputs: {output: *uint8}}
  - {name: fp64-to-int8, <<: *cast, inputs: {input: *fp64}, outputs: {output: *int8}}
  - {name: fp64-to-int16, <<: *cast, inputs: {input: *fp64}, outputs: {output: *int16}}
  - {name: fp64-to-uint16, <<: *cast, inputs: {input: *fp64}, outputs: {output: *uint16}}
  - {name: fp64-to-int32, <<: *cast, inputs: {input: *fp64}, outputs: {output: *int32}}
  - {name: fp64-to-int64, <<: *cast, inputs: {input: *fp64}, outputs: {output: *int64}}
  - {name: fp64-to-bool, <<: *cast, inputs: {input: *fp64}, outputs: {output: *bool}}
  - {name: fp64-to-int4, <<: *cast, inputs: {input: *fp64}, outputs: {output: *int4}}
  - {name: fp64-to-fp8e4m3, <<: *cast, inputs: {input: *fp64}, outputs: {output: *fp8e4m3}}
  - {name: fp64-to-fp8e5m2, <<: *cast, inputs: {input: *fp64}, outputs: {output: *fp8e5m2}}

  # From uint8.
  - {name: uint8-to-fp32, <<: *cast, inputs: {input: *uint8}, outputs: {output: *fp32}}
  - {name: uint8-to-fp16, <<: *cast, inputs: {input: *uint8}, outputs: {output: *fp16}}
  - {name: uint8-to-bf16, <<: *cast, inputs: {input: *uint8}, outputs: {output: *bf16}}
  - {name: uint8-to-fp64, <<: *cast, inputs: {input: *uint8}, outputs: {output: *fp64}}
  - {name: uint8-to-uint8, <<: *cast, inputs: {input: *uint8}, outputs: {output: *uint8}}
  - {name: uint8-to-int8, <<: *cast, inputs: {input: *uint8}, outputs: {output: *int8}}
  - {name: uint8-to-int16, <<: *cast, inputs: {input: *uint8}, outputs: {output: *int16}}
  - {name: uint8-to-uint16, <<: *cast, inputs: {input: *uint8}, outputs: {output: *uint16}}
  - {name: uint8-to-int32, <<: *cast, inputs: {input: *uint8}, outputs: {output: *int32}}
  - {name: uint8-to-int64, <<: *cast, inputs: {input: *uint8}, outputs: {output: *int64}}
  - {name: uint8-to-bool, <<: *cast, inputs: {input: *uint8}, outputs: {output: *bool}}
  - {name: uint8-to-int4, <<: *cast, inputs: {input: *uint8}, outputs: {output: *int4}}
  - {name: uint8-to-fp8e4m3, <<: *cast, inputs: {input: *uint8}, outputs: {output: *fp8e4m3}}
  - {name: uint8-to-fp8e5m2, <<: *cast, inputs: {input: *uint8}, outputs: {output: *fp8e5m2}}

  # From int8.
  - {name: int8-to-fp32, <<: *cast, inputs: {input: *int8}, outputs: {output: *fp32}}
  - {name: int8-to-fp16, <<: *cast, inputs: {input: *int8}, outputs: {output: *fp16}}
  - {name: int8-to-bf16, <<: *cast, inputs: {input: *int8}, outputs: {output: *bf16}}
  - {name: int8-to-fp64, <<: *cast, inputs: {input: *int8}, outputs: {output: *fp64}}
  - {name: int8-to-uint8, <<: *cast, inputs: {input: *int8}, outputs: {output: *uint8}}
  - {name: int8-to-int8, <<: *cast, inputs: {input: *int8}, outputs: {output: *int8}}
  - {name: int8-to-int16, <<: *cast, inputs: {input: *int8}, outputs: {output: *int16}}
  - {name: int8-to-uint16, <<: *cast, inputs: {input: *int8}, outputs: {output: *uint16}}
  - {name: int8-to-int32, <<: *cast, inputs: {input: *int8}, outputs: {output: *int32}}
  - {name: int8-to-int64, <<: *cast, inputs: {input: *int8}, outputs: {output: *int64}}
  - {name: int8-to-bool, <<: *cast, inputs: {input: *int8}, outputs: {output: *bool}}
  - {name: int8-to-int4, <<: *cast, inputs: {input: *int8}, outputs: {output: *int4}}
  - {name: int8-to-fp8e4m3, <<: *cast, inputs: {input: *int8}, outputs: {output: *fp8e4m3}}
  - {name: int8-to-fp8e5m2, <<: *cast, inputs: {input: *int8}, outputs: {output: *fp8e5m2}}

  # From int16.
  - {name: int16-to-fp32, <<: *cast, inputs: {input: *int16}, outputs: {output: *fp32}}
  - {name: int16-to-fp16, <<: *cast, inputs: {input: *int16}, outputs: {output: *fp16}}
  - {name: int16-to-bf16, <<: *cast, inputs: {input: *int16}, outputs: {output: *bf16}}
  - {name: int16-to-fp64, <<: *cast, inputs: {input: *int16}, outputs: {output: *fp64}}
  - {name: int16-to-uint8, <<: *cast, inputs: {input: *int16}, outputs: {output: *uint8}}
  - {name: int16-to-int8, <<: *cast, inputs: {input: *int16}, outputs: {output: *int8}}
  - {name: int16-to-int16, <<: *cast, inputs: {input: *int16}, outputs: {output: *int16}}
  - {name: int16-to-uint16, <<: *cast, inputs: {input: *int16}, outputs: {output: *uint16}}
  - {name: int16-to-int32, <<: *cast, inputs: {input: *int16}, outputs: {output: *int32}}
  - {name: int16-to-int64, <<: *cast, inputs: {input: *int16}, outputs: {output: *int64}}
  - {name: int16-to-bool, <<: *cast, inputs: {input: *int16}, outputs: {output: *bool}}
  - {name: int16-to-int4, <<: *cast, inputs: {input: *int16}, outputs: {output: *int4}}
  - {name: int16-to-fp8e4m3, <<: *cast, inputs: {input: *int16}, outputs: {output: *fp8e4m3}}
  - {name: int16-to-fp8e5m2, <<: *cast, inputs: {input: *int16}, outputs: {output: *fp8e5m2}}

  # From uint16.
  - {name: uint16-to-fp32, <<: *cast, inputs: {input: *uint16}, outputs: {output: *fp32}}
  - {name: uint16-to-fp16, <<: *cast, inputs: {input: *uint16}, outputs: {output: *fp16}}
  - {name: uint16-to-bf16, <<: *cast, inputs: {input: *uint16}, outputs: {output: *bf16}}
  - {name: uint16-to-fp64, <<: *cast, inputs: {input: *uint16}, outputs: {output: *fp64}}
  - {name: uint16-to-uint8, <<: *cast, inputs: {input: *uint16}, outputs: {output: *uint8}}
  - {name: uint16-to-int8, <<: *cast, inputs: {input: *uint16}, outputs: {output: *int8}}
  - {name: uint16-to-int16, <<: *cast, inputs: {input: *uint16}, outputs: {output: *int16}}
  - {name: uint16-to-uint16, <<: *cast, inputs: {input: *uint16}, outputs: {output: *uint16}}
  - {name: uint16-to-int32, <<: *cast, inputs: {input: *uint16}, outputs: {output: *int32}}
  - {name: uint16-to-int64, <<: *cast, inputs: {input: *uint16}, outputs: {output: *int64}}
  - {name: uint16-to-bool, <<: *cast, inputs: {input: *uint16}, outputs: {output: *bool}}
  - {name: uint16-to-int4, <<: *cast, inputs: {input: *uint16}, outputs: {output: *int4}}
  - {name: uint16-to-fp8e4m3, <<: *cast, inputs: {input: *uint16}, outputs: {output: *fp8e4m3}}
  - {name: uint16-to-fp8e5m2, <<: *cast, inputs: {input: *uint16}, outputs: {output: *fp8e5m2}}

  # From int32.
  - {name: int32-to-fp32, <<: *cast, inputs: {input: *int32}, outputs: {output: *fp32}}
  - {name: int32-to-fp16, <<: *cast, inputs: {input: *int32}, outputs: {output: *fp16}}
  - {name: int32-to-bf16, <<: *cast, inputs: {input: *int32}, outputs: {output: *bf16}}
  - {name: int32-to-fp64, <<: *cast, inputs: {input: *int32}, outputs: {output: *fp64}}
  - {name: int32-to-uint8, <<: *cast, inputs: {input: *int32}, outputs: {output: *uint8}}
  - {name: int32-to-int8, <<: *cast, inputs: {input: *int32}, outputs: {output: *int8}}
  - {name: int32-to-int16, <<: *cast, inputs: {input: *int32}, outputs: {output: *int16}}
  - {name: int32-to-uint16, <<: *cast, inputs: {input: *int32}, outputs: {output: *uint16}}
  - {name: int32-to-int32, <<: *cast, inputs: {input: *int32}, outputs: {output: *int32}}
  - {name: int32-to-int64, <<: *cast, inputs: {input: *int32}, outputs: {output: *int64}}
  - {name: int32-to-bool, <<: *cast, inputs: {input: *int32}, outputs: {output: *bool}}
  - {name: int32-to-int4, <<: *cast, inputs: {input: *int32}, outputs: {output: *int4}}
  - {name: int32-to-fp8e4m3, <<: *cast, inputs: {input: *int32}, outputs: {output: *fp8e4m3}}
  - {name: int32-to-fp8e5m2, <<: *cast, inputs: {input: *int32}, outputs: {output: *fp8e5m2}}

  # From int64.
  - {name: int64-to-fp32, <<: *cast, inputs: {input: *int64}, outputs: {output: *fp32}}
  - {name: int64-to-fp16, <<: *cast, inputs: {input: *int64}, outputs: {output: *fp16}}
  - {name: int64-to-bf16, <<: *cast, inputs: {input: *int64}, outputs: {output: *bf16}}
  - {name: int64-to-fp64, <<: *cast, inputs: {input: *int64}, outputs: {output: *fp64}}
  - {name: int64-to-uint8, <<: *cast, inputs: {input: *int64}, outputs: {output: *uint8}}
  - {name: int64-to-int8, <<: *cast, inputs: {input: *int64}, outputs: {output: *int8}}
  - {name: int64-to-int16, <<: *cast, inputs: {input: *int64}, outputs: {output: *int16}}
  - {name: int64-to-uint16, <<: *cast, inputs: {input: *int64}, outputs: {output: *uint16}}
  - {name: int64-to-int32, <<: *cast, inputs: {input: *int64}, outputs: {output: *int32}}
  - {name: int64-to-int64, <<: *cast, inputs: {input: *int64}, outputs: {output: *int64}}
  - {name: int64-to-bool, <<: *cast, inputs: {input: *int64}, outputs: {output: *bool}}
  - {name: int64-to-int4, <<: *cast, inputs: {input: *int64}, outputs: {output: *int4}}
  - {name: int64-to-fp8e4m3, <<: *cast, inputs: {input: *int64}, outputs: {output: *fp8e4m3}}
  - {name: int64-to-fp8e5m2, <<: *cast, inputs: {input: *int64}, outputs: {output: *fp8e5m2}}

  # From bool.
  - {name: bool-to-fp32, <<: *cast, inputs: {input: *bool}, outputs: {output: *fp32_bits}}
  - {name: bool-to-fp16, <<: *cast, inputs: {input: *bool}, outputs: {output: *fp16_bits}}
  - {name: bool-to-bf16, <<: *cast, inputs: {input: *bool}, outputs: {output: *bf16_bits}}
  - {name: bool-to-fp64, <<: *cast, inputs: {input: *bool}, outputs: {output: *fp64_bits}}
  - {name: bool-to-uint8, <<: *cast, inputs: {input: *bool}, outputs: {output: *uint8_bits}}
  - {name: bool-to-int8, <<: *cast, inputs: {input: *bool}, outputs: {output: *int8_bits}}
  - {name: bool-to-int16, <<: *cast, inputs: {input: *bool}, outputs: {output: *int16_bits}}
  - {name: bool-to-uint16, <<: *cast, inputs: {input: *bool}, outputs: {output: *uint16_bits}}
  - {name: bool-to-int32, <<: *cast, inputs: {input: *bool}, outputs: {output: *int32_bits}}
  - {name: bool-to-int64, <<: *cast, inputs: {input: *bool}, outputs: {output: *int64_bits}}
  - {name: bool-to-bool, <<: *cast, inputs: {input: *bool}, outputs: {output: *bool}}
  - {name: bool-to-int4, <<: *cast, inputs: {input: *bool}, outputs: {output: *int4_bits}}
  - {name: bool-to-fp8e4m3, <<: *cast, inputs: {input: *bool}, outputs: {output: *fp8e4m3_bits}}
  - {name: bool-to-fp8e5m2, <<: *cast, inputs: {input: *bool}, outputs: {output: *fp8e5m2_bits}}

  # From int4.
  - {name: int4-to-fp32, <<: *cast, inputs: {input: *int4}, outputs: {output: *fp32}}
  - {name: int4-to-fp16, <<: *cast, inputs: {input: *int4}, outputs: {output: *fp16}}
  - {name: int4-to-bf16, <<: *cast, inputs: {input: *int4}, outputs: {output: *bf16}}
  - {name: int4-to-fp64, <<: *cast, inputs: {input: *int4}, outputs: {output: *fp64}}
  - {name: int4-to-uint8, <<: *cast, inputs: {input: *int4}, outputs: {output: *uint8}}
  - {name: int4-to-int8, <<: *cast, inputs: {input: *int4}, outputs: {output: *int8}}
  - {name: int4-to-int16, <<: *cast, inputs: {input: *int4}, outputs: {output: *int16}}
  - {name: int4-to-uint16, <<: *cast, inputs: {input: *int4}, outputs: {output: *uint16}}
  - {name: int4-to-int32, <<: *cast, inputs: {input: *int4}, outputs: {output: *int32}}
  - {name: int4-to-int64, <<: *cast, inputs: {input: *int4}, outputs: {output: *int64}}
  - {name: int4-to-bool, <<: *cast, inputs: {input: *int4}, outputs: {output: *bool}}
  - {name: int4-to-int4, <<: *cast, inputs: {input: *int4}, outputs: {output: *int4}}
  - {name: int4-to-fp8e4m3, <<: *cast, inputs: {input: *int4}, outputs: {output: *fp8e4m3}}
  - {name: int4-to-fp8e5m2, <<: *cast, inputs: {input: *int4}, outputs: {output: *fp8e5m2}}

  # From fp8e4m3.
  - {name: fp8e4m3-to-fp32, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *fp32}}
  - {name: fp8e4m3-to-fp16, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *fp16}}
  - {name: fp8e4m3-to-bf16, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *bf16}}
  - {name: fp8e4m3-to-fp64, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *fp64}}
  - {name: fp8e4m3-to-uint8, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *uint8}}
  - {name: fp8e4m3-to-int8, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *int8}}
  - {name: fp8e4m3-to-int16, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *int16}}
  - {name: fp8e4m3-to-uint16, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *uint16}}
  - {name: fp8e4m3-to-int32, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *int32}}
  - {name: fp8e4m3-to-int64, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *int64}}
  - {name: fp8e4m3-to-bool, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *bool}}
  - {name: fp8e4m3-to-int4, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *int4}}
  - {name: fp8e4m3-to-fp8e4m3, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *fp8e4m3}}
  - {name: fp8e4m3-to-fp8e5m2, <<: *cast, inputs: {input: *fp8e4m3}, outputs: {output: *fp8e5m2}}

  # From fp8e5m2.
  - {name: fp8e5m2-to-fp32, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *fp32}}
  - {name: fp8e5m2-to-fp16, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *fp16}}
  - {name: fp8e5m2-to-bf16, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *bf16}}
  - {name: fp8e5m2-to-fp64, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *fp64}}
  - {name: fp8e5m2-to-uint8, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *uint8}}
  - {name: fp8e5m2-to-int8, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *int8}}
  - {name: fp8e5m2-to-int16, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *int16}}
  - {name: fp8e5m2-to-uint16, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *uint16}}
  - {name: fp8e5m2-to-int32, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *int32}}
  - {name: fp8e5m2-to-int64, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *int64}}
  - {name: fp8e5m2-to-bool, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *bool}}
  - {name: fp8e5m2-to-int4, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *int4}}
  - {name: fp8e5m2-to-fp8e4m3, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *fp8e4m3}}
  - {name: fp8e5m2-to-fp8e5m2, <<: *cast, inputs: {input: *fp8e5m2}, outputs: {output: *fp8e5m2}}
