# TOSA 1.1's operators on shapes.
#
# tests/expected recomputes the expected values from the draft; verdicts and shapes were reasoned from the same text.
defs:
  - &draft {tosa_version: "1.1"}
  - &exact {<<: *draft, tolerance: exact}

cases:
  - {name: dim-bool, op: tosa.dim, <<: *exact, extensions: [EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: bool, shape: [2, 3], fill: false}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-int8, op: tosa.dim, <<: *exact, profiles: PRO-INT, extensions: [EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: int8, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-int16, op: tosa.dim, <<: *exact, profiles: PRO-INT, extensions: [EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: int16, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-int32, op: tosa.dim, <<: *exact, profiles: PRO-INT, extensions: [EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: int32, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-int64, op: tosa.dim, <<: *exact, extensions: [EXT-INT64, EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: int64, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-fp8e4m3, op: tosa.dim, <<: *exact, extensions: [EXT-FP8E4M3, EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: fp8e4m3, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-fp8e5m2, op: tosa.dim, <<: *exact, extensions: [EXT-FP8E5M2, EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: fp8e5m2, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-fp16, op: tosa.dim, <<: *exact, profiles: PRO-FP, extensions: [EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: fp16, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-bf16, op: tosa.dim, <<: *exact, extensions: [EXT-BF16, EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: bf16, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-fp32, op: tosa.dim, <<: *exact, profiles: PRO-FP, extensions: [EXT-SHAPE], attrs: {axis: 1},
     inputs: {input1: {dtype: fp32, shape: [2, 3], fill: 0}}, outputs: {output: {dtype: shape, data: [3]}}}
  - {name: dim-axis-past-the-rank, op: tosa.dim, <<: *draft, expect: error, rules: [axis.range], attrs: {axis: 2},
     inputs: {input1: {dtype: int8, shape: [2, 3]}}}
  - {name: dim-axis-negative, op: tosa.dim, <<: *draft, expect: error, rules: [axis.range], attrs: {axis: -1},
     inputs: {input1: {dtype: int8, shape: [2, 3]}}}

  # Arithmetic.
  - {name: add-shape, op: tosa.add_shape, <<: *exact, extensions: EXT-SHAPE, inside: [shape.length],
     inputs: {input1: {dtype: shape, data: [7, -3, 0, 40000]}, input2: {dtype: shape, data: [2, 5, -1, 50000]}},
     outputs: {output: {dtype: shape, data: [9, 2, -1, 90000]}}}
  - {name: sub-shape, op: tosa.sub_shape, <<: *exact, extensions: EXT-SHAPE,
     inputs: {input1: {dtype: shape, data: [7, -3, 0, 40000]}, input2: {dtype: shape, data: [2, 5, -1, 50000]}},
     outputs: {output: {dtype: shape, data: [5, -8, 1, -10000]}}}
  - {name: mul-shape, op: tosa.mul_shape, <<: *exact, extensions: EXT-SHAPE,
     inputs: {input1: {dtype: shape, data: [7, -3, 0, 40000]}, input2: {dtype: shape, data: [2, 5, -1, 50000]}},
     outputs: {output: {dtype: shape, data: [14, -15, 0, 2000000000]}}}
  - {name: max-shape, op: tosa.max_shape, <<: *exact, extensions: EXT-SHAPE,
     inputs: {input1: {dtype: shape, data: [7, -3, 0, 40000]}, input2: {dtype: shape, data: [2, 5, -1, 50000]}},
     outputs: {output: {dtype: shape, data: [7, 5, 0, 50000]}}}
  - {name: min-shape, op: tosa.min_shape, <<: *exact, extensions: EXT-SHAPE,
     inputs: {input1: {dtype: shape, data: [7, -3, 0, 40000]}, input2: {dtype: shape, data: [2, 5, -1, 50000]}},
     outputs: {output: {dtype: shape, data: [2, -3, -1, 40000]}}}
  - {name: div-floor-shape, op: tosa.div_floor_shape, <<: *exact, inside: [shape.division],
     inputs: {input1: {dtype: shape, data: [0, 7, 8, 9, 5]}, input2: {dtype: shape, data: [3, 4, 4, 4, 1]}},
     outputs: {output: {dtype: shape, data: [0, 1, 2, 2, 5]}}}
  - {name: div-floor-shape-by-zero, op: tosa.div_floor_shape, <<: *draft, expect: unpredictable,
     rules: [shape.division], inputs: {input1: {dtype: shape, data: [1]}, input2: {dtype: shape, data: [0]}}}
  - {name: div-floor-shape-of-a-negative, op: tosa.div_floor_shape, <<: *draft, expect: unpredictable,
     rules: [shape.division], inputs: {input1: {dtype: shape, data: [-1]}, input2: {dtype: shape, data: [2]}}}
  - {name: div-ceil-shape, op: tosa.div_ceil_shape, <<: *exact, inside: [shape.division],
     inputs: {input1: {dtype: shape, data: [0, 7, 8, 9, 5]}, input2: {dtype: shape, data: [3, 4, 4, 4, 1]}},
     outputs: {output: {dtype: shape, data: [0, 2, 2, 3, 5]}}}
  - {name: div-ceil-shape-by-zero, op: tosa.div_ceil_shape, <<: *draft, expect: unpredictable, rules: [shape.division],
     inputs: {input1: {dtype: shape, data: [1]}, input2: {dtype: shape, data: [0]}}}
  - {name: div-ceil-shape-of-a-negative, op: tosa.div_ceil_shape, <<: *draft, expect: unpredictable,
     rules: [shape.division], inputs: {input1: {dtype: shape, data: [-1]}, input2: {dtype: shape, data: [2]}}}
  - {name: mod-shape, op: tosa.mod_shape, <<: *exact, inside: [shape.division],
     inputs: {input1: {dtype: shape, data: [0, 7, 8, 9, 5]}, input2: {dtype: shape, data: [3, 4, 4, 4, 1]}},
     outputs: {output: {dtype: shape, data: [0, 3, 0, 1, 0]}}}
  - {name: mod-shape-by-zero, op: tosa.mod_shape, <<: *draft, expect: unpredictable, rules: [shape.division],
     inputs: {input1: {dtype: shape, data: [1]}, input2: {dtype: shape, data: [0]}}}
  - {name: mod-shape-of-a-negative, op: tosa.mod_shape, <<: *draft, expect: unpredictable, rules: [shape.division],
     inputs: {input1: {dtype: shape, data: [-1]}, input2: {dtype: shape, data: [2]}}}
  - {name: div-floor-shape-of-two-negatives, op: tosa.div_floor_shape, <<: *exact,
     inputs: {input1: {dtype: shape, data: [-7, -8, -1]}, input2: {dtype: shape, data: [-2, -4, -5]}},
     outputs: {output: {dtype: shape, data: [3, 2, 0]}}}
  - {name: div-floor-shape-by-minus-one, op: tosa.div_floor_shape, <<: *exact,
     inputs: {input1: {dtype: shape, data: [-7]}, input2: {dtype: shape, data: [-1]}},
     outputs: {output: {dtype: shape, data: [7]}}}
  - {name: div-floor-shape-by-a-negative, op: tosa.div_floor_shape, <<: *draft, expect: unpredictable,
     rules: [shape.division], inputs: {input1: {dtype: shape, data: [7]}, input2: {dtype: shape, data: [-2]}}}
  - {name: div-ceil-shape-of-two-negatives, op: tosa.div_ceil_shape, <<: *exact,
     inputs: {input1: {dtype: shape, data: [-7, -8, -1]}, input2: {dtype: shape, data: [-2, -4, -5]}},
     outputs: {output: {dtype: shape, data: [4, 2, 1]}}}
  - {name: div-ceil-shape-by-a-negative, op: tosa.div_ceil_shape, <<: *draft, expect: unpredictable,
     rules: [shape.division], inputs: {input1: {dtype: shape, data: [7]}, input2: {dtype: shape, data: [-2]}}}
  - {name: mod-shape-of-two-negatives, op: tosa.mod_shape, <<: *draft, expect: unpredictable, rules: [shape.division],
     inputs: {input1: {dtype: shape, data: [-7]}, input2: {dtype: shape, data: [-2]}}}
  - {name: exp2-shape, op: tosa.exp2_shape, <<: *exact, inside: [shape.exponent],
     inputs: {input: {dtype: shape, data: [0, 3, 30]}}, outputs: {output: {dtype: shape, data: [1, 8, 1073741824]}}}
  - {name: exp2-shape-without-a-level, op: tosa.exp2_shape, <<: *exact, level: none,
     inputs: {input: {dtype: shape, data: [62]}}, outputs: {output: {dtype: shape, data: [4611686018427387904]}}}
  - {name: exp2-shape-past-the-level, op: tosa.exp2_shape, <<: *draft, expect: unpredictable, rules: [shape.exponent],
     inputs: {input: {dtype: shape, data: [31]}}}
  - {name: exp2-shape-of-a-negative, op: tosa.exp2_shape, <<: *draft, expect: unpredictable, rules: [shape.exponent],
     inputs: {input: {dtype: shape, data: [-1]}}}
  - {name: log2-floor-shape, op: tosa.log2_floor_shape, <<: *exact, inside: [shape.logarithm],
     inputs: {input: {dtype: shape, data: [1, 2, 3, 4, 5, 1023, 1024, 9223372036854775807]}},
     outputs: {output: {dtype: shape, data: [0, 1, 1, 2, 2, 9, 10, 62]}}}
  - {name: log2-floor-shape-of-zero, op: tosa.log2_floor_shape, <<: *draft, expect: unpredictable,
     rules: [shape.logarithm], inputs: {input: {dtype: shape, data: [0]}}}
  - {name: log2-ceil-shape, op: tosa.log2_ceil_shape, <<: *exact, inside: [shape.logarithm],
     inputs: {input: {dtype: shape, data: [1, 2, 3, 4, 5, 1023, 1024, 9223372036854775807]}},
     outputs: {output: {dtype: shape, data: [0, 1, 2, 2, 3, 10, 10, 63]}}}
  - {name: log2-ceil-shape-of-zero, op: tosa.log2_ceil_shape, <<: *draft, expect: unpredictable,
     rules: [shape.logarithm], inputs: {input: {dtype: shape, data: [0]}}}
  - {name: add-shape-of-scalars, op: tosa.add_shape, <<: *exact,
     inputs: {input1: {dtype: shape, shape: [0], data: []}, input2: {dtype: shape, shape: [0], data: []}},
     outputs: {output: {dtype: shape, data: []}}}
  - {name: add-shape-lengths-differ, op: tosa.add_shape, <<: *draft, expect: error, rules: [shape.length],
     inputs: {input1: {dtype: shape, data: [1, 2]}, input2: {dtype: shape, data: [1]}}}
  - {name: add-shape-overflows, op: tosa.add_shape, <<: *draft, expect: unpredictable, rules: [size.overflow],
     inputs: {input1: {dtype: shape, data: [9223372036854775807]}, input2: {dtype: shape, data: [1]}}}
  - {name: add-shape-of-tensors, op: tosa.add_shape, <<: *draft, expect: error, rules: [type.combination],
     inputs: {input1: {dtype: int64, data: [1]}, input2: {dtype: int64, data: [1]}}}
  - {name: add-shape-needs-its-extension, op: tosa.add_shape, <<: *draft, expect: unsupported,
     rules: [extension.missing], extensions: none,
     inputs: {input1: {dtype: shape, data: [1]}, input2: {dtype: shape, data: [1]}}}
  - {name: add-shape-too-long, op: tosa.add_shape, <<: *draft, expect: unpredictable, rules: [level.shape_length],
     inputs: {input1: {dtype: shape, shape: [17], fill: 1}, input2: {dtype: shape, shape: [17], fill: 1}}}

  # Joining, slicing and comparing.
  - {name: concat-shape, op: tosa.concat_shape, <<: *exact, inside: [shape.empty],
     inputs: {input: [{dtype: shape, data: [2]}, {dtype: shape, data: [3, 4]}, {dtype: shape, data: [-5]}]},
     outputs: {output: {dtype: shape, data: [2, 3, 4, -5]}}}
  - {name: concat-shape-of-16, op: tosa.concat_shape, <<: *exact, inside: [level.shape_length],
     inputs: {input: [{dtype: shape, shape: [15], fill: 1}, {dtype: shape, data: [2]}]},
     outputs: {output: {dtype: shape, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]}}}
  - {name: concat-shape-of-17, op: tosa.concat_shape, <<: *draft, expect: unpredictable, rules: [level.shape_length],
     inputs: {input: [{dtype: shape, shape: [15], fill: 1}, {dtype: shape, data: [2, 2]}]}}
  - {name: concat-shape-of-an-empty-one, op: tosa.concat_shape, <<: *draft, expect: error, rules: [shape.empty],
     inputs: {input: [{dtype: shape, data: [2]}, {dtype: shape, shape: [0], data: []}]}}
  - {name: slice-shape, op: tosa.slice_shape, <<: *exact, inside: [slice.bounds],
     inputs: {input: {dtype: shape, data: [2, 3, 4]}, start: {dtype: int32, data: [1]},
              size: {dtype: int32, data: [2]}}, outputs: {output: {dtype: shape, data: [3, 4]}}}
  - {name: slice-shape-past-the-end, op: tosa.slice_shape, <<: *draft, expect: error, rules: [slice.bounds],
     inputs: {input: {dtype: shape, data: [2, 3, 4]}, start: {dtype: int32, data: [2]},
              size: {dtype: int32, data: [2]}}}
  - {name: slice-shape-before-the-start, op: tosa.slice_shape, <<: *draft, expect: error, rules: [slice.start],
     inputs: {input: {dtype: shape, data: [2, 3, 4]}, start: {dtype: int32, data: [-1]},
              size: {dtype: int32, data: [2]}}}
  - {name: slice-shape-of-nothing, op: tosa.slice_shape, <<: *draft, expect: error, rules: [slice.size],
     inputs: {input: {dtype: shape, data: [2, 3, 4]}, start: {dtype: int32, data: [0]},
              size: {dtype: int32, data: [0]}}}
  - {name: assert-equal-shape-broadcasts, op: tosa.assert_equal_shape, <<: *draft, expect: valid,
     inside: [shape.unequal], attrs: {allow_broadcast: true},
     inputs: {input1: {dtype: shape, data: [1, 3, 4]}, input2: {dtype: shape, data: [2, 1, 4]}}}
  - {name: assert-equal-shape-need-not-broadcast, op: tosa.assert_equal_shape, <<: *draft, expect: error,
     rules: [shape.unequal], attrs: {allow_broadcast: false},
     inputs: {input1: {dtype: shape, data: [1, 4]}, input2: {dtype: shape, data: [2, 4]}}}
  - {name: assert-equal-shape-cannot-broadcast, op: tosa.assert_equal_shape, <<: *draft, expect: error,
     rules: [shape.unequal], attrs: {allow_broadcast: true},
     inputs: {input1: {dtype: shape, data: [3]}, input2: {dtype: shape, data: [2]}}}
  - {name: assert-equal-shape-lengths-differ, op: tosa.assert_equal_shape, <<: *draft, expect: error,
     rules: [shape.length], attrs: {allow_broadcast: true},
     inputs: {input1: {dtype: shape, data: [3]}, input2: {dtype: shape, data: [3, 1]}}}

  # In a graph, the values decide the shapes of tensors.
  - name: flatten-by-computed-sizes
    <<: *exact
    extensions: EXT-SHAPE
    inputs: {x: {dtype: int8, shape: [2, 1, 3], data: [1, 2, 3, 4, 5, 6]}}
    outputs: {y: {dtype: int8, data: [[1], [2], [3], [4], [5], [6]]}}
    graph: &flatten
      nodes:
        - {op: tosa.dim, attrs: {axis: 0}, inputs: [x], outputs: [rows]}
        - {op: tosa.dim, attrs: {axis: 2}, inputs: [x], outputs: [columns]}
        - {op: tosa.assert_equal_shape, attrs: {allow_broadcast: false}, inputs: [columns, {dtype: shape, data: [3]}],
           outputs: []}
        - {op: tosa.mul_shape, inputs: [rows, columns], outputs: [count]}
        - {op: tosa.concat_shape, inputs: [count, {dtype: shape, data: [1]}], outputs: [sizes]}
        - {op: tosa.reshape, inputs: [x, sizes], outputs: [y]}
  - {name: computed-sizes-follow-an-unknown-one, <<: *draft, graph: *flatten, expect: valid, rules: [],
     inputs: {x: {dtype: int8, shape: [N, 1, 3]}}, outputs: {y: {dtype: int8}}}
  - {name: an-assertion-on-an-unknown-size-is-a-condition, <<: *draft, graph: *flatten,
     inputs: {x: {dtype: int8, shape: [2, 1, C]}}, outputs: {y: {dtype: int8}},
     expect: conditional, rules: [shape.unequal]}
  - {name: computed-sizes-are-checked, <<: *draft, graph: *flatten, expect: error, rules: [reshape.size],
     inputs: {x: {dtype: int8, shape: [2, 2, 3]}}, outputs: {y: {dtype: int8}}}
