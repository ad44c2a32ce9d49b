"""The JSON Schema of case files, in draft 7, which editors know best.

It must accept whatever the reader does. So a word is a choice of its usual spellings, which
editors offer, and a pattern for any letter case.
"""

import json
import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from tables import features, listing, type_names

Schema = dict[str, Any]

TEXT = {"type": ["string", "number", "boolean"]}
NOTHING = {"type": ["null", "array"], "maxItems": 0}
SOURCES = ["data", "fill", "random", "file"]
# To YAML, C's hexadecimal floats and signed hexadecimal integers are strings.
NUMBER = {"type": ["number", "boolean", "string"], "pattern": "^[-+]?0[xXo]"}
INTEGER = NUMBER | {"type": ["integer", "boolean", "string"]}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def about(description: str, schema: Schema) -> Schema:
    """Draft 7 ignores what stands beside a $ref."""
    return {"description": description} | ({"allOf": [schema]} if "$ref" in schema else schema)


def any_case(text: str) -> str:
    escaped = text.replace(".", r"\.")
    return re.sub("[a-zA-Z]", lambda found: f"[{found[0].lower()}{found[0].upper()}]", escaped)


def pattern(words: Iterable[str]) -> Schema:
    return {"type": "string", "pattern": f"^({'|'.join(map(any_case, words))})$"}


def word(usual: list[str], others: Iterable[str] = ()) -> Schema:
    return {"anyOf": [{"enum": usual}, pattern(dict.fromkeys([*usual, *others]))]}


def one_or_list(item: Schema) -> Schema:
    return {"if": {"type": "array"}, "then": {"items": item}, "else": item}


def mapping(properties: Schema, **more: Any) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False} | more


def by_name(value: Schema) -> Schema:
    return {"if": {"type": "object"}, "then": {"additionalProperties": value}, "else": NOTHING}


def has(key: str, value: Schema) -> Schema:
    return {"required": [key], "properties": {key: value}}


def feature_list(prefix: str) -> Schema:
    names = features(prefix)
    bare = "|".join(any_case(name.removeprefix(f"{prefix}-")) for name in names)
    feature = f"({any_case('tosa-')})?({any_case(f'{prefix}-')})?({bare})"
    item = f"({feature}|{any_case('all')}|{any_case('none')})"
    text = {"type": "string", "pattern": f"^[, ]*({item}([, ]+|$))*$"}
    return one_or_list({"anyOf": [{"enum": [*names, "all", "none"]}, text]})


def tensor(**extra: Schema) -> Schema:
    size = {"type": ["integer", "string"], "minimum": -1, "not": {"const": "None"}}
    two_numbers = {"type": "array", "items": NUMBER, "minItems": 2, "maxItems": 2}
    random = mapping({"seed": INTEGER | {"minimum": 0}, "range": two_numbers})
    shape = {"type": "array", "items": size, "maxItems": 32}
    keys = {
        "dtype": about("The elements' type", ref("dtype")),
        "shape": about('Sizes: numbers, names, or "?" for unknown', shape),
        "data": about("The values in row-major order, flat or nested", ref("data")),
        "fill": about("One value for every element", NUMBER),
        "random": about("Seeded uniform values", random),
        "scales": about(
            "Of a block-scaled tensor: one for each block, or one for all", ref("data")
        ),
        "file": about("A tensor file, from this file's folder", TEXT),
    }
    alone = {
        source: {
            "properties": {other: False for other in SOURCES if other != source},
            "required": [] if source == "file" else ["dtype"],
        }
        for source in SOURCES
    }
    return mapping(keys | extra, type=["object", "null"], dependencies=alone)


def attribute(argument: Any) -> Schema:
    kind, length = argument["type"], argument["length"] or 0
    kinds = {
        "int": INTEGER,
        "ints": one_or_list(INTEGER),
        "float": NUMBER,
        "floats": one_or_list(NUMBER),
        "bool": {"enum": [True, False, 0, 1]},
        "enum": word(argument["choices"]),
        "enums": one_or_list(word(argument["choices"])),
        "type": ref("dtype"),
        "string": {"type": "string"},
        "block": {"type": "string"},
        "bytes": {"type": ["string", "integer", "array"]},
        "tensor": {"type": ["object", "array", "number", "boolean", "string"]},
    }
    schema = kinds[kind]
    if length > 1:
        schema = {"type": "array", "minItems": length} | schema["then"]
    if length:
        schema = schema | {"maxItems": length}
    default = "" if argument["default"] is None else f". Default: {argument['default']}"
    return about(argument["summary"] + default, schema)


def arguments(op: Any, describe: Callable[[Any], Schema]) -> Schema:
    """The names of an operator's arguments. A node may list its tensors without names."""
    groups, needed = {}, []
    for key, role in (("attrs", "attributes"), ("inputs", "inputs"), ("outputs", "outputs")):
        known = {item["name"]: describe(item) if key == "attrs" else {} for item in op[role]}
        groups[key] = {"properties": known, "additionalProperties": False}
        required = [item["name"] for item in op[role] if item["required"] and not item.get("list")]
        if required and key != "outputs":
            groups[key]["required"] = required
            needed.append(key)
    return {"description": op["summary"], "properties": groups, "required": needed}


def dispatch(names: list[str]) -> Schema:
    """Applies the definition that `op` names. Halving the names saves most comparisons."""
    if len(names) == 1:
        return {"if": has("op", pattern(names)), "then": ref(names[0])}
    shared = next(i for i in count() if len({name[: i + 1] for name in names}) > 1)
    starts = sorted({name[: shared + 1] for name in names})
    first = starts[: len(starts) // 2]
    letters = "".join(start[shared:].lower() + start[shared:].upper() for start in first)
    endings = filter(None, [letters and f"[{letters}]", "$" if len(first[0]) == shared else ""])
    test = f"^{any_case(names[0][:shared])}({'|'.join(endings)})"
    return {
        "if": {"properties": {"op": {"pattern": test}}},
        "then": dispatch([name for name in names if name[: shared + 1] in first]),
        "else": dispatch([name for name in names if name[: shared + 1] not in first]),
    }


def operators() -> Schema:
    """A definition for each operator, and one for each distinct attribute."""
    distinct: dict[str, str] = {}

    def describe(argument: Any) -> Schema:
        name, text = f"attribute.{argument['name']}", json.dumps(attribute(argument))
        earlier = sum(other.split("-")[0] == name for other in distinct.values())
        return ref(distinct.setdefault(text, f"{name}-{earlier + 1}" if earlier else name))

    ops = {op["name"]: arguments(op, describe) for op in listing("ops")}
    attributes = {name: json.loads(text) for text, name in distinct.items()}
    return {"op": word(list(ops)), "arguments": dispatch(list(ops))} | ops | attributes


def everywhere(schema: Schema) -> Schema:
    """Applies to a case's own operator, or to each node of its graph."""
    nodes = {"nodes": {"items": schema}}
    graph = {"properties": nodes | {"blocks": {"additionalProperties": {"properties": nodes}}}}
    return {"if": {"required": ["graph"]}, "then": {"properties": {"graph": graph}}, "else": schema}


def graph() -> Schema:
    operands = one_or_list({"if": {"type": "object"}, "then": ref("input"), "else": TEXT})
    names = {"if": {"type": "null"}, "else": one_or_list(TEXT)}
    node = {
        "op": about("The operator", {"type": "string"}),
        "attrs": about("Attributes, by name", by_name({})),
        "inputs": about(
            "Tensors' names or constants, by position or by argument",
            {"type": ["object", "array", "string", "number", "null"], "items": operands}
            | {"additionalProperties": operands},
        ),
        "outputs": about(
            "Tensors' names, by position or by argument",
            {"if": {"type": "object"}, "then": {"additionalProperties": names}, "else": names},
        ),
        "location": about("Where it came from, for reports", TEXT),
    }
    body = {
        "nodes": about("The operators", {"type": ["array", "null"], "items": ref("node")}),
        "tensors": about("Declarations and constants, by name", by_name(ref("declaration"))),
    }
    ends = {
        "inputs": by_name(ref("tensor")),
        "outputs": {"if": {"type": "object"}, "then": by_name(ref("tensor")), "else": names},
    }
    more = {
        "variables": about("Variables, with their first values", by_name(ref("input"))),
        "blocks": about("Branches, loop conditions and bodies", by_name(mapping(ends | body))),
    }
    return {"node": mapping(node, required=["op"]), "graph": mapping(body | more)}


def case_keys() -> Schema:
    verdicts = word(["valid", "conditional", "unsupported", "unpredictable", "error"])
    versions = [
        "1.0.2",
        "1.1",
        "0.30",
        "1.0",
        "1.1.0",
        "1.1.0-draft",
        "0.30.0",
        "0.3",
        1.0,
        1.1,
        0.3,
    ]
    targets = {"type": "string", "examples": [target["name"] for target in listing("targets")]}
    return {
        "name": about("The case's name; by default the file's", TEXT),
        "op": about("The operator", {"type": "string"}),
        "attrs": about("Attributes, by name", by_name({})),
        "graph": about("A graph, in place of op and attrs", ref("graph")),
        "inputs": about("Tensors, by name", by_name(one_or_list(ref("input")))),
        "outputs": about(
            "Tensors, by name; their values are the expected ones",
            {"additionalProperties": one_or_list(ref("output"))},
        ),
        "expect": about("The verdict; valid by default", verdicts),
        "rules": about("Exactly the rules that the findings must have", one_or_list(TEXT)),
        "inside": about("The rules that the case only just keeps", one_or_list(TEXT)),
        "says": about("Texts that the report must have exactly once", one_or_list(TEXT)),
        "omits": about("Texts that the report must not have", one_or_list(TEXT)),
        "level": about("TOSA's level", word(["8K", "none"], ["EIGHTK"])),
        "profiles": about("The profiles to accept", feature_list("PRO")),
        "extensions": about("The extensions to accept", feature_list("EXT")),
        "tosa_version": about(
            "The version of TOSA whose operators, types and rules count", {"enum": versions}
        ),
        "dynamic": about("Makes the inputs' sizes unknown", {"type": "boolean"}),
        "dim_params": about("Names for unknown sizes, such as 0:0=a,1=b|1:0=b", one_or_list(TEXT)),
        "target": about("A target profile: a built-in name, or a path", targets),
        "tolerance": ref("tolerance"),
        "note": about("A text that every comparison shows", TEXT),
        "description": about("Free text", {}),
        "source": about("Where the expected values come from", {}),
    }


def case_rules() -> Schema:
    """What holds between a case's keys. A case may be wrong on purpose, to test the validator."""
    old = has("tosa_version", {"enum": ["0.30", "0.30.0", "0.3", 0.3]})
    wrong = {"anyOf": [has("expect", pattern(["error"])), old]}
    lacking = has("expect", pattern(["unsupported"]))
    return {
        "allOf": [
            {
                "if": {"required": ["graph"]},
                "then": {"properties": {"op": False, "attrs": False}},
                "else": {"required": ["op"], "properties": {"outputs": by_name({})}},
            },
            {"if": wrong, "else": everywhere(ref("arguments"))},
            {"if": lacking, "else": everywhere({"properties": {"op": ref("op")}})},
            {
                "if": {"required": ["target"]},
                "else": {"properties": {"rules": ref("rules"), "inside": ref("rules")}},
            },
        ]
    }


def definitions() -> Schema:
    amount = NUMBER | {"minimum": 0}
    bounds = mapping({"ulp": amount, "atol": amount, "rtol": amount}, minProperties=1)
    tolerance = {"if": {"type": "object"}, "then": bounds, "else": word(["auto", "spec", "exact"])}
    nested = NUMBER | {"type": [*NUMBER["type"], "array"]}
    typed = {"type": "object", "anyOf": [{"required": ["dtype"]}, {"required": ["file"]}]}
    return {
        "case": mapping(case_keys(), allOf=[ref("case_rules")]),
        "case_rules": case_rules(),
        "rules": one_or_list({"enum": [rule["id"] for rule in listing("rules")]}),
        "tolerance": about("spec, exact, or any of ulp, atol and rtol, which add up", tolerance),
        "dtype": word(list(type_names()), type_names().values()),
        "data": nested | {"items": nested | {"items": ref("data")}},  # flat data needs no look-up
        "tensor": tensor(),
        "input": {"allOf": [ref("tensor")]} | typed,
        "output": tensor(tolerance=ref("tolerance")),
        "declaration": tensor(variable=about("The variable that it stands for", TEXT)),
        **graph(),
        **operators(),
    }


def document() -> Schema:
    file_keys = {
        "version": about("The format's version", {"const": 1}),
        "defs": about("Ignored, so it can hold anchors", {}),
    }
    cases = about("The cases", {"type": "array", "items": ref("case")})
    single = {key: ref(f"case/properties/{key}") for key in case_keys()}
    alone = dict.fromkeys([*file_keys, "cases", "description", "source"], True)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Made from nnref's tables by tests/manual/rewrite.py. Do not edit.",
        "title": "An nnref case file",
        **mapping(file_keys | {"cases": cases} | single),
        "if": {"required": ["cases"]},
        "then": mapping(alone),
        "else": ref("case_rules"),
    }


def text() -> str:
    """A line for each definition, so that a change to an operator is a short diff."""

    def lines(schema: Schema) -> str:
        return ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in schema.items())

    return f'{{\n{lines(document())},\n"definitions": {{\n{lines(definitions())}\n}}\n}}\n'
