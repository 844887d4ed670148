"""A chat platform that is only a dictionary, with its adapter: for the tests of the core that need many requests."""

import asyncio
import itertools

from bot.chat import (
    Channel,
    ChatAdapter,
    Invocation,
    Link,
    Member,
    Mention,
    Press,
    Request,
    Time,
    Typed,
    Undeliverable,
)
from tests.standins.chat import Chat, Message


def words(span):
    if isinstance(span, Mention):
        return f"<@{span.member}>"
    if isinstance(span, Link):
        return f"[{span.text}]({span.handle})"
    if isinstance(span, Time):
        return f"<t:{span.at}>"
    if isinstance(span, Channel):
        return f"<#{span.id}>"
    return getattr(span, "text", str(span))


def text_of(view):
    lines = ("".join(map(words, line)) for line in (*view.lines, *view.small_print))
    return "\n".join([view.title, *lines]).strip()


class MemoryChat(Chat):
    platform, community, bot = "memory", "club", "BOT"

    def __init__(self):
        super().__init__()
        self.cores = []  # requests go to each in turn, as to several processes
        self.admins = {self.dave}
        self.bots = {self.bot}
        self.departed = set()
        self.lookups = []  # each member that the core has asked about
        self.place = {}  # more fields of each request, such as has_bot
        self.threads = {}  # thread -> the channel that holds it
        self.private_failures = []  # what each coming private answer raises
        self.failures = []  # what each coming post or edit raises; None lets it through
        self.held_edits = []  # an event for each coming edit to wait on
        self.held_posts = []  # likewise for each post that answers a request
        self._numbers = itertools.count()

    def member(self, number):
        return f"member{number:04d}"

    def channel_id(self, number):
        return f"channel{number}"

    async def command(self, member, name, /, channel=None, **options):
        await self.send(member, Invocation(name, {name: str(value) for name, value in options.items()}), channel)

    async def type(self, member, *parts, channel=None):
        await self.send(member, Typed(parts), channel)

    async def press(self, member, message, label):
        assert label in message.buttons, f"no {label!r} among {list(message.buttons)}"
        handle = "" if message.only_for else message.id
        await self.send(member, Press(message.buttons[label], handle), message.channel, message)

    async def send(self, member, action, channel=None, pressed=None):
        id, channel = str(next(self._numbers)), channel or self.channel
        place = {"channel": channel, "parent_channel": self.threads.get(channel, ""), **self.place}
        self._last = Request(id=id, community=self.community, member=member, action=action, **place), pressed
        await self.deliver_again()

    async def deliver_again(self):
        request, pressed = self._last
        self.cores.append(self.cores.pop(0))
        await self.cores[0].handle(request, _Reply(self, request, pressed))

    def write(self, id, channel, view, only_for=None):
        buttons = {button.label: button.id for row in view.buttons for button in row}
        self.show(Message(id, channel, text_of(view), buttons, only_for, bool(view.picture), {"view": view}))
        return id

    def post(self, channel, view, only_for=None):
        if not only_for:
            self._maybe_fail()
            self.pings += view.pings
            assert all(f"<@{member}>" in text_of(view) for member in view.pings)
        return self.write(f"message{next(self._numbers)}", channel, view, only_for)

    async def edit(self, id, view):
        if self.held_edits:
            await self.held_edits.pop(0).wait()
        self._maybe_fail()
        if id not in self.messages:
            raise Undeliverable("the message is gone")
        self.write(id, self.messages[id].channel, view)

    def _maybe_fail(self):
        if self.failures and (failure := self.failures.pop(0)):
            raise failure


class _Reply:
    def __init__(self, chat, request, pressed):
        self._chat, self._request, self._pressed = chat, request, pressed

    async def tell(self, view):
        if self._chat.private_failures:
            raise self._chat.private_failures.pop(0)
        if self._pressed and self._pressed.only_for:
            self._chat.write(self._pressed.id, self._request.channel, view, self._request.member)
        else:
            self._chat.post(self._request.channel, view, self._request.member)

    async def post(self, view):
        if self._chat.held_posts:
            await self._chat.held_posts.pop(0).wait()
        return self._chat.post(self._request.channel, view)

    async def update(self, view):
        await self._chat.edit(self._pressed.id, view)

    async def member(self, member):
        self._chat.lookups.append(member)
        return Member(member, self._chat.name_of(member), member in self._chat.bots, member in self._chat.departed)

    async def is_admin(self):
        return self._request.member in self._chat.admins


class MemoryAdapter(ChatAdapter):
    access_help = "Open the channel to the bot."
    knows_every_member = True
    extra_spans = frozenset((Link, Time))
    ready, bot_id = True, MemoryChat.bot

    def __init__(self, chat):
        self._chat, self._stopped = chat, asyncio.Event()

    async def run(self, core):
        self._chat.cores.append(core)
        await self._stopped.wait()
        self._chat.cores.remove(core)

    async def stop(self):
        self._stopped.set()

    async def post(self, channel, view):
        if channel in self._chat.closed_channels:
            raise Undeliverable("not in that channel")
        return self._chat.post(channel, view)

    async def post_under(self, channel, handle, title, view):
        self._chat.threads[thread := f"thread of {handle}"] = channel
        return self._chat.post(thread, view)

    async def edit(self, handle, view):
        await self._chat.edit(handle, view)
