"""A community whose members keep any number of games going, through a stand-in."""

import asyncio
from collections import deque
from dataclasses import dataclass
from random import Random

from tests.standins.chat import Message

FLIP, NEXT_WAR, DECLARE = "Flip", "To next war", "I declare war!"
FLIPS_TO_A_SKIP = 3
GAMES_IN_A_CHANNEL = 10
AT_ONCE = 8
ANSWER_SECONDS = 20


@dataclass(slots=True)
class Table:
    players: tuple[str, ...]
    board: Message

    @property
    def is_over(self):
        return "Rematch" in self.board.buttons


class LoadGenerator:
    def __init__(self, chat):
        self.chat = chat
        self.members, self.channels = [], []
        self.tables = deque()  # live and waiting for a press, the longest waiting first
        self._ended = []
        self._random = Random(0)
        self._shown = set()
        self._watchers = {}  # by the id of a message; or of a channel, for its next new message
        chat.listeners.append(self._see)
        chat.names.clear()  # every name then holds a number, and cannot turn up by chance in a record that is copied

    def newcomers(self, count):
        self.members += [self.chat.member(len(self.members) + number) for number in range(count)]
        return tuple(self.members[-count:])

    def new_channel(self):
        self.channels.append(self.chat.channel_id(len(self.channels)))
        return self.channels[-1]

    # One request, and the message that answers it

    async def post(self, member, command, channel, **options):
        """The new message, public or private, that a command brings."""
        return await self._answer(self.chat.command(member, command, channel=channel, **options), channel)

    async def press(self, table, seat, label):
        old = table.board
        action = self.chat.press(table.players[seat], old, label)
        table.board = await self._answer(action, old.id, lambda board: board.text != old.text)

    async def _answer(self, action, place, is_awaited=lambda _: True):
        shown = asyncio.get_running_loop().create_future()
        self._watchers[place] = shown, is_awaited
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await action
                return await shown
        except TimeoutError:
            raise RuntimeError(f"No answer came. The newest message: {[*self.chat.messages.values()][-1:]}") from None

    def _see(self, message):
        if not message.text:  # a deferral
            return
        place = message.id if message.id in self._shown else message.channel
        self._shown.add(message.id)
        shown, is_awaited = self._watchers.get(place, (None, None))
        if shown and is_awaited(message):
            del self._watchers[place]
            shown.set_result(message)

    # Games

    async def invite(self, channel, players, **options):
        invitation = await self._post_buttons(players[0], "challenge", channel, opponent=players[1], **options)
        return Table(players, invitation)

    async def deal(self, channel, players):
        table = await self.invite(channel, players)
        await self.press(table, 1, "Accept")
        return table

    async def deal_table(self, channel, players, **options):
        table = Table(players, await self._post_buttons(players[0], "table", channel, **options))
        for seat in range(1, len(players)):
            await self.press(table, seat, "Join")
        await self.press(table, 0, "Start")
        return table

    async def _post_buttons(self, member, command, channel, **options):
        action = self.chat.command(member, command, channel=channel, **options)
        return await self._answer(action, channel, lambda message: message.buttons)

    async def seat(self, games):
        """Deal that many more games, each between two newcomers."""

        async def fill_channel(first):
            channel = self.new_channel()
            for _ in range(min(GAMES_IN_A_CHANNEL, games - first)):
                self.tables.append(await self.deal(channel, self.newcomers(2)))

        await each(fill_channel, range(0, games, GAMES_IN_A_CHANNEL))

    async def replace_ended(self):
        while self._ended:
            table = self._ended.pop()
            self.tables.append(await self.deal(table.board.channel, table.players))

    async def move(self):
        """Make the next press of a real game, at the table that has waited longest, and return that table."""
        table = self.tables.popleft()
        if DECLARE in table.board.buttons:
            await self.declare(table)
        else:
            label = FLIP if self._random.randrange(FLIPS_TO_A_SKIP + 1) else NEXT_WAR
            await self.press(table, self._random.randrange(2), label)
        (self._ended if table.is_over else self.tables).append(table)
        return table

    async def play_out(self):
        """End the game that has waited longest."""
        table = self.tables.popleft()
        await self.put_on_autopilot(table)
        self._ended.append(table)

    async def put_on_autopilot(self, table):
        for seat in range(len(table.players)):
            if not table.is_over:
                await self.press(table, seat, "Autopilot")

    async def declare(self, table):
        await self.press(table, int("declared!" in table.board.text), DECLARE)

    async def play(self, presses, at_once=1):
        await each(lambda _: self.move(), range(presses), at_once)


async def each(work, items, at_once=AT_ONCE):
    """Do `work` for every item, a few at a time."""
    remaining = iter(items)

    async def take_turns():
        for item in remaining:
            await work(item)

    await asyncio.gather(*(take_turns() for _ in range(at_once)))
