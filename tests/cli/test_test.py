from pathlib import Path

import numpy as np
import pytest
from harness import (
    EXAMPLES,
    X,
    addition,
    chain,
    graph,
    operator,
    pooling,
    tensor,
    unary,
    write,
    write_test,
)

OVERFLOW = [2**31 - 1, 0]


def last_line(done):
    return done.stdout.splitlines()[-1]


def test_the_examples_pass(nnref):
    assert nnref.json("test", EXAMPLES)["passed"] >= 3


def test_passes_on_the_verdict_alone_are_counted(nnref):
    cases = [
        addition(result=[11, 22]),
        pooling(),
        pooling(5, expect="error", rules=["window.inexact"]),
    ]
    cases.append(addition(OVERFLOW, expect="unpredictable"))
    lines = nnref("test", write("a.yaml", {"cases": cases})).stdout.splitlines()
    assert lines == [
        "ok   a.yaml (4 cases)",
        "3 cases have no expected values, and passed on the verdict alone",
        "4 passed, 0 failed, 0 skipped",
    ]


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (addition(result=[11, 23]), "output is wrong"),
        (pooling(5), "expected the verdict valid, but it is error"),
        (pooling(expect="error"), "expected the verdict error, but it is valid"),
        (addition(OVERFLOW), "but it is unpredictable"),
        (addition(dtype="bf16", extensions="none"), "but it is unsupported"),
        (pooling(5, expect="error", rules=[]), "expected the rules [], but found [window.inexact]"),
        (pooling(rules=["window.inexact"]), "expected the rules [window.inexact], but found []"),
        (pooling(5, expect="error", says="width"), "to say 'width' once, not 0 times"),
        (pooling(says=["output is [1, 2, 2, 1]", "2, "]), "to say '2, ' once, not 2 times"),
        (pooling(5, expect="error", omits="[window.inexact]"), "to omit '[window.inexact]'"),
        (addition(OVERFLOW, result=[0, 0], expect="unpredictable"), "cannot run"),
        (
            pooling(
                2, outputs={"output": {"dtype": "fp32", "shape": [1, 1, 2, 1], "data": [0, 0]}}
            ),
            "'input' has none",
        ),
    ],
)
def test_a_failure_gives_its_reason(nnref, case, reason):
    write("a.yaml", {"cases": [case | {"name": "bad"}, addition(name="good")]})
    done = nnref("test", "a.yaml", status=1)
    assert done.stdout.startswith("FAIL a.yaml:1:")
    assert reason in done.stdout
    assert last_line(done) == "1 passed, 1 failed, 0 skipped"
    assert reason in nnref.json("test", "a.yaml", status=1)["cases"][0]["reason"]
    assert last_line(nnref("test", "a.yaml", "--case", "good")) == "1 passed, 0 failed, 0 skipped"


@pytest.mark.parametrize("text", ["", "two\nlines"])
def test_a_text_that_no_report_could_lack_or_have_is_refused(nnref, text):
    done = nnref("test", write("a.yaml", pooling(omits=text)), status=2)
    assert "a part of one line" in done.stdout + done.stderr


def test_folders_are_searched_in_order_and_only_once(nnref):
    for name in ["s/b.yaml", "s/a.YML", "s/z/c.yaml"]:
        write(name, addition())
    for name in ["s/.hidden/ci.yaml", "s/notes.txt"]:
        write(name, "not: a case")
    write_test("s/t", chain(), {"x": X})
    write("s/t/beside.tosa", "the descriptor speaks for this folder")
    Path("s/z/loop").symlink_to("..")
    paths = [case["path"] for case in nnref.json("test", "s", "s/z")["cases"]]
    assert paths == ["s/a.YML", "s/b.yaml", "s/t/desc.json", "s/z/c.yaml"]


def test_profiles_are_known_by_their_content_and_not_by_their_folder(nnref):
    write("s/targets/sum.yaml", addition())
    write("s/device.yaml", "name: device\nextends: zdnn-z16\n")
    assert [case["path"] for case in nnref.json("test", "s")["cases"]] == ["s/targets/sum.yaml"]
    nnref("test", "s/device.yaml", status=2)
    write("s/targets/typo.yaml", "name: device\nextend: zdnn-z16\n")
    nnref("test", "s", status=2)


def test_threads_do_not_change_the_report(nnref):
    for file in range(12):
        cases = [
            addition([i] * (1 + 97 * i), [1], result=[i + i % 2] * (1 + 97 * i))
            for i in range(file + 1)
        ]
        write(f"s/{file:02}.yaml", {"cases": cases})
    one, many = (nnref("test", "s", "--verbose", "--threads", n, status=1) for n in "15")
    assert one.stdout == many.stdout
    assert last_line(many) == "36 passed, 42 failed, 0 skipped"


@pytest.mark.parametrize("path", ["absent", "broken.yaml", "broken.tosa", "empty", "t"])
def test_what_cannot_be_tested_is_never_a_success(nnref, path):
    write("broken.yaml", "op: [")
    write("broken.tosa", "junk")
    write("empty/notes.txt", "")
    write_test("t", chain(), {"x": X}).with_name("in-x.npy").unlink()
    write("good.yaml", addition())
    done = nnref("test", path, "good.yaml", status=2)
    assert done.stdout.startswith(f"FAIL {path}")
    assert last_line(done) == "1 passed, 1 failed, 0 skipped"
    assert nnref.json("test", path, status=2)["error"]


def test_a_case_name_must_match(nnref):
    assert (
        "no case is named 'x'"
        in nnref("test", write("a.yaml", addition()), "--case", "x", status=2).stderr
    )


def test_a_negative_tosa_test_must_be_an_error(nnref):
    x = {"x": np.float32([1, 2])}
    write_test("illegal", unary("ABS", "FP32", "INT32"), x, expected_failure=True)
    write_test("legal", unary("ABS", "FP32"), x, expected_failure=True)
    nnref("test", "illegal")
    nnref("test", "legal", status=1)


def test_an_unsupported_tosa_test_is_skipped_by_name(nnref):
    custom = operator("CUSTOM", ["x"], ["y"], operator_name="mystery", domain_name="acme")
    write_test("s/custom", graph([custom], [tensor("x"), tensor("y")], ["x"], ["y"]), {"x": X})
    assert last_line(nnref("test", "s", status=1)) == "0 passed, 0 failed, 1 skipped"
    write("s/a.yaml", addition())
    done = nnref("test", "s", "--quiet")
    assert done.stdout.startswith("skip s/custom/desc.json: custom: unsupported: ")
    assert last_line(done) == "1 passed, 0 failed, 1 skipped"


def test_cases_outside_the_chosen_profile_are_skipped(nnref):
    write("a.yaml", {"cases": [addition(), addition(dtype="fp32")]})
    assert (
        last_line(nnref("test", "a.yaml", "--profile", "PRO-INT"))
        == "1 passed, 0 failed, 1 skipped"
    )
