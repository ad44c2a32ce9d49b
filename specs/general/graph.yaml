# Graphs: their own rules, and constants.
#
# Every value and verdict was reasoned from TOSA 1.0.2; the arithmetic is small enough to follow in place.
defs:
  - &one {dtype: int32, shape: [1]}
  - &two {dtype: int32, shape: [2]}
  - &yes {dtype: bool, data: [true]}
  - &unit {dtype: int32, data: [1]}
  - &abs {op: tosa.abs, inputs: [x], outputs: [y]}
  - &x_to_y {inputs: {x: {dtype: int32, data: [-5, 2]}}, outputs: [y]}
  - &same {inputs: &x2 {x: *two}, outputs: [x]}
  - &if {op: tosa.cond_if, attrs: {then_graph: then, else_graph: else}, inputs: [*yes, x], outputs: [y]}

cases:
  # Well-formed graphs.
  - name: graph-chain-with-a-shared-tensor
    inputs: {x: {dtype: int32, data: [-5, 2]}}
    outputs: {y: {dtype: int32, data: [5, 2]}, z: {dtype: int32, data: [1, 5]}}
    graph:
      nodes:
        - *abs
        - {op: tosa.add, inputs: [x, y], outputs: [sum]}
        - {op: tosa.add, inputs: [sum, *unit], outputs: [z]}
    inside: [graph.undefined, graph.redefined, graph.input]
  - name: graph-operators-wait-for-their-inputs
    <<: *x_to_y
    outputs: {z: {dtype: int32, data: [-5, -2]}}
    graph: {nodes: [{op: tosa.negate, inputs: [y], outputs: [z]}, *abs]}
    inside: [graph.cycle, graph.undefined]
  - name: graph-returns-its-input
    inputs: {x: *unit}
    outputs: {x: *unit}
    graph: {nodes: []}
    inside: [graph.undefined]
  - name: graph-const-shape-decides-a-shape
    <<: *x_to_y
    outputs: {y: {dtype: int32, data: [[-5], [2]]}}
    extensions: none
    graph:
      nodes:
        - {op: tosa.const_shape, attrs: {values: [2, 1]}, outputs: [s]}
        - {op: tosa.reshape, inputs: [x, s], outputs: [y]}
    inside: [graph.shape_port, operand.constant]
  - name: graph-named-size-meets-its-values
    inputs: {x: {dtype: int32, shape: [N], data: [-5, 2]}}
    outputs: {y: {dtype: int32, data: [5, 2]}}
    graph: {nodes: [*abs]}
    inside: [graph.input]

  # Malformed graphs.
  - {name: graph-input-undefined, <<: *x_to_y, expect: error, rules: [graph.undefined],
     graph: {nodes: [{op: tosa.add, inputs: [x, w], outputs: [y]}]}}
  - {name: graph-declared-but-undefined, <<: *x_to_y, expect: error, rules: [graph.undefined],
     graph: {tensors: {w: *two}, nodes: [{op: tosa.add, inputs: [x, w], outputs: [y]}]}}
  - {name: graph-output-undefined, <<: *x_to_y, expect: error, rules: [graph.undefined], graph: {nodes: []}}
  - {name: graph-two-producers, <<: *x_to_y, expect: error, rules: [graph.redefined], graph: {nodes: [*abs, *abs]}}
  - {name: graph-writes-a-constant, <<: *x_to_y, expect: error, rules: [graph.redefined],
     graph: {tensors: {y: {dtype: int32, data: [1, 2]}}, nodes: [*abs]}}
  - {name: graph-writes-an-input, inputs: {x: *two, y: *two}, outputs: [y], expect: error, rules: [graph.redefined],
     graph: {nodes: [*abs]}}
  - {name: graph-operator-takes-its-output, <<: *x_to_y, expect: error, rules: [graph.cycle],
     graph: {nodes: [{op: tosa.add, inputs: [x, y], outputs: [y]}]}}
  - {name: graph-cycle-of-two, <<: *x_to_y, expect: error, rules: [graph.cycle],
     graph: {nodes: [{op: tosa.add, inputs: [x, z], outputs: [y]}, {op: tosa.abs, inputs: [y], outputs: [z]}]}}
  - {name: graph-block-runs-itself, <<: *x_to_y, expect: error, rules: [graph.cycle],
     graph: {nodes: [*if], blocks: {then: {inputs: *x2, outputs: [y], nodes: [*if]}, else: *same}}}
  - {name: graph-block-missing, <<: *x_to_y, expect: error, rules: [graph.unknown_block],
     graph: {nodes: [*if], blocks: {then: *same}}}
  - {name: graph-block-input-without-a-type, <<: *x_to_y, expect: error, rules: [graph.input],
     graph: {nodes: [*if], blocks: {then: {inputs: {x: {shape: [2]}}, outputs: [x]}, else: *same}}}
  - {name: graph-shape-input, inputs: {x: *two, s: {dtype: shape, data: [2]}}, outputs: [y], expect: error,
     rules: [graph.shape_port], graph: {nodes: [{op: tosa.reshape, inputs: [x, s], outputs: [y]}]}}
  - {name: graph-shape-output, outputs: [s], expect: error, rules: [graph.shape_port],
     graph: {nodes: [{op: tosa.const_shape, attrs: {values: [2]}, outputs: [s]}]}}
  - {name: graph-one-input-too-many, <<: *x_to_y, expect: error, rules: [argument.unknown],
     graph: {nodes: [{op: tosa.abs, inputs: [x, x], outputs: [y]}]}}
  - {name: graph-operator-without-its-output, inputs: *x2, outputs: [x], expect: error, rules: [argument.missing],
     graph: {nodes: [{op: tosa.abs, inputs: [x]}]}}
  - {name: graph-intermediate-declared-wrongly, <<: *x_to_y, outputs: [z], expect: error, rules: [output.shape],
     graph: {tensors: {y: *one}, nodes: [*abs, {op: tosa.abs, inputs: [y], outputs: [z]}]}}
  - name: graph-reports-every-illegal-operator
    <<: *x_to_y
    graph:
      nodes:
        - {op: tosa.reverse, attrs: {axis: 1}, inputs: [x], outputs: [a]}
        - {op: tosa.mul, inputs: [a, a, {dtype: int8, data: [64]}], outputs: [b]}
        - {op: tosa.add, inputs: [b, {dtype: int32, data: [1, 2, 3]}], outputs: [y]}
    expect: error
    rules: [axis.range, mul.shift_range, broadcast.size]

  # Compile-time constants.
  - &dynamic
    name: graph-zero-point-input-with-ext-dynamic
    inputs: {x: {dtype: int8, data: [5]}, zp: {dtype: int8, data: [2]}}
    outputs: {y: {dtype: int8, data: [-3]}}
    graph: {nodes: [&negate {op: tosa.negate, inputs: [x, zp], outputs: [y]}]}
    extensions: EXT-DYNAMIC
    inside: [operand.constant]
  - {<<: *dynamic, name: graph-zero-point-input-without-ext-dynamic, outputs: [y], extensions: none, inside: [],
     expect: unsupported, rules: [operand.constant]}
  - {<<: *dynamic, name: graph-zero-point-from-const, inputs: {x: {dtype: int8, data: [5]}}, extensions: none,
     graph: {nodes: [{op: tosa.const, attrs: {values: {dtype: int8, data: [2]}}, outputs: [zp]}, *negate]}}
  - {name: graph-computed-zero-point-is-checked-in-the-run, <<: *x_to_y, expect: error, rules: [zero_point.nonzero],
     graph: {nodes: [{op: tosa.abs, inputs: [*unit], outputs: [zp]}, *negate]}}
