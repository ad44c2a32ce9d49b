"""nnref's operator table against the specification's tosa.xml: nothing missing, nothing extra.

The file says which version it is: 1.0.2, or the draft of 1.1 at the commit that nnref follows.
"""

import ctypes
import json
import subprocess
import tempfile
import xml.etree.ElementTree as xml
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from harness import BUILD, NNREF, Options, Skip, Tally, expect
from specification_types import BLOCK_PREFIX, Homes, Row, dtype, homes_of, our_rows, their_rows

ROLES = {"input": "inputs", "attribute": "attributes", "output": "outputs"}
LISTS = [*ROLES.values(), "type_rows"]
# Not types of arguments: TABLE's length has a rule, and RESIZE's weights follow its output.
NOT_COLUMNS = {"TABLE_SIZE", "resize_t"}
# In nnref these follow from their operand's type, and have no column of their own.
ZERO_POINTS = {"in_zp_t": "in_t", "weight_zp_t": "weight_t", "A_zp_t": "A_t", "B_zp_t": "B_t"}
LIMITS = {
    "level.kernel": "MAX_KERNEL",
    "level.pad": "MAX_KERNEL",
    "level.stride": "MAX_STRIDE",
    "level.scale": "MAX_SCALE",
    "level.list_size": "MAX_TENSOR_LIST_SIZE",
    "level.shape_length": "MAX_SHAPE_LEN",
}
TOO_LARGE = 16384
SHAPE_LENGTHS = {"scale": 4, "offset": 2, "border": 2, "kernel": 2, "stride": 2, "pad": 4}
ATTRIBUTE_TYPES = {
    "i32_t": {"int"},
    "bool_t": {"bool"},
    "acc_type_t": {"type"},
    "var_t": {"type"},
    "in_out_t": {"float"},
    "String": {"string", "bytes"},
    "tosa_graph_t": {"block"},
    "tensor_t": {"ints", "tensor"},
    "shape_t": {"ints", "tensor"},
}
# Where nnref follows what the draft merged after that commit: docs/reference/tosa-versions.md.
LATER_OPERATORS = {"tosa.argmin", "tosa.avg_pool2d_v2", "tosa.max_pool2d_v2"}
REMOVED_SUFFIX = "_block_scaled"
LATER_RANKS = {"tosa.matmul_t"}
REDRAWN_ROWS = {"tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d", "tosa.transpose_conv2d"}
# Only the removed operators computed with these, and Arm's tools have no tests of them.
BARE_SMALL_TYPES = {"fp4e2m1", "fp6e2m3", "fp6e3m2", "fp8ue8m0", "mxint8"}


class Specification(NamedTuple):
    version: str
    enums: dict[str, list[str]]
    homes: Homes


def is_later_row(name: str, row: Row) -> bool:
    types = dict(row.types)
    if name in ("tosa.gather", "tosa.scatter"):
        return types["in_out_t"].startswith(BLOCK_PREFIX)
    return name == "tosa.matmul_t" and types["A_t"].startswith("fp8") and types["out_t"] == "fp16"


def as_meant(name: str, row: Row) -> Row:
    """DEDUCE-EXT gives ROW_GATHER of int16 an extension that GATHER does without, and DIM none."""
    extensions = set(row.extensions)
    if name == "tosa.row_gather":
        extensions.discard("EXT-INT16")
    if name == "tosa.dim":
        extensions.add("EXT-SHAPE")
    return row._replace(extensions=tuple(sorted(extensions)))


def is_in(version: str, item: Any) -> bool:
    return bool((item["since"] or version) <= version <= (item["until"] or version))


def as_in(version: str, op: Any) -> Any:
    """An operator with the arguments and type rows of one version, under that version's names."""
    op = op | {key: [item for item in op[key] if is_in(version, item)] for key in LISTS}
    if op["name"] == "tosa.gather":  # its row count came after the commit
        op["inputs"] = op["inputs"][:2]
    if op["name"].endswith("_shape"):
        op["type_rows"] = [row | {"types": {"shape_t": "shape"}} for row in op["type_rows"]]
    if op["name"] == "tosa.matmul":
        old, new = ("B_t", "in_t") if version < "1.1" else ("in_t", "A_t")
        return json.loads(json.dumps(op).replace(f'"{old}"', f'"{new}"'))
    return op


def same(what: str, ours: object, theirs: object) -> None:
    expect(ours == theirs, f"{what}: nnref has {ours}, and the specification {theirs}")


def rank(text: str) -> int | None:
    """A rank as `nnref ops` gives it: None for the level's limit, which ARGMAX lowers by one."""
    return int(text) if text.isdigit() else {"MAX_RANK": None, "MAX_RANK - 1": 31}[text]


def check_tensor(ours: Any, theirs: xml.Element, columns: set[str], op: str) -> None:
    name, element = ours["name"], theirs.attrib["tensor-element-type"]
    same(f"whether {name} is a list", ours["list"], theirs.attrib["type"].endswith("_list_t"))
    # DIM's input is marked as a constant, but only its shape need be one.
    if theirs.get("category") == "input" and op != "tosa.dim":
        same(f"whether {name} is constant", ours["constant"], theirs.find("ctc") is not None)
    if (ranks := theirs.find("rank")) is not None and op not in LATER_RANKS:
        wanted = (rank(ranks.attrib["min"]), rank(ranks.attrib["max"]))
        same(f"the ranks of {name}", (ours["min_rank"], ours["max_rank"]), wanted)
    if theirs.attrib["type"].startswith("shape_"):
        same(f"the type of {name}", ours["type"], "shape")
    elif element in ZERO_POINTS.keys() - columns:
        same(f"the type of {name}", ours["type"], ZERO_POINTS[element])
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


def smallest_case(op: Any, version: str) -> Any:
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
        "tosa_version": version,
        "attrs": {a["name"]: value(a) for a in op["attributes"] if a["required"]},
        "inputs": {a["name"]: tensor(a) for a in op["inputs"] if a["required"] or a["list"]},
        "outputs": {a["name"]: tensor(a) for a in op["outputs"] if a["list"]},
    }
    for name in SHAPE_LENGTHS.keys() & case["inputs"].keys():
        case["inputs"][name] = {"dtype": "shape", "data": [1] * SHAPE_LENGTHS[name]}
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


def level_checks(op: Any, version: str) -> Counter[tuple[str, str]]:
    """How many numbers of each argument meet each limit, found by breaking them one by one."""
    trials = list(enlarged(smallest_case(op, version)))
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


def check_operator(ours: Any, theirs: xml.Element, spec: Specification) -> Iterator[str]:
    columns = {t.attrib["name"] for t in theirs.findall("types/type")} - NOT_COLUMNS
    columns -= ZERO_POINTS.keys()
    for category, role in ROLES.items():
        arguments = theirs.findall(f"arguments/argument[@category='{category}']")
        same(role, [a["name"] for a in ours[role]], [a.get("name") for a in arguments])
        for mine, argument in zip(ours[role], arguments, strict=True):
            if category == "attribute":
                check_attribute(mine, argument, spec.enums)
            else:
                check_tensor(mine, argument, columns, ours["name"])
            yield "arguments"
    rows = {row for row in our_rows(ours, spec.homes) if not is_later_row(ours["name"], row)}
    wanted = {
        as_meant(ours["name"], row)
        for row in their_rows(theirs, columns, spec.homes)
        if BARE_SMALL_TYPES.isdisjoint(dict(row.types).values())
    }
    if spec.version == "1.1" and ours["name"] in REDRAWN_ROWS:
        raise Skip("its arguments agree, but the draft has redrawn its type rows since")
    same("type rows on one side only", sorted(rows - wanted), sorted(wanted - rows))
    limits = Counter(
        (argument.attrib["name"], limit.attrib["limit"])
        for argument in theirs.findall("arguments/argument")
        for limit in argument.findall("levellimit")
        if limit.get("limit") != "MAX_RANK"  # the ranks above cover it
        and argument.attrib["name"] != "output"  # CONCAT_SHAPE's, which no one number enlarges
    )
    same("level checks", level_checks(ours, spec.version), limits)
    combinations = len({row.types for row in rows})
    yield from ["operators"] + ["type rows"] * combinations + ["level checks"] * limits.total()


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
    is_draft = root.find("version[@minor='1']") is not None
    spec = Specification("1.1" if is_draft else "1.0.2", enums, homes_of(root))
    theirs = {"tosa." + op.findtext("name", "").lower(): op for op in root.iter("operator")}
    listing = subprocess.run([NNREF, "ops", "--json"], capture_output=True, check=True).stdout
    ours = {
        op["name"]: as_in(spec.version, op)
        for op in json.loads(listing)["ops"]
        if op["name"].startswith("tosa.") and is_in(spec.version, op)
    }

    def check(name: str) -> Iterator[str]:
        if name in LATER_OPERATORS - theirs.keys():
            raise Skip("the draft got this operator later")
        if name.endswith(REMOVED_SUFFIX) and name not in ours:
            raise Skip("the draft has removed this operator since")
        expect(name in ours and name in theirs, "only one side has this operator")
        yield from check_operator(ours[name], theirs[name], spec)

    tally.run(check, sorted(ours.keys() | theirs.keys()))
    tally.run(check_level, root.iter("level"), lambda level: level.attrib["name"])
