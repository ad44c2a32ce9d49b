"""Measure nnref's speed and memory against Arm's model and ONNX Runtime: ./dev bench."""

import argparse
import os
import sys
import tempfile
from pathlib import Path


def main() -> int:
    # Both must be in place before the peers are imported.
    os.environ["OMP_NUM_THREADS"] = "1"
    sys.path.append(str(Path(__file__).resolve().parents[1] / "peers"))
    from harness import BUILD, PACKAGE

    sys.path.append(str(PACKAGE))
    from nnref import cpu_levels
    from report import Report
    from sections import SECTIONS

    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog="\n".join(f"{name:12}{run.__doc__}" for name, run in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", help="see below; default: all but the suites")
    parser.add_argument("--rounds", type=int, default=3, help="turns to take the best of")
    parser.add_argument(
        "--chart", type=Path, default=BUILD / "speed.svg", help="where the layers' chart goes"
    )
    parser.add_argument("--tflite-models", type=Path, metavar="DIR", help="more models for litert")
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; there are {', '.join(SECTIONS)}")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(f"nnref runs at the CPU level {cpu_levels()[-1]}, unless a table names another")
    with tempfile.TemporaryDirectory() as scratch:
        report = Report(args.rounds, Path(scratch), args.tflite_models)
        for name in dict.fromkeys(args.sections or [n for n in SECTIONS if "suite" not in n]):
            SECTIONS[name](report)
    if report.chart:
        report.draw(args.chart)
        print(f"\nthe chart is in {args.chart}")
    print(f"\nmissed: {'; '.join(report.missed) or 'nothing'}")
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
