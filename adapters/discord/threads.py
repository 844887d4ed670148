"""Posting in a thread under a message, or else in the message's channel."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from functools import lru_cache

import discord
import structlog

from adapters.discord import layout
from adapters.discord.errors import Refused
from adapters.discord.handle import Handle
from adapters.discord.messages import BotMessages
from adapters.discord.sender import Sender
from bot.chat import RetryLater, View

log = structlog.get_logger()

NAME_LIMIT = 100
QUIET_MINUTES = 1440  # before Discord archives a thread
REMEMBERED = 1024  # messages

_ALREADY_STARTED = 160004


@dataclass(slots=True)
class _Thread:
    is_usable: bool | None = None  # None until a post in it has been tried
    trial: asyncio.Lock = field(default_factory=asyncio.Lock)


class Threads:
    """A thread takes the id of its message, so processes need not tell each other which of them started it."""

    def __init__(self, client: discord.Client, sender: Sender, messages: BotMessages) -> None:
        self._client = client
        self._sender = sender
        self._messages = messages
        self._thread_under = lru_cache(REMEMBERED)(lambda _message: _Thread())

    async def post(self, under: Handle, name: str, view: View) -> Handle:
        """A round's matches are posted together. One tries the thread for all, since refusals count towards a ban."""
        thread = self._thread_under(under.message)
        if thread.trial.locked():
            async with thread.trial:
                if thread.is_usable is None:
                    raise RetryLater
        with contextlib.suppress(Refused):
            if thread.is_usable is None:
                async with thread.trial:
                    return await self._post_in(thread, under, name, view)
            if thread.is_usable:
                return await self._post_in(thread, under, name, view)
        return await self._messages.post(under.server, under.channel, view, under.permissions)

    async def _post_in(self, thread: _Thread, under: Handle, name: str, view: View) -> Handle:
        try:
            if not thread.is_usable:
                await self._start(under, name)
            posted = await self._messages.post(under.server, under.message, view, under.permissions)
        except Refused as refusal:
            log.info("Posting in the channel, for want of a thread", cause=str(refusal))
            thread.is_usable = False
            raise
        thread.is_usable = True
        return posted

    async def _start(self, under: Handle, name: str) -> None:
        # `PartialMessage.create_thread` wants the server in its client's cache, and this client has none.
        start = self._client.http.start_thread_with_message
        options = {"name": layout.clip(name, NAME_LIMIT), "auto_archive_duration": QUIET_MINUTES}
        try:
            await self._sender.send_as_bot(start, under.channel, under.message, **options)
        except Refused as refusal:
            if refusal.code != _ALREADY_STARTED:
                raise
