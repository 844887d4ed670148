"""What a press, a timer sweep and a leaderboard cost in a community ten times the size: the bot's CPU and Redis's."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

from benchmarks.environment import PLAYED, Environment
from benchmarks.figures import Figure, Ratio, interleaved, ms, scaled
from benchmarks.load_generator import LoadGenerator, each
from benchmarks.usage import cpu_seconds
from bot.service.core.timers import SWEEP_EVERY
from tests.process import BotProcess
from tests.redis_server import RedisServer

SMALL, PRESSES, LEADERBOARDS, SWEEPS = 1_000, 80, 30, 3
SWEEP_ROUNDS = 7
MOST = 1.2


@dataclass
class Community:
    load: LoadGenerator
    bot: BotProcess
    redis: RedisServer
    askers: Iterator[str]

    async def cost(self, work, count):
        before = self._spent()
        await work(self, count)
        return (self._spent() - before) / count

    def _spent(self):
        """Redis is charged for its commands only, since what it spends when idle would hide a difference."""
        with self.redis.client() as client:
            commands = client.info("commandstats")
        in_redis = sum(stats["usec"] for name, stats in commands.items() if name != "cmdstat_info")
        return cpu_seconds(self.bot.pid) + in_redis / 1e6


async def measure(scale):
    small = PLAYED * scaled(SMALL / PLAYED, scale)
    async with Environment() as env:
        communities = [await _community(env, size) for size in (small, 10 * small)]
        for name, work, count in (("a press", _press, PRESSES), ("a leaderboard", _ask_leaderboard, LEADERBOARDS)):
            costs = await interleaved(*(partial(one.cost, work, scaled(count, scale)) for one in communities))
            yield _figure(name, small, *costs)
        sweeps = scaled(SWEEPS, scale)
        rounds = [await asyncio.gather(*(one.cost(_sweep, sweeps) for one in communities)) for _ in range(SWEEP_ROUNDS)]
        yield _figure("a timer sweep", small, *zip(*rounds, strict=True))


def _figure(name, size, small, large):
    ratio = Ratio.of(large, small)
    return Figure(
        f"From {size:,} to {10 * size:,} games and ranked members: {name}",
        f"{ratio}: {ms(median(small))}, then {ms(median(large))}",
        f"at most {MOST}×",
        ratio.middle <= MOST,
    )


async def _community(env, size):
    redis, load = env.redis(), await env.load_on("Discord")
    bot = await env.bot(load, REDIS_URL=redis.url)

    async def rank_two(_):
        table = await load.deal(load.new_channel(), load.newcomers(2))
        await load.press(table, 0, "Autopilot")
        await load.press(table, 1, "Autopilot")

    await each(rank_two, range(PLAYED // 2))
    await env.populate(load, bot, size)
    ranked = await env.store_of(bot).top(f"discord:{load.chat.community}", "wins", 2 * size)
    assert len(ranked) >= size
    Random(0).shuffle(ranked)
    return Community(load, bot, redis, cycle(key.partition(":")[2] for key in ranked))


async def _press(community, count):
    await community.load.play(count)


async def _ask_leaderboard(community, count):
    load = community.load
    for _ in range(count):
        answer = await load.post(next(community.askers), "leaderboard", load.new_channel())
        assert not answer.only_for, answer.text


async def _sweep(_, count):
    """The bot sweeps by itself, and pings the store."""
    await asyncio.sleep(count * SWEEP_EVERY)
