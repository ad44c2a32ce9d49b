"""Products that are large enough for what saves time and memory."""

import numpy as np
import pytest
from ml_dtypes import bfloat16
from test_criterion import ids, judge, normal, write_case


def standard_deviations(a, b):
    """As docs/reference/bounds.md derives them but for q, for fp32 terms that are not alike."""
    y, squares = a @ b, (a * a) @ (b * b)
    return 0.215 * 2**-23 * np.sqrt((y * y / 3 + squares / 6) * a.shape[1])


@pytest.mark.parametrize(
    ("row", "rest", "weights"),
    [
        pytest.param(1, 1, 1, id="ordinary"),
        pytest.param(1e25, 1e25, 1e-30, id="huge"),
        pytest.param(1e-15, 1e-15, 1e-12, id="tiny"),
        pytest.param(1e18, 1e18, 1e18, id="huge results"),
        pytest.param(1e-25, 1, 1, id="one tiny row"),
        pytest.param(1e30, 1e-10, 1e-10, id="one huge row"),
    ],
)
def test_the_expected_errors_do_not_depend_on_the_range(nnref, row, rest, weights):
    a = np.float32(normal(64, 512) * np.r_[row, [rest] * 63][:, None])
    b = np.float32(normal(512, 128) * weights)
    write_case("nn.matmul", {"A": a, "B": b})
    a, b = a.astype("f8"), b.astype("f8")
    exact, sigma = a @ b, standard_deviations(a, b)
    for i in 0, 1:
        y, column = exact.copy(), np.argmin(abs(exact[i]))
        y[i, column] += 1000 * sigma[i, column]
        ratio = judge(nnref, np.float32(y), "fail")["error_over_bound"]
        # The tensor fails as a whole, so the limit is 3 sigma, to which q adds a little.
        assert 0.8 < ratio * 3 / 1000 < 1.001


@pytest.mark.parametrize(("dtype", "scale"), [("f4", 2.0**-58), ("f8", 2.0**-495)])
def test_errors_below_the_normal_range_still_show_a_bias(nnref, dtype, scale):
    """Each element is within its limit, so only a statistic can tell."""
    a, b = normal(64, 512, dtype=dtype), normal(512, 128, dtype=dtype)
    write_case("nn.matmul", {"A": a * scale, "B": b * scale})
    sigma = standard_deviations(np.float64(a), np.float64(b)) * np.finfo(dtype).eps / 2**-23
    ratio = judge(nnref, a @ b * scale * scale, "pass")["error_over_bound"]
    biased = judge(nnref, (a @ b + 4 * sigma).astype(dtype) * scale * scale, "fail")
    assert "mean error" in biased["problem"]
    write_case("nn.matmul", {"A": a, "B": b})
    assert judge(nnref, a @ b, "pass")["error_over_bound"] == pytest.approx(ratio, rel=0.01)


@pytest.mark.parametrize("large", [np.s_[:16], np.s_[-16:], np.s_[::16]], ids=str)
def test_the_least_certain_elements_count_wherever_they_lie(nnref, large):
    """A sixteenth of the rows has nearly all the variance. Each of their elements is in bounds."""
    a, b = normal(256, 512), normal(512, 512)
    a[large] *= 2**20
    write_case("nn.matmul", {"A": a, "B": b})
    a, b = a.astype("f8"), b.astype("f8")
    exact, errors = a @ b, 6 * standard_deviations(a, b) * np.sign(normal(256, 512))
    y = exact.copy()
    y[large] += errors[large]
    problem = judge(nnref, np.float32(y), "fail")["problem"]
    assert "least certain" in problem
    # The limit is 2.5 sigma, here with q.
    gaps = np.spacing(np.float32(np.sqrt((a * a) @ (b * b) / 512)))
    sigma = standard_deviations(a, b) + gaps * np.sqrt(512 / 12)
    ratio = np.linalg.norm(np.float32(y) - exact) / (2.5 * np.linalg.norm(sigma))
    assert float(problem.split()[-4]) == pytest.approx(ratio, rel=0.01)
    is_beside = np.roll(np.any(y != exact, axis=1, keepdims=True), 24)
    judge(nnref, np.float32(exact + errors * is_beside), "pass")


def test_threads_change_no_figure(nnref):
    a, b, bias = normal(300, 64), normal(700, 64), normal(700)
    write_case("nn.fully_connected", {"input": a, "weight": b, "bias": bias})
    right = a @ b.T + bias
    for y, verdict in (right, "pass"), (right * np.float32(1 + 2**-21), "fail"):
        one, *others = (judge(nnref, y, verdict, f"--threads={n}") for n in (1, 2, 5))
        assert others == [one, one]


def test_an_element_of_the_output_takes_16_bytes(nnref):
    a, b = normal(1024, 16), normal(16, 2048)
    write_case("nn.matmul", {"A": a, "B": b})
    judge(nnref, a @ b, "pass", f"--max-memory={17 * 1024 * 2048}")


def test_no_copy_of_the_weights_is_made(nnref):
    a, b = normal(32, 4096), normal(4096, 4200)
    write_case("nn.matmul", {"A": a, "B": b})
    judge(nnref, a @ b, "pass", f"--max-memory={b.nbytes // 4}")
    y = a @ b.astype(bfloat16).astype("f4")
    allowed = judge(nnref, y, "pass", f"--max-memory={b.nbytes * 3 // 2}", "--allow=narrow-float")
    assert ids(allowed["causes"]) == ["narrow-float"]


def test_a_compute_type_needs_no_copy_of_the_weights(nnref):
    a, b = normal(2, 1024), normal(1024, 1024)
    write_case("nn.matmul", {"A": a, "B": b})
    options = "--compute-type=bf16", f"--max-memory={b.nbytes // 2}"
    a, b = (x.astype(bfloat16).astype("f4") for x in (a, b))
    judge(nnref, (a @ b).astype(bfloat16).astype("f4"), "pass", *options)
    judge(nnref, (a[:, 8:] @ b[8:]).astype(bfloat16).astype("f4"), "fail", *options)


def test_packed_weights_are_dequantized_a_band_at_a_time(nnref):
    inner, columns = 4096, 3 * 1024 + 5
    codes = np.random.default_rng(0).integers(256, size=(columns, inner // 32, 16), dtype="u1")
    a, scales, bias = normal(3, inner), normal(columns, inner // 32), normal(columns)
    weights = np.stack([codes & 15, codes >> 4], -1).reshape(columns, -1, 32) - np.float32(8)
    y = a @ (weights * scales[..., None]).reshape(columns, inner).T + bias
    attrs = {"inner_size": inner, "columns": columns, "bits": 4, "block_size": 32}
    write_case("nn.matmul_nbits", {"A": a, "B": codes, "scales": scales, "bias": bias}, attrs=attrs)
    limit = f"--max-memory={4 * inner * columns}"  # half of what they take in fp64
    judge(nnref, y, "pass", limit)
    y[2, -1] -= bias[-1]
    assert judge(nnref, y, "fail", limit)["wrong_elements"] == 1
