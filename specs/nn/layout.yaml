# The nn.* operators that move elements.
#
# Expected values follow from the definitions; those of the pad modes are numpy.pad's.
defs:
  - &constant {op: nn.constant, tolerance: exact}
  - &permute {op: nn.permute, tolerance: exact}
  - &transpose {op: nn.transpose, tolerance: exact}
  - &pad {op: nn.pad, tolerance: exact}
  - &concat {op: nn.concat, tolerance: exact}
  - &merger {op: nn.merger, tolerance: exact}
  - &split {op: nn.split, tolerance: exact}
  - &splitter {op: nn.splitter, tolerance: exact}

cases:
  # Every operator in every type.
  - name: every-fp32
    tolerance: exact
    inputs: {x: {dtype: fp32, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: fp32, data: [[1, 2], [3, 4]]}
      line: {dtype: fp32, data: [1, 2, 3, 4]}
      row: {dtype: fp32, data: [[1, 2, 3, 4]]}
      turned: {dtype: fp32, data: [[1, 3], [2, 4]]}
      moved: {dtype: fp32, data: [[1, 3], [2, 4]]}
      padded: {dtype: fp32, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: fp32, data: [[3, 4], [1, 2]]}
      merged: {dtype: fp32, data: [[3, 4, 1, 2]]}
      box: {dtype: fp32, data: [[2], [4]]}
    graph: &every
      nodes:
        - {op: nn.identity, inputs: [x], outputs: [same]}
        - {op: nn.reshape, inputs: [x, {dtype: int64, data: [-1]}], outputs: [line]}
        - {op: nn.flatten, attrs: {axis: 0}, inputs: [x], outputs: [row]}
        - {op: nn.transpose, inputs: [x], outputs: [turned]}
        - {op: nn.permute, attrs: {perms: [1, 0]}, inputs: [x], outputs: [moved]}
        - {op: nn.pad, inputs: [x, {dtype: int64, data: [0, 0, 0, 1]}], outputs: [padded]}
        - {op: nn.split, inputs: [x], outputs: [top, bottom]}
        - {op: nn.concat, attrs: {axis: 0}, inputs: [bottom, top], outputs: [joined]}
        - {op: nn.merger, attrs: {origins: [0, 2, 0, 0]}, inputs: [top, bottom], outputs: [merged]}
        - {op: nn.splitter, attrs: {origins: [0, 1], sizes: [2, 1]}, inputs: [x], outputs: [box]}
  - name: every-fp16
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: fp16, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: fp16, data: [[1, 2], [3, 4]]}
      line: {dtype: fp16, data: [1, 2, 3, 4]}
      row: {dtype: fp16, data: [[1, 2, 3, 4]]}
      turned: {dtype: fp16, data: [[1, 3], [2, 4]]}
      moved: {dtype: fp16, data: [[1, 3], [2, 4]]}
      padded: {dtype: fp16, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: fp16, data: [[3, 4], [1, 2]]}
      merged: {dtype: fp16, data: [[3, 4, 1, 2]]}
      box: {dtype: fp16, data: [[2], [4]]}
  - name: every-bf16
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: bf16, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: bf16, data: [[1, 2], [3, 4]]}
      line: {dtype: bf16, data: [1, 2, 3, 4]}
      row: {dtype: bf16, data: [[1, 2, 3, 4]]}
      turned: {dtype: bf16, data: [[1, 3], [2, 4]]}
      moved: {dtype: bf16, data: [[1, 3], [2, 4]]}
      padded: {dtype: bf16, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: bf16, data: [[3, 4], [1, 2]]}
      merged: {dtype: bf16, data: [[3, 4, 1, 2]]}
      box: {dtype: bf16, data: [[2], [4]]}
  - name: every-fp64
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: fp64, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: fp64, data: [[1, 2], [3, 4]]}
      line: {dtype: fp64, data: [1, 2, 3, 4]}
      row: {dtype: fp64, data: [[1, 2, 3, 4]]}
      turned: {dtype: fp64, data: [[1, 3], [2, 4]]}
      moved: {dtype: fp64, data: [[1, 3], [2, 4]]}
      padded: {dtype: fp64, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: fp64, data: [[3, 4], [1, 2]]}
      merged: {dtype: fp64, data: [[3, 4, 1, 2]]}
      box: {dtype: fp64, data: [[2], [4]]}
  - name: every-uint8
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: uint8, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: uint8, data: [[1, 2], [3, 4]]}
      line: {dtype: uint8, data: [1, 2, 3, 4]}
      row: {dtype: uint8, data: [[1, 2, 3, 4]]}
      turned: {dtype: uint8, data: [[1, 3], [2, 4]]}
      moved: {dtype: uint8, data: [[1, 3], [2, 4]]}
      padded: {dtype: uint8, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: uint8, data: [[3, 4], [1, 2]]}
      merged: {dtype: uint8, data: [[3, 4, 1, 2]]}
      box: {dtype: uint8, data: [[2], [4]]}
  - name: every-int8
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: int8, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: int8, data: [[1, 2], [3, 4]]}
      line: {dtype: int8, data: [1, 2, 3, 4]}
      row: {dtype: int8, data: [[1, 2, 3, 4]]}
      turned: {dtype: int8, data: [[1, 3], [2, 4]]}
      moved: {dtype: int8, data: [[1, 3], [2, 4]]}
      padded: {dtype: int8, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: int8, data: [[3, 4], [1, 2]]}
      merged: {dtype: int8, data: [[3, 4, 1, 2]]}
      box: {dtype: int8, data: [[2], [4]]}
  - name: every-int16
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: int16, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: int16, data: [[1, 2], [3, 4]]}
      line: {dtype: int16, data: [1, 2, 3, 4]}
      row: {dtype: int16, data: [[1, 2, 3, 4]]}
      turned: {dtype: int16, data: [[1, 3], [2, 4]]}
      moved: {dtype: int16, data: [[1, 3], [2, 4]]}
      padded: {dtype: int16, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: int16, data: [[3, 4], [1, 2]]}
      merged: {dtype: int16, data: [[3, 4, 1, 2]]}
      box: {dtype: int16, data: [[2], [4]]}
  - name: every-uint16
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: uint16, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: uint16, data: [[1, 2], [3, 4]]}
      line: {dtype: uint16, data: [1, 2, 3, 4]}
      row: {dtype: uint16, data: [[1, 2, 3, 4]]}
      turned: {dtype: uint16, data: [[1, 3], [2, 4]]}
      moved: {dtype: uint16, data: [[1, 3], [2, 4]]}
      padded: {dtype: uint16, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: uint16, data: [[3, 4], [1, 2]]}
      merged: {dtype: uint16, data: [[3, 4, 1, 2]]}
      box: {dtype: uint16, data: [[2], [4]]}
  - name: every-int32
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: int32, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: int32, data: [[1, 2], [3, 4]]}
      line: {dtype: int32, data: [1, 2, 3, 4]}
      row: {dtype: int32, data: [[1, 2, 3, 4]]}
      turned: {dtype: int32, data: [[1, 3], [2, 4]]}
      moved: {dtype: int32, data: [[1, 3], [2, 4]]}
      padded: {dtype: int32, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: int32, data: [[3, 4], [1, 2]]}
      merged: {dtype: int32, data: [[3, 4, 1, 2]]}
      box: {dtype: int32, data: [[2], [4]]}
  - name: every-int64
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: int64, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: int64, data: [[1, 2], [3, 4]]}
      line: {dtype: int64, data: [1, 2, 3, 4]}
      row: {dtype: int64, data: [[1, 2, 3, 4]]}
      turned: {dtype: int64, data: [[1, 3], [2, 4]]}
      moved: {dtype: int64, data: [[1, 3], [2, 4]]}
      padded: {dtype: int64, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: int64, data: [[3, 4], [1, 2]]}
      merged: {dtype: int64, data: [[3, 4, 1, 2]]}
      box: {dtype: int64, data: [[2], [4]]}
  - name: every-bool
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: bool, data: [[true, false], [false, true]]}}
    outputs:
      same: {dtype: bool, data: [[true, false], [false, true]]}
      line: {dtype: bool, data: [true, false, false, true]}
      row: {dtype: bool, data: [[true, false, false, true]]}
      turned: {dtype: bool, data: [[true, false], [false, true]]}
      moved: {dtype: bool, data: [[true, false], [false, true]]}
      padded: {dtype: bool, data: [[true, false, false], [false, true, false]]}
      joined: {dtype: bool, data: [[false, true], [true, false]]}
      merged: {dtype: bool, data: [[false, true, true, false]]}
      box: {dtype: bool, data: [[false], [true]]}
  - name: every-int4
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: int4, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: int4, data: [[1, 2], [3, 4]]}
      line: {dtype: int4, data: [1, 2, 3, 4]}
      row: {dtype: int4, data: [[1, 2, 3, 4]]}
      turned: {dtype: int4, data: [[1, 3], [2, 4]]}
      moved: {dtype: int4, data: [[1, 3], [2, 4]]}
      padded: {dtype: int4, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: int4, data: [[3, 4], [1, 2]]}
      merged: {dtype: int4, data: [[3, 4, 1, 2]]}
      box: {dtype: int4, data: [[2], [4]]}
  - name: every-fp8e4m3
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: fp8e4m3, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: fp8e4m3, data: [[1, 2], [3, 4]]}
      line: {dtype: fp8e4m3, data: [1, 2, 3, 4]}
      row: {dtype: fp8e4m3, data: [[1, 2, 3, 4]]}
      turned: {dtype: fp8e4m3, data: [[1, 3], [2, 4]]}
      moved: {dtype: fp8e4m3, data: [[1, 3], [2, 4]]}
      padded: {dtype: fp8e4m3, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: fp8e4m3, data: [[3, 4], [1, 2]]}
      merged: {dtype: fp8e4m3, data: [[3, 4, 1, 2]]}
      box: {dtype: fp8e4m3, data: [[2], [4]]}
  - name: every-fp8e5m2
    tolerance: exact
    graph: *every
    inputs: {x: {dtype: fp8e5m2, data: [[1, 2], [3, 4]]}}
    outputs:
      same: {dtype: fp8e5m2, data: [[1, 2], [3, 4]]}
      line: {dtype: fp8e5m2, data: [1, 2, 3, 4]}
      row: {dtype: fp8e5m2, data: [[1, 2, 3, 4]]}
      turned: {dtype: fp8e5m2, data: [[1, 3], [2, 4]]}
      moved: {dtype: fp8e5m2, data: [[1, 3], [2, 4]]}
      padded: {dtype: fp8e5m2, data: [[1, 2, 0], [3, 4, 0]]}
      joined: {dtype: fp8e5m2, data: [[3, 4], [1, 2]]}
      merged: {dtype: fp8e5m2, data: [[3, 4, 1, 2]]}
      box: {dtype: fp8e5m2, data: [[2], [4]]}
  - {name: constant-fp32, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: fp32, data: [1, 0]}}}
  - {name: constant-fp16, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: fp16, data: [1, 0]}}}
  - {name: constant-bf16, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: bf16, data: [1, 0]}}}
  - {name: constant-fp64, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: fp64, data: [1, 0]}}}
  - {name: constant-uint8, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: uint8, data: [1, 0]}}}
  - {name: constant-int8, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: int8, data: [1, 0]}}}
  - {name: constant-int16, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: int16, data: [1, 0]}}}
  - {name: constant-uint16, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: uint16, data: [1, 0]}}}
  - {name: constant-int32, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: int32, data: [1, 0]}}}
  - {name: constant-int64, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: int64, data: [1, 0]}}}
  - {name: constant-bool, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: bool, data: [1, 0]}}}
  - {name: constant-int4, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: int4, data: [1, 0]}}}
  - {name: constant-fp8e4m3, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: fp8e4m3, data: [1, 0]}}}
  - {name: constant-fp8e5m2, <<: *constant, attrs: {values: [1, 0]}, outputs: {output: {dtype: fp8e5m2, data: [1, 0]}}}

  # nn.reshape and nn.flatten.
  - {name: reshape-copies-and-infers, op: nn.reshape, inside: [reshape.entry, reshape.size],
     inputs: {input: {dtype: fp32, shape: [2, 3, 4]}, shape: {dtype: int64, data: [0, -1]}},
     outputs: {output: {dtype: fp32, shape: [2, 12]}}}
  - {name: reshape-to-a-scalar, op: nn.reshape,
     inputs: {input: {dtype: fp32, shape: [1, 1]}, shape: {dtype: int64, shape: [0], data: []}},
     outputs: {output: {dtype: fp32, shape: []}}}
  - {name: reshape-to-zero, op: nn.reshape, attrs: {allow_zero: true},
     inputs: {input: {dtype: fp32, shape: [0, 3]}, shape: {dtype: int64, data: [3, 0]}},
     outputs: {output: {dtype: fp32, shape: [3, 0]}}}
  - {name: reshape-infers-zero, op: nn.reshape,
     inputs: {input: {dtype: fp32, shape: [0, 3]}, shape: {dtype: int64, data: [-1, 6]}},
     outputs: {output: {dtype: fp32, shape: [0, 6]}}}
  - {name: reshape-infers-twice, op: nn.reshape, expect: error, rules: [reshape.entry],
     inputs: {input: {dtype: fp32, shape: [4]}, shape: {dtype: int64, data: [-1, -1]}}}
  - {name: reshape-to-minus-two, op: nn.reshape, expect: error, rules: [reshape.entry],
     inputs: {input: {dtype: fp32, shape: [4]}, shape: {dtype: int64, data: [-2, 2]}}}
  - {name: reshape-copies-no-axis, op: nn.reshape, expect: error, rules: [reshape.entry],
     inputs: {input: {dtype: fp32, shape: [4]}, shape: {dtype: int64, data: [4, 0]}}}
  - {name: reshape-infers-beside-zero, op: nn.reshape, attrs: {allow_zero: true}, expect: error, rules: [reshape.entry],
     inputs: {input: {dtype: fp32, shape: [0, 3]}, shape: {dtype: int64, data: [0, -1]}}}
  - {name: reshape-does-not-divide, op: nn.reshape, expect: error, rules: [reshape.size],
     inputs: {input: {dtype: fp32, shape: [5]}, shape: {dtype: int64, data: [2, -1]}}}
  - {name: reshape-loses-elements, op: nn.reshape, expect: error, rules: [reshape.size],
     inputs: {input: {dtype: fp32, shape: [5]}, shape: {dtype: int64, data: [2, 2]}}}
  - {name: reshape-to-unknown, op: nn.reshape, expect: conditional,
     inputs: {input: {dtype: fp32, shape: [4]}, shape: {dtype: int64, shape: [2]}}}
  - {name: flatten-after-the-last-axis, op: nn.flatten, attrs: {axis: 2}, inside: [axis.range],
     inputs: {input: {dtype: fp32, shape: [2, 3]}},
     outputs: {output: {dtype: fp32, shape: [6, 1]}}}
  - {name: flatten-from-the-end, op: nn.flatten, attrs: {axis: -1},
     inputs: {input: {dtype: fp32, shape: [2, 3, 4]}},
     outputs: {output: {dtype: fp32, shape: [6, 4]}}}
  - {name: flatten-past-the-axes, op: nn.flatten, attrs: {axis: 3}, expect: error, rules: [axis.range],
     inputs: {input: {dtype: fp32, shape: [2, 3]}}}

  # nn.permute takes the inverse of what nn.transpose takes.
  - {name: permute-as-arm-nn, <<: *permute, attrs: {perms: [1, 2, 0]},
     inputs: {input: {dtype: fp32, shape: [2, 1, 3], data: [0, 1, 2, 3, 4, 5]}},
     outputs: {output: {dtype: fp32, shape: [3, 2, 1], data: [0, 3, 1, 4, 2, 5]}}}
  - {name: transpose, <<: *transpose, attrs: {perms: [1, 2, 0]},
     inputs: {input: {dtype: fp32, shape: [2, 1, 3], data: [0, 1, 2, 3, 4, 5]}},
     outputs: {output: {dtype: fp32, shape: [1, 3, 2], data: [0, 3, 1, 4, 2, 5]}}}
  - {name: transpose-a-scalar, <<: *transpose,
     inputs: {input: {dtype: fp32, shape: [], data: [7]}},
     outputs: {output: {dtype: fp32, shape: [], data: [7]}}}
  - {name: permute-repeats, op: nn.permute, attrs: {perms: [1, 1]}, expect: error, rules: [transpose.repeated],
     inputs: {input: {dtype: fp32, shape: [2, 3]}}}

  # nn.pad.
  - {name: pad-reflect, <<: *pad, attrs: {mode: REFLECT},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, pads: {dtype: int64, data: [1, 2, 0, 5]}},
     outputs: {output: {dtype: fp32, data: [[6, 5, 4, 5, 6, 5, 4, 5, 6, 5], [3, 2, 1, 2, 3, 2, 1, 2, 3, 2], [6, 5, 4, 5,
       6, 5, 4, 5, 6, 5]]}}}
  - {name: pad-edge, <<: *pad, attrs: {mode: EDGE},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, pads: {dtype: int64, data: [1, 2, 0, 5]}},
     outputs: {output: {dtype: fp32, data: [[1, 1, 1, 2, 3, 3, 3, 3, 3, 3], [1, 1, 1, 2, 3, 3, 3, 3, 3, 3], [4, 4, 4, 5,
       6, 6, 6, 6, 6, 6]]}}}
  - {name: pad-wrap, <<: *pad, attrs: {mode: WRAP},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, pads: {dtype: int64, data: [1, 2, 0, 5]}},
     outputs: {output: {dtype: fp32, data: [[5, 6, 4, 5, 6, 4, 5, 6, 4, 5], [2, 3, 1, 2, 3, 1, 2, 3, 1, 2], [5, 6, 4, 5,
       6, 4, 5, 6, 4, 5]]}}}
  - {name: pad-symmetric, <<: *pad, attrs: {mode: SYMMETRIC},
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, pads: {dtype: int64, data: [1, 2, 0, 5]}},
     outputs: {output: {dtype: fp32, data: [[2, 1, 1, 2, 3, 3, 2, 1, 1, 2], [2, 1, 1, 2, 3, 3, 2, 1, 1, 2], [5, 4, 4, 5,
       6, 6, 5, 4, 4, 5]]}}}
  - {name: pad-some-axes, <<: *pad, inside: [pad.value],
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, pads: {dtype: int64, data: [1, 0]},
       pad_const: {dtype: fp32, shape: [], data: [9]}, axes: {dtype: int32, data: [-1]}},
     outputs: {output: {dtype: fp32, data: [[9, 1, 2, 3], [9, 4, 5, 6]]}}}
  - {name: pad-crops-and-fills, <<: *pad, attrs: {value: 7},
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [-1, 1]}},
     outputs: {output: {dtype: fp32, data: [2, 3, 7]}}}
  - {name: pad-crops-past-the-input, <<: *pad,
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [-4, 3]}},
     outputs: {output: {dtype: fp32, data: [0, 0]}}}
  - {name: pad-crops-everything, <<: *pad, inside: [pad.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [-1, -2]}},
     outputs: {output: {dtype: fp32, shape: [0], data: []}}}
  - {name: pad-crops-before-it-wraps, <<: *pad, attrs: {mode: WRAP},
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [-1, 3]}},
     outputs: {output: {dtype: fp32, data: [2, 3, 2, 3, 2]}}}
  - {name: pad-reflects-one-element, <<: *pad, attrs: {mode: REFLECT}, inside: [pad.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [2, -2]}},
     outputs: {output: {dtype: fp32, data: [1, 1, 1]}}}
  - {name: pad-fills-an-empty-input, <<: *pad,
     inputs: {input: {dtype: fp32, shape: [0], data: []}, pads: {dtype: int64, data: [1, 1]}},
     outputs: {output: {dtype: fp32, data: [0, 0]}}}
  - {name: pad-crops-too-much, op: nn.pad, expect: error, rules: [pad.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [-2, -2]}}}
  - {name: pad-has-no-edge, op: nn.pad, attrs: {mode: EDGE}, expect: error, rules: [pad.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [2, -3]}}}
  - {name: pad-short-pads, op: nn.pad, expect: error, rules: [layout.length],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [1]}}}
  - {name: pad-two-fills, op: nn.pad, attrs: {value: 2}, expect: error, rules: [pad.value],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, pads: {dtype: int64, data: [1, 1]}, pad_const: {dtype: fp32,
       shape: [], data: [1]}}}

  # nn.concat and nn.merger.
  - {name: concat-with-an-empty-input, <<: *concat, attrs: {axis: -1},
     inputs: {input1: [{dtype: fp32, data: [[1], [2]]}, {dtype: fp32, shape: [2, 0], data: []}, {dtype: fp32,
       data: [[3], [4]]}]},
     outputs: {output: {dtype: fp32, data: [[1, 3], [2, 4]]}}}
  - {name: concat-requantizes, <<: *concat, attrs: {axis: 0},
     inputs: {input1: [{dtype: uint8, data: [10, 14]}, {dtype: uint8, data: [3, 200]}], input1_scale: {dtype: fp32,
       data: [0.5, 2]}, input1_zp: {dtype: uint8, data: [10, 0]}, output_scale: {dtype: fp32, shape: [], data: [1]},
       output_zp: {dtype: uint8, shape: [], data: [5]}},
     outputs: {output: {dtype: uint8, data: [5, 7, 11, 255]}}}
  - {name: concat-requantizes-fp8, op: nn.concat, attrs: {axis: 0}, expect: error, rules: [quant.type],
     inputs: {input1: [{dtype: fp8e5m2, shape: [1]}], input1_scale: {dtype: fp32, shape: []},
       output_scale: {dtype: fp32, shape: []}}}
  - {name: concat-of-nothing, op: nn.concat, attrs: {axis: 0}, expect: error, rules: [argument.missing],
     outputs: {output: {dtype: fp32, shape: [1]}}}
  - {name: merger-first-wins, <<: *merger, attrs: {origins: [1, 2], shape: [5]},
     inputs: {input1: [{dtype: fp32, data: [1, 2]}, {dtype: fp32, data: [3, 4]}]},
     outputs: {output: {dtype: fp32, data: [0, 1, 2, 4, 0]}}}
  - {name: merger-fits, <<: *merger, attrs: {origins: [1], shape: [3]}, inside: [box.bounds],
     inputs: {input1: [{dtype: fp32, data: [1, 2]}]},
     outputs: {output: {dtype: fp32, data: [0, 1, 2]}}}
  - {name: merger-overhangs, op: nn.merger, attrs: {origins: [2], shape: [3]}, expect: error, rules: [box.bounds],
     inputs: {input1: [{dtype: fp32, shape: [2]}]}}
  - {name: merger-before-the-origin, op: nn.merger, attrs: {origins: [-1]}, expect: error, rules: [box.bounds],
     inputs: {input1: [{dtype: fp32, shape: [2]}]}}
  - {name: merger-short-origins, op: nn.merger, attrs: {origins: [0]}, expect: error, rules: [layout.length],
     inputs: {input1: [{dtype: fp32, shape: [2]}, {dtype: fp32, shape: [2]}]}}
  - {name: merger-of-two-ranks, op: nn.merger, attrs: {origins: [0, 2]}, expect: error, rules: [concat.rank],
     inputs: {input1: [{dtype: fp32, shape: [2]}, {dtype: fp32, shape: [2, 1]}]}}

  # nn.split and nn.splitter.
  - {name: split-by-sizes, <<: *split, attrs: {axis: -1}, inside: [split.size, split.count],
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}, sizes: {dtype: int64, data: [2, 0, 1]}},
     outputs: {output: [{dtype: fp32, data: [[1, 2], [4, 5]]}, {dtype: fp32, shape: [2, 0], data: []}, {dtype: fp32,
       data: [[3], [6]]}]}}
  - {name: split-last-is-smaller, <<: *split, attrs: {num_outputs: 2}, inside: [split.count],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}},
     outputs: {output: [{dtype: fp32, data: [1, 2]}, {dtype: fp32, data: [3]}]}}
  - {name: split-unevenly, op: nn.split, expect: error, rules: [split.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}]}}
  - {name: split-leaves-no-last, op: nn.split, attrs: {num_outputs: 4}, expect: error, rules: [split.size],
     inputs: {input: {dtype: fp32, shape: [5]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}, {dtype: fp32}, {dtype: fp32}]}}
  - {name: split-sizes-fall-short, op: nn.split, expect: error, rules: [split.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, sizes: {dtype: int64, data: [1, 1]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}]}}
  - {name: split-negative-size, op: nn.split, expect: error, rules: [split.size],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, sizes: {dtype: int64, data: [4, -1]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}]}}
  - {name: split-too-few-sizes, op: nn.split, expect: error, rules: [split.count],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, sizes: {dtype: int64, data: [3]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}]}}
  - {name: split-miscounts, op: nn.split, attrs: {num_outputs: 3}, expect: error, rules: [split.count],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}]}}
  - {name: split-two-ways, op: nn.split, attrs: {num_outputs: 2}, expect: error, rules: [split.count],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}, sizes: {dtype: int64, data: [2, 1]}},
     outputs: {output: [{dtype: fp32}, {dtype: fp32}]}}
  - {name: splitter-boxes-overlap, <<: *splitter, attrs: {origins: [0, 0, 1, 1], sizes: [2, 2, 1, 2]},
       inside: [box.bounds],
     inputs: {input: {dtype: fp32, data: [[1, 2, 3], [4, 5, 6]]}},
     outputs: {output: [{dtype: fp32, data: [[1, 2], [4, 5]]}, {dtype: fp32, data: [[5, 6]]}]}}
  - {name: splitter-overhangs, op: nn.splitter, attrs: {origins: [2], sizes: [2]}, expect: error, rules: [box.bounds],
     inputs: {input: {dtype: fp32, data: [1, 2, 3]}},
     outputs: {output: [{dtype: fp32}]}}
