"""The manual's pages of operators and rules."""

import re
from collections import Counter
from typing import Any

from tables import listing

NOTICE = "<!-- Made from nnref's tables by tests/manual/rewrite.py. Do not edit. -->"
SHARED = 8  # an attribute that so many nn.* operators have alike is described once
KINDS = {"ints": "integers", "int": "integer", "floats": "numbers", "float": "number"}

NOTATION = """\
- A tensor has its type, or a type variable such as `in_t`, and then its rank if that is limited.
- `?` marks an input or attribute that may be left out, and `=` gives a default.
- Each line of a table of types allows every combination of its cells' types."""

TOSA = f"""\
# TOSA operators

Look up an operator's arguments, types and accuracy here, or with `nnref ops OP`. The names and the
meanings are those of TOSA 1.0.2, but for a few [misprints](differences.md). What is marked 1.1
needs [that version](tosa-versions.md).

{NOTATION}
- A `constant` input needs EXT-DYNAMIC unless it is a [graph constant](../concepts/limits.md).
- `block-scaled` stands for each of the six [block-scaled types](block-scaled.md). Such an operand's
  zero point is fp32, and that page has the extensions that a row's types need.
- Accuracy is that of a float result y for an input x; see [error bounds](bounds.md)."""

BLOCK_SCALED = {
    f"bs32_fp8ue8m0_{value}"
    for value in ("fp8e4m3", "fp8e5m2", "fp6e3m2", "fp6e2m3", "fp4e2m1", "mxint8")
}

NN = f"""\
# Framework operators

Look up an `nn.*` operator's arguments, types and accuracy here, or with `nnref ops OP`.
[Framework layers](nn-layers.md) defines the results.

{NOTATION}
- A quantized operand NAME has the optional inputs `NAME_scale` and `NAME_zp`; see
  [quantization](../concepts/quantization.md)."""

RULES = """\
# Rules

Look up the id at the end of a finding here, or with `nnref rules ID`. A case names these ids in
[`rules` and `inside`](case-files.md#keys-of-a-case). `nnref targets NAME` has a device's own rules.

The source is where a rule is first written. `nn.*` operators share many of TOSA's rules, each as
far as its own definition goes, and their findings cite that definition."""


def escape(text: str) -> str:
    """Keeps Markdown from reading formulas as tables or emphasis."""
    return re.sub(r"([|*<])", r"\\\1", text)


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [heads, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(heads), *lines[1:]])


def versions(item: Any) -> str:
    if item["since"]:
        return f"since {item['since']}"
    return f"until {item['until']}" if item["until"] else ""


def ranks(tensor: Any) -> str:
    low, high = tensor["min_rank"], tensor["max_rank"]
    if high is None:
        return f"rank {low} or more" if low else ""
    return f"rank {low}" if low == high else f"rank {low} to {high}"


def label(argument: Any, is_output: bool = False) -> str:
    if argument["required"] or is_output:
        return f"`{argument['name']}`"
    default = argument["default"]
    return f"`{argument['name']}`" + ("?" if default is None else f" = {default}")


def tensors(arguments: list[Any], is_output: bool = False) -> str:
    """Neighbours of one description share it."""
    groups: list[tuple[list[str], str]] = []
    for tensor in arguments:
        kind = ("list of " if tensor["list"] else "") + tensor["type"]
        parts = [kind, ranks(tensor), "constant" if tensor["constant"] else "", versions(tensor)]
        description = ", ".join(filter(None, parts))
        if not groups or groups[-1][1] != description:
            groups.append(([], description))
        groups[-1][0].append(label(tensor, is_output))
    return "; ".join(f"{', '.join(names)} ({description})" for names, description in groups)


def quantized(op: Any) -> list[str]:
    optional = {tensor["name"] for tensor in op["inputs"] if not tensor["required"]}
    names = [tensor["name"] for tensor in op["inputs"] + op["outputs"]]
    return [name for name in names if {f"{name}_scale", f"{name}_zp"} <= optional]


def attribute(argument: Any) -> str:
    kind = ", ".join(argument["choices"]) or KINDS.get(argument["type"], argument["type"])
    if argument["length"] == 1:
        kind = kind.removesuffix("s")
    elif argument["length"]:
        kind = f"{argument['length']} {kind}"
    if argument["type"] == "enums":
        kind = f"a list of {kind}"
    kind = ", ".join(filter(None, [kind, versions(argument)]))
    return f"{label(argument)} ({kind}): {escape(argument['summary'])}"


def merge(rows: list[list[list[str]]], column: int) -> list[list[list[str]]]:
    """Joins the rows that differ only in one column."""
    merged: dict[str, list[list[str]]] = {}
    for row in rows:
        others = repr([sorted(cell) for i, cell in enumerate(row) if i != column])
        if others in merged:
            merged[others][column] += row[column]
        else:
            merged[others] = [list(cell) for cell in row]
    return list(merged.values())


def needs(row: Any) -> str:
    return ", ".join(
        filter(None, [" or ".join(row["profiles"]), *row["extensions"], versions(row)])
    )


def with_deduced_needs(rows: list[Any]) -> list[Any]:
    """Rows that differ only in what their types imply can then be joined."""
    implied = ("EXT-MX-", "EXT-FP8", "EXT-BF16")
    has_pairs = any(len(BLOCK_SCALED & set(row["types"].values())) > 1 for row in rows)

    def deduced(row: Any) -> Any:
        is_mixed = has_pairs and row["profiles"] == ["PRO-FP"] and not row["until"]
        if not is_mixed and not BLOCK_SCALED & set(row["types"].values()):
            return row
        others = [name for name in row["extensions"] if not name.startswith(implied)]
        return row | {"extensions": [*others, "its types' extensions"]}

    return [deduced(row) for row in rows]


def cell_text(names: list[str]) -> str:
    if set(names) >= BLOCK_SCALED:
        names = ["block-scaled", *(name for name in names if name not in BLOCK_SCALED)]
    return ", ".join(names)


def types(op: Any) -> str:
    columns = list(op["type_rows"][0]["types"])
    given = with_deduced_needs(op["type_rows"])
    rows = [[[row["types"][c]] for c in columns] + [[needs(row)]] for row in given]
    for column in reversed(range(len(columns))):
        rows = merge(rows, column)
    cells = [[cell_text(cell) for cell in row] for row in rows]
    if len(columns) == 1:
        found = "; ".join(f"{names} ({need})" if need else names for names, need in cells)
        return f"- {columns[0]}: {found}"
    if any(row[-1] for row in cells):
        return "\n" + table([*columns, "needs"], cells)
    return "\n" + table(columns, [row[:-1] for row in cells])


def section(op: Any, shared: list[str]) -> str:
    scaled = quantized(op)
    implied = {f"{name}_{part}" for name in scaled for part in ("scale", "zp")}
    described = {f"`{item['name']}`": attribute(item) for item in op["attributes"]}
    facts = {
        "Inputs": tensors([tensor for tensor in op["inputs"] if tensor["name"] not in implied]),
        "Outputs": tensors(op["outputs"], is_output=True),
        "Quantized": ", ".join(f"`{name}`" for name in scaled),
        "Common attributes": ", ".join(name for name, text in described.items() if text in shared),
    }
    since = f" Since TOSA {op['since']}." if op["since"] else ""
    lines = [f"## {op['name']}", "", escape(op["summary"]) + since, ""]
    lines += [f"- {name}: {text}" for name, text in facts.items() if text]
    lines += [f"- {text}" for text in described.values() if text not in shared]
    lines += [f"- Accuracy: {escape(op['accuracy'])}"]
    return "\n".join(lines + ([types(op)] if op["type_rows"] else []))


def operators_page(head: str, prefix: str) -> str:
    ops = [op for op in listing("ops") if op["name"].startswith(prefix)]
    ops.sort(key=lambda op: op["name"])
    uses = Counter(attribute(item) for op in ops for item in op["attributes"])
    shared = [text for text, count in uses.items() if count >= SHARED and prefix == "nn."]
    common = ["## Common attributes", "\n".join(f"- {text}" for text in shared)] if shared else []
    return "\n\n".join([NOTICE, head, *common, *(section(op, shared) for op in ops)]) + "\n"


def tosa_page() -> str:
    return operators_page(TOSA, "tosa.")


def nn_page() -> str:
    return operators_page(NN, "nn.")


def rules_page() -> str:
    rows = [
        [f"`{rule['id']}`", escape(rule["summary"]), rule["verdict"], rule["source"]]
        for rule in sorted(listing("rules"), key=lambda rule: rule["id"])
    ]
    body = table(["id", "what must hold", "verdict if broken", "source"], rows)
    return f"{NOTICE}\n\n{RULES}\n\n{body}\n"
