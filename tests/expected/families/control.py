"""Branches, loops and variables. A block is a function from a list of tensors to another."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from arithmetic import Tensor
from operators import operator

Block = Callable[[Sequence[Tensor]], list[Tensor]]
Variables = dict[str, Tensor]


@operator("tosa.cond_if", outputs=("output_list",))
def cond_if(
    condition: Tensor,
    input_list: list[Tensor] | None = None,
    *,
    then_graph: Block,
    else_graph: Block,
) -> list[Tensor]:
    branch = then_graph if condition.values.item() else else_graph
    return branch(input_list or [])


@operator("tosa.while_loop", outputs=("output_list",))
def while_loop(input_list: list[Tensor], *, cond_graph: Block, body_graph: Block) -> list[Tensor]:
    state = input_list
    while cond_graph(state)[0].values.item():
        state = body_graph(state)
    return state


@operator("tosa.variable", outputs=())
def variable(
    *, name: str, var_shape: list[int], type: str, initial_value: Any = None, variables: Variables
) -> None:
    if isinstance(initial_value, Tensor):
        variables[name] = initial_value
    elif initial_value is not None:
        variables[name] = Tensor(type, np.reshape(initial_value, var_shape))


@operator("tosa.variable_write", outputs=())
def variable_write(input1: Tensor, *, name: str, variables: Variables) -> None:
    variables[name] = input1


@operator("tosa.variable_read", outputs=("output1",))
def variable_read(*, name: str, variables: Variables) -> Tensor:
    return variables[name]
