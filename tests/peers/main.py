"""Check nnref against other implementations: ./dev peers."""

import argparse
import importlib
import sys
import time
from pathlib import Path

from harness import Options, Tally

# A check's name, and the module and function that run it.
CHECKS = {
    "conformance": ("conformance", "judge_nnref"),
    "conformance-1.1": ("conformance", "judge_nnref_on_1_1"),
    "swapped": ("conformance", "judge_arm"),
    "swapped-1.1": ("conformance", "judge_arm_on_1_1"),
    "verifier": ("verifier", "run"),
    "verifier-1.1": ("verifier", "run_on_1_1"),
    "examples": ("examples", "run"),
    "generated": ("generated", "run"),
    "placement": ("placement", "run"),
    "ethos-u": ("ethos_u", "limits"),
    "ethos-u-random": ("ethos_u", "random_models"),
    "ethos-u-models": ("ethos_u", "models"),
    "networks": ("networks", "run"),
    "arm-module": ("arm_module", "same_answers"),
    "executorch": ("arm_module", "executorch"),
    "frameworks": ("frameworks", "run"),
    "small-floats": ("small_floats", "run"),
    "onnx-suite": ("onnx_suite", "run"),
    "onnx-types": ("onnx_types", "run"),
    "onnx-runtime": ("onnx_runtime", "random_nodes"),
    "onnx-networks": ("onnx_models", "whole_networks"),
    "onnx-models": ("onnx_models", "models"),
    "attention-faults": ("onnx_models", "planted_in_attention"),
    "transformer": ("onnx_models", "published_transformer"),
    "dump-forms": ("dumps", "forms"),
    "dump-tools": ("dumps", "tools"),
    "dump-guide": ("dumps", "guide"),
    "drift": ("drift", "small"),
    "drift-networks": ("drift", "networks"),
    "extract": ("cutting", "ranges"),
    "extract-networks": ("cutting", "from_dumps"),
    "bisect-faults": ("cutting", "fusions"),
    "bisect-sound": ("cutting", "sound_runtime"),
    "litert": ("litert", "builtins"),
    "litert-models": ("litert", "models"),
    "armnn": ("armnn", "run"),
    "faults": ("faults", "run"),
    "real-size": ("real_size", "run"),
    "unlisted-faults": ("inference", "unlisted"),
    "noise": ("inference", "noise"),
    "decoder-layers": ("decoder_layers", "run"),
    "traps": ("traps", "run"),
    "runtimes": ("runtimes", "run"),
    "mmasim": ("arithmetic", "mmasim"),
    "identify-planted": ("arithmetic", "planted"),
    "identify-library": ("arithmetic", "library"),
    "sut-onednn": ("libraries", "onednn"),
    "sut-onnx-runtime": ("libraries", "onnx_runtime"),
    "sut-arm": ("libraries", "arm_model"),
    "specification": ("specification", "run"),
}
# These take operators as arguments.
ON_THE_SUITE = ["conformance", "swapped", "verifier"]
# These are too slow to set up for --sample, or need a file that is not a package.
NOT_SAMPLED = [
    "ethos-u-random",
    "ethos-u-models",
    "networks",
    "executorch",
    "frameworks",
    "onnx-networks",
    "onnx-models",
    "attention-faults",
    "transformer",
    "dump-forms",
    "dump-tools",
    "dump-guide",
    "drift-networks",
    "extract-networks",
    "bisect-faults",
    "bisect-sound",
    "runtimes",
    "mmasim",
    "identify-planted",
    "identify-library",
    "litert-models",
    "specification",
]


def chosen_checks(args: argparse.Namespace) -> list[str]:
    if args.only:
        return list(args.only)
    if args.operators:
        return ON_THE_SUITE
    wanted = ["specification"] if args.specification else []
    return [name for name in CHECKS if not args.sample or name not in NOT_SAMPLED or name in wanted]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev peers", description=__doc__)
    parser.add_argument(
        "operators",
        nargs="*",
        help="operators, such as add, families of ONNX nodes, or models; default: all",
    )
    parser.add_argument("--sample", action="store_true", help="a few minutes' worth")
    parser.add_argument("--only", action="append", choices=CHECKS, help="run this check alone")
    parser.add_argument("--specification", type=Path, metavar="TOSA_XML", help="TOSA's tosa.xml")
    parser.add_argument("--tflite-models", type=Path, metavar="DIR", help="more models to try")
    args = parser.parse_args()
    operators = [name.lower().removeprefix("tosa.") for name in args.operators]
    options = Options(args.sample, operators, args.specification, args.tflite_models)

    total = Tally()
    for name in chosen_checks(args):
        module, function = CHECKS[name]
        tally, start = Tally(), time.monotonic()
        getattr(importlib.import_module(module), function)(options, tally)
        print(f"{name} ({tally}) in {time.monotonic() - start:.0f} s", flush=True)
        for remark, count in sorted(tally.remarks.items()):
            print(f"  {count:6} {remark}")
        total.passed += tally.passed
        total.failed += tally.failed
        total.skipped += tally.skipped
    print(total)
    return 0 if total.passed and not total.failed else 1


if __name__ == "__main__":
    sys.exit(main())
