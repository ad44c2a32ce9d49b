import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from harness import (
    X,
    addition,
    chain,
    chain_values,
    listing,
    long_run,
    pooling,
    snapshot,
    write,
    write_test,
)
from numpy.testing import assert_array_equal


@pytest.mark.parametrize("options", [[], ["--plain"], ["--threads", "2"]])
def test_outputs_are_written_by_name(nnref, options):
    report = nnref.json("run", write("a.yaml", addition()), "--out", "new/out", *options)
    assert report["outputs"] == [
        {"name": "output", "dtype": "int32", "shape": [2], "file": "new/out/output.npy"}
    ]
    assert listing("new/out") == ["output.npy"]
    assert_array_equal(np.load("new/out/output.npy"), np.int32([11, 22]), strict=True)


def test_precise_keeps_what_fp32_rounds_away(nnref):
    write("a.yaml", addition([1], [2**-30], "fp32"))
    nnref("run", "a.yaml", "--out", "out")
    assert_array_equal(np.load("out/output.npy"), np.float32([1]), strict=True)
    nnref("run", "a.yaml", "--out", "out", "--precise")
    assert_array_equal(np.load("out/output.npy"), np.float64([1 + 2**-30]), strict=True)


def test_inputs_come_from_npy_or_raw_files(nnref):
    write("g.json", chain())
    assert "--input x=FILE" in nnref("run", "g.json", "--out", "out", status=2).stderr
    write("x=1.npy", X)
    X.astype("<i4").tofile("x.bin")
    for file in ["x=1.npy", "x.bin"]:
        nnref("run", "g.json", "--input", f"x={file}", "--out", f"from-{file}")
        assert_array_equal(np.load(f"from-{file}/y.npy"), chain_values()["y"])
    assert (
        "twice"
        in nnref(
            "run", "g.json", "--input=x=x.bin", "--input=x=x.bin", "--out=out", status=2
        ).stderr
    )


def test_dump_adds_intermediates_but_no_constants(nnref):
    write_test("t", chain(), {"x": X})
    report = nnref.json("run", "t", "--out", "out", "--dump")
    assert [item["name"] for item in report["intermediates"]] == ["a", "b", "c"]
    assert listing("out") == ["a.npy", "b.npy", "c.npy", "out-y.npy"]
    for name, file in zip("abcy", listing("out"), strict=True):
        assert_array_equal(np.load(f"out/{file}"), chain_values()[name])


@pytest.mark.parametrize("name", ["../up", "a/b%", "n" * 300])
def test_any_name_stays_in_the_folder_and_is_found_again(nnref, name):
    write_test("t", chain(name), {"x": X})
    nnref("run", "t", "--out", "out", "--dump")
    assert (listing("."), len(listing("out"))) == (["out", "t"], 4)
    assert nnref.json("compare", "t", "out")["tensors"][0]["tensor"] == name


def test_one_case_must_be_chosen(nnref):
    write("a.yaml", {"cases": [addition(name="one"), addition([3, 4], name="two")]})
    assert "--case one" in nnref("run", "a.yaml", "--out", "out", status=2).stderr
    nnref("run", "a.yaml", "--out", "out", "--case", "two")
    assert np.load("out/output.npy").tolist() == [13, 24]


@pytest.mark.parametrize(
    ("case", "verdict"), [(pooling(5), "error"), (addition([2**31 - 1, 0]), "unpredictable")]
)
def test_an_illegal_case_writes_nothing(nnref, case, verdict):
    report = nnref.json("run", write("a.yaml", case), "--out", "out", status=1)
    assert (report["verdict"], len(report["findings"])) == (verdict, 1)
    assert listing(".") == ["a.yaml"]


def test_an_input_is_never_replaced(nnref):
    write("g.json", chain())
    write("y.npy", X)
    before = snapshot()
    assert (
        "would replace"
        in nnref("run", "g.json", "--input", "x=y.npy", "--out", ".", "--dump", status=2).stderr
    )
    assert snapshot() == before


@pytest.mark.parametrize("limit", ["--max-memory=8", "--max-work=2"])
def test_a_limit_refuses_the_run(nnref, limit):
    write_test("t", chain(), {"x": X})
    assert nnref.json("run", "t", "--out", "out", limit, status=2)["error"]
    assert listing(".") == ["t"]


def test_a_failed_write_leaves_the_folder_as_it_was(nnref):
    write("a.yaml", addition([1] * 2000, [2] * 2000))
    write("out/output.npy", X)
    before = snapshot()

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    assert (
        "output.npy"
        in nnref("run", "a.yaml", "--out", "out", status=2, preexec_fn=limit_files).stderr
    )
    assert snapshot() == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file(nnref, number):
    command = [
        nnref.path,
        "run",
        write("long.yaml", long_run()),
        "--out",
        "out",
        "--dump",
        "--plain",
    ]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        while process.poll() is None and not any(Path().rglob("first.npy")):
            time.sleep(0.01)
        process.send_signal(number)
        process.wait(timeout=60)
    assert process.returncode == -number
    assert listing(".") == ["long.yaml"]
