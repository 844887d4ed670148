"""What the quick commands load."""

import re
import time
from functools import partial
from statistics import median

from benchmarks.environment import Environment
from benchmarks.figures import Figure, interleaved, ms
from tests.process import run_warbot

COMMANDS = (("--help",), ("replay", "--hand", "AS KD 7C", "--hand", "2D 3H 4S"))
HEAVY = {"discord", "slack_bolt", "slack_sdk", "PIL"}


async def measure(_scale):
    async with Environment() as env:
        folder = env.folder()
        times = await interleaved(*(partial(_seconds, command, folder) for command in COMMANDS), rounds=3)
        for command, seconds in zip(COMMANDS, times, strict=True):
            report = (await run_warbot(*command, folder=folder, PYTHONPROFILEIMPORTTIME=1)).errors
            loaded = set(re.findall(r"(?m)\| +(\w+)[\w.]*$", report))
            assert "bot" in loaded, report
            heavy = sorted(loaded & HEAVY)
            found = f"loads {', '.join(heavy) or 'none of them'}; takes {ms(median(seconds))}"
            yield Figure(f"`warbot {command[0]}`", found, "loads no platform's library, nor Pillow", not heavy)


async def _seconds(command, folder):
    began = time.perf_counter()
    outcome = await run_warbot(*command, folder=folder)
    assert outcome.status == 0, outcome.errors
    return time.perf_counter() - began
