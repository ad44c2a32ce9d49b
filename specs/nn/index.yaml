# nn.gather and nn.nonzero.
#
# Expected values follow from the text of ONNX's Gather and NonZero; tests/expected/families/index.py recomputes them.
cases:
  # Every operator in every type.
  - name: every-fp32
    tolerance: exact
    inputs: {x: {dtype: fp32, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: fp32, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: &every
      nodes:
        - {op: nn.gather, inputs: [x, {dtype: int64, data: [1]}], outputs: [row]}
        - {op: nn.nonzero, inputs: [x], outputs: [places]}
  - name: every-fp16
    tolerance: exact
    inputs: {x: {dtype: fp16, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: fp16, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-bf16
    tolerance: exact
    inputs: {x: {dtype: bf16, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: bf16, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-fp64
    tolerance: exact
    inputs: {x: {dtype: fp64, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: fp64, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-uint8
    tolerance: exact
    inputs: {x: {dtype: uint8, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: uint8, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-int8
    tolerance: exact
    inputs: {x: {dtype: int8, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: int8, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-int16
    tolerance: exact
    inputs: {x: {dtype: int16, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: int16, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-uint16
    tolerance: exact
    inputs: {x: {dtype: uint16, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: uint16, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-int32
    tolerance: exact
    inputs: {x: {dtype: int32, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: int32, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-int64
    tolerance: exact
    inputs: {x: {dtype: int64, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: int64, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-bool
    tolerance: exact
    inputs: {x: {dtype: bool, data: [[true, false], [true, false]]}}
    outputs:
      row: {dtype: bool, data: [[true, false]]}
      places: {dtype: int64, data: [[0, 1], [0, 0]]}
    graph: *every
  - name: every-int4
    tolerance: exact
    inputs: {x: {dtype: int4, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: int4, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-fp8e4m3
    tolerance: exact
    inputs: {x: {dtype: fp8e4m3, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: fp8e4m3, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every
  - name: every-fp8e5m2
    tolerance: exact
    inputs: {x: {dtype: fp8e5m2, data: [[1, 0], [3, 4]]}}
    outputs:
      row: {dtype: fp8e5m2, data: [[3, 4]]}
      places: {dtype: int64, data: [[0, 1, 1], [0, 0, 1]]}
    graph: *every

  - name: gather-from-either-end
    op: nn.gather
    attrs: {axis: -1}
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: int32, data: [[-3, 2]]}}
    outputs: {output: {dtype: int8, data: [[[1, 3]], [[4, 6]]]}}
    inside: [gather.index]
    tolerance: exact
  - name: gather-one-drops-the-axis
    op: nn.gather
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: int64, shape: [], data: [1]}}
    outputs: {output: {dtype: int8, data: [4, 5, 6]}}
    tolerance: exact
  - name: gather-none
    op: nn.gather
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: int64, shape: [0], data: []}}
    outputs: {output: {dtype: int8, shape: [0, 3], data: []}}
    tolerance: exact
  - name: gather-past-the-end
    op: nn.gather
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: int64, data: [2]}}
    expect: unpredictable
    rules: [gather.index]
  - name: gather-before-the-start
    op: nn.gather
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: int64, data: [-3]}}
    expect: unpredictable
    rules: [gather.index]
  - name: gather-by-floats
    op: nn.gather
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: fp32, shape: [1]}}
    expect: error
    rules: [type.combination]
  - name: gather-on-no-axis
    op: nn.gather
    attrs: {axis: 2}
    inputs: {input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}, indices: {dtype: int64, data: [0]}}
    expect: error
    rules: [axis.range]
  - name: gather-to-the-highest-rank
    op: nn.gather
    inputs:
      input: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
      indices: {dtype: int64, shape: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    inside: [operand.rank]
  - name: gather-past-the-highest-rank
    op: nn.gather
    inputs:
      input: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
      indices: {dtype: int64, shape: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expect: error
    rules: [operand.rank]
  - name: nonzero-counts-nan-but-not-minus-zero
    op: nn.nonzero
    inputs: {input: {dtype: fp32, data: [-0.0, .nan, 0, 1.0e-45]}}
    outputs: {output: {dtype: int64, data: [[1, 3]]}}
    tolerance: exact
  - name: nonzero-of-zeros
    op: nn.nonzero
    inputs: {input: {dtype: fp32, data: [[0, 0]]}}
    outputs: {output: {dtype: int64, shape: [2, 0], data: []}}
    tolerance: exact
  - name: nonzero-of-a-scalar
    op: nn.nonzero
    inputs: {input: {dtype: fp32, shape: [], data: [7]}}
    outputs: {output: {dtype: int64, shape: [0, 1], data: []}}
    tolerance: exact
  - name: nonzero-finds-another-number-than-declared
    op: nn.nonzero
    inputs: {input: {dtype: fp32, data: [1, 0, 1]}}
    outputs: {output: {dtype: int64, shape: [1, 3]}}
    expect: error
    rules: [output.shape]
