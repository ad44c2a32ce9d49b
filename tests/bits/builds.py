"""Builds libnnref alone, with its own CMake flags, for each compiler, level and processor."""

import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WRAPPED = set(re.findall(r"(?m)^(?:WRAP\(|void __wrap_)(\w+)", (HERE / "libm_calls.c").read_text()))
# C or IEEE 754 defines the results of these, also with an f at the end.
EXACT = re.compile(
    r"(ceil|copysign|fabs|fe[a-z]+|floor|fma|fmax|fmin|fmod|frexp|ilogb|ldexp|l?l?rint|l?l?round"
    r"|modf|nearbyint|nextafter|remainder|scalbn|sqrt|trunc"
    r"|__(isinf|isnan|finite|signbit|fpclassify))f?"
)


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        words = " ".join(map(str, command))
        raise SystemExit(f"{words}: status {done.returncode}\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def symbols(*arguments: str | Path) -> set[str]:
    lines = output_of("nm", *arguments).splitlines()
    return {line.split()[-1].partition("@")[0] for line in lines if " " in line}


@dataclass(frozen=True)
class Build:
    processor: str
    compiler: str
    level: str

    @property
    def name(self) -> str:
        return f"{self.processor}-{self.compiler}-{self.level}"

    @property
    def is_native(self) -> bool:
        return self.processor == platform.machine()

    @property
    def folder(self) -> Path:
        return ROOT / "build-bits" / self.name

    @property
    def cc(self) -> list[str]:
        triple = f"{self.processor}-linux-gnu"
        return [f"{triple}-gcc"] if self.compiler == "gcc" else ["clang", f"--target={triple}"]

    def make(self) -> Path:
        """Gives the digest program."""
        if not (self.folder / "build.ninja").exists():
            settings = {
                "CMAKE_SYSTEM_NAME": "Linux",
                "CMAKE_SYSTEM_PROCESSOR": self.processor,
                "CMAKE_C_COMPILER": self.cc[0],
                "CMAKE_BUILD_TYPE": "None",
                "CMAKE_C_FLAGS": " ".join([*self.cc[1:], f"-{self.level}"]),
                "NNREF_FORMATS": False,
                "NNREF_TESTS": False,
                "NNREF_WERROR": True,
            }
            flags = [f"-D{name}={value}" for name, value in settings.items()]
            output_of("cmake", "-GNinja", "-S", ROOT, "-B", self.folder, *flags)
        output_of("ninja", "-C", self.folder, "-j1", "nnref_static")
        self.check_libm()
        return self.link("digest")

    def check_libm(self) -> None:
        libm = output_of(*self.cc, "-print-file-name=libm.so.6").strip()
        used = symbols("-u", self.folder / "libnnref.a") & symbols("-D", "--defined-only", libm)
        unknown = sorted(name for name in used - WRAPPED if not EXACT.fullmatch(name))
        if unknown:
            raise SystemExit(f"{self.name}: add {', '.join(unknown)} to libm_calls.c or to EXACT")

    def link(self, name: str, *extra: str | Path) -> Path:
        """A source in `extra` takes the place of the library's own object."""
        flags = ["-O2", f"-I{ROOT / 'include'}", f"-I{ROOT / 'src'}"]
        flags += [f"-Wl,--wrap={function}" for function in sorted(WRAPPED)]
        sources = [*sorted(HERE.glob("*.c")), *extra, self.folder / "libnnref.a"]
        output_of(*self.cc, *flags, *sources, "-lm", "-pthread", "-o", self.folder / name)
        return self.folder / name

    def run(self, program: Path, arguments: list[str]) -> str:
        qemu = [f"qemu-{self.processor}", "-L", f"/usr/{self.processor}-linux-gnu"]
        return output_of(*([] if self.is_native else qemu), program, *arguments)


def matrix() -> list[Build]:
    """Those that need no emulator come first."""
    builds = [
        Build(processor, compiler, level)
        for processor in ("x86_64", "aarch64", "s390x")
        for level in ("O3", "O0")
        for compiler in ("gcc", "clang")
    ]
    return sorted(builds, key=lambda build: not build.is_native)
