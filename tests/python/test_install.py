"""pip installs, each into a new virtual environment outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from main import BUILD

ROOT = Path(__file__).resolve().parents[2]
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
# The other tests run the optimized code; these are about packaging.
QUICK_BUILD = {"SKBUILD_CMAKE_BUILD_TYPE": "None"}
# What every manylinux system has.
SYSTEM = re.compile(r"(ld-linux.*|ld64|libc|libm|libdl|libpthread|librt|libz)\.so")
USE = """
import numpy as np, nnref
ones = np.ones((256, 256), np.float32)
assert (nnref.run("nn.matmul", [ones, ones], threads=2)["output"] == 256).all()
assert not nnref.load("log-fast").compare(actual=np.load("log-fast/vendor.npy"))
assert nnref.load_all(nnref.SPECS / "general/unknown-sizes.yaml")
print(nnref.SPECS, nnref.__version__)
"""


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, **{"env": CLEAN} | options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def install(folder, *what):
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    pip = sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"
    run(*pip, "install", "--no-compile", *what, cwd=folder)
    for example in "log-fast", "log-accurate":
        shutil.copytree(ROOT / "examples" / example, folder / example)


def check(folder, environment=CLEAN):
    def installed(program, *arguments, status=0):
        program = folder / "venv/bin" / program
        return run(program, *arguments, status=status, cwd=folder, env=environment)

    assert "pass:" in installed("nnref", "compare", "log-accurate", "log-accurate/vendor.npy")
    report = installed("nnref", "compare", "log-fast", "log-fast/vendor.npy", status=1)
    assert "low-precision-approximation" in report
    specs, version = installed("python", "-c", USE).split()
    assert Path(specs).is_relative_to(folder) and version in installed("nnref", "--version")
    assert " 0 failed" in installed("nnref", "test", "--quiet", specs)
    assert "zdnn-z16" in installed("nnref", "targets", f"{specs}/targets/zdnn-z16.yaml")
    installed("nnref", "generate", "--op=tosa.add", "--count=1", "--format=tosa", "--out=suite")
    installed("nnref-tosa-model", "--test_desc", "suite/tosa.add-00000/desc.json")
    return installed


def libraries(binary):
    listing = run("ldd", binary)
    assert "not found" not in listing
    found = re.findall(r"(\S+) => (\S+)", listing)
    return {name: Path(path).resolve() for name, path in found if not SYSTEM.match(name)}


def test_the_wheel_needs_only_what_manylinux_promises(tmp_path):
    run(ROOT / "dev", "wheel", tmp_path, env=CLEAN | QUICK_BUILD)
    [wheel] = tmp_path.glob("nnref-*-cp311-abi3-manylinux_*.whl")
    install(tmp_path, wheel, "pytest")
    [package] = tmp_path.glob("venv/lib/*/site-packages/nnref")
    copies = package.with_name("nnref.libs")
    for binary in package / "_native.abi3.so", *package.glob("bin/*"):
        assert {path.parent for path in libraries(binary).values()} == {copies}

    # An empty file hides each library of the system's, as the ordinary build then shows.
    hidden = tmp_path / "hidden"
    hidden.mkdir()
    for name in libraries(BUILD / "nnref"):
        (hidden / name).touch()
    assert (hidden / "libyaml-0.so.2").exists()
    bare = CLEAN | {"LD_LIBRARY_PATH": str(hidden), "PATH": ""}
    assert "file too short" in run(BUILD / "nnref", "--version", status=127, env=bare)
    installed = check(tmp_path, bare)
    assert " 3 passed" in installed("pytest", "--nnref")
    installed("pytest", status=pytest.ExitCode.NO_TESTS_COLLECTED)

    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert {"py.typed", "_native.pyi", "LICENSE", "libonnx-dev.copyright"} <= names
    assert sum(name.endswith(".copyright") for name in names) == len([*copies.iterdir()]) + 1


def test_the_source_archive(tmp_path):
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", tmp_path, ROOT)
    install(tmp_path, *tmp_path.glob("nnref-*.tar.gz"))
    check(tmp_path)


def test_a_git_url(tmp_path):
    """This builds the last commit."""
    install(tmp_path, f"git+{ROOT.as_uri()}")
    [program] = tmp_path.glob("venv/lib/*/site-packages/nnref/bin/nnref")
    assert libraries(program) == libraries(BUILD / "nnref")
    check(tmp_path)
