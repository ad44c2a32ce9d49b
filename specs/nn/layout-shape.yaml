# nn.shape, nn.unsqueeze and nn.slice.
#
# Expected values follow from the text of ONNX's Shape, Unsqueeze and Slice; tests/expected/families/layout.py recomputes
# them.
cases:
  # Every operator in every type.
  - name: every-fp32
    tolerance: exact
    inputs: {x: {dtype: fp32, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: fp32, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: fp32, data: [[3, 4]]}
    graph: &every
      nodes:
        - {op: nn.shape, inputs: [x], outputs: [sizes]}
        - {op: nn.unsqueeze, inputs: [x, {dtype: int64, data: [1]}], outputs: [higher]}
        - {op: nn.slice, inputs: [x, {dtype: int64, data: [1]}, {dtype: int64, data: [2]}], outputs: [last]}
  - name: every-fp16
    tolerance: exact
    inputs: {x: {dtype: fp16, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: fp16, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: fp16, data: [[3, 4]]}
    graph: *every
  - name: every-bf16
    tolerance: exact
    inputs: {x: {dtype: bf16, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: bf16, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: bf16, data: [[3, 4]]}
    graph: *every
  - name: every-fp64
    tolerance: exact
    inputs: {x: {dtype: fp64, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: fp64, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: fp64, data: [[3, 4]]}
    graph: *every
  - name: every-uint8
    tolerance: exact
    inputs: {x: {dtype: uint8, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: uint8, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: uint8, data: [[3, 4]]}
    graph: *every
  - name: every-int8
    tolerance: exact
    inputs: {x: {dtype: int8, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: int8, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: int8, data: [[3, 4]]}
    graph: *every
  - name: every-int16
    tolerance: exact
    inputs: {x: {dtype: int16, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: int16, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: int16, data: [[3, 4]]}
    graph: *every
  - name: every-uint16
    tolerance: exact
    inputs: {x: {dtype: uint16, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: uint16, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: uint16, data: [[3, 4]]}
    graph: *every
  - name: every-int32
    tolerance: exact
    inputs: {x: {dtype: int32, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: int32, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: int32, data: [[3, 4]]}
    graph: *every
  - name: every-int64
    tolerance: exact
    inputs: {x: {dtype: int64, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: int64, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: int64, data: [[3, 4]]}
    graph: *every
  - name: every-bool
    tolerance: exact
    inputs: {x: {dtype: bool, data: [[true, false], [true, false]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: bool, data: [[[true, false]], [[true, false]]]}
      last: {dtype: bool, data: [[true, false]]}
    graph: *every
  - name: every-int4
    tolerance: exact
    inputs: {x: {dtype: int4, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: int4, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: int4, data: [[3, 4]]}
    graph: *every
  - name: every-fp8e4m3
    tolerance: exact
    inputs: {x: {dtype: fp8e4m3, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: fp8e4m3, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: fp8e4m3, data: [[3, 4]]}
    graph: *every
  - name: every-fp8e5m2
    tolerance: exact
    inputs: {x: {dtype: fp8e5m2, data: [[1, 0], [3, 4]]}}
    outputs:
      sizes: {dtype: int64, data: [2, 2]}
      higher: {dtype: fp8e5m2, data: [[[1, 0]], [[3, 4]]]}
      last: {dtype: fp8e5m2, data: [[3, 4]]}
    graph: *every

  - name: shape-of-some-axes
    op: nn.shape
    attrs: {start: 1, end: -1}
    inputs: {input: {dtype: fp32, shape: [2, 3, 4, 5], fill: 0}}
    outputs: {output: {dtype: int64, data: [3, 4]}}
    tolerance: exact
  - name: shape-clamps-its-axes
    op: nn.shape
    attrs: {start: -3, end: 3}
    inputs: {input: {dtype: fp32, shape: [2, 3], fill: 0}}
    outputs: {output: {dtype: int64, data: [2, 3]}}
    tolerance: exact
  - name: shape-from-after-its-end
    op: nn.shape
    attrs: {start: 2, end: 0}
    inputs: {input: {dtype: fp32, shape: [2, 3], fill: 0}}
    outputs: {output: {dtype: int64, shape: [0], data: []}}
    tolerance: exact
  - name: shape-from-the-last-axis
    op: nn.shape
    attrs: {start: -1}
    inputs: {input: {dtype: fp32, shape: [2, 3], fill: 0}}
    outputs: {output: {dtype: int64, data: [3]}}
    tolerance: exact
  - name: unsqueeze-counts-in-the-output
    op: nn.unsqueeze
    inputs: {input: {dtype: fp32, shape: [2, 3]}, axes: {dtype: int64, data: [-1, 0]}}
    outputs: {output: {dtype: fp32, shape: [1, 2, 3, 1]}}
    inside: [axis.range, axis.repeated]
  - name: unsqueeze-takes-a-scalar # as ONNX's own function bodies give it
    op: nn.unsqueeze
    inputs: {input: {dtype: fp32, shape: [2]}, axes: {dtype: int64, shape: [], data: [1]}}
    outputs: {output: {dtype: fp32, shape: [2, 1]}}
  - name: unsqueeze-past-the-output
    op: nn.unsqueeze
    inputs: {input: {dtype: fp32, shape: [2, 3]}, axes: {dtype: int64, data: [3]}}
    expect: error
    rules: [axis.range]
  - name: unsqueeze-twice
    op: nn.unsqueeze
    inputs: {input: {dtype: fp32, shape: [2, 3]}, axes: {dtype: int64, data: [1, -3]}}
    expect: error
    rules: [axis.repeated]
  - name: unsqueeze-to-the-highest-rank
    op: nn.unsqueeze
    inputs:
      input: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
      axes: {dtype: int64, data: [0]}
    inside: [layout.length]
  - name: unsqueeze-past-the-highest-rank
    op: nn.unsqueeze
    inputs:
      input: {dtype: fp32, shape: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
      axes: {dtype: int64, data: [0, 1]}
    expect: error
    rules: [layout.length]
  - name: unsqueeze-on-unknown-axes
    op: nn.unsqueeze
    inputs: {input: {dtype: fp32, shape: [2, 3]}, axes: {dtype: int64, shape: [1]}}
    expect: conditional
    rules: [axis.range]
  - name: slice-counts-from-the-end
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [-4]}
      ends: {dtype: int64, data: [-1]}
    outputs: {output: {dtype: int8, shape: [3], data: [2, 3, 4]}}
    tolerance: exact
  - name: slice-from-the-first-by-its-negative-index
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [-6]}
      ends: {dtype: int64, data: [2]}
    outputs: {output: {dtype: int8, shape: [2], data: [0, 1]}}
    tolerance: exact
  - name: slice-clamps
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [-100]}
      ends: {dtype: int64, data: [9223372036854775807]}
      steps: {dtype: int64, data: [2]}
    outputs: {output: {dtype: int8, shape: [3], data: [0, 2, 4]}}
    tolerance: exact
  - name: slice-backwards
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [9223372036854775807]}
      ends: {dtype: int64, data: [-9223372036854775808]}
      steps: {dtype: int64, data: [-1]}
    outputs: {output: {dtype: int8, shape: [6], data: [5, 4, 3, 2, 1, 0]}}
    inside: [slice.step]
    tolerance: exact
  - name: slice-backwards-stops-before-its-end
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [4]}
      ends: {dtype: int64, data: [0]}
      steps: {dtype: int64, data: [-2]}
    outputs: {output: {dtype: int8, shape: [2], data: [4, 2]}}
    tolerance: exact
  - name: slice-backwards-from-before-the-first
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [-100]}
      ends: {dtype: int64, data: [-100]}
      steps: {dtype: int64, data: [-1]}
    outputs: {output: {dtype: int8, shape: [1], data: [0]}}
    tolerance: exact
  - name: slice-by-the-longest-step
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [5]}
      ends: {dtype: int64, data: [-7]}
      steps: {dtype: int64, data: [-9223372036854775808]}
    outputs: {output: {dtype: int8, shape: [1], data: [5]}}
    tolerance: exact
  - name: slice-of-nothing
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [4]}
      ends: {dtype: int64, data: [2]}
      steps: {dtype: int64, data: [1]}
    outputs: {output: {dtype: int8, shape: [0], data: []}}
    inside: [slice.step]
    tolerance: exact
  - name: slice-by-0
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [0, 1, 2, 3, 4, 5]}
      starts: {dtype: int64, data: [0]}
      ends: {dtype: int64, data: [2]}
      steps: {dtype: int64, data: [0]}
    expect: error
    rules: [slice.step]
  - name: slice-on-listed-axes
    op: nn.slice
    inputs:
      input: {dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}
      starts: {dtype: int32, data: [1, 1]}
      ends: {dtype: int32, data: [3, 2]}
      axes: {dtype: int32, data: [-1, 0]}
    outputs: {output: {dtype: int8, data: [[5, 6]]}}
    inside: [layout.length]
    tolerance: exact
  - name: slice-with-more-starts-than-axes
    op: nn.slice
    inputs:
      input: {dtype: fp32, shape: [4]}
      starts: {dtype: int64, data: [0, 0]}
      ends: {dtype: int64, data: [1, 1]}
    expect: error
    rules: [layout.length]
  - name: slice-with-fewer-ends
    op: nn.slice
    inputs:
      input: {dtype: fp32, shape: [4, 4]}
      starts: {dtype: int64, data: [0, 0]}
      ends: {dtype: int64, data: [1]}
    expect: error
    rules: [layout.length]
  - name: slice-at-a-float
    op: nn.slice
    inputs: {input: {dtype: fp32, shape: [4]}, starts: {dtype: fp32, data: [0]}, ends: {dtype: int64, data: [1]}}
    expect: error
    rules: [type.combination]
  - name: slice-on-unknown-axes
    op: nn.slice
    inputs:
      input: {dtype: fp32, shape: [4, 4]}
      starts: {dtype: int64, data: [0]}
      ends: {dtype: int64, data: [1]}
      axes: {dtype: int64, shape: [1]}
    expect: conditional
    rules: [axis.range]
  - name: slice-to-the-end-keeps-a-name
    op: nn.slice
    inputs:
      input: {dtype: fp32, shape: [N, 4]}
      starts: {dtype: int64, data: [0]}
      ends: {dtype: int64, data: [9223372036854775807]}
    outputs: {output: {dtype: fp32, shape: [N, 4]}}
  - name: slice-back-to-the-start-keeps-a-name
    op: nn.slice
    inputs:
      input: {dtype: fp32, shape: [N, 4]}
      starts: {dtype: int64, data: [-1]}
      ends: {dtype: int64, data: [-9223372036854775808]}
      steps: {dtype: int64, data: [-1]}
    outputs: {output: {dtype: fp32, shape: [N, 4]}}
  - name: slice-with-more-steps
    op: nn.slice
    inputs:
      input: {dtype: fp32, shape: [4, 4]}
      starts: {dtype: int64, data: [0]}
      ends: {dtype: int64, data: [1]}
      steps: {dtype: int64, data: [1, 1]}
    expect: error
    rules: [layout.length]
  - name: shape-that-ends-at-0-is-empty
    op: nn.shape
    attrs: {end: 0}
    inputs: {input: {dtype: fp32, shape: [2, 3]}}
    outputs: {output: {dtype: int64, shape: [0]}}
  - name: unsqueeze-names-the-rank-of-its-output
    op: nn.unsqueeze
    inputs: {input: {dtype: fp32, shape: [2]}, axes: {dtype: int64, data: [2]}}
    expect: error
    rules: [axis.range]
    says: ["axes holds 2, but the output has rank 2"]
