"""Make ONNX models the way users do: by export, from a publisher, and with ONNX Runtime's tools.

usage: export_onnx_models.py OUT_DIR [NAME...]

OUT_DIR/NAME/ gets model.onnx and inputs.npz. The default is every model that is not there yet.
NAME-dynamo comes from PyTorch's default exporter, and NAME-ts from the TorchScript one.
"""

import shutil
import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import timm
import torch
import torchvision
import transformers
from huggingface_hub import hf_hub_download
from onnxruntime import quantization
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.transformers.float16 import convert_float_to_float16
from onnxruntime.transformers.optimizer import optimize_model

Array = np.ndarray[Any, Any]
Inputs = dict[str, Array]
Job = Callable[[Path], Inputs]  # writes a model to the path
Builder = Callable[[], torch.nn.Module]
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
JOBS: dict[str, Job] = {}
ON_REQUEST = {"smollm2-512-dynamo"}  # its tensors take gigabytes


def noise(*shape: int, seed: int = 0) -> Array:
    return np.random.default_rng(seed).standard_normal(shape, dtype=np.float32)


def tokens(count: int) -> Array:
    return np.random.default_rng(0).integers(1000, 20000, (1, count))


def make(folder: Path) -> Inputs:
    """inputs.npz is written last, so it marks a model that is whole."""
    if not (folder / "inputs.npz").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        np.savez(folder / "inputs.npz", **JOBS[folder.name](folder / "model.onnx"))
        print(f"made {folder.name}", flush=True)
    return dict(np.load(folder / "inputs.npz"))


def published(name: str, repository: str, file: str, **inputs: Array) -> None:
    def job(path: Path) -> Inputs:
        shutil.copyfile(hf_hub_download(repository, file), path)
        return inputs

    JOBS[name] = job


class Call(torch.nn.Module):
    """A model, called through a function that gives plain tensors."""

    def __init__(self, model: torch.nn.Module, call: Callable[..., Any]) -> None:
        super().__init__()
        self.m, self.call = model, call

    def forward(self, *args: torch.Tensor) -> Any:
        return self.call(self.m, *args)


@torch.no_grad()
def export(build: Builder, inputs: Inputs, dynamo: bool, options: Any, path: Path) -> Inputs:
    torch.manual_seed(0)
    args = tuple(map(torch.from_numpy, inputs.values()))
    torch.onnx.export(
        build().eval(),
        args,
        path,
        input_names=list(inputs),
        dynamo=dynamo,
        verbose=False,
        **options,
    )
    return inputs


def exported(
    name: str, build: Builder, inputs: Inputs, kinds: str = "dynamo ts", **options: Any
) -> None:
    for kind in kinds.split():
        JOBS[f"{name}-{kind}"] = partial(export, build, inputs, kind == "dynamo", options)


def vision(name: str, **options: Any) -> torch.nn.Module:
    """Random weights, with batch norms calibrated so that activations do not vanish."""
    model = torchvision.models.get_model(name, weights=None, **options).eval()
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
            layer.train()
    model(torch.randn(2 if "ssd" in name else 8, 3, 96, 96))
    return model


def detector() -> torch.nn.Module:
    model = vision("ssdlite320_mobilenet_v3_large", weights_backbone=None, num_classes=3)
    return Call(model, lambda m, x: tuple(m(x)[0].values()))


def pretrained(repository: str, kind: str, call: Callable[..., Any]) -> Builder:
    load = getattr(transformers, kind).from_pretrained
    return lambda: Call(load(repository, dtype=torch.float32), call)


def decode(model: Any, ids: torch.Tensor, mask: torch.Tensor, *past: torch.Tensor) -> Any:
    """One step of a decoder: the logits, and each layer's keys and values with the new ones."""
    cache = transformers.DynamicCache()
    for layer, (keys, values) in enumerate(zip(past[::2], past[1::2], strict=True)):
        cache.update(keys, values, layer)
    logits = model(ids, attention_mask=mask, past_key_values=cache).logits
    return logits, *(x for layer in cache.layers for x in (layer.keys, layer.values))


def decoder_with_cache(name: str, repository: str, layers: int, heads: int) -> None:
    """Two new tokens after five earlier ones. The model takes any number of both."""
    past = {f"past_{i}": noise(1, heads, 5, 64, seed=i) for i in range(2 * layers)}
    inputs = {"input_ids": tokens(2), "attention_mask": np.ones((1, 7), np.int64), **past}
    sizes = {"input_ids": {1: "new"}, "attention_mask": {1: "total"}}
    sizes |= {name: {2: "past"} for name in past}
    build = pretrained(repository, "AutoModelForCausalLM", decode)
    exported(name, build, inputs, "ts", dynamic_axes=sizes)


def derived(name: str, base: str, change: Callable[[Path, Path], Any]) -> None:
    def job(path: Path) -> Inputs:
        source = path.parent.with_name(base)
        inputs = make(source)
        change(source / "model.onnx", path)
        return inputs

    JOBS[name] = job


class Images(quantization.CalibrationDataReader):
    def __init__(self) -> None:
        self.feeds = ({"x": noise(1, 3, 96, 96, seed=seed)} for seed in range(4))

    def get_next(self) -> Inputs | None:
        return next(self.feeds, None)


def statically(form: str, activations: str, source: Path, path: Path) -> None:
    quantization.quantize_static(
        source,
        path,
        Images(),
        quantization.QuantFormat[form],
        per_channel=True,
        activation_type=quantization.QuantType[activations],
    )


def dynamically(source: Path, path: Path) -> None:
    quantization.quantize_dynamic(
        source,
        path,
        weight_type=quantization.QuantType.QUInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def in_four_bits(source: Path, path: Path) -> None:
    quantizer = MatMulNBitsQuantizer(onnx.load(source), block_size=32, is_symmetric=False)
    quantizer.process()
    onnx.save(quantizer.model.model, path)


def in_fp16(source: Path, path: Path) -> None:
    onnx.save(convert_float_to_float16(onnx.load(source), keep_io_types=True), path)


def optimized(source: Path, path: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(source, options)


def fused(source: Path, path: Path) -> None:
    optimize_model(str(source), "bert", opt_level=0).save_model_to_file(str(path))


def list_published() -> None:
    ids = tokens(16)
    text = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    published("minilm-hub", "Xenova/all-MiniLM-L6-v2", "onnx/model.onnx", **text)
    published(
        "minilm-hub-quantized", "Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx", **text
    )
    published(
        "piper-hub",
        "rhasspy/piper-voices",
        "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
        input=np.array([[1, 20, 59, 24, 27, 100, 2]]),
        input_lengths=np.array([7]),
        scales=np.array([0, 1, 0], np.float32),  # without noise
    )
    published(
        "kokoro-hub-quantized",
        "onnx-community/Kokoro-82M-v1.0-ONNX",
        "onnx/model_quantized.onnx",
        input_ids=np.array([[0, 50, 83, 54, 57, 0]]),
        style=noise(1, 256) / 10,
        speed=np.ones(1, np.float32),
    )


def list_exported() -> None:
    image = {"x": noise(1, 3, 96, 96)}
    resnet18 = partial(timm.create_model, "resnet18.a1_in1k", pretrained=True)
    exported("resnet18", resnet18, image)
    exported("resnet18-dynbatch", resnet18, image, dynamic_axes={"x": {0: "batch"}})
    for name in (
        "mobilenet_v2",
        "mobilenet_v3_small",
        "efficientnet_b0",
        "convnext_tiny",
        "shufflenet_v2_x0_5",
    ):
        exported(name, partial(vision, name), image)
    exported("ssdlite", detector, image, "ts")
    vit = pretrained(
        "google/vit-base-patch16-224", "AutoModelForImageClassification", lambda m, x: m(x)[0]
    )
    exported("vit-base", vit, {"x": noise(1, 3, 224, 224)}, "dynamo")
    whisper = pretrained("openai/whisper-tiny", "AutoModel", lambda m, x: m.encoder(x)[0])
    exported("whisper-tiny-encoder", whisper, {"x": noise(1, 80, 3000)})
    smollm2 = pretrained(SMOLLM2, "AutoModelForCausalLM", lambda m, x: m(x, use_cache=False).logits)
    exported("smollm2", smollm2, {"input_ids": tokens(8)}, "dynamo")
    exported("smollm2-512", smollm2, {"input_ids": tokens(512)}, "dynamo")
    decoder_with_cache("distilgpt2-cache", "distilbert/distilgpt2", layers=6, heads=12)


def list_derived() -> None:
    qdq = partial(statically, "QDQ", "QInt8")
    derived("resnet18-qdq", "resnet18-ts", qdq)
    derived("resnet18-qoperator", "resnet18-ts", partial(statically, "QOperator", "QUInt8"))
    derived("resnet18-dynquant", "resnet18-ts", dynamically)
    derived("resnet18-fp16", "resnet18-ts", in_fp16)
    derived("resnet18-ortext", "resnet18-ts", optimized)
    derived("mobilenet_v3_small-qdq", "mobilenet_v3_small-ts", qdq)
    derived("minilm-hub-ortext", "minilm-hub", optimized)
    derived("minilm-hub-fused", "minilm-hub", fused)
    derived("minilm-hub-fused-dynquant", "minilm-hub-fused", dynamically)
    derived("smollm2-4bit", "smollm2-dynamo", in_four_bits)


def main(out: str, *names: str) -> None:
    warnings.simplefilter("ignore")
    onnxruntime.set_default_logger_severity(3)
    torch.set_num_threads(1)
    list_published()
    list_exported()
    list_derived()
    for name in names or [name for name in JOBS if name not in ON_REQUEST]:
        make(Path(out, name))


if __name__ == "__main__":
    main(*sys.argv[1:])
