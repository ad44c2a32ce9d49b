# What TOSA 1.1 adds to GATHER and SCATTER, and ROW_GATHER.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  # GATHER.
  - {name: gather-bool-by-int32, op: tosa.gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: bool, shape: [1, 3, 1], data: [true, false, false]},
              indices: {dtype: int32, data: [[2, 0]]}},
     outputs: {output: {dtype: bool, shape: [1, 2, 1], data: [false, true]}}}
  - {name: gather-int8-by-int32, op: tosa.gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, 3]}, indices: {dtype: int32, data: [[2, 0]]}},
     outputs: {output: {dtype: int8, shape: [1, 2, 1], data: [3, -128]}}}
  - {name: gather-int16-by-int32, op: tosa.gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, 300]},
              indices: {dtype: int32, data: [[2, 0]]}},
     outputs: {output: {dtype: int16, shape: [1, 2, 1], data: [300, -32768]}}}
  - {name: gather-int32-by-int32, op: tosa.gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, 70000]},
              indices: {dtype: int32, data: [[2, 0]]}},
     outputs: {output: {dtype: int32, shape: [1, 2, 1], data: [70000, -2147483648]}}}
  - {name: gather-bool-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: bool, shape: [1, 3, 1], data: [true, false, false]},
              indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: bool, shape: [1, 2, 1], data: [false, true]}}}
  - {name: gather-int8-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, 3]}, indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: int8, shape: [1, 2, 1], data: [3, -128]}}}
  - {name: gather-int16-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, 300]},
              indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: int16, shape: [1, 2, 1], data: [300, -32768]}}}
  - {name: gather-int32-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, 70000]},
              indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: int32, shape: [1, 2, 1], data: [70000, -2147483648]}}}
  - {name: gather-int64-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int64, shape: [1, 3, 1], data: [-9223372036854775808, 9223372036854775807,
              9007199254740993]}, indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: int64, shape: [1, 2, 1], data: [9007199254740993, -9223372036854775808]}}}
  - {name: gather-fp8e4m3-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-FP8E4M3, EXT-INT64],
     inputs: {values: {dtype: fp8e4m3, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 2, 1], data: [3, 1.5]}}}
  - {name: gather-fp8e5m2-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-FP8E5M2, EXT-INT64],
     inputs: {values: {dtype: fp8e5m2, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 2, 1], data: [3, 1.5]}}}
  - {name: gather-fp16-by-int64, op: tosa.gather, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     inputs: {values: {dtype: fp16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: fp16, shape: [1, 2, 1], data: [3, 1.5]}}}
  - {name: gather-bf16-by-int64, op: tosa.gather, <<: *exact, extensions: [EXT-BF16, EXT-INT64],
     inputs: {values: {dtype: bf16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: bf16, shape: [1, 2, 1], data: [3, 1.5]}}}
  - {name: gather-fp32-by-int64, op: tosa.gather, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     inputs: {values: {dtype: fp32, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[2, 0]]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 1], data: [3, 1.5]}}}

  # ROW_GATHER.
  - {name: row-gather-bool-by-int32, op: tosa.row_gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: bool, shape: [1, 3, 1], data: [true, false, false]},
              indices: {dtype: int32, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: bool, shape: [1, 4, 1], data: [false, false, true, false]}}}
  - {name: row-gather-int8-by-int32, op: tosa.row_gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, 3]}, indices: {dtype: int32, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int8, shape: [1, 4, 1], data: [127, 3, -128, 127]}}}
  - {name: row-gather-int16-by-int32, op: tosa.row_gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, 300]},
              indices: {dtype: int32, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int16, shape: [1, 4, 1], data: [32767, 300, -32768, 32767]}}}
  - {name: row-gather-int32-by-int32, op: tosa.row_gather, <<: *exact, extensions: none,
     inputs: {values: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, 70000]},
              indices: {dtype: int32, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int32, shape: [1, 4, 1], data: [2147483647, 70000, -2147483648, 2147483647]}}}
  - {name: row-gather-fp8e4m3-by-int32, op: tosa.row_gather, <<: *exact, extensions: [EXT-FP8E4M3],
     inputs: {values: {dtype: fp8e4m3, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int32, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-fp8e5m2-by-int32, op: tosa.row_gather, <<: *exact, extensions: [EXT-FP8E5M2],
     inputs: {values: {dtype: fp8e5m2, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int32, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-fp16-by-int32, op: tosa.row_gather, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {values: {dtype: fp16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int32, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp16, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-bf16-by-int32, op: tosa.row_gather, <<: *exact, extensions: [EXT-BF16],
     inputs: {values: {dtype: bf16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int32, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: bf16, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-fp32-by-int32, op: tosa.row_gather, <<: *exact, profiles: PRO-FP, extensions: none,
     inputs: {values: {dtype: fp32, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int32, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp32, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-bool-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: bool, shape: [1, 3, 1], data: [true, false, false]},
              indices: {dtype: int64, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: bool, shape: [1, 4, 1], data: [false, false, true, false]}}}
  - {name: row-gather-int8-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, 3]}, indices: {dtype: int64, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int8, shape: [1, 4, 1], data: [127, 3, -128, 127]}}}
  - {name: row-gather-int16-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, 300]},
              indices: {dtype: int64, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int16, shape: [1, 4, 1], data: [32767, 300, -32768, 32767]}}}
  - {name: row-gather-int32-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, 70000]},
              indices: {dtype: int64, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int32, shape: [1, 4, 1], data: [2147483647, 70000, -2147483648, 2147483647]}}}
  - {name: row-gather-int64-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int64, shape: [1, 3, 1], data: [-9223372036854775808, 9223372036854775807,
              9007199254740993]}, indices: {dtype: int64, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int64, shape: [1, 4, 1], data: [9223372036854775807, 9007199254740993,
              -9223372036854775808, 9223372036854775807]}}}
  - {name: row-gather-fp8e4m3-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-FP8E4M3, EXT-INT64],
     inputs: {values: {dtype: fp8e4m3, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int64, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp8e4m3, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-fp8e5m2-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-FP8E5M2, EXT-INT64],
     inputs: {values: {dtype: fp8e5m2, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int64, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp8e5m2, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-fp16-by-int64, op: tosa.row_gather, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     inputs: {values: {dtype: fp16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp16, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-bf16-by-int64, op: tosa.row_gather, <<: *exact, extensions: [EXT-BF16, EXT-INT64],
     inputs: {values: {dtype: bf16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: bf16, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-fp32-by-int64, op: tosa.row_gather, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     inputs: {values: {dtype: fp32, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[1, 0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: fp32, shape: [1, 4, 1], data: [-0.25, 3, 1.5, -0.25]}}}
  - {name: row-gather-int64-by-int32, op: tosa.row_gather, <<: *exact, extensions: [EXT-INT64],
     inputs: {values: {dtype: int64, shape: [1, 3, 1], data: [-9223372036854775808, 9223372036854775807,
              9007199254740993]}, indices: {dtype: int32, data: [[1, 0]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int64, shape: [1, 4, 1], data: [9223372036854775807, 9007199254740993,
              -9223372036854775808, 9223372036854775807]}}}

  # SCATTER.
  - {name: scatter-bool-by-int32, op: tosa.scatter, <<: *exact, extensions: none,
     inputs: {values_in: {dtype: bool, shape: [1, 3, 1], data: [true, false, false]},
              indices: {dtype: int32, data: [[2]]}, input: {dtype: bool, shape: [1, 1, 1], data: [true]}},
     outputs: {values_out: {dtype: bool, shape: [1, 3, 1], data: [true, false, true]}}}
  - {name: scatter-int8-by-int32, op: tosa.scatter, <<: *exact, extensions: none,
     inputs: {values_in: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, 3]}, indices: {dtype: int32, data: [[2]]},
              input: {dtype: int8, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, -1]}}}
  - {name: scatter-int16-by-int32, op: tosa.scatter, <<: *exact, extensions: none,
     inputs: {values_in: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, 300]},
              indices: {dtype: int32, data: [[2]]}, input: {dtype: int16, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, -1]}}}
  - {name: scatter-int32-by-int32, op: tosa.scatter, <<: *exact, extensions: none,
     inputs: {values_in: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, 70000]},
              indices: {dtype: int32, data: [[2]]}, input: {dtype: int32, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, -1]}}}
  - {name: scatter-bool-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: bool, shape: [1, 3, 1], data: [true, false, false]},
              indices: {dtype: int64, data: [[2]]}, input: {dtype: bool, shape: [1, 1, 1], data: [true]}},
     outputs: {values_out: {dtype: bool, shape: [1, 3, 1], data: [true, false, true]}}}
  - {name: scatter-int8-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, 3]}, indices: {dtype: int64, data: [[2]]},
              input: {dtype: int8, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int8, shape: [1, 3, 1], data: [-128, 127, -1]}}}
  - {name: scatter-int16-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, 300]},
              indices: {dtype: int64, data: [[2]]}, input: {dtype: int16, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int16, shape: [1, 3, 1], data: [-32768, 32767, -1]}}}
  - {name: scatter-int32-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, 70000]},
              indices: {dtype: int64, data: [[2]]}, input: {dtype: int32, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int32, shape: [1, 3, 1], data: [-2147483648, 2147483647, -1]}}}
  - {name: scatter-int64-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: int64, shape: [1, 3, 1], data: [-9223372036854775808, 9223372036854775807,
              9007199254740993]}, indices: {dtype: int64, data: [[2]]},
              input: {dtype: int64, shape: [1, 1, 1], data: [-1]}},
     outputs: {values_out: {dtype: int64, shape: [1, 3, 1], data: [-9223372036854775808, 9223372036854775807, -1]}}}
  - {name: scatter-fp8e4m3-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-FP8E4M3, EXT-INT64],
     inputs: {values_in: {dtype: fp8e4m3, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int64, data: [[2]]}, input: {dtype: fp8e4m3, shape: [1, 1, 1], data: [-14]}},
     outputs: {values_out: {dtype: fp8e4m3, shape: [1, 3, 1], data: [1.5, -0.25, -14]}}}
  - {name: scatter-fp8e5m2-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-FP8E5M2, EXT-INT64],
     inputs: {values_in: {dtype: fp8e5m2, shape: [1, 3, 1], data: [1.5, -0.25, 3]},
              indices: {dtype: int64, data: [[2]]}, input: {dtype: fp8e5m2, shape: [1, 1, 1], data: [-14]}},
     outputs: {values_out: {dtype: fp8e5m2, shape: [1, 3, 1], data: [1.5, -0.25, -14]}}}
  - {name: scatter-fp16-by-int64, op: tosa.scatter, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: fp16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[2]]},
              input: {dtype: fp16, shape: [1, 1, 1], data: [-14]}},
     outputs: {values_out: {dtype: fp16, shape: [1, 3, 1], data: [1.5, -0.25, -14]}}}
  - {name: scatter-bf16-by-int64, op: tosa.scatter, <<: *exact, extensions: [EXT-BF16, EXT-INT64],
     inputs: {values_in: {dtype: bf16, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[2]]},
              input: {dtype: bf16, shape: [1, 1, 1], data: [-14]}},
     outputs: {values_out: {dtype: bf16, shape: [1, 3, 1], data: [1.5, -0.25, -14]}}}
  - {name: scatter-fp32-by-int64, op: tosa.scatter, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     inputs: {values_in: {dtype: fp32, shape: [1, 3, 1], data: [1.5, -0.25, 3]}, indices: {dtype: int64, data: [[2]]},
              input: {dtype: fp32, shape: [1, 1, 1], data: [-14]}},
     outputs: {values_out: {dtype: fp32, shape: [1, 3, 1], data: [1.5, -0.25, -14]}}}

  # The row count.
  - {name: row-gather-of-two-batches, op: tosa.row_gather, <<: *exact, inside: [index.range],
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int32, data: [[1, 0], [0, 1]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int8, shape: [2, 4, 2], data: [2, 3, 4, 5, 0, 1, 2, 3, 6, 7, 8, 9, 8, 9, 10, 11]}}}
  - {name: row-gather-of-one-row, op: tosa.row_gather, <<: *exact, inside: [gather.row_count],
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int32, data: [[2], [0]]}, row_count: {dtype: int32, data: [1]}},
     outputs: {output: {dtype: int8, shape: [2, 1, 2], data: [4, 5, 6, 7]}}}
  - {name: row-gather-of-no-rows, op: tosa.row_gather, <<: *draft, expect: error, rules: [gather.row_count],
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int32, data: [[0], [0]]}, row_count: {dtype: int32, data: [0]}}}
  - {name: row-gather-runs-past-the-batch, op: tosa.row_gather, <<: *draft, expect: unpredictable, rules: [index.range],
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int32, data: [[2], [0]]}, row_count: {dtype: int32, data: [2]}}}
  - {name: row-gather-of-more-rows-than-there-are, op: tosa.row_gather, <<: *draft, expect: unpredictable,
     rules: [index.range],
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int32, data: [[0], [0]]}, row_count: {dtype: int32, data: [4]}}}
  - {name: gather-index-past-32-bits, op: tosa.gather, <<: *draft, expect: unpredictable, rules: [index.range],
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int64, data: [[4294967296], [0]]}}}
  - {name: gather-takes-a-row-count, op: tosa.gather, <<: *exact,
     inputs: {values: {dtype: int8, shape: [2, 3, 2], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},
              indices: {dtype: int32, data: [[1, 0], [0, 1]]}, row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int8, shape: [2, 4, 2], data: [2, 3, 4, 5, 0, 1, 2, 3, 6, 7, 8, 9, 8, 9, 10, 11]}}}
  - {name: row-gather-of-all-rows, op: tosa.row_gather, <<: *exact,
     inputs: {values: {dtype: int8, shape: [1, 2, 1], data: [5, 7]}, indices: {dtype: int32, data: [[0]]},
              row_count: {dtype: int32, data: [2]}},
     outputs: {output: {dtype: int8, shape: [1, 2, 1], data: [5, 7]}}}
