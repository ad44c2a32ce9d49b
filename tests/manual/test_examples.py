"""Each page's examples, in order, in a folder that has the files that a reader would bring."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml12
from jsonschema import Draft7Validator
from pages import FENCE, PAGES, Example, examples, pattern_of
from tables import BUILD, ROOT

sys.path.append(str(ROOT / "tests" / "cli"))
import onnx_files as onnx

SCHEMA = Draft7Validator(json.loads((ROOT / "specs" / "case.schema.json").read_text()))
STRICT = "-std=c11 -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror"
KERNEL = """#include <stddef.h>
static void my_relu(const float *x, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] < 0 ? 0 : x[i];
}
"""
COMMAND = """import sys
sys.path.append("examples/onnxruntime")
from folder_protocol import require, serve

def compute(call):
    require(call.op == "nn.relu", call.op)
    return [call.inputs["input"].clip(min=0)]

serve(compute)
"""


class Reader:
    """A shell whose home has nnref installed in ~/.local."""

    def __init__(self, home, folder):
        path = f"{home}/.local/bin:{Path(sys.executable).parent}:{os.environ['PATH']}"
        self.environment = os.environ | {"HOME": str(home), "PATH": path}
        self.environment["PKG_CONFIG_PATH"] = str(next(home.glob(".local/**/nnref.pc")).parent)
        self.folder = folder
        self.exports = ""

    def shell(self, command, statuses=(0,)):
        done = subprocess.run(
            ["bash", "-c", self.exports + command],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert done.returncode in statuses, f"{command}\n{done.stdout}"
        return done.stdout

    def command(self, example):
        command = example.text.replace("./dev run ", "nnref ")
        if command.startswith("export "):
            self.exports += command + "\n"
        elif example.shown:
            assert_shows(example, self.shell(command, (0, 1, 2)))
        else:
            # Whole suites would take a minute. A verdict on the reader's files may go either way.
            command = command.replace("nnref generate ", "nnref generate --count 4 ")
            self.shell(command, (0, 1) if re.match("nnref (compare|validate)", command) else (0,))

    def yaml(self, example):
        documents = yaml12.documents(example.text)
        name = example.file or "block.yaml"
        if name.startswith("examples/"):
            assert (ROOT / name).read_text() == example.text
        else:
            (self.folder / name).write_text(example.text)
        if {"operators", "extends"} & documents[0].keys():
            self.shell(f"nnref targets {name}")
            return
        if "block" in documents[0]:  # an arithmetic, which the page goes on to use
            return
        self.shell(f"nnref test {name}")
        for document in documents:
            SCHEMA.validate(document)

    def c(self, example):
        if "nnref_plugin_run" in example.text:
            (self.folder / "mine.c").write_text(KERNEL + example.text)
            self.shell(
                "cc -Wall -Werror -shared -fPIC mine.c $(pkg-config --cflags nnref) -o libmine.so"
            )
            return
        (self.folder / "main.c").write_text(example.text)
        self.shell(f"cc {STRICT} main.c $(pkg-config --cflags --libs nnref)")
        assert self.shell("./a.out") == example.shown, example.place

    def excerpt(self, example):
        source = (ROOT / example.file).read_text()
        assert re.search(pattern_of(example.text), source), f"{example.place}: {example.file}"


def assert_shows(example, printed):
    found = re.fullmatch(pattern_of(example.shown), printed)
    assert found, f"{example.place}: {example.text}\n{printed}"


def write_models(reader):
    """A TOSA test and its graph, and ONNX models, whose one input is x; and a LiteRT model."""
    folder = reader.folder
    reader.shell("nnref generate --op tosa.abs --dtype fp32 --count 1 --format tosa --out made")
    reader.shell("mv made/*/* . && rm -r made && cp input1.npy x.npy")
    renamed = (folder / "test.tosa").read_bytes().replace(b"\6\0\0\0input1", b"\1\0\0\0x\0\0\0\0\0")
    (folder / "model.tosa").write_bytes(renamed)

    x = np.load(folder / "x.npy")
    onnx.save(folder / "x.pb", onnx.tensor("x", x))
    nodes = [onnx.node("Relu", ["x"], ["h"]), onnx.node("Neg", ["h"], ["y"])]
    model = onnx.model(nodes, [onnx.info("x", x.shape)], [onnx.info("y")])
    onnx.save(folder / "model.onnx", model)
    operands = [onnx.info("A", [2, 3]), onnx.info("B", [3, 4])]
    product = onnx.model([onnx.node("MatMul", ["A", "B"], ["y"])], operands, [onnx.info("y")])
    onnx.save(folder / "matmul.onnx", product)
    reader.shell("nnref run model.onnx --input x=x.npy --dump --out dump")
    shutil.copy(ROOT / "tests/data/tflite/network.tflite", folder / "model.tflite")
    shutil.copy(ROOT / "tests/data/tflite/x.npy", folder / "image.npy")
    shutil.copy(ROOT / "tests/data/tflite/micro.npz", folder / "board.npz")


def write_implementations(reader):
    """The manual's own plug-in, a command, and a suite that both pass."""
    page = examples(ROOT / "docs/guides/testing-an-implementation.md")
    reader.c(next(example for example in page if example.kind == "c"))
    (reader.folder / "mine.py").write_text(COMMAND)
    reader.shell("cp libmine.so mine.so")
    reader.shell("nnref generate --op nn.relu --dtype fp32 --count 40 --out suite")
    reader.shell("rm -r suite/*[49]")  # the illegal cases


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    install = ["cmake", "--install", BUILD, "--prefix", home / ".local"]
    subprocess.run(install, check=True, capture_output=True)
    reader = Reader(home, home / "files")
    shutil.copytree(ROOT / "tests/data/gpu-outputs/avg-pool2d-fp32-b", reader.folder)
    for name, target in (
        ("build", BUILD),
        ("examples", ROOT / "examples"),
        ("specs", ROOT / "specs"),
        ("tests", ROOT / "tests"),
    ):
        (reader.folder / name).symlink_to(target)
    write_models(reader)
    write_implementations(reader)
    return home


@pytest.fixture
def reader(home, tmp_path):
    return Reader(home, shutil.copytree(home / "files", tmp_path / "files", symlinks=True))


def runnable(page):
    return [example for example in examples(page) if not example.obstacle]


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_the_examples(page, reader):
    for example in runnable(page):
        getattr(reader, example.kind)(example)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("nnref validate absent.yaml", None),
        ("nnref rules lrn.size", "lrn.size: size is at least 2.\n...\n"),
        ("nnref rules lrn.size", "lrn.size: size is at least 1.\n"),
    ],
)
def test_a_wrong_example_fails(command, shown, reader):
    with pytest.raises(AssertionError):
        reader.command(Example("here", "command", command, shown))


def test_an_excerpt_that_is_not_in_its_file_fails(reader):
    with pytest.raises(AssertionError):
        reader.excerpt(Example("here", "excerpt", "nn.rms_norm\n", file="src/ops/nn/index.c"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_its_file_and_heading():
    broken = []
    for page in PAGES:
        text = re.sub("`[^`\n]*`", "", FENCE.sub("", page.read_text()))
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    links = set(re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text()))
    layers = (ROOT / "docs/reference/nn-layers.md").read_text()
    families = {f"docs/reference/{page}" for page in re.findall(r"\]\((nn-[^)#]+)", layers)}
    pages = {str(page.relative_to(ROOT)) for page in (ROOT / "docs").rglob("*.md")}
    assert pages <= links | families
