# What TOSA 1.1 adds to the elementwise operators: int64.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  - {name: add-int64, op: tosa.add, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [9223372036854775806, -9223372036854775807, 9007199254740993, 2147483648]},
              input2: {dtype: int64, data: [1, -1, 2, 2147483648]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, -9223372036854775808, 9007199254740995, 4294967296]}}}
  - {name: sub-int64, op: tosa.sub, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [9223372036854775806, -9223372036854775807, 9007199254740993]},
              input2: {dtype: int64, data: [-1, 1, 2]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, -9223372036854775808, 9007199254740991]}}}
  - {name: mul-int64, op: tosa.mul, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [9223372036854775807, 4294967297, -9007199254740993]},
              input2: {dtype: int64, data: [2, 4294967297, 3]}},
     outputs: {output: {dtype: int64, data: [-2, 8589934593, -27021597764222979]}}}
  - {name: intdiv-int64, op: tosa.intdiv, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, -9007199254740993,
              9007199254740993]}, input2: {dtype: int64, data: [1, -1, 2, -4294967296]}},
     outputs: {output: {dtype: int64, data: [-9223372036854775808, -9223372036854775807, -4503599627370496, -2097152]}}}
  - {name: arithmetic-right-shift-int64, op: tosa.arithmetic_right_shift, <<: *exact, extensions: [EXT-INT64],
     attrs: {round: false},
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [63, 0, 33, 1, 32]}},
     outputs: {output: {dtype: int64, data: [-1, 9223372036854775807, 1048576, -4503599627370497, 1]}}}
  - {name: logical-left-shift-int64, op: tosa.logical_left_shift, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [63, 0, 33, 1, 32]}},
     outputs: {output: {dtype: int64, data: [0, 9223372036854775807, 8589934592, -18014398509481986, 0]}}}
  - {name: logical-right-shift-int64, op: tosa.logical_right_shift, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [63, 0, 33, 1, 32]}},
     outputs: {output: {dtype: int64, data: [1, 9223372036854775807, 1048576, 9218868437227405311, 1]}}}
  - {name: bitwise-and-int64, op: tosa.bitwise_and, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: int64, data: [0, 9223372036854775807, 9007199254740992, -9007199254740993, 4294967296]}}}
  - {name: bitwise-or-int64, op: tosa.bitwise_or, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: int64, data: [-1, -1, 9007199254740993, -9007199254740993, 4294967297]}}}
  - {name: bitwise-xor-int64, op: tosa.bitwise_xor, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: int64, data: [-1, -9223372036854775808, 1, 0, 1]}}}
  - {name: maximum-int64, op: tosa.maximum, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967297]}}}
  - {name: minimum-int64, op: tosa.minimum, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: int64, data: [-9223372036854775808, -1, 9007199254740992, -9007199254740993,
              4294967296]}}}
  - {name: equal-int64, op: tosa.equal, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: bool, data: [false, false, false, true, false]}}}
  - {name: greater-int64, op: tosa.greater, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: bool, data: [false, true, true, false, false]}}}
  - {name: greater-equal-int64, op: tosa.greater_equal, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}, input2: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992,
              -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: bool, data: [false, true, true, true, false]}}}
  - {name: abs-int64, op: tosa.abs, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775807, 9223372036854775807, -9007199254740993]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, 9223372036854775807, 9007199254740993]}}}
  - {name: negate-int64, op: tosa.negate, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775807, 9223372036854775807, -9007199254740993]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, -9223372036854775807, 9007199254740993]}}}
  - {name: bitwise-not-int64, op: tosa.bitwise_not, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -9007199254740993, 4294967296]}},
     outputs: {output: {dtype: int64, data: [9223372036854775807, -9223372036854775808, -9007199254740994,
              9007199254740992, -4294967297]}}}
  - {name: clz-int64, op: tosa.clz, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [0, 1, 4294967296, 9223372036854775807, -1]}},
     outputs: {output: {dtype: int64, data: [64, 63, 31, 1, 0]}}}
  - {name: select-int64, op: tosa.select, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: bool, data: [true, false, false, true, true]}, input2: {dtype: int64,
              data: [-9223372036854775808, 9223372036854775807, 9007199254740993, -9007199254740993, 4294967296]},
              input3: {dtype: int64, data: [9223372036854775807, -1, 9007199254740992, -9007199254740993, 4294967297]}},
     outputs: {output: {dtype: int64, data: [-9223372036854775808, -1, 9007199254740992, -9007199254740993,
              4294967296]}}}

  # The ends of int64.
  - {name: add-int64-overflows, op: tosa.add, <<: *draft, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int64, data: [9223372036854775807]}, input2: {dtype: int64, data: [1]}}}
  - {name: sub-int64-overflows, op: tosa.sub, <<: *draft, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808]}, input2: {dtype: int64, data: [1]}}}
  - {name: intdiv-int64-overflows, op: tosa.intdiv, <<: *draft, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808]}, input2: {dtype: int64, data: [-1]}}}
  - {name: abs-int64-overflows, op: tosa.abs, <<: *draft, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808]}}}
  - {name: negate-int64-overflows, op: tosa.negate, <<: *draft, expect: unpredictable, rules: [integer.overflow],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808]}}}
  - {name: shift-int64-by-64, op: tosa.logical_left_shift, <<: *draft, expect: unpredictable, rules: [shift.range],
     inputs: {input1: {dtype: int64, data: [1]}, input2: {dtype: int64, data: [64]}}}
  - {name: mul-int64-has-no-shift, op: tosa.mul, <<: *draft, expect: unpredictable, rules: [mul.shift_type],
     inputs: {input1: {dtype: int64, data: [1]}, input2: {dtype: int64, data: [1]}, shift: {dtype: int8, data: [1]}}}

  # Only PRO-INT rounds a shift.
  - {name: shift-int64-rounds, op: tosa.arithmetic_right_shift, <<: *exact, profiles: PRO-INT, inside: [shift.round],
     attrs: {round: true},
     inputs: {input1: {dtype: int64, data: [9223372036854775807, -9223372036854775808, -9007199254740993]},
              input2: {dtype: int64, data: [1, 63, 1]}},
     outputs: {output: {dtype: int64, data: [4611686018427387904, -1, -4503599627370496]}}}
  - {name: shift-int64-in-pro-fp, op: tosa.arithmetic_right_shift, <<: *exact, profiles: PRO-FP, attrs: {round: false},
     inputs: {input1: {dtype: int64, data: [-5]}, input2: {dtype: int64, data: [1]}},
     outputs: {output: {dtype: int64, data: [-3]}}}
  - {name: shift-rounds-in-pro-fp, op: tosa.arithmetic_right_shift, <<: *draft, expect: error, rules: [shift.round],
     profiles: PRO-FP, attrs: {round: true},
     inputs: {input1: {dtype: int64, data: [-5]}, input2: {dtype: int64, data: [1]}}}
