# EQUAL, GREATER, GREATER_EQUAL and SELECT. elementwise-broadcast.yaml has their rules on shapes.
#
# tests/expected/families/elementwise.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were
# reasoned from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}

cases:
  # EQUAL.
  - {name: equal-int32, op: tosa.equal, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [2147483647, 2147483647, -2147483648]},
              input2: {dtype: int32, data: [2147483647, 2147483646, 2147483647]}},
     outputs: {output: {dtype: bool, data: [true, false, false]}}}
  - {name: equal-fp16, op: tosa.equal, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: &input1_1 [.nan, .nan, 1, .inf, .inf, 0, -0.0, 0x1p-24, 1]},
              input2: {dtype: fp16, data: [.nan, 1, .nan, .inf, 65504, -0.0, 0, 0, 2]}},
     outputs: {output: {dtype: bool, data: &output1 [false, false, false, true, false, true, true, false, false]}}}
  - {name: equal-bf16, op: tosa.equal, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: &input1_2 [.nan, .nan, 1, .inf, .inf, 0, -0.0, 0x1p-133, 1]},
              input2: {dtype: bf16, data: &input2_1 [.nan, 1, .nan, .inf, 0x1.fep127, -0.0, 0, 0, 2]}},
     outputs: {output: {dtype: bool, data: *output1}}}
  - {name: equal-fp32, op: tosa.equal, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: &input1_3 [.nan, .nan, 1, .inf, .inf, 0, -0.0, 0x1p-149, 1]},
              input2: {dtype: fp32, data: &input2_2 [.nan, 1, .nan, .inf, 0x1.fffffep127, -0.0, 0, 0, 2]}},
     outputs: {output: {dtype: bool, data: *output1}}}
  - {name: equal-int8, op: tosa.equal, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}}}

  # GREATER.
  - {name: greater-int32, op: tosa.greater, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [2147483647, 2147483647, -2147483648]},
              input2: {dtype: int32, data: [2147483647, 2147483646, 2147483647]}},
     outputs: {output: {dtype: bool, data: [false, true, false]}}}
  - {name: greater-fp16, op: tosa.greater, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: *input1_1},
              input2: {dtype: fp16, data: [.nan, 1, .nan, .inf, 65504, -0.0, 0, 0, 2]}},
     outputs: {output: {dtype: bool, data: &output2 [false, false, false, false, true, false, false, true, false]}}}
  - {name: greater-bf16, op: tosa.greater, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: *input1_2}, input2: {dtype: bf16, data: *input2_1}},
     outputs: {output: {dtype: bool, data: *output2}}}
  - {name: greater-fp32, op: tosa.greater, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: *input1_3}, input2: {dtype: fp32, data: *input2_2}},
     outputs: {output: {dtype: bool, data: *output2}}}
  - {name: greater-int8, op: tosa.greater, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}}}

  # GREATER_EQUAL.
  - {name: greater-equal-int32, op: tosa.greater_equal, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [2147483647, 2147483647, -2147483648]},
              input2: {dtype: int32, data: [2147483647, 2147483646, 2147483647]}},
     outputs: {output: {dtype: bool, data: [true, true, false]}}}
  - {name: greater-equal-fp16, op: tosa.greater_equal, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: *input1_1},
              input2: {dtype: fp16, data: [.nan, 1, .nan, .inf, 65504, -0.0, 0, 0, 2]}},
     outputs: {output: {dtype: bool, data: &output3 [false, false, false, true, true, true, true, true, false]}}}
  - {name: greater-equal-bf16, op: tosa.greater_equal, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: *input1_2}, input2: {dtype: bf16, data: *input2_1}},
     outputs: {output: {dtype: bool, data: *output3}}}
  - {name: greater-equal-fp32, op: tosa.greater_equal, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: *input1_3}, input2: {dtype: fp32, data: *input2_2}},
     outputs: {output: {dtype: bool, data: *output3}}}
  - {name: greater-equal-int8, op: tosa.greater_equal, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}}}

  # SELECT.
  - {name: select-bool, op: tosa.select, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]},
              input2: {dtype: bool, data: [true, false, false, true]},
              input3: {dtype: bool, data: [false, true, true, false]}},
     outputs: {output: {dtype: bool, data: [true, true, false, false]}}}
  - {name: select-int8, op: tosa.select, <<: *pro_int,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]}, input2: {dtype: int8, data: [-128, 127, 0, -1]},
              input3: {dtype: int8, data: [0, -1, 1, 2]}},
     outputs: {output: {dtype: int8, data: [-128, -1, 0, 2]}}}
  - {name: select-int16, op: tosa.select, <<: *pro_int,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]},
              input2: {dtype: int16, data: [-32768, 32767, 0, -1]}, input3: {dtype: int16, data: [0, -1, 1, 2]}},
     outputs: {output: {dtype: int16, data: [-32768, -1, 0, 2]}}}
  - {name: select-int32, op: tosa.select, <<: *pro_int,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]},
              input2: {dtype: int32, data: [-2147483648, 2147483647, 0, -1]},
              input3: {dtype: int32, data: [0, -1, 1, 2]}},
     outputs: {output: {dtype: int32, data: [-2147483648, -1, 0, 2]}}}
  - {name: select-fp16, op: tosa.select, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]},
              input2: {dtype: fp16, data: [.nan, -.inf, -0.0, 0x1p-24]},
              input3: {dtype: fp16, data: [1, 65504, .nan, 0x1p-24]}},
     outputs: {output: {dtype: fp16, data: [.nan, 65504, -0.0, 0x1p-24]}}}
  - {name: select-bf16, op: tosa.select, <<: *ext_bf16,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]},
              input2: {dtype: bf16, data: [.nan, -.inf, -0.0, 0x1p-133]},
              input3: {dtype: bf16, data: [1, 0x1.fep127, .nan, 0x1p-133]}},
     outputs: {output: {dtype: bf16, data: [.nan, 0x1.fep127, -0.0, 0x1p-133]}}}
  - {name: select-fp32, op: tosa.select, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [true, false, true, false]},
              input2: {dtype: fp32, data: [.nan, -.inf, -0.0, 0x1p-149]},
              input3: {dtype: fp32, data: [1, 0x1.fffffep127, .nan, 0x1p-149]}},
     outputs: {output: {dtype: fp32, data: [.nan, 0x1.fffffep127, -0.0, 0x1p-149]}}}
  - {name: select-int8-condition, op: tosa.select, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: fp32, shape: [2]}, input3: {dtype: fp32, shape: [2]}}}
