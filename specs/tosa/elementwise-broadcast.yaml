# Broadcasting in the elementwise operators: ranks must be equal, and only a size of 1 stretches.
#
# tests/expected/families/elementwise.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were
# reasoned from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_fp {profiles: PRO-FP, extensions: none, tolerance: exact}
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &add {op: tosa.add, inputs: &add_in {input1: {dtype: fp32, shape: [2, 3]}, input2: {dtype: fp32, shape: [2, 3]}}}
  - &select {op: tosa.select, inputs: &select_in {input1: {dtype: bool, shape: [2]}, input2: {dtype: fp32, shape: [2]},
              input3: {dtype: fp32, shape: [2]}}}

cases:
  # Values.
  - {name: add-column-and-row, op: tosa.add, <<: *pro_fp, inside: [broadcast.size, broadcast.rank],
     inputs: {input1: {dtype: int32, data: [[10], [20]]}, input2: {dtype: int32, data: [[1, 2, 3]]}},
     outputs: {output: {dtype: int32, data: [[11, 12, 13], [21, 22, 23]]}}}
  - {name: sub-first-input-stretches, op: tosa.sub, <<: *pro_fp,
     inputs: {input1: {dtype: fp32, data: [[10]]}, input2: {dtype: fp32, data: [[1, 2], [3, 4]]}},
     outputs: {output: {dtype: fp32, data: [[9, 8], [7, 6]]}}}
  - {name: mul-middle-axis, op: tosa.mul, <<: *pro_fp, inside: [broadcast.size, broadcast.rank],
     inputs: {input1: {dtype: int32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]},
              input2: {dtype: int32, shape: [2, 1, 2], data: [1, 10, 100, 1000]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2], data: [1, 20, 3, 40, 500, 6000, 700, 8000]}}}
  - {name: add-rank-0, op: tosa.add, <<: *pro_fp,
     inputs: {input1: {dtype: int32, shape: [], data: [2]}, input2: {dtype: int32, shape: [], data: [3]}},
     outputs: {output: {dtype: int32, shape: [], data: [5]}}}
  - {name: add-rank-6, op: tosa.add, <<: *pro_fp, inside: [operand.rank],
     inputs: {input1: {dtype: int32, shape: [2, 1, 1, 2, 1, 1], data: [10, 20, 30, 40]},
              input2: {dtype: int32, shape: [1, 1, 1, 1, 1, 2], data: [1, 2]}},
     outputs: {output: {dtype: int32, shape: [2, 1, 1, 2, 1, 2], data: [11, 12, 21, 22, 31, 32, 41, 42]}}}
  - {name: greater-column-and-row, op: tosa.greater, <<: *pro_int, inside: [broadcast.size, broadcast.rank],
     inputs: {input1: {dtype: int32, data: [[1], [2]]}, input2: {dtype: int32, data: [[0, 1, 2]]}},
     outputs: {output: {dtype: bool, data: [[true, false, false], [true, true, false]]}}}
  - {name: select-each-input-has-an-axis, op: tosa.select, <<: *pro_int, inside: [broadcast.size, broadcast.rank],
     inputs: {input1: {dtype: bool, shape: [2, 1, 1], data: [true, false]},
              input2: {dtype: int32, shape: [1, 2, 1], data: [1, 2]},
              input3: {dtype: int32, shape: [1, 1, 2], data: [3, 4]}},
     outputs: {output: {dtype: int32, shape: [2, 2, 2], data: [1, 1, 2, 2, 3, 4, 3, 4]}}}

  # Rules.
  - {name: add-first-axis-differs, <<: *add, expect: error, rules: [broadcast.size],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: [4, 3]}}}
  - {name: add-last-axis-differs, <<: *add, expect: error, rules: [broadcast.size],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: [2, 2]}}}
  - {name: add-both-axes-differ, <<: *add, expect: error, rules: [broadcast.size],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: [3, 2]}}}
  - {name: add-second-rank-lower, <<: *add, expect: error, rules: [broadcast.rank],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: [3]}}}
  - {name: add-first-rank-lower, <<: *add, expect: error, rules: [broadcast.rank],
     inputs: {<<: *add_in, input1: {dtype: fp32, shape: [3]}}}
  - {name: add-scalar-is-not-stretched, <<: *add, expect: error, rules: [broadcast.rank],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: []}}}
  - {name: add-output-is-not-stretched, <<: *add, expect: error, rules: [output.shape],
     inputs: {input1: {dtype: fp32, shape: [1, 3]}, input2: {dtype: fp32, shape: [1, 3]}},
     outputs: {output: {shape: [2, 3]}}}
  - {name: add-output-rank, <<: *add, expect: error, rules: [output.shape], outputs: {output: {shape: [1, 2, 3]}}}
  - {name: add-bad-size-silences-the-output, <<: *add, expect: error, rules: [broadcast.size],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: [4, 3]}}, outputs: {output: {shape: [5, 3]}}}
  - {name: add-size-and-type, <<: *add, expect: error, rules: [broadcast.size, type.combination],
     inputs: {<<: *add_in, input2: {dtype: fp16, shape: [2, 4]}}}
  - {name: add-unknown-size, <<: *add, expect: conditional, rules: [broadcast.size],
     inputs: {<<: *add_in, input2: {dtype: fp32, shape: [N, 3]}}}
  - {name: add-two-names, <<: *add, expect: conditional, rules: [broadcast.size],
     inputs: {input1: {dtype: fp32, shape: [M, 3]}, input2: {dtype: fp32, shape: [N, 3]}}}
  - {name: add-one-name, <<: *add, inside: [broadcast.size],
     inputs: {input1: {dtype: fp32, shape: [N, 3]}, input2: {dtype: fp32, shape: [N, 1]}},
     outputs: {output: {shape: [N, 3]}}}
  - {name: add-unknown-against-one, <<: *add, inside: [broadcast.size],
     inputs: {input1: {dtype: fp32, shape: [1, 3]}, input2: {dtype: fp32, shape: [N, 3]}},
     outputs: {output: {shape: [N, 3]}}}
  - {name: select-input1-size, <<: *select, expect: error, rules: [broadcast.size],
     inputs: {<<: *select_in, input1: {dtype: bool, shape: [3]}}}
  - {name: select-input1-rank, <<: *select, expect: error, rules: [broadcast.rank],
     inputs: {<<: *select_in, input1: {dtype: bool, shape: [1, 2]}}}
  - {name: select-input2-size, <<: *select, expect: error, rules: [broadcast.size],
     inputs: {<<: *select_in, input2: {dtype: fp32, shape: [3]}}}
  - {name: select-input2-rank, <<: *select, expect: error, rules: [broadcast.rank],
     inputs: {<<: *select_in, input2: {dtype: fp32, shape: [1, 2]}}}
  - {name: select-input3-size, <<: *select, expect: error, rules: [broadcast.size],
     inputs: {<<: *select_in, input3: {dtype: fp32, shape: [3]}}}
  - {name: select-input3-rank, <<: *select, expect: error, rules: [broadcast.rank],
     inputs: {<<: *select_in, input3: {dtype: fp32, shape: [1, 2]}}}
  - {name: select-first-mismatch-silences-the-axis, <<: *select, expect: error, rules: [broadcast.size],
     inputs: {<<: *select_in, input2: {dtype: fp32, shape: [3]}, input3: {dtype: fp32, shape: [4]}},
     outputs: {output: {shape: [5]}}}

  # Every other operator with two inputs.
  - {name: arithmetic-right-shift-sizes, op: tosa.arithmetic_right_shift, expect: error, rules: [broadcast.size],
     attrs: {round: false},
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: bitwise-and-sizes, op: tosa.bitwise_and, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: bitwise-or-sizes, op: tosa.bitwise_or, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: bitwise-xor-sizes, op: tosa.bitwise_xor, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: intdiv-sizes, op: tosa.intdiv, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: logical-and-sizes, op: tosa.logical_and, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: bool, shape: [2]}, input2: {dtype: bool, shape: [3]}}}
  - {name: logical-left-shift-sizes, op: tosa.logical_left_shift, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: logical-right-shift-sizes, op: tosa.logical_right_shift, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: logical-or-sizes, op: tosa.logical_or, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: bool, shape: [2]}, input2: {dtype: bool, shape: [3]}}}
  - {name: logical-xor-sizes, op: tosa.logical_xor, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: bool, shape: [2]}, input2: {dtype: bool, shape: [3]}}}
  - {name: maximum-sizes, op: tosa.maximum, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: minimum-sizes, op: tosa.minimum, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: mul-sizes, op: tosa.mul, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: mul-ranks, op: tosa.mul, expect: error, rules: [broadcast.rank],
     inputs: {input1: {dtype: int32, shape: [1, 2]}, input2: {dtype: int32, shape: [2]}}}
  - {name: pow-sizes, op: tosa.pow, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: fp32, shape: [2]}, input2: {dtype: fp32, shape: [3]}}}
  - {name: sub-sizes, op: tosa.sub, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: equal-sizes, op: tosa.equal, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: equal-ranks, op: tosa.equal, expect: error, rules: [broadcast.rank],
     inputs: {input1: {dtype: int32, shape: [1, 2]}, input2: {dtype: int32, shape: [2]}}}
  - {name: greater-sizes, op: tosa.greater, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
  - {name: greater-equal-sizes, op: tosa.greater_equal, expect: error, rules: [broadcast.size],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [3]}}}
