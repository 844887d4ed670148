"""The answers to one interaction.

An interaction's token can edit one message, its *original*. For a command that is the first response. A press is only
ever acknowledged with an update or a silent deferral, so its original is always the pressed message, whichever
process acknowledged it; anything else that a press brings is a follow-up, which is a new message and so can ping.

The first response never carries a picture, whose upload could outlast the three seconds. A press is deferred and then
shown whole; a command is answered in words, which can ping, and the picture is added.
"""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import discord

from adapters.discord import layout
from adapters.discord.acknowledgement import Acknowledgement, State
from adapters.discord.errors import Refused
from adapters.discord.handle import NO_SERVER, Handle
from adapters.discord.interaction import has_bot, may_post, member_in
from adapters.discord.messages import UNKNOWN_TOKEN, BotMessages, Draft
from adapters.discord.sender import Sender
from adapters.discord.tokens import TokenCipher
from bot.chat import Core, Member, RetryLater, Undeliverable, View, translatable

UNKNOWN_MESSAGE = 10008
DEAD_TOKEN = {UNKNOWN_TOKEN, 50027}
POSTING = translatable("Posting in the channel.")


@dataclass(frozen=True, slots=True)
class ReplyContext:
    """What the replies of one process have in common."""

    core: Core
    sender: Sender
    bot_messages: BotMessages
    cipher: TokenCipher
    defer_after: float


class _Sent(NamedTuple):
    id: int
    is_original: bool


class DiscordReply:
    def __init__(self, interaction: discord.Interaction, context: ReplyContext) -> None:
        self._interaction = interaction
        self._context = context
        self._server, self._channel = str(interaction.guild_id or NO_SERVER), interaction.channel_id or 0
        self._pressed = interaction.message
        self._permissions = interaction.app_permissions
        self._sender = context.sender
        self._core = context.core
        self._first = Acknowledgement(interaction, context.sender)
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(context.defer_after, self._defer)

    def pressed_handle(self) -> str:
        """Empty unless a public message was pressed."""
        if not self._pressed or self._pressed.flags.ephemeral:
            return ""
        return str(self._handle_of(self._pressed.id, is_original=True))

    async def tell(self, view: View) -> None:
        page, *more = layout.pages(view, self._permissions)
        draft = await Draft.of(page, view, self._permissions, self._core)
        async with self._first.lock:
            if self._pressed and self._pressed.flags.ephemeral:
                await self._replace_private(draft)
            else:
                await self._add(draft, private=True)
            for page in more:
                await self._follow_up(Draft(page), private=True)

    async def post(self, view: View) -> str:
        if not may_post(self._interaction):  # Discord would take it, and show it to the member alone
            raise Undeliverable("this server makes every answer private")
        permissions = self._permissions
        draft = await Draft.of(layout.message(view, permissions, new=True), view, permissions, self._core)
        try:
            async with self._first.lock:
                sent = await self._add(draft, private=False)
        except Refused as refusal:
            if not self._may_fall_back(refusal):
                raise
            return str(await self._context.bot_messages.post(self._server, self._channel, view, permissions))
        return str(self._handle_of(sent.id, is_original=sent.is_original))

    async def update(self, view: View) -> None:
        if not self._pressed:
            raise Undeliverable("a command has no message to update")
        draft = await Draft.of(layout.message(view, self._permissions, new=False), view, self._permissions, self._core)
        try:
            async with self._first.lock:
                await self._replace(draft)
        except Refused as refusal:
            if not self._may_fall_back(refusal):
                raise
            await self._context.bot_messages.edit(self._handle_of(self._pressed.id, is_original=True), view)

    async def member(self, member: str) -> Member:
        if found := member_in(self._interaction, member):
            return found
        raise Undeliverable("the request does not name that member")

    async def is_admin(self) -> bool:
        return self._interaction.permissions.manage_guild or self._interaction.permissions.administrator

    async def finish(self, stopping: asyncio.Event) -> None:
        """Leave the interaction acknowledged, and nothing "thinking".

        One that is still open was a repeat. Whoever had it first may have something to say, and gets the time to.
        """
        first = self._first
        if first.state is State.OPEN and not self._deferral:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(self._watchdog.when()):
                    await stopping.wait()
                    return
            self._defer()
        if self._deferral:
            await self._deferral
        if first.state is State.THINKING or (first.state is State.MISSED and first.may_have_deferred):
            with contextlib.suppress(Refused, RetryLater):
                await self._clear_thinking()

    def close(self) -> None:
        self._watchdog.cancel()
        if self._deferral:
            self._deferral.cancel()

    def _handle_of(self, message: int, *, is_original: bool) -> Handle:
        interaction, token = self._interaction, ""
        if not has_bot(interaction):
            token = self._context.cipher.encrypt(interaction.token, is_for_original=is_original)
        return Handle.of(self._server, self._channel, message, self._permissions, token)

    def _may_fall_back(self, refusal: Refused) -> bool:
        """Whether the bot's own token may do what the interaction's could not."""
        return refusal.code in DEAD_TOKEN and has_bot(self._interaction)

    def _posting(self) -> Draft:
        locale = self._interaction.locale.value
        return Draft({"content": self._core.translations(POSTING, [locale]).get(locale, POSTING)})

    def _defer(self) -> None:
        if self._first.state is State.OPEN and not self._deferral:
            self._deferral = asyncio.create_task(self._first.defer_in_time())

    async def _replace(self, draft: Draft) -> None:
        if draft.png:
            await self._first.defer()
        if not await draft.edit(partial(self._first.give, self._interaction.response.edit_message)):
            await self._edit_original(draft)

    async def _replace_private(self, draft: Draft) -> None:
        with _unless_gone():  # the member may have dismissed it
            await self._replace(draft)
            return
        await self._add(draft, private=True)

    async def _add(self, draft: Draft, *, private: bool) -> _Sent:
        """Send a new message."""
        if self._pressed:
            await self._first.defer()
        elif sent := await self._as_original(draft, private=private):
            return _Sent(sent, is_original=True)
        return _Sent(await self._follow_up(draft, private=private), is_original=False)

    async def _as_original(self, draft: Draft, *, private: bool) -> int | None:
        """Make it a command's first response if it can be, and else make way for a follow-up."""
        first = self._first
        respond = partial(first.give, self._interaction.response.send_message)
        if answer := await draft.without_picture().post(respond, ephemeral=private):
            await self._add_picture(draft)
            return answer.resource.id if isinstance(answer.resource, discord.Message) else answer.message_id
        if first.state is State.MISSED:
            original = await self._clear_thinking()
            # An attempt of ours that seemed to fail may have got through, or another process may have said the same.
            if original and _words(original.content, original.embeds) == _words(**draft.parts):
                await self._add_picture(draft)
                return original.id
        elif first.state is State.THINKING:
            # A deferral stays private and pings nobody, and the first follow-up would only fill it in.
            filled = None
            with _unless_gone():
                filled = await self._edit_original(draft if private else self._posting())
            first.state = State.GIVEN
            return filled if private else None
        return None

    async def _add_picture(self, draft: Draft) -> None:
        if draft.png:
            with contextlib.suppress(Refused, RetryLater):  # the words are posted, and whole without it
                await self._edit_original(draft.picture_alone())

    async def _clear_thinking(self) -> discord.Message | None:
        """Delete the original if it is a deferral, and return it if it is an answer."""
        with _unless_gone():
            original = await self._sender.send(self._interaction.original_response)
            if any(_words(original.content, original.embeds)):
                return original
            await self._sender.send(self._interaction.delete_original_response)
        return None

    async def _edit_original(self, draft: Draft) -> int:
        return (await draft.edit(partial(self._sender.send, self._interaction.edit_original_response))).id

    async def _follow_up(self, draft: Draft, *, private: bool) -> int:
        send = partial(self._interaction.followup.send, wait=True, ephemeral=private)
        return (await draft.post(partial(self._sender.send, send))).id


@contextlib.contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.code != UNKNOWN_MESSAGE:
            raise


def _words(content: str, embeds: list[discord.Embed], **_: object) -> list[str | None]:
    return [content, *(embed.description for embed in embeds)]
