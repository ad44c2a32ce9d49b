"""Products that are large enough for what saves time and memory."""

import numpy as np
import pytest
from ml_dtypes import bfloat16
from test_criterion import ids, judge, normal, write_case


def standard_deviations(a, b):
    """As docs/reference/bounds.md derives them, for fp32 terms that are not alike."""
    y, squares = a @ b, (a * a) @ (b * b)
    return 0.215 * 2**-23 * np.sqrt((y * y / 3 + squares / 6) * a.shape[1])


@pytest.mark.parametrize(
    ("row", "rest", "weights"),
    [(1, 1, 1), (1e25, 1e25, 1e-30), (1e-15, 1e-15, 1e-12), (1e-25, 1, 1), (1e30, 1e-10, 1e-10)],
    ids=["ordinary", "huge", "tiny", "one tiny row", "one huge row"],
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
        # The tensor fails as a whole, so the limit is 3 sigma. The reference's errors add a little.
        assert 0.8 < ratio * 3 / 1000 < 1.001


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
