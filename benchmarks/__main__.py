"""`python -m benchmarks`: prints the table in Markdown, a line at a time."""

import argparse
import asyncio
import os
import platform
import sys
import time

from benchmarks.rows import (
    idle,
    imports,
    latency,
    members,
    memory,
    press,
    ready,
    round_trips,
    scaling,
    simulate,
    stall,
    storage,
)

ROWS = {
    "press": press,
    "idle": idle,
    "latency": latency,
    "ready": ready,
    "round-trips": round_trips,
    "storage": storage,
    "memory": memory,
    "scaling": scaling,
    "members": members,
    "simulate": simulate,
    "stall": stall,
    "imports": imports,
}
VERDICTS = {True: "yes", False: "**no**", None: ""}


async def print_table(rows, scale):
    began, load = time.monotonic(), os.getloadavg()[0]
    print("| Measure | Target | Figure | Met |\n|---|---|---|---|", flush=True)
    for row in rows:
        async for figure in ROWS[row].measure(scale):
            print(f"| {figure.measure} | {figure.target} | {figure.found} | {VERDICTS[figure.met]} |", flush=True)
    print(
        f"\nPython {platform.python_version()}, {len(os.sched_getaffinity(0))} cores, "
        f"load {load:.2f} at the start, {time.monotonic() - began:.0f} s in all."
    )


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure the real bot against its targets.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every count; 0.1 gives a quick look")
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    if not 0 < arguments.scale <= 10:
        parser.error("--scale takes a number above 0, up to 10")
    if sys.platform != "linux":
        parser.error("it reads CPU time and memory as only Linux gives them")
    asyncio.run(print_table(arguments.rows or ROWS, arguments.scale))


if __name__ == "__main__":
    main()
