"""Two bots, their store, and both platforms."""

import asyncio
import contextlib
import time
from random import Random

from tests.faults.platforms import Discord, HttpSlack, SocketSlack
from tests.faults.release import ROOT
from tests.faults.stores import STORES
from tests.faults.timeline import Timeline
from tests.process import BotProcess
from tests.redis_server import free_port


class Rig:
    def __init__(self, plan):
        self.store, self.timeline = STORES[plan.store](), Timeline()
        self.discord, self.slack = Discord(), HttpSlack(free_port()) if plan.slack == "http" else SocketSlack()
        self.bots = [BotProcess({}) for _ in range(2)]
        self.chats = []  # those that the bots serve: Discord, and each Slack workspace
        self.upgraded_at = 0
        self.bad_exits = []
        self._games = {
            "WAR_INVITE_SECONDS": plan.timer_seconds,
            "WAR_IDLE_SECONDS": plan.timer_seconds,
            "WAR_TURN_SECONDS": max(2, plan.timer_seconds // 2),
            "WAR_POSTS_PER_MINUTE": 1000,
            "WAR_PRESSES_PER_MINUTE": 10_000,
            "WAR_CASINO": True,
        }

    async def deploy(self, code):
        """Start both bots from the packages in that folder. Format 1 cannot serve many workspaces."""
        has_slack = code == ROOT or isinstance(self.slack, SocketSlack)
        settings = self._games | self.store.settings | self.discord.env | (self.slack.env if has_slack else {})
        for bot in self.bots:
            bot.settings = settings | {"PYTHONPATH": code}
        if "PORT" in settings:
            self.bots[0].settings["PORT"], self.bots[1].settings["PORT"] = int(settings["PORT"]), free_port()
        await asyncio.gather(*map(self.start, self.bots))
        await self.discord.connected()
        self.chats = [self.discord, *(self.slack.chats if has_slack else ())]

    async def upgrade(self):
        """The old release is stopped before this one starts."""
        with self.timeline.spell("away", self.bots[0]), self.timeline.spell("away", self.bots[1]):
            with self.timeline.spell("dying"):
                await asyncio.gather(*map(self.stop, self.bots))
            self.upgraded_at = time.time()
            await self.deploy(ROOT)

    async def start(self, bot):
        """Start a bot, and wait until it is on its platforms."""
        connected, has_slack = '"Connected"', "SLACK_API_URL" in bot.settings
        await bot.start()
        self.discord.gateway.logins_left = 1000  # or a long run would be slowed down as a crash loop
        await bot.logged(connected, bot.log.count(connected) + 1 + has_slack, seconds=60)
        if has_slack:
            await self.slack.serve_from(bot)

    async def stop(self, bot):
        began = time.time()
        status = await bot.stop()
        if (took := time.time() - began) > 10 + self.timeline.lost(began, time.time()) or status:
            self.bad_exits.append(f"exited {status}, {took:.1f} s after SIGTERM")


@contextlib.asynccontextmanager
async def open_rig(folder, plan):
    """With the bots not yet started."""
    rig, repeats = Rig(plan), asyncio.TaskGroup()
    async with contextlib.AsyncExitStack() as stack:
        await rig.store.open(folder, stack)
        for platform in (rig.discord, rig.slack):
            await platform.start()
            stack.push_async_callback(platform.close)
        for chat in (rig.discord, *rig.slack.chats):
            chat.watch(rig.store.journal, Random(f"{plan.seed} {chat.community}"), repeats)
        for number, bot in enumerate(rig.bots):
            stack.push_async_callback(bot.close)
            stack.callback(_keep_log, bot, folder / f"bot{number}.log")
        stack.callback(asyncio.create_task(rig.timeline.beat(rig.store.journal, rig.bots)).cancel)
        await stack.enter_async_context(repeats)
        yield rig


def _keep_log(bot, path):
    path.write_text(bot.log)
