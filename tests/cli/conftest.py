"""Fixtures that run the built programs. NNREF_BUILD names the build folder."""

import pytest
from harness import BUILD, Program


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def nnref():
    return Program(BUILD / "nnref")


@pytest.fixture
def model():
    return Program(BUILD / "nnref-tosa-model")
