# COND_IF, WHILE_LOOP, the variable operators and CUSTOM.
#
# Every value and verdict was reasoned from TOSA 1.0.2; the arithmetic is small enough to follow in place.
defs:
  - &one {dtype: int32, shape: [1]}
  - &two {dtype: int32, shape: [2]}
  - &bool {dtype: bool, shape: [1]}
  - &yes {dtype: bool, data: [true]}
  - &no {dtype: bool, data: [false]}
  - &unit {dtype: int32, data: [1]}
  - &abs {op: tosa.abs, inputs: [x], outputs: [y]}
  - &x_to_y {inputs: {x: {dtype: int32, data: [-5, 2]}}, outputs: [y]}
  - &same {inputs: &x2 {x: *two}, outputs: [x]}
  - &magnitude {inputs: *x2, outputs: [y], nodes: [*abs]}
  - &never {inputs: *x2, outputs: [go], tensors: {go: *no}}
  - &if {op: tosa.cond_if, attrs: {then_graph: then, else_graph: else}, inputs: [*yes, x], outputs: [y]}
  - &while {op: tosa.while_loop, attrs: {cond_graph: cond, body_graph: body}, inputs: [x], outputs: [y]}

cases:
  # COND_IF.
  - name: cond-if-true
    <<: *x_to_y
    outputs: {y: {dtype: int32, data: [5, 2]}}
    graph: {nodes: [*if], blocks: &branches {then: *magnitude, else: *same}}
    extensions: EXT-CONTROLFLOW
    inside: [control.inputs, control.outputs, control.condition, graph.unknown_block, extension.missing]
  - name: cond-if-false-of-rank-0
    <<: *x_to_y
    outputs: {y: {dtype: int32, data: [-5, 2]}}
    graph: {nodes: [{<<: *if, inputs: [{dtype: bool, shape: [], data: [false]}, x]}], blocks: *branches}
    inside: [control.condition]
  - name: cond-if-binds-by-position
    inputs: {a: {dtype: int32, data: [7]}, b: {dtype: int32, data: [3]}}
    outputs: {y: {dtype: int32, data: [4]}, z: {dtype: int32, data: [7]}}
    graph:
      nodes: [{<<: *if, inputs: [*yes, a, b], outputs: [y, z]}]
      blocks:
        then: {inputs: {b: *one, a: *one}, outputs: [d, b], nodes: [{op: tosa.sub, inputs: [b, a], outputs: [d]}]}
        else: {inputs: {a: *one, b: *one}, outputs: [a, b]}
  - name: cond-if-runs-only-one-branch
    inputs: {x: {dtype: int32, data: [-2147483648, 0]}}
    outputs: {y: {dtype: int32, data: [-2147483648, 0]}}
    graph: {nodes: [*if], blocks: {then: *same, else: *magnitude}}
    inside: [integer.overflow]
  - {name: cond-if-overflow-in-the-branch, inputs: {x: {dtype: int32, data: [-2147483648, 0]}}, outputs: [y],
     expect: unpredictable, rules: [integer.overflow], graph: {nodes: [*if], blocks: *branches}}
  - name: cond-if-one-block-for-both
    <<: *x_to_y
    outputs: {y: {dtype: int32, data: [5, 2]}}
    graph: {nodes: [{<<: *if, attrs: {then_graph: then, else_graph: then}}], blocks: {then: *magnitude}}
    inside: [graph.cycle]
  - {name: cond-if-validates-the-other-branch, <<: *x_to_y, expect: error, rules: [type.combination],
     graph: {nodes: [*if], blocks: {then: *same, else: {<<: *magnitude, nodes: [{<<: *abs, op: tosa.exp}]}}}}
  - {name: cond-if-without-its-extension, <<: *x_to_y, extensions: none, expect: unsupported,
     rules: [extension.missing], graph: {nodes: [*if], blocks: *branches}}
  - {name: cond-if-two-conditions, <<: *x_to_y, expect: error, rules: [control.condition],
     graph: {nodes: [{<<: *if, inputs: [{dtype: bool, data: [true, true]}, x]}], blocks: *branches}}
  - {name: cond-if-integer-condition, <<: *x_to_y, expect: error, rules: [control.condition],
     graph: {nodes: [{<<: *if, inputs: [*unit, x]}], blocks: *branches}}
  - {name: cond-if-then-takes-more, <<: *x_to_y, expect: error, rules: [control.inputs],
     graph: {nodes: [*if], blocks: {then: {inputs: {x: *two, w: *two}, outputs: [x]}, else: *same}}}
  - {name: cond-if-else-takes-fewer, <<: *x_to_y, expect: error, rules: [control.inputs],
     graph: {nodes: [*if], blocks: {then: *same, else: &pair {outputs: [w], tensors: {w: {<<: *two, fill: 0}}}}}}
  - {name: cond-if-else-takes-another-shape, <<: *x_to_y, expect: error, rules: [control.inputs],
     graph: {nodes: [*if], blocks: {then: *same, else: {<<: *pair, inputs: {x: *one}}}}}
  - {name: cond-if-then-takes-another-type, <<: *x_to_y, expect: error, rules: [control.inputs],
     graph: {nodes: [*if], blocks: {then: {<<: *pair, inputs: {x: {dtype: fp32, shape: [2]}}}, else: *same}}}
  - {name: cond-if-branches-give-different-shapes, <<: *x_to_y, expect: error, rules: [control.outputs],
     graph: {nodes: [*if], blocks: {then: *same, else: &single {inputs: *x2, outputs: [w], tensors: {w: *unit}}}}}
  - {name: cond-if-branches-give-different-counts, <<: *x_to_y, expect: error, rules: [control.outputs],
     graph: {nodes: [*if], blocks: {then: *same, else: {<<: *magnitude, outputs: [x, y]}}}}
  - {name: cond-if-output-declared-wrongly, <<: *x_to_y, outputs: {y: *one}, expect: error, rules: [control.outputs],
     graph: {nodes: [*if], blocks: *branches}}
  - {name: cond-if-output-declared-of-rank-0, <<: *x_to_y, outputs: {y: {dtype: int32, shape: []}}, expect: error,
     rules: [control.outputs], graph: {nodes: [*if], blocks: *branches}}
  - {name: cond-if-one-output-too-many, <<: *x_to_y, expect: error, rules: [control.outputs],
     graph: {nodes: [{<<: *if, outputs: [y, z]}], blocks: *branches}}

  # Nesting: block dN holds N operators, one inside the other.
  - name: cond-if-six-deep
    <<: *x_to_y
    outputs: {y: {dtype: int32, data: [5, 2]}}
    graph:
      nodes: &six [{<<: *if, attrs: {then_graph: d5, else_graph: d0}}]
      blocks: &nest
        d0: *magnitude
        d1: {<<: *magnitude, nodes: [{<<: *if, attrs: {then_graph: d0, else_graph: d0}}]}
        d2: {<<: *magnitude, nodes: [{<<: *if, attrs: {then_graph: d0, else_graph: d1}}]}
        d3: {<<: *magnitude, nodes: [{<<: *if, attrs: {then_graph: d2, else_graph: d0}}]}
        d4: {<<: *magnitude, nodes: [{<<: *if, attrs: {then_graph: d3, else_graph: d0}}]}
        d5: {<<: *magnitude, nodes: [{<<: *if, attrs: {then_graph: d4, else_graph: d0}}]}
    inside: [control.nesting]
  - name: cond-if-seven-deep
    <<: *x_to_y
    graph: &seven
      nodes: [{<<: *if, attrs: {then_graph: d6, else_graph: d0}}]
      blocks: {<<: *nest, d6: {<<: *magnitude, nodes: *six}}
    expect: error
    rules: [control.nesting]
  - {name: cond-if-seven-deep-without-a-level, <<: *x_to_y, graph: *seven, level: none, inside: [control.nesting]}
  - {name: while-loop-seven-deep, <<: *x_to_y, expect: error, rules: [control.nesting],
     graph: {nodes: [*while], blocks: {<<: *nest, cond: *never, body: {<<: *magnitude, nodes: *six}}}}

  # WHILE_LOOP.
  - name: while-loop-sums-four-to-one
    inputs: {n: {dtype: int32, data: [4]}, sum: &zero {dtype: int32, data: [0]}}
    outputs: {left: *zero, total: {dtype: int32, data: [10]}}
    graph: &countdown
      nodes: [{<<: *while, inputs: [n, sum], outputs: [left, total]}]
      blocks:
        cond:
          inputs: &state {n: *one, sum: *one}
          outputs: [go]
          nodes: [&positive {op: tosa.greater, inputs: [n, *zero], outputs: [go]}]
        body:
          inputs: *state
          outputs: [less, more]
          nodes:
            - &decrement {op: tosa.sub, inputs: [n, *unit], outputs: [less]}
            - {op: tosa.add, inputs: [sum, n], outputs: [more]}
    extensions: EXT-CONTROLFLOW
    inside: [control.inputs, control.outputs, control.condition]
  - {name: while-loop-of-no-turns, inputs: {n: *zero, sum: *unit}, outputs: {left: *zero, total: *unit},
     graph: *countdown}
  - {name: while-loop-overflow-in-the-second-turn, outputs: [total], graph: *countdown, expect: unpredictable,
     rules: [integer.overflow], inputs: {n: {dtype: int32, data: [2]}, sum: {dtype: int32, data: [2147483645]}}}
  - {name: while-loop-without-its-extension, <<: *x_to_y, extensions: none, expect: unsupported,
     rules: [extension.missing], graph: {nodes: [*while], blocks: &idle {cond: *never, body: *same}}}
  - {name: while-loop-cond-takes-another-shape, <<: *x_to_y, expect: error, rules: [control.inputs],
     graph: {nodes: [*while], blocks: {cond: {<<: *never, inputs: {x: *one}}, body: *same}}}
  - {name: while-loop-body-takes-fewer, <<: *x_to_y, expect: error, rules: [control.inputs],
     graph: {nodes: [*while], blocks: {cond: *never, body: *pair}}}
  - {name: while-loop-body-changes-the-shape, <<: *x_to_y, expect: error, rules: [control.outputs],
     graph: {nodes: [*while], blocks: {cond: *never, body: *single}}}
  - {name: while-loop-output-of-another-type, <<: *x_to_y, outputs: {y: {dtype: fp32, shape: [2]}}, expect: error,
     rules: [control.outputs], graph: {nodes: [*while], blocks: *idle}}
  - {name: while-loop-integer-condition, <<: *x_to_y, expect: error, rules: [control.condition],
     graph: {nodes: [*while], blocks: {cond: *single, body: *same}}}
  - {name: while-loop-condition-of-two-elements, <<: *x_to_y, expect: error, rules: [control.condition],
     graph: {nodes: [*while], blocks: {cond: {<<: *never, tensors: {go: {dtype: bool, data: [0, 0]}}}, body: *same}}}
  - {name: while-loop-two-conditions, <<: *x_to_y, expect: error, rules: [control.condition],
     graph: {nodes: [*while], blocks: {cond: {<<: *never, outputs: [go, x]}, body: *same}}}
  - {name: while-loop-no-condition, <<: *x_to_y, expect: error, rules: [control.condition],
     graph: {nodes: [*while], blocks: {cond: {inputs: *x2}, body: *same}}}

  # The variable operators, in each type row: read the first value, write another, read that.
  - name: variable-int8
    inputs: &int8_x {x: &int8_value {dtype: int8, data: [-128, 127]}}
    outputs: {first: {dtype: int8, data: [1, 2]}, y: *int8_value}
    graph:
      nodes:
        - &declare {op: tosa.variable, attrs: &v {name: v, var_shape: [2], type: int8, initial_value: [1, 2]}}
        - &read_first {op: tosa.variable_read, attrs: {name: v}, outputs: [first]}
        - &write {op: tosa.variable_write, attrs: {name: v}, inputs: [x]}
        - &read {op: tosa.variable_read, attrs: {name: v}, outputs: [y]}
    profiles: PRO-INT
    extensions: EXT-VARIABLE
    inside: [variable.undeclared, variable.unwritten, variable.type, variable.shape]
  - name: variable-fp16
    inputs: {x: &fp16_value {dtype: fp16, data: [.nan, -0.0]}}
    outputs: {first: {dtype: fp16, data: [1, 2]}, y: *fp16_value}
    graph: {nodes: [{op: tosa.variable, attrs: {<<: *v, type: fp16}}, *read_first, *write, *read]}
    <<: &float_variable {profiles: PRO-FP, extensions: EXT-VARIABLE, tolerance: exact}
  - name: variable-fp32
    inputs: {x: &fp32_value {dtype: fp32, data: [-.inf, 0x1p-149]}}
    outputs: {first: {dtype: fp32, data: [1, 2]}, y: *fp32_value}
    graph: {nodes: [{op: tosa.variable, attrs: {<<: *v, type: fp32}}, *read_first, *write, *read]}
    <<: *float_variable
  - name: variable-written-before-it-is-read
    inputs: *int8_x
    outputs: {y: *int8_value}
    graph: {nodes: [&bare {op: tosa.variable, attrs: {name: v, var_shape: [2], type: int8}}, *write, *read]}
    inside: [variable.unwritten]
  - name: variable-two-names
    inputs: *int8_x
    outputs: {y: {dtype: int8, data: [1, 2]}}
    graph: {nodes: [*declare, {op: tosa.variable, attrs: {<<: *v, name: w}}, {<<: *write, attrs: {name: w}}, *read]}
    inside: [variable.redeclared]
  - name: variable-doubled-in-a-loop
    inputs: {n: {dtype: int32, data: [3]}}
    outputs: {y: {dtype: fp32, data: [8, 16]}}
    tolerance: exact
    graph:
      nodes:
        - {op: tosa.variable, attrs: {<<: *v, type: fp32}}
        - {<<: *while, inputs: [n], outputs: [left]}
        - *read
      blocks:
        cond: {inputs: {n: *one}, outputs: [go], nodes: [*positive]}
        body:
          inputs: {n: *one}
          outputs: [less]
          nodes: [*decrement, *read, {op: tosa.add, inputs: [y, y], outputs: [x]}, *write]
  - name: variable-as-a-tensor
    inputs: {x: {dtype: fp32, data: [10, 20]}}
    outputs: {before: {dtype: fp32, data: [1, 2]}, after: {dtype: fp32, data: [11, 22]}}
    tolerance: exact
    graph: &state_tensor
      variables: {v: {dtype: fp32, data: [1, 2]}}
      tensors: {state: {variable: v}}
      nodes:
        - {op: tosa.identity, inputs: [state], outputs: [before]}
        - {op: tosa.add, inputs: [before, x], outputs: [state]}
        - {op: tosa.identity, inputs: [state], outputs: [after]}

  # The rules on variables.
  - {name: variable-declared-twice, <<: &int8_to_y {inputs: *int8_x, outputs: [y]}, expect: unpredictable,
     rules: [variable.redeclared], graph: {nodes: [*declare, *declare, *read]}}
  - {name: variable-read-undeclared, <<: *int8_to_y, expect: unpredictable, rules: [variable.undeclared],
     graph: {nodes: [*read]}}
  - {name: variable-written-before-its-declaration, <<: *int8_to_y, expect: unpredictable, rules: [variable.undeclared],
     graph: {nodes: [*write, *declare, *read]}}
  - {name: variable-declared-in-the-branch-not-taken, <<: *int8_to_y, expect: unpredictable,
     rules: [variable.undeclared],
     graph: {nodes: [{<<: *if, inputs: [*yes], outputs: []}, *write, *read],
             blocks: {then: {nodes: []}, else: {nodes: [*declare]}}}}
  - {name: variable-read-without-a-value, <<: *int8_to_y, expect: unpredictable, rules: [variable.unwritten],
     graph: {nodes: [*bare, *read]}}
  - {name: variable-written-with-another-type, inputs: {x: *fp32_value}, outputs: [y], expect: unpredictable,
     rules: [variable.type], graph: &write_and_read {nodes: [*declare, *write, *read]}}
  - {name: variable-written-with-another-shape, inputs: {x: {dtype: int8, shape: [3]}}, outputs: [y],
     expect: unpredictable, rules: [variable.shape], graph: *write_and_read}
  - {name: variable-read-as-another-type, inputs: *int8_x, outputs: {y: {dtype: fp16, shape: [2]}},
     expect: unpredictable, rules: [variable.type], graph: *write_and_read}
  - {name: variable-read-as-another-shape, inputs: *int8_x, outputs: {y: {dtype: int8, shape: [1, 2]}},
     expect: unpredictable, rules: [variable.shape], graph: *write_and_read}
  - {name: variable-read-as-rank-0, inputs: *int8_x, outputs: {y: {dtype: int8, shape: []}},
     expect: unpredictable, rules: [variable.shape], graph: *write_and_read}
  - {name: variable-first-value-of-another-type, op: tosa.variable, attrs: {<<: *v, initial_value: *fp32_value},
     expect: unpredictable, rules: [variable.type]}
  - {name: variable-first-value-of-another-shape, op: tosa.variable, expect: unpredictable, rules: [variable.shape],
     attrs: {<<: *v, initial_value: {dtype: int8, data: [1]}}}
  - {name: variable-too-few-first-values, op: tosa.variable, attrs: {<<: *v, initial_value: [1]}, expect: error,
     rules: [const.values]}
  - {name: variable-int32, op: tosa.variable, attrs: {<<: *v, type: int32}, expect: error, rules: [type.combination]}
  - {name: variable-size-0, op: tosa.variable, attrs: {name: v, type: int8, var_shape: [0]}, expect: unpredictable,
     rules: [tensor.empty]}
  - {name: variable-rank-6, op: tosa.variable, attrs: {name: v, type: int8, var_shape: [1, 1, 1, 1, 1, 1]},
     inside: [operand.rank, tensor.empty]}
  - {name: variable-rank-7, op: tosa.variable, attrs: {name: v, type: int8, var_shape: [1, 1, 1, 1, 1, 1, 1]},
     expect: error, rules: [operand.rank]}
  - {name: variable-at-level-8k, op: tosa.variable, attrs: {name: v, type: fp16, var_shape: [1073741823]},
     inside: [level.tensor_size]}
  - {name: variable-above-level-8k, op: tosa.variable, attrs: {name: v, type: fp16, var_shape: [1073741824]},
     expect: unpredictable, rules: [level.tensor_size]}
  - {name: variable-without-its-extension, op: tosa.variable, attrs: *v, extensions: none, expect: unsupported,
     rules: [extension.missing]}
  - {name: variable-tensor-without-its-extension, inputs: {x: *fp32_value}, outputs: [after], graph: *state_tensor,
     extensions: none, expect: unsupported, rules: [extension.missing]}
  - {name: variable-tensor-written-with-another-shape, inputs: {x: *fp32_value}, outputs: [after],
     graph: {<<: *state_tensor, variables: {v: {dtype: fp32, data: [1]}}}, expect: unpredictable,
     rules: [variable.shape]}
  - {name: variable-tensor-undeclared, inputs: {x: *fp32_value}, outputs: [after],
     graph: {<<: *state_tensor, variables: {}}, expect: unpredictable, rules: [variable.undeclared]}

  # CUSTOM. A case file cannot register a callback, so tests/unit/test_vectors.c has the cases that run.
  - &custom
    name: custom-without-a-callback
    op: tosa.custom
    attrs: &custom_attrs {domain_name: example, operator_name: twice, implementation_attrs: [0, 255]}
    inputs: {input_list: [*two, *bool]}
    outputs: {output_list: [*two]}
    expect: unsupported
    rules: [custom.unregistered]
    inside: [custom.output, attribute.value]
  - {<<: *custom, name: custom-output-without-a-type, outputs: {output_list: [{shape: [2]}]}, inside: [], expect: error,
     rules: [custom.unregistered, custom.output]}
  - {<<: *custom, name: custom-output-of-unknown-size, outputs: {output_list: [*two, {dtype: int32, shape: [N]}]},
     inside: [], expect: error, rules: [custom.unregistered, custom.output]}
  - {<<: *custom, name: custom-byte-256, attrs: {<<: *custom_attrs, implementation_attrs: [256]}, inside: [],
     expect: error, rules: [attribute.value]}
