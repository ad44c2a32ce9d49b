# nn.quantize and nn.dequantize.
#
# tests/expected/families/convert.py recomputes the expected values, from docs/concepts/quantization.md. Verdicts and
# shapes were reasoned from ONNX's operator text and the formulas of Arm NN and Compute Library.
cases:
  # nn.quantize: each type row.
  - {name: quantize-fp32-uint8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint8, shape: [], data: 3}},
     outputs: {output: {dtype: uint8, shape: [5], data: [5, 0, 46, 255, 0]}}}
  - {name: quantize-fp32-int8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int8, shape: [], data: 3}},
     outputs: {output: {dtype: int8, shape: [5], data: [5, -4, 46, 127, -128]}}}
  - {name: quantize-fp32-uint16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint16, shape: [], data: 3}},
     outputs: {output: {dtype: uint16, shape: [5], data: [5, 0, 46, 65535, 0]}}}
  - {name: quantize-fp32-int16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int16, shape: [], data: 3}},
     outputs: {output: {dtype: int16, shape: [5], data: [5, -4, 46, 32767, -32768]}}}
  - {name: quantize-fp32-int4, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int4, shape: [], data: 3}},
     outputs: {output: {dtype: int4, shape: [5], data: [5, -4, 7, 7, -8]}}}
  - {name: quantize-fp32-int32, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int32, shape: [], data: 3}},
     outputs: {output: {dtype: int32, shape: [5], data: [5, -4, 46, 112350, -112344]}}}
  - {name: quantize-fp32-fp8e4m3, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e4m3, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [2.25, -7, 44, 448, -448]}}}
  - {name: quantize-fp32-fp8e5m2, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e5m2, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e5m2, shape: [5], data: [2.5, -7, 40, 57344, -57344]}}}
  - {name: quantize-fp16-uint8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint8, shape: [], data: 3}},
     outputs: {output: {dtype: uint8, shape: [5], data: [5, 0, 46, 255, 0]}}}
  - {name: quantize-fp16-int8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int8, shape: [], data: 3}},
     outputs: {output: {dtype: int8, shape: [5], data: [5, -4, 46, 127, -128]}}}
  - {name: quantize-fp16-uint16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint16, shape: [], data: 3}},
     outputs: {output: {dtype: uint16, shape: [5], data: [5, 0, 46, 65535, 0]}}}
  - {name: quantize-fp16-int16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int16, shape: [], data: 3}},
     outputs: {output: {dtype: int16, shape: [5], data: [5, -4, 46, 32767, -32768]}}}
  - {name: quantize-fp16-int4, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int4, shape: [], data: 3}},
     outputs: {output: {dtype: int4, shape: [5], data: [5, -4, 7, 7, -8]}}}
  - {name: quantize-fp16-int32, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int32, shape: [], data: 3}},
     outputs: {output: {dtype: int32, shape: [5], data: [5, -4, 46, 112350, -112344]}}}
  - {name: quantize-fp16-fp8e4m3, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e4m3, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [2.25, -7, 44, 448, -448]}}}
  - {name: quantize-fp16-fp8e5m2, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e5m2, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e5m2, shape: [5], data: [2.5, -7, 40, 57344, -57344]}}}
  - {name: quantize-bf16-uint8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint8, shape: [], data: 3}},
     outputs: {output: {dtype: uint8, shape: [5], data: [5, 0, 46, 255, 0]}}}
  - {name: quantize-bf16-int8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int8, shape: [], data: 3}},
     outputs: {output: {dtype: int8, shape: [5], data: [5, -4, 46, 127, -128]}}}
  - {name: quantize-bf16-uint16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint16, shape: [], data: 3}},
     outputs: {output: {dtype: uint16, shape: [5], data: [5, 0, 46, 65535, 0]}}}
  - {name: quantize-bf16-int16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int16, shape: [], data: 3}},
     outputs: {output: {dtype: int16, shape: [5], data: [5, -4, 46, 32767, -32768]}}}
  - {name: quantize-bf16-int4, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int4, shape: [], data: 3}},
     outputs: {output: {dtype: int4, shape: [5], data: [5, -4, 7, 7, -8]}}}
  - {name: quantize-bf16-int32, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int32, shape: [], data: 3}},
     outputs: {output: {dtype: int32, shape: [5], data: [5, -4, 46, 112350, -112344]}}}
  - {name: quantize-bf16-fp8e4m3, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e4m3, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [2.25, -7, 44, 448, -448]}}}
  - {name: quantize-bf16-fp8e5m2, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: bf16, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e5m2, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e5m2, shape: [5], data: [2.5, -7, 40, 57344, -57344]}}}
  - {name: quantize-fp64-uint8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint8, shape: [], data: 3}},
     outputs: {output: {dtype: uint8, shape: [5], data: [5, 0, 46, 255, 0]}}}
  - {name: quantize-fp64-int8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int8, shape: [], data: 3}},
     outputs: {output: {dtype: int8, shape: [5], data: [5, -4, 46, 127, -128]}}}
  - {name: quantize-fp64-uint16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint16, shape: [], data: 3}},
     outputs: {output: {dtype: uint16, shape: [5], data: [5, 0, 46, 65535, 0]}}}
  - {name: quantize-fp64-int16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int16, shape: [], data: 3}},
     outputs: {output: {dtype: int16, shape: [5], data: [5, -4, 46, 32767, -32768]}}}
  - {name: quantize-fp64-int4, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int4, shape: [], data: 3}},
     outputs: {output: {dtype: int4, shape: [5], data: [5, -4, 7, 7, -8]}}}
  - {name: quantize-fp64-int32, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int32, shape: [], data: 3}},
     outputs: {output: {dtype: int32, shape: [5], data: [5, -4, 46, 112350, -112344]}}}
  - {name: quantize-fp64-fp8e4m3, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e4m3, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [2.25, -7, 44, 448, -448]}}}
  - {name: quantize-fp64-fp8e5m2, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp64, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e5m2, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e5m2, shape: [5], data: [2.5, -7, 40, 57344, -57344]}}}
  - {name: quantize-int32-uint8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint8, shape: [], data: 3}},
     outputs: {output: {dtype: uint8, shape: [5], data: [5, 0, 46, 255, 0]}}}
  - {name: quantize-int32-int8, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int8, shape: [], data: 3}},
     outputs: {output: {dtype: int8, shape: [5], data: [5, -4, 46, 127, -128]}}}
  - {name: quantize-int32-uint16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: uint16, shape: [], data: 3}},
     outputs: {output: {dtype: uint16, shape: [5], data: [5, 0, 46, 65535, 0]}}}
  - {name: quantize-int32-int16, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int16, shape: [], data: 3}},
     outputs: {output: {dtype: int16, shape: [5], data: [5, -4, 46, 32767, -32768]}}}
  - {name: quantize-int32-int4, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int4, shape: [], data: 3}},
     outputs: {output: {dtype: int4, shape: [5], data: [5, -4, 7, 7, -8]}}}
  - {name: quantize-int32-int32, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: int32, shape: [], data: 3}},
     outputs: {output: {dtype: int32, shape: [5], data: [5, -4, 46, 112350, -112344]}}}
  - {name: quantize-int32-fp8e4m3, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e4m3, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [2.25, -7, 44, 448, -448]}}}
  - {name: quantize-int32-fp8e5m2, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [5], data: [1, -3, 19, 49152, -49152]},
       output_scale: {dtype: fp32, shape: [], data: 0.4375}, output_zp: {dtype: fp8e5m2, shape: [], data: 0}},
     outputs: {output: {dtype: fp8e5m2, shape: [5], data: [2.5, -7, 40, 57344, -57344]}}}

  # nn.quantize: rounding and granularity.
  - {name: quantize-ties-away, op: nn.quantize, tolerance: exact, attrs: {ties: AWAY},
     inputs: {input: {dtype: fp32, shape: [5], data: [0.5, -0.5, -1.5, 0.75, -0.75]},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 1}},
     outputs: {output: {dtype: int8, shape: [5], data: [2, 0, -1, 2, 0]}}}
  - {name: quantize-ties-up, op: nn.quantize, tolerance: exact, attrs: {ties: UP},
     inputs: {input: {dtype: fp32, shape: [5], data: [0.5, -0.5, -1.5, 0.75, -0.75]},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 1}},
     outputs: {output: {dtype: int8, shape: [5], data: [2, 1, 0, 2, 0]}}}
  - {name: quantize-ties-truncate, op: nn.quantize, tolerance: exact, attrs: {ties: TRUNCATE},
     inputs: {input: {dtype: fp32, shape: [5], data: [0.5, -0.5, -1.5, 0.75, -0.75]},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 1}},
     outputs: {output: {dtype: int8, shape: [5], data: [1, 1, 0, 1, 1]}}}
  - {name: quantize-any-rounding-takes-either-side, op: nn.quantize,
     inputs: {input: {dtype: fp32, shape: [5], data: [0.5, -0.5, -1.5, 0.75, -0.75]},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 1}},
     outputs: {output: {dtype: int8, shape: [5], data: [2, 0, 0, 2, 0]}}}
  - {name: quantize-nan-gives-zp, op: nn.quantize, tolerance: exact,
     inputs: {input: {dtype: fp32, shape: [3], data: [.nan, .inf, -.inf]},
       output_scale: {dtype: fp32, shape: [], data: 1}, output_zp: {dtype: int8, shape: [], data: 1}},
     outputs: {output: {dtype: int8, shape: [3], data: [1, 127, -128]}}}
  - {name: quantize-divides-in-the-scale-type, op: nn.quantize, tolerance: exact, attrs: {ties: EVEN},
     inputs: {input: {dtype: fp32, shape: [1], data: [2049]}, output_scale: {dtype: fp16, shape: [], data: 1},
       output_zp: {dtype: int16, shape: [], data: 0}},
     outputs: {output: {dtype: int16, shape: [1], data: [2048]}}}
  - {name: quantize-precision, op: nn.quantize, tolerance: exact, attrs: {precision: fp32},
     inputs: {input: {dtype: fp32, shape: [1], data: [2049]}, output_scale: {dtype: fp16, shape: [], data: 1},
       output_zp: {dtype: int16, shape: [], data: 0}},
     outputs: {output: {dtype: int16, shape: [1], data: [2049]}}}
  - {name: quantize-e4m3-saturates, op: nn.quantize, tolerance: exact, inside: [quant.float_ties],
     attrs: {output_type: fp8e4m3, ties: EVEN},
     inputs: {input: {dtype: fp32, shape: [5], data: [-0.0, 464, 480, .inf, .nan]},
       output_scale: {dtype: fp32, shape: [], data: 1}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [-0.0, 448, 448, 448, .nan]}}}
  - {name: quantize-e4m3-overflows, op: nn.quantize, tolerance: exact, attrs: {saturate: false},
     inputs: {input: {dtype: fp32, shape: [5], data: [-0.0, 464, 480, .inf, .nan]},
       output_scale: {dtype: fp32, shape: [], data: 1}},
     outputs: {output: {dtype: fp8e4m3, shape: [5], data: [-0.0, 448, .nan, .nan, .nan]}}}
  - {name: quantize-e5m2-overflows, op: nn.quantize, tolerance: exact, attrs: {saturate: false},
     inputs: {input: {dtype: fp32, shape: [2], data: [57344, -65536]}, output_scale: {dtype: fp32, shape: [], data: 1}},
     outputs: {output: {dtype: fp8e5m2, shape: [2], data: [57344, -.inf]}}}
  - {name: quantize-per-axis, op: nn.quantize, tolerance: exact, attrs: {axis: -2},
     inputs: {input: {dtype: fp32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]},
       output_scale: {dtype: fp32, shape: [2], data: [0.5, 2]}, output_zp: {dtype: uint8, shape: [2], data: [10, 100]}},
     outputs: {output: {dtype: uint8, shape: [2, 2, 2], data: [12, 14, 102, 102, 20, 22, 104, 104]}}}
  - {name: quantize-short-last-block, op: nn.quantize, tolerance: exact, attrs: {axis: 0, block_size: 2},
     inputs: {input: {dtype: fp32, shape: [3, 2], data: [1, 2, 3, 4, 5, 6]},
       output_scale: {dtype: fp32, shape: [2, 2], data: [1, 2, -1, 0.5]},
       output_zp: {dtype: int4, shape: [2, 2], data: [0, 1, 2, -8]}},
     outputs: {output: {dtype: int4, shape: [3, 2], data: [1, 2, 3, 3, -3, 4]}}}
  - {name: quantize-blocks-of-one, op: nn.quantize, tolerance: exact, inside: [quant.block_size],
     attrs: {block_size: 1},
     inputs: {input: {dtype: fp32, shape: [1, 2], data: [1, 2]},
       output_scale: {dtype: fp32, shape: [1, 2], data: [1, 0.5]},
       output_zp: {dtype: int8, shape: [1, 2], data: [0, 1]}},
     outputs: {output: {dtype: int8, shape: [1, 2], data: [1, 5]}}}

  # nn.dequantize.
  - {name: dequantize-uint8, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: uint8, shape: [3], data: [0, 3, 255]}, input_scale: {dtype: fp32, shape: [], data: 0.375},
       input_zp: {dtype: uint8, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-0.75, 0.375, 94.875]}}}
  - {name: dequantize-int8, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: int8, shape: [3], data: [-128, 3, 127]},
       input_scale: {dtype: fp32, shape: [], data: 0.375}, input_zp: {dtype: int8, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-48.75, 0.375, 46.875]}}}
  - {name: dequantize-uint16, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: uint16, shape: [3], data: [0, 3, 65535]},
       input_scale: {dtype: fp32, shape: [], data: 0.375}, input_zp: {dtype: uint16, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-0.75, 0.375, 24574.875]}}}
  - {name: dequantize-int16, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: int16, shape: [3], data: [-32768, 3, 32767]},
       input_scale: {dtype: fp32, shape: [], data: 0.375}, input_zp: {dtype: int16, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-12288.75, 0.375, 12286.875]}}}
  - {name: dequantize-int4, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: int4, shape: [3], data: [-8, 3, 7]}, input_scale: {dtype: fp32, shape: [], data: 0.375},
       input_zp: {dtype: int4, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-3.75, 0.375, 1.875]}}}
  - {name: dequantize-int32, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: int32, shape: [3], data: [-2147483648, 3, 2147483647]},
       input_scale: {dtype: fp32, shape: [], data: 0.375}, input_zp: {dtype: int32, shape: [], data: 0}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-805306368, 1.125, 805306368]}}}
  - {name: dequantize-fp8e4m3, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: fp8e4m3, shape: [3], data: [-448, 0.25, 2]},
       input_scale: {dtype: fp32, shape: [], data: 0.375}, input_zp: {dtype: fp8e4m3, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-168.75, -0.65625, 0]}}}
  - {name: dequantize-fp8e5m2, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: fp8e5m2, shape: [3], data: [-448, 0.25, 2]},
       input_scale: {dtype: fp32, shape: [], data: 0.375}, input_zp: {dtype: fp8e5m2, shape: [], data: 2}},
     outputs: {output: {dtype: fp32, shape: [3], data: [-168.75, -0.65625, 0]}}}
  - {name: dequantize-takes-the-scale-type, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: uint8, shape: [2], data: [255, 1]},
       input_scale: {dtype: bf16, shape: [], data: 0.30078125}},
     outputs: {output: {dtype: bf16, shape: [2], data: [76.5, 0.30078125]}}}
  - {name: dequantize-to-fp16, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: uint8, shape: [2], data: [255, 1]}, input_scale: {dtype: fp32, shape: [], data: 0.3}},
     outputs: {output: {dtype: fp16, shape: [2], data: [76.5, 0.300048828125]}}}
  - {name: dequantize-per-axis, op: nn.dequantize, tolerance: exact,
     inputs: {input: {dtype: int8, shape: [1, 2, 2], data: [1, 2, 3, 4]},
       input_scale: {dtype: fp32, shape: [2], data: [0.5, 0]}, input_zp: {dtype: int8, shape: [2], data: [-1, 1]}},
     outputs: {output: {dtype: fp32, shape: [1, 2, 2], data: [1, 1.5, 0, 0]}}}

  # Rules.
  - {name: quantize-output-type-left-open, op: nn.quantize, expect: error, rules: [type.undecided],
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: []}}}
  - {name: quantize-without-scale, op: nn.quantize, expect: error, rules: [argument.missing],
     attrs: {output_type: uint8},
     inputs: {input: {dtype: fp32, shape: [2]}}}
  - {name: quantize-scales-against-axis, op: nn.quantize, expect: error, rules: [quant.shape],
     attrs: {output_type: uint8},
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: [2]}}}
  - {name: quantize-axis, op: nn.quantize, expect: error, rules: [axis.range], attrs: {output_type: uint8, axis: 2},
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: [5]}}}
  - {name: quantize-too-few-blocks, op: nn.quantize, expect: error, rules: [quant.shape],
     attrs: {output_type: uint8, block_size: 2},
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: [2, 2]}}}
  - {name: quantize-zp-against-scale, op: nn.quantize, expect: error, rules: [quant.shape],
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: []},
       output_zp: {dtype: uint8, shape: [5]}}}
  - {name: quantize-negative-block-size, op: nn.quantize, expect: error, rules: [quant.block_size],
     attrs: {output_type: uint8, block_size: -1},
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: []}}}
  - {name: quantize-fp8-ties-away, op: nn.quantize, expect: error, rules: [quant.float_ties],
     attrs: {output_type: fp8e5m2, ties: AWAY},
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: []}}}
  - {name: quantize-integer-precision, op: nn.quantize, expect: error, rules: [type.combination],
     attrs: {output_type: uint8, precision: int32},
     inputs: {input: {dtype: fp32, shape: [2, 5]}, output_scale: {dtype: fp32, shape: []}}}
  - {name: dequantize-to-integer, op: nn.dequantize, expect: error, rules: [type.combination],
     attrs: {output_type: int32},
     inputs: {input: {dtype: int8, shape: [2]}, input_scale: {dtype: fp32, shape: []}}}
