source: Each verdict is worked out from the operator's rules, with the sizes left as names.
defs:
  - &pool {op: tosa.max_pool2d, attrs: {kernel: [2, 2], stride: [2, 2], pad: [0, 0, 0, 0]}}
  - &halve {op: nn.pool, attrs: {kind: MAX, kernel: [3], stride: [2], pad: [1, 1]}}
  - &flag {dtype: bool, shape: [1]}
  - &branches {op: tosa.cond_if, attrs: {then_graph: same, else_graph: same}}
  - &same {inputs: {a: {dtype: fp32, shape: ["?"]}}, outputs: [a]}
cases:
  # Proved
  - {name: unknown-batch-needs-no-condition, <<: *pool, rules: [],
     inputs: {input: {dtype: fp32, shape: [N, 4, 4, "?"]}}, outputs: {output: {shape: [N, 2, 2, "?"]}}}
  - {name: a-size-is-at-least-1, op: tosa.max_pool2d, attrs: {kernel: [3, 3], stride: [1, 1], pad: [1, 1, 1, 1]},
     rules: [], inputs: {input: {dtype: fp32, shape: [N, H, W, C]}}, outputs: {output: {shape: [N, H, W, C]}}}
  - {name: one-name-is-one-size, op: tosa.add, rules: [], inside: [dim.mismatch],
     inputs: {input1: {dtype: fp32, shape: [N, 3]}, input2: {dtype: fp32, shape: [N, 1]}}}
  - {name: identity-keeps-a-name, op: nn.identity, rules: [],
     inputs: {input: {dtype: fp32, shape: [N, 2]}}, outputs: {output: {shape: [N, 2]}}}
  - name: a-doubled-size-is-even
    rules: []
    inputs: {x: {dtype: fp32, shape: [1, H, 2, 1]}}
    outputs: {z: {shape: [1, H, 1, 1]}}
    graph:
      nodes:
        - {op: tosa.concat, attrs: {axis: 1}, inputs: [x, x], outputs: [y]}
        - {<<: *pool, inputs: [y], outputs: [z]}
  - name: two-routes-to-one-size
    rules: []
    inputs: {x: {dtype: fp32, shape: [N, C, H]}}
    outputs: [sum]
    graph:
      nodes:
        - {<<: *halve, inputs: [x], outputs: [half]}
        - {<<: *halve, inputs: [half], outputs: [quarter]}
        - {op: nn.pool, attrs: {kind: MAX, kernel: [1], stride: [4]}, inputs: [x], outputs: [skip]}
        - {op: nn.add, attrs: {broadcast: NONE}, inputs: [quarter, skip], outputs: [sum]}
  - {name: reshape-keeps-a-product, op: nn.reshape, rules: [],
     inputs: {input: {dtype: fp32, shape: [N, C, 2, 3]}, shape: {dtype: int64, data: [0, -1, 6]}},
     outputs: {output: {shape: [N, C, 6]}}}
  - name: a-branch-takes-its-arguments-sizes
    rules: []
    inputs: {flag: *flag, x: {dtype: fp32, shape: [N]}}
    outputs: {y: {shape: [N]}}
    graph: {nodes: [{<<: *branches, inputs: [flag, x], outputs: [y]}], blocks: {same: *same}}

  # Conditional
  - {name: unknown-height-must-divide, <<: *pool, expect: conditional, rules: [window.empty, window.inexact],
     inputs: {input: {dtype: fp32, shape: [1, H, 4, 1]}}}
  - {name: two-names-may-differ, op: tosa.add, expect: conditional, rules: [broadcast.size],
     inputs: {input1: {dtype: fp32, shape: [N]}, input2: {dtype: fp32, shape: [M]}}}
  - {name: two-question-marks-may-differ, op: tosa.add, expect: conditional, rules: [broadcast.size],
     inputs: {input1: {dtype: fp32, shape: ["?"]}, input2: {dtype: fp32, shape: ["?"]}}}
  - {name: a-declared-number-is-a-condition, op: tosa.abs, expect: conditional, rules: [output.shape],
     inputs: {input1: {dtype: fp32, shape: [N]}}, outputs: {output: {shape: [3]}}}
  - {name: a-declared-name-is-a-condition, <<: *halve, expect: conditional, rules: [dim.mismatch],
     inputs: {input: {dtype: fp32, shape: [1, 1, H]}}, outputs: {output: {shape: [1, 1, H]}}}
  - {name: a-new-name-takes-the-inferred-size, <<: *halve, rules: [],
     inputs: {input: {dtype: fp32, shape: [1, 1, H]}}, outputs: {output: {shape: [1, 1, half]}}}
  - name: a-shared-block-takes-each-calls-sizes
    expect: conditional
    rules: [control.inputs]
    inputs: {flag: *flag, x: {dtype: fp32, shape: [2]}, y: {dtype: fp32, shape: [3]}}
    outputs: [p, q]
    graph: &twice
      nodes: [{<<: *branches, inputs: [flag, x], outputs: [p]}, {<<: *branches, inputs: [flag, y], outputs: [q]}]
      blocks: {same: *same}

  # Refuted
  - name: a-doubled-size-is-never-odd
    expect: error
    rules: [window.empty, window.inexact]
    inputs: {x: {dtype: fp32, shape: [1, H, 2, 1]}}
    outputs: [z]
    graph:
      nodes:
        - {op: tosa.concat, attrs: {axis: 1}, inputs: [x, x], outputs: [y]}
        - {op: tosa.max_pool2d, attrs: {kernel: [3, 2], stride: [2, 2], pad: [0, 0, 0, 0]}, inputs: [y], outputs: [z]}
  - {name: a-longer-tensor-cannot-keep-its-name, op: tosa.concat, attrs: {axis: 0}, expect: error, rules: [dim.mismatch],
     inputs: {input1: [{dtype: fp32, shape: [N]}, {dtype: fp32, shape: [1]}]}, outputs: {output: {shape: [N]}}}
  - name: a-size-cannot-be-even-and-odd
    expect: error
    rules: [window.empty, window.inexact]
    inputs: {x: {dtype: fp32, shape: [1, H, 2, 1]}}
    outputs: [y, z]
    graph:
      nodes:
        - {<<: *pool, inputs: [x], outputs: [y]}
        - {op: tosa.max_pool2d, attrs: {kernel: [1, 2], stride: [2, 2], pad: [0, 0, 0, 0]}, inputs: [x], outputs: [z]}

  # dynamic and dim_params
  - {name: dynamic-forgets-sizes-and-values, <<: *pool, dynamic: true,
     expect: conditional, rules: [window.empty, window.inexact],
     inputs: {input: {dtype: fp32, shape: [1, 5, 4, 1], fill: 0}}}
  - {name: dynamic-discards-the-declared-output, op: tosa.abs, dynamic: true, rules: [],
     inputs: {input1: {dtype: fp32, shape: [3]}}, outputs: {output: {shape: [4, 4]}}}
  - {name: dynamic-leaves-a-zero-point-alone, op: tosa.negate, dynamic: true, rules: [],
     inputs: {input1: {dtype: int8, shape: [3]}, input1_zp: {dtype: int8, data: [1]}}}
  - &two {name: dynamic-sizes-are-unrelated, op: tosa.add, dynamic: true, expect: conditional, rules: [broadcast.size],
          inputs: {input1: {dtype: fp32, shape: [3, 3]}, input2: {dtype: fp32, shape: [3, 3]}}}
  - {<<: *two, name: dim-params-tie-them, dim_params: "0:0=a,1=b|1:0=a,1=b", expect: valid, rules: []}
  - {<<: *two, name: dim-params-for-every-input, dim_params: "-1:0=a,1=b", expect: valid, rules: []}
  - {<<: *two, name: an-inputs-own-entry-is-used-whole, dim_params: "-1:0=a,1=b|1:0=a"}
  - {name: dim-params-replace-the-files-names, op: tosa.add, dim_params: "0:0=a", expect: conditional,
     rules: [broadcast.size], inputs: {input1: {dtype: fp32, shape: [N]}, input2: {dtype: fp32, shape: [N]}}}
  - {name: dim-params-make-nothing-unknown, op: tosa.add, dim_params: "0:0=a|1:0=a", rules: [],
     inputs: {input1: {dtype: fp32, shape: [3]}, input2: {dtype: fp32, shape: [1]}}}

  # Runs
  - {name: a-run-binds-names, <<: *pool, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [N, H, H, 1], data: [[[[1], [4]], [[3], [2]]]]}},
     outputs: {output: {dtype: fp32, shape: [N, M, M, 1], data: [[[[4]]]]}}}
  - {name: a-run-checks-the-conditions, <<: *pool, expect: error, rules: [window.inexact],
     inputs: {input: {dtype: fp32, shape: [1, H, 2, 1], data: [[[[1], [2]], [[3], [4]], [[5], [6]]]]}}}
  - {name: a-run-checks-equal-names-where-broadcasting-would-do, op: tosa.add, expect: error, rules: [dim.mismatch],
     inputs: {input1: {dtype: fp32, shape: [N], data: [1, 2]}, input2: {dtype: fp32, shape: [N], data: [1]}}}
  - {name: a-run-checks-equal-names-in-one-tensor, op: tosa.abs, expect: error, rules: [dim.mismatch],
     inputs: {input1: {dtype: fp32, shape: [N, N], data: [[1, 2]]}}}
  - {name: a-run-checks-dim-params, op: tosa.add, dim_params: "0:0=a|1:0=a", expect: error, rules: [dim.mismatch],
     inputs: {input1: {dtype: fp32, shape: ["?"], data: [1, 2]}, input2: {dtype: fp32, shape: ["?"], data: [1]}}}
  - name: a-run-checks-an-intermediates-name
    expect: error
    rules: [dim.mismatch]
    inputs: {x: {dtype: fp32, shape: [N], data: [1, 2]}}
    outputs: [z]
    graph:
      tensors: {y: {dtype: fp32, shape: [N]}}
      nodes: [{op: tosa.concat, attrs: {axis: 0}, inputs: [x, x], outputs: [y]}, {op: tosa.abs, inputs: [y], outputs: [z]}]
  - name: a-run-checks-a-name-that-hangs-on-data
    expect: error
    rules: [dim.mismatch, reshape.size] # the second is the condition that validation left
    inputs: {x: {dtype: fp32, data: [1, 2]}, wanted: {dtype: int64, data: [1, 2]}}
    outputs: {y: {shape: [M, M]}}
    graph:
      nodes: # by way of a tensor that is too long for validation to follow
        - {op: nn.pad, inputs: [wanted, {dtype: int64, data: [0, 100]}], outputs: [long]}
        - {op: nn.pad, inputs: [long, {dtype: int64, data: [0, -100]}], outputs: [shape]}
        - {op: nn.reshape, inputs: [x, shape], outputs: [y]}
  - name: a-run-gives-a-shared-block-two-sizes
    tolerance: exact
    inputs: {flag: {dtype: bool, data: [true]}, x: {dtype: fp32, data: [1, 2]}, y: {dtype: fp32, data: [3, 4, 5]}}
    outputs: {p: {dtype: fp32, data: [1, 2]}, q: {dtype: fp32, data: [3, 4, 5]}}
    graph: *twice
  - {name: a-run-takes-an-empty-tensor-for-a-name, op: nn.relu, rules: [],
     inputs: {input: {dtype: fp32, shape: [N], data: []}}, outputs: {output: {shape: [N]}}}
