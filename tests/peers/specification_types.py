"""The type rows of tosa.xml and of nnref's table, in one form."""

import itertools
import xml.etree.ElementTree as xml
from collections.abc import Iterator
from typing import Any, NamedTuple

PROFILES = frozenset({"PRO-INT", "PRO-FP"})
BLOCK_VALUES = ["fp8e4m3", "fp8e5m2", "fp6e3m2", "fp6e2m3", "fp4e2m1", "mxint8"]
BLOCK_PREFIX = "bs32_fp8ue8m0_"
# What DEDUCE-EXT stands for: the introduction's "Extension Data Type Mapping".
DEDUCED = {
    name: {f"EXT-{name.upper()}"}
    for name in ("int64", "int16", "int4", "bf16", "fp8e4m3", "fp8e5m2")
} | {
    BLOCK_PREFIX + name: {"EXT-MX-COMMON", f"EXT-MX-{name.removeprefix('mx').upper()}"}
    for name in BLOCK_VALUES
}

# For each extension, the profiles that it belongs to.
Homes = dict[str, frozenset[str]]


class Row(NamedTuple):
    """One way to have a combination of types."""

    types: tuple[tuple[str, str], ...]
    profile: str
    extensions: tuple[str, ...]


def dtype(name: str) -> str:
    name = name.removesuffix("_t").replace("tensor_size", "shape")
    return "int" + name[1:] if name[0] == "i" and name[1:].isdigit() else name


def homes_of(root: xml.Element) -> Homes:
    return {
        extension.attrib["name"]: frozenset(profile.text or "" for profile in extension)
        for extension in root.iter("profile_extension")
    }


def ways(types: dict[str, str], needs: set[str], homes: Homes) -> Iterator[Row]:
    """Needs that name no profile take any that all of their extensions belong to."""
    extensions = sorted(needs - PROFILES)
    implied = PROFILES.intersection(*(homes.get(name, PROFILES) for name in extensions))
    for profile in needs & PROFILES or implied:
        yield Row(tuple(sorted(types.items())), profile, tuple(extensions))


def members(type_set: xml.Element) -> list[str]:
    names = [dtype(name) for name in type_set.attrib["values"].split()]
    if BLOCK_PREFIX + "set" in names:
        names += [BLOCK_PREFIX + value for value in BLOCK_VALUES]
    return [name for name in names if name != BLOCK_PREFIX + "set"]


def combinations(row: xml.Element, columns: set[str]) -> Iterator[dict[str, str]]:
    """A column has a fixed type, or each of a set, or one that follows from another column."""
    sets = {s.attrib["name"]: members(s) for s in row.findall("type_set")}
    binds = [bind.attrib for bind in row.findall("type_bind")]
    free = {b["type"]: sets[b["set"]] for b in binds if b.keys() == {"type", "set"}}
    fixed = {column: dtype(row.attrib[column]) for column in columns & row.attrib.keys()}
    for chosen in itertools.product(*free.values()):
        types = fixed | dict(zip(free, chosen, strict=True))
        for bind in binds:
            if "same_as" in bind:
                types[bind["type"]] = types[bind["same_as"]]
            elif source := types.get(bind.get("access_elem_type", "")):
                types[bind["type"]] = "fp32" if source.startswith(BLOCK_PREFIX) else source
        yield {column: types[column] for column in columns}


def their_rows(op: xml.Element, columns: set[str], homes: Homes) -> set[Row]:
    rows: set[Row] = set()
    for row in op.findall("typesupport") if columns else []:
        for types in combinations(row, columns):
            for choice in row.findall("op_profile"):
                needs = set(choice.attrib.values())
                if "DEDUCE-EXT" in needs:
                    needs = needs.union(*(DEDUCED.get(name, ()) for name in types.values()))
                rows.update(ways(types, needs - {"DEDUCE-EXT"}, homes))
    return rows


def our_rows(op: Any, homes: Homes) -> set[Row]:
    return {
        way
        for row in op["type_rows"]
        for way in ways(row["types"], {*row["profiles"], *row["extensions"]}, homes)
    }
