"""Many cases through one run of nnref test."""

import json
import subprocess
from pathlib import Path
from typing import Any

from harness import NNREF, expect


def test(folder: Path, *options: str) -> dict[str, Any]:
    """The report on each case below a folder, by the case's name."""
    command = [str(NNREF), "test", str(folder), "--json", *options]
    done = subprocess.run(command, capture_output=True, check=False)
    expect(done.returncode in (0, 1, 2), f"exit {done.returncode}: {done.stderr!r}")
    return {
        item["case"] or Path(item["path"]).name: item for item in json.loads(done.stdout)["cases"]
    }


def complaint(report: Any) -> str | None:
    """None if the case's values were compared, and passed."""
    if report["status"] == "passed":
        return "no values were compared" if report["verdict_only"] else None
    findings = [finding["message"] for finding in report.get("findings", [])]
    worst = [item["worst"][:1] for item in report.get("wrong", [])]
    return f"{report['reason']} {findings or worst or ''}"
