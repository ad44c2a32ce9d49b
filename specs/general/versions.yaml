source: TOSA 1.0.2 and the 1.1 draft, compared. The values are worked out from the draft's pseudocode.
defs:
  - &argmin {op: tosa.argmin, attrs: {axis: 0}, inputs: {input: {dtype: int8, data: [3, -2, -2]}}}
cases:
  - {name: the-draft-has-argmin, <<: *argmin, tosa_version: "1.1", inside: [version.operator],
     outputs: {output: {dtype: int32, shape: [], data: 1}}}
  - {name: the-default-lacks-argmin, <<: *argmin, expect: error, rules: [version.operator],
     says: ["TOSA 1.0.2 does not have this operator; tosa_version 1.1 does"]}
  - {name: a-later-operator-still-has-its-rules, op: tosa.exp2_shape, expect: error,
     rules: [version.operator, level.shape_length], inputs: {input: {dtype: shape, shape: [1000], fill: 1}}}

  # Types, ranks and arguments.
  - {name: the-default-lacks-int64, op: tosa.abs, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int64, shape: [2]}}, says: ["tosa_version 1.1 has one"]}
  - {name: no-version-has-abs-of-int8, op: tosa.abs, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int8, shape: [2]}}, omits: [tosa_version]}
  - {name: the-default-gathers-integers-in-pro-int-alone, op: tosa.gather, profiles: PRO-FP, expect: unsupported,
     rules: [profile.missing], inputs: &rows {values: {dtype: int8, shape: [1, 3, 1]}, indices: {dtype: int32, shape: [1, 1]}}}
  - {name: the-draft-gathers-them-in-pro-fp-too, op: tosa.gather, tosa_version: "1.1", profiles: PRO-FP, inputs: *rows}
  - {name: the-default-has-no-row-count, op: tosa.gather, expect: error, rules: [version.argument],
     inputs: {<<: *rows, row_count: {dtype: int32, data: [2]}}, says: ["does not have row_count; tosa_version 1.1 does"]}
  - {name: the-default-has-no-unsigned-cast, op: tosa.cast, attrs: {input_unsigned: true}, expect: error,
     rules: [version.argument], inputs: &byte {input: {dtype: int8, data: [-1]}}, outputs: {output: {dtype: int32}}}
  - {name: the-default-takes-a-later-flag-that-is-false, op: tosa.cast, attrs: {input_unsigned: false}, inputs: *byte,
     outputs: {output: {dtype: int32, data: [-1]}}}
  - {name: the-default-multiplies-rank-3-alone, op: tosa.matmul, expect: error, rules: [operand.rank],
     inputs: {A: {dtype: int8, shape: [2, 3]}, B: {dtype: int8, shape: [1, 3, 4]}},
     says: ["A has rank 2, not 3; tosa_version 1.1 takes it"]}
  - {name: the-draft-would-multiply-the-highest-rank, op: tosa.matmul, expect: error, rules: [operand.rank],
     inputs: {A: {dtype: int8, shape: [1, 1, 1, 1, 2, 3]}, B: {dtype: int8, shape: [1, 3, 4]}},
     says: ["A has rank 6, not 3; tosa_version 1.1 takes it"]}
  - {name: the-default-does-not-broadcast-a-batch, op: tosa.matmul, expect: error, rules: [matmul.batch],
     inputs: {A: {dtype: int8, shape: [2, 2, 3]}, B: {dtype: int8, shape: [1, 3, 4]}},
     says: ["tosa_version 1.1 broadcasts it"]}
  - {name: the-draft-has-removed-the-block-scaled-operators, op: tosa.cast_to_block_scaled, tosa_version: "1.1",
     expect: unsupported, rules: [op.feature], inputs: {input_data: {dtype: fp32, shape: [32]}},
     says: ["has removed this operator"]}
  - {name: the-default-lacks-even-a-block-scaled-scalar, op: tosa.identity, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: mxfp4, shape: []}}}
