"""Builds a program with Mesa's Mali or Adreno compiler, and reads the figures from its log."""

import hashlib
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Mesa's driver, and the variable that tells its no-op device which GPU to be.
GPUS = {
    "g610": ("panfrost", {"PAN_GPU_ID": "a867"}),
    "g52": ("panfrost", {"PAN_GPU_ID": "7212"}),
    "a660": ("freedreno", {"FD_GPU_ID": "660"}),
}


@dataclass
class Figures:
    instructions: int
    private_bytes: int
    registers: int | None  # not from every compiler
    spills: int | None
    log: str


def unpack() -> Path:
    script = Path(__file__).with_name("unpack")
    return Path(subprocess.check_output([script, "compilers"], text=True).strip())


def compiler_log(root: Path, gpu: str, program: str) -> str:
    """A build takes seconds under emulation, so each log is kept."""
    kept = root / "logs" / hashlib.sha256((gpu + program).encode()).hexdigest()
    if kept.exists():
        return kept.read_text()
    driver, identity = GPUS[gpu]
    settings = identity | {
        "OCL_ICD_VENDORS": f"{root}/etc/OpenCL/vendors/rusticl.icd",
        "RUSTICL_ENABLE": driver,
        "RUSTICL_DEBUG": "no_variants",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "BIFROST_MESA_DEBUG": "shaderdb,statsabs,shaders",
        "IR3_SHADER_DEBUG": "disasm",
    }
    shim = f"LD_PRELOAD=/usr/lib/aarch64-linux-gnu/lib{driver}_noop_drm_shim.so"
    emulator = [f"{root}/qemu/usr/bin/qemu-aarch64", "-cpu", "cortex-a72", "-L", str(root), "-E", shim]
    done = subprocess.run(
        [*emulator, root / "build-program"],
        input=program,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise RuntimeError(f"it did not build: {done.stdout[-600:]}")
    kept.parent.mkdir(exist_ok=True)
    kept.write_text(done.stdout)
    return done.stdout


def build(root: Path, gpu: str, program: str) -> Figures:
    log = compiler_log(root, gpu, program)

    def figure(pattern: str) -> int | None:
        return max(map(int, re.findall(pattern, log)), default=None)

    instructions, private_bytes = figure(r"(\d+) (?:instrs|non-nops)"), figure(r"(\d+) private bytes")
    if instructions is None or private_bytes is None:
        raise RuntimeError(f"the compiler gave no figures: {log[-600:]}")
    return Figures(instructions, private_bytes, figure(r"(\d+) registers used"), figure(r"(\d+):\d+ spills"), log)
