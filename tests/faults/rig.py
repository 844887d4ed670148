"""Two bots, Redis behind a proxy, and both platforms."""

import asyncio
import contextlib
import time
from pathlib import Path
from random import Random

from bot.store.redis import RedisStore
from tests.faults.journal import Journal
from tests.faults.platforms import Discord, Slack
from tests.faults.timeline import Timeline
from tests.process import BotProcess
from tests.redis_proxy import RedisProxy
from tests.redis_server import RedisServer

REDIS_PASSWORD = "loopback-redis-password"


class Rig:
    def __init__(self, redis, proxy, chats, bots, store, journal, timeline):
        self.redis, self.proxy, self.chats, self.bots = redis, proxy, chats, bots
        self.store, self.journal, self.timeline = store, journal, timeline
        self.discord, self.slack = chats
        self.bad_exits = []

    async def start(self, bot):
        """Start a bot, and wait until it is on both platforms."""
        connected = '"Connected"'
        await bot.start()
        self.discord.gateway.logins_left = 1000  # or a long run would be slowed down as a crash loop
        await bot.logged(connected, bot.log.count(connected) + len(self.chats))

    async def stop(self, bot):
        began = time.time()
        status = await bot.stop()
        if (took := time.time() - began) > 10 + self.timeline.lost(began, time.time()) or status:
            self.bad_exits.append(f"exited {status}, {took:.1f} s after SIGTERM")


@contextlib.asynccontextmanager
async def open_rig(folder, plan):
    async with contextlib.AsyncExitStack() as stack:
        # Redis writes the file before it replies, so a kill loses nothing even with no fsync.
        lasting = {"appendonly": "yes", "appendfsync": "no", "auto_aof_rewrite_percentage": 0}
        redis = stack.enter_context(RedisServer(folder / "redis", requirepass=REDIS_PASSWORD, **lasting))
        proxy = await stack.enter_async_context(RedisProxy(redis.port))
        journal, timeline, store = Journal(redis.folder), Timeline(plan.allows_for_load), RedisStore(redis.url)
        stack.push_async_callback(store.close)
        settings = {
            "PYTHONPATH": Path(__file__).parents[2],  # so that a copy of the tree tests its own bot
            "REDIS_URL": f"redis://:{REDIS_PASSWORD}@127.0.0.1:{proxy.port}",
            "WAR_INVITE_SECONDS": plan.timer_seconds,
            "WAR_IDLE_SECONDS": plan.timer_seconds,
            "WAR_TURN_SECONDS": max(1, plan.timer_seconds // 3),
            "WAR_POSTS_PER_MINUTE": 1000,
            "WAR_PRESSES_PER_MINUTE": 10_000,
            "WAR_CASINO": True,
            "WAR_PICTURES": False,
        }
        chats, repeats = (Discord(), Slack()), asyncio.TaskGroup()
        for chat in chats:
            await chat.start()
            stack.push_async_callback(chat.close)
            chat.watch(journal, Random(f"{plan.seed} {chat.platform}"), repeats)
            settings |= chat.env
        bots = [BotProcess(settings) for _ in range(2)]
        for bot in bots:
            stack.push_async_callback(bot.close)
        stack.callback(asyncio.create_task(timeline.beat(journal, bots)).cancel)
        await stack.enter_async_context(repeats)
        rig = Rig(redis, proxy, chats, bots, store, journal, timeline)
        await asyncio.gather(*map(rig.start, bots))
        await rig.discord.connected()
        yield rig
