"""Where ONNX Runtime departs from an operator's text. docs/reference/onnx.md shows each."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from onnx_nodes import Node


@dataclass
class Departure:
    reason: str
    # What decides instead: ONNX Runtime on a node that the text makes equal, or onnx.reference.
    equal_node: Node | None = None
    by_reference: bool = False


def spans(node: Node, kernel: Any) -> list[tuple[int, int, int]]:
    """For each spatial axis: the input's size, the stride, and the dilated kernel's size."""
    strides, dilations = (
        node.attrs.get(name, [1] * len(kernel)) for name in ("strides", "dilations")
    )
    dilated = [(k - 1) * d + 1 for k, d in zip(kernel, dilations, strict=True)]
    return list(zip(node.shape(0)[2:], strides, dilated, strict=True))


def with_pads(node: Node, totals: list[int], more_at_end: bool, **others: Any) -> Node:
    pads = [t // 2 for t in totals], [t - t // 2 for t in totals]
    attrs = {
        "auto_pad": None,
        "output_shape": None,
        "pads": pads[not more_at_end] + pads[more_at_end],
    }
    return replace(node, attrs=node.attrs | attrs | others)


def pooling(node: Node) -> Departure | None:
    mode, kernel = node.attrs.get("auto_pad", ""), node.attrs["kernel_shape"]
    totals = [(n - 1) // s * s + k - n for n, s, k in spans(node, kernel)]
    if not mode.startswith("SAME"):
        return None
    padded = with_pads(node, [max(t, 0) for t in totals], mode == "SAME_UPPER")
    if max(node.attrs.get("dilations", [1])) > 1:
        accepted = all(pad < k for pad, k in zip(padded.attrs["pads"], kernel * 2, strict=True))
        return Departure("SAME pads a pool for the undilated kernel", padded if accepted else None)
    return (
        Departure("a negative SAME pad moves a pool's windows", padded) if min(totals) < 0 else None
    )


def transposed_convolution(node: Node) -> Departure | None:
    mode, axes = node.attrs.get("auto_pad", ""), spans(node, node.shape(1)[2:])
    extra = node.attrs.get("output_padding", [0] * len(axes))
    sizes = node.attrs.get("output_shape", [n * s for n, s, _ in axes])
    totals = [(n - 1) * s + k + e - o for (n, s, k), e, o in zip(axes, extra, sizes, strict=True)]
    if "output_shape" in node.attrs and node.opset < 11:
        equal = with_pads(node, totals, mode != "SAME_UPPER")
        return Departure("ConvTranspose before opset 11 crops at the later opsets' end", equal)
    if mode.startswith("SAME") and min(totals) < 0:
        return Departure("ConvTranspose with SAME gives less than input * stride")
    return None


def resize(node: Node) -> Departure | None:
    coordinates, sizes = node.attrs.get("coordinate_transformation_mode"), node.inputs[3:]
    if coordinates == "align_corners" and (not sizes or "keep_aspect_ratio_policy" in node.attrs):
        return Departure("align_corners uses the rounded output length", by_reference=True)
    if coordinates == "tf_crop_and_resize":
        kept = (np.asarray(sizes[0])[-2:] == node.shape(0)[-2:]).any()
        return (
            Departure("an axis that keeps its size is not cropped", by_reference=True)
            if kept
            else None
        )
    if node.attrs.get("mode") == "nearest" and sizes:
        return Departure("a nearest sample on a boundary is missed in fp32", by_reference=True)
    return None


def find(node: Node) -> Departure | None:
    """What may explain a result that is far from nnref's."""
    if node.op in ("MaxPool", "AveragePool", "LpPool"):
        return pooling(node)
    if node.op == "ConvTranspose":
        return transposed_convolution(node)
    if node.op == "Resize":
        return resize(node)
    if node.op == "LSTM" and "clip" in node.attrs:
        return Departure("LSTM does not clip the input of its last activation")
    if node.op == "LayerNormalization":
        return Departure("LayerNormalization's statistics are inaccurate", by_reference=True)
    return None


def inaccuracy(node: Node) -> str | None:
    """What may explain a result that is near nnref's, but outside its bound."""
    return {
        "LayerNormalization": "LayerNormalization's statistics are inaccurate",
        "LRN": "LRN's sum runs across the channels",
    }.get(node.op)
