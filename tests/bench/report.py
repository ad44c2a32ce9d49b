"""Printing tables and targets, and drawing the chart."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

SERIES = {"Arm's reference model": "#d9822b", "nnref": "#2b7bd9", "ONNX Runtime": "#8a939b"}


def figure(value: float) -> str:
    """Three significant digits, or a whole number."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


@dataclass
class Report:
    rounds: int
    scratch: Path
    tflite_models: Path | None = None
    missed: list[str] = field(default_factory=list)
    chart: dict[str, list[float]] = field(default_factory=dict)  # seconds, in the order of SERIES

    def heading(self, *columns: str) -> None:
        self.widths = [max(len(name), 8 if i else 24) for i, name in enumerate(columns)]
        print()
        self.row(*columns)
        print("|" + "|".join("-" * (w + 1) + "-:"[i > 0] for i, w in enumerate(self.widths)) + "|")

    def row(self, *cells: str | float) -> None:
        texts = [cell if isinstance(cell, str) else figure(cell) for cell in cells]
        padded = [text.rjust(width) for text, width in zip(texts, self.widths, strict=True)]
        print("|", " | ".join([texts[0].ljust(self.widths[0]), *padded[1:]]), "|", flush=True)

    def target(self, what: str, value: float, least: float = 0, most: float = math.inf) -> None:
        met = least <= value <= most
        limit = f"at least {least}" if least else f"at most {most}"
        print(f"{'met' if met else 'MISSED'}: {what} is {figure(value)} ({limit})", flush=True)
        self.missed += [] if met else [what]

    def draw(self, path: Path) -> None:
        """One line for each layer, with a dot for each program, on a logarithmic axis."""
        left, width, top, step = 150, 560, 64, 22
        bottom = top + step * len(self.chart)
        logs = [math.log10(1e3 * seconds) for row in self.chart.values() for seconds in row]
        low, high = math.floor(min(logs)), math.ceil(max(logs))

        def x_of(milliseconds: float) -> int:
            return round(left + width * (math.log10(milliseconds) - low) / (high - low))

        def text(x: int, y: int, words: str, anchor: str) -> str:
            return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}">{escape(words)}</text>'

        def line(x1: int, y1: int, x2: int, y2: int) -> str:
            return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="#dde1e5"/>'

        def dot(x: int, y: int, colour: str) -> str:
            return f'<circle cx="{x}" cy="{y}" r="5" fill="{colour}" fill-opacity="0.85"/>'

        parts = [text(left, 16, "Time of one layer on one thread; further left is faster", "start")]
        for i, (name, colour) in enumerate(SERIES.items()):
            x = left + 5 + 190 * i
            parts += [dot(x, 40, colour), text(x + 10, 40, name, "start")]
        for power in range(low, high + 1):
            x, label = x_of(10**power), f"{10**power:,} ms"
            parts += [line(x, top - 8, x, bottom), text(x, bottom + 12, label, "middle")]
        for i, (name, row) in enumerate(self.chart.items()):
            y = top + step * i + step // 2
            parts += [text(left - 10, y, name, "end"), line(left, y, left + width, y)]
            parts += [dot(x_of(1e3 * s), y, c) for s, c in zip(row, SERIES.values(), strict=True)]
        size = f'width="{left + width + 40}" height="{bottom + 30}"'
        start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif"'
        start += f' font-size="13" fill="#24292f">\n<rect {size} fill="#fff"/>'
        path.write_text("\n".join([start, *parts, "</svg>\n"]))
