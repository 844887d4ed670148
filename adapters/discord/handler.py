"""The interactions under way, each from its arrival to its last answer."""

import asyncio
import contextlib
from typing import Any

import discord
import structlog

from adapters.discord import commands
from adapters.discord.interaction import request_of
from adapters.discord.reply import DiscordReply, ReplyContext
from bot.chat import RetryLater, Undeliverable

log = structlog.get_logger()


class InteractionHandler:
    def __init__(self, context: ReplyContext) -> None:
        self._context = context
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopping = asyncio.Event()

    async def answer(self, interaction: discord.Interaction) -> None:
        """Call it in a task of its own, as the library does."""
        if self._stopping.is_set() or not (task := asyncio.current_task()):
            return
        self._tasks.add(task)
        try:
            if interaction.type in (discord.InteractionType.component, discord.InteractionType.application_command):
                await self._carry_out(interaction)
            elif interaction.type is discord.InteractionType.autocomplete:
                with contextlib.suppress(Undeliverable, RetryLater):  # the next keystroke asks again
                    suggestions = commands.suggestions(interaction)
                    await self._context.sender.send(interaction.response.autocomplete, suggestions)
        except Exception:
            log.exception("An interaction from Discord could not be answered")
        finally:
            self._tasks.discard(task)

    async def drain(self, seconds: float) -> None:
        """Take no more, and give those under way `seconds` to finish."""
        self._stopping.set()
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _carry_out(self, interaction: discord.Interaction) -> None:
        reply = DiscordReply(interaction, self._context)
        try:
            await self._context.core.handle(request_of(interaction, reply.pressed_handle()), reply)
            await reply.finish(self._stopping)
        finally:
            reply.close()
