"""nnref's operator table against the specification's tosa.xml: nothing missing, nothing extra."""

import ctypes
import json
import subprocess
import tempfile
import xml.etree.ElementTree as xml
from collections import Counter
from collections.abc import Iterator
from typing import Any

from harness import BUILD, NNREF, Options, Skip, Tally, expect

ROLES = {"input": "inputs", "attribute": "attributes", "output": "outputs"}
# Not types of arguments: TABLE's length has a rule, and RESIZE's weights follow its output.
NOT_COLUMNS = {"TABLE_SIZE", "resize_t"}
LIMITS = {
    "level.kernel": "MAX_KERNEL",
    "level.pad": "MAX_KERNEL",
    "level.stride": "MAX_STRIDE",
    "level.scale": "MAX_SCALE",
    "level.list_size": "MAX_TENSOR_LIST_SIZE",
}
TOO_LARGE = 16384
ATTRIBUTE_TYPES = {
    "i32_t": {"int"},
    "bool_t": {"bool"},
    "acc_type_t": {"type"},
    "var_t": {"type"},
    "in_out_t": {"float"},
    "String": {"string", "bytes"},
    "tosa_graph_t": {"block"},
    "tensor_t": {"ints", "tensor"},
    "shape_t": {"tensor"},
}


def same(what: str, ours: object, theirs: object) -> None:
    expect(ours == theirs, f"{what}: nnref has {ours}, and the specification {theirs}")


def dtype(name: str) -> str:
    name = name.removesuffix("_t")
    return "int" + name[1:] if name[0] == "i" and name[1:].isdigit() else name


def rank(text: str) -> int | None:
    """A rank as `nnref ops` gives it: None for the level's limit, which ARGMAX lowers by one."""
    return int(text) if text.isdigit() else {"MAX_RANK": None, "MAX_RANK - 1": 31}[text]


def check_tensor(ours: Any, theirs: xml.Element, columns: set[str]) -> None:
    name, element = ours["name"], theirs.attrib["tensor-element-type"]
    same(f"whether {name} is a list", ours["list"], theirs.get("type") == "tensor_list_t")
    if theirs.get("category") == "input":
        same(f"whether {name} is constant", ours["constant"], theirs.find("ctc") is not None)
    if (ranks := theirs.find("rank")) is not None:
        wanted = (rank(ranks.attrib["min"]), rank(ranks.attrib["max"]))
        same(f"the ranks of {name}", (ours["min_rank"], ours["max_rank"]), wanted)
    if theirs.get("type") == "shape_t":
        same(f"the type of {name}", ours["type"], "shape")
    elif ours["type"] != "any":  # else the operator's rules check it, or any type will do
        same(f"the type of {name}", ours["type"], element if element in columns else dtype(element))
    else:
        expect(element not in columns, f"{name} should have the type {element}")


def check_attribute(ours: Any, theirs: xml.Element, enums: dict[str, list[str]]) -> None:
    kind, shape = theirs.attrib["type"], theirs.attrib["shape"].strip("[]")
    if kind in ATTRIBUTE_TYPES:
        expect(ours["type"] in ATTRIBUTE_TYPES[kind], f"{ours['name']} is not {kind}")
    else:
        same(f"the choices of {ours['name']}", ours["choices"], enums[kind])
    same(f"the length of {ours['name']}", ours["length"], int(shape) if shape.isdigit() else None)


def type_rows(op: xml.Element, columns: set[str]) -> Counter[Any]:
    rows: Counter[Any] = Counter()
    for row in op.findall("typesupport") if columns else []:
        needs = {p.get(key) for p in row.findall("op_profile") for key in ("name", "and_name")}
        types = frozenset((column, dtype(row.attrib[column])) for column in columns)
        rows[types, frozenset(needs - {None})] += 1
    return rows


def smallest_case(op: Any) -> Any:
    """Every size and attribute is 1. It need not be legal, only within every limit."""
    types = op["type_rows"][0]["types"] if op["type_rows"] else {}

    def tensor(argument: Any) -> Any:
        kind = types.get(
            argument["type"], "int8" if argument["type"] == "any" else argument["type"]
        )
        one = {"dtype": kind, "shape": [1] * argument["min_rank"]}
        return [one] if argument["list"] else one

    def value(a: Any) -> Any:
        simple = {
            "ints": [1] * (a["length"] or 1),
            "int": 0,
            "float": 0,
            "bool": False,
            "type": "int32",
        }
        return a["choices"][0] if a["choices"] else simple.get(a["type"], "x")

    case = {
        "op": op["name"],
        "attrs": {a["name"]: value(a) for a in op["attributes"] if a["required"]},
        "inputs": {a["name"]: tensor(a) for a in op["inputs"] if a["required"] or a["list"]},
        "outputs": {a["name"]: tensor(a) for a in op["outputs"] if a["list"]},
    }
    if op["name"] == "tosa.resize":
        for name, length in (("scale", 4), ("offset", 2), ("border", 2)):
            case["inputs"][name] = {"dtype": "shape", "shape": [length], "data": [1] * length}
    return case


def enlarged(case: Any) -> Iterator[tuple[str, Any]]:
    """The case with each number in turn, or each list of tensors, made too large."""
    for group in ("attrs", "inputs", "outputs"):
        for name, given in case[group].items():
            if group != "attrs" and isinstance(given, list):
                yield name, {**case, group: {**case[group], name: given * 65}}
                continue
            key = None if group == "attrs" else "data" if "data" in given else "shape"
            numbers = given[key] if key else given
            for i in range(len(numbers) if isinstance(numbers, list) else 0):
                large = [*numbers[:i], TOO_LARGE, *numbers[i + 1 :]]
                changed = {**given, key: large} if key else large
                yield name, {**case, group: {**case[group], name: changed}}


def level_checks(op: Any) -> Counter[tuple[str, str]]:
    """How many numbers of each argument meet each limit, found by breaking them one by one."""
    trials = list(enlarged(smallest_case(op)))
    found: Counter[tuple[str, str]] = Counter()
    for name, case in trials:
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
            json.dump(case, file)
            file.flush()
            command = [str(NNREF), "validate", "--json", file.name]
            report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        rules = {f["rule"] for f in report["findings"] if f["argument"] == name}
        found.update((name, LIMITS[rule]) for rule in rules & LIMITS.keys())
    return found


def check_operator(ours: Any, theirs: xml.Element, enums: dict[str, list[str]]) -> Iterator[str]:
    columns = {t.attrib["name"] for t in theirs.findall("types/type")} - NOT_COLUMNS
    for category, role in ROLES.items():
        arguments = theirs.findall(f"arguments/argument[@category='{category}']")
        same(role, [a["name"] for a in ours[role]], [a.get("name") for a in arguments])
        for mine, argument in zip(ours[role], arguments, strict=True):
            if category == "attribute":
                check_attribute(mine, argument, enums)
            else:
                check_tensor(mine, argument, columns)
            yield "arguments"
    rows = Counter(
        (frozenset(row["types"].items()), frozenset(row["profiles"] + row["extensions"]))
        for row in ours["type_rows"]
    )
    wanted = type_rows(theirs, columns)
    same("type rows on one side only", list(rows - wanted), list(wanted - rows))
    limits = Counter(
        (argument.attrib["name"], limit.attrib["limit"])
        for argument in theirs.findall("arguments/argument")
        for limit in argument.findall("levellimit")
        if limit.get("limit") != "MAX_RANK"  # the ranks above cover it
    )
    same("level checks", level_checks(ours), limits)
    yield from ["operators"] + ["type rows"] * rows.total() + ["level checks"] * limits.total()


def check_level(level: xml.Element) -> Iterator[str]:
    limit_of = ctypes.CDLL(str(BUILD / "libnnref.so")).nnref_level_limit
    limit_of.restype = ctypes.c_int64
    for key, value in level.attrib.items():
        if key != "name":
            same(key, limit_of(level.attrib["name"].encode(), key.encode()), int(value))
            yield "level limits"


def run(options: Options, tally: Tally) -> None:
    if not options.specification:
        tally.record("tosa.xml", Skip("give its path with --specification"))
        return
    root = xml.parse(options.specification).getroot()
    enums = {e.attrib["name"]: [v.attrib["name"] for v in e] for e in root.iter("enum")}
    theirs = {"tosa." + op.findtext("name", "").lower(): op for op in root.iter("operator")}
    listing = subprocess.run([NNREF, "ops", "--json"], capture_output=True, check=True).stdout
    ours = {op["name"]: op for op in json.loads(listing)["ops"] if op["name"].startswith("tosa.")}

    def check(name: str) -> Iterator[str]:
        expect(name in ours and name in theirs, "only one side has this operator")
        yield from check_operator(ours[name], theirs[name], enums)

    tally.run(check, sorted(ours.keys() | theirs.keys()))
    tally.run(check_level, root.iter("level"), lambda level: level.attrib["name"])
