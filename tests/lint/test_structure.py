"""The checks on the names of files, and on circles among them, can fail."""

import json
import subprocess

import circles
import file_names


def test_a_file_must_be_named_by_a_family(tmp_path):
    for name in ("src/families/norm.h", "src/ops/nn/norm_rms.c", "specs/nn/layers.yaml"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    assert list(file_names.faults(tmp_path)) == [
        "specs/nn/layers.yaml: the name does not start with a family"
    ]


def build(folder, calls):
    entries = []
    for name, callee in calls.items():
        source = folder / f"{name}.c"
        source.write_text(f"void {callee}(void);\nvoid {name}(void) {{ {callee}(); }}\n")
        command = f"cc -o {name}.o -c {source.name}"
        subprocess.run(command.split(), cwd=folder, check=True)
        entries.append({"directory": str(folder), "command": command, "file": source.name})
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return circles.circle(folder)


def test_a_chain_is_accepted_and_a_circle_is_not(tmp_path):
    assert build(tmp_path, {"a": "b", "b": "c", "c": "other"}) is None
    assert set(build(tmp_path, {"a": "b", "b": "c", "c": "a"}).split()) >= {"a.c", "b.c", "c.c"}


def test_a_tolerated_use_excuses_only_its_own_circle(tmp_path, monkeypatch):
    monkeypatch.setattr(circles, "TOLERATED", [("b.c", "a.c")])
    assert build(tmp_path, {"a": "b", "b": "a"}) is None
    assert build(tmp_path, {"a": "b", "b": "c", "c": "a"}) is not None
