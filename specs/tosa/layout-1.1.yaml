# What TOSA 1.1 adds to the layout operators: int64.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  - {name: concat-int64, op: tosa.concat, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 0},
     inputs: {input1: [{dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]},
              {dtype: int64, data: [[7, -9007199254740993]]}]},
     outputs: {output: {dtype: int64, shape: [3, 2], data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -1, 7, -9007199254740993]}}}
  - {name: pad-int64, op: tosa.pad, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [-9223372036854775808]}, padding: {dtype: shape, data: [1, 1]},
              pad_const: {dtype: int64, data: [9223372036854775806]}},
     outputs: {output: {dtype: int64, data: [9223372036854775806, -9223372036854775808, 9223372036854775806]}}}
  - {name: reshape-int64, op: tosa.reshape, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]},
              shape: {dtype: shape, data: [4]}},
     outputs: {output: {dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993, -1]}}}
  - {name: reverse-int64, op: tosa.reverse, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input1: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]}},
     outputs: {output: {dtype: int64, shape: [2, 2], data: [9223372036854775807, -9223372036854775808, -1,
              9007199254740993]}}}
  - {name: slice-int64, op: tosa.slice, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]},
              start: {dtype: shape, data: [0, 0]}, size: {dtype: shape, data: [2, 1]}},
     outputs: {output: {dtype: int64, shape: [2, 1], data: [-9223372036854775808, 9007199254740993]}}}
  - {name: tile-int64, op: tosa.tile, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [9007199254740993, -1]}, multiples: {dtype: shape, data: [2]}},
     outputs: {output: {dtype: int64, data: [9007199254740993, -1, 9007199254740993, -1]}}}
  - {name: transpose-int64, op: tosa.transpose, <<: *exact, extensions: [EXT-INT64], attrs: {perms: [1, 0]},
     inputs: {input1: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]}},
     outputs: {output: {dtype: int64, shape: [2, 2], data: [-9223372036854775808, 9007199254740993, 9223372036854775807,
              -1]}}}
  - {name: identity-int64, op: tosa.identity, <<: *exact, extensions: [EXT-INT64],
     inputs: {input1: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]}},
     outputs: {output: {dtype: int64, shape: [2, 2], data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -1]}}}
  - {name: const-int64, op: tosa.const, <<: *exact, extensions: [EXT-INT64],
     attrs: {values: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993, -1]]}},
     outputs: {output: {dtype: int64, shape: [2, 2], data: [-9223372036854775808, 9223372036854775807, 9007199254740993,
              -1]}}}
