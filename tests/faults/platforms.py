"""The stand-ins, with a network's delays and repeats, and a record of all that was asked and shown."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.standins.chat import Message
from tests.standins.discord import GROUP_MESSAGE, DiscordChat
from tests.standins.discord_api import Api
from tests.standins.discord_gateway import Gateway
from tests.standins.slack import SlackChat
from tests.standins.slack_workspaces import SlackWorkspace, SlackWorkspaces

LONGEST_LAG = 0.03  # of each call from a bot, so that edits cross
REPEATED_SHARE = 0.2
REPEAT_DELAYS = (0, 0, 0.002, 0.02, 0.3, 1.5)

_asking = ContextVar("the request being delivered")
_answering = ContextVar("the request whose token or response URL is being used", default=None)


class Sight(NamedTuple):
    """A message as it was posted or edited."""

    message: Message
    time: float
    mark: int  # of the journal


@dataclass(eq=False)
class Ask:
    """One command or press, however often it is delivered."""

    member: str
    channel: str
    what: str  # a command's name or a button's id
    time: float
    mark: int
    id: str = ""
    repeated: bool = False
    acknowledged: float | None = None
    answered: float | None = None
    answers: list[Sight] = field(default_factory=list)  # sent with its own token or response URL
    hindered: bool = False  # the platform failed one of those
    spent: bool = False  # and would take no more


class Witness:
    """What both platforms add to their stand-in."""

    def watch(self, journal, random, tasks):
        self.asks, self.sights = [], []
        self.in_channel = defaultdict(list)  # its threads included
        self.direct_channels = set()  # where the bot is no member
        self._journal, self._random, self._tasks = journal, random, tasks
        self._by_token, self._unanswered = {}, defaultdict(list)
        self.listeners.append(self._see)

    def community_of(self, channel):
        """As the store names it."""
        return f"{self.platform}:{self.community}"

    def channel_above(self, channel):
        return channel

    async def ask(self, member, channel, what, action):
        """Await `action`, a command or press, and return its record once it is acknowledged or given up."""
        ask = Ask(member, channel, what, time.time(), self._journal.mark())
        self.asks.append(ask)
        self._unanswered[self.channel_above(channel)].append(ask)
        _asking.set(ask)
        with suppress(AssertionError):  # the oracles judge whether some process should have taken it
            await action
            ask.acknowledged = time.time()
        return ask

    async def answer_to(self, ask, seconds):
        with suppress(AssertionError):
            await self.until(lambda: ask.answered, seconds)

    def delivering(self, id, token, deliver):
        ask = self._by_token[token] = _asking.get()
        ask.id, ask.repeated = id, self._random.random() < REPEATED_SHARE
        if ask.repeated:
            self._tasks.create_task(_later(self._random.choice(REPEAT_DELAYS), deliver))

    async def answering(self, token, serve, request):
        await asyncio.sleep(self._random.uniform(0, LONGEST_LAG))
        _answering.set(ask := self._by_token.get(token))
        try:
            response = await serve(request)
        except ConnectionError:  # its sender has been killed
            raise asyncio.CancelledError from None
        finally:
            _answering.set(None)
        if ask and response.status > 400:  # a 400 only says that the other process has acknowledged it
            ask.hindered, ask.spent = True, ask.spent or response.status in (401, 404)
        return response

    def _see(self, message):
        if not message.text:
            return
        sight = Sight(message, time.time(), self._journal.mark())
        self.sights.append(sight)
        self.in_channel[channel := self.channel_above(message.channel)].append(message)
        if own := _answering.get():
            own.answers.append(sight)
        for ask in [own] if own else self._unanswered.pop(channel, ()):
            ask.answered = ask.answered or sight.time


async def _later(seconds, deliver):
    await asyncio.sleep(seconds)
    with suppress(AssertionError):
        await deliver()


class _Gateway(Gateway):
    async def dispatch(self, server, name, data):
        deliver = super().dispatch
        self.chat.delivering(data["id"], data["token"], lambda: deliver(server, name, data))
        return await deliver(server, name, data)


class _Api(Api):
    async def serve(self, request):
        token = next((part for part in request.path.split("/") if part.startswith("token-")), None)
        return await self.chat.answering(token, super().serve, request)


class Discord(Witness, DiscordChat):
    def __init__(self):
        super().__init__()
        self.gateway, self.api = _Gateway(self), _Api(self)

    def open_direct_message(self, number):
        self.direct_channels.add(channel := self.channel_id(number))
        self.conversations[channel] = GROUP_MESSAGE
        return channel

    def community_of(self, channel):
        return f"discord:{channel}" if channel in self.direct_channels else super().community_of(channel)

    def channel_above(self, channel):
        return self.threads.get(channel, channel)


class _SlackWitness(Witness):
    def open_direct_message(self, number):
        self.direct_channels.add(channel := f"D{number:010d}")
        self.closed_channels.add(channel)
        return channel

    async def deliver(self, kind, payload):
        deliver = super().deliver
        token = payload["response_url"].rpartition("/")[2]
        self.delivering(payload["trigger_id"], token, lambda: deliver(kind, payload))
        await deliver(kind, payload)

    async def _respond(self, request):
        return await self.answering(request.match_info["key"], super()._respond, request)

    async def _api(self, request):
        return await self.answering(None, super()._api, request)


class SocketSlack(_SlackWitness, SlackChat):
    """One workspace in Socket Mode. With no public address, a game's last picture is uploaded."""

    def __init__(self):
        super().__init__(judged=False)
        self.scopes.append("files:write")
        self.chats = [self]

    async def serve_from(self, bot):
        """Slack learns of a bot by its sockets."""


class _Workspace(_SlackWitness, SlackWorkspace):
    pass


class HttpSlack(SlackWorkspaces):
    """Two workspaces that install the app, and a load balancer in front of the bots."""

    def __init__(self, port):
        super().__init__(port, http=True)
        self._ready, self._is_installed = [], False  # bots, each with the process that became ready

    async def start(self):
        await super().start()
        self.workspaces = {team: _Workspace(self, team, f"xoxb-loopback-{team}") for team in ("T0FIRST", "T0SECOND")}
        self.chats = list(self.workspaces.values())
        for chat in self.chats:
            chat.judged = False

    async def serve_from(self, bot):
        if bot.settings["PORT"] == int(self.env["PORT"]) and not self._is_installed:
            self._is_installed = True
            for team in self.workspaces:
                assert (await self.install(team))[0] == 200
        self._ready.append((bot, bot.pid))

    async def _over_http(self, kind, payload):
        """To each bot in turn that has become ready, and is still running."""
        self._ready = [(bot, pid) for bot, pid in reversed(self._ready) if bot.running and bot.pid == pid]
        assert self._ready, "no bot is ready"
        self.http_port = self._ready[0][0].settings["PORT"]
        await super()._over_http(kind, payload)
