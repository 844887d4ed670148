"""From a press to its board, with presses sent on schedule whether or not the bot keeps up."""

import asyncio
import gc
import itertools
import time
from functools import partial

from benchmarks.figures import Figure, interleaved, ms, percentile, scaled
from benchmarks.stage import PLATFORMS, PLAYED, Stage

GAMES, RATE, PRESSES, ROUNDS = 10_000, 200, 800, 3
MOST_SECONDS = 0.1


async def measure(scale):
    games, presses = PLAYED * scaled(GAMES / PLAYED, scale, least=2), scaled(PRESSES, scale)
    cases, trials = list(itertools.product(PLATFORMS, ("Redis", "SQLite"))), []
    async with Stage() as stage:
        for platform, store in cases:
            crowd = await stage.crowd(platform)
            bot = await stage.bot(crowd, **({"REDIS_URL": stage.redis().url} if store == "Redis" else {}))
            await stage.populate(crowd, bot, games)
            trials.append(partial(_waits, crowd, presses))
        results = await interleaved(*trials, rounds=ROUNDS)
    for (platform, store), rounds in zip(cases, results, strict=True):
        waits = [wait for waits in rounds for wait in waits]
        slow = percentile(waits, 99)
        target = (f"99th percentile under {ms(MOST_SECONDS)}", slow < MOST_SECONDS) if store == "Redis" else ()
        yield Figure(
            f"Press to board at {RATE} a second, {games:,} games: {platform}, {store}",
            f"{ms(slow)}; median {ms(percentile(waits, 50))}, longest {ms(max(waits))}",
            *target,
        )


async def _waits(crowd, presses):
    """Each is counted from when its press was due, so that a late start counts too."""

    async def wait_for_board(due):
        await crowd.move()
        return time.monotonic() - due

    gc.disable()  # the stand-in holds every message, and a pause to walk them would be charged to the bot
    try:
        began, waits = time.monotonic(), []
        for number in range(presses):
            due = began + number / RATE
            await asyncio.sleep(due - time.monotonic())
            waits.append(asyncio.create_task(wait_for_board(due)))
        return await asyncio.gather(*waits)
    finally:
        gc.enable()
