"""`warbot simulate` against a plain loop, and on two cores against one. Each time is of the whole command."""

import asyncio
import json
import os
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import floors
from benchmarks.figures import Figure, Ratio, interleaved, scaled
from tests.process import WARBOT

GAMES, ROUNDS = 8_000, 3
MOST_SLOWER, LEAST_FASTER = 5, 1.7


async def measure(scale):
    games, cores = str(scaled(GAMES, scale)), sorted(os.sched_getaffinity(0))
    plain = sys.executable, Path(floors.__file__).with_name("two_deques.py"), games
    simulate = WARBOT, "simulate", "--variant", "basic", "--games", games, "--json"
    runs = (plain, cores[:1]), (simulate, cores[:1]), (simulate, cores[:2])
    results = await interleaved(*(partial(_run, *run) for run in runs), rounds=ROUNDS)
    floor, on_one, on_two = ([seconds for seconds, _ in rounds] for rounds in results)
    plain_mean, our_mean = results[0][0][1], results[1][0][1]["mean_battles"]

    slower, faster = Ratio.of(on_one, floor), Ratio.of(on_one, on_two)
    yield Figure(
        f"`simulate`, {int(games):,} basic games on one core",
        f"{slower}: {median(on_one):.1f} s against {median(floor):.1f} s, "
        f"for a mean of {our_mean:.0f} battles against {plain_mean:.0f}",
        f"at most {MOST_SLOWER}× a plain loop",
        slower.middle <= MOST_SLOWER,
    )
    found, met = f"{faster}: {median(on_two):.1f} s", faster.middle >= LEAST_FASTER
    if len(cores) < 2:
        found, met = "there is only one core", None
    yield Figure("`simulate` on two cores", found, f"at least {LEAST_FASTER}× as fast", met)


async def _run(command, cores):
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        "taskset", "--cpu-list", ",".join(map(str, cores)), *command, stdout=asyncio.subprocess.PIPE
    )
    output, _ = await process.communicate()
    return time.perf_counter() - began, json.loads(output)
