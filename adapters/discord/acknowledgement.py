"""The first response to an interaction, of which Discord takes one, within three seconds.

Two processes that overlap in a deploy both get each interaction, so it may be the other that gives it.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, TypeVar

import discord

from adapters.discord.errors import Refused
from adapters.discord.sender import Sender
from bot.chat import RetryLater

T = TypeVar("T")

DEFERRAL_ATTEMPTS, DEFERRAL_PAUSE = 4, 0.2  # they fit in the last second

# A process that loses the race may be told either that the interaction is acknowledged or that it is unknown.
_TOO_LATE = {40060, 10062}


class State(Enum):
    OPEN = auto()
    GIVEN = auto()
    THINKING = auto()  # by a private deferral of ours, which is still to be filled in or taken away
    MISSED = auto()  # somebody else gave it, or the time ran out


class Acknowledgement:
    """Hold `lock` to use it, so that the watchdog's deferral never crosses an answer."""

    def __init__(self, interaction: discord.Interaction, sender: Sender) -> None:
        self.state = State.OPEN
        self.lock = asyncio.Lock()
        self.may_have_deferred = False
        self._interaction = interaction
        self._sender = sender

    async def give(self, respond: Callable[..., Awaitable[T]], **parts: Any) -> T | None:
        """Call one of `interaction.response`'s methods. None if it is too late for that."""
        if self.state is not State.OPEN:
            return None
        try:
            answer = await self._sender.send(respond, **parts)
        except Refused as refusal:
            if refusal.code not in _TOO_LATE:
                raise
            self.state = State.MISSED
            return None
        self.state = State.GIVEN
        return answer

    async def defer(self) -> None:
        """Acknowledge with nothing to show: unseen for a press, and in private for a command."""
        is_command = self._interaction.message is None
        try:
            if await self.give(self._interaction.response.defer, ephemeral=True) and is_command:
                self.state = State.THINKING
        except RetryLater:
            self.may_have_deferred = is_command
            raise

    async def defer_in_time(self) -> None:
        """The watchdog's deferral. It takes the lock itself, and raises nothing."""
        with contextlib.suppress(Refused):
            for _ in range(DEFERRAL_ATTEMPTS):
                try:
                    async with self.lock:
                        await self.defer()
                    return
                except RetryLater:
                    await asyncio.sleep(DEFERRAL_PAUSE)
