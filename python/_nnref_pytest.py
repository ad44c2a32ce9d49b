"""The options of the pytest plug-in. Unless one is used, nothing else of nnref's is imported."""

from __future__ import annotations

import pytest

SETTINGS = {
    "tosa_version": "TOSA's version, unless a case names one: 1.0.2, 1.1 or 0.30",
    "level": "TOSA's level: 8K or none",
    "profiles": "profiles to accept: PRO-INT, PRO-FP or all",
    "extensions": "extensions to accept: EXT-INT16,..., none or all",
    "target": "a device's profile: a name or a file",
    "tolerance": "auto, spec, exact, or any of ulp=N,atol=X,rtol=X",
    "allow": "also accept what these causes compute, such as tf32-operands",
    "compute_type": "the device runs floats in this type: fp16, bf16 or dlfloat16",
    "arithmetic": "the device's sums of products: a name such as hopper, key=value,... or a file",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("nnref")
    group.addoption("--nnref", action="store_true", help="collect nnref's case files as tests")
    group.addoption(
        "--nnref-sut", metavar="MODULE:FUNCTION", help="the same, and put them to this function"
    )
    group.addoption(
        "--nnref-timeout", metavar="SECONDS", type=float, help="for one case (default: 60)"
    )
    for name, meaning in SETTINGS.items():
        group.addoption(f"--nnref-{name.replace('_', '-')}", metavar=name.upper(), help=meaning)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("nnref") or config.getoption("nnref_sut"):
        from nnref._collect import Collector

        settings = {name: config.getoption(f"nnref_{name}") for name in SETTINGS}
        sut, timeout = config.getoption("nnref_sut"), config.getoption("nnref_timeout")
        config.pluginmanager.register(Collector(settings, sut, timeout))
