"""A Python function as the implementation under test."""

import functools
import json
import subprocess

import nnref
import numpy as np
import pytest
from main import BUILD
from nnref.testing import Refused, assert_implements, check_implementation


def legal(op="tosa.reduce_max", **options):
    options = {"count": 40, "dtypes": np.int8} | options
    return [case for case in nnref.generate(op, **options) if case.expect == "valid"]


def reduce_max(call):
    return call.inputs["input"].max(call.attrs["axis"], keepdims=True)


def from_zero(call):
    return reduce_max(call).clip(0)


def through_nnref(call, **settings):
    def typed(name, x):
        return nnref.Tensor(call.dtypes[name], data=x) if isinstance(x, np.ndarray) else x

    try:
        inputs = {name: typed(name, x) for name, x in call.inputs.items()}
        attrs = {name: typed(name, x) for name, x in call.attrs.items()}
        return nnref.run(call.op, inputs, attrs, outputs=call.outputs, **settings)
    except ValueError as error:
        raise Refused(error) from None


def raising(error):
    def implementation(call):
        raise error

    return implementation


def test_a_right_function_passes_in_any_form_of_answer():
    for wrap in lambda y: y, lambda y: [y], lambda y: {"output": y}, lambda y: [y.tolist()]:
        report = assert_implements(lambda call, wrap=wrap: wrap(reduce_max(call)), legal())
        assert (report.passed, report.failed, report.skipped) == (32, 0, {})


def test_a_function_may_overwrite_its_inputs():
    def in_place(call):
        y = reduce_max(call)
        call.inputs["input"][...] = 0
        return y

    assert check_implementation(in_place, legal())


def test_a_fault_is_shrunk_to_one_element_that_the_command_can_replay(tmp_path):
    report = check_implementation(from_zero, legal())
    failure = report.failures[0]
    x = failure.case.call.inputs["input"]
    assert not report and report.failed == sum(f.count for f in report.failures) > 0
    assert x.size == 1 and x.item() < 0 and failure.comparison.wrong[0].worst[0].actual == 0
    assert failure.message in str(report).replace("\n  ", "\n")
    failure.case.save(tmp_path)
    assert subprocess.run([BUILD / "nnref", "test", tmp_path]).returncode == 0
    assert check_implementation(from_zero, nnref.load(tmp_path)).failed == 1
    assert check_implementation(reduce_max, nnref.load(tmp_path)).passed == 1
    with pytest.raises(AssertionError, match="1 of 1 elements is wrong"):
        assert_implements(from_zero, legal())


def test_a_known_fault_is_named():
    def unshifted(call):
        if set(call.inputs) != {"input"} or call.attrs["beta"] != 1:
            raise NotImplementedError
        with np.errstate(all="ignore"):
            powers = np.exp(call.inputs["input"])
            return powers / powers.sum(call.attrs["axis"], keepdims=True)

    report = check_implementation(unshifted, legal("nn.softmax", count=100, dtypes="fp32"))
    assert "softmax-no-max-shift" in [failure.cause for failure in report.failures]


def test_the_tolerance_of_a_case_lasts_through_shrinking(write):
    x = {"dtype": "int8", "data": [[-100, -90, -80], [-2, -3, -4]]}
    case = {"op": "tosa.reduce_max", "attrs": {"axis": 1}, "inputs": {"input": x}}
    path = write("case.yaml", case | {"tolerance": {"atol": 50}})
    [failure] = check_implementation(from_zero, nnref.load(path)).failures
    assert failure.case.call.inputs["input"].item() < -50
    assert check_implementation(from_zero, nnref.load(path, tolerance={"atol": 80}))


@pytest.mark.parametrize(
    ("implementation", "cause", "detail"),
    [
        (raising(Refused("no")), "refused-legal", "int8"),
        (raising(KeyError("axes")), "crash", "KeyError"),
        (lambda call: None, "no-output", None),
        (lambda call: "words", "no-output", None),
        (lambda call: {"result": reduce_max(call)}, "no-output", None),
    ],
)
def test_the_ways_of_not_answering(implementation, cause, detail):
    [failure] = check_implementation(implementation, legal()).failures
    assert (failure.cause, failure.detail, failure.count) == (cause, detail, 32)
    assert failure.case.call.inputs["input"].size == 1


def test_illegal_cases_must_be_refused(tmp_path):
    errors = [case for case in nnref.generate("tosa.reduce_max") if case.expect == "error"]
    assert check_implementation(raising(Refused()), errors).passed > 0
    report = check_implementation(lambda call: None, errors)
    assert {failure.cause for failure in report.failures} == {"accepted-illegal"}
    assert "axis.range" in str(report) and not report.passed
    for failure in report.failures:
        assert failure.detail in [finding.rule for finding in failure.case.validate().findings]
        failure.case.save(tmp_path / failure.detail)
    assert subprocess.run([BUILD / "nnref", "test", tmp_path]).returncode == 0


def test_skipping_everything_is_no_pass():
    with pytest.raises(AssertionError, match=r"32 skipped: .*later\n0 passed, 0 failed"):
        assert_implements(raising(NotImplementedError("later")), legal())


def test_a_crash_keeps_its_traceback():
    with pytest.raises(AssertionError) as caught:
        assert_implements(lambda call: 1 / 0, "tosa.abs", shrink=False)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_case_that_nnref_fails_is_not_blamed_on_the_function(write):
    x = {"dtype": "int32", "data": [-1]}
    path = write("c.yaml", {"op": "tosa.abs", "inputs": {"input1": x}, "outputs": {"output": x}})
    [failure] = check_implementation(raising(SystemExit()), nnref.load(path)).failures
    assert failure.cause == "bad-case"


@pytest.mark.parametrize("calls", [1, 3])
@pytest.mark.parametrize("kind", [KeyboardInterrupt, SystemExit])
def test_an_interruption_gets_out_of_the_shrinker_at_once(kind, calls):
    seen = []

    def interrupted(call):
        seen.append(call)
        if len(seen) == calls:
            raise kind

    largest = max(legal(), key=lambda case: case.call.inputs["input"].size)
    with pytest.raises(kind):
        check_implementation(interrupted, largest)
    assert len(seen) == calls


def test_generated_cases_are_those_of_the_command(tmp_path):
    options = ["--op", "tosa.rescale", "--count", "20", "--seed", str(2**64 - 1), "--out", tmp_path]
    subprocess.run([BUILD / "nnref", "generate", *options], check=True)
    cases = list(nnref.generate("tosa.rescale", count=20, seed=2**64 - 1))
    assert [case.name for case in cases] == sorted(path.name for path in tmp_path.iterdir())
    for case in cases:
        written = nnref.load(tmp_path / case.name)
        assert (case.inputs, case.expect) == (written.inputs, written.expect)
    with pytest.raises(ValueError, match=r"the nearest is 'tosa\.add'"):
        nnref.generate("tosa.addd")
    with pytest.raises(ValueError, match="has no cases"):
        nnref.generate("tosa.while_loop")


@pytest.mark.filterwarnings("ignore::nnref.RunWarning")
def test_every_operators_calls_survive_the_way_to_python_and_back():
    """This tests the conversions. The results' own tests are the vectors."""
    needs_a_graph = ("tosa.cond_if", "tosa.while_loop", "tosa.variable", "tosa.custom")
    needs_a_graph += ("nn.if", "nn.loop", "nn.scan", "nn.call", "nn.random")
    listing = json.loads(subprocess.check_output([BUILD / "nnref", "ops", "--json"]))
    since = {op["name"]: op["since"] for op in listing["ops"]}
    for op in nnref.ops():
        if not op.startswith(needs_a_graph):
            version = since[op] or "1.0.2"
            cases = nnref.generate(op, count=10, threads=1, tosa_version=version)
            function = functools.partial(through_nnref, tosa_version=version)
            assert assert_implements(function, cases, shrink=False).passed >= 8


def test_no_vector_blames_a_right_function():
    """Some are illegal only for their graph or their sizes' names, which a call does not show."""
    files = ["general/unknown-sizes", "general/graph", "general/arguments", "tosa/control"]
    cases = [case for file in files for case in nnref.load_all(nnref.SPECS / f"{file}.yaml")]
    report = assert_implements(through_nnref, cases)
    assert "its verdict differs" in report.skipped["graph-writes-an-input"]
    assert "its verdict differs" in report.skipped["a-run-checks-dim-params"]
    assert "given twice" in report.skipped["max-pool2d-input-twice"]
