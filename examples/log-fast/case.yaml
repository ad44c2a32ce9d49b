# vendor.npy is what CUDA's fast __logf gave on an NVIDIA H100.
name: log-fast
op: tosa.log
inputs:
  input1: {file: input1.npy}
