"""Just enough of the C API to load a case once and run it many times."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from harness import BUILD


class Case(ctypes.Structure):
    """The first members of nnref_case."""

    _fields_ = (
        ("name", c_char_p),
        ("path", c_char_p),
        ("graph", c_void_p),
        ("single", ctypes.c_bool),
        ("inputs", c_void_p),
        ("n_inputs", c_size_t),
    )


class Request(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("inputs", c_void_p),
        ("n_inputs", c_size_t),
        ("outputs", c_void_p),
        ("n_outputs", c_size_t),
        ("mode", c_int64),
        ("observe", c_void_p),
        ("user", c_void_p),
    )


class Loaded:
    """An instance of a test folder's graph. Calling it runs the graph."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.lib = lib = ctypes.CDLL(str(next(BUILD.glob("libnnref-formats.so*"))))
        lib.nnref_context_new.restype = lib.nnref_instance_new.restype = c_void_p
        lib.nnref_cases_at.restype = POINTER(Case)
        self.context, self.cases = c_void_p(lib.nnref_context_new(None)), c_void_p()
        lib.nnref_context_set_int(self.context, b"threads", c_int64(threads))
        error = ctypes.create_string_buffer(1024)
        if lib.nnref_cases_load(self.context, bytes(folder), byref(self.cases), error):
            raise SystemExit(error.value.decode())
        case = lib.nnref_cases_at(self.cases, c_size_t(0)).contents
        self.instance = c_void_p(lib.nnref_instance_new(self.context, c_void_p(case.graph)))
        self.request = Request(ctypes.sizeof(Request), case.inputs, case.n_inputs)

    def __call__(self) -> None:
        if status := self.lib.nnref_instance_run(self.instance, byref(self.request), None):
            raise SystemExit(f"nnref_instance_run gives status {status}")

    def __enter__(self) -> "Loaded":
        return self

    def __exit__(self, *_: Any) -> None:
        self.lib.nnref_instance_free(self.instance)
        self.lib.nnref_cases_free(self.cases)
        self.lib.nnref_context_free(self.context)
