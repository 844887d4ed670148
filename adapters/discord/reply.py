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
from functools import partial

import discord

from adapters.discord import layout
from adapters.discord.acknowledgement import Acknowledgement, State
from adapters.discord.errors import Refused
from adapters.discord.interaction import handle_of, member_in, server_of
from adapters.discord.messages import BotMessages, Draft
from adapters.discord.sender import Sender
from bot.chat import Core, Member, RetryLater, Undeliverable, View

UNKNOWN_MESSAGE = 10008
DEAD_TOKEN = {10015, 50027}
_POSTING = {"content": "Posting in the channel."}


class DiscordReply:
    def __init__(
        self,
        interaction: discord.Interaction,
        sender: Sender,
        bot_messages: BotMessages,
        core: Core,
        defer_after: float,
    ) -> None:
        self._interaction = interaction
        self._pressed = interaction.message
        self._permissions = interaction.app_permissions
        self._sender = sender
        self._bot_messages = bot_messages
        self._core = core
        self._first = Acknowledgement(interaction, sender)
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(defer_after, self._defer)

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
        interaction, permissions = self._interaction, self._permissions
        draft = await Draft.of(layout.message(view, permissions, new=True), view, permissions, self._core)
        try:
            async with self._first.lock:
                return str(handle_of(interaction, await self._add(draft, private=False)))
        except Refused as refusal:
            if refusal.code not in DEAD_TOKEN:
                raise
        return str(
            await self._bot_messages.post(server_of(interaction), interaction.channel_id or 0, view, permissions)
        )

    async def update(self, view: View) -> None:
        if not self._pressed:
            raise Undeliverable("a command has no message to update")
        draft = await Draft.of(layout.message(view, self._permissions, new=False), view, self._permissions, self._core)
        try:
            async with self._first.lock:
                await self._replace(draft)
        except Refused as refusal:
            if refusal.code not in DEAD_TOKEN:
                raise
            await self._bot_messages.edit(handle_of(self._interaction, self._pressed.id), view)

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

    async def _add(self, draft: Draft, *, private: bool) -> int:
        """Send a new message, and return its id."""
        if self._pressed:
            await self._first.defer()
        elif sent := await self._as_original(draft, private=private):
            return sent
        return await self._follow_up(draft, private=private)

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
                filled = await self._edit_original(draft if private else Draft(_POSTING))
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
