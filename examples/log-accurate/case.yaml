# vendor.npy is what PyTorch's log gave on an NVIDIA H100.
name: log-accurate
op: tosa.log
inputs:
  input1: {file: input1.npy}
