#!/usr/bin/env python3
"""Drives through a world under bad conditions, and fails on a crash, a hang, a leak or growing memory."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HARDSHIPS = ["--disk", "5,8", "--read-errors", "0.2"]
FIGURES = ["frames", "teleport_frames", "distance_m", "sector_loads", "failed_parts", "detail", "fell_through",
           "large_allocations", "cpu_ms"]
LAPS = 6
SECONDS_BETWEEN_JUMPS = 30
# The drive starts in the densest part, but later laps take other streets.
ALLOWED_GROWTH = 1.05
# A shorter first lap has not seen enough of the world to stand for it.
SECONDS_TO_JUDGE_GROWTH = LAPS * 4 * SECONDS_BETWEEN_JUMPS
# Sanitizers and software Vulkan slow a drive this much at worst; beyond that it counts as hung.
SLOWEST_PACE = 100

Report = dict[str, Any]


def bench(command: list[str], seconds: float, more: list[str]) -> tuple[Report, str]:
    """Gives the report, and what went to standard error."""
    try:
        result = subprocess.run([*command, "--json", "--seconds", str(seconds), *more], capture_output=True, text=True,
                                env={**os.environ, "SPRAWL_MEMORY_REPORT": "1"}, timeout=600 + SLOWEST_PACE * seconds)
    except subprocess.TimeoutExpired:
        sys.exit("soak: the drive hung")
    if result.returncode != 0:
        sys.exit(f"{result.stderr}soak: the drive ended with status {result.returncode}")
    report: Report = json.loads(result.stdout)
    return report, result.stderr


def halved_budgets(report: Report) -> str:
    pools = report["memory"]["pools"]
    return "".join(f'"{pool["name"]}" = {pool["budget"] / 2e6}\n' for pool in pools if pool["budget"] > 0)


def peaks_by_lap(history: list[dict[str, float]], key: str) -> list[float]:
    count = len(history)
    return [max(entry[key] for entry in history[lap * count // LAPS:(lap + 1) * count // LAPS]) for lap in range(LAPS)]


def judge(report: Report, log: str, judges_growth: bool) -> list[str]:
    """Prints the figures, and gives the faults."""
    faults = []
    for key in FIGURES:
        print(f"{key:20}{report[key]}")
    print(f"\nPeak MB in each of {LAPS} laps")
    for key in ("rss", "cpu", "gpu"):
        first, *later = peaks = peaks_by_lap(report["memory"]["history"], key)
        print(f"{key:20}" + "".join(f"{peak / 1e6:9.1f}" for peak in peaks))
        if judges_growth and max(later) > first * ALLOWED_GROWTH:
            faults.append(f"{key} grew after the first lap")
    for pool in report["memory"]["pools"]:
        if 0 < pool["budget"] < pool["peak"]:
            print(f"{pool['name']} needed {pool['peak'] / 1e6:.1f} MB of {pool['budget'] / 1e6:.1f}")
    if not log.endswith("no leaks\n"):
        faults.append("memory leaked:\n" + log[log.rfind("slab waste"):])
    if report["teleport_frames"] > report["frames"] / 2:
        faults.append("the drive spent most of its time waiting after jumps")
    if report["fell_through"] > 0:
        faults.append("bodies fell through the ground")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run soak", description=__doc__, epilog="Other options go to sprawl bench.",
                                     allow_abbrev=False)
    parser.add_argument("--program", required=True, help=argparse.SUPPRESS)
    parser.add_argument("world")
    parser.add_argument("--seconds", type=float, default=1800, help="at least 6 (default: 1800)")
    arguments, more = parser.parse_known_args()
    if not arguments.seconds >= LAPS:
        parser.error(f"--seconds must be at least {LAPS}")

    command = [arguments.program, "bench", arguments.world]
    judges_growth = arguments.seconds >= SECONDS_TO_JUDGE_GROWTH
    with tempfile.TemporaryDirectory() as folder:
        budgets = Path(folder, "halved.toml")
        budgets.write_text(halved_budgets(bench(command, 0.01, ["--no-render"])[0]))
        jump_every = str(min(arguments.seconds / 2, SECONDS_BETWEEN_JUMPS))
        conditions = [*HARDSHIPS, "--no-audit", "--teleport-every", jump_every, "--budgets", str(budgets)]
        faults = judge(*bench(command, arguments.seconds, conditions + more), judges_growth)
    if faults:
        sys.exit("soak: " + "; ".join(faults))
    print("\nNo crash, hang or leak.", "Memory is flat." if judges_growth else "Too short to judge growth.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
