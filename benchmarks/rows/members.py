"""What each leaderboard and `privacy show` cost among ten times as many members, all of whom are on every board."""

import time
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from random import Random

from benchmarks.copies import create
from benchmarks.environment import Environment
from benchmarks.figures import growth, interleaved, scaled
from benchmarks.usage import cost_of
from bot.chat.commands import LEADERBOARDS
from bot.records import DailyScore, MonthStats, Purse, Stats, Upgrade
from bot.records.month import Month
from bot.store import Entry

SMALL, ASKS = 1_000, 20
COMMANDS = (
    *(("leaderboard", {"by": by}) for by in LEADERBOARDS),
    *(("leaderboard", {"by": by, "period": "month"}) for by in MonthStats.INDEXES),
    ("privacy", {"action": "show"}),
)


async def measure(scale):
    small, asks = scaled(SMALL, scale, least=20), scaled(ASKS, scale)
    for store in ("Redis", "SQLite"):
        async with Environment() as env:
            communities = [await _community(env, store, size) for size in (small, 10 * small)]
            for name, options in COMMANDS:
                for cost in communities:  # to warm up
                    await cost(name, options, 1)
                costs = await interleaved(*(partial(cost, name, options, asks) for cost in communities))
                typed = " ".join([name, *options.values()])
                yield growth(f"From {small:,} to {10 * small:,} members: `{typed}`, {store}", *costs)


async def _community(env, store, size):
    """A way to find what a command costs there."""
    redis, load = env.redis() if store == "Redis" else None, await env.load_on("Discord")
    bot = await env.bot(load, WAR_POSTS_PER_MINUTE=60, **{"REDIS_URL": redis.url} if redis else {})
    members, community, random = load.newcomers(size), f"discord:{load.chat.community}", Random(0)
    records = [record for member in members for record in _records_of(member, load.chat.name_of(member), random)]
    records.append(Upgrade(id="titles"))  # they are stored with their ranks, which format 1's were not
    await create(env.store_of(bot), [Entry(community, record.key, record.encode()) for record in records])
    askers = cycle(members)

    async def ask(name, options, times):
        for _ in range(times):
            answer = await load.post(next(askers), name, load.new_channel(), **options)
            assert bool(answer.only_for) == (name == "privacy"), answer.text
            assert name == "privacy" or answer.text.count("Player") >= 10, answer.text

    async def cost(name, options, times):
        return await cost_of(ask(name, options, times), bot, redis) / times

    return cost


def _records_of(member, name, random):
    score, today = partial(random.randint, 1, 2000), datetime.now(UTC).date()
    yield Stats(id=member, name=name, wins=score(), wars=score(), best_streak=score(), titles=score(), rating=score())
    yield Purse(id=member, name=name, chips=score())
    kept = {"name": name, "deadline": int(time.time()) + 24 * 3600}
    for back in (0, 1):  # a board also names the winner of the period before
        yield MonthStats(id=MonthStats.id_of(Month.of(today).plus(-back), member), wins=score(), wars=score(), **kept)
        yield DailyScore(id=DailyScore.id_of(today - timedelta(days=back), member), score=score(), **kept)
