"""Running the programs, and writing small cases and graphs for them."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("NNREF_BUILD", "build")
EXAMPLES = ROOT / "examples"


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


@dataclass
class Program:
    path: Path

    def __call__(self, *args, status=0, **options):
        """Run the program and check its exit status. Its output must be UTF-8."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run(
            [self.path, *args], encoding="utf-8", timeout=300, check=False, **options
        )
        assert done.returncode == status, f"{done.stdout}\n{done.stderr}"
        return done

    def json(self, *args, status=0):
        return json.loads(
            self(*args, "--json", status=status).stdout, parse_constant=refuse_constant
        )


def write(path, content):
    """Write text as it is, an array as .npy and anything else as JSON, which is YAML too."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, np.ndarray):
        np.save(path, content)
    else:
        path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def listing(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def values(dtype, data):
    return {"dtype": dtype, "shape": list(np.shape(data)), "data": data}


def addition(left=(1, 2), right=(10, 20), dtype="int32", result=None, **keys):
    case = {
        "op": "tosa.add",
        "inputs": {"input1": values(dtype, left), "input2": values(dtype, right)},
    }
    if result:
        case["outputs"] = {"output": values(dtype, result)}
    return case | keys


def pooling(height=4, kernel=2, **keys):
    """A case without values. It is illegal if the height is odd."""
    attrs = {"kernel": [kernel, 2], "stride": [2, 2], "pad": [0, 0, 0, 0]}
    inputs = {"input": {"dtype": "fp32", "shape": [1, height, 4, 1]}}
    return {"op": "tosa.max_pool2d", "attrs": attrs, "inputs": inputs} | keys


def computed_reshape():
    """r is 0 to 11 under a shape that the graph computes, [3, 4], and y is -r."""
    nodes = [
        {"op": "nn.concat", "attrs": {"axis": 0}, "inputs": ["rows", "columns"], "outputs": ["s"]},
        {"op": "nn.reshape", "inputs": ["x", "s"], "outputs": ["r"]},
        {"op": "nn.negate", "inputs": ["r"], "outputs": ["y"]},
    ]
    sizes = {"rows": values("int64", [3]), "columns": values("int64", [4])}
    x = {"dtype": "int32", "shape": [2, 6], "data": list(range(12))}
    return {"inputs": {"x": x}, "graph": {"tensors": sizes, "nodes": nodes}, "outputs": ["y"]}


def tensor(name, dtype="INT32", shape=(2, 3), data=None, **keys):
    packed = {} if data is None else {"data": list(data.tobytes())}
    return {"name": name, "type": dtype, "shape": list(shape)} | packed | keys


def operator(op, inputs, outputs, **attribute):
    kind = op.title().replace("_", "") + "Attribute"
    return {
        "op": op,
        "attribute_type": kind,
        "attribute": attribute,
        "inputs": inputs,
        "outputs": outputs,
    }


def graph(operators, tensors, inputs, outputs):
    """A TOSA graph in its JSON spelling."""
    block = {
        "name": "main",
        "operators": operators,
        "tensors": tensors,
        "inputs": inputs,
        "outputs": outputs,
    }
    version = {"_major": 1, "_minor": 0, "_patch": 2, "_draft": False}
    return {"version": version, "regions": [{"name": "main", "blocks": [block]}]}


def write_test(folder, tosa, inputs, **keys):
    """A test folder in Arm's layout, with output NAME in out-NAME.npy."""
    outputs = tosa["regions"][0]["blocks"][0]["outputs"]
    write(f"{folder}/graph.json", tosa)
    for name, data in inputs.items():
        write(f"{folder}/in-{name}.npy", data)
    desc = {
        "tosa_file": "graph.json",
        "ifm_name": list(inputs),
        "ifm_file": [f"in-{name}.npy" for name in inputs],
        "ofm_name": outputs,
        "ofm_file": [f"out-{name}.npy" for name in outputs],
    }
    return write(f"{folder}/desc.json", desc | keys)


X = np.int32([[1, -2, 3], [-4, 5, -6]])
K = np.int32([[10, 20, 30], [40, 50, 60]])


def chain_values(b=None):
    """The tensors of chain(), by NumPy. A given `b` replaces the right one."""
    a = np.abs(X)
    b = a + K if b is None else b
    return {"a": a, "b": b, "c": b - X, "y": 2 * (b - X)}


def chain(a="a"):
    operators = [
        operator("CONST", [], ["k"]),
        operator("ABS", ["x"], [a]),
        operator("ADD", [a, "k"], ["b"]),
        operator("SUB", ["b", "x"], ["c"]),
        operator("ADD", ["c", "c"], ["y"]),
    ]
    return graph(
        operators, [tensor("k", data=K), *map(tensor, ["x", a, "b", "c", "y"])], ["x"], ["y"]
    )


def unary(op, dtype, result=None, shape=(2,)):
    tensors = [tensor("x", dtype, shape), tensor("y", result or dtype, shape)]
    return graph([operator(op, ["x"], ["y"])], tensors, ["x"], ["y"])


def accumulator():
    """Adds x to a variable v that starts at [10, 20], then gives y = v + x."""
    operators = [
        operator("ADD", ["v", "x"], ["s"]),
        operator("IDENTITY", ["s"], ["v"]),
        operator("ADD", ["v", "x"], ["y"]),
    ]
    state = tensor("v", shape=[2], data=np.int32([10, 20]), variable=True, variable_name="state")
    return graph(operators, [state, *(tensor(name, shape=[2]) for name in "xsy")], ["x"], ["y"])


def long_run():
    """A graph that makes `first` at once, then multiplies matrices for a long time."""
    matrix = {"dtype": "fp32", "shape": [1, 128, 128], "random": {"seed": 1, "range": [-1, 1]}}
    nodes = [{"op": "tosa.abs", "inputs": ["x"], "outputs": ["first"]}]
    nodes += [
        {"op": "tosa.matmul", "inputs": ["x", "x"], "outputs": [f"p{i}"]} for i in range(2000)
    ]
    products = {f"p{i}": {"dtype": "fp32"} for i in range(2000)}
    return {
        "inputs": {"x": matrix},
        "graph": {"nodes": nodes, "tensors": products},
        "outputs": ["p1999"],
    }
