"""The manual's Python examples print what it shows, and the package's types hold."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import nnref
import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/guides/python.md").read_text()


@pytest.mark.parametrize("name", ["guides/python.md", "reference/block-scaled.md"])
def test_the_examples(monkeypatch, tmp_path, name):
    page = (ROOT / "docs" / name).read_text()
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "tosa_reference_model", None)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, name, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(test)
    assert not failed and attempted == page.count("\n>>> ")


def test_every_public_name_is_on_the_page():
    names = [*nnref.__all__, *nnref.testing.__all__, *nnref.Settings.__annotations__]
    names += [name for name in dir(nnref.Case) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`[\w.]*\b{name}\b", PAGE)] == []


def test_the_stub_lists_the_functions_of_the_module():
    stub = (ROOT / "python/nnref/_native.pyi").read_text()
    functions = {name for name in dir(nnref._native) if not name.startswith("_")}
    assert set(re.findall(r"^def (\w+)", stub, re.MULTILINE)) == functions


def test_a_type_checker_accepts_right_use_and_refuses_wrong_use(write, tmp_path):
    write(
        "user.py",
        """import numpy as np, nnref
x = np.ones(2, np.float32)
size: int = nnref.run("tosa.reshape", [x, (2, 1)], outputs=np.float32, threads=1)["output"].size
nnref.testing.assert_conforms("tosa.abs", {"input1": x}, actual=x, tolerance={"ulp": 1})
nnref.testing.check_implementation(lambda call: [x], nnref.generate("nn.abs", dtypes=["fp32"]))
nnref.validate("tosa.abs", nnref.Tensor("fp32", ["N", 2]), threads="two")
nnref.load("case.yaml").validate().verdikt
""",
    )
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.findall(r"(\S+): error", done.stdout) == ["user.py:6", "user.py:7"], done.stdout
