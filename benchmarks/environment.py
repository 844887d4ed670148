"""Starts the real things that a row needs, and stops them when it is done."""

import asyncio
import contextlib
import tempfile
from functools import partial
from pathlib import Path

import aiohttp
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from benchmarks.copies import multiply
from benchmarks.load_generator import AT_ONCE, LoadGenerator
from bot.store.redis import RedisStore
from bot.store.sqlite import SqliteStore
from tests.process import WARBOT, BotProcess
from tests.redis_server import RedisServer, free_port
from tests.standins.discord import DiscordChat
from tests.standins.slack import SlackChat

PLATFORMS = {"Discord": DiscordChat, "Slack": partial(SlackChat, judged=False)}

SETTLE_SECONDS = 0.02  # for what the bot does after it has sent a board
PLAYED, PRESSES_EACH = 50, 6  # the games that a large community is copied from

# The load generator presses faster than people do, keeps each game waiting longer, and needs it to last.
_SETTINGS = {"WAR_PRESSES_PER_MINUTE": 100_000, "WAR_TURN_SECONDS": 3600, "WAR_VARIANT": "classic"}


class Environment(contextlib.AsyncExitStack):
    def folder(self):
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="warbot-benchmark-")))

    def redis(self):
        return self.enter_context(RedisServer(self.folder()))

    async def cluster(self, size):
        options = {"cluster_enabled": "yes", "cluster_port": free_port}
        first, *_ = nodes = [self.enter_context(RedisServer(self.folder(), **options)) for _ in range(size)]
        bus_port = first.command("CONFIG GET", "cluster-port")["cluster-port"]
        for number, node in enumerate(nodes):
            node.command("CLUSTER", "ADDSLOTSRANGE", SLOTS * number // size, SLOTS * (number + 1) // size - 1)
            node.command("CLUSTER", "MEET", "127.0.0.1", first.port, bus_port)
        async with asyncio.timeout(30):
            while any(node.command("CLUSTER INFO")["cluster_state"] != "ok" for node in nodes):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return nodes

    async def load_on(self, platform):
        """The members of a new community, on a stand-in of its own."""
        chat = PLATFORMS[platform]()
        await chat.start()
        self.push_async_callback(chat.close)
        return LoadGenerator(chat)

    async def bot(self, *loads, pictures=False, command=(WARBOT, "serve"), **settings):
        """One process, connected to each load's platform. With no REDIS_URL, its store is SQLite."""
        settings = _SETTINGS | {"WAR_PICTURES": pictures} | settings
        for load in loads:
            settings |= load.chat.env
        bot = await self.enter_async_context(BotProcess(settings, command))
        await bot.logged('"Connected"', times=len(loads))
        for load in loads:
            await load.chat.connected()
        return bot

    def store_of(self, bot):
        url, cluster = bot.settings.get("REDIS_URL"), "REDIS_CLUSTER" in bot.settings
        store = RedisStore(url, cluster=cluster) if url else SqliteStore(bot.folder / "warbot.sqlite3")
        self.push_async_callback(store.close)
        return store

    async def populate(self, load, bot, games):
        """Bring a community to `games` live games, a multiple of `PLAYED`. All else that it holds grows with them."""
        await load.seat(PLAYED)
        await load.play(PLAYED * PRESSES_EACH, AT_ONCE)
        await load.replace_ended()
        await asyncio.sleep(SETTLE_SECONDS)
        await multiply(load, self.store_of(bot), games // PLAYED)


async def is_ready(bot):
    """By `/readyz`, of a bot that was given a PORT."""
    with contextlib.suppress(aiohttp.ClientConnectorError):
        async with aiohttp.request("GET", f"http://127.0.0.1:{bot.settings['PORT']}/readyz") as response:
            return response.ok
    return False
