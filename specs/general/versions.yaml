source: TOSA 1.0.2 and the 1.1 draft, compared. The values are worked out from the draft's pseudocode.
defs:
  - &argmin {op: tosa.argmin, attrs: {axis: 0}, inputs: {input: {dtype: int8, data: [3, -2, -2]}}}
cases:
  - {name: the-draft-has-argmin, <<: *argmin, tosa_version: "1.1", inside: [version.operator],
     outputs: {output: {dtype: int32, shape: [], data: 1}}}
  - {name: the-default-lacks-argmin, <<: *argmin, expect: error, rules: [version.operator],
     says: ["TOSA 1.0.2 does not have this operator; tosa_version 1.1 does"]}
