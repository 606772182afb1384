"""Prints what Mesa's compilers make of the programs of some layers, and fails if one is not lean enough.

The figures are a compiler's, not times. Each program is built under emulation, which takes a few seconds.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import compilers
import hot_loop

PROFILES = {"g610": "mali-g610", "g52": "mali-g52", "a660": "mali-g610"}
# On a G610. Above that many registers, a core runs half as many work-items.
MOST_INSTRUCTIONS, FEW_REGISTERS = 3000, 32
MEDIAN_INSTRUCTIONS = {"reductions": 600, "layers": 1500}


@dataclass
class Program:
    name: str
    text: str  # without the line that gives its launch, so that equal programs are built once
    switches: dict[str, str]

    @property
    def reduces(self) -> bool:
        return self.switches["TRAVERSAL"] in ("rows", "columns", "narrow", "merge")

    @property
    def kind(self) -> str:
        return "layers" if self.switches["IS_LAYER"] == "1" else "reductions" if self.reduces else "others"


def programs_of(tool: str, profile: str, layers: list[str]) -> list[Program]:
    """@p layers are the arguments of `clfold check` that name them."""
    with tempfile.TemporaryDirectory() as folder:
        command = [tool, "check", *layers, "--profile", profile, "--programs", folder]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)  # it names the layers that it refuses
        programs = []
        for path in sorted(Path(folder).iterdir()):
            options, _, source = path.read_text().split("\n", 2)
            programs.append(Program(path.stem, f"{options}\n{source}", dict(re.findall(r"-D(\w+)=(\S+)", options))))
    if not programs:
        sys.exit(f"there are no programs for {' '.join(layers)}")
    return programs


def faults_of(gpu: str, program: Program, figures: compilers.Figures, budget: float | None, most: float) -> list[str]:
    faults = {
        "private memory": figures.private_bytes > 0,
        "spills": bool(figures.spills),
        "too many instructions": gpu == "g610" and figures.instructions > MOST_INSTRUCTIONS,
        "its hot loop is over the budget": budget is not None and budget > most,
        "a software fma": gpu == "a660" and program.switches["QUICK_MATH"] == "1",
    }
    return [fault for fault, has_it in faults.items() if has_it]


def judge_together(built: list[tuple[Program, compilers.Figures]]) -> bool:
    lean = True
    for kind, most in MEDIAN_INSTRUCTIONS.items():
        if counts := [figures.instructions for program, figures in built if program.kind == kind]:
            median = statistics.median(counts)
            print(f"{kind}: {len(counts)} programs, a median of {median:.0f} instructions ({most} may be),", end=" ")
            print(f"{max(counts)} at most")
            lean &= median <= most
    registers = [figures.registers or 0 for program, figures in built if program.reduces]
    few = sum(count <= FEW_REGISTERS for count in registers)
    print(f"{few} of {len(registers)} reductions and layers take {FEW_REGISTERS} registers or fewer (half must)")
    return lean and 2 * few >= len(registers)


def report(root: Path, gpu: str, programs: list[Program], most_budget: float) -> bool:
    print(f"{gpu + ' program':36} {'kernel':8} instructions registers private spills budget")
    built, lean = [], True
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        builds = {
            text: pool.submit(compilers.build, root, gpu, text) for text in dict.fromkeys(p.text for p in programs)
        }
        for program in programs:
            kernel = program.switches["TRAVERSAL"]
            if error := builds[program.text].exception():
                print(f"{program.name:36} {kernel:8} {error}")
                lean = False
                continue
            figures = builds[program.text].result()
            has_loop = gpu == "g610" and kernel in ("rows", "columns", "narrow")
            budget = hot_loop.share_of_budget(program.switches, figures.log) if has_loop else None
            faults = faults_of(gpu, program, figures, budget, most_budget)
            registers, spills = ("" if n is None else n for n in (figures.registers, figures.spills))
            row = f"{program.name:36} {kernel:8} {figures.instructions:12} {registers:9} {figures.private_bytes:7}"
            print(f"{row} {spills:6} {'' if budget is None else f'{budget:.2f}':>6}  {', '.join(faults)}", flush=True)
            built.append((program, figures))
            lean &= not faults
    return (gpu != "g610" or judge_together(built)) and lean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layers", nargs="*", help="layers files")
    parser.add_argument("--random", metavar="OPTIONS", help='draw layers too, with options such as "50 --seed 7"')
    parser.add_argument("--gpu", action="append", choices=PROFILES, help="one or more; by default all")
    parser.add_argument("--budget", type=float, default=float("inf"), help="the share of it that a hot loop may need")
    parser.add_argument("--tool", default=str(Path(__file__).parents[2] / "build/bin/clfold"))
    given = parser.parse_args()
    sources = [[path] for path in given.layers] + ([["--random", *given.random.split()]] if given.random else [])
    if not sources:
        parser.error("give a layers file or --random")
    root = compilers.unpack()
    lean = True
    for gpu in given.gpu or PROFILES:
        programs = [program for layers in sources for program in programs_of(given.tool, PROFILES[gpu], layers)]
        lean &= report(root, gpu, programs, given.budget)
    return 0 if lean else 1


if __name__ == "__main__":
    sys.exit(main())
