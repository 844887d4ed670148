"""Members who play one game in a channel of its own, going only by what they see there."""

import asyncio

ATTEMPTS = 4
PATIENCE = 1.5  # seconds that they wait for an answer before they carry on
VARIANTS = ("classic", "classic", "quick", "quick", "quick", "steal")
OCCASIONS = ("challenge",) * 4 + ("solo",) * 3 + ("table",) * 2 + ("casino",)


class Party:
    def __init__(self, chat, random, channel, members):
        self._chat, self._random, self._channel = chat, random, channel
        self._occasion = random.choice(OCCASIONS)
        self._members = random.sample(members, {"challenge": 2, "table": random.randint(2, 4)}.get(self._occasion, 1))
        self._host = self._members[0]
        # Fewer on Slack, which allows a workspace only 50 edits a minute that answer no press.
        self._types = self._chance(0.5 if chat.platform == "discord" else 0.2)

    async def play(self):
        """Whether a game of War was dealt."""
        if self._occasion == "casino":
            await self._gamble()
            return False
        await self._open()
        if self._chance(0.05):
            return False  # left to expire, or to be played out
        await self._gather()
        if not self._offers("Autopilot"):
            return False
        for _ in range(self._random.choice((1, 3, 6, 10, 25))):
            if self._offers("Autopilot"):
                await self._move()
        if self._offers("Autopilot"):
            await self._random.choice((self._hand_over, self._hand_over, self._forfeit, self._walk_away))()
        return True

    async def _open(self):
        options = {"opponent": self._members[1]} if self._occasion == "challenge" else {}
        variant = self._random.choice(VARIANTS)
        for _ in range(ATTEMPTS):
            if self._boards():
                return
            ask = await self._command(self._host, self._occasion, **options, variant=variant)
            if any("already" in sight.message.text for sight in ask.answers):
                await self._command(self._host, "show")

    async def _gather(self):
        guests = self._members[1:]
        for _ in range(ATTEMPTS):
            if self._offers("Accept") and self._types:
                await self._command(guests[0], "accept", cut="banana")
            elif self._offers("Accept"):
                await self._press(guests[0], "Accept")
            elif self._offers("Join"):
                await asyncio.gather(*(self._press(guest, "Join") for guest in guests))
                await self._press(self._host, "Start")

    async def _move(self):
        member, rival = self._random.choices(self._members, k=2)
        if self._chance(0.1):  # a press that later ones have overtaken
            old = self._random.choice(self._boards())
            if label := next((label for label in ("Flip", "I declare war!") if label in old.buttons), None):
                await self._press(member, label, old)
        elif self._offers("I declare war!"):
            await asyncio.gather(*map(self._declare, self._members))
        elif self._offers("Look at my card"):
            await asyncio.gather(*map(self._choose, self._members))
        elif self._types and self._chance(0.6):
            await self._command(member, "flip")
        elif self._chance(0.2):
            await asyncio.gather(self._press(member, "Flip"), self._press(rival, "Flip"))
        else:
            await self._press(member, self._random.choice(("Flip", "To next war", "To next war")))

    async def _declare(self, member):
        if self._types and self._chance(0.5):
            await self._command(member, "declare")
        else:
            await self._press(member, "I declare war!")

    async def _choose(self, member):
        await self._press_twice(member, "Look at my card", self._random.choice(("Steal", "Play it")))

    # Nobody presses after one of these, whatever comes of it, so the end must be shown unasked.

    async def _hand_over(self):
        await asyncio.gather(*(self._press(member, "Autopilot") for member in self._members))

    async def _forfeit(self):
        if self._types:
            await self._command(self._host, "forfeit")
        else:
            await self._press_twice(self._host, "Forfeit", "Forfeit")

    async def _walk_away(self):
        await self._press(self._host, "To next war")
        await self._press(self._host, "I declare war!")  # which starts the others' turn timer

    async def _gamble(self):
        await self._command(self._host, "casino", bet=2)
        for _ in range(self._random.randint(0, 6)):
            await self._press(self._host, "Deal again" if self._offers("Deal again") else "Go to war")

    def _chance(self, share):
        return self._random.random() < share

    def _boards(self):
        """Every state that the newest board has been in."""
        shown = [message for message in self._chat.in_channel[self._channel] if not message.only_for]
        newest = max((message.id for message in shown if message.buttons), default=None)
        return [message for message in shown if message.id == newest]

    def _offers(self, label):
        return any(label in board.buttons for board in self._boards()[-1:])

    async def _command(self, member, name, **options):
        return await self._ask(member, name, self._chat.command(member, name, channel=self._channel, **options))

    async def _press(self, member, label, message=None):
        if not message and not self._offers(label):
            return None
        message = message or self._boards()[-1]
        return await self._ask(member, message.buttons[label], self._chat.press(member, message, label))

    async def _press_twice(self, member, label, private_label):
        ask = await self._press(member, label)
        for sight in ask.answers[:1] if ask else ():
            if sight.message.only_for and private_label in sight.message.buttons:
                await self._press(member, private_label, sight.message)

    async def _ask(self, member, what, action):
        ask = await self._chat.ask(member, self._channel, what, action)
        await self._chat.answer_to(ask, PATIENCE)
        failed = not ask.answered or any("try again" in sight.message.text for sight in ask.answers)
        await asyncio.sleep(self._random.uniform(0.3, 0.6) if failed else self._random.uniform(0, 0.1))
        return ask
