# What TOSA 1.1 adds to the reductions: int64, and ARGMIN.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  - {name: reduce-max-int64, op: tosa.reduce_max, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993,
              9007199254740992]]}},
     outputs: {output: {dtype: int64, shape: [2, 1], data: [9223372036854775807, 9007199254740993]}}}
  - {name: reduce-min-int64, op: tosa.reduce_min, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int64, data: [[-9223372036854775808, 9223372036854775807], [9007199254740993,
              9007199254740992]]}},
     outputs: {output: {dtype: int64, shape: [2, 1], data: [-9223372036854775808, 9007199254740992]}}}
  - {name: reduce-sum-int64, op: tosa.reduce_sum, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int64, data: [[9223372036854775806, 1], [9007199254740993, 2]]}},
     outputs: {output: {dtype: int64, shape: [2, 1], data: [9223372036854775807, 9007199254740995]}}}
  - {name: reduce-sum-int64-overflows, op: tosa.reduce_sum, <<: *draft, expect: unpredictable, rules: [sum.overflow],
     attrs: {axis: 0}, inputs: {input: {dtype: int64, data: [9223372036854775807, 1, -1]}}}

  # ARGMAX: the first of equal elements wins.
  - {name: argmax-int8-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int8, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int64, data: [0, 1]}}}
  - {name: argmax-int16-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int16, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int64, data: [0, 1]}}}
  - {name: argmax-int32-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int64, data: [0, 1]}}}
  - {name: argmax-int64-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: int64, data: [[9007199254740992, 9007199254740993, -9223372036854775808],
              [9007199254740993, 9007199254740992, 9007199254740992]]}},
     outputs: {output: {dtype: int64, data: [1, 0]}}}
  - {name: argmax-fp8e4m3-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-FP8E4M3, EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: fp8e4m3, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [0, 1, 1]}}}
  - {name: argmax-fp8e5m2-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-FP8E5M2, EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: fp8e5m2, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [0, 1, 1]}}}
  - {name: argmax-fp16-as-int64, op: tosa.argmax, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     attrs: {axis: 1}, inputs: {input: {dtype: fp16, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [0, 1, 1]}}}
  - {name: argmax-bf16-as-int64, op: tosa.argmax, <<: *exact, extensions: [EXT-BF16, EXT-INT64], attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [0, 1, 1]}}}
  - {name: argmax-fp32-as-int64, op: tosa.argmax, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64],
     attrs: {axis: 1}, inputs: {input: {dtype: fp32, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [0, 1, 1]}}}

  # ARGMIN: the first of equal elements wins.
  - {name: argmin-int8-as-int32, op: tosa.argmin, <<: *exact, profiles: PRO-INT, extensions: [EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: int8, data: [[2, -3, -3], [-3, 2, 2]]}},
     outputs: {output: {dtype: int32, data: [1, 0]}}}
  - {name: argmin-int16-as-int32, op: tosa.argmin, <<: *exact, extensions: [EXT-INT16, EXT-ARGMIN], attrs: {axis: 1},
     inputs: {input: {dtype: int16, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int32, data: [1, 0]}}}
  - {name: argmin-fp8e4m3-as-int32, op: tosa.argmin, <<: *exact, extensions: [EXT-FP8E4M3, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp8e4m3, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 1]}}}
  - {name: argmin-fp8e5m2-as-int32, op: tosa.argmin, <<: *exact, extensions: [EXT-FP8E5M2, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp8e5m2, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 1]}}}
  - {name: argmin-fp16-as-int32, op: tosa.argmin, <<: *exact, profiles: PRO-FP, extensions: [EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp16, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 1]}}}
  - {name: argmin-bf16-as-int32, op: tosa.argmin, <<: *exact, extensions: [EXT-BF16, EXT-ARGMIN], attrs: {axis: 1},
     inputs: {input: {dtype: bf16, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 1]}}}
  - {name: argmin-fp32-as-int32, op: tosa.argmin, <<: *exact, profiles: PRO-FP, extensions: [EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp32, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int32, data: [1, 0, 1]}}}
  - {name: argmin-int8-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-INT64, EXT-ARGMIN], attrs: {axis: 1},
     inputs: {input: {dtype: int8, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int64, data: [1, 0]}}}
  - {name: argmin-int16-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-INT64, EXT-ARGMIN], attrs: {axis: 1},
     inputs: {input: {dtype: int16, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int64, data: [1, 0]}}}
  - {name: argmin-int32-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-INT64, EXT-ARGMIN], attrs: {axis: 1},
     inputs: {input: {dtype: int32, data: [[2, -3, -3], [-3, 2, 2]]}}, outputs: {output: {dtype: int64, data: [1, 0]}}}
  - {name: argmin-int64-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-INT64, EXT-ARGMIN], attrs: {axis: 1},
     inputs: {input: {dtype: int64, data: [[9007199254740992, 9007199254740993, -9223372036854775808],
              [9007199254740993, 9007199254740992, 9007199254740992]]}},
     outputs: {output: {dtype: int64, data: [2, 1]}}}
  - {name: argmin-fp8e4m3-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-FP8E4M3, EXT-INT64, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp8e4m3, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [1, 0, 1]}}}
  - {name: argmin-fp8e5m2-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-FP8E5M2, EXT-INT64, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp8e5m2, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [1, 0, 1]}}}
  - {name: argmin-fp16-as-int64, op: tosa.argmin, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp16, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [1, 0, 1]}}}
  - {name: argmin-bf16-as-int64, op: tosa.argmin, <<: *exact, extensions: [EXT-BF16, EXT-INT64, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: bf16, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [1, 0, 1]}}}
  - {name: argmin-fp32-as-int64, op: tosa.argmin, <<: *exact, profiles: PRO-FP, extensions: [EXT-INT64, EXT-ARGMIN],
     attrs: {axis: 1}, inputs: {input: {dtype: fp32, data: [[2, -3, -3], [-3, 2, 2], [1, .nan, .nan]]}},
     outputs: {output: {dtype: int64, data: [1, 0, 1]}}}
  - {name: argmin-ignores-nan, op: tosa.argmin, <<: *exact, attrs: {axis: 0, nan_mode: IGNORE},
     inputs: {input: {dtype: fp32, data: [[.nan, .nan], [.inf, .nan], [0.0, .nan], [-0.0, .nan]]}},
     outputs: {output: {dtype: int32, data: [2, 0]}}}
  - {name: argmax-gives-int32-unless-asked, op: tosa.argmax, <<: *draft, expect: valid, rules: [], attrs: {axis: 1},
     inputs: {input: {dtype: int8, data: [[1, 2]]}}, outputs: {output: {shape: [1]}}}
  - {name: argmax-int64-holds-any-index, op: tosa.argmax, <<: *draft, level: none, expect: valid,
     inside: [argmax.index], attrs: {axis: 0}, inputs: {input: {dtype: int8, shape: [2147483649]}},
     outputs: {output: {dtype: int64}}}
  - {name: argmin-needs-its-extension, op: tosa.argmin, <<: *draft, expect: unsupported, rules: [extension.missing],
     extensions: none, attrs: {axis: 0}, inputs: {input: {dtype: int8, data: [1]}}}
