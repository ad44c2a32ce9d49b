"""Checks that the files of each operator set are named by family. Usage: file_names.py CHECKOUT"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ["src/ops", "src/validate", "src/reference", "src/accuracy", "specs"]


def faults(root: Path) -> Iterator[str]:
    families = {path.stem for path in (root / "src/families").glob("*.h")} - {"family"}
    for folder in FOLDERS:
        for path in sorted([*root.glob(f"{folder}/tosa/*"), *root.glob(f"{folder}/nn/*")]):
            if re.split("[-_]", path.stem)[0] not in families and path.name != "rows.h":
                yield f"{path.relative_to(root)}: the name does not start with a family"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
