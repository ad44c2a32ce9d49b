"""Rewrites the files that are made from nnref's tables: python3 tests/manual/rewrite.py"""

import case_schema
import reference_pages
from tables import ROOT


def generated_files() -> dict[str, str]:
    return {
        "docs/reference/operators-tosa.md": reference_pages.tosa_page(),
        "docs/reference/operators-nn.md": reference_pages.nn_page(),
        "docs/reference/rules.md": reference_pages.rules_page(),
        "specs/case.schema.json": case_schema.text(),
    }


if __name__ == "__main__":
    for name, text in generated_files().items():
        (ROOT / name).write_text(text)
