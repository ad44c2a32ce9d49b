"""Checks that a generated suite gives the same bits in every build of libnnref."""

import argparse
import fnmatch
import os
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

from builds import ROOT, Build, matrix
from levels import MODELS, levels_agree
from listing import Listing


def listing_of(build: Build, arguments: list[str]) -> Listing:
    text = build.run(build.make(), arguments)
    (build.folder / "runs.txt").write_text(text)
    return Listing(text)


def describe(first: Listing) -> None:
    left_out = sum(run.kind == "libm" for run in first.runs)
    print(
        f"{len({run.op for run in first.runs})} operators, "
        f"{len({run.case for run in first.runs})} cases, "
        f"{len(first.runs)} runs, each with plain, portable and best kernels"
    )
    for text in (
        f"{left_out} runs call libm, so the digest has their inputs but not their results: "
        + ", ".join(first.left_out()),
        "Operators without cases: " + (", ".join(first.without_cases) or "(none)"),
    ):
        print(textwrap.fill(text, 100, subsequent_indent="  "))


def report(build: Build, listing: Listing, first: Listing) -> bool:
    differences = listing.differences(first)
    libm = listing.libm_differences(first)
    print(f"{build.name:18} {listing.digest()}  (left-out results that differ: {libm})", flush=True)
    if differences:
        ops = ", ".join(dict.fromkeys(line.partition("-")[0] for line in differences))
        print(f"  FAIL {differences[0]}\n  {len(differences)} runs differ, in {ops}", flush=True)
    return not differences


def sees_planted_fault(build: Build) -> bool:
    """One kernel is compiled again as if there were no NaNs, which must show."""
    source = ROOT / "src/reference/elementwise_arithmetic.c"
    faulty = build.link("digest-faulty", "-ffinite-math-only", source)
    right, wrong = (
        Listing(build.run(program, ["1", "100", "tosa.maximum"]))
        for program in (build.folder / "digest", faulty)
    )
    differences = wrong.differences(right)
    seen = bool(differences) and wrong.digest() != right.digest()
    outcome = f"seen in {differences[0]}" if seen else "FAIL not seen"
    print(f"planted fault (finite math in {source.name}, {build.name}): {outcome}")
    return seen


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bits", description=__doc__)
    parser.add_argument(
        "ops", nargs="*", metavar="OP", help="default: every operator, and the emulated CPU levels"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=10**6, help="at most so many per operator")
    parser.add_argument(
        "--builds",
        default="*",
        metavar="PATTERNS",
        help="such as 's390x-gcc-O3,*-clang-*'; the first native build is always taken",
    )
    options = parser.parse_args()
    base, *others = matrix()
    patterns = options.builds.split(",")
    chosen = [b for b in others if any(fnmatch.fnmatch(b.name, p) for p in patterns)]
    if not chosen:
        parser.error(f"--builds takes none of {', '.join(b.name for b in others)}")
    builds = [base, *chosen]
    arguments = [str(options.seed), str(options.cases), *options.ops]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        listings = pool.map(lambda build: listing_of(build, arguments), builds)
        first = next(listings)
        if not first.runs:
            parser.error("the suite is empty")
        describe(first)
        passes = [report(base, first, first)]
        passes += [report(b, listing, first) for b, listing in zip(chosen, listings, strict=True)]
        if not options.ops:
            emulated = [b for b in builds if b.processor in MODELS and b.level == "O3"]
            passes += pool.map(levels_agree, emulated)
    passes.append(sees_planted_fault(base))
    print(f"{len(builds)} builds:", "the same bits" if all(passes) else "FAILED")
    return not all(passes)


if __name__ == "__main__":
    sys.exit(main())
