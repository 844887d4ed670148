"""From starting `warbot serve` with both platforms until `/readyz` answers 200."""

import asyncio
import time
from functools import partial
from statistics import median

from benchmarks.environment import PLATFORMS, PLAYED, Environment, is_ready
from benchmarks.figures import Figure, interleaved, ms, scaled
from tests.redis_server import free_port

GAMES, STARTS = 10_000, 7
MOST_SECONDS, AIM_SECONDS = 2, 1
STORES = "Redis", "SQLite"


async def measure(scale):
    games, trials = PLAYED * scaled(GAMES / len(PLATFORMS) / PLAYED, scale), []
    async with Environment() as env:
        for store in STORES:
            loads = [await env.load_on(platform) for platform in PLATFORMS]
            settings = {"REDIS_URL": env.redis().url} if store == "Redis" else {}
            bot = await env.bot(*loads, pictures=True, PORT=free_port(), **settings)
            for load in loads:
                await env.populate(load, bot, games)
            await bot.stop()
            trials.append(partial(_seconds_to_start, bot))
        results = await interleaved(*trials, rounds=scaled(STARTS, scale))
    for store, seconds in zip(STORES, results, strict=True):
        yield Figure(
            f"A new process is ready, with {games * len(PLATFORMS):,} games: {store}",
            f"{ms(median(seconds))}; slowest {ms(max(seconds))}",
            f"at most {MOST_SECONDS} s; aim {AIM_SECONDS} s",
            median(seconds) <= MOST_SECONDS,
        )


async def _seconds_to_start(bot):
    began = time.perf_counter()
    await bot.start()
    async with asyncio.timeout(60):
        while not await is_ready(bot):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    seconds = time.perf_counter() - began
    await bot.stop()
    return seconds
