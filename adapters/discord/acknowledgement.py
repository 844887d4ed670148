"""The first response to an interaction, of which Discord takes one, within three seconds.

Two processes that overlap in a deploy both get each interaction, so it may be the other that gives it.
"""

import asyncio
import contextlib
from enum import Enum, auto
from typing import Any

from adapters.discord.interaction import PRESS, Interaction
from adapters.discord.layout import EPHEMERAL, Json
from adapters.discord.rest import Refused, Rest
from bot.chat import RetryLater

REPLY, THINK, DEFER_UPDATE, UPDATE, SUGGEST = 4, 5, 6, 7, 8
DEFERRAL_ATTEMPTS, DEFERRAL_PAUSE = 4, 0.2  # they fit in the last second

# A process that loses the race may be told either that the interaction is acknowledged or that it is unknown.
_TOO_LATE = {40060, 10062}


class State(Enum):
    OPEN = auto()
    GIVEN = auto()
    THINKING = auto()  # by a private deferral of ours, which is still to be filled in or taken away
    MISSED = auto()  # somebody else gave it, or the time ran out


class Acknowledgement:
    """Hold `turn` to use it, so that the watchdog's deferral never crosses an answer."""

    def __init__(self, interaction: Interaction, rest: Rest) -> None:
        self.state = State.OPEN
        self.turn = asyncio.Lock()
        self.may_have_deferred = False
        self._interaction = interaction
        self._rest = rest

    async def give(self, kind: int, data: Json | None = None, png: bytes | None = None) -> Any:
        """Respond, and return what Discord says of a `REPLY`. Whether it was in time is left in `state`."""
        query = "?with_response=true" if kind == REPLY else ""
        path = f"/interactions/{self._interaction.id}/{self._interaction.token}/callback{query}"
        body: Json = {"type": kind} if data is None else {"type": kind, "data": data}
        try:
            answer = await self._rest.as_interaction("POST", path, body, png)
        except Refused as refusal:
            if refusal.code not in _TOO_LATE:
                raise
            self.state = State.MISSED
            return None
        self.state = State.THINKING if kind == THINK else State.GIVEN
        return answer

    async def defer(self) -> None:
        """Acknowledge with nothing to show: unseen for a press, and in private for a command."""
        if self.state is not State.OPEN:
            return
        if self._interaction.type == PRESS:
            await self.give(DEFER_UPDATE)
            return
        try:
            await self.give(THINK, {"flags": EPHEMERAL})
        except RetryLater:
            self.may_have_deferred = True
            raise

    async def defer_in_time(self) -> None:
        """The watchdog's deferral. It takes its own turn, and raises nothing."""
        with contextlib.suppress(Refused):
            for _ in range(DEFERRAL_ATTEMPTS):
                try:
                    async with self.turn:
                        await self.defer()
                    return
                except RetryLater:
                    await asyncio.sleep(DEFERRAL_PAUSE)
