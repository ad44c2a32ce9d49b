# RESCALE. Unsigned values are written as the signed ones with the same bits.
#
# tests/expected/families/convert.py recomputes the expected values from TOSA 1.0.2; verdicts and shapes were reasoned
# from the same text. Cases with values accept only the profile and extensions of their type row.
defs:
  - &pro_int {profiles: PRO-INT, extensions: none, tolerance: exact}
  - &ext_int16 {profiles: PRO-INT, extensions: [EXT-INT16], tolerance: exact}
  - &ext_doubleround {profiles: PRO-INT, extensions: [EXT-DOUBLEROUND], tolerance: exact}
  - &ext_inexactround {profiles: PRO-INT, extensions: [EXT-INEXACTROUND], tolerance: exact}
  - &rescale {op: tosa.rescale,
     attrs: &rescale_attrs {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false}, inputs: &rescale_in {input: {dtype: int8, shape: [2, 3]},
              multiplier: {dtype: int32, data: [1]}, shift: {dtype: int8, data: [30]}}}

cases:
  # Each type row, scaled by 1.5: ties go upwards, and narrow outputs saturate.
  - {name: rescale-int8-to-int8, op: tosa.rescale, <<: *pro_int,
     attrs: &attrs1 {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int8, data: [-128, -3, -1, 0, 1, 3, 127]}, multiplier: {dtype: int32, data: [1610612736]},
              shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int8, data: [-128, -4, -1, 0, 2, 5, 127]}}}
  - {name: rescale-int8-to-int16, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int8, data: [-128, -3, -1, 0, 1, 3, 127]}, multiplier: {dtype: int32, data: [1610612736]},
              shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int16, data: [-192, -4, -1, 0, 2, 5, 191]}}}
  - {name: rescale-int8-to-int32, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int8, data: [-128, -3, -1, 0, 1, 3, 127]}, multiplier: {dtype: int32, data: [1610612736]},
              shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int32, data: [-192, -4, -1, 0, 2, 5, 191]}}}
  - {name: rescale-int16-to-int8, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int16, data: [-32768, -3, -1, 0, 1, 3, 32767]},
              multiplier: {dtype: int32, data: [1610612736]}, shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int8, data: [-128, -4, -1, 0, 2, 5, 127]}}}
  - {name: rescale-int16-to-int16, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int16, data: [-32768, -3, -1, 0, 1, 3, 32767]},
              multiplier: {dtype: int32, data: [1610612736]}, shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int16, data: [-32768, -4, -1, 0, 2, 5, 32767]}}}
  - {name: rescale-int16-to-int32, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int16, data: [-32768, -3, -1, 0, 1, 3, 32767]},
              multiplier: {dtype: int32, data: [1610612736]}, shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int32, data: [-49152, -4, -1, 0, 2, 5, 49151]}}}
  - {name: rescale-int32-to-int8, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int32, data: [-536870912, -3, -1, 0, 1, 3, 536870911]},
              multiplier: {dtype: int32, data: [1610612736]}, shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int8, data: [-128, -4, -1, 0, 2, 5, 127]}}}
  - {name: rescale-int32-to-int16, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int32, data: [-536870912, -3, -1, 0, 1, 3, 536870911]},
              multiplier: {dtype: int32, data: [1610612736]}, shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int16, data: [-32768, -4, -1, 0, 2, 5, 32767]}}}
  - {name: rescale-int32-to-int32, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int32, data: [-536870912, -3, -1, 0, 1, 3, 536870911]},
              multiplier: {dtype: int32, data: [1610612736]}, shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int32, data: [-805306368, -4, -1, 0, 2, 5, 805306367]}}}
  - {name: rescale-int48-to-int8, op: tosa.rescale, <<: *ext_int16,
     attrs: &attrs2 {scale32: false, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int48, data: [-536870912, -3, -1, 0, 1, 3, 536870911]},
              multiplier: {dtype: int16, data: [24576]}, shift: {dtype: int8, data: [14]}},
     outputs: {output: {dtype: int8, data: [-128, -4, -1, 0, 2, 5, 127]}}}
  - {name: rescale-int48-to-int16, op: tosa.rescale, <<: *ext_int16, attrs: *attrs2,
     inputs: {input: {dtype: int48, data: [-536870912, -3, -1, 0, 1, 3, 536870911]},
              multiplier: {dtype: int16, data: [24576]}, shift: {dtype: int8, data: [14]}},
     outputs: {output: {dtype: int16, data: [-32768, -4, -1, 0, 2, 5, 32767]}}}
  - {name: rescale-int48-to-int32, op: tosa.rescale, <<: *ext_int16, inside: [rescale.scale32_int48], attrs: *attrs2,
     inputs: {input: {dtype: int48, data: [-536870912, -3, -1, 0, 1, 3, 536870911]},
              multiplier: {dtype: int16, data: [24576]}, shift: {dtype: int8, data: [14]}},
     outputs: {output: {dtype: int32, data: [-805306368, -4, -1, 0, 2, 5, 805306367]}}}

  # Rounding modes. The scale is 1/4: double rounding takes 1/4 to 1/2 and then to 1, and its ties go away from zero.
  - {name: rescale-single-round, op: tosa.rescale, <<: *pro_int, attrs: *attrs1,
     inputs: {input: {dtype: int32, data: [-6, -3, -2, -1, 0, 1, 2, 5]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [32]}},
     outputs: {output: {dtype: int32, data: [-1, -1, 0, 0, 0, 0, 1, 1]}}}
  - {name: rescale-double-round, op: tosa.rescale, <<: *ext_doubleround, inside: [rescale.double_round],
     attrs: &attrs3 {scale32: true, rounding_mode: DOUBLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int32, data: [-6, -3, -2, -1, 0, 1, 2, 5]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [32]}},
     outputs: {output: {dtype: int32, data: [-2, -1, -1, 0, 0, 1, 1, 2]}}}
  - {name: rescale-double-round-needs-shift-32, op: tosa.rescale, <<: *ext_doubleround, attrs: *attrs3,
     inputs: {input: {dtype: int32, data: [-3, -1, 1, 3]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [31]}},
     outputs: {output: {dtype: int32, data: [-1, 0, 1, 2]}}}
  # The reference result of INEXACT_ROUND is that of SINGLE_ROUND, which the text allows.
  - {name: rescale-inexact-round, op: tosa.rescale, <<: *ext_inexactround,
     attrs: {scale32: true, rounding_mode: INEXACT_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int32, data: [-6, -3, -2, -1, 0, 1, 2, 5]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [32]}},
     outputs: {output: {dtype: int32, data: [-1, -1, 0, 0, 0, 0, 1, 1]}}}
  - {name: rescale-inexact-round-allows-ties-to-even, op: tosa.rescale, <<: *ext_inexactround, tolerance: spec,
     inside: [rescale.double_round],
     attrs: {scale32: false, rounding_mode: INEXACT_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int32, data: [2, 10]}, multiplier: {dtype: int16, data: [1]},
              shift: {dtype: int8, data: [2]}},
     outputs: {output: {dtype: int32, data: [0, 2]}}}

  # Channels, zero points and unsigned data.
  - {name: rescale-per-channel, op: tosa.rescale, <<: *pro_int, inside: [rescale.channels, rescale.multiplier_type],
     attrs: {scale32: false, rounding_mode: SINGLE_ROUND, per_channel: true, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int32, data: [[8, 8, 8], [-8, 16, 24]]}, multiplier: {dtype: int16, data: [1, 2, 3]},
              shift: {dtype: int8, data: [2, 3, 2]}},
     outputs: {output: {dtype: int32, data: [[2, 2, 6], [-2, 4, 18]]}}}
  - {name: rescale-per-channel-rank-1, op: tosa.rescale, <<: *pro_int,
     inside: [rescale.per_channel_rank, rescale.multiplier_negative, rescale.multiplier_type],
     attrs: {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: true, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int32, data: [8, 8]}, multiplier: {dtype: int32, data: [1073741824, 0]},
              shift: {dtype: int8, data: [30, 30]}},
     outputs: {output: {dtype: int32, data: [8, 0]}}}
  - {name: rescale-rank-0, op: tosa.rescale, <<: *pro_int, inside: [rescale.per_channel_rank], attrs: *attrs1,
     inputs: {input: {dtype: int8, shape: [], data: [7]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [29]}},
     outputs: {output: {dtype: int16, shape: [], data: [14]}}}
  - {name: rescale-int8-zero-points, op: tosa.rescale, <<: *pro_int, inside: [zero_point.nonzero], attrs: *attrs1,
     inputs: {input: {dtype: int8, data: [-128, 0, 127]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}, input_zp: {dtype: int8, data: [-28]},
              output_zp: {dtype: int8, data: [5]}},
     outputs: {output: {dtype: int8, data: [-95, 33, 127]}}}
  - {name: rescale-uint8-to-int8, op: tosa.rescale, <<: *pro_int,
     inside: [rescale.both_unsigned, rescale.unsigned_wide],
     attrs: &attrs4 {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: true,
                output_unsigned: false},
     inputs: {input: {dtype: int8, data: [0, 127, -128, -1]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}, input_zp: {dtype: int8, data: [-128]},
              output_zp: {dtype: int8, data: [0]}},
     outputs: {output: {dtype: int8, data: [-128, -1, 0, 127]}}}
  - {name: rescale-uint8-to-int16, op: tosa.rescale, <<: *pro_int, attrs: *attrs4,
     inputs: {input: {dtype: int8, data: [0, -1]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int16, data: [0, 255]}}}
  - {name: rescale-int8-to-uint8, op: tosa.rescale, <<: *pro_int,
     inside: [rescale.both_unsigned, rescale.unsigned_wide],
     attrs: &attrs5 {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: true},
     inputs: {input: {dtype: int8, data: [-128, 0, 127]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}, input_zp: {dtype: int8, data: [0]},
              output_zp: {dtype: int8, data: [-128]}},
     outputs: {output: {dtype: int8, data: [0, -128, -1]}}}
  # A departure: the text clips with an unsigned comparison, which would send a negative result to 255.
  - {name: rescale-negative-to-uint8-is-zero, op: tosa.rescale, <<: *pro_int, attrs: *attrs5,
     inputs: {input: {dtype: int16, data: [-1, -300, 255, 256]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}},
     outputs: {output: {dtype: int8, data: [0, 0, -1, -1]}}}
  - {name: rescale-uint16-to-int16, op: tosa.rescale, <<: *pro_int,
     inside: [rescale.zero_point_uint16, zero_point.nonzero], attrs: *attrs4,
     inputs: {input: {dtype: int16, data: [0, 32767, -32768, -1]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}, input_zp: {dtype: int16, data: [-32768]},
              output_zp: {dtype: int16, data: [0]}},
     outputs: {output: {dtype: int16, data: [-32768, -1, 0, 32767]}}}
  - {name: rescale-uint16-without-zero-point, op: tosa.rescale, <<: *pro_int, inside: [rescale.zero_point_uint16],
     attrs: *attrs4,
     inputs: {input: {dtype: int16, data: [1, -1]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [30]}, input_zp: {dtype: int16, data: [0]},
              output_zp: {dtype: int16, data: [0]}},
     outputs: {output: {dtype: int16, data: [1, 32767]}}}
  - {name: rescale-int16-to-uint16, op: tosa.rescale, <<: *pro_int, inside: [rescale.zero_point_uint16], attrs: *attrs5,
     inputs: {input: {dtype: int16, data: [-32768, -1, 0, 32767]}, multiplier: {dtype: int32, data: [1073741824]},
              shift: {dtype: int8, data: [29]}, input_zp: {dtype: int16, data: [0]},
              output_zp: {dtype: int16, data: [-32768]}},
     outputs: {output: {dtype: int16, data: [0, 32766, -32768, -1]}}}

  # Limits on the data.
  - {name: rescale-value-fits-the-shift, op: tosa.rescale, <<: *pro_int,
     inside: [rescale.value_range, rescale.shift_range], attrs: *attrs1,
     inputs: {input: {dtype: int8, data: [-2, 1]}, multiplier: {dtype: int32, data: [2147483647]},
              shift: {dtype: int8, data: [2]}},
     outputs: {output: {dtype: int32, data: [-1073741823, 536870912]}}}
  - {name: rescale-value-above-the-shift, op: tosa.rescale, expect: unpredictable, rules: [rescale.value_range],
     attrs: {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int8, data: [2]}, multiplier: {dtype: int32, data: [1]}, shift: {dtype: int8, data: [2]}},
     outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: rescale-value-below-the-shift, op: tosa.rescale, expect: unpredictable, rules: [rescale.value_range],
     attrs: {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int8, data: [-3]}, multiplier: {dtype: int32, data: [1]}, shift: {dtype: int8, data: [2]}},
     outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: rescale-value-less-zero-point-too-wide, op: tosa.rescale,
     expect: unpredictable, rules: [rescale.value_range],
     attrs: {scale32: true, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int8, data: [1]}, multiplier: {dtype: int32, data: [1]}, shift: {dtype: int8, data: [2]},
              input_zp: {dtype: int8, data: [-1]}}, outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: rescale-shift-62, op: tosa.rescale, <<: *pro_int, inside: [rescale.shift_range], attrs: *attrs1,
     inputs: {input: {dtype: int32, data: [-2147483648, 2147483647]}, multiplier: {dtype: int32, data: [2147483647]},
              shift: {dtype: int8, data: [62]}},
     outputs: {output: {dtype: int32, data: [-1, 1]}}}
  - {name: rescale-int48-to-the-ends-of-int32, op: tosa.rescale, <<: *ext_int16, inside: [rescale.overflow],
     attrs: *attrs2,
     inputs: {input: {dtype: int48, data: [8589934589, -8589934594]}, multiplier: {dtype: int16, data: [1]},
              shift: {dtype: int8, data: [2]}},
     outputs: {output: {dtype: int32, data: [2147483647, -2147483648]}}}
  - {name: rescale-int48-above-int32, op: tosa.rescale, expect: unpredictable, rules: [rescale.overflow],
     attrs: {scale32: false, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int48, data: [8589934590]}, multiplier: {dtype: int16, data: [1]},
              shift: {dtype: int8, data: [2]}}, outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: rescale-int48-below-int32, op: tosa.rescale, expect: unpredictable, rules: [rescale.overflow],
     attrs: {scale32: false, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int48, data: [-8589934595]}, multiplier: {dtype: int16, data: [1]},
              shift: {dtype: int8, data: [2]}}, outputs: {output: {dtype: int32, shape: [1]}}}
  - {name: rescale-widest-product, op: tosa.rescale, <<: *ext_int16, attrs: *attrs2,
     inputs: {input: {dtype: int48, data: [-140737488355328, 140737488355327]},
              multiplier: {dtype: int16, data: [32767]}, shift: {dtype: int8, data: [31]}},
     outputs: {output: {dtype: int32, data: [-2147418112, 2147418112]}}}
  - {name: rescale-zero-point-reaches-int32, op: tosa.rescale, <<: *pro_int, inside: [rescale.overflow], attrs: *attrs2,
     inputs: {input: {dtype: int32, data: [2147483646]}, multiplier: {dtype: int16, data: [4]},
              shift: {dtype: int8, data: [2]}, output_zp: {dtype: int8, data: [1]}},
     outputs: {output: {dtype: int8, data: [127]}}}
  - {name: rescale-zero-point-passes-int32, op: tosa.rescale, expect: unpredictable, rules: [rescale.overflow],
     attrs: {scale32: false, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int32, data: [2147483647]}, multiplier: {dtype: int16, data: [4]},
              shift: {dtype: int8, data: [2]}, output_zp: {dtype: int8, data: [1]}},
     outputs: {output: {dtype: int8, shape: [1]}}}
  - {name: rescale-overflow-before-the-zero-point, op: tosa.rescale, expect: unpredictable, rules: [rescale.overflow],
     attrs: {scale32: false, rounding_mode: SINGLE_ROUND, per_channel: false, input_unsigned: false,
                output_unsigned: false},
     inputs: {input: {dtype: int48, data: [2147483648]}, multiplier: {dtype: int16, data: [4]},
              shift: {dtype: int8, data: [2]}, output_zp: {dtype: int8, data: [-1]}},
     outputs: {output: {dtype: int8, shape: [1]}}}

  # Rules.
  - {name: rescale-input-zp-int16, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *rescale_in, input: {dtype: int16, shape: [2, 3]}, input_zp: {dtype: int16, data: [1]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-output-zp-int16, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *rescale_in, output_zp: {dtype: int16, data: [-1]}}, outputs: {output: {dtype: int16}}}
  - {name: rescale-input-zp-int32, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *rescale_in, input: {dtype: int32, shape: [2, 3]}, input_zp: {dtype: int32, data: [1]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-output-zp-int32, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     inputs: {<<: *rescale_in, output_zp: {dtype: int32, data: [-1]}}, outputs: {output: {dtype: int32}}}
  - {name: rescale-input-zp-int48, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *rescale_attrs, scale32: false}, inputs: {<<: *rescale_in, input: {dtype: int48, shape: [2, 3]},
              input_zp: {dtype: int48, data: [1]}, multiplier: {dtype: int16, data: [1]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-signed-input-zp-beside-unsigned-output, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *rescale_attrs, output_unsigned: true}, inputs: {<<: *rescale_in, input: {dtype: int16, shape: [2, 3]},
              input_zp: {dtype: int16, data: [-32768]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-signed-output-zp-beside-unsigned-input, <<: *rescale, expect: error, rules: [zero_point.nonzero],
     attrs: {<<: *rescale_attrs, input_unsigned: true}, inputs: {<<: *rescale_in,
              output_zp: {dtype: int16, data: [-32768]}}, outputs: {output: {dtype: int16}}}
  - {name: rescale-uint16-input-zp-1, <<: *rescale, expect: error, rules: [rescale.zero_point_uint16],
     attrs: {<<: *rescale_attrs, input_unsigned: true}, inputs: {<<: *rescale_in, input: {dtype: int16, shape: [2, 3]},
              input_zp: {dtype: int16, data: [1]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-uint16-input-zp-32767, <<: *rescale, expect: error, rules: [rescale.zero_point_uint16],
     attrs: {<<: *rescale_attrs, input_unsigned: true}, inputs: {<<: *rescale_in, input: {dtype: int16, shape: [2, 3]},
              input_zp: {dtype: int16, data: [32767]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-uint16-input-zp-32769, <<: *rescale, expect: error, rules: [rescale.zero_point_uint16],
     attrs: {<<: *rescale_attrs, input_unsigned: true}, inputs: {<<: *rescale_in, input: {dtype: int16, shape: [2, 3]},
              input_zp: {dtype: int16, data: [-32767]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-uint16-output-zp-65535, <<: *rescale, expect: error, rules: [rescale.zero_point_uint16],
     attrs: {<<: *rescale_attrs, output_unsigned: true}, inputs: {<<: *rescale_in,
              output_zp: {dtype: int16, data: [-1]}}, outputs: {output: {dtype: int16}}}
  - {name: rescale-scale32-on-int48, <<: *rescale, expect: error, rules: [rescale.scale32_int48],
     inputs: {<<: *rescale_in, input: {dtype: int48, shape: [2, 3]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-double-round-without-scale32, <<: *rescale, expect: error, rules: [rescale.double_round],
     attrs: {<<: *rescale_attrs, rounding_mode: DOUBLE_ROUND, scale32: false}, inputs: {<<: *rescale_in,
              multiplier: {dtype: int16, data: [1]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-both-unsigned, <<: *rescale, expect: error, rules: [rescale.both_unsigned],
     attrs: {<<: *rescale_attrs, input_unsigned: true, output_unsigned: true}, outputs: {output: {dtype: int8}}}
  - {name: rescale-unsigned-input-from-int32, <<: *rescale, expect: error, rules: [rescale.unsigned_wide],
     attrs: {<<: *rescale_attrs, input_unsigned: true}, inputs: {<<: *rescale_in, input: {dtype: int32, shape: [2, 3]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-unsigned-input-from-int48, <<: *rescale, expect: error, rules: [rescale.unsigned_wide],
     attrs: {<<: *rescale_attrs, input_unsigned: true, scale32: false}, inputs: {<<: *rescale_in,
              input: {dtype: int48, shape: [2, 3]}, multiplier: {dtype: int16, data: [1]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-unsigned-input-to-int32, <<: *rescale, expect: error, rules: [rescale.unsigned_wide],
     attrs: {<<: *rescale_attrs, input_unsigned: true}, outputs: {output: {dtype: int32}}}
  - {name: rescale-unsigned-output-from-int32, <<: *rescale, expect: error, rules: [rescale.unsigned_wide],
     attrs: {<<: *rescale_attrs, output_unsigned: true}, inputs: {<<: *rescale_in,
              input: {dtype: int32, shape: [2, 3]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-unsigned-output-from-int48, <<: *rescale, expect: error, rules: [rescale.unsigned_wide],
     attrs: {<<: *rescale_attrs, output_unsigned: true, scale32: false}, inputs: {<<: *rescale_in,
              input: {dtype: int48, shape: [2, 3]}, multiplier: {dtype: int16, data: [1]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-unsigned-output-to-int32, <<: *rescale, expect: error, rules: [rescale.unsigned_wide],
     attrs: {<<: *rescale_attrs, output_unsigned: true}, outputs: {output: {dtype: int32}}}
  - {name: rescale-per-channel-rank-0, <<: *rescale, expect: error, rules: [rescale.per_channel_rank],
     attrs: {<<: *rescale_attrs, per_channel: true}, inputs: {<<: *rescale_in, input: {dtype: int8, shape: []}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-int16-multiplier-with-scale32, <<: *rescale, expect: error, rules: [rescale.multiplier_type],
     inputs: {<<: *rescale_in, multiplier: {dtype: int16, data: [1]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-int32-multiplier-without-scale32, <<: *rescale, expect: error, rules: [rescale.multiplier_type],
     attrs: {<<: *rescale_attrs, scale32: false}, outputs: {output: {dtype: int8}}}
  - {name: rescale-too-few-multipliers, <<: *rescale, expect: error, rules: [rescale.channels],
     attrs: {<<: *rescale_attrs, per_channel: true}, inputs: {<<: *rescale_in, multiplier: {dtype: int32, shape: [2]},
              shift: {dtype: int8, shape: [3]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-too-many-shifts, <<: *rescale, expect: error, rules: [rescale.channels],
     attrs: {<<: *rescale_attrs, per_channel: true}, inputs: {<<: *rescale_in, multiplier: {dtype: int32, shape: [3]},
              shift: {dtype: int8, shape: [4]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-channels-without-per-channel, <<: *rescale, expect: error, rules: [rescale.channels],
     inputs: {<<: *rescale_in, multiplier: {dtype: int32, shape: [3]}, shift: {dtype: int8, shape: [3]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-negative-multiplier, <<: *rescale, expect: unpredictable, rules: [rescale.multiplier_negative],
     inputs: {<<: *rescale_in, multiplier: {dtype: int32, data: [-1]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-shift-1, <<: *rescale, expect: unpredictable, rules: [rescale.shift_range],
     inputs: {<<: *rescale_in, shift: {dtype: int8, data: [1]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-shift-63, <<: *rescale, expect: unpredictable, rules: [rescale.shift_range],
     inputs: {<<: *rescale_in, shift: {dtype: int8, data: [63]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-last-channel-wrong, <<: *rescale,
     expect: unpredictable, rules: [rescale.multiplier_negative, rescale.shift_range],
     attrs: {<<: *rescale_attrs, per_channel: true}, inputs: {<<: *rescale_in,
              multiplier: {dtype: int32, data: [1, 1, -1]}, shift: {dtype: int8, data: [2, 62, 63]}},
     outputs: {output: {dtype: int8}}}
  - {name: rescale-several-findings, <<: *rescale,
     expect: error, rules: [rescale.both_unsigned, rescale.unsigned_wide, rescale.shift_range],
     attrs: {<<: *rescale_attrs, input_unsigned: true, output_unsigned: true}, inputs: {<<: *rescale_in,
              input: {dtype: int32, shape: [2, 3]}, shift: {dtype: int8, data: [0]}}, outputs: {output: {dtype: int8}}}
  - {name: rescale-into-int48, <<: *rescale, expect: error, rules: [type.combination],
     outputs: {output: {dtype: int48}}}
  - {name: rescale-double-round-without-its-extension, <<: *rescale, extensions: EXT-INEXACTROUND,
     expect: unsupported, rules: [extension.missing],
     attrs: {<<: *rescale_attrs, rounding_mode: DOUBLE_ROUND}, outputs: {output: {dtype: int8}}}
  - {name: rescale-inexact-round-without-its-extension, <<: *rescale, extensions: EXT-DOUBLEROUND,
     expect: unsupported, rules: [extension.missing],
     attrs: {<<: *rescale_attrs, rounding_mode: INEXACT_ROUND}, outputs: {output: {dtype: int8}}}
