"""The .deb that CPack makes, and the SystemVerilog bench. NNREF_BUILD names the build folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("NNREF_BUILD", "build")
CONVOLVED = "6.5 8.5 12.5 14.5\n"  # each pixel, plus the one below and to its right, plus 0.5


def shell(command, status=0):
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert done.returncode == status, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("LD_LIBRARY_PATH", "PKG_CONFIG_PATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    shell(f"cpack --config '{BUILD}/CPackConfig.cmake' -B {folder}")
    (package,) = folder.glob("*.deb")
    return package


@pytest.fixture(scope="session")
def unpacked(deb):
    """The package's /usr."""
    shell(f"dpkg-deb --extract {deb} {deb.parent}/unpacked")
    return deb.parent / "unpacked" / "usr"


@pytest.fixture
def installed(deb):
    if os.geteuid() != 0:
        pytest.skip("only root can install the package; the other tests unpack it")
    if subprocess.run(["dpkg", "--status", "nnref"], capture_output=True).returncode == 0:
        pytest.skip("this machine has a package called nnref, which is left alone")
    try:
        shell(f"dpkg --install {deb}")
        yield
    finally:
        shell("dpkg --purge nnref")
    assert not Path("/usr/bin/nnref").exists()


def check_commands(usr):
    case = ROOT / "examples" / "log-fast"
    report = shell(f"{usr}/bin/nnref compare '{case}/case.yaml' '{case}/vendor.npy'", status=1)
    assert "16 of 1024 elements are wrong" in report
    assert ", 0 failed" in shell(f"{usr}/bin/nnref test {usr}/share/nnref/specs/placement")
    assert "TOSA 1.0.2" in shell(f"{usr}/bin/nnref-tosa-model --version")


def test_the_unpacked_commands_run(unpacked):
    check_commands(unpacked)
    for name in (
        "nnref/specs/case.schema.json",
        "doc/nnref/copyright",
        "doc/nnref/docs/guides/c-api.md",
    ):
        assert (unpacked / "share" / name).is_file()


@pytest.mark.usefixtures("installed")
def test_the_installed_package_runs_and_links():
    check_commands("/usr")
    assert shell("pkg-config --cflags --libs nnref").split() == ["-lnnref"]
    shell(f"cc '{ROOT}/examples/conv2d.c' $(pkg-config --cflags --libs nnref)")
    assert shell("./a.out") == CONVOLVED
    shell(f"cc '{ROOT}/examples/run_case.c' $(pkg-config --cflags --libs nnref-formats)")
    assert "log" in shell(f"./a.out '{ROOT}/examples/log-fast/case.yaml'")

    shutil.copy(ROOT / "examples" / "conv2d.c", ".")
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(user C)\nfind_package(nnref REQUIRED)\n"
        "add_executable(user conv2d.c)\ntarget_link_libraries(user nnref::nnref)\n"
    )
    shell("cmake -S . -B build && cmake --build build")
    assert shell("build/user") == CONVOLVED


def test_it_depends_on_exactly_the_packages_of_the_libraries_that_it_loads(deb, unpacked):
    programs = " ".join(map(str, [*unpacked.glob("bin/*"), *unpacked.rglob("*.so")]))
    needed = set(re.findall(r"NEEDED.*\[(.*)\]", shell(f"readelf --dynamic {programs}")))
    architecture = shell("dpkg --print-architecture").strip()
    owners = set()
    for library in needed - {"libnnref.so.0"}:
        found = shell(f"dpkg --search '*/{library}'")
        owners.update(re.findall(rf"^(\S+):{architecture}: ", found, re.M))
    depends = shell(f"dpkg-deb --field {deb} Depends").split(",")
    assert {item.split()[0] for item in depends} == owners > {"libc6"}


def test_the_pc_files_add_no_rpath(unpacked):
    files = list(unpacked.rglob("*.pc"))
    assert len(files) == 2
    assert [file.name for file in files if "rpath" in file.read_text()] == []


def test_each_manual_page_says_what_the_help_says(unpacked):
    commands = re.findall(r"^  (?!nnref)([a-z]+) ", shell(f"{unpacked}/bin/nnref --help"), re.M)
    programs = ["nnref", "nnref-tosa-model", *(f"nnref {command}" for command in commands)]
    assert len(programs) == len(list(unpacked.glob("share/man/man1/*"))) > 2
    for program in programs:
        page = f"{unpacked}/share/man/man1/{program.replace(' ', '-')}.1.gz"
        assert shell(f"zcat {page} | groff -man -ww -z 2>&1") == ""
        text = " ".join(shell(f"zcat {page} | groff -man -Tascii -P-cbou").split())
        for line in shell(f"{unpacked}/bin/{program} --help").splitlines():
            line = re.sub(rf"^(Usage|Options|Examples|Exit status|{program}):", "", line)
            assert " ".join(line.split()) in text


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    """Builds and runs the example, with one piece of its unit replaced."""
    folder = tmp_path_factory.mktemp("verilator")
    shell(f"cmake --install '{BUILD}' --prefix {folder}/prefix")
    libraries = next(folder.rglob("nnref.pc")).parent
    example = ROOT / "examples" / "verilator"
    shutil.copytree(example, folder / "bench", ignore=shutil.ignore_patterns("obj_dir"))
    unit = (example / "avg_pool.sv").read_text()

    def run(old="", new="", status=0):
        assert old in unit
        (folder / "bench" / "avg_pool.sv").write_text(unit.replace(old, new))
        return shell(f"PKG_CONFIG_PATH={libraries} make -C {folder}/bench", status)

    return run


def test_the_bench_passes_the_unit(bench):
    assert "all 64 images are right" in bench()


def test_the_bench_catches_a_unit_that_counts_its_pads_as_the_manual_shows(bench):
    page = (ROOT / "docs/guides/systemverilog.md").read_text()
    old, new, shown = re.search(
        r"Change `(.*?)` to `(.*?)`.*?```text\n(.*?)```", page, re.S
    ).groups()
    assert "[avg-pad-count-flipped]" in shown
    assert shown in bench(old, new, status=2)


def test_the_bench_catches_a_unit_that_truncates(bench):
    assert "[round-truncates]" in bench(" + next_count / 2", "", status=2)
