# The keys that case files have gained since release 0.1.0. Never edit this folder once it is released.
version: 1
source: The rule and the shape are TOSA 1.0.2's; the lines of a report are the manual's.
cases:
  - name: report
    op: tosa.abs
    inputs: {input1: {dtype: fp32, shape: [2]}}
    outputs: {output: {dtype: fp32, shape: [3]}}
    expect: error
    says: ["[output.shape]", "output is [3]"]
    omits: PRO-INT
  - name: placed
    note: These inputs are not a device's.
    target: target.yaml
    op: nn.relu
    inputs: {input: {dtype: fp32, shape: [2], data: [-1, 2]}}
    outputs: {output: {dtype: fp32, shape: [2], data: [0, 2]}}
  - name: block-scaled
    op: tosa.cast
    tosa_version: "1.1"
    inputs: {input: {dtype: mxfp4, shape: [32], fill: 1.5, scales: 4}}
    outputs: {output: {dtype: fp32, shape: [32], fill: 6}}
