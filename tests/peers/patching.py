"""Small changes to a binary TOSA graph, to plant a fault or to expose its intermediate tensors."""

import struct
from dataclasses import dataclass
from pathlib import Path

from flatbuffers.table import Table

# Operator and field numbers of tosa.fbs.
CLAMP, RESCALE, CONST, CONST_SHAPE = 11, 66, 67, 75
REGIONS, BLOCKS, OPERATORS, BLOCK_OUTPUTS = 1, 1, 1, 4
OP, ATTRIBUTE, OUTPUTS = 0, 2, 4
ROUNDING_MODE, DOUBLE_ROUND, MIN_VAL = 1, 3, 0


@dataclass(frozen=True)
class Operator:
    code: int
    output: str
    at: int


class Graph:
    def __init__(self, path: Path) -> None:
        self.bytes = bytearray(path.read_bytes())
        self.block = self.items(self.items(self.follow(0), REGIONS)[0], BLOCKS)[0]
        self.operators = [
            Operator(self.word(self.field(at, OP)), self.text(self.items(at, OUTPUTS)[0]), at)
            for at in self.items(self.block, OPERATORS)
        ]

    def word(self, at: int) -> int:
        return int(struct.unpack_from("<I", self.bytes, at)[0])

    def follow(self, at: int) -> int:
        return at + self.word(at)

    def field(self, table: int, number: int) -> int:
        offset = Table(self.bytes, table).Offset(4 + 2 * number)
        if not offset:
            raise ValueError(f"field {number} is absent")
        return table + int(offset)

    def items(self, table: int, number: int) -> list[int]:
        vector = self.follow(self.field(table, number))
        return [self.follow(vector + 4 + 4 * i) for i in range(self.word(vector))]

    def text(self, at: int) -> str:
        return self.bytes[at + 4 : at + 4 + self.word(at)].decode()

    def computed(self) -> list[str]:
        """The tensors that are not constants, in the order of execution."""
        return [op.output for op in self.operators if op.code not in (CONST, CONST_SHAPE)]

    def middle(self, code: int) -> Operator:
        found = [op for op in self.operators if op.code == code]
        return found[len(found) // 2]

    def attribute_field(self, op: Operator, number: int) -> int:
        return self.field(self.follow(self.field(op.at, ATTRIBUTE)), number)

    def round_twice(self, rescale: Operator) -> None:
        struct.pack_into(
            "<I", self.bytes, self.attribute_field(rescale, ROUNDING_MODE), DOUBLE_ROUND
        )

    def skip_relu(self, clamp: Operator) -> None:
        min_val = self.follow(self.attribute_field(clamp, MIN_VAL))
        struct.pack_into("<f", self.bytes, min_val + 4, -3e38)

    def set_outputs(self, names: list[str]) -> None:
        """Append a new list of outputs, since FlatBuffers' offsets only point forwards."""
        self.bytes += bytes(-len(self.bytes) % 4)
        vector, field = len(self.bytes), self.field(self.block, BLOCK_OUTPUTS)
        struct.pack_into("<I", self.bytes, field, vector - field)
        self.bytes += struct.pack("<I", len(names)) + bytes(4 * len(names))
        for i, name in enumerate(names):
            slot, text = vector + 4 + 4 * i, name.encode()
            struct.pack_into("<I", self.bytes, slot, len(self.bytes) - slot)
            self.bytes += struct.pack("<I", len(text)) + text + bytes(4 - len(text) % 4)
