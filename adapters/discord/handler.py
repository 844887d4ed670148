"""The interactions under way, each from its arrival to its last answer."""

import asyncio
import contextlib
from typing import Any

import discord
import structlog

from adapters.discord import commands
from adapters.discord.interaction import request_of
from adapters.discord.messages import BotMessages
from adapters.discord.reply import DiscordReply
from adapters.discord.sender import Sender
from bot.chat import Core, RetryLater, Undeliverable

log = structlog.get_logger()


class InteractionHandler:
    def __init__(self, sender: Sender, bot_messages: BotMessages, core: Core, defer_after: float) -> None:
        self._sender = sender
        self._bot_messages = bot_messages
        self._core = core
        self._defer_after = defer_after
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopping = asyncio.Event()

    async def answer(self, interaction: discord.Interaction) -> None:
        """Call it in a task of its own, as the library does. /war is offered only in servers."""
        if self._stopping.is_set() or not interaction.guild_id or not (task := asyncio.current_task()):
            return
        self._tasks.add(task)
        try:
            if interaction.type in (discord.InteractionType.component, discord.InteractionType.application_command):
                await self._carry_out(interaction)
            elif interaction.type is discord.InteractionType.autocomplete:
                with contextlib.suppress(Undeliverable, RetryLater):  # the next keystroke asks again
                    await self._sender.send(interaction.response.autocomplete, commands.suggestions(interaction))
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
        reply = DiscordReply(interaction, self._sender, self._bot_messages, self._core, self._defer_after)
        try:
            await self._core.handle(request_of(interaction), reply)
            await reply.finish(self._stopping)
        finally:
            reply.close()
