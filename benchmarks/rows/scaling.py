"""What a press costs among ten times as many games."""

from functools import partial

from benchmarks.environment import PLAYED, Environment
from benchmarks.figures import growth, interleaved, scaled
from benchmarks.usage import cost_of

SMALL, PRESSES = 1_000, 80


async def measure(scale):
    small, trials = PLAYED * scaled(SMALL / PLAYED, scale), []
    async with Environment() as env:
        for games in (small, 10 * small):
            redis, load = env.redis(), await env.load_on("Discord")
            bot = await env.bot(load, REDIS_URL=redis.url)
            await env.populate(load, bot, games)
            trials.append(partial(_cost, load, bot, redis, scaled(PRESSES, scale)))
        costs = await interleaved(*trials)
    yield growth(f"From {small:,} to {10 * small:,} games: a press", *costs)


async def _cost(load, bot, redis, presses):
    return await cost_of(load.play(presses), bot, redis) / presses
