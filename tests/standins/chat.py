"""A chat platform as its members meet it. Each stand-in speaks one platform's protocol behind this."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Message:
    """One message at one moment, so that pressing a button of an old one is a stale press."""

    id: str
    channel: str
    text: str  # all that it shows, in reading order and unescaped; a mention reads <@id>
    buttons: dict  # label, without its emoji -> button id
    only_for: str | None = None
    has_picture: bool = False
    payload: dict = field(default_factory=dict, repr=False)  # as the platform holds it


class Chat(ABC):
    """One community. Its admin is `dave`."""

    platform: str
    community: str
    bot: str

    def __init__(self):
        self.messages = {}  # by id, oldest first
        self.pings = []  # the member notified by each ping, in order
        self.violations = []  # whatever the real platform would have refused
        self.names = {}  # display names, by member
        self.closed_channels = set()  # where the bot may answer a request but cannot post or edit by itself
        self.listeners = []  # called with each message as it is posted or edited
        self._changed = asyncio.Event()
        self.alice, self.bob, self.carol, self.dave = map(self.member, range(4))
        self.names.update({self.alice: "Alice", self.bob: "Bob", self.carol: "Carol", self.dave: "Dave"})
        self.channel = self.channel_id(0)

    @abstractmethod
    def member(self, number):
        """The id of any number of members."""

    @abstractmethod
    def channel_id(self, number): ...

    @abstractmethod
    async def command(self, member, name, /, channel=None, **options):
        """Send `/war name` with the options of the command table, and return once it is acknowledged."""

    @abstractmethod
    async def press(self, member, message, label):
        """Press a button as `message` shows it, and return once the press is acknowledged."""

    @abstractmethod
    async def deliver_again(self):
        """Deliver the last command or press a second time."""

    def name_of(self, member):
        return self.names.get(member, "War" if member == self.bot else f"Player {member[-4:]}")

    def show(self, message):
        self.messages[message.id] = message
        for listener in self.listeners:
            listener(message)
        self.notify()

    def notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, probe, seconds=10):
        """The first true value of `probe`, which is asked again whenever something changes."""
        try:
            async with asyncio.timeout(seconds):
                while not (found := probe()):
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"it never happened; the newest: {list(self.messages.values())[-3:]}") from None
        return found

    def public(self):
        return [message for message in self.messages.values() if message.only_for is None]

    def private(self, member):
        return [message for message in self.messages.values() if message.only_for == member and message.text]

    def now(self, message):
        return self.messages[message.id]
