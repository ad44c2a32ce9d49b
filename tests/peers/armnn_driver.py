"""One layer through Arm NN's reference back end. pyarmnn needs the system's Python."""

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarmnn as ann

Array = np.ndarray[Any, Any]
TYPES = {
    "float32": ann.DataType_Float32,
    "uint8": ann.DataType_QAsymmU8,
    "int32": ann.DataType_Signed32,
}
RUNTIME = ann.IRuntime(ann.CreationOptions())


@dataclass
class Operand:
    values: Array
    scale: float | None = None
    zp: int = 0

    @property
    def shape(self) -> list[int]:
        return list(self.values.shape)

    def info(self) -> Any:
        shape = ann.TensorShape(self.values.shape)
        return ann.TensorInfo(shape, TYPES[self.values.dtype.name], self.scale or 0.0, self.zp)

    def constant(self) -> Any:
        return ann.ConstTensor(self.info(), self.values)

    def blank(self, shape: Sequence[int]) -> "Operand":
        return Operand(np.zeros(shape, self.values.dtype), self.scale, self.zp)


def describe(name: str, **members: Any) -> Any:
    descriptor = getattr(ann, f"{name}Descriptor")()
    for member, value in members.items():
        getattr(descriptor, f"m_{member}")  # a misspelt one must not be set quietly
        setattr(descriptor, f"m_{member}", value)
    return descriptor


def execute(
    connect: Callable[[Any, list[Any], list[Any]], None],
    inputs: Sequence[Operand],
    outputs: Sequence[Operand],
) -> None:
    """Fill in the outputs. `connect` gets the network, its inputs' slots and its outputs'."""
    network = ann.INetwork()
    sources = [network.AddInputLayer(i).GetOutputSlot(0) for i in range(len(inputs))]
    sinks = [network.AddOutputLayer(i).GetInputSlot(0) for i in range(len(outputs))]
    for source, operand in zip(sources, inputs, strict=True):
        source.SetTensorInfo(operand.info())
    connect(network, sources, sinks)
    backends = [ann.BackendId("CpuRef")]
    optimized, _ = ann.Optimize(network, backends, RUNTIME.GetDeviceSpec(), ann.OptimizerOptions())
    number, _ = RUNTIME.LoadNetwork(optimized)
    results = [(i, ann.Tensor(operand.info())) for i, operand in enumerate(outputs)]
    RUNTIME.EnqueueWorkload(number, [(i, x.constant()) for i, x in enumerate(inputs)], results)
    for operand, (_, result) in zip(outputs, results, strict=True):
        operand.values = np.array(result.get_memory_area()).reshape(operand.shape)
    RUNTIME.UnloadNetwork(number)


def run(layer: str, arguments: Sequence[Any], inputs: Sequence[Operand], *outputs: Operand) -> None:
    def connect(network: Any, sources: list[Any], sinks: list[Any]) -> None:
        added = getattr(network, f"Add{layer}Layer")(*arguments)
        for i, source in enumerate(sources):
            source.Connect(added.GetInputSlot(i))
        for i, sink in enumerate(sinks):
            added.GetOutputSlot(i).SetTensorInfo(outputs[i].info())
            added.GetOutputSlot(i).Connect(sink)

    execute(connect, inputs, outputs)


class Extras:
    """The library that is built from armnn_extras.cpp."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)

    def transpose(self, perms: list[int], x: Operand, y: Operand) -> None:
        def connect(network: Any, sources: list[Any], sinks: list[Any]) -> None:
            info = y.info()
            first, *rest = (ctypes.c_void_p(int(o.this)) for o in (network, *sources, *sinks, info))
            self.library.add_transpose(first, (ctypes.c_uint * len(perms))(*perms), *rest)

        execute(connect, [x], [y])

    def convert(self, x: Array) -> Array:
        narrow = x.dtype == np.float32
        y = np.zeros(x.shape, np.float16 if narrow else np.float32)
        function = self.library.to_fp16 if narrow else self.library.to_fp32
        function(x.ctypes, ctypes.c_size_t(x.size), y.ctypes)
        return y
