"""Members who meet for one game or tournament in a channel of its own, going only by what they see there."""

import asyncio
import time

from bot.views.buttons import Verb
from bot.views.refusals import Cause
from tests.faults.reading import buttons_of, labels_of, refusal_in

ATTEMPTS = 4
PATIENCE = 1.5  # seconds that they wait for an answer before they carry on
NEXT_MATCH_SECONDS = 3  # that a tournament's players wait, before they leave the rest to the timers
FORMAT_1_VARIANTS = ("classic", "quick", "quick", "steal")
VARIANTS = (*FORMAT_1_VARIANTS, "tactics", "tactics")
FORMAT_1_OCCASIONS = ("challenge",) * 8 + ("solo",) * 5 + ("table",) * 4 + ("casino",) * 2 + ("tournament",)
OCCASIONS = (*FORMAT_1_OCCASIONS, "daily", "daily")
SIZES = {"challenge": (2, 2), "table": (2, 4), "tournament": (3, 6)}


class Party:
    def __init__(self, chat, random, number, members, *, occasion=None, is_format_1=False):
        self._chat, self._random = chat, random
        self._occasion = occasion or random.choice(FORMAT_1_OCCASIONS if is_format_1 else OCCASIONS)
        self._variant = random.choice(FORMAT_1_VARIANTS if is_format_1 else VARIANTS)
        is_direct = self._chance(0.15) and not is_format_1 and self._occasion != "tournament"
        self._channel = chat.open_direct_message(number) if is_direct else chat.channel_id(number)
        self._members = random.sample(members, random.randint(*SIZES.get(self._occasion, (1, 1))))
        if self._occasion == "daily":  # of which a member has one try
            self._members = [chat.member(1000 + number)]
        self._host = self._members[0]
        # Fewer on Slack, which allows a workspace only 50 edits a minute that answer no press.
        self._types = self._chance(0.5 if chat.platform == "discord" else 0.15)

    async def play(self):
        """Return how many games they saw dealt."""
        special = {"casino": self._gamble, "daily": self._play_daily, "tournament": self._play_tournament}
        await special.get(self._occasion, self._play_game)()
        buttons = [button for message in self._seen() for button in buttons_of(message).values()]
        return len({button.target for button in buttons if button.verb in (Verb.AUTOPILOT, Verb.PICK)})

    async def _play_game(self):
        await self._open(**{"opponent": self._members[1]} if self._occasion == "challenge" else {})
        if self._chance(0.05):
            return  # left to expire, or to be played out
        await self._gather()
        for _ in range(self._random.choice((1, 3, 6, 10, 20))):
            if self._offers(Verb.ASK_FORFEIT):
                await self._move()
        if self._offers(Verb.ASK_FORFEIT):
            await self._random.choice((self._hand_over, self._hand_over, self._forfeit, self._walk_away))()

    async def _open(self, **options):
        for _ in range(ATTEMPTS):
            if self._boards():
                return
            ask = await self._command(self._host, self._occasion, **options, variant=self._variant)
            if _refusals(ask) & {Cause.SEATED, Cause.SEATED_WAITING, Cause.TOURNAMENT_RUNNING}:
                await self._command(self._host, "show")

    async def _gather(self):
        guests = self._members[1:]
        for _ in range(ATTEMPTS):
            if self._offers(Verb.ACCEPT) and self._types:
                await self._command(guests[0], "accept", cut="banana")
            elif self._offers(Verb.ACCEPT):
                await self._press(guests[0], Verb.ACCEPT)
            elif self._offers(Verb.JOIN, Verb.ENTER):
                await asyncio.gather(*(self._press(guest, Verb.JOIN, Verb.ENTER) for guest in guests))
                await self._press(self._host, Verb.START, Verb.BEGIN)

    async def _move(self):
        member, rival = self._random.choices(self._members, k=2)
        if self._chance(0.1):  # a press that later ones have overtaken
            await self._press(member, Verb.FLIP, Verb.DECLARE, Verb.PICK, on=self._random.choice(self._boards()))
        elif self._types and self._chance(0.05):
            await self._command(member, "show")
        elif self._offers(Verb.DECLARE, Verb.LOOK, Verb.PICK):
            await asyncio.gather(*map(self._take_turn, self._members))
        elif self._types and self._chance(0.6):
            await self._command(member, "flip")
        elif self._chance(0.2):
            await asyncio.gather(self._press(member, Verb.FLIP), self._press(rival, Verb.FLIP))
        else:
            await self._press(member, self._random.choice((Verb.FLIP, Verb.NEXT_WAR, Verb.NEXT_WAR)))

    async def _take_turn(self, member):
        if self._offers(Verb.LOOK):
            await self._press_twice(member, Verb.LOOK, Verb.STEAL, Verb.PLAY_IT)
        elif self._offers(Verb.DECLARE) and self._types and self._chance(0.5):
            await self._command(member, "declare")
        else:
            await self._press(member, Verb.DECLARE, Verb.PICK)

    # Nobody presses after one of these, whatever comes of it, so the end must be shown unasked.

    async def _hand_over(self):
        await asyncio.gather(*(self._press(member, Verb.AUTOPILOT) for member in self._members))

    async def _forfeit(self):
        if self._types:
            await self._command(self._host, "forfeit")
        else:
            await self._press_twice(self._host, Verb.ASK_FORFEIT, Verb.FORFEIT)

    async def _walk_away(self):
        await self._press(self._host, Verb.NEXT_WAR)
        await self._take_turn(self._host)  # which starts the others' turn timer, and brings them a nudge

    # The other occasions

    async def _gamble(self):
        await self._command(self._host, "casino", bet=2)
        for _ in range(self._random.randint(0, 6)):
            await self._press(self._host, Verb.DEAL_AGAIN, Verb.GO_TO_WAR)

    async def _play_daily(self):
        """On private messages, until the try can be shared."""
        for _ in range(60):
            newest = next((message for message in reversed(self._seen()) if message.only_for), None)
            if newest and labels_of(newest, Verb.SHARE):
                await self._press(self._host, Verb.SHARE, on=newest)
                return
            if not (newest and await self._press(self._host, Verb.PICK, Verb.DECLARE, on=newest)):
                await self._command(self._host, "daily")

    async def _play_tournament(self):
        await self._open()
        await self._gather()
        came = [member for member in self._members if self._chance(0.85)]
        played, last_match = set(), time.time()
        while time.time() < last_match + NEXT_MATCH_SECONDS:
            await asyncio.sleep(0.2)
            boards = {message.id: message for message in self._seen() if not message.only_for}.values()
            for board in [board for board in boards if labels_of(board, Verb.AUTOPILOT) and board.id not in played]:
                played.add(board.id)
                for member in [member for member in came if self._chat.name_of(member) in board.text]:
                    await self._press(member, Verb.NEXT_WAR, Verb.PICK, on=board)
                    await self._press(member, Verb.AUTOPILOT, on=board)
                last_match = time.time()

    # Looking and asking

    def _chance(self, share):
        return self._random.random() < share

    def _seen(self):
        return self._chat.in_channel[self._channel]

    def _boards(self):
        """Every state that the newest board has been in."""
        shown = [message for message in self._seen() if not message.only_for]
        newest = max((message.id for message in shown if message.buttons), default=None)
        return [message for message in shown if message.id == newest]

    def _offers(self, *verbs):
        return any(labels_of(board, *verbs) for board in self._boards()[-1:])

    async def _command(self, member, name, **options):
        action = self._chat.command(member, name, channel=self._channel, **options)
        return await self._ask(member, name, action)

    async def _press(self, member, *verbs, on=None):
        """Any button with one of these verbs, by default on the board. None if there is none."""
        message = on or next(reversed(self._boards()), None)
        if not (labels := message and labels_of(message, *verbs)):
            return None
        label = self._random.choice(labels)
        return await self._ask(member, message.buttons[label], self._chat.press(member, message, label))

    async def _press_twice(self, member, verb, *private_verbs):
        ask = await self._press(member, verb)
        for sight in ask.answers[:1] if ask else ():
            if sight.message.only_for:
                await self._press(member, *private_verbs, on=sight.message)

    async def _ask(self, member, what, action):
        ask = await self._chat.ask(member, self._channel, what, action)
        await self._chat.answer_to(ask, PATIENCE)
        failed = not ask.answered or _refusals(ask) & {Cause.STORE_DOWN, Cause.UNCONFIRMED, Cause.PLATFORM_FAILING}
        await asyncio.sleep(self._random.uniform(0.3, 0.6) if failed else self._random.uniform(0, 0.1))
        return ask


def _refusals(ask):
    return {refusal_in(sight.message) for sight in ask.answers}
