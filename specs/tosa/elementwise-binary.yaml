# The elementwise binary operators. elementwise-broadcast.yaml has their rules on shapes.
#
# tests/expected/families/elementwise.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were
# reasoned from the same text. Cases with values accept only the profile and extensions of their type row.
# Transcendental functions are taken in fp64 and rounded once; none lies near a rounding boundary.
defs:
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &ext_bf16 {profiles: PRO-FP, extensions: [EXT-BF16], tolerance: exact}
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &mul {op: tosa.mul, inputs: &mul_in {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [2]}}}

cases:
  # ADD. The floats end with two ties, which go to even, a subnormal result and an overflow.
  - {name: add-int32, op: tosa.add, <<: *pro_fp, inside: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [2147483646, -2147483647, 5]}, input2: {dtype: int32, data: [1, -1, -7]}},
     outputs: {output: {dtype: int32, data: [2147483647, -2147483648, -2]}}}
  - {name: add-above-int32, op: tosa.add, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [0, 2147483647]}, input2: {dtype: int32, data: [0, 1]}}}
  - {name: add-below-int32, op: tosa.add, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-2147483648]}, input2: {dtype: int32, data: [-1]}}}
  - {name: add-fp16, op: tosa.add, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: &input1_1 [.nan, .inf, .inf, -0.0, -0.0, 1, 1, 0x1.004p0, 0x1p-14, 65504]},
              input2: {dtype: fp16, data: [1, -.inf, 1, -0.0, 0, -1, 0x1p-11, 0x1p-11, -0x1p-24, 65504]}},
     outputs: {output: {dtype: fp16, data: &output1 [.nan, .nan, .inf, -0.0, 0, 0, 1, 0x1.008p0, 0x1.ff8p-15, .inf]}}}
  - {name: add-bf16, op: tosa.add, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: &input1_2 [.nan, .inf, .inf, -0.0, -0.0, 1, 1, 1.0078125, 0x1p-126,
                0x1.fep127]},
              input2: {dtype: bf16, data: [1, -.inf, 1, -0.0, 0, -1, 0.00390625, 0.00390625, -0x1p-133, 0x1.fep127]}},
     outputs: {output: {dtype: bf16, data: &output2 [.nan, .nan, .inf, -0.0, 0, 0, 1, 1.015625, 0x1.fcp-127, .inf]}}}
  - {name: add-fp32, op: tosa.add, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: &input1_3 [.nan, .inf, .inf, -0.0, -0.0, 1, 1, 0x1.000002p0, 0x1p-126,
                0x1.fffffep127]},
              input2: {dtype: fp32, data: [1, -.inf, 1, -0.0, 0, -1, 0x1p-24, 0x1p-24, -0x1p-149, 0x1.fffffep127]}},
     outputs: {output: {dtype: fp32, data: &output3 [.nan, .nan, .inf, -0.0, 0, 0, 1, 0x1.000004p0, 0x1.fffffcp-127,
                .inf]}}}

  # SUB. The floats end with two ties, which go to even, a subnormal result and an overflow.
  - {name: sub-int32, op: tosa.sub, <<: *pro_fp, inside: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [2147483646, -2147483647, 5]}, input2: {dtype: int32, data: [-1, 1, -7]}},
     outputs: {output: {dtype: int32, data: [2147483647, -2147483648, 12]}}}
  - {name: sub-above-int32, op: tosa.sub, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [0, 2147483647]}, input2: {dtype: int32, data: [0, -1]}}}
  - {name: sub-below-int32, op: tosa.sub, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-2147483648]}, input2: {dtype: int32, data: [1]}}}
  - {name: sub-fp16, op: tosa.sub, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: *input1_1},
              input2: {dtype: fp16, data: [-1, .inf, -1, 0, -0.0, 1, -0x1p-11, -0x1p-11, 0x1p-24, -65504]}},
     outputs: {output: {dtype: fp16, data: *output1}}}
  - {name: sub-bf16, op: tosa.sub, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: *input1_2},
              input2: {dtype: bf16, data: [-1, .inf, -1, 0, -0.0, 1, -0x1p-8, -0x1p-8, 0x1p-133, -0x1.fep127]}},
     outputs: {output: {dtype: bf16, data: *output2}}}
  - {name: sub-fp32, op: tosa.sub, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: *input1_3},
              input2: {dtype: fp32, data: [-1, .inf, -1, 0, -0.0, 1, -0x1p-24, -0x1p-24, 0x1p-149, -0x1.fffffep127]}},
     outputs: {output: {dtype: fp32, data: *output3}}}
  - {name: add-int8, op: tosa.add, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}}}
  - {name: sub-mixed-types, op: tosa.sub, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: fp16, shape: [2]}, input2: {dtype: fp32, shape: [2]}}}

  # ARITHMETIC_RIGHT_SHIFT.
  - {name: arithmetic-right-shift-int8, op: tosa.arithmetic_right_shift, <<: *pro_int, inside: [shift.range],
     attrs: {round: false},
     inputs: {input1: {dtype: int8, data: [-5, 5, -5, -6, -128, 127, 127, -1]},
              input2: {dtype: int8, data: [0, 1, 1, 2, 7, 7, 1, 7]}},
     outputs: {output: {dtype: int8, data: [-5, 2, -3, -2, -1, 0, 63, -1]}}}
  - {name: arithmetic-right-shift-int8-rounded, op: tosa.arithmetic_right_shift, <<: *pro_int, attrs: {round: true},
     inputs: {input1: {dtype: int8, data: [-5, 5, -5, -6, -128, 127, 127, -1]},
              input2: {dtype: int8, data: [0, 1, 1, 2, 7, 7, 1, 7]}},
     outputs: {output: {dtype: int8, data: [-5, 3, -2, -1, -1, 1, 64, 0]}}}
  - {name: arithmetic-right-shift-int8-by-8, op: tosa.arithmetic_right_shift,
     expect: unpredictable, rules: [shift.range], attrs: {round: false},
     inputs: {input1: {dtype: int8, data: [1]}, input2: {dtype: int8, data: [8]}}}
  - {name: arithmetic-right-shift-int16, op: tosa.arithmetic_right_shift, <<: *pro_int, inside: [shift.range],
     attrs: {round: false},
     inputs: {input1: {dtype: int16, data: [-5, 5, -5, -6, -32768, 32767, 32767, -1]},
              input2: {dtype: int16, data: [0, 1, 1, 2, 15, 15, 1, 15]}},
     outputs: {output: {dtype: int16, data: [-5, 2, -3, -2, -1, 0, 16383, -1]}}}
  - {name: arithmetic-right-shift-int16-rounded, op: tosa.arithmetic_right_shift, <<: *pro_int, attrs: {round: true},
     inputs: {input1: {dtype: int16, data: [-5, 5, -5, -6, -32768, 32767, 32767, -1]},
              input2: {dtype: int16, data: [0, 1, 1, 2, 15, 15, 1, 15]}},
     outputs: {output: {dtype: int16, data: [-5, 3, -2, -1, -1, 1, 16384, 0]}}}
  - {name: arithmetic-right-shift-int16-by-16, op: tosa.arithmetic_right_shift,
     expect: unpredictable, rules: [shift.range], attrs: {round: false},
     inputs: {input1: {dtype: int16, data: [1]}, input2: {dtype: int16, data: [16]}}}
  - {name: arithmetic-right-shift-int32, op: tosa.arithmetic_right_shift, <<: *pro_int, inside: [shift.range],
     attrs: {round: false},
     inputs: {input1: {dtype: int32, data: &input1_4 [-5, 5, -5, -6, -2147483648, 2147483647, 2147483647, -1]},
              input2: {dtype: int32, data: [0, 1, 1, 2, 31, 31, 1, 31]}},
     outputs: {output: {dtype: int32, data: [-5, 2, -3, -2, -1, 0, 1073741823, -1]}}}
  - {name: arithmetic-right-shift-int32-rounded, op: tosa.arithmetic_right_shift, <<: *pro_int, attrs: {round: true},
     inputs: {input1: {dtype: int32, data: *input1_4}, input2: {dtype: int32, data: [0, 1, 1, 2, 31, 31, 1, 31]}},
     outputs: {output: {dtype: int32, data: [-5, 3, -2, -1, -1, 1, 1073741824, 0]}}}
  - {name: arithmetic-right-shift-int32-by-32, op: tosa.arithmetic_right_shift,
     expect: unpredictable, rules: [shift.range], attrs: {round: false},
     inputs: {input1: {dtype: int32, data: [1]}, input2: {dtype: int32, data: [32]}}}
  - {name: arithmetic-right-shift-negative, op: tosa.arithmetic_right_shift,
     expect: unpredictable, rules: [shift.range], attrs: {round: false},
     inputs: {input1: {dtype: int32, data: [1]}, input2: {dtype: int32, data: [-1]}}}

  # LOGICAL_LEFT_SHIFT.
  - {name: logical-left-shift-int8, op: tosa.logical_left_shift, <<: *pro_fp, inside: [shift.range],
     inputs: {input1: {dtype: int8, data: [-5, 5, -5, -6, -128, 127, 127, -1]},
              input2: {dtype: int8, data: [0, 1, 1, 2, 7, 7, 1, 7]}},
     outputs: {output: {dtype: int8, data: [-5, 10, -10, -24, 0, -128, -2, -128]}}}
  - {name: logical-left-shift-int8-by-8, op: tosa.logical_left_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int8, data: [1]}, input2: {dtype: int8, data: [8]}}}
  - {name: logical-left-shift-int16, op: tosa.logical_left_shift, <<: *pro_fp, inside: [shift.range],
     inputs: {input1: {dtype: int16, data: [-5, 5, -5, -6, -32768, 32767, 32767, -1]},
              input2: {dtype: int16, data: [0, 1, 1, 2, 15, 15, 1, 15]}},
     outputs: {output: {dtype: int16, data: [-5, 10, -10, -24, 0, -32768, -2, -32768]}}}
  - {name: logical-left-shift-int16-by-16, op: tosa.logical_left_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int16, data: [1]}, input2: {dtype: int16, data: [16]}}}
  - {name: logical-left-shift-int32, op: tosa.logical_left_shift, <<: *pro_fp, inside: [shift.range],
     inputs: {input1: {dtype: int32, data: *input1_4}, input2: {dtype: int32, data: [0, 1, 1, 2, 31, 31, 1, 31]}},
     outputs: {output: {dtype: int32, data: [-5, 10, -10, -24, 0, -2147483648, -2, -2147483648]}}}
  - {name: logical-left-shift-int32-by-32, op: tosa.logical_left_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int32, data: [1]}, input2: {dtype: int32, data: [32]}}}
  - {name: logical-left-shift-negative, op: tosa.logical_left_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int32, data: [1]}, input2: {dtype: int32, data: [-1]}}}

  # LOGICAL_RIGHT_SHIFT.
  - {name: logical-right-shift-int8, op: tosa.logical_right_shift, <<: *pro_fp, inside: [shift.range],
     inputs: {input1: {dtype: int8, data: [-5, 5, -5, -6, -128, 127, 127, -1]},
              input2: {dtype: int8, data: [0, 1, 1, 2, 7, 7, 1, 7]}},
     outputs: {output: {dtype: int8, data: [-5, 2, 125, 62, 1, 0, 63, 1]}}}
  - {name: logical-right-shift-int8-by-8, op: tosa.logical_right_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int8, data: [1]}, input2: {dtype: int8, data: [8]}}}
  - {name: logical-right-shift-int16, op: tosa.logical_right_shift, <<: *pro_fp, inside: [shift.range],
     inputs: {input1: {dtype: int16, data: [-5, 5, -5, -6, -32768, 32767, 32767, -1]},
              input2: {dtype: int16, data: [0, 1, 1, 2, 15, 15, 1, 15]}},
     outputs: {output: {dtype: int16, data: [-5, 2, 32765, 16382, 1, 0, 16383, 1]}}}
  - {name: logical-right-shift-int16-by-16, op: tosa.logical_right_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int16, data: [1]}, input2: {dtype: int16, data: [16]}}}
  - {name: logical-right-shift-int32, op: tosa.logical_right_shift, <<: *pro_fp, inside: [shift.range],
     inputs: {input1: {dtype: int32, data: *input1_4}, input2: {dtype: int32, data: [0, 1, 1, 2, 31, 31, 1, 31]}},
     outputs: {output: {dtype: int32, data: [-5, 2, 2147483645, 1073741822, 1, 0, 1073741823, 1]}}}
  - {name: logical-right-shift-int32-by-32, op: tosa.logical_right_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int32, data: [1]}, input2: {dtype: int32, data: [32]}}}
  - {name: logical-right-shift-negative, op: tosa.logical_right_shift, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int32, data: [1]}, input2: {dtype: int32, data: [-1]}}}

  # Bitwise and logical operators.
  - {name: bitwise-and-int8, op: tosa.bitwise_and, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [12, -1, -128, -128]}, input2: {dtype: int8, data: [10, 5, 127, -1]}},
     outputs: {output: {dtype: int8, data: [8, 5, 0, -128]}}}
  - {name: bitwise-and-int16, op: tosa.bitwise_and, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [12, -1, -32768, -32768]}, input2: {dtype: int16, data: [10, 5, 32767, -1]}},
     outputs: {output: {dtype: int16, data: [8, 5, 0, -32768]}}}
  - {name: bitwise-and-int32, op: tosa.bitwise_and, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [12, -1, -2147483648, -2147483648]},
              input2: {dtype: int32, data: [10, 5, 2147483647, -1]}},
     outputs: {output: {dtype: int32, data: [8, 5, 0, -2147483648]}}}
  - {name: logical-and-bool, op: tosa.logical_and, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [false, false, true, true]},
              input2: {dtype: bool, data: [false, true, false, true]}},
     outputs: {output: {dtype: bool, data: [false, false, false, true]}}}
  - {name: bitwise-or-int8, op: tosa.bitwise_or, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [12, -1, -128, -128]}, input2: {dtype: int8, data: [10, 5, 127, -1]}},
     outputs: {output: {dtype: int8, data: [14, -1, -1, -1]}}}
  - {name: bitwise-or-int16, op: tosa.bitwise_or, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [12, -1, -32768, -32768]}, input2: {dtype: int16, data: [10, 5, 32767, -1]}},
     outputs: {output: {dtype: int16, data: [14, -1, -1, -1]}}}
  - {name: bitwise-or-int32, op: tosa.bitwise_or, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [12, -1, -2147483648, -2147483648]},
              input2: {dtype: int32, data: [10, 5, 2147483647, -1]}},
     outputs: {output: {dtype: int32, data: [14, -1, -1, -1]}}}
  - {name: logical-or-bool, op: tosa.logical_or, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [false, false, true, true]},
              input2: {dtype: bool, data: [false, true, false, true]}},
     outputs: {output: {dtype: bool, data: [false, true, true, true]}}}
  - {name: bitwise-xor-int8, op: tosa.bitwise_xor, <<: *pro_int,
     inputs: {input1: {dtype: int8, data: [12, -1, -128, -128]}, input2: {dtype: int8, data: [10, 5, 127, -1]}},
     outputs: {output: {dtype: int8, data: [6, -6, -1, 127]}}}
  - {name: bitwise-xor-int16, op: tosa.bitwise_xor, <<: *pro_int,
     inputs: {input1: {dtype: int16, data: [12, -1, -32768, -32768]}, input2: {dtype: int16, data: [10, 5, 32767, -1]}},
     outputs: {output: {dtype: int16, data: [6, -6, -1, 32767]}}}
  - {name: bitwise-xor-int32, op: tosa.bitwise_xor, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [12, -1, -2147483648, -2147483648]},
              input2: {dtype: int32, data: [10, 5, 2147483647, -1]}},
     outputs: {output: {dtype: int32, data: [6, -6, -1, 2147483647]}}}
  - {name: logical-xor-bool, op: tosa.logical_xor, <<: *pro_fp,
     inputs: {input1: {dtype: bool, data: [false, false, true, true]},
              input2: {dtype: bool, data: [false, true, false, true]}},
     outputs: {output: {dtype: bool, data: [false, true, true, false]}}}
  - {name: bitwise-and-bool, op: tosa.bitwise_and, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: bool, shape: [2]}, input2: {dtype: bool, shape: [2]}}}
  - {name: logical-and-int8, op: tosa.logical_and, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}}}

  # INTDIV.
  - {name: intdiv-truncates, op: tosa.intdiv, <<: *pro_fp, inside: [intdiv.zero, integer.overflow],
     inputs: {input1: {dtype: int32, data: [7, -7, 7, -7, 0, -2147483648, -2147483647, -2147483648, 2147483647]},
              input2: {dtype: int32, data: [2, 2, -2, -2, 1, 1, -1, -2, -2147483648]}},
     outputs: {output: {dtype: int32, data: [3, -3, -3, 3, 0, -2147483648, 2147483647, 1073741824, 0]}}}
  - {name: intdiv-by-zero, op: tosa.intdiv, expect: unpredictable, rules: [intdiv.zero],
     inputs: {input1: {dtype: int32, data: [0]}, input2: {dtype: int32, data: [0]}}}
  - {name: intdiv-minimum-by-minus-one, op: tosa.intdiv, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-2147483648]}, input2: {dtype: int32, data: [-1]}}}

  # MAXIMUM. Between zeros, the pseudocode takes input1.
  - {name: maximum-int32, op: tosa.maximum, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, -1]},
              input2: {dtype: int32, data: [2147483647, 2147483646, -2]}},
     outputs: {output: {dtype: int32, data: [2147483647, 2147483647, -1]}}}
  - {name: maximum-fp16, op: tosa.maximum, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, 1, -.inf, -0.0, 0, 0x1p-24, -1]},
              input2: {dtype: fp16, data: [1, .nan, .inf, 0, -0.0, 0, -2]}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, .inf, -0.0, 0, 0x1p-24, -1]}}}
  - {name: maximum-bf16, op: tosa.maximum, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, 1, -.inf, -0.0, 0, 0x1p-133, -1]},
              input2: {dtype: bf16, data: [1, .nan, .inf, 0, -0.0, 0, -2]}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, .inf, -0.0, 0, 0x1p-133, -1]}}}
  - {name: maximum-fp32, op: tosa.maximum, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, 1, -.inf, -0.0, 0, 0x1p-149, -1]},
              input2: {dtype: fp32, data: [1, .nan, .inf, 0, -0.0, 0, -2]}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, .inf, -0.0, 0, 0x1p-149, -1]}}}
  - {name: maximum-ignoring-nan, op: tosa.maximum, <<: *pro_fp, attrs: {nan_mode: IGNORE},
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .nan, 1]}, input2: {dtype: fp32, data: [1, .nan, .nan, 2]}},
     outputs: {output: {dtype: fp32, data: [1, -.inf, .nan, 2]}}}

  # MINIMUM. Between zeros, the pseudocode takes input2.
  - {name: minimum-int32, op: tosa.minimum, <<: *pro_int,
     inputs: {input1: {dtype: int32, data: [-2147483648, 2147483647, -1]},
              input2: {dtype: int32, data: [2147483647, 2147483646, -2]}},
     outputs: {output: {dtype: int32, data: [-2147483648, 2147483646, -2]}}}
  - {name: minimum-fp16, op: tosa.minimum, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, 1, -.inf, -0.0, 0, 0x1p-24, -1]},
              input2: {dtype: fp16, data: [1, .nan, .inf, 0, -0.0, 0, -2]}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, -.inf, 0, -0.0, 0, -2]}}}
  - {name: minimum-bf16, op: tosa.minimum, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, 1, -.inf, -0.0, 0, 0x1p-133, -1]},
              input2: {dtype: bf16, data: [1, .nan, .inf, 0, -0.0, 0, -2]}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, -.inf, 0, -0.0, 0, -2]}}}
  - {name: minimum-fp32, op: tosa.minimum, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, 1, -.inf, -0.0, 0, 0x1p-149, -1]},
              input2: {dtype: fp32, data: [1, .nan, .inf, 0, -0.0, 0, -2]}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, -.inf, 0, -0.0, 0, -2]}}}
  - {name: minimum-ignoring-nan, op: tosa.minimum, <<: *pro_fp, attrs: {nan_mode: IGNORE},
     inputs: {input1: {dtype: fp32, data: [.nan, -.inf, .nan, 1]}, input2: {dtype: fp32, data: [1, .nan, .nan, 2]}},
     outputs: {output: {dtype: fp32, data: [1, -.inf, .nan, 1]}}}

  # MUL.
  - {name: mul-int8, op: tosa.mul, <<: *pro_int, inside: [mul.shift_type, mul.shift_range],
     inputs: {input1: {dtype: int8, data: [-128, -128, 3]}, input2: {dtype: int8, data: [-128, 127, -4]},
              shift: {dtype: int8, data: [0]}},
     outputs: {output: {dtype: int32, data: [16384, -16256, -12]}}}
  - {name: mul-int16, op: tosa.mul, <<: *pro_int, inside: [mul.shift_type, mul.shift_range],
     inputs: {input1: {dtype: int16, data: [-32768, -32768, 3]}, input2: {dtype: int16, data: [-32768, 32767, -4]},
              shift: {dtype: int8, data: [0]}},
     outputs: {output: {dtype: int32, data: [1073741824, -1073709056, -12]}}}
  - {name: mul-int32-keeps-the-low-bits, op: tosa.mul, <<: *pro_fp,
     inputs: {input1: {dtype: int32, data: [65536, 2147483647, -2147483648, 3]},
              input2: {dtype: int32, data: [65536, 2, -1, -4]}},
     outputs: {output: {dtype: int32, data: [0, -2, -2147483648, -12]}}}
  - {name: mul-shift-rounds-ties-upwards, op: tosa.mul, <<: *pro_fp, inside: [mul.shift_type, integer.overflow],
     inputs: {input1: {dtype: int32, data: [1, -1, 3, -3, 2147483647, -2147483648, 641]},
              input2: {dtype: int32, data: [1, 1, 1, 1, 2, 2, -6700417]}, shift: {dtype: int8, data: [1]}},
     outputs: {output: {dtype: int32, data: [1, 0, 2, -1, 2147483647, -2147483648, -2147483648]}}}
  - {name: mul-shift-62, op: tosa.mul, <<: *pro_fp,
     inputs: {input1: {dtype: int32, data: [-2147483648, -2147483648, -2147483648, -2147483648]},
              input2: {dtype: int32, data: [-2147483648, 2147483647, -1073741824, 1073741824]},
              shift: {dtype: int8, data: [62]}},
     outputs: {output: {dtype: int32, data: [1, -1, 1, 0]}}}
  - {name: mul-shift-63, op: tosa.mul, <<: *pro_fp, inside: [mul.shift_range],
     inputs: {input1: {dtype: int32, data: [2147483647, -2147483648]},
              input2: {dtype: int32, data: [2147483647, 2147483647]}, shift: {dtype: int8, data: [63]}},
     outputs: {output: {dtype: int32, data: [0, 0]}}}
  - {name: mul-shifted-above-int32, op: tosa.mul, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [65535]}, input2: {dtype: int32, data: [65537]},
              shift: {dtype: int8, data: [1]}}}
  - {name: mul-shifted-below-int32, op: tosa.mul, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int32, data: [-3]}, input2: {dtype: int32, data: [1431655766]},
              shift: {dtype: int8, data: [1]}}}
  - {name: mul-fp16, op: tosa.mul, <<: *pro_fp,
     inputs: {input1: {dtype: fp16, data: [.nan, .inf, -.inf, 0, 0x1p-24, 0x1.8p-23, 0x1.004p0, 65504]},
              input2: {dtype: fp16, data: [0, 0, -2, -1, 0.5, 0.5, 1.5, 2]}},
     outputs: {output: {dtype: fp16, data: [.nan, .nan, .inf, -0.0, 0, 0x1p-23, 1.502, .inf]}}}
  - {name: mul-bf16, op: tosa.mul, <<: *ext_bf16,
     inputs: {input1: {dtype: bf16, data: [.nan, .inf, -.inf, 0, 0x1p-133, 0x1.8p-132, 1.0078125, 0x1.fep127]},
              input2: {dtype: bf16, data: [0, 0, -2, -1, 0.5, 0.5, 1.5, 2]}},
     outputs: {output: {dtype: bf16, data: [.nan, .nan, .inf, -0.0, 0, 0x1p-132, 1.515625, .inf]}}}
  - {name: mul-fp32, op: tosa.mul, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [.nan, .inf, -.inf, 0, 0x1p-149, 0x1.8p-148, 0x1.000002p0, 0x1.fffffep127]},
              input2: {dtype: fp32, data: [0, 0, -2, -1, 0.5, 0.5, 1.5, 2]}},
     outputs: {output: {dtype: fp32, data: [.nan, .nan, .inf, -0.0, 0, 0x1p-148, 1.5000002, .inf]}}}
  - {name: mul-shift-negative, <<: *mul, expect: unpredictable, rules: [mul.shift_range],
     inputs: {<<: *mul_in, shift: {dtype: int8, data: [-1]}}}
  - {name: mul-shift-64, <<: *mul, expect: unpredictable, rules: [mul.shift_range],
     inputs: {<<: *mul_in, shift: {dtype: int8, data: [64]}}}
  - {name: mul-shift-on-int8, <<: *mul, expect: unpredictable, rules: [mul.shift_type],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}, shift: {dtype: int8, data: [1]}}}
  - {name: mul-shift-on-int16, <<: *mul, expect: unpredictable, rules: [mul.shift_type],
     inputs: {input1: {dtype: int16, shape: [2]}, input2: {dtype: int16, shape: [2]}, shift: {dtype: int8, data: [1]}}}
  - {name: mul-shift-on-fp32, <<: *mul, expect: unpredictable, rules: [mul.shift_type],
     inputs: {input1: {dtype: fp32, shape: [2]}, input2: {dtype: fp32, shape: [2]}, shift: {dtype: int8, data: [1]}}}
  - {name: mul-both-shift-rules, <<: *mul, expect: unpredictable, rules: [mul.shift_range, mul.shift_type],
     inputs: {input1: {dtype: fp32, shape: [2]}, input2: {dtype: fp32, shape: [2]}, shift: {dtype: int8, data: [-1]}}}
  - {name: mul-error-outranks-shift, <<: *mul, expect: error, rules: [mul.shift_range, broadcast.size],
     inputs: {<<: *mul_in, input2: {dtype: int32, shape: [3]}, shift: {dtype: int8, data: [64]}}}
  - {name: mul-shift-int32, <<: *mul, expect: error, rules: [type.combination],
     inputs: {<<: *mul_in, shift: {dtype: int32, data: [0]}}}
  - {name: mul-int8-into-int8, <<: *mul, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, input2: {dtype: int8, shape: [2]}},
     outputs: {output: {dtype: int8, shape: [2]}}}

  # POW.
  - {name: pow-fp16, op: tosa.pow, <<: *pro_fp, inside: [pow.negative, pow.zero, pow.finite],
     inputs: {input1: {dtype: fp16, data: [2, 2, 4, 0, -0.0, 0x1p-24, 65504, 1, 0.5]},
              input2: {dtype: fp16, data: [3, 0.5, -0.5, 0x1p-24, 2, 0, 2, -65504, 24]}},
     outputs: {output: {dtype: fp16, data: [8, 1.4140625, 0.5, 0, 0, 1, .inf, 1, 0x1p-24]}}}
  - {name: pow-bf16, op: tosa.pow, <<: *ext_bf16, inside: [pow.negative, pow.zero, pow.finite],
     inputs: {input1: {dtype: bf16, data: [2, 2, 4, 0, -0.0, 0x1p-133, 0x1.fep127, 1, 0.5]},
              input2: {dtype: bf16, data: [3, 0.5, -0.5, 0x1p-133, 2, 0, 2, -0x1.fep127, 133]}},
     outputs: {output: {dtype: bf16, data: [8, 1.4140625, 0.5, 0, 0, 1, .inf, 1, 0x1p-133]}}}
  - {name: pow-fp32, op: tosa.pow, <<: *pro_fp, inside: [pow.negative, pow.zero, pow.finite],
     inputs: {input1: {dtype: fp32, data: [2, 2, 4, 0, -0.0, 0x1p-149, 0x1.fffffep127, 1, 0.5]},
              input2: {dtype: fp32, data: [3, 0.5, -0.5, 0x1p-149, 2, 0, 2, -0x1.fffffep127, 149]}},
     outputs: {output: {dtype: fp32, data: [8, 1.4142135, 0.5, 0, 0, 1, .inf, 1, 0x1p-149]}}}
  # The text asks only for 0, so either sign will do.
  - {name: pow-negative-zero-to-an-odd-power, op: tosa.pow, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [-0.0]}, input2: {dtype: fp32, data: [3]}},
     outputs: {output: {dtype: fp32, data: [0]}}}
  - {name: pow-within-the-bound, op: tosa.pow, <<: *pro_fp, tolerance: spec,
     inputs: {input1: {dtype: fp32, data: [1.1, 0.3]}, input2: {dtype: fp32, data: [7.3, -2.2]}},
     outputs: {output: {dtype: fp32, data: [2.0052414, 14.136218]}}}
  - {name: pow-negative-base, op: tosa.pow, expect: unpredictable, rules: [pow.negative],
     inputs: {input1: {dtype: fp32, data: [-0x1p-149]}, input2: {dtype: fp32, data: [2]}}}
  - {name: pow-zero-to-zero, op: tosa.pow, expect: unpredictable, rules: [pow.zero],
     inputs: {input1: {dtype: fp32, data: [0]}, input2: {dtype: fp32, data: [0]}}}
  - {name: pow-zero-to-negative, op: tosa.pow, expect: unpredictable, rules: [pow.zero],
     inputs: {input1: {dtype: fp32, data: [-0.0]}, input2: {dtype: fp32, data: [-1]}}}
  - {name: pow-nan-base, op: tosa.pow, expect: unpredictable, rules: [pow.finite],
     inputs: {input1: {dtype: fp32, data: [.nan]}, input2: {dtype: fp32, data: [1]}}}
  - {name: pow-nan-exponent, op: tosa.pow, expect: unpredictable, rules: [pow.finite],
     inputs: {input1: {dtype: fp32, data: [1]}, input2: {dtype: fp32, data: [.nan]}}}
  - {name: pow-infinite-base, op: tosa.pow, expect: unpredictable, rules: [pow.finite],
     inputs: {input1: {dtype: fp32, data: [.inf]}, input2: {dtype: fp32, data: [1]}}}
  - {name: pow-infinite-exponent, op: tosa.pow, expect: unpredictable, rules: [pow.finite],
     inputs: {input1: {dtype: fp32, data: [1]}, input2: {dtype: fp32, data: [-.inf]}}}

  # TABLE. The tables are 0 but for their first, middle and last entries.
  - {name: table-int8, op: tosa.table, <<: *pro_int, inside: [table.length],
     inputs: {input1: {dtype: int8, data: [-128, -127, -1, 0, 1, 127]},
              table: {dtype: int8, data: [127, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -128]}},
     outputs: {output: {dtype: int8, data: [127, 1, 2, 3, 4, -128]}}}
  # The slopes that are used reach 32767 and -32768. Those after entries 1 and 2 are one steeper.
  - {name: table-int16-interpolates, op: tosa.table, <<: *ext_int16, inside: [table.length, table.slope],
     inputs: {input1: {dtype: int16, data: [-32768, -32767, -1, 0, 1, 64, 127, 32512, 32513, 32767]},
              table: {dtype: int16, data: &table1 [-32768, -1, 32767, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                100, -100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32767, -1, -32768]}},
     outputs: {output: {dtype: int32, data: [-4194304, -4161537, 12700, 12800, 12600, 0, -12600, 4194176, 4161408,
                -4161537]}}}
  - {name: table-slope-32768, op: tosa.table, expect: unpredictable, rules: [table.slope],
     inputs: {input1: {dtype: int16, data: [-32640]}, table: {dtype: int16, data: *table1}}}
  - {name: table-slope-minus-32769, op: tosa.table, expect: unpredictable, rules: [table.slope],
     inputs: {input1: {dtype: int16, data: [-32512]}, table: {dtype: int16, data: *table1}}}
  - {name: table-int8-with-255-entries, op: tosa.table, expect: unpredictable, rules: [table.length],
     inputs: {input1: {dtype: int8, shape: [2]}, table: {dtype: int8, shape: [255]}}}
  - {name: table-int8-with-257-entries, op: tosa.table, expect: unpredictable, rules: [table.length],
     inputs: {input1: {dtype: int8, shape: [2]}, table: {dtype: int8, shape: [257]}}}
  - {name: table-int8-with-513-entries, op: tosa.table, expect: unpredictable, rules: [table.length],
     inputs: {input1: {dtype: int8, shape: [2]}, table: {dtype: int8, shape: [513]}}}
  - {name: table-int16-with-512-entries, op: tosa.table, expect: unpredictable, rules: [table.length],
     inputs: {input1: {dtype: int16, shape: [2]}, table: {dtype: int16, shape: [512]}}}
  - {name: table-int16-with-514-entries, op: tosa.table, expect: unpredictable, rules: [table.length],
     inputs: {input1: {dtype: int16, shape: [2]}, table: {dtype: int16, shape: [514]}}}
  - {name: table-of-another-type, op: tosa.table, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}, table: {dtype: int16, shape: [256]}}}
