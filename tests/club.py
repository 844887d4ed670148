"""A community playing with the real core, on any platform and store, under a clock that the test winds."""

import asyncio
import contextlib
import re
from random import Random
from unittest.mock import patch

import msgspec

from adapters import discord, slack
from bot.games import tactics_view
from bot.games.analysis import odds, simulation
from bot.records import Match, decode
from bot.service import Defaults, Metrics, Service
from bot.store import Change
from bot.views.buttons import ButtonId
from tests.standins.discord import DiscordChat
from tests.standins.memory import MemoryAdapter, MemoryChat
from tests.standins.slack import SlackChat

START = 1_800_000_000.0
LONG_GAMES = {"variant": "classic"}  # so that a test can press on without the game ending under it
UNLIMITED = {"posts_per_minute": 10_000, "presses_per_minute": 1_000_000}


class _Watched(Service):
    """Counts the requests that it has finished, since a platform acknowledges one long before that."""

    club = None

    async def handle(self, request, reply):
        await super().handle(request, reply)
        self.club.note_finished()

    async def removed_from(self, community):
        await super().removed_from(community)
        self.club.note_finished()


class Club:
    def __init__(self, chat, store, seed, defaults):
        self.chat, self.store, self.defaults = chat, store, Defaults(**LONG_GAMES | UNLIMITED | defaults)
        self.alice, self.bob, self.carol, self.dave = chat.alice, chat.bob, chat.carol, chat.dave
        self.community = f"{chat.platform}:{chat.community}"
        self.now, self.entropy, self.metrics = START, Random(seed).randbytes, Metrics()
        self.finished = 0
        self.expected_errors = set()
        self.processes = []
        self._shown = []
        chat.listeners.append(self._shown.append)

    async def start_process(self, store=None):
        chat = self.chat
        real = {"discord": discord.platform, "slack": slack.platform}.get(chat.platform)
        adapter = real.adapter(chat.env) if real else MemoryAdapter(chat)
        given = {"clock": lambda: self.now, "entropy": lambda count: self.entropy(count)}
        self.service = _Watched(chat.platform, adapter, store or self.store, self.defaults, self.metrics, **given)
        self.service.club, since = self, getattr(chat, "connections", 0)
        self.processes.append((self.service, adapter, asyncio.create_task(adapter.run(self.service))))
        await (chat.connected(since) if real else asyncio.sleep(0))
        while not adapter.ready:  # noqa: ASYNC110 (an adapter offers no event to wait on)
            await asyncio.sleep(0.001)

    async def stop_processes(self):
        while self.processes:
            _, adapter, running = self.processes.pop()
            await adapter.stop()
            await running

    async def restart(self):
        await self.stop_processes()
        await self.start_process()

    async def pass_time(self, seconds):
        self.now += seconds
        await asyncio.gather(*(service.fire_due_timers() for service, _, _ in self.processes))

    def note_finished(self):
        self.finished += 1
        self.chat.notify()

    # Each of these returns once the core has finished with the request.

    async def act(self, *actions):
        """Do the actions at once, and return the messages that were posted or edited meanwhile."""
        since = len(self._shown)
        all_finished = self.finished + len(actions)
        await asyncio.gather(*actions)
        await self.chat.until(lambda: self.finished >= all_finished)
        return self._shown[since:]

    async def command(self, member, name, /, **options):
        return await self.act(self.chat.command(member, name, **options))

    async def press(self, member, message, label):
        """Press, and return the message as it then stands."""
        await self.act(self.chat.press(member, message, label))
        return self.chat.now(message)

    async def posted(self, action):
        """The one new public message that `action` brings."""
        before = set(self.chat.messages)
        await self.act(action)
        [message] = [message for message in self.chat.public() if message.id not in before]
        return message

    async def post(self, member, name, /, **options):
        return await self.posted(self.chat.command(member, name, **options))

    async def told(self, action):
        """The private answer to `action`."""
        private = [message for message in await self.act(action) if message.only_for and message.text]
        assert private, "there was no private answer"
        return private[-1]

    async def ask(self, member, name, /, **options):
        return await self.told(self.chat.command(member, name, **options))

    async def refused(self, action):
        """The text of the private answer to `action`, which must change nothing."""
        stored, public = await self.dump(), self.chat.public()
        answer = await self.told(action)
        assert (await self.dump(), self.chat.public()) == (stored, public)
        return answer.text

    async def set(self, name, value):
        return (await self.ask(self.dave, "admin set", name=name, value=value)).text

    # Games

    async def deal(self, first=None, second=None, **options):
        first, second = first or self.alice, second or self.bob
        return await self.press(second, await self.post(first, "challenge", opponent=second, **options), "Accept")

    async def table(self, players, command="table", **options):
        lobby = await self.post(players[0], command, **options)
        for player in players[1:]:
            await self.press(player, lobby, "Join")
        return await self.press(players[0], lobby, "Start")

    async def tie(self, **options):
        board = await self.press(self.alice, await self.deal(**options), "To next war")
        assert "I declare war!" in board.buttons
        return board

    async def finish(self, board):
        """Play to the end by the buttons, stealing wherever that is offered."""
        while "Autopilot" in (board := self.chat.now(board)).buttons:
            match = await self.match(board)
            members = [player.id for player in match.players]
            if "To next war" in board.buttons:
                person = next(seat for seat in match.game.playing if not match.players[seat].autopilot)
                await self.press(members[person], board, "To next war")
            for seat in match.game.waiting_for:
                if "I declare war!" in board.buttons:
                    await self.press(members[seat], board, "I declare war!")
                elif match.game.tactics:
                    await self.press(
                        members[seat], board, tactics_view(match.game).hands[seat][-(seat % 2)].rank.symbol
                    )
                else:
                    card = await self.told(self.chat.press(members[seat], board, "Look at my card"))
                    await self.press(members[seat], card, "Steal")
        return board

    async def win(self, winner, loser, **options):
        """A game that `loser` forfeits at once."""
        board = await self.deal(winner, loser, **options)
        await self.command(loser, "forfeit", channel=options.get("channel"))
        return self.chat.now(board)

    # The store

    async def dump(self):
        """Without the note that the bot was seen, which an adapter brings about at a moment of its own."""
        return {key: data async for key, data in self.store.scan(self.community) if key != "presence:community"}

    async def record(self, kind, id):
        [data] = await self.store.read(self.community, [kind.key_of(id)])
        return data and decode(kind.key_of(id), data)

    async def match(self, board):
        if board.buttons:
            return await self.record(Match, ButtonId.parse(next(iter(board.buttons.values()))).target)
        return await self.record(Match, re.search(r"game\W+([0-9a-f]{8})\b", board.text)[1])

    async def rig(self, board, **fields):
        """Change a stored game, to reach a position that a deal rarely does."""
        match = await self.match(board)
        before = match.encode()
        match.game = msgspec.structs.replace(match.game, **fields)
        assert await self.store.commit(self.community, [Change(match.key, before, match.encode())])

    async def load(self, records):
        """Store these very bytes, by key, with the deadlines and scores that follow from them."""
        changes = [
            Change(key, None, data, record.deadlines(self.chat.platform), record.scores)
            for key, data in records.items()
            if (record := decode(key, data))
        ]
        assert await self.store.commit(self.community, changes)

    async def overwrite(self, key, edit):
        [before] = await self.store.read(self.community, [key])
        assert await self.store.commit(self.community, [Change(key, before, edit(before))])

    # Errors

    def errors(self):
        """How often requests and timers have failed, by cause. The core logs those and carries on."""
        [family] = self.metrics.errors.collect()
        return {sample.labels["cause"]: sample.value for sample in family.samples if sample.name.endswith("_total")}

    def expect_errors(self, *causes):
        self.expected_errors |= set(causes)


@contextlib.asynccontextmanager
async def open_club(platform, store, *, seed=1, **defaults):
    chat = {"memory": MemoryChat, "discord": DiscordChat, "slack": SlackChat}[platform]()
    async with contextlib.AsyncExitStack() as stack:
        # A tenth of the play-outs behind odds and lengths. The tests of those two use them all.
        stack.enter_context(patch.object(odds, "_EFFORT", odds._EFFORT // 10))
        stack.enter_context(patch.object(simulation, "_ESTIMATE_EFFORT", simulation._ESTIMATE_EFFORT // 10))
        if platform != "memory":
            await chat.start()
            stack.push_async_callback(chat.close)
        club = Club(chat, store, seed, defaults)
        stack.push_async_callback(club.stop_processes)
        await club.start_process()
        yield club
        assert not chat.violations
        assert set(club.errors()) == club.expected_errors
