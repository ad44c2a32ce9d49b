"""The test folders in the onnx wheel."""

from pathlib import Path

import batch
import onnx
from harness import Options, Skip, Tally, expect
from onnx import TensorProto

DATA = Path(onnx.__file__).parent / "backend" / "test" / "data"
FOLDERS = ["node", "pytorch-converted", "pytorch-operator"]
OPERATORS = """
    Abs Add AveragePool BatchNormalization Cast Ceil Clip Concat Constant Conv ConvInteger
    ConvTranspose DequantizeLinear Div Elu Erf Exp Flatten Floor Gelu Gemm GlobalAveragePool
    GlobalMaxPool HardSigmoid HardSwish Identity LRN LSTM LayerNormalization LeakyRelu Log
    LogSoftmax LpNormalization LpPool MatMul MatMulInteger Max MaxPool Min Mul Neg PRelu Pad Pow
    QLinearConv QLinearMatMul QuantizeLinear Reciprocal ReduceMean Relu Reshape Resize Sigmoid
    Softmax Softplus Split Sqrt Sub Tanh Transpose
    Attention Gather NonZero RMSNormalization Shape Slice Unsqueeze
"""
TYPES = """
    BOOL INT4 INT8 INT16 INT32 INT64 UINT8 UINT16
    FLOAT8E4M3FN FLOAT8E5M2 FLOAT16 BFLOAT16 FLOAT DOUBLE
"""
# Tests whose expected values contradict the operator's text; see docs/reference/differences.md.
FAULTS = {
    f"test_qlinearmatmul_{rank}_int8_{scale}": "its expected values wrap where the text saturates"
    for rank in ("2D", "3D")
    for scale in ("float16", "float32")
} | {
    f"test_attention_{name}": "it has the softcap after the mask, an order that ONNX 1.22 corrected"
    for name in """
        3d_with_past_and_present_qk_matmul_bias 3d_with_past_and_present_qk_matmul_softcap
        4d_with_past_and_present_qk_matmul_bias 4d_with_past_and_present_qk_matmul_bias_3d_mask
        4d_with_past_and_present_qk_matmul_bias_3d_mask_causal 4d_with_qk_matmul_bias
        4d_with_past_and_present_qk_matmul_bias_4d_mask 4d_with_qk_matmul_softcap
        4d_with_past_and_present_qk_matmul_bias_4d_mask_causal
    """.split()  # noqa: SIM905
}


def is_covered(model: onnx.ModelProto) -> bool:
    """Whether nnref promises to run a model. This asks nothing of nnref."""
    graph = model.graph
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    types = {value.type.tensor_type.elem_type for value in [*graph.input, *graph.output]}
    types |= {tensor.data_type for tensor in graph.initializer}
    types |= {a.t.data_type for a in attributes if a.type == a.TENSOR}
    types |= {a.i for a in attributes if a.name == "to"}
    return (
        all(not node.domain and node.op_type in OPERATORS.split() for node in graph.node)
        and all(TensorProto.DataType.Name(number) in TYPES.split() for number in types)
        and not any(a.name == "training_mode" and a.i for a in attributes)
    )


def run(options: Options, tally: Tally) -> None:
    reports = {folder: batch.test(DATA / folder) for folder in FOLDERS}
    tests = [
        model.parent for name in FOLDERS for model in sorted(DATA.glob(f"{name}/*/model.onnx"))
    ]
    covered = {test for test in tests if is_covered(onnx.load(test / "model.onnx"))}

    def check(test: Path) -> list[str]:
        complaint = batch.complaint(reports[test.parent.name][test.name])
        if test.name in FAULTS:
            expect(complaint is not None, "it passes, but is listed as a fault of the suite")
            raise Skip(f"a fault of the suite: {FAULTS[test.name]}")
        expect(complaint is None, f"{complaint}")
        return [f"tests in {test.parent.name}"]

    def check_the_rest(others: list[Path]) -> list[str]:
        for test in others:
            report = reports[test.parent.name][test.name]
            named = report["status"] == "skipped" and "nnref lacks" in report["reason"]
            expect(named, f"{test.name} is {report['status']}: {report['reason']}")
        return [
            f"check that the {len(others)} tests of other operators and types are refused by name"
        ]

    tally.run(check, sorted(covered), lambda test: test.name)
    tally.run(check_the_rest, [[t for t in tests if t not in covered]], lambda _: "other tests")
