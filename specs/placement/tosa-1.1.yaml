# Forms that TOSA 1.1 gives to operators that the targets take.
source: Vela 5.2.0 states TOSA 1.0 in its report of supported operators; zDNN's ranks are those of its profile
defs:
  - &product {op: tosa.matmul, tosa_version: "1.1", target: ethos-u55}
cases:
  - {name: a-product-of-1.0, <<: *product, inside: [vela.version],
     inputs: {A: {dtype: int8, shape: [2, 2, 3]}, B: {dtype: int8, shape: [2, 3, 4]}}}
  - {name: a-product-of-rank-2, <<: *product, expect: unsupported, rules: [vela.version],
     inputs: {A: {dtype: int8, shape: [2, 3]}, B: {dtype: int8, shape: [3, 4]}}}
  - {name: a-product-that-broadcasts, <<: *product, expect: unsupported, rules: [vela.version],
     inputs: {A: {dtype: int8, shape: [2, 2, 3]}, B: {dtype: int8, shape: [1, 3, 4]}}}
  - {name: an-unsigned-cast, op: tosa.cast, tosa_version: "1.1", target: ethos-u55, attrs: {input_unsigned: true},
     expect: unsupported, rules: [vela.version], inputs: {input: {dtype: int8, shape: [2]}}, outputs: {output: {dtype: int32}}}
  - {name: a-product-of-rank-4-on-zdnn, <<: *product, target: zdnn-z16, expect: unsupported, rules: [zdnn.matmul_ranks],
     inputs: {A: {dtype: fp32, shape: [1, 2, 2, 3]}, B: {dtype: fp32, shape: [1, 2, 3, 4]}}}
  - {name: a-gather-of-1.0, op: tosa.gather, tosa_version: "1.1", target: ethos-u85, inside: [vela.row_count],
     inputs: &rows {values: {dtype: int8, shape: [1, 4, 3]}, indices: {dtype: int32, shape: [1, 2]}}}
  - {name: a-gather-of-two-rows, op: tosa.gather, tosa_version: "1.1", target: ethos-u85, expect: unsupported,
     rules: [vela.row_count], inputs: {<<: *rows, row_count: {dtype: int32, data: [2]}}}
