"""nnref's tables, as the built program lists them. NNREF_BUILD names the build folder."""

import json
import os
import re
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("NNREF_BUILD", "build")


@cache
def listing(command: str) -> list[Any]:
    """The items of `nnref ops`, `nnref rules` or `nnref targets`."""
    done = subprocess.run([BUILD / "nnref", command, "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)[command]


def type_names() -> dict[str, str]:
    """Each type's name and its other name. No command lists these."""
    return dict(re.findall(r'\] = \{"(\w+)", "(\w+)"', (ROOT / "src/core/dtype.c").read_text()))


def features(prefix: str) -> list[str]:
    """TOSA's profiles (PRO) or extensions (EXT), likewise."""
    return re.findall(rf'"({prefix}-[\w-]+)"', (ROOT / "src/core/profile.c").read_text())
