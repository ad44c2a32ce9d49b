"""Cores and memory that are shared with others, inputs that shrink, and SIGKILL."""

import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx_files
import pytest
from harness import BUILD, addition, listing, long_run, write
from test_sut import eventually, is_running, script, suite

NNREF = BUILD / "nnref"
UNSET = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}


@pytest.fixture
def start():
    started = []

    def start(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([NNREF, *arguments], **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def workers(nnref, **options):
    """Each has a folder of its own. A case waits, so that no worker can take them all."""
    sut = script('echo "$PWD $*" >> seen; sleep 0.1; exit 1')
    Path("seen").unlink(missing_ok=True)
    nnref("test", suite(1, 2, 3), "--sut", f"./{sut}", status=1, **options)
    return len(set(Path("seen").read_text().splitlines()))


def test_the_workers_follow_the_affinity_and_omp_num_threads(nnref):
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    assert workers(nnref, env=UNSET, **one_core) == 1
    assert workers(nnref, env=UNSET | {"OMP_NUM_THREADS": "1"}) == 1
    assert workers(nnref, env=UNSET | {"OMP_NUM_THREADS": "junk"}, **one_core) == 1
    # With these, no answer comes until three cases have been put at once.
    sut = script("echo >> met; until [ $(wc -l < met) = 3 ]; do sleep 0.01; done; exit 1")
    environment = UNSET | {"OMP_NUM_THREADS": "3,1"}
    done = nnref("test", "s.yaml", "--sut", f"./{sut}", status=1, env=environment, **one_core)
    assert "timeout" not in done.stdout


def large(count, elements):
    x = {"dtype": "int32", "shape": [elements], "random": {"seed": 1, "range": [0, 9]}}
    for i in range(count):
        write(f"large/{i}.yaml", {"op": "tosa.abs", "inputs": {"input1": x}})
    return "large"


def test_a_case_beyond_its_share_of_the_memory_runs_alone(nnref):
    options = "test", large(4, 100_000), "--threads=4"
    assert "4 passed" in nnref(*options, "--max-memory=1M").stdout
    assert "limit of 102400 bytes" in nnref(*options, "--max-memory=100K", status=2).stdout


def test_the_workers_share_the_memory():
    """Each case makes 64 MB from small inputs, and two of them do not fit."""
    write(
        "s.yaml", {"cases": [addition([[1]] * 4000, [[2] * 4000], name=f"c{i}") for i in range(8)]}
    )
    environment = os.environ | {"ASAN_OPTIONS": "quarantine_size_mb=0"}
    # A child's peak starts at its parent's, so a small process starts it.
    launcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"
    )

    def peak(threads):
        command = [sys.executable, "-Sc", launcher, NNREF, "test", "s.yaml", "--max-memory=100M"]
        return int(subprocess.check_output([*command, threads], env=environment).split()[-1])

    assert peak("--threads=8") < peak("--threads=1") + 50e6


@pytest.mark.skipif("sanitize" in BUILD.name, reason="ASan's own mappings pass any such limit")
def test_external_data_beyond_the_memory_is_validated(nnref):
    shape = [1 << 15, 1 << 15]
    weights = onnx_files.external("w", shape, location="w.bin")
    node, x = onnx_files.node("MatMul", ["x", "w"], ["y"]), onnx_files.info("x", [1, shape[0]])
    onnx_files.save("m.onnx", onnx_files.model([node], [x], [onnx_files.info("y")], [weights]))
    with open("w.bin", "wb") as sparse:
        sparse.truncate(4 << 30)

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    assert "y: fp32 [1, 32768]" in nnref("validate", "m.onnx", preexec_fn=limit).stdout


def endless():
    """It reads a mapped file again and again."""
    case = long_run()
    write("x.npy", np.ones((1, 512, 512), np.float32))
    case["inputs"]["x"] = {"dtype": "fp32", "shape": [1, 512, 512], "file": "x.npy"}
    return write("endless.yaml", case), "--plain", "--threads=2"


def is_mapped(process):
    return "x.npy" in Path(f"/proc/{process.pid}/maps").read_text()


def has_staged():
    return any(Path("out").glob(".nnref-*/first.npy"))


@pytest.mark.parametrize("command", ["test", "run"])
def test_a_truncated_input_is_named(start, command):
    out = ["--out", "out", "--dump"] if command == "run" else []
    process = start(command, *endless(), *out, "--json")
    assert eventually(has_staged if out else lambda: is_mapped(process))
    os.truncate("x.npy", 0)
    stdout, stderr = process.communicate(timeout=300)
    assert process.returncode == 2
    assert stderr.startswith(f"nnref: {Path('x.npy').resolve()} was truncated")
    assert list(json.loads(stdout)) == ["error"]
    assert not Path("out").exists()


def test_only_a_killed_runs_staging_folder_is_removed(nnref, start):
    process = start("run", *endless(), "--out", "out", "--dump")
    assert eventually(has_staged)
    process.send_signal(signal.SIGSTOP)
    write("out/.nnref-backup/notes", "a user's own")
    small = "run", write("small.yaml", addition()), "--out", "out"
    nnref(*small)
    assert has_staged()
    process.kill()
    process.wait()
    nnref(*small)
    assert listing("out") == [".nnref-backup", "output.npy"]
    assert Path("out/.nnref-backup/notes").exists()


def test_an_implementation_ends_with_a_killed_nnref(start):
    sut = script("sleep 3600 & echo $$ $! > ids.new; sleep 0.05; mv ids.new ids; wait")
    temporary = Path("it's $(odd)").resolve()
    temporary.mkdir()
    environment = os.environ | {"TMPDIR": str(temporary)}
    process = start("test", suite(1), "--sut", f"./{sut}", env=environment, start_new_session=True)
    assert eventually(Path("ids").exists)
    os.killpg(process.pid, signal.SIGKILL)
    assert eventually(lambda: not any(map(is_running, Path("ids").read_text().split())))
    assert eventually(lambda: not listing(temporary))
