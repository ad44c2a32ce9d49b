"""The check on the layers accepts what it should, and can fail."""

import subprocess
import sys
from pathlib import Path

import pytest


def folder_of(layer):
    return "python/native" if layer == "python" else f"src/{layer}"


def check(root, layer, line):
    for name in (
        "base",
        "core",
        "validate",
        "reference",
        "tuned",
        "accuracy",
        "ops",
        "files",
        "formats",
        "target",
        "harness",
        "report",
        "cli",
    ):
        (root / "src" / name).mkdir(parents=True, exist_ok=True)
        (root / "src" / name / "x.h").touch()
    (root / folder_of(layer)).mkdir(parents=True, exist_ok=True)
    (root / folder_of(layer) / "x.c").write_text(f"#include <stdio.h>\n{line}\n")
    command = [sys.executable, Path(__file__).with_name("layers.py"), root]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr.strip()


@pytest.mark.parametrize(
    ("layer", "header"),
    [
        ("validate", '"core/x.h"'),
        ("ops", '"tuned/x.h"'),
        ("core", '"x.h"'),
        ("cli", '"base/x.h"'),
        ("cli", "<nnref/formats.h>"),
        ("harness", '"formats/x.h"'),
        ("report", '"harness/x.h"'),
        ("python", '"report/x.h"'),
        ("target", '"files/x.h"'),
        ("formats", "<nnref/target.h>"),
    ],
)
def test_a_lower_layer_is_accepted(tmp_path, layer, header):
    assert check(tmp_path, layer, f"#include {header}") == (0, "")


@pytest.mark.parametrize(
    ("layer", "line", "target"),
    [
        ("core", '#include "ops/x.h"', "ops"),
        ("core", "#include <nnref/formats.h>", "formats' header"),
        ("validate", '#include "reference/x.h"', "reference"),
        ("validate", '#include "accuracy/x.h"', "accuracy"),
        ("validate", '#include "../tuned/x.h"', "tuned"),
        ("formats", " #  include <core/x.h>", "core"),
        ("formats", '#include "target/x.h"', "target"),
        ("target", '#include "formats/x.h"', "formats"),
        ("files", '#include "formats/x.h"', "formats"),
        ("cli", '#include "formats/x.h"', "formats"),
        ("harness", '#include "report/x.h"', "report"),
        ("harness", '#include "core/x.h"', "core"),
        ("report", '#include "cli/x.h"', "cli"),
        ("python", '#include "cli/x.h"', "cli"),
    ],
)
def test_any_other_is_refused(tmp_path, layer, line, target):
    message = f"{folder_of(layer)}/x.c:2: {layer} may not include {target}"
    assert check(tmp_path, layer, line) == (1, message)


def test_a_new_layer_must_be_given_its_place(tmp_path):
    status, message = check(tmp_path, "extra", "")
    assert status == 1
    assert "extra is not a known layer" in message
