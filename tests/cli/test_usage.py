"""What all commands share: help, wrong usage, JSON, the terminal and the tables."""

import os
import pty
import re
import subprocess

import pytest
from harness import EXAMPLES, ROOT, addition, long_run, pooling, write

COMMANDS = ["test", "validate", "run", "compare", "extract", "bisect", "ops", "rules"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_the_manual_has_every_option(nnref, command):
    text = nnref(command, "--help").stdout
    assert f"Examples:\n  nnref {command}" in text
    assert f"  {command} " in nnref("--help").stdout
    manual = (ROOT / "docs/reference/commands.md").read_text()
    assert [option for option in re.findall(r"--[a-z-]+", text) if option not in manual] == []


def test_version(nnref):
    version = re.search(r'NNREF_VERSION "(.*)"', (ROOT / "include/nnref/types.h").read_text())[1]
    assert nnref("--version").stdout == f"nnref {version}\n"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "no command"),
        (["valdate"], "the nearest is 'validate'"),
        (["validate"], "too few arguments"),
        (["validate", "a.yaml", "b.yaml"], "'b.yaml' is one argument too many"),
        (["validate", "absent.yaml"], "absent.yaml"),
        (["validate", "a.yaml", "--levl", "none"], "the nearest is --level"),
        (["validate", "a.yaml", "--dump"], "does not take --dump"),
        (["validate", "a.yaml", "--level", "9K"], "--level is '9K'"),
        (["validate", "a.yaml", "--extension", "EXT-INT17"], "--extension is 'EXT-INT17'"),
        (["validate", "a.yaml", "--input", "inpt1=x.npy"], "the nearest is 'input1'"),
        (["run", "a.yaml"], "--out DIR is missing"),
        (["run", "a.yaml", "--out=o", "--dump=1"], "takes no value"),
        (["test", "a.yaml", "--threads", "-1"], "--threads is '-1'"),
        (["test", "a.yaml", "--threads", "1.5"], "--threads is '1.5'"),
        (["test", "a.yaml", "--max-work", "1e30"], "--max-work is '1e30'"),
        (["test", "a.yaml", "--max-memory", "12X"], "--max-memory is '12X'"),
        (["test", "a.yaml", "--tolerance", "0.1"], "--tolerance is '0.1'"),
        (["test", "a.yaml", "--tolerance", "ulp=1,ulp=2"], "--tolerance is"),
        (["test", "a.yaml", "--tolerance", "atol=nan"], "--tolerance is"),
        (["ops", "tosa.conv2"], "the nearest is 'tosa.conv2d'"),
        (["rules", "window.inexakt"], "the nearest is 'window.inexact'"),
    ],
)
def test_wrong_usage_is_explained_in_text_and_json(nnref, args, message):
    write("a.yaml", addition())
    done = nnref(*args, status=2)
    assert message in done.stderr
    assert done.stdout == ""
    assert message in nnref.json(*args, status=2)["error"]


@pytest.mark.parametrize(
    "limit", ["--max-memory=1.5G", "--max-memory=64MiB", "--max-work=1e13", "--max-work=10k"]
)
def test_amounts_take_suffixes(nnref, limit):
    assert nnref.json("test", write("a.yaml", addition()), limit)["passed"] == 1


def test_a_name_that_is_not_utf8_is_escaped(nnref):
    name = os.fsdecode(b"caf\xe9 \xed\xa0\x80 \xc3\xa9.yaml")
    escaped = r"caf\xe9 \xed\xa0\x80 é.yaml"
    assert escaped in nnref.json("validate", name, status=2)["error"]
    write(name, addition())
    assert nnref.json("test", name)["cases"][0]["path"] == escaped
    assert escaped in nnref("test", name).stdout


def test_control_characters_never_reach_the_terminal(nnref):
    name = "a\x1b[2J\nb\x9bc"
    write("a.yaml", pooling(name=name))
    assert nnref("validate", "a.yaml").stdout.startswith(r"a\x1b[2J\x0ab\xc2\x9bc: valid")
    assert nnref.json("validate", "a.yaml")["case"] == name


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_failed_write_to_standard_output_is_noticed(nnref):
    with open("/dev/full", "w") as full:
        assert "cannot write to standard output" in nnref("ops", stdout=full, status=2).stderr


def on_terminal(nnref, args, until, **variables):
    """What the program writes to a terminal, up to the first match of a pattern."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    seen = b""
    with subprocess.Popen(
        [nnref.path, *args], stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        try:
            while not re.search(until, seen) and (more := os.read(ours, 4096)):
                seen += more
        finally:
            process.kill()
            os.close(ours)
    assert re.search(until, seen)
    return seen


def test_colour_is_for_terminals(nnref):
    args = ["validate", EXAMPLES / "stride.yaml"]
    assert b"\x1b[1;31merror" in on_terminal(nnref, args, b"output:")
    assert b"\x1b" not in on_terminal(nnref, args, b"output:", NO_COLOR="1")
    assert "\x1b" not in nnref(*args, status=1).stdout


@pytest.mark.parametrize("args", [["run", "--out", "out"], ["test"]])
def test_a_long_run_shows_progress_on_a_terminal(nnref, args):
    on_terminal(
        nnref,
        [*args, write("long.yaml", long_run()), "--plain", "--threads=1"],
        rb"\r *\d+% after \d+ s",
    )


def test_ops_describes_an_operator_as_the_specification_does(nnref):
    tosa = [op for op in nnref.json("ops")["ops"] if op["name"].startswith("tosa.")]
    assert sum(op["since"] is None for op in tosa) == 75
    (op,) = nnref.json("ops", "TOSA.Conv2d")["ops"]
    assert [argument["name"] for argument in op["inputs"]] == [
        "input",
        "weight",
        "bias",
        "input_zp",
        "weight_zp",
    ]
    assert {argument["name"]: argument["length"] for argument in op["attributes"]}["pad"] == 4
    (row,) = [row for row in op["type_rows"] if row["types"]["in_t"] == "int16"]
    assert (row["types"]["out_t"], row["extensions"]) == ("int48", ["EXT-INT16"])
    assert re.search(r"int16 +int8 +int48 +int48 .*EXT-INT16", nnref("ops", "tosa.conv2d").stdout)


def test_rules_takes_an_id_or_a_family(nnref):
    everything = nnref.json("rules")["rules"]
    assert len(nnref("rules").stdout.splitlines()) == len(everything)
    assert nnref.json("rules", "window")["rules"] == [
        rule for rule in everything if rule["id"].startswith("window.")
    ]
    assert [rule["verdict"] for rule in nnref.json("rules", "window.inexact")["rules"]] == ["error"]
