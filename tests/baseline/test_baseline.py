"""The check itself: a removal or a change of layout fails, and an addition passes."""

import json
import re
import shutil

import facts
import names
import pytest
import yaml
from abi import Corpus, constants
from facts import ROOT, output_of
from python_names import python_names

LIBRARY = """
#include <nnref/nnref.h>
nnref_status nnref_run(const nnref_context *c, const nnref_call *call, nnref_result **r)
{ return 0; }
bool nnref_op_argument(const nnref_op *op, size_t index, nnref_argument *argument) { return 0; }
void nnref_context_set_progress(nnref_context *c, nnref_progress_fn *progress, void *user) {}
void nnref_result_free(nnref_result *result) {}
"""


def interface(folder, old="", new=""):
    """Of a small library over the real headers, with one edit to either."""
    include = shutil.copytree(ROOT / "include", folder / "include")
    (folder / "library.c").write_text(LIBRARY)
    files = [folder / "library.c", *include.glob("nnref/*.h")]
    assert any(old in path.read_text() for path in files)
    for path in files:
        path.write_text(path.read_text().replace(old, new))
    output_of("gcc", "-g", "-shared", "-fPIC", f"-I{include}", files[0], "-o", folder / "lib.so")
    return {*Corpus(folder / "lib.so", include).facts("library"), *constants(include)}


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    return interface(tmp_path_factory.mktemp("before"))


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("void nnref_result_free(nnref_result *result) {}", "", "nnref_result_free"),
        ("size_t index, nnref_argument", "int index, nnref_argument", "nnref_op_argument"),
        ("double done, double total", "float done, double total", "nnref_progress_fn"),
        ("int64_t mode;", "double mode;", "mode at 64"),
        ("const char *op; /**< such", "int64_t more; const char *op; /**< such", "op at 8"),
        ("nnref_attr_kind kind;", "nnref_attr_kind kind; int in_padding;", "count at 16"),
        ("const void *values;", "const void *values; size_t more;", "frozen at 4 members"),
        ("NNREF_MODE_BOUNDS = 2", "NNREF_MODE_BOUNDS = 3", "NNREF_MODE_BOUNDS = 2"),
        ("#define NNREF_MAX_RANK 32", "#define NNREF_MAX_RANK 64", "NNREF_MAX_RANK = 32"),
        ("#define NNREF_STRING(", "#define NNREF_TEXT(", "NNREF_STRING"),
    ],
)
def test_a_change_of_the_abi_loses_a_fact(before, tmp_path, old, new, lost):
    assert any(lost in item for _, item in before - interface(tmp_path, old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("int64_t mode;", "int64_t mode; const char *label;"),
        ("NNREF_UNWRITABLE = 8", "NNREF_UNWRITABLE = 8, NNREF_BUSY = 99"),
        ("void *user) {}", "void *user) {} void nnref_more(void) {}"),
    ],
)
def test_growth_of_the_abi_loses_none(before, tmp_path, old, new):
    assert interface(tmp_path, old, new) > before


def test_an_update_adds_and_never_drops(tmp_path):
    path, a, b = tmp_path / "names.txt", ("rules", "a"), ("rules", "b")
    assert facts.check(path, {a}, update=True) == []
    assert facts.check(path, {a, b}, update=False) == []
    assert facts.read(path) == {a}
    assert facts.check(path, {b}, update=True) == [a]
    assert facts.read(path) == {a}
    assert facts.check(path, {a, b}, update=True) == []
    assert facts.read(path) == {a, b}


def operator_facts(monkeypatch, *attributes):
    plain = {"type": "enum", "default": None, "choices": [], "required": False}
    op = {"name": "op", "inputs": [], "outputs": [], "attributes": [plain | a for a in attributes]}
    monkeypatch.setattr(names, "output_of", lambda *_: json.dumps({"ops": [op]}))
    return set(names.operators(None))


def test_an_operator_may_only_gain_what_is_optional(monkeypatch):
    mode = {"name": "mode", "default": "A", "choices": ["A", "B"]}
    old = operator_facts(monkeypatch, mode)
    assert old < operator_facts(monkeypatch, mode | {"choices": ["A", "B", "C"]}, {"name": "more"})
    assert old - operator_facts(monkeypatch, mode, {"name": "more", "required": True})
    for change in ({"name": "kind"}, {"default": "B"}, {"choices": ["A"]}):
        assert old - operator_facts(monkeypatch, mode | change)


def test_a_json_key_must_stay_in_its_place():
    old = set(names.json_paths({"cases": [{"id": 1}]}, ""))
    assert old < set(names.json_paths({"cases": [{"id": 1, "more": 2}]}, ""))
    assert old - set(names.json_paths({"cases": [], "id": 1}, "")) == {(".cases[]", "id")}


def test_a_python_function_may_only_gain_what_is_optional(tmp_path):
    def found(definition):
        (tmp_path / "__init__.py").write_text("from ._a import run\n__all__ = ['run']")
        (tmp_path / "_a.py").write_text(f"def {definition}: pass\ndef helper(): pass")
        (tmp_path / "_b.py").write_text("def run(another): pass")
        return set(python_names(tmp_path))

    old = found("run(op, *, mode=0)")
    assert not any("helper" in item for _, item in old)
    assert old < found("run(op, *, mode=0, more=0)")
    for changed in ("run(op)", "run(name, *, mode=0)", "run(op, more, *, mode=0)", "go(op)"):
        assert old - found(changed)


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *keys_in(list(value.values()))}
    return {key for item in value for key in keys_in(item)} if isinstance(value, list) else set()


@pytest.mark.parametrize(("reader", "files"), [("formats/yaml", "cases"), ("target", "target")])
def test_the_stored_files_use_every_key(reader, files):
    source = names.sources(f"src/{reader}")
    lists = re.findall(r"keys\[\] = \{[^}]*|#define \w+_KEYS(?:.*\\\n)*.*", source)
    keys = set(re.findall(r'"(\w+)"', " ".join(lists)))
    stored = [yaml.safe_load(path.read_text()) for path in names.STORED.glob(f"*/{files}.yaml")]
    assert len(keys) >= 20
    assert keys - keys_in(stored) == set()
