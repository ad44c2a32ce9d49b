"""Runs a share of the tuned kernels' tests on emulated processors, at each of their levels."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from builds import HERE, ROOT, Build, output_of

UNIT = ROOT / "tests/unit"
# For each processor, the emulator's models and the best level that nnref must find on them.
MODELS = {
    "aarch64": {"cortex-a53": "neon", "neoverse-n1": "neon-dotprod"},
    "x86_64": {"corei7_icelake_u": "avx512-vnni"},
}
BOCHS = """cpu: model={model}, ips=200000000
memory: guest=512, host=512
ata0-master: type=cdrom, path=disk.iso, status=inserted
boot: cdrom
display_library: term
com1: enabled=1, mode=file, dev=console.txt
log: bochs.txt
speaker: enabled=0
sound: driver=dummy
clock: sync=none
cpu: reset_on_triple_fault=0
panic: action=fatal
"""
# Bochs 2.7 announces XSAVES, XSAVEC, PKU and FSRM, but Linux does not work with them there.
# When the program ends, Linux panics and restarts by a triple fault, which ends Bochs.
LINUX = (
    "console=ttyS0,115200 quiet noxsaves clearcpuid=xsavec,pku,fsrm mitigations=off"
    " cryptomgr.notests panic=-1 reboot=triple"
)


def link_tests(build: Build) -> Path:
    flags = ["-O2", "-DTRIAL_DIVISOR=10", "-ffp-contract=off", f"-I{HERE / 'emulated'}"]
    flags += [f"-I{ROOT / 'include'}", f"-I{ROOT / 'src'}"]
    flags += ["-DTRIAL_UNDER_BOCHS"] if build.processor == "x86_64" else []
    objects = {path: build.folder / f"{path.stem}.o" for path in UNIT.glob("test_tuned_*.c")}
    for path, target in objects.items():
        output_of(*build.cc, *flags, f"-Dmain={path.stem}", "-c", path, "-o", target)
    flags += [f"-DTESTS={','.join(sorted(path.stem for path in objects))}", "-static"]
    support = UNIT / "tuned_support.c", UNIT / "prepared_support.c"
    sources = [HERE / "emulated/main.c", *support, *objects.values()]
    program = build.folder / "init"
    libraries: list[str | Path] = [build.folder / "libnnref.a", "-lm", "-pthread"]
    output_of(*build.cc, *flags, *sources, *libraries, "-o", program)
    return program


def linux_kernel() -> Path:
    """Debian's, unpacked rather than installed."""
    folder = ROOT / "build-bits/linux"
    if not any(folder.glob("boot/vmlinuz-*")):
        folder.mkdir(parents=True, exist_ok=True)
        needs = output_of("apt-cache", "depends", "linux-image-cloud-amd64")
        package = re.findall(r"Depends: (linux-image-\S+)", needs)[0]
        output_of("apt-get", "download", package, cwd=folder)
        output_of("dpkg-deb", "-x", next(folder.glob("*.deb")), folder)
    return next(folder.glob("boot/vmlinuz-*"))


def under_bochs(program: Path, model: str) -> str:
    """Bochs, unlike QEMU, has AVX-512. It is a whole machine, whose init is the program."""
    with tempfile.TemporaryDirectory() as name:
        folder, disk = Path(name), Path(name, "disk")
        disk.mkdir()
        shutil.copy(linux_kernel(), disk / "linux")
        shutil.copy("/usr/lib/ISOLINUX/isolinux.bin", disk)
        shutil.copy("/usr/lib/syslinux/modules/bios/ldlinux.c32", disk)
        (disk / "isolinux.cfg").write_text(f"default linux initrd=initrd {LINUX}\n")
        pack = ["cpio", "--quiet", "-o", "-H", "newc", "-O", str(disk / "initrd")]
        subprocess.run(pack, input=program.name, text=True, cwd=program.parent, check=True)
        boot = ["-b", "isolinux.bin", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table"]
        output_of("genisoimage", "-quiet", *boot, "-o", folder / "disk.iso", disk)
        (folder / "settings").write_text(BOCHS.format(model=model))
        (folder / "commands").write_text("continue\nquit\n")
        bochs = ["env", "TERM=vt100", "bochs", "-q", "-f", "settings", "-rc", "commands"]
        subprocess.run(bochs, cwd=folder, input=b"", capture_output=True, timeout=1200)
        return (folder / "console.txt").read_text(errors="replace").partition("Kernel panic")[0]


def under_qemu(program: Path, model: str) -> str:
    done = subprocess.run(["qemu-aarch64", "-cpu", model, program], capture_output=True, text=True)
    return done.stdout + done.stderr


def levels_agree(build: Build) -> bool:
    program, agree = link_tests(build), True
    for model, level in MODELS[build.processor].items():
        text = (under_bochs if build.processor == "x86_64" else under_qemu)(program, model)
        if f"passed up to {level}" in text.splitlines():
            count = len(re.findall(r"(?m)^ok ", text))
            but = ", but fp16 results are not compared" if build.processor == "x86_64" else ""
            print(f"{build.name:18} {count} tests pass up to {level} on {model}{but}", flush=True)
        else:
            print(f"{build.name:18} FAIL on {model}, which has {level}\n{text[-4000:]}", flush=True)
            agree = False
    return agree
