# The rules of 2024 with the later ones on pools; other changes are not described. Read from sources; nothing was run.
# For --nnpa-disable-shape-restriction, extend this profile with `remove: [nnpa.pool_static]`.
version: 1
name: onnx-mlir-nnpa-2026
description: what onnx-mlir of July 2026 places on IBM's NNPA
source: onnx-mlir ec744fe6, ONNXLegalityCheck.cpp
extends: onnx-mlir-nnpa-2024

rules:
  - id: nnpa.pool_static
    ops: [nn.pool]
    summary: a pool's input has a static height and width
    when: not global
    require: known(plane(input))
    message: a pool needs a static height and width, not {plane(input)}
    hint: make the height and width static, or compile with --nnpa-disable-shape-restriction

  - id: nnpa.pool_plane
    ops: [nn.pool]
    summary: the height and width of a pool's input are at most 1024
    when: not global
    require: all(size <= 1024 for size in plane(input))
    message: height and width {plane(input)} are above 1024
