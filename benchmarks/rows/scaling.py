"""What a press, a timer sweep and a leaderboard cost in a community ten times the size: the bot's CPU and Redis's."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

from benchmarks.crowd import Crowd, each
from benchmarks.figures import Figure, Ratio, interleaved, ms, scaled
from benchmarks.stage import PLAYED, Stage
from benchmarks.usage import cpu_seconds
from bot.service.core.timers import SWEEP_EVERY
from tests.process import BotProcess
from tests.redis_server import RedisServer

SMALL, PRESSES, LEADERBOARDS, SWEEPS = 1_000, 80, 30, 3
SWEEP_ROUNDS = 7
MOST = 1.2


@dataclass
class Community:
    crowd: Crowd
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
    async with Stage() as stage:
        communities = [await _community(stage, size) for size in (small, 10 * small)]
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


async def _community(stage, size):
    redis, crowd = stage.redis(), await stage.crowd("Discord")
    bot = await stage.bot(crowd, REDIS_URL=redis.url)

    async def rank_two(_):
        table = await crowd.deal(crowd.new_channel(), crowd.newcomers(2))
        await crowd.press(table, 0, "Autopilot")
        await crowd.press(table, 1, "Autopilot")

    await each(rank_two, range(PLAYED // 2))
    await stage.populate(crowd, bot, size)
    ranked = await stage.store_of(bot).top(f"discord:{crowd.chat.community}", "wins", 2 * size)
    assert len(ranked) >= size
    Random(0).shuffle(ranked)
    return Community(crowd, bot, redis, cycle(key.partition(":")[2] for key in ranked))


async def _press(community, count):
    await community.crowd.play(count)


async def _ask_leaderboard(community, count):
    crowd = community.crowd
    for _ in range(count):
        answer = await crowd.post(next(community.askers), "leaderboard", crowd.new_channel())
        assert not answer.only_for, answer.text


async def _sweep(_, count):
    """The bot sweeps by itself, and pings the store as often."""
    await asyncio.sleep(count * SWEEP_EVERY)
