"""Estimates, from a Mali-G610's machine code, the share of the memory's time that a program's hot loops need."""

import re

# 4 cores at 1 GHz and 25 GB/s leave this many of a core's cycles for each byte that is moved.
CYCLES_PER_BYTE = 0.16
# Mesa's rates: 64 instructions a cycle, of which the special-function unit takes 16. That of a load is assumed.
ARITHMETIC_RATE, SPECIAL_RATE, MEMORY_RATE = 64, 16, 4
SPECIAL = re.compile(r"[LR]SHIFT|IMUL|MUX|POPCOUNT|CLZ|BITREV|FRCP|FRSQ|FEXP|FLOG")
ACCESS = re.compile(r"(?:LOAD|STORE)\.i(\d+)")
BYTES = {"F16": 2, "BFLOAT16": 2, "F32": 4, "S32": 4, "U32": 4, "S64": 8, "F64": 8, "UNKNOWN": 0}


def own_bodies(code: list[str]) -> tuple[list[str], list[list[str]]]:
    """The instructions outside all loops, and those of each loop that are in none inside it."""
    ends: dict[int, int] = {}
    for n, line in enumerate(code):
        if backwards := re.search(r"^BRANCH.*offset:-(\d+)", line):
            ends[n + 1 - int(backwards[1])] = n
    bodies: dict[int | None, list[str]] = {None: []} | {start: [] for start in ends}
    for n, line in enumerate(code):
        bodies[max((start for start, end in ends.items() if start <= n <= end), default=None)].append(line)
    return bodies.pop(None), list(bodies.values())


def cycles(code: list[str]) -> float:
    accesses = sum(bool(ACCESS.match(line)) for line in code)
    special = sum(bool(SPECIAL.match(line)) for line in code)
    return max((len(code) - accesses) / ARITHMETIC_RATE, special / SPECIAL_RATE, accesses / MEMORY_RATE)


def share_of_budget(switches: dict[str, str], log: str) -> float:
    """The hot loops are the gather's and the rewrite's. Of a program with one round and no loop, all counts but its
    edges and its team's merge. The bytes are those that any implementation must move for a round's elements."""
    outside, loops = own_bodies([line.strip() for line in re.findall(r"(?m)^   [A-Z].*", log)])
    size = {name: BYTES.get(switches[f"{name}_TYPE"], 1) for name in ("INPUT", "OUTPUT", "PARTNER", "SECOND")}
    width, unroll = int(switches["WIDTH"]), int(switches["UNROLL"])

    def takes_rounds(body: list[str]) -> bool:
        loaded = sum(int(bits[1]) // 8 for line in body if (bits := ACCESS.match(line)) and "LOAD" in line)
        return loaded >= width * unroll * size["INPUT"] and not any("workgroup_local" in line for line in body)

    # A loop over edges loads a scale and a bias too, but is the shorter.
    passes = int(switches["GATHERS"]) + int(switches["REWRITES"])
    hot = sorted(filter(takes_rounds, loops), key=len)[-passes:] if switches["SURE_STEPS"] == "0" else []
    moved = size["INPUT"] + (size["PARTNER"] + size["SECOND"] * int(switches["REWRITES"])) * int(
        switches["ADDS_PARTNER"]
    )
    moved += (size["OUTPUT"] + size["SECOND"]) * int(switches["REWRITES"])
    return cycles([line for body in hot or [outside] for line in body]) / (width * unroll * moved * CYCLES_PER_BYTE)
