# Read from zDNN's sources and from the limits that onnx-mlir records. Nothing was run on the hardware.
version: 1
name: zdnn-z17
description: IBM's NNPA on z17, called through zDNN
extends: zdnn-z16

define:
  limits: [32768, 32768, 1048576, 2097152]
  matmul_ranks: [[2, 2], [3, 3], [3, 2], [2, 3]]
