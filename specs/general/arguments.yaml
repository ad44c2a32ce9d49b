# The rules that every operator has: arguments, ranks, sizes, profiles and extensions.
#
# Verdicts and shapes were reasoned from TOSA 1.0.2.
defs:
  - &max_pool2d {op: tosa.max_pool2d, attrs: &max_pool2d_attrs {kernel: [1, 1], stride: [1, 1], pad: [0, 0, 0, 0]},
     inputs: &max_pool2d_in {input: {dtype: fp32, shape: [1, 2, 2, 1]}}}
  - &identity {op: tosa.identity, inputs: {input1: {dtype: fp32, shape: [2]}}}
  - &negate {op: tosa.negate, inputs: &negate_in {input1: {dtype: int8, shape: [2]}}}
  - &abs {op: tosa.abs, inputs: {input1: {dtype: fp32, shape: [2]}}}

cases:
  # Operators, arguments and attributes.
  # TOSA 0.80 had it.
  - {name: fully-connected-is-unknown, op: tosa.fully_connected, expect: unsupported, rules: [op.unknown],
     inputs: {input: {dtype: fp32, shape: [1, 2]}}}
  - {name: abs-in-any-letter-case, op: TOSA.Abs, inside: [op.unknown], inputs: {input1: {dtype: fp32, shape: [2]}}}
  - {name: max-pool2d-every-argument, <<: *max_pool2d,
     inside: [argument.unknown, attribute.kind, attribute.length, attribute.value],
     attrs: {<<: *max_pool2d_attrs, nan_mode: ignore}, outputs: {output: {shape: [1, 2, 2, 1]}}}
  - {name: max-pool2d-defaults-left-out, <<: *max_pool2d, inside: [argument.missing]}
  - {name: max-pool2d-unknown-attribute, <<: *max_pool2d, expect: error, rules: [argument.unknown],
     attrs: {<<: *max_pool2d_attrs, ceil_mode: true}}
  - {name: max-pool2d-unknown-input, <<: *max_pool2d, expect: error, rules: [argument.unknown],
     inputs: {<<: *max_pool2d_in, weight: {dtype: fp32, shape: [1]}}}
  - {name: max-pool2d-unknown-output, <<: *max_pool2d, expect: error, rules: [argument.unknown],
     outputs: {indices: {dtype: int32, shape: [1, 2, 2, 1]}}}
  - {name: max-pool2d-input-twice, <<: *max_pool2d, expect: error, rules: [argument.unknown],
     inputs: {input: [{dtype: fp32, shape: [1, 2, 2, 1]}, {dtype: fp32, shape: [1, 2, 2, 1]}]}}
  - {name: max-pool2d-attribute-missing, op: tosa.max_pool2d, expect: error, rules: [argument.missing],
     attrs: {kernel: [1, 1], stride: [1, 1]},
     inputs: {input: {dtype: fp32, shape: [1, 2, 2, 1]}}}
  - {name: add-input-missing, op: tosa.add, expect: error, rules: [argument.missing],
     inputs: {input1: {dtype: fp32, shape: [2]}}}
  - {name: conv2d-bias-missing, op: tosa.conv2d, expect: error, rules: [argument.missing],
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], acc_type: fp32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1]}, weight: {dtype: fp32, shape: [1, 1, 1, 1]}}}
  - {name: max-pool2d-fraction-in-a-list, <<: *max_pool2d, expect: error, rules: [attribute.kind],
     attrs: {<<: *max_pool2d_attrs, kernel: [1.5, 1]}}
  - {name: max-pool2d-word-for-a-list, <<: *max_pool2d, expect: error, rules: [attribute.kind],
     attrs: {<<: *max_pool2d_attrs, pad: SAME}}
  - {name: max-pool2d-number-for-a-choice, <<: *max_pool2d, expect: error, rules: [attribute.kind],
     attrs: {<<: *max_pool2d_attrs, nan_mode: 1}}
  - {name: max-pool2d-two-choices, <<: *max_pool2d, expect: error, rules: [attribute.kind],
     attrs: {<<: *max_pool2d_attrs, nan_mode: [IGNORE, IGNORE]}}
  - {name: max-pool2d-short-list, <<: *max_pool2d, expect: error, rules: [attribute.length],
     attrs: {<<: *max_pool2d_attrs, stride: [1]}}
  - {name: max-pool2d-long-list, <<: *max_pool2d, expect: error, rules: [attribute.length],
     attrs: {<<: *max_pool2d_attrs, pad: [0, 0, 0, 0, 0]}}
  - {name: max-pool2d-empty-list, <<: *max_pool2d, expect: error, rules: [attribute.length],
     attrs: {<<: *max_pool2d_attrs, kernel: []}}
  - {name: max-pool2d-unknown-choice, <<: *max_pool2d, expect: error, rules: [attribute.value],
     attrs: {<<: *max_pool2d_attrs, nan_mode: SKIP}}
  - {name: max-pool2d-greatest-int32, <<: *max_pool2d, level: none, inside: [attribute.value, level.stride],
     attrs: {<<: *max_pool2d_attrs, stride: [2147483647, 2147483647], kernel: [2, 2]},
     outputs: {output: {shape: [1, 1, 1, 1]}}}
  - {name: max-pool2d-above-int32, <<: *max_pool2d, expect: error, rules: [attribute.value],
     attrs: {<<: *max_pool2d_attrs, stride: [1, 2147483648]}}
  - {name: max-pool2d-below-int32, <<: *max_pool2d, expect: error, rules: [attribute.value],
     attrs: {<<: *max_pool2d_attrs, stride: [-2147483649, 1]}}
  - {name: max-pool2d-least-int32, <<: *max_pool2d, expect: error, rules: [window.stride], inside: [attribute.value],
     attrs: {<<: *max_pool2d_attrs, stride: [-2147483648, 1]}}
  - {name: reverse-list-for-an-integer, op: tosa.reverse, expect: error, rules: [attribute.kind], attrs: {axis: [0, 0]},
     inputs: {input1: {dtype: fp32, shape: [2]}}}
  - {name: reverse-float-for-an-integer, op: tosa.reverse, expect: error, rules: [attribute.kind], attrs: {axis: 0.5},
     inputs: {input1: {dtype: fp32, shape: [2]}}}
  - {name: clamp-list-for-a-number, op: tosa.clamp, expect: error, rules: [attribute.kind],
     attrs: {min_val: [0, 0], max_val: 1},
     inputs: {input: {dtype: fp32, shape: [2]}}}
  - {name: const-word-for-values, op: tosa.const, expect: error, rules: [attribute.kind], attrs: {values: ones},
     outputs: {output: {dtype: fp32, shape: [1]}}}
  - {name: arithmetic-right-shift-boolean-2, op: tosa.arithmetic_right_shift, expect: error, rules: [attribute.value],
     attrs: {round: 2},
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [2]}}}
  - {name: arithmetic-right-shift-boolean-minus-1, op: tosa.arithmetic_right_shift,
     expect: error, rules: [attribute.value], attrs: {round: -1},
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [2]}}}
  - {name: avg-pool2d-unknown-type, op: tosa.avg_pool2d, expect: error, rules: [attribute.value],
     attrs: {kernel: [1, 1], stride: [1, 1], pad: [0, 0, 0, 0], acc_type: tf32},
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1]}}}

  # Ranks and sizes.
  - {name: identity-rank-6, <<: *identity, inside: [operand.rank],
     inputs: {input1: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1]}}}
  - {name: identity-rank-7, <<: *identity, expect: error, rules: [operand.rank],
     inputs: {input1: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1]}}}
  - {name: identity-rank-7-without-a-level, <<: *identity, level: none, inside: [operand.rank],
     inputs: {input1: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1]}}}
  - {name: identity-unknown-rank, <<: *identity, expect: conditional, rules: [operand.rank],
     inputs: {input1: {dtype: fp32}}}
  - {name: identity-size-1, <<: *identity, inside: [tensor.empty], inputs: {input1: {dtype: fp32, shape: [1, 1]}}}
  - {name: identity-first-size-0, <<: *identity, expect: unpredictable, rules: [tensor.empty],
     inputs: {input1: {dtype: fp32, shape: [0, 1]}}}
  - {name: identity-last-size-0, <<: *identity, expect: unpredictable, rules: [tensor.empty],
     inputs: {input1: {dtype: fp32, shape: [1, 0]}}}
  - {name: identity-output-size-0, <<: *identity, expect: error, rules: [output.shape, tensor.empty],
     outputs: {output: {shape: [0]}}}
  - {name: the-first-of-two-equally-near-type-rows-is-offered, op: tosa.ceil, expect: error, rules: [type.combination],
     says: "Legal with input1 fp16", inputs: {input1: {dtype: fp8e4m3, shape: [1]}}}
  - {name: the-first-input-keeps-its-type, op: tosa.add, expect: error, rules: [type.combination],
     says: "Legal with input2 fp16", inputs: {input1: {dtype: fp16, shape: [1]}, input2: {dtype: bf16, shape: [1]}}}
  - {name: identity-output-type, <<: *identity, expect: error, rules: [type.combination],
     outputs: {output: {dtype: fp16, shape: [2]}}}
  - {name: identity-int4-at-level-8k, <<: *identity, inside: [level.tensor_size],
     inputs: {input1: {dtype: int4, shape: [2147483647]}}}
  - {name: identity-int4-above-level-8k, <<: *identity, expect: unpredictable, rules: [level.tensor_size],
     inputs: {input1: {dtype: int4, shape: [2147483648]}}}
  - {name: identity-int8-at-level-8k, <<: *identity, inside: [level.tensor_size],
     inputs: {input1: {dtype: int8, shape: [2147483647]}}}
  - {name: identity-int8-above-level-8k, <<: *identity, expect: unpredictable, rules: [level.tensor_size],
     inputs: {input1: {dtype: int8, shape: [2147483648]}}}
  - {name: identity-fp16-at-level-8k, <<: *identity, inside: [level.tensor_size],
     inputs: {input1: {dtype: fp16, shape: [1073741823]}}}
  - {name: identity-fp16-above-level-8k, <<: *identity, expect: unpredictable, rules: [level.tensor_size],
     inputs: {input1: {dtype: fp16, shape: [1073741824]}}}
  - {name: identity-fp32-at-level-8k, <<: *identity, inside: [level.tensor_size],
     inputs: {input1: {dtype: fp32, shape: [536870911]}}}
  - {name: identity-fp32-above-level-8k, <<: *identity, expect: unpredictable, rules: [level.tensor_size],
     inputs: {input1: {dtype: fp32, shape: [536870912]}}}
  - {name: identity-int48-at-level-8k, <<: *identity, inside: [level.tensor_size],
     inputs: {input1: {dtype: int48, shape: [357913941]}}}
  - {name: identity-int48-above-level-8k, <<: *identity, expect: unpredictable, rules: [level.tensor_size],
     inputs: {input1: {dtype: int48, shape: [357913942]}}}
  - {name: identity-greatest-size, <<: *identity, level: none, inside: [size.overflow, level.tensor_size],
     inputs: {input1: {dtype: int8, shape: [9223372036854775807]}}}
  - {name: identity-elements-overflow, <<: *identity, level: none, expect: unpredictable, rules: [size.overflow],
     inputs: {input1: {dtype: int8, shape: [4611686018427387904, 2]}}}
  - {name: identity-bytes-overflow, <<: *identity, level: none, expect: unpredictable, rules: [size.overflow],
     inputs: {input1: {dtype: fp32, shape: [2305843009213693952]}}}
  - {name: negate-one-zero-point, <<: *negate, inside: [operand.single],
     inputs: {<<: *negate_in, input1_zp: {dtype: int8, data: [1]}}}
  - {name: negate-two-zero-points, <<: *negate, expect: error, rules: [operand.single],
     inputs: {<<: *negate_in, input1_zp: {dtype: int8, data: [1, 1]}}}
  - {name: negate-zero-point-rank-0, <<: *negate, expect: error, rules: [operand.rank],
     inputs: {<<: *negate_in, output_zp: {dtype: int8, shape: [], data: [1]}}}
  - {name: negate-zero-point-of-another-type, <<: *negate, expect: error, rules: [type.combination],
     inputs: {<<: *negate_in, output_zp: {dtype: int32, data: [0]}}}

  # Profiles and extensions.
  - {name: abs-fp32-in-pro-fp, <<: *abs, profiles: PRO-FP, inside: [profile.missing]}
  - {name: abs-fp32-in-pro-int, <<: *abs, profiles: PRO-INT, expect: unsupported, rules: [profile.missing]}
  - {name: abs-int32-in-pro-fp, <<: *abs, profiles: PRO-FP, expect: unsupported, rules: [profile.missing],
     inputs: {input1: {dtype: int32, shape: [2]}}}
  - {name: add-int32-in-either-profile, op: tosa.add, profiles: PRO-INT, inside: [profile.missing],
     inputs: {input1: {dtype: int32, shape: [2]}, input2: {dtype: int32, shape: [2]}}}
  - {name: abs-bf16-with-its-extension, <<: *abs, extensions: EXT-BF16, inside: [extension.missing],
     inputs: {input1: {dtype: bf16, shape: [2]}}}
  - {name: abs-bf16-with-another-extension, <<: *abs, extensions: EXT-INT16,
     expect: unsupported, rules: [extension.missing],
     inputs: {input1: {dtype: bf16, shape: [2]}}}
  - {name: abs-bf16-extends-pro-fp, <<: *abs, profiles: PRO-INT, expect: unsupported, rules: [profile.missing],
     inputs: {input1: {dtype: bf16, shape: [2]}}}
  - {name: identity-int4-without-its-extension, op: tosa.identity, extensions: none,
     expect: unsupported, rules: [extension.missing],
     inputs: {input1: {dtype: int4, shape: [2]}}}
  - {name: identity-int48-without-its-extension, op: tosa.identity, extensions: none,
     expect: unsupported, rules: [extension.missing],
     inputs: {input1: {dtype: int48, shape: [2]}}}
  - {name: identity-fp8e4m3-without-its-extension, op: tosa.identity, extensions: none,
     expect: unsupported, rules: [extension.missing],
     inputs: {input1: {dtype: fp8e4m3, shape: [2]}}}
  - {name: identity-fp8e5m2-without-its-extension, op: tosa.identity, extensions: none,
     expect: unsupported, rules: [extension.missing],
     inputs: {input1: {dtype: fp8e5m2, shape: [2]}}}

  # Precedence: error, unpredictable, unsupported, conditional.
  - {name: abs-error-outranks-the-rest, <<: *abs, profiles: PRO-INT,
     expect: error, rules: [output.shape, level.tensor_size, profile.missing],
     inputs: {input1: {dtype: fp32, shape: [536870912]}}, outputs: {output: {shape: [1]}}}
  - {name: abs-unpredictable-outranks-unsupported, <<: *abs, profiles: PRO-INT,
     expect: unpredictable, rules: [level.tensor_size, profile.missing],
     inputs: {input1: {dtype: fp32, shape: [536870912]}}}
  - {name: abs-unsupported-outranks-conditional, <<: *abs, profiles: PRO-INT,
     expect: unsupported, rules: [output.shape, profile.missing],
     inputs: {input1: {dtype: fp32, shape: [N]}}, outputs: {output: {shape: [2]}}}
