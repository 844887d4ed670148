"""The interactions under way: each is a task, from its arrival to its last answer."""

import asyncio
import contextlib

import msgspec
import structlog

from adapters.discord import commands
from adapters.discord.acknowledgement import SUGGEST, Acknowledgement
from adapters.discord.interaction import AUTOCOMPLETE, COMMAND, PRESS, Interaction
from adapters.discord.layout import Json
from adapters.discord.reply import DiscordReply
from adapters.discord.rest import Rest
from bot.chat import Core, RetryLater, Undeliverable

log = structlog.get_logger()


class Inbox:
    def __init__(self, rest: Rest, core: Core, defer_after: float) -> None:
        self._rest = rest
        self._core = core
        self._defer_after = defer_after
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()

    def receive(self, event: Json) -> None:
        if not self._stopping.is_set():
            task = asyncio.create_task(self._answer(event))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def drain(self, seconds: float) -> None:
        """Take no more, and give those under way `seconds` to finish."""
        self._stopping.set()
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _answer(self, event: Json) -> None:
        try:
            interaction = msgspec.convert(event, Interaction)
            if interaction.type in (COMMAND, PRESS):
                await self._carry_out(interaction)
            elif interaction.type == AUTOCOMPLETE:
                choices = commands.suggestions(interaction)
                with contextlib.suppress(Undeliverable, RetryLater):  # the next keystroke asks again
                    await Acknowledgement(interaction, self._rest).give(SUGGEST, {"choices": choices})
        except Exception:
            log.exception("An interaction from Discord could not be answered")

    async def _carry_out(self, interaction: Interaction) -> None:
        reply = DiscordReply(interaction, self._rest, self._core, self._defer_after)
        try:
            await self._core.handle(interaction.request(), reply)
            await reply.finish(self._stopping)
        finally:
            reply.close()
