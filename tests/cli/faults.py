"""Outputs of faulty implementations, computed with NumPy from each fault's definition."""

from dataclasses import dataclass, field

import numpy as np

RNG = np.random.default_rng(8)
f16, f32, i8, u8, i32 = np.float16, np.float32, np.int8, np.uint8, np.int32


@dataclass
class Fault:
    cause: str
    op: str
    inputs: dict
    output: np.ndarray
    attrs: dict = field(default_factory=dict)
    keys: dict = field(default_factory=dict)


def reals(*shape, dtype=f32):
    return RNG.uniform(-2, 2, shape).astype(dtype)


def integers(*shape, dtype=i8):
    return RNG.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def windows(x, kernel, pad=(0, 0, 0, 0), stride=(1, 1), dilation=(1, 1), fill=0):
    """[N, OH, OW, C, KH, KW] of an NHWC tensor."""
    x = np.pad(x.astype(float), [(0, 0), pad[:2], pad[2:], (0, 0)], constant_values=fill)
    extent = [(k - 1) * d + 1 for k, d in zip(kernel, dilation, strict=True)]
    view = np.lib.stride_tricks.sliding_window_view(x, extent, (1, 2))
    return view[:, :: stride[0], :: stride[1], :, :: dilation[0], :: dilation[1]]


def conv(x, w, bias=0, **geometry):
    return np.einsum("nyxchw,ohwc->nyxo", windows(x, w.shape[1:3], **geometry), w) + bias


def depthwise(x, w, bias):
    sums = np.einsum("nyxchw,hwcm->nyxcm", windows(x, w.shape[:2]), w)
    return sums.reshape(*sums.shape[:3], -1) + bias


def scatter(x, w, stride):
    """The full transposed convolution of NHWC by OHWI."""
    size = [(x.shape[i] - 1) * stride + w.shape[i] for i in (1, 2)]
    full = np.zeros((len(x), *size, len(w)))
    for y, z in np.ndindex(x.shape[1:3]):
        rows, columns = (slice(at * stride, at * stride + w.shape[1]) for at in (y, z))
        full[:, rows, columns] += np.einsum("nc,ohwc->nhwo", x[:, y, z], w)
    return full


def tf32(x):
    fraction, exponent = np.frexp(x.astype(float))
    return np.ldexp(np.rint(fraction * 2048) / 2048, exponent)


def away(x):
    return np.sign(x) * np.floor(abs(x) + 0.5)


def nchw(x):
    return np.ascontiguousarray(x.transpose(0, 3, 1, 2))


def softmax(x, axis=-1):
    terms = np.exp(x.astype(float) - x.max(axis, keepdims=True))
    return terms / terms.sum(axis, keepdims=True)


X, W, B = reals(2, 6, 7, 3), reals(4, 3, 3, 3), reals(4)
LAYER = {"input": X, "weight": W, "bias": B}
PADDED = (1, 1, 1, 1)
CONV = {"pad": PADDED, "stride": (1, 1), "dilation": (1, 1), "acc_type": "fp32"}
NHWC = {"layout": "NHWC", "weight_layout": "OHWI"}
RIGHT = conv(X, W, B, pad=PADDED)


def conv2d(cause, output, **attrs):
    return Fault(cause, "tosa.conv2d", LAYER, f32(output), CONV | attrs)


def geometry_faults():
    x = reals(1, 2, 6)
    attrs = {"kind": "MAX", "kernel": [1], "stride": [2], "ceil_mode": True}
    for value in (0, -np.inf, np.finfo(f32).min):
        kept = np.concatenate([x[..., ::2], np.full((1, 2, 1), value, f32)], -1)
        yield Fault("ceil-extra-window", "nn.pool", {"input": x}, kept, attrs)
    same = NHWC | {"pad_mode": "SAME_UPPER"}
    shrunk = conv(X, W, B, pad=PADDED, dilation=(2, 2))
    yield Fault("same-pad-undilated", "nn.conv", LAYER, f32(shrunk), same | {"dilation": [2, 2]})
    even = LAYER | {"weight": W[:, :2, :2]}
    lower = f32(conv(X, even["weight"], B, pad=(1, 0, 1, 0)))
    yield Fault("same-pad-wrong-side", "nn.conv", even, lower, same)
    yield Fault("same-pad-wrong-side", "tosa.conv2d", even, lower, CONV | {"pad": (0, 1, 0, 1)})
    full = f32(scatter(X, W, 2) + B)
    attrs = same | {"stride": [2, 2]}
    yield Fault("same-pad-wrong-side", "nn.conv_transpose", LAYER, full[:, 1:, 1:], attrs)
    attrs = {"out_pad": [-1, -1, -2, 0], "stride": [2, 2], "acc_type": "fp32"}
    cropped = full[:, :-2, :-2]
    yield Fault("tconv-crop-from-origin", "tosa.transpose_conv2d", LAYER, cropped, attrs)
    attrs = NHWC | {"pad": [1, 1, 2, 0], "stride": [2, 2]}
    yield Fault("tconv-crop-from-origin", "nn.conv_transpose", LAYER, cropped, attrs)
    yield conv2d("hw-swapped", conv(X, W, B, pad=(0, 2, 2, 0)), pad=(2, 0, 0, 2))
    yield conv2d("hw-swapped", conv(X, W, B, pad=PADDED, dilation=(2, 1)), dilation=(1, 2))
    pooled = f32(windows(X, (2, 2), stride=(2, 1)).max((4, 5)))
    attrs = {"kind": "MAX", "layout": "NHWC", "kernel": [2, 2], "stride": [1, 2]}
    yield Fault("hw-swapped", "nn.pool", {"input": X}, pooled, attrs)


def clamped_start_faults():
    x, w = reals(2, 3, 9), reals(2, 3, 3)
    cells = [[at for at in range(max(o - 3, 0), o + 2, 2) if at < 9] for o in range(8)]
    attrs = {"dilation": [2], "pad": [3, 0]}
    pooled = np.stack([x[..., at].max(-1) for at in cells], -1)
    pool = attrs | {"kind": "MAX", "kernel": [3]}
    yield Fault("dilated-start-clamped", "nn.pool", {"input": x}, pooled, pool)
    for first in (lambda at: 3 - len(at), lambda at: 0):
        sums = [
            np.einsum("nck,ock->no", x[..., at], w[..., first(at) :][..., : len(at)])
            for at in cells
        ]
        inputs = {"input": x, "weight": w}
        yield Fault("dilated-start-clamped", "nn.conv", inputs, np.stack(sums, -1), attrs)


def pool_faults():
    tosa = {"kernel": [3, 3], "stride": [1, 1], "pad": PADDED}
    layer = tosa | {"layout": "NHWC", "kind": "AVERAGE"}
    counted = f32(windows(X, (3, 3), PADDED).mean((4, 5)))
    left_out = f32(np.nanmean(windows(X, (3, 3), PADDED, fill=np.nan), (4, 5)))
    flipped, x = "avg-pad-count-flipped", {"input": X}
    yield Fault(flipped, "tosa.avg_pool2d", x, counted, tosa | {"acc_type": "fp32"})
    yield Fault(flipped, "nn.pool", x, counted, layer)
    yield Fault(flipped, "nn.pool", x, left_out, layer | {"divisor": "INCLUDE_PAD"})
    q = integers(1, 5, 5, 3)
    inputs = {"input": q, "input_zp": i8([7]), "output_zp": i8([7])}
    attrs = tosa | {"acc_type": "int32"}
    mean = windows(q - 7.0, (3, 3), PADDED).mean((4, 5))
    yield Fault(flipped, "tosa.avg_pool2d", inputs, i8(away(mean) + 7), attrs)
    mean = np.nanmean(windows(q - 7.0, (3, 3), PADDED, fill=np.nan), (4, 5))
    yield Fault("round-truncates", "tosa.avg_pool2d", inputs, i8(np.trunc(mean) + 7), attrs)
    yield Fault("round-tie-rule", "tosa.avg_pool2d", inputs, i8(np.rint(mean) + 7), attrs)
    whole = f32(windows(X, (2, 2), (0, 0, 0, 1), (2, 2)).mean((4, 5)))
    attrs = {"kernel": [2, 2], "stride": [2, 2], "pad": [0] * 4, "ceil_mode": True}
    attrs |= {"divisor": "INCLUDE_PAD"}
    yield Fault("avg-overhang-counted", "nn.pool", x, whole, layer | attrs)
    low, raised = {"input": X - 2}, f32(windows(X - 2, (3, 3), PADDED).max((4, 5)))
    yield Fault("max-pad-zero", "tosa.max_pool2d", low, raised, tosa)
    yield Fault("max-pad-zero", "nn.pool", low, raised, layer | {"kind": "MAX"})
    ones = {"input": np.ones((1, 64, 64, 2), f16)}
    stalled = np.full((1, 1, 1, 2), np.cumsum(np.ones(4096, f16))[-1] / 4096, f16)
    attrs = {"kind": "AVERAGE", "layout": "NHWC", "global": True}
    yield Fault("narrow-accumulator", "nn.pool", ones, stalled, attrs)
    yield Fault("narrow-accumulator", "nn.mean", {"input": f16([4e4, 4e4])}, f16([np.inf]))


def product_faults():
    yield conv2d("tf32-operands", conv(tf32(X), tf32(W), B, pad=PADDED), local_bound=True)
    a, b = reals(5, 8), reals(8, 3)
    for op in ("nn.matmul", "nn.gemm"):
        yield Fault("tf32-operands", op, {"A": a, "B": b}, f32(tf32(a) @ tf32(b)))
    yield conv2d("kernel-flipped", conv(X, W[:, ::-1, ::-1], B, pad=PADDED))
    yield conv2d("bias-missing", RIGHT - B)
    yield Fault("bias-missing", "nn.gemm", {"A": a, "B": b, "C": B[:3]}, a @ b)
    yield conv2d("output-in-nchw", nchw(RIGHT))
    yield conv2d("output-in-nchw", nchw(RIGHT).reshape(RIGHT.shape))
    first = {"input": nchw(X), "weight": nchw(W), "bias": B}
    yield Fault("output-in-nhwc", "nn.conv", first, f32(RIGHT), {"pad": PADDED})
    w, bias = reals(2, 2, 3, 2), reals(6)
    inputs, attrs = {"input": X, "weight": w, "bias": bias}, CONV | {"pad": [0] * 4}
    repeated = f32(depthwise(X, w, np.tile(bias[:2], 3)))
    yield Fault("group-bias-first", "tosa.depthwise_conv2d", inputs, repeated, attrs)
    misread = f32(depthwise(X, w.reshape(6, 4).T.reshape(w.shape), bias))
    yield Fault("weight-layout-misread", "tosa.depthwise_conv2d", inputs, misread, attrs)
    inputs = {"input": nchw(X), "weight": w.reshape(6, 1, 2, 2), "bias": bias}
    misread = f32(nchw(depthwise(X, w, bias)))
    yield Fault("weight-layout-misread", "nn.conv", inputs, misread, {"groups": 3})
    repeated = f32(nchw(depthwise(X, w.reshape(6, 4).T.reshape(w.shape), np.tile(bias[:2], 3))))
    yield Fault("group-bias-first", "nn.conv", inputs, repeated, {"groups": 3})


def integer_product_faults():
    x, w = integers(1, 4, 4, 2), integers(3, 3, 3, 2)
    inputs = {"input": x, "weight": w, "bias": i32([1, 2, 3]), "input_zp": i8([9])}
    inputs |= {"weight_zp": i8([-2])}
    raw = conv(x - 9.0, w + 2.0, inputs["bias"], pad=PADDED, fill=-9)
    yield Fault("pad-raw-zero", "tosa.conv2d", inputs, i32(raw), CONV | {"acc_type": "int32"})
    scales = {"input_scale": f32(0.5), "weight_scale": f32(0.25), "output_scale": f32(64)}
    scaled = i8(np.rint(raw / 512).clip(-128, 127))
    attrs = NHWC | {"pad": PADDED}
    yield Fault("pad-raw-zero", "nn.conv", inputs | scales | {"output_zp": i8(0)}, scaled, attrs)
    a, b = integers(6, 40, dtype=u8) | 128, integers(40, 5)
    pairs = (i32(a)[:, :, None] * b).reshape(6, 20, 2, 5).sum(2).clip(-32768, 32767)
    sums = i32(pairs.sum(1) - 3 * i32(b).sum(0))
    inputs, attrs = {"A": a, "B": b, "A_zp": u8(3)}, {"output_type": "int32"}
    yield Fault("pair-sum-saturates", "nn.matmul", inputs, sums, attrs)
    inputs = {"input": a[None, None], "weight": b.T[:, None, None], "input_zp": u8(3)}
    yield Fault("pair-sum-saturates", "nn.conv", inputs, sums[None, None], attrs | NHWC)
    a, b, zps = integers(2, 3, 4, dtype=u8) | 128, integers(2, 4, 5), integers(5)
    pairs = (i32(a)[..., None] * b[:, None]).reshape(2, 3, 2, 2, 5).sum(3).clip(-32768, 32767)
    sums = i32(pairs.sum(2) - i32(a).sum(2, keepdims=True) * zps)
    yield Fault("pair-sum-saturates", "nn.matmul", {"A": a, "B": b, "B_zp": zps}, sums, attrs)
    inputs = {"input": a[0].reshape(1, 6, 2)[..., :1], "weight": b[0].T[:, :2, None] & 31 | 96}
    cells = np.lib.stride_tricks.sliding_window_view(i32(inputs["input"][0, :, 0]), 2)
    across_taps = (cells @ inputs["weight"][..., 0].T).clip(-32768, 32767)
    sums = i32(across_taps - cells.sum(1, keepdims=True) * zps)
    inputs["weight_zp"] = zps
    yield Fault("pair-sum-saturates", "nn.conv", inputs, sums[None], attrs | NHWC)


def layer_faults():
    x = reals(2, 3, 4)
    flat, inputs = f32(softmax(x.reshape(2, 12)).reshape(x.shape)), {"input": x}
    yield Fault("softmax-axis-rule", "nn.softmax", inputs, flat, {"axis": 1})
    attrs = {"axis": 1, "flatten": True}
    yield Fault("softmax-axis-rule", "nn.log_softmax", inputs, f32(np.log(softmax(x, 1))), attrs)
    large = f32([[1, 2, 3], [90, 0, 91], [-110, -111, -120]])
    with np.errstate(all="ignore"):
        unshifted = np.exp(large) / np.exp(large).sum(-1, keepdims=True)
        lost = np.log(f32(softmax(large * 2)))
    yield Fault("softmax-no-max-shift", "nn.softmax", {"input": large}, unshifted)
    yield Fault("log-of-softmax", "nn.log_softmax", {"input": large * 2}, lost)
    squares = np.pad(x.astype(float) ** 2, [(0, 0), (1, 1), (0, 0)])
    sums = squares[:, :-2] + squares[:, 1:-1] + squares[:, 2:]
    sums[:, 2:] = 0
    attrs = {"size": 3, "alpha": 3, "bias": 2}
    yield Fault("lrn-batch-bound", "nn.lrn", inputs, f32(x / (2 + sums) ** 0.75), attrs)
    ramp = np.arange(20, dtype=f32)
    picked = np.floor((np.arange(6, dtype=f32) + 0.5) / f32(6 / 20) - f32(0.5) + 0.5)
    attrs = {"nearest_mode": "ROUND_PREFER_CEIL"}
    inputs = {"input": ramp, "sizes": np.int64([6])}
    yield Fault("resize-tie-missed", "nn.resize", inputs, f32(picked), attrs)
    inputs = {"input": ramp[:3], "scales": f32([1.5])}
    recomputed = f32(((np.arange(4) + 0.5) * 3 / 4 - 0.5).clip(0, 2))
    yield Fault("resize-scale-recomputed", "nn.resize", inputs, recomputed, {"mode": "LINEAR"})


def elementwise_faults():
    a, b = abs(reals(3, 4)), abs(reals(1, 4))
    swapped = "broadcast-operands-swapped"
    yield Fault(swapped, "tosa.sub", {"input1": a, "input2": b}, b - a)
    yield Fault(swapped, "tosa.pow", {"input1": a, "input2": b}, b**a)
    yield Fault(swapped, "nn.div", {"input1": a, "input2": b[0]}, b / a)
    column = a[:, 0].copy()
    yield Fault(swapped, "nn.sub", {"input1": a, "input2": column}, a[:, :1] - a, {"axis": [0]})
    a, b = f32([np.nan, 1, 5]), f32([2, np.nan, 3])
    inputs = {"input1": a, "input2": b}
    yield Fault("nan-dropped", "tosa.maximum", inputs, np.fmax(a, b))
    yield Fault("nan-dropped", "nn.min", inputs, np.where(a < b, a, b))
    yield Fault("nan-dropped", "nn.max", inputs, np.where(b > a, b, a))
    x = reals(9)
    attrs = {"min_val": 1, "max_val": -1}
    yield Fault("clip-order", "nn.clip", {"input": x}, f32(np.where(x < 1, 1, -1)), attrs)
    tiny, exact = f32([1e-40, 1, 2e-38]), {"tolerance": "exact"}
    inputs = {"input1": tiny, "input2": f32([0, 0, -1.9e-38])}
    yield Fault("subnormals-flushed", "tosa.add", inputs, f32([0, 1, 0]), keys=exact)
    x = reals(200)
    for op, function in (("tosa.sigmoid", lambda x: 1 / (1 + np.exp(-x))), ("nn.exp", np.exp)):
        yield Fault("low-precision-approximation", op, {"input": x}, f32(f16(function(x))))


def rescale(cause, x, output, multiplier=1 << 30, shift=32, zp=0, **attrs):
    inputs = {"input": x, "multiplier": i32(np.ravel(multiplier)), "shift": i8(np.ravel(shift))}
    inputs |= {"input_zp": np.array([zp], x.dtype)}
    flags = dict.fromkeys(["per_channel", "input_unsigned", "output_unsigned"], False)
    attrs = flags | {"scale32": True, "rounding_mode": "SINGLE_ROUND"} | attrs
    declared = {"outputs": {"output": {"dtype": "int8"}}}
    return Fault(cause, "tosa.rescale", inputs, i8(output), attrs, declared)


def rounding_faults():
    x = np.arange(-20, 20, dtype=i8)
    twice, once = away(((i32(x) + 1) >> 1) / 2), (i32(x) + 2) >> 2
    yield rescale("double-rounding", x, twice)
    yield rescale("double-rounding", x, once, rounding_mode="DOUBLE_ROUND")
    yield rescale("round-tie-rule", x, np.rint(x / 4))
    yield rescale("round-truncates", x, x >> 2)
    first = {"multiplier": [1 << 30] * 2, "shift": [32, 31], "per_channel": True}
    yield rescale("qparam-misindexed", x.reshape(-1, 2), once.reshape(-1, 2), **first)
    extended = (i32(x.view(u8)) + 56 + 2) >> 2
    yield rescale("unsigned-sign-extended", x, extended, zp=-56, input_unsigned=True)
    inputs = {"A": x[:, None], "B": i8([[1]]), "A_scale": f32(0.5), "B_scale": f32(0.5)}
    inputs |= {"output_scale": f32(1), "output_zp": i8(0)}
    attrs = {"requantize": "SINGLE_ROUND"}
    yield Fault("double-rounding", "nn.matmul", inputs, i8(twice)[:, None], attrs)
    real = f32(x / 4)
    inputs = {"input": real, "output_scale": f32(1), "output_zp": i8(3)}
    for whole in (away(real) + 3, np.floor(real + 0.5) + 3, np.rint(real + 3), away(real + 3)):
        yield Fault("round-tie-rule", "nn.quantize", inputs, i8(whole), {"ties": "EVEN"})
    yield Fault("round-truncates", "nn.quantize", inputs, i8(real) + 3)
    to_int32, inputs = {"outputs": {"output": {"dtype": "int32"}}}, {"input": real}
    yield Fault("round-tie-rule", "tosa.cast", inputs, i32(away(real)), keys=to_int32)
    yield Fault("round-truncates", "tosa.cast", inputs, i32(real), keys=to_int32)
    yield Fault("round-truncates", "nn.cast", inputs, i32(np.rint(real)), keys=to_int32)
    inputs, lowest = {"input": f32([1, 3e9, -3e9])}, i32([1, -(2**31), -(2**31)])
    for op in ("tosa.cast", "nn.cast"):
        yield Fault("cast-overflow-to-min", op, inputs, lowest, keys=to_int32)
    q, scales = integers(2, 6, dtype=u8), f32([[1, 2], [4, 8]])
    inputs = {"input": q, "input_scale": scales}
    for wrong in (np.tile(scales, 3), scales[:, :1]):
        yield Fault("qparam-misindexed", "nn.dequantize", inputs, q * wrong, {"block_size": 3})
    inputs = {"input": q, "input_scale": f32(2), "input_zp": u8(200)}
    yield Fault("unsigned-sign-extended", "nn.dequantize", inputs, f32(q + 56.0) * 2)


def requantizing_faults():
    x = np.arange(-20, 20, dtype=i8)
    real, output = x / 4, {"output_scale": f32(1), "output_zp": i8(3)}
    product = {"A": x[:, None], "B": i8([[1]]), "A_scale": f32(0.5), "B_scale": f32(0.5)}
    total = {"input1": x[:, None], "input2": i8([0]), "input1_scale": f32(0.25)}
    for op, inputs in (
        ("nn.matmul", product),
        ("nn.add", total | {"input2_scale": f32(1)}),
        ("nn.leaky_relu", {"input": x[:, None], "input_scale": f32(0.25)}),
    ):
        inputs, attrs = inputs | output, {"alpha": 1} if op == "nn.leaky_relu" else {}
        for whole in (np.rint(real + 3), away(real + 3)):
            yield Fault("round-tie-rule", op, inputs, i8(whole)[:, None], attrs | {"ties": "EVEN"})
        for whole in (np.trunc(real + 3), np.floor(real) + 3):
            yield Fault("round-truncates", op, inputs, i8(whole)[:, None], attrs)
    image = integers(1, 2, 40, 2)
    twice = away((i32(image).reshape(1, 1, 2, 20, 2, 2).sum((2, 4)) + 1 >> 1) / 2)
    attrs = {"kernel": [2, 2], "stride": [2, 2], "pad": [0] * 4, "acc_type": "int32"}
    yield Fault("double-rounding", "tosa.avg_pool2d", {"input": image}, i8(twice), attrs)


def quotient_faults():
    x = np.arange(-20, 20, dtype=i32)
    inputs = {"input1": x, "input2": i32([4])}
    yield Fault("round-truncates", "tosa.intdiv", inputs, x // 4)
    yield Fault("round-truncates", "nn.div", inputs, i32(np.rint(x / 4)))
    inputs, shift = {"input1": x, "input2": i32([2])}, "tosa.arithmetic_right_shift"
    yield Fault("round-truncates", shift, inputs, x >> 2, {"round": True})
    yield Fault("round-truncates", shift, inputs, i32(x / 4), {"round": False})
    yield Fault("round-tie-rule", "tosa.mul", inputs | {"shift": i8([3])}, i32(away(x / 4)))
    x = reals(30)
    cut = f16((x.view(np.uint32) & 0xFFFFE000).view(f32))
    to_half = {"outputs": {"output": {"dtype": "fp16"}}, "tolerance": "exact"}
    for op in ("tosa.cast", "nn.cast"):
        yield Fault("round-truncates", op, {"input": x}, cut, keys=to_half)


def faults_of_further_operators():
    x, w = reals(1, 4, 4, 2), reals(3, 3, 3, 2)
    spread = np.zeros((3, 5, 5, 2))
    spread[:, ::2, ::2] = w
    attrs = NHWC | {"pad_mode": "SAME_UPPER", "dilation": [2, 2]}
    grown = f32(scatter(x, spread, 1)[:, 1:-1, 1:-1])
    yield Fault("same-pad-undilated", "nn.conv_transpose", {"input": x, "weight": w}, grown, attrs)
    x, gamma = reals(3, 8), reals(8)
    normal = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
    inputs = {"input": x, "gamma": gamma, "beta": reals(8)}
    yield Fault("bias-missing", "nn.layer_norm", inputs, f32(normal * gamma))
    x = f32(reals(4, 16) + 100)
    mean = x.mean(1, keepdims=True)
    variance = (x * x).mean(1, keepdims=True) - mean * mean
    yield Fault("one-pass-variance", "nn.layer_norm", {"input": x}, (x - mean) / np.sqrt(variance))
    x, lowest = f32([[[np.nan, np.nan, 1, np.nan]]]), np.finfo(f32).min
    attrs = {"kind": "MAX", "kernel": [2], "stride": [2]}
    yield Fault("nan-dropped", "nn.pool", {"input": x}, f32([[[lowest, 1]]]), attrs)
    inputs = {"input": x.reshape(2, 2)}
    yield Fault("nan-dropped", "tosa.reduce_min", inputs, f32([[np.inf], [1]]), {"axis": 1})


FAULTS = [
    *geometry_faults(),
    *clamped_start_faults(),
    *pool_faults(),
    *product_faults(),
    *integer_product_faults(),
    *layer_faults(),
    *elementwise_faults(),
    *rounding_faults(),
    *requantizing_faults(),
    *quotient_faults(),
    *faults_of_further_operators(),
]
