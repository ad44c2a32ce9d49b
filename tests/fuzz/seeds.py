"""Each target's first inputs and its dictionary, made from the project's own files."""

import functools
import io
import json
import os
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import dump_seeds
import numpy as np
import onnx_seeds
import tosa_seeds
import yaml

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NNREF_BUILD", ROOT / "build"))
# The readers map larger files, and a sanitizer does not see the end of a mapping.
LARGEST = 16384

Files = dict[str, bytes]


def pack(files: Files) -> bytes:
    """As fuzz_unpack() reads them. The first file's name is the target's own."""
    (_, first), *others = files.items()
    return first + b"".join(f"\n@@{name}\n".encode() + data for name, data in others)


def read_folder(folder: Path, first: str) -> Files:
    return {path.name: path.read_bytes() for path in [folder / first, *sorted(folder.iterdir())]}


def generated(ops: str, count: int, *options: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as out:
        command = ["generate", "--op", ops, "--count", str(count), "--out", out, *options]
        subprocess.run([BUILD / "nnref", *command], check=True, capture_output=True)
        yield from sorted(Path(out).iterdir())


def load(path: Path) -> Any:
    """Every scalar stays text, so that YAML 1.1 changes none."""
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)


class Unquoted(yaml.CSafeDumper):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


def dump(value: Any) -> bytes:
    return yaml.dump(value, None, Unquoted, default_flow_style=None, sort_keys=False).encode()


@functools.cache
def vectors() -> list[Any]:
    paths = sorted(p for p in (ROOT / "specs").rglob("*.yaml") if p.parent.name != "targets")
    return [case for path in paths for case in load(path).get("cases", [])]


def yaml_seeds() -> Iterator[bytes]:
    # A built-in profile takes long to read, and the next target's seeds have them all.
    yield from (dump(case) for case in vectors() if "target" not in case)
    yield from (path.read_bytes() for path in (ROOT / "examples").glob("*.yaml"))
    for folder in generated("nn.*", 1):
        yield pack(read_folder(folder, "case.yaml"))
    for page in sorted((ROOT / "docs").rglob("*.md")):
        yield from re.findall(rb"```yaml\n(.*?)```", page.read_bytes(), re.DOTALL)


def profile_with(name: str, rule: str) -> Files:
    """A built-in profile and those that it extends, cut down to one rule and what that uses."""
    chain = [load(ROOT / "specs/targets" / f"{name}.yaml")]
    while "extends" in chain[-1]:
        chain.append(load(ROOT / "specs/targets" / f"{chain[-1]['extends']}.yaml"))
        chain[-2]["extends"] += ".yaml"
    for profile in chain:
        profile.pop("defs", None)
        profile["rules"] = [r for r in profile.get("rules", []) if r.get("id") == rule]
    used = str([profile["rules"] for profile in chain])
    definitions = [item for profile in chain for item in profile.pop("define", {}).items()]
    kept: dict[str, Any] = {}
    for _ in definitions:
        words = set(re.findall(r"\w+", used + str(kept)))
        kept = {key: text for key, text in definitions if key.split("(")[0] in words}
    chain[-1]["define"] = kept
    return {f"{profile['name']}.yaml": dump(profile) for profile in chain}


def target_seeds() -> Iterator[bytes]:
    seen = set()
    for case in vectors():
        if name := case.get("target"):
            text = dump({key: value for key, value in case.items() if key != "target"})
            for rule in case.get("rules", []) + case.get("inside", []):
                if (key := (name, rule, case.get("expect"))) not in seen:
                    seen.add(key)
                    yield pack(profile_with(name, rule) | {"case.yaml": text})
    case = (ROOT / "examples/unknown-height.yaml").read_bytes()
    for text in re.findall(
        rb"```yaml\n(.*?)```", (ROOT / "docs/guides/targets.md").read_bytes(), re.S
    ):
        yield pack({"": text, "case.yaml": case})


def npy_seeds() -> Iterator[bytes]:
    files = [path.read_bytes() for f in generated("nn.cast", 60) for path in f.glob("*.npy")]
    for dtype in ["?", "i1", ">i2", "<i4", ">i8", "u1", ">u2", "<u4", "<f2", ">f4", ">f8", "V2"]:
        array = np.arange(24 * np.dtype(dtype).itemsize, dtype=np.uint8).view(dtype)
        for version, shape in [((1, 0), (2, 3, 4)), ((2, 0), (24,)), ((3, 0), (4, 1, 6))]:
            file = io.BytesIO()
            np.lib.format.write_array(file, array.reshape(shape).T, version)
            files.append(file.getvalue())
    files += [bytes(range(size)) for size in (2, 4, 8, 16)]
    yield from (file + bytes([like]) for file in files for like in (0, 38, 42, 46, 49))


def tosa_graphs() -> Iterator[Files]:
    """Test folders that are all in JSON."""
    yield from tosa_seeds.composite_tests()
    for folder in generated("tosa.*", 3):
        if "op" in load(folder / "case.yaml"):
            yield tosa_seeds.test_of_case(folder)


def binary_seeds() -> Iterator[bytes]:
    for version in "1.0.2", "1.1":
        for folder in generated("tosa.*", 6, "--format", "tosa", "--tosa-version", version):
            yield (folder / "test.tosa").read_bytes()
    with tempfile.NamedTemporaryFile() as file:
        for test in tosa_seeds.composite_tests():
            Path(file.name).write_bytes(test["graph.json"])
            yield subprocess.check_output([BUILD / "tests/fuzz/encode_tosa", file.name])


def json_seeds() -> Iterator[bytes]:
    for test in tosa_graphs():
        yield pack(test)
        yield from test.values()
    for folder in generated("tosa.*", 4, "--format", "tosa", "--dtype", "fp32,fp16,int8"):
        test = read_folder(folder, "desc.json")
        yield pack(test | {"desc.json": json.dumps(json.loads(test["desc.json"])).encode()})


def tflite_seeds() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in (ROOT / "tests/data/tflite").glob("*.tflite"))
    with zipfile.ZipFile(ROOT / "tests/data/tflite/builtins.zip") as archive:
        yield from map(archive.read, archive.namelist())


def call_seeds() -> Iterator[bytes]:
    for case in vectors():
        if "op" in case and "name" in case:
            yield f"{case['op']} {case['name']}\n".encode()


# The seeds, and the sources whose strings make the dictionary.
TARGETS: dict[str, tuple[Callable[[], Iterator[bytes]], list[str]]] = {
    "yaml": (yaml_seeds, ["*/yaml/*.c", "ops/*.c", "core/dtype.c"]),
    "target": (target_seeds, ["target/*.c"]),
    "npy": (npy_seeds, ["formats/tensors/npy.c"]),
    "stored": (dump_seeds.stored, ["formats/tensors/*.c"]),
    "dump": (
        lambda: (pack(files) + bytes([bits]) for files, bits in dump_seeds.dumps()),
        ["harness/dump/*.c"],
    ),
    "tosa": (binary_seeds, []),
    "json": (json_seeds, ["formats/tosa/*.[ch]"]),
    "onnx": (lambda: map(pack, onnx_seeds.folders()), ["formats/onnx/*.c"]),
    "tflite": (tflite_seeds, []),
    "call": (call_seeds, []),
}
SYNTAX = ["<<: *a", "&a ", "*a", "\n---\n", "!!str ", ".nan", ".inf", "0x", "NaN", "\ufeff", "\r\n"]


def write(target: str, folder: Path, dictionary: Path) -> None:
    make, patterns = TARGETS[target]
    for number, seed in enumerate(make()):
        if len(seed) <= LARGEST:
            (folder / str(number)).write_bytes(seed)
    sources = "".join(p.read_text() for pattern in patterns for p in (ROOT / "src").glob(pattern))
    words = sorted({*re.findall(r'"([^\s"\\%]{2,32})"', sources), *SYNTAX})
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
