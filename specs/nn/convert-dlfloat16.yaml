source: >-
  The format's definition. The values of from-fp32 are those of onnx-mlir's software converter (DLF16Conversion.hpp).
defs:
  - &cast {op: nn.cast, tolerance: exact}
  - &to {<<: *cast, attrs: {out_type: dlfloat16}}
  - &held {input: {dtype: dlfloat16, data: [1.001953125, -1026, 65536, 0x1.008p-31, .nan]}}
cases:
  - {name: from-fp32, <<: *to,
     inputs: {input: {dtype: fp32, data: [1, -2, 0.1, 0x1.004p0, 1025, 65504, 8577351168, 8577351680, 0x1p-31, -.inf]}},
     outputs: {output: {dtype: dlfloat16, data: [1, -2, 0.0999755859375, 0x1.008p0, 1026, 65536, 8573157376, .nan, 0, .nan]}}}
  - {name: from-fp64-rounds-once, <<: *to,
     inputs: {input: {dtype: fp64, data: [0x1.003fffffffp0, 0x1.004p0, -0x1.004p0, -1e-300]}},
     outputs: {output: {dtype: dlfloat16, data: [1, 0x1.008p0, -0x1.008p0, -0.0]}}}
  - {name: from-fp16, <<: *to, inputs: {input: {dtype: fp16, data: [1025, 65504, 0x1p-24, .inf]}},
     outputs: {output: {dtype: dlfloat16, data: [1026, 65536, 0x1p-24, .nan]}}}
  - {name: from-bf16, <<: *to, inputs: {input: {dtype: bf16, data: [3, 0x1p33, 0x1p-31]}},
     outputs: {output: {dtype: dlfloat16, data: [3, .nan, 0]}}}
  - {name: ties-up, <<: *cast, attrs: {out_type: dlfloat16, ties: UP}, inputs: {input: {dtype: fp32, data: [1025, -1025]}},
     outputs: {output: {dtype: dlfloat16, data: [1026, -1024]}}}
  - {name: to-fp32, <<: *cast, inputs: *held,
     outputs: {output: {dtype: fp32, data: [1.001953125, -1026, 65536, 0x1.008p-31, .nan]}}}
  - {name: to-fp64, <<: *cast, inputs: *held,
     outputs: {output: {dtype: fp64, data: [1.001953125, -1026, 65536, 0x1.008p-31, .nan]}}}
  - {name: to-fp16, <<: *cast, inputs: *held, outputs: {output: {dtype: fp16, data: [1.001953125, -1026, .inf, 0, .nan]}}}
  - {name: to-bf16, <<: *cast, inputs: *held, outputs: {output: {dtype: bf16, data: [1, -1024, 65536, 0x1p-31, .nan]}}}
