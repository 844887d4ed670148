"""What one process that serves both platforms costs while nobody plays and `/readyz` is asked every second."""

import asyncio
import time

from benchmarks.environment import PLATFORMS, PLAYED, Environment, is_ready
from benchmarks.figures import Figure, scaled
from benchmarks.usage import cpu_seconds, redis_commands
from bot.service.core.timers import LOOK_EVERY
from bot.store.interface import NOTICED_AFTER_SECONDS
from tests.redis_server import free_port

GAMES, SECONDS, NODES = 10_000, 30, 3
MOST, AIM = 3, 1
CLUSTER = f"a cluster of {NODES}"


async def measure(scale):
    games, seconds = PLAYED * scaled(GAMES / len(PLATFORMS) / PLAYED, scale), scaled(SECONDS, scale, least=3)
    for store in ("Redis", CLUSTER, "SQLite"):
        async with Environment() as env:
            nodes, settings = await _start_store(env, store)
            clients = [env.enter_context(node.client()) for node in nodes]
            loads = [await env.load_on(platform) for platform in PLATFORMS]
            bot = await env.bot(*loads, PORT=free_port(), **settings)
            yield _figure(store, 0, *await _watch(bot, clients, seconds))
            for load in loads:
                await env.populate(load, bot, games)
            yield _figure(store, games * len(loads), *await _watch(bot, clients, seconds))


async def _start_store(env, store):
    if store == CLUSTER:
        nodes = await env.cluster(NODES)
        return nodes, {"REDIS_URL": nodes[0].url, "REDIS_CLUSTER": True}
    if store == "Redis":
        redis = env.redis()
        return [redis], {"REDIS_URL": redis.url}
    return [], {}


async def _watch(bot, clients, seconds):
    """The commands and the CPU seconds of each second."""

    def totals():
        return time.monotonic(), sum(redis_commands(client, "calls") for client in clients), cpu_seconds(bot.pid)

    await asyncio.sleep(NOTICED_AFTER_SECONDS + 2 * LOOK_EVERY)  # until it has seen the last write
    before = totals()
    for _ in range(seconds):
        assert await is_ready(bot)
        await asyncio.sleep(1)
    elapsed, commands, cpu = (now - then for now, then in zip(totals(), before, strict=True))
    return commands / elapsed, cpu / elapsed


def _figure(store, games, commands, cpu):
    measure, found = f"Idle with {games:,} games: {store}", f"{cpu:.2%} of a core"
    if store == "SQLite":
        return Figure(measure, found)
    target = (f"at most {MOST} a second; aim {AIM}", commands <= MOST) if store == "Redis" else ()
    return Figure(measure, f"{commands:.1f} commands a second; {found}", *target)
