"""The real adapter and the real Bolt, between the loopback Slack and a core that the test plays."""

import asyncio
import contextlib

import pytest
from aiohttp import web

from adapters.slack import SlackPlatform
from bot.chat import Button, Mention, View
from tests.redis_server import free_port
from tests.standins.slack import SlackChat


class ScriptedCore:
    def __init__(self):
        self.requests = asyncio.Queue()
        self.installations = asyncio.Queue()
        self.drawn = []
        self.png = b"\x89PNG"
        self.work = None  # awaited with the reply to each request
        self.store_failures = 0
        self.stored = []  # communities
        self.kept = {}  # installations

    async def handle(self, request, reply):
        self.requests.put_nowait((request, reply))
        if self.work:
            await self.work(reply)

    async def draw(self, picture):
        self.drawn.append(picture)
        return await self.png if asyncio.isfuture(self.png) else self.png

    async def home(self, community, member, locale=""):
        self._use_store()
        return View(title="War", lines=((f"{community} {member} {locale}",),))

    def translations(self, text, locales):
        return {locale: f"[de] {text}" for locale in locales if locale.startswith("de")}

    async def installation(self, community):
        self._use_store()
        return self.kept.get(community)

    async def keep_installation(self, community, encrypted):
        self._use_store()
        self.kept = {team: value for team, value in (self.kept | {community: encrypted}).items() if value}

    async def communities(self):
        for community in [*self.stored, *self.kept]:
            yield community

    async def added_to(self, community):
        self.installations.put_nowait(("added", community))

    async def removed_from(self, community):
        self._use_store()
        self.installations.put_nowait(("removed", community))

    def _use_store(self):
        if self.store_failures:
            self.store_failures -= 1
            raise ConnectionError("the store is down")


class Bot:
    def __init__(self, chat, env):
        self.chat, self.env, self.core = chat, env, ScriptedCore()
        self.adapter = SlackPlatform(chat.clock).adapter(env)

    async def listen(self):
        app = web.Application()
        app.add_routes(self.adapter.routes())
        self.server = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self.server.setup()
        if "PORT" in self.env:
            await web.TCPSite(self.server, "127.0.0.1", int(self.env["PORT"])).start()

    def run(self):
        self.running = asyncio.create_task(self.adapter.run(self.core))

    async def becomes_ready(self, ready=True):
        async with asyncio.timeout(5):
            while self.adapter.ready is not ready:  # noqa: ASYNC110 (the interface has nothing to wait on)
                await asyncio.sleep(0.002)

    async def receives(self, sending):
        """The request and the reply that the core is given."""
        await sending
        return await asyncio.wait_for(self.core.requests.get(), 5)

    async def command(self, channel=None):
        return (await self.receives(self.chat.command(self.chat.alice, "solo", channel=channel)))[1]

    def board(self, words="Battle 0", **parts):
        players = (("Alice ", Mention(self.chat.alice), ": 26"), ("Bob ", Mention(self.chat.bob), ": 26"))
        return View(title=words, lines=players, buttons=((Button("Flip", "flip:1", "🃏"),),), **parts)

    async def pressed_board(self, channel=None):
        """Post a board and press it: the message, the press and the reply."""
        await (await self.command(channel)).post(self.board())
        message = self.chat.public()[-1]
        request, reply = await self.receives(self.chat.press(self.chat.alice, message, "Flip"))
        return message, request.action, reply


@pytest.fixture
async def start():
    """Start a bot, against a new Slack unless given one."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(chat=None, *, http=False, pictures=False, run=True, **settings):
            if chat is None:
                chat = SlackChat(free_port() if http else None)
                await chat.start()
                stack.push_async_callback(chat.close)
            if pictures:
                port = chat.http_port or free_port()
                settings = {"PORT": str(port), "PUBLIC_URL": f"http://127.0.0.1:{port}"} | settings
            bot = Bot(chat, chat.env | settings)
            await bot.listen()
            stack.push_async_callback(bot.server.cleanup)
            stack.push_async_callback(bot.adapter.stop)
            stack.callback(assert_no_violations, chat)
            if run:
                since = chat.connections
                bot.run()
                await chat.connected(since)
                await bot.becomes_ready()
            return bot

        yield start


def assert_no_violations(chat):
    assert chat.violations == []


@pytest.fixture
async def bot(start):
    return await start()


@pytest.fixture
def chat(bot):
    return bot.chat
