"""The reference pages and the case schema: they are current, and the schema agrees with nnref."""

import json
import re
import subprocess
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import pytest
import reference_pages
import yaml12
from jsonschema import Draft7Validator
from rewrite import generated_files
from tables import BUILD, ROOT, listing

SCHEMA = json.loads((ROOT / "specs" / "case.schema.json").read_text())
VALIDATOR = Draft7Validator(SCHEMA)
POOL = """\
op: tosa.max_pool2d
attrs: {kernel: [2, 2], stride: [2, 2], pad: [0, 0, 0, 0], nan_mode: IGNORE}
inputs:
  input: {dtype: fp32, shape: [1, 2, 2, 1], data: [1, 2, 3, 4]}
outputs:
  output: {dtype: fp32, shape: [1, 1, 1, 1], fill: 4}
"""
GRAPH = """\
inputs:
  x: {dtype: fp32, shape: [2], random: {seed: 1}}
outputs: [y]
graph:
  nodes:
    - {op: nn.softmax, attrs: {axis: 0}, inputs: [x], outputs: [y]}
"""


def test_the_generated_files_are_current():
    stale = [name for name, text in generated_files().items() if (ROOT / name).read_text() != text]
    assert stale == [], "run: python3 tests/manual/rewrite.py"


def test_a_merged_table_of_types_allows_exactly_the_operators_rows():
    for op in listing("ops"):
        rows = {tuple(row["types"].values()) for row in op["type_rows"]}
        if rows and (width := len(min(rows))) > 1:
            text = reference_pages.types(op).strip()
            lines = text.replace(
                "block-scaled", ", ".join(reference_pages.BLOCK_SCALED)
            ).splitlines()[2:]
            cells = [line[2:-2].split(" | ")[:width] for line in lines]
            assert {r for line in cells for r in product(*(c.split(", ") for c in line))} == rows


def test_the_schema_is_one_and_has_the_readers_keys():
    Draft7Validator.check_schema(SCHEMA)
    source = (ROOT / "src/formats/yaml/case.c").read_text()
    macros = source[source.index("#define FILE_KEYS") : source.index("static")]
    assert SCHEMA["properties"].keys() == {"cases", *re.findall(r'"(\w+)"', macros)}


def test_each_operator_is_held_to_its_own_arguments():
    for op in listing("ops"):
        inputs = {tensor["name"]: {"dtype": "fp32"} for tensor in op["inputs"]}
        case = {"op": op["name"].upper(), "inputs": inputs | {"other": {"dtype": "fp32"}}}
        (error,) = [e for e in VALIDATOR.iter_errors(case) if list(e.path) == ["inputs"]]
        assert "'other' was unexpected" in error.message


def complaints(text):
    errors = [e for document in yaml12.documents(text) for e in VALIDATOR.iter_errors(document)]
    return [f"{error.json_path}: {error.message[:200]}" for error in errors]


def assert_accepted(paths):
    assert paths
    with ProcessPoolExecutor() as pool:
        found = pool.map(complaints, (path.read_text() for path in paths))
        assert {path: errors for path, errors in zip(paths, found, strict=True) if errors} == {}


@pytest.mark.parametrize("folder", ["specs", "examples", "tests/data/gpu-outputs"])
def test_the_schema_accepts_every_case_of_ours(folder):
    assert_accepted([p for p in (ROOT / folder).rglob("*.yaml") if p.parent.name != "targets"])


def test_the_schema_accepts_generated_cases(tmp_path):
    command = [BUILD / "nnref", "generate", "--op", "*", "--count", "5", "--out", tmp_path]
    subprocess.run(command, check=True, capture_output=True)
    assert_accepted(list(tmp_path.glob("*/case.yaml")))


def passes(text, tmp_path):
    (tmp_path / "case.yaml").write_text(text)
    return subprocess.run([BUILD / "nnref", "test", tmp_path], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("case", "old", "new"),
    [
        (POOL, "tosa.max_pool2d", "TOSA.MAX_POOL2D"),
        (POOL, "IGNORE", "ignore"),
        (POOL, "fp32", "Float32"),
        (POOL, "[1, 2, 3, 4]", "[[[[1e-3], [-.inf]], [[0x1p-2], [4]]]]"),
        (POOL, "op:", "version: 1\ndefs: {a: &a {level: NONE}}\n<<: *a\nop:"),
        (POOL, "op:", "profiles: [pro-fp]\nextensions: int16, tosa-ext-fft\nop:"),
        (POOL, "fill: 4", "fill: 4, tolerance: {ulp: 1, atol: 1e-6}"),
        (GRAPH, "inputs: [x], outputs: [y]", "inputs: {input: x}, outputs: y"),
        (GRAPH, "outputs: [y]\n", "outputs: {y: }\n"),
        (GRAPH, "attrs: {axis: 0}", "attrs: "),
    ],
    ids=lambda text: "" if "\n  " in text else text,
)
def test_the_schema_and_nnref_accept_another_spelling(case, old, new, tmp_path):
    assert old in case
    assert passes(case.replace(old, new), tmp_path)
    assert complaints(case.replace(old, new)) == []


@pytest.mark.parametrize(
    ("case", "old", "new"),
    [
        (POOL, "tosa.max_pool2d", "tosa.maxpool2d"),
        (POOL, "op: tosa.max_pool2d\n", ""),
        (POOL, "attrs:", "attributes:"),
        (POOL, "stride:", "strides:"),
        (POOL, "stride: [2, 2], ", ""),
        (POOL, "kernel: [2, 2]", "kernel: 2"),
        (POOL, "kernel: [2, 2]", "kernel: [2, 2.5]"),
        (POOL, "pad: [0, 0, 0, 0]", "pad: [0, 0]"),
        (POOL, "IGNORE", "SKIP"),
        (POOL, "  input:", "  input1:"),
        (POOL, "  output:", "  result:"),
        (POOL, "input: {dtype: fp32,", "input: {"),
        (POOL, "fp32", "f32"),
        (POOL, "[1, 2, 2, 1]", "[None, 2, 2, 1]"),
        (POOL, "[1, 2, 2, 1]", "4"),
        (POOL, "[1, 2, 3, 4]", "[1, 2, nan, 4]"),
        (POOL, "fill: 4", "fill: 4, data: [4]"),
        (POOL, "fill: 4", "values: [4]"),
        (POOL, "op:", "expect: fail\nop:"),
        (POOL, "op:", "rules: [window.exact]\nop:"),
        (POOL, "op:", "level: 4K\nop:"),
        (POOL, "op:", "extensions: [EXT-INT17]\nop:"),
        (POOL, "op:", "tolerance: 0.001\nop:"),
        (POOL, "op:", "version: 2\nop:"),
        (POOL, "op:", "cases: []\nop:"),
        (GRAPH, "graph:", "op: nn.relu\ngraph:"),
        (GRAPH, "nodes:", "ops:"),
        (GRAPH, "nn.softmax", "nn.soft_max"),
        (GRAPH, "axis: 0", "dim: 0"),
        (GRAPH, "inputs: [x]", "inputs: {x: x}"),
        (GRAPH, "{seed: 1}", "{seed: 1, range: 5}"),
    ],
    ids=lambda text: "" if "\n  " in text else text,
)
def test_the_schema_and_nnref_refuse_a_mistake(case, old, new, tmp_path):
    assert old in case
    wrong = case.replace(old, new)
    assert not passes(wrong, tmp_path)
    assert complaints(wrong)
    assert complaints(json.dumps({"cases": yaml12.documents(wrong)}))
