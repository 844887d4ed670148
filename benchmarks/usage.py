"""What a process has used, as the kernel and Redis count it."""

import re
import time
from pathlib import Path


def cpu_seconds(pid):
    """User and system time of all its threads, to the nanosecond."""
    return sum(time.clock_gettime(~one << 3 | 2) for one in _family(pid))  # the id that clock_getcpuclockid(3) gives


def redis_commands(client, field):
    """The sum of "calls" or of "usec" over all commands, those inside scripts included, but for this question."""
    return sum(stats[field] for name, stats in client.info("commandstats").items() if name != "cmdstat_info")


async def cost_of(work, bot, redis=None):
    """The bot's CPU seconds, and Redis's for its commands only, since what it spends idle would hide a difference."""

    def spent():
        if not redis:
            return cpu_seconds(bot.pid)
        with redis.client() as client:
            return cpu_seconds(bot.pid) + redis_commands(client, "usec") / 1e6

    before = spent()
    await work
    return spent() - before


def resident_bytes(pid):
    return _memory(pid, "VmRSS")


def peak_bytes(pid):
    return _memory(pid, "VmHWM")


def _memory(pid, field):
    statuses = (Path(f"/proc/{one}/status").read_text() for one in _family(pid))
    return sum(1024 * int(re.search(rf"{field}:\s*(\d+)", status)[1]) for status in statuses)


def _family(pid):
    """The process and all its descendants."""
    children = (child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split())
    return [pid, *(one for child in children for one in _family(int(child)))]
