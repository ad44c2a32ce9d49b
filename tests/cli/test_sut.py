"""nnref test --sut, with the plug-in of sut_plugin.c and small commands."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from harness import BUILD, X, addition, chain, listing, pooling, values, write, write_test

PLUGIN = BUILD / "tests" / "libnnref_test_plugin.so"
CRASH, HANG, REFUSE, WRONG, OTHER_SHAPE, SAY_PROCESS = range(101, 107)


def suite(*firsts):
    return write(
        "s.yaml", {"cases": [addition((n, 2), name=f"c{i}") for i, n in enumerate(firsts)]}
    )


def script(body, name="sut"):
    write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)
    return name


def causes(report):
    return [case["cause"] or case["status"] for case in report["cases"]]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


def test_each_failure_costs_one_case(nnref):
    cases = suite(1, CRASH, 2, HANG, 3, REFUSE, WRONG, OTHER_SHAPE, 4)
    report = nnref.json("test", cases, "--sut", PLUGIN, "--timeout=3", "--threads=1", status=1)
    assert causes(report) == [
        *["passed", "crash", "passed", "timeout", "passed"],
        *["refused-legal", "unexplained", "unexplained", "passed"],
    ]
    assert report["cases"][6]["wrong"][0]["worst"][0]["actual"] == WRONG + 10 + 1000
    assert "[3]" in report["cases"][7]["wrong"][0]["problem"]
    assert [(g["cause"], g["detail"], g["count"]) for g in report["groups"]] == [
        ("crash", "signal 9", 1),
        ("refused-legal", "int32", 1),
        ("timeout", None, 1),
        ("unexplained", "int32", 2),
    ]


def test_a_worker_lasts_until_it_crashes(nnref):
    cases = suite(SAY_PROCESS, SAY_PROCESS, CRASH, SAY_PROCESS)
    report = nnref.json("test", cases, "--sut", PLUGIN, "--threads=1", status=1)
    first, second, _, third = (case["reason"].split()[-1] for case in report["cases"])
    assert first == second != third
    assert not is_running(third)


def test_unsupported_is_skipped_with_its_reason(nnref):
    write("s.yaml", {"cases": [addition(dtype="fp32"), addition(), pooling()]})
    text = nnref("test", "s.yaml", "--sut", PLUGIN).stdout
    assert "unsupported by the implementation: only int32 addition" in text
    assert "input 'input' has no values" in text
    assert text.endswith("1 passed, 0 failed, 2 skipped\n")


@pytest.mark.parametrize(
    ("answer", "cause"), [(65, "passed"), (0, "accepted-illegal"), (77, "skipped"), (1, "crash")]
)
def test_an_illegal_case_must_be_refused(nnref, answer, cause):
    write("s.yaml", pooling(5, expect="error"))
    report = nnref.json("test", "s.yaml", "--sut", script(f"exit {answer}"), status=answer != 65)
    assert causes(report) == [cause]


def test_an_unpredictable_case_may_do_anything(nnref):
    write("s.yaml", addition((2**31 - 1, 0), expect="unpredictable"))
    assert causes(nnref.json("test", "s.yaml", "--sut", script("exit 0"), status=1)) == ["skipped"]
    assert causes(nnref.json("test", "s.yaml", "--sut", script("exit 65"))) == ["passed"]


def test_a_wrong_case_is_not_charged_to_the_implementation(nnref):
    write("s.yaml", addition(result=(0, 0)))
    report = nnref.json("test", "s.yaml", "--sut", PLUGIN, status=1)
    assert report["cases"][0]["reason"].startswith("nnref itself")
    assert report["groups"] == []


def test_the_folder_holds_the_call(nnref):
    attrs = {"kind": "max", "kernel": 2}
    write(
        "s.yaml", {"op": "NN.Pool", "attrs": attrs, "inputs": {"input": values("int8", [[[1, 5]]])}}
    )
    command = script('cp -r "$2" "$1"; printf "\\5" > "$2/output0.bin"')
    nnref("test", "s.yaml", "--sut", f"./{command} 'a $(touch b); c'")
    assert listing(".") == ["a $(touch b); c", "s.yaml", "sut"]
    call = json.loads(Path("a $(touch b); c/call.json").read_text())
    assert call["op"] == "nn.pool"
    assert {"kind": "MAX", "kernel": [2], "layout": "NCHW", "p": 2}.items() <= call["attrs"].items()
    assert call["outputs"] == [
        {"name": "output", "dtype": "int8", "shape": [1, 1, 1], "file": "output0.npy"}
    ]
    assert np.load(f"a $(touch b); c/{call['inputs'][0]['file']}").tolist() == [[[1, 5]]]


def test_a_command_may_stay_and_gets_an_empty_folder(nnref):
    write("sum.npy", np.int32([11, 22]))
    command = script(
        'echo >> starts; cp sum.npy "$1/output0.npy"\nwhile echo 0 >&3; read x <&3; do :; done'
    )
    report = nnref.json("test", suite(1, 1), "--sut", command, "--threads=1", status=1)
    assert causes(report) == ["passed", "no-output"]
    assert Path("starts").read_text() == "\n"


@pytest.mark.parametrize("ending", ["wait", "exit 3", "yes"])
def test_nothing_is_left_behind(nnref, ending, tmp_path):
    Path("tmp").mkdir()
    command = script(f"sleep 100 & echo $! > child; {ending}")
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    nnref("test", suite(1), "--sut", command, "--timeout=2", status=1, env=environment)
    assert eventually(lambda: not is_running(Path("child").read_text().strip()))
    assert listing("tmp") == []


def test_a_signal_ends_the_implementation_too(nnref):
    command = script("echo $$ > new; mv new child; exec sleep 100")
    with subprocess.Popen([nnref.path, "test", suite(1), "--sut", command]) as process:
        assert eventually(Path("child").exists)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert not is_running(Path("child").read_text().strip())


def test_a_command_with_the_flags_of_arms_model(nnref, model):
    write_test("cases/graph", chain(), {"x": X})
    illegal = addition(outputs={"output": {"dtype": "int32", "shape": [3]}}, expect="error")
    write("cases/s.yaml", {"cases": [addition(), illegal]})
    before = listing("cases/graph")
    assert causes(nnref.json("test", "cases", "--sut", model.path)) == ["passed"] * 3
    assert listing("cases/graph") == before
    report = nnref.json("test", "cases", "--sut", script("exit 2"), "--sut-protocol=arm", status=1)
    assert causes(report) == ["refused-legal", "passed", "refused-legal"]


@pytest.mark.parametrize(("value", "cause"), [(WRONG, "unexplained"), (CRASH, "crash")])
def test_a_shrunk_case_replays_its_failure(nnref, value, cause):
    write("s.yaml", addition([value, *range(99)], list(range(100))))
    (group,) = nnref.json("test", "s.yaml", "--sut", PLUGIN, "--shrink", status=1)["groups"]
    assert (group["elements"], group["shrunk_elements"]) == (200, 2)
    assert causes(nnref.json("test", group["shrunk"], "--sut", PLUGIN, status=1)) == [cause]
    nnref("test", group["shrunk"])


def test_a_shrunk_case_keeps_its_tolerance(nnref):
    write("one.npy", np.float32([1 + 2**-23]))
    write("s.yaml", {"op": "tosa.exp", "inputs": {"input1": values("fp32", [1e-9])}})
    command = script('cp one.npy "$1/output0.npy"')
    nnref("test", "s.yaml", "--sut", command)
    nnref("test", "s.yaml", "--sut", command, "--tolerance=exact", "--shrink", "-o", "o", status=1)
    nnref("test", "o", "--sut", command, status=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sut", "missing"], "not a program"),
        (["--sut", "missing.so"], "cannot load the plug-in"),
        (["--sut", BUILD / "libnnref.so"], "nnref_plugin_run"),
        (["--sut", ""], "is empty"),
        (["--sut", "true 'a"], "not closed"),
        (["--sut", sys.executable, "--timeout", "0"], "above 0"),
        (["--sut", "true", "--sut-protocol", "rpc"], "plugin, folder or arm"),
        (["--shrink"], "needs --sut"),
    ],
)
def test_wrong_usage(nnref, arguments, message):
    assert message in nnref("test", suite(1), *arguments, status=2).stderr
