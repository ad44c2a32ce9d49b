"""The known reasons for which an output's bits differ from those of Arm's model.

docs/differences.md has each of them with a small case. Any other difference fails the harness.
"""

import arm
from arrays import Array


def explain(test: arm.Test, data_type: str, ours: Array, theirs: Array) -> str | None:
    """The reason for these differing elements, if it is a known one."""
    return None
