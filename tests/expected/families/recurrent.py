"""LSTM, in fp64."""

from collections.abc import Callable
from typing import Any

import numpy as np
from arithmetic import Array
from operators import formula

from families import elementwise

GATES = "iofc"
DEFAULT_ACTIVATIONS = ["SIGMOID", "TANH", "TANH"]

# Each function, and the attributes that it takes.
ACTIVATIONS: dict[str, tuple[Callable[..., Array], list[str]]] = {
    "SIGMOID": (elementwise.sigmoid, []),
    "TANH": (elementwise.tanh, ["alpha", "beta"]),
    "RELU": (lambda x: np.maximum(x, 0), []),
    "RELU6": (lambda x: np.clip(x, 0, 6), []),
    "LINEAR": (elementwise.linear, ["alpha", "beta"]),
    "LEAKY_RELU": (elementwise.leaky_relu, ["alpha"]),
    "THRESHOLDED_RELU": (lambda x, alpha=1: np.where(x >= alpha, x, 0), ["alpha"]),
    "HARD_SIGMOID": (elementwise.hard_sigmoid, ["alpha", "beta"]),
    "ELU": (elementwise.elu, ["alpha"]),
    "SOFTSIGN": (lambda x: x / (1 + abs(x)), []),
    "SOFTPLUS": (elementwise.softplus, []),
}


def clipped(x: Array, limit: float) -> Array:
    return np.clip(x, -limit, limit) if limit else x


@formula("nn.lstm_cell", outputs=("output", "cell_out"))
def lstm_cell(
    input: Array,
    hidden: Array,
    cell: Array,
    *,
    coupling: str = "NONE",
    activations: list[str] = DEFAULT_ACTIVATIONS,
    alphas: list[float] | None = None,
    betas: list[float] | None = None,
    gate_clip: float = 0,
    cell_clip: float = 0,
    readout_clip: float = 0,
    projection_clip: float = 0,
    projection: Array | None = None,
    projection_bias: Array | float = 0,
    **gates: Array,
) -> tuple[Array, Array]:
    """`gates` has weight_i, recurrence_i, bias_i and peephole_i, and the same for o, f and c."""

    def activate(which: int, x: Array) -> Array:
        function, names = ACTIVATIONS[activations[which]]
        given = {"alpha": alphas, "beta": betas}
        return function(x, **{name: values[which] for name in names if (values := given[name])})

    def gate(name: str, state: Array) -> Array:
        x = input @ gates[f"weight_{name}"].T + hidden @ gates[f"recurrence_{name}"].T
        if f"peephole_{name}" in gates:
            x = x + gates[f"peephole_{name}"] * state
        x = x + gates.get(f"bias_{name}", 0)
        return activate(1 if name == "c" else 0, clipped(x, gate_clip))

    i = 1 - gate("f", cell) if coupling == "INPUT_FROM_FORGET" else gate("i", cell)
    f = 1 - i if coupling == "FORGET_FROM_INPUT" else gate("f", cell)
    cell_out = clipped(f * cell + i * gate("c", cell), cell_clip)
    output = gate("o", cell_out) * activate(2, clipped(cell_out, readout_clip))
    if projection is not None:
        output = clipped(output @ projection.T + projection_bias, projection_clip)
    return output, cell_out


@formula("nn.lstm", outputs=("output", "hidden_out", "cell_out"))
def lstm(
    input: Array,
    weight: Array,
    recurrence: Array,
    bias: Array | None = None,
    hidden: Array | None = None,
    cell: Array | None = None,
    peephole: Array | None = None,
    lengths: Array | None = None,
    *,
    direction: str = "FORWARD",
    batch_first: bool = False,
    **cell_attributes: Any,
) -> tuple[Array, Array, Array]:
    def batch_second(x: Array) -> Array:
        return x.swapaxes(0, 1) if batch_first else x

    def arguments_of(d: int) -> dict[str, Any]:
        packed = {"weight": weight[d], "recurrence": recurrence[d]}
        if bias is not None:
            packed["bias"] = bias[d].reshape(2, -1).sum(axis=0)
        if peephole is not None:
            packed["peephole"] = peephole[d]
        arguments: dict[str, Any] = {
            f"{kind}_{gate}": part
            for kind, whole in packed.items()
            for gate, part in zip(GATES, np.split(whole, len(whole) // cells), strict=False)
        }
        for name, value in cell_attributes.items():
            arguments[name] = value[3 * d : 3 * d + 3] if isinstance(value, list) else value
        return arguments

    x = batch_second(input)
    (steps, batch, _), (directions, _, cells) = x.shape, recurrence.shape
    h, c = (
        np.zeros((directions, batch, cells)) if state is None else batch_second(state).copy()
        for state in (hidden, cell)
    )
    output = np.zeros((steps, directions, batch, cells))
    for d, b in np.ndindex(directions, batch):
        times = range(steps if lengths is None else lengths[b])
        for t in reversed(times) if direction == "REVERSE" or d == 1 else times:
            h[d, b], c[d, b] = lstm_cell(x[t, b], h[d, b], c[d, b], **arguments_of(d))
            output[t, d, b] = h[d, b]
    if batch_first:
        output = np.moveaxis(output, 2, 0)
    return output, batch_second(h), batch_second(c)
