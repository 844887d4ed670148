"""From a press to its board, with presses sent on schedule whether or not the bot keeps up."""

import asyncio
import gc
import itertools
import os
import time
from functools import partial

from benchmarks.environment import PLATFORMS, PLAYED, Environment
from benchmarks.figures import Figure, interleaved, ms, percentile, scaled
from benchmarks.usage import cpu_seconds

GAMES, RATE, PRESSES, ROUNDS = 10_000, 200, 800, 3
MOST_SECONDS, AIM_SECONDS = 0.1, 0.02
CORES = 2  # for the bot, Redis and the stand-in together


async def measure(scale):
    games, presses, trials = PLAYED * scaled(GAMES / PLAYED, scale, least=2), scaled(PRESSES, scale), {}
    async with Environment() as env:
        cores = sorted(os.sched_getaffinity(0))
        env.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, cores[:CORES])  # what is started from here on inherits it
        for platform, store in itertools.product(PLATFORMS, ("Redis", "SQLite")):
            load, settings = await env.load_on(platform), {"REDIS_URL": env.redis().url} if store == "Redis" else {}
            bot = await env.bot(load, **settings)
            await env.populate(load, bot, games)
            for rate in (RATE, RATE // 2) if store == "Redis" else (RATE,):
                trials[platform, store, rate] = partial(_trial, load, bot, rate, max(1, presses * rate // RATE))
        results = await interleaved(*trials.values(), rounds=ROUNDS)
    for (platform, store, rate), rounds in zip(trials, results, strict=True):
        waits = [wait for waits, _ in rounds for wait in waits]
        slow, has_target = percentile(waits, 99), (store, rate) == ("Redis", RATE)
        yield Figure(
            f"Press to board at {rate} a second, {games:,} games: {platform}, {store}",
            f"{ms(slow)}; median {ms(percentile(waits, 50))}; busiest round {max(busy for _, busy in rounds):.0%} CPU",
            *(
                (f"99th percentile under {ms(MOST_SECONDS)}; aim {ms(AIM_SECONDS)}", slow < MOST_SECONDS)
                if has_target
                else ()
            ),
        )


async def _trial(load, bot, rate, presses):
    """The waits, and the share of a core that the bot used."""
    began, spent = time.monotonic(), cpu_seconds(bot.pid)
    waits = await _waits(load, rate, presses)
    return waits, (cpu_seconds(bot.pid) - spent) / (time.monotonic() - began)


async def _waits(load, rate, presses):
    """Each is counted from when its press was due, so that a late start counts too."""

    async def wait_for_board(due):
        await load.move()
        return time.monotonic() - due

    gc.disable()  # the stand-in holds every message, and a pause to walk them would be charged to the bot
    try:
        began, waits = time.monotonic(), []
        for number in range(presses):
            due = began + number / rate
            await asyncio.sleep(due - time.monotonic())
            waits.append(asyncio.create_task(wait_for_board(due)))
        return await asyncio.gather(*waits)
    finally:
        gc.enable()
