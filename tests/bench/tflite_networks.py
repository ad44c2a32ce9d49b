"""int8 networks with random weights: MobileNetV2, and four in the shapes of MLPerf Tiny's."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from tflite_writer import Operator, Tensor, constant, model_of

SCALE = 1 / 32  # of every activation


class Network:
    """Each method adds a layer, and returns its output."""

    def __init__(self) -> None:
        self.operators: list[Operator] = []
        self.rng = np.random.default_rng(0)

    def add(self, builtin: str, inputs: list[Tensor], shape: list[int], **options: Any) -> Tensor:
        is_rectified = options.get("fused_activation_function") == "RELU"
        y = Tensor("int8", shape, SCALE, -128 if is_rectified else 3)
        self.operators.append(Operator(builtin, inputs, [y], options))
        return y

    def parameters(self, shape: list[int], axis: int) -> list[Tensor]:
        """Weights with a scale for each channel, and their bias."""
        channels = shape[axis]
        scales = self.rng.uniform(0.5, 1, channels) / 48 / math.sqrt(math.prod(shape) / channels)
        weights = constant(self.rng.integers(-127, 128, shape), "int8", scale=scales, axis=axis)
        return [weights, constant(self.rng.integers(-999, 999, channels), scale=scales * SCALE)]

    def conv(
        self,
        x: Tensor,
        channels: int | None,
        kernel: tuple[int, int] = (3, 3),
        stride: int = 1,
        activation: str = "RELU",
    ) -> Tensor:
        """Depthwise, without `channels`."""
        _, height, width, depth = x.shape
        shape = [1, -(-height // stride), -(-width // stride), channels or depth]
        options = {"stride_h": stride, "stride_w": stride, "fused_activation_function": activation}
        if channels:
            parameters = self.parameters([channels, *kernel, depth], 0)
            return self.add("CONV_2D", [x, *parameters], shape, **options)
        parameters = self.parameters([1, *kernel, depth], 3)
        return self.add("DEPTHWISE_CONV_2D", [x, *parameters], shape, depth_multiplier=1, **options)

    def dense(self, x: Tensor, units: int, activation: str = "RELU") -> Tensor:
        inputs = [x, *self.parameters([units, x.shape[-1]], 0)]
        return self.add("FULLY_CONNECTED", inputs, [1, units], fused_activation_function=activation)

    def classify(self, x: Tensor, classes: int) -> None:
        _, height, width, depth = x.shape
        window = {"filter_height": height, "filter_width": width, "stride_h": 1, "stride_w": 1}
        pooled = self.add("AVERAGE_POOL_2D", [x], [1, 1, 1, depth], padding="VALID", **window)
        pooled.zero_point = x.zero_point
        y = self.add("SOFTMAX", [self.dense(pooled, classes, "NONE")], [1, classes], beta=1.0)
        y.scale, y.zero_point = 1 / 256, -128


def keywords(n: Network) -> None:
    x = n.conv(Tensor("int8", [1, 49, 10, 1], SCALE, 83), 64, (10, 4), 2)
    for _ in range(4):
        x = n.conv(n.conv(x, None), 64, (1, 1))
    n.classify(x, 12)


def resnet8(n: Network) -> None:
    x = n.conv(Tensor("int8", [1, 32, 32, 3], SCALE, -128), 16)
    for channels, stride in (16, 1), (32, 2), (64, 2):
        y = n.conv(n.conv(x, channels, stride=stride), channels, activation="NONE")
        x = x if stride == 1 else n.conv(x, channels, (1, 1), stride, "NONE")
        x = n.add("ADD", [x, y], list(y.shape), fused_activation_function="RELU")
    n.classify(x, 10)


def mobilenet_v1(n: Network) -> None:
    x = n.conv(Tensor("int8", [1, 96, 96, 3], SCALE, -128), 8, stride=2)
    for channels in 16, 32, 32, 64, 64, 128, 128, 128, 128, 128, 128, 256, 256:
        stride = 2 if 16 <= x.shape[-1] < channels else 1
        x = n.conv(n.conv(x, None, stride=stride), channels, (1, 1))
    n.classify(x, 2)


def mobilenet_v2(n: Network) -> None:
    x = n.conv(Tensor("int8", [1, 224, 224, 3], SCALE, -128), 32, stride=2)
    x = n.conv(n.conv(x, None), 16, (1, 1), activation="NONE")
    stages = (24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1)
    for channels, count, stride in stages:
        for i in range(count):
            y = n.conv(n.conv(x, 6 * x.shape[-1], (1, 1)), None, stride=1 if i else stride)
            y = n.conv(y, channels, (1, 1), activation="NONE")
            x = n.add("ADD", [x, y], list(y.shape)) if i else y
    n.classify(n.conv(x, 1280, (1, 1)), 1000)


def autoencoder(n: Network) -> None:
    x = Tensor("int8", [1, 640], SCALE, 89)
    for units in 128, 128, 128, 128, 8, 128, 128, 128, 128:
        x = n.dense(x, units)
    n.dense(x, 640, "NONE")


def written(layers: Callable[[Network], None]) -> bytes:
    network = Network()
    layers(network)
    return model_of(*network.operators)


def networks() -> dict[str, bytes]:
    kinds = keywords, resnet8, mobilenet_v1, mobilenet_v2, autoencoder
    return {layers.__name__: written(layers) for layers in kinds}
