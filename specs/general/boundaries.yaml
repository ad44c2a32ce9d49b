description: Cases on the edge of one comparison in the validator, which `./dev mutation` showed no other vector to pin.
source: Each verdict and shape is worked out from TOSA 1.0.2 or, for nn.*, from docs/reference/nn-layers.md and docs/reference/nn-windows.md.
defs:
  - &scalar {dtype: fp32, shape: []}
  - &one {dtype: fp32, shape: [1]}
  - &two {dtype: fp32, shape: [2]}
  - &three {dtype: fp32, shape: [3]}
  - &matrix {dtype: fp32, shape: [2, 3]}
  - &square {dtype: fp32, shape: [1, 1]}
  - &ones32 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
  - &rank32 {dtype: fp32, shape: *ones32}
  - &custom_attrs {domain_name: example, operator_name: copy}
  - &custom {op: tosa.custom, inputs: {input_list: [*two]}, outputs: {output_list: [*two]}}
  - &cell {input: *square, hidden: *square, cell: *square, weight_i: *square, weight_o: *square, weight_f: *square,
           weight_c: *square, recurrence_i: *square, recurrence_o: *square, recurrence_f: *square, recurrence_c: *square}
  - &empty_line {input: {dtype: fp32, shape: [1, 1, 0]}}
  - &stored {input: {dtype: int8, shape: [2, 3]}, input_scale: *scalar}
cases:
  # Rank 32
  - {name: add-from-an-axis-at-rank-32, op: nn.add, attrs: {axis: 0}, rules: [],
     inputs: {input1: *rank32, input2: *two}}
  - {name: pad-at-rank-32, op: nn.pad, rules: [], outputs: {output: *rank32},
     inputs: {input: *rank32, pads: {dtype: int64, shape: [64], fill: 0}}}
  - {name: reshape-to-rank-32, op: nn.reshape, inside: [layout.length], outputs: {output: *rank32},
     inputs: {input: *one, shape: {dtype: int64, data: *ones32}}}
  - {name: reshape-to-32-unknown-sizes, op: nn.reshape, expect: conditional, rules: [reshape.size],
     inputs: {input: *one, shape: {dtype: int64, shape: [32]}}}
  - {name: resize-at-rank-32, op: nn.resize, attrs: {aspect_ratio: NOT_LARGER}, outputs: {output: *rank32},
     inputs: {input: *rank32, sizes: {dtype: int64, data: *ones32}}}
  - {name: resize-to-32-unknown-sizes, op: nn.resize, attrs: {aspect_ratio: NOT_LARGER},
     expect: conditional, rules: [resize.size], inputs: {input: *rank32, sizes: {dtype: int64, shape: [32]}}}
  - {name: matmul-at-rank-32, op: nn.matmul, inputs: {A: *rank32, B: *rank32}, outputs: {output: *rank32}}
  - {name: layer-norm-at-rank-32, op: nn.layer_norm, inputs: {input: *rank32}, outputs: {output: *rank32}}
  - name: branch-at-rank-32
    level: none
    inputs: {flag: {dtype: bool, shape: [1]}, x: *rank32}
    outputs: {y: *rank32}
    graph:
      nodes: [{op: tosa.cond_if, attrs: {then_graph: same, else_graph: same}, inputs: [flag, x], outputs: [y]}]
      blocks: {same: {inputs: {a: *rank32}, outputs: [a]}}

  # Rank 0, and size 0
  - {name: mul-of-scalars, op: tosa.mul, outputs: {output: *scalar},
     inputs: {input1: *scalar, input2: *scalar, shift: {dtype: int8, data: [0]}}}
  - {name: custom-gives-a-scalar, <<: *custom, attrs: *custom_attrs, outputs: {output_list: [*scalar]},
     expect: unsupported, rules: [custom.unregistered], inside: [custom.output]}
  - {name: reduction-declared-as-a-scalar, op: tosa.reduce_sum, attrs: {axis: 0}, expect: error, rules: [operand.rank],
     inputs: {input: *two}, outputs: {output: *scalar}}
  - {name: split-leaves-the-last-part-empty, op: nn.split, attrs: {num_outputs: 3}, inside: [split.size],
     inputs: {input: {dtype: fp32, shape: [4]}}, outputs: {output: [*two, *two, {shape: [0]}]}}
  - {name: splitter-cuts-an-empty-box, op: nn.splitter, attrs: {origins: [1], sizes: [0]}, inside: [box.bounds],
     inputs: {input: *two}, outputs: {output: [{shape: [0]}]}}
  - {name: lstm-without-cells, op: nn.lstm, outputs: {output: {shape: [2, 1, 1, 0]}},
     inputs: {input: {dtype: fp32, shape: [2, 1, 3]}, weight: {dtype: fp32, shape: [1, 0, 3]},
              recurrence: {dtype: fp32, shape: [1, 0, 0]}}}
  - {name: pool-drops-its-only-window, op: nn.pool, attrs: {kind: MAX, kernel: [1], pad: [0, 1], last_window: DROP},
     inputs: *empty_line, expect: error, rules: [window.empty]}
  - {name: pool-keeps-a-window-of-padding, op: nn.pool, attrs: {kind: MAX, kernel: [1], pad: [1, 1], last_window: DROP},
     inputs: *empty_line, outputs: {output: {shape: [1, 1, 1]}}, inside: [window.empty]}
  - {name: an-empty-axis-does-not-lower-the-ratio, op: nn.resize, attrs: {aspect_ratio: NOT_LARGER},
     inputs: {input: {dtype: fp32, shape: [2, 0]}, sizes: {dtype: int64, data: [4, 0]}}, outputs: {output: {shape: [4, 0]}}}
  - {name: an-empty-axis-does-not-raise-the-ratio, op: nn.resize, attrs: {aspect_ratio: NOT_SMALLER},
     inputs: {input: {dtype: fp32, shape: [2, 0]}, sizes: {dtype: int64, data: [4, 0]}}, outputs: {output: {shape: [4, 0]}}}

  # Axes and ranks
  - {name: argmax-cannot-give-rank-6, op: tosa.argmax, attrs: {axis: 0}, expect: error, rules: [operand.rank],
     inputs: {input: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1]}}, outputs: {output: {shape: [1, 1, 1, 1, 1, 1]}}}
  - {name: one-element-fits-from-any-axis, op: nn.add, attrs: {axis: 1}, inside: [axis.range],
     inputs: {input1: *matrix, input2: *square}, outputs: {output: *matrix}}
  - {name: fully-connected-from-axis-0, op: nn.fully_connected, attrs: {axis: 0},
     inputs: {input: *matrix, weight: {dtype: fp32, shape: [2, 6]}}, outputs: {output: *two}}
  - {name: dequantize-along-the-first-axis-from-the-end, op: nn.dequantize, attrs: {axis: -2}, inside: [axis.range],
     inputs: {<<: *stored, input_scale: *two}}
  - {name: pad-on-int64-axes, op: nn.pad, outputs: {output: {shape: [2, 6]}},
     inputs: {input: *matrix, pads: {dtype: int64, data: [1, 2]}, axes: {dtype: int64, data: [1]}}}
  - {name: mean-over-as-many-unknown-axes-as-there-are, op: nn.mean, expect: conditional, rules: [axis.range],
     inputs: {input: *matrix, axes: {dtype: int64, shape: [2]}}}

  # The last of several operands
  - {name: batch-norm-variance-is-longer, op: nn.batch_norm, expect: error, rules: [norm.parameter],
     inputs: {input: *matrix, gamma: *three, beta: *three, mean: *three, variance: *two}}
  - {name: layer-norm-beta-is-shorter, op: nn.layer_norm, expect: error, rules: [broadcast.limit],
     inputs: {input: *matrix, gamma: *three, beta: *two}}
  - {name: lstm-cell-last-weight-is-larger, op: nn.lstm_cell, expect: error, rules: [lstm.shape],
     inputs: {<<: *cell, weight_c: *matrix}}
  - name: a-branch-gives-one-output-too-many
    expect: error
    rules: [control.outputs]
    inputs: {flag: {dtype: bool, shape: [1]}, x: *two}
    outputs: [y]
    graph:
      nodes: [{op: tosa.cond_if, attrs: {then_graph: both, else_graph: both}, inputs: [flag, x], outputs: [y]}]
      blocks: {both: {inputs: {a: *two}, outputs: [a, b], nodes: [{op: tosa.abs, inputs: [a], outputs: [b]}]}}

  # Attributes
  - {name: global-pool-with-same-upper, op: nn.pool, attrs: {kind: MAX, global: true, pad_mode: SAME_UPPER},
     inputs: {input: {dtype: fp32, shape: [1, 1, 2]}}, expect: error, rules: [pool.global]}
  - {name: dequantize-to-the-declared-type, op: nn.dequantize, attrs: {output_type: fp16}, inputs: *stored,
     outputs: {output: {dtype: fp16}}, inside: [type.combination]}
  - {name: dequantize-to-two-types, op: nn.dequantize, attrs: {output_type: fp16}, inputs: *stored,
     outputs: {output: {dtype: fp32}}, expect: error, rules: [type.combination]}
  - {name: a-word-for-numbers, op: nn.lstm_cell, attrs: {alphas: half}, inputs: *cell,
     expect: error, rules: [attribute.kind]}
  - {name: numbers-for-choices, op: nn.lstm_cell, attrs: {activations: [1, 2, 3]}, inputs: *cell,
     expect: error, rules: [attribute.kind]}
  - {name: fractions-for-bytes, <<: *custom, attrs: {<<: *custom_attrs, implementation_attrs: [0.5]},
     expect: error, rules: [attribute.kind]}
  - {name: a-string-for-bytes, <<: *custom, attrs: {<<: *custom_attrs, implementation_attrs: fast},
     expect: unsupported, rules: [custom.unregistered], inside: [attribute.kind]}
  - {name: v030-weight-zero-point-goes-by-the-weights-type, op: tosa.conv2d, tosa_version: "0.30",
     attrs: {pad: [0, 0, 0, 0], stride: [1, 1], dilation: [1, 1], weight_zp: 3}, inside: [zero_point.nonzero],
     inputs: {input: {dtype: int16, shape: [1, 1, 1, 1]}, weight: {dtype: int8, shape: [1, 1, 1, 1]},
              bias: {dtype: int48, shape: [1]}}}

  # Large and fine scales
  - {name: resize-by-3-in-1024, op: nn.resize, outputs: {output: {shape: [3]}},
     inputs: {input: {dtype: fp32, shape: [1024]}, scales: {dtype: fp32, data: [0x3p-10]}}}
  - {name: resize-of-a-huge-axis-by-1, op: nn.resize, inside: [size.overflow],
     inputs: {input: {dtype: int8, shape: [0x1000000000000000]}, scales: {dtype: fp32, data: [1]}}}
  - {name: resize-to-2-to-the-63, op: nn.resize, expect: unpredictable, rules: [size.overflow],
     inputs: {input: {dtype: int8, shape: [0x20000000000]}, scales: {dtype: fp32, data: [0x1p22]}}}

  # What the next operator sees
  - name: a-fault-silences-the-next-operator
    expect: error
    rules: [axis.range]
    inputs: {x: *two}
    outputs: [z]
    graph:
      nodes: [{op: tosa.reduce_sum, attrs: {axis: 1}, inputs: [x], outputs: [y]}, {op: tosa.abs, inputs: [y], outputs: [z]}]
  - name: a-tosa-output-is-never-empty
    expect: conditional
    rules: [operand.rank]
    inputs: {x: {dtype: fp32}}
    outputs: [z]
    graph:
      tensors: {y: {dtype: fp32, shape: [1, 1, "?"]}}
      nodes:
        - {op: tosa.abs, inputs: [x], outputs: [y]}
        - {op: nn.pool, attrs: {kind: MAX, global: true}, inputs: [y], outputs: [z]}
  - name: a-small-size-must-still-divide # of 1, 2 and 3, only 3 makes H + 4 - 3 a multiple of 4
    expect: conditional
    rules: [box.bounds, window.inexact]
    inputs: {x: {dtype: fp32, shape: [1, H, 1, 1]}}
    outputs: [y, z]
    graph:
      nodes:
        - {op: nn.merger, attrs: {origins: [0, 0, 0, 0], shape: [1, 3, 1, 1]}, inputs: [x], outputs: [y]}
        - {op: tosa.max_pool2d, attrs: {kernel: [3, 1], stride: [4, 1], pad: [2, 2, 0, 0]}, inputs: [x], outputs: [z]}
