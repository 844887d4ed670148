"""A core that does as a test says, and the real adapter between it and the stand-in."""

import asyncio
from dataclasses import dataclass, replace

from adapters.discord.adapter import DiscordAdapter
from adapters.discord.settings import DiscordSettings
from adapters.discord.timing import Timing
from bot.chat import Button, Mention, Reply, Request, View

PNG = b"\x89PNG\r\n\x1a\n"
PROMPT = Timing(login_gap=0, retry=0.002)
IMPATIENT = replace(PROMPT, defer_after=0.01)


def board(text="Battle 0", **parts):
    return View(lines=((text,),), buttons=((Button("Flip", "flip"),),), **parts)


def note(text):
    return View(lines=((text,),))


def challenge(member):
    return View(lines=((Mention(member), " is challenged"),), pings=(member,))


@dataclass
class Asked:
    """A request that the core is in the middle of, until `end`."""

    request: Request
    reply: Reply
    ended: asyncio.Event
    task: asyncio.Task
    acknowledged: asyncio.Future | None = None

    async def end(self):
        """Return from the core, and wait for the adapter to be done with the request."""
        self.ended.set()
        await self.task
        await self.acknowledged


class ScriptedCore:
    def __init__(self, chat):
        self.chat = chat
        self.asked = asyncio.Queue()
        self.png = PNG
        self.catalogues = {}  # by locale, a function that translates
        self.stored = []
        self.reports = []
        self.store_failures = 0
        self._open = []

    async def handle(self, request, reply):
        asked = Asked(request, reply, asyncio.Event(), asyncio.current_task())
        self._open.append(asked)
        self.asked.put_nowait(asked)
        await asked.ended.wait()

    def end_all(self):
        for asked in self._open:
            asked.ended.set()

    async def draw(self, picture):
        return self.png

    def translations(self, text, locales):
        return {locale: self.catalogues[locale](text) for locale in locales if locale in self.catalogues}

    async def added_to(self, community):
        self._report("added", community)

    async def removed_from(self, community):
        self._report("removed", community)

    async def missing_from(self, community):
        self._report("missing", community)

    async def communities(self):
        for community in self.stored:
            yield community

    def _report(self, *report):
        if self.store_failures:
            self.store_failures -= 1
            raise ConnectionError("the store is down")
        self.reports.append(report)
        self.chat.notify()


class Bot:
    """One process."""

    def __init__(self, chat, timing, env):
        self.chat = chat
        self.core = ScriptedCore(chat)
        self.adapter = DiscordAdapter(DiscordSettings.read({k: v for k, v in (chat.env | env).items() if v}), timing)
        self.running = asyncio.create_task(self.adapter.run(self.core))
        self._actions = []

    async def becomes(self, *, ready):
        async with asyncio.timeout(10):
            while self.adapter.ready != ready:
                assert not self.running.done(), self.running.exception()
                await asyncio.sleep(0.001)

    async def receives(self, action):
        """Start a member's action, and return it as the core gets it."""
        acknowledged = asyncio.ensure_future(action)
        self._actions.append(acknowledged)
        asked = await asyncio.wait_for(self.core.asked.get(), 10)
        asked.acknowledged = acknowledged
        return asked

    async def command(self, name="solo", /, **options):
        return await self.receives(self.chat.command(self.chat.alice, name, **options))

    async def press(self, message):
        return await self.receives(self.chat.press(self.chat.alice, message, "Flip"))

    async def posts(self, view):
        """Have `view` posted in answer to a command, and return the message and its handle."""
        asked = await self.command()
        handle = await asked.reply.post(view)
        await asked.end()
        return self.chat.public()[-1], handle

    async def stop(self):
        self.core.end_all()
        await self.adapter.stop()
        for task in (self.running, *self._actions):
            task.cancel()
        await asyncio.gather(self.running, *self._actions, return_exceptions=True)
