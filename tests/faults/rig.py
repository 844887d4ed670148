"""Two bots, Redis behind a proxy, and both platforms; and a record of when each was out of order."""

import asyncio
import bisect
import contextlib
import math
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.store.redis import RedisStore
from tests.faults.journal import Journal
from tests.faults.platforms import Discord, Slack
from tests.faults.proxy import Proxy
from tests.process import BotProcess
from tests.redis_server import RedisServer

REDIS_PASSWORD = "loopback-redis-password"
BEAT = 0.05


@dataclass
class Spell:
    """A time in which something was wrong."""

    state: str
    subject: object
    start: float
    end: float = math.inf


class Timeline:
    def __init__(self):
        self.spells = []
        self._beats = []  # (the journal's mark, the time)

    @contextlib.contextmanager
    def spell(self, state, subject=None):
        self.spells.append(spell := Spell(state, subject, time.time()))
        yield
        spell.end = time.time()

    def during(self, start, end, *states):
        return [spell for spell in self.spells if spell.state in states and spell.start <= end and start <= spell.end]

    async def beat(self, journal):
        """Note how the journal grows, and whenever the machine is too busy to run the test itself."""
        while True:
            before = time.time()
            await asyncio.sleep(BEAT)
            self._beats.append((journal.mark(), now := time.time()))
            if now - before > 2 * BEAT:
                self.spells.append(Spell("stalled", None, before + BEAT, now))

    def stalled(self, start, end):
        return sum(spell.end - spell.start for spell in self.during(start, end, "stalled"))

    def time_of(self, mark):
        """The first beat after a write."""
        later = bisect.bisect(self._beats, (mark, math.inf))
        return self._beats[later][1] if later < len(self._beats) else time.time()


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
        if (took := time.time() - began) > 10 or status:
            self.bad_exits.append(f"exited {status}, {took:.1f} s after SIGTERM")


@contextlib.asynccontextmanager
async def open_rig(folder, seed, timer_seconds):
    async with contextlib.AsyncExitStack() as stack:
        # Redis writes the file before it replies, so a kill loses nothing even with no fsync.
        lasting = {"appendonly": "yes", "appendfsync": "no", "auto_aof_rewrite_percentage": 0}
        redis = stack.enter_context(RedisServer(folder / "redis", requirepass=REDIS_PASSWORD, **lasting))
        proxy = await stack.enter_async_context(Proxy(redis.port))
        journal, timeline, store = Journal(redis.folder), Timeline(), RedisStore(redis.url)
        stack.push_async_callback(store.close)
        stack.callback(asyncio.create_task(timeline.beat(journal)).cancel)
        settings = {
            "PYTHONPATH": Path(__file__).parents[2],  # so that a copy of the tree tests its own bot
            "REDIS_URL": f"redis://:{REDIS_PASSWORD}@127.0.0.1:{proxy.port}",
            "WAR_INVITE_SECONDS": timer_seconds,
            "WAR_IDLE_SECONDS": timer_seconds,
            "WAR_TURN_SECONDS": max(1, timer_seconds // 3),
            "WAR_POSTS_PER_MINUTE": 1000,
            "WAR_PRESSES_PER_MINUTE": 10_000,
            "WAR_CASINO": True,
            "WAR_PICTURES": False,
        }
        chats, repeats = (Discord(), Slack()), asyncio.TaskGroup()
        for chat in chats:
            await chat.start()
            stack.push_async_callback(chat.close)
            chat.watch(journal, Random(f"{seed} {chat.platform}"), repeats)
            settings |= chat.env
        bots = [BotProcess(settings) for _ in range(2)]
        for bot in bots:
            stack.push_async_callback(bot.close)
        await stack.enter_async_context(repeats)
        rig = Rig(redis, proxy, chats, bots, store, journal, timeline)
        await asyncio.gather(*map(rig.start, bots))
        await rig.discord.connected()
        yield rig
