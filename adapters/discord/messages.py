"""Messages on their way out."""

import io
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeVar, cast

import discord

from adapters.discord import layout
from adapters.discord.errors import Refused
from adapters.discord.handle import Handle
from adapters.discord.sender import Sender
from adapters.discord.tokens import InteractionToken, TokenCipher
from bot.chat import Core, RetryLater, View

T = TypeVar("T")

PICTURE_NAME = "table.png"
MISSING_PERMISSIONS, UNKNOWN_TOKEN = 50013, 10015
ACKNOWLEDGED_WITHIN = 4  # seconds; until then Discord may not know an interaction's token
_FILE_REFUSED = {MISSING_PERMISSIONS, 40005, 400001}  # too large; uploads are limited in this server
_RICH = discord.Permissions(embed_links=True, attach_files=True)


@dataclass(frozen=True, slots=True)
class Draft:
    """A message, as keywords for any of discord.py's ways to send or edit one, and its picture."""

    parts: layout.Parts
    png: bytes | None = None
    alt: str = ""

    @classmethod
    async def of(cls, parts: layout.Parts, view: View, permissions: discord.Permissions, core: Core) -> Self:
        if view.picture is None or not permissions >= _RICH:
            return cls(parts)
        return cls(parts, await core.draw(view.picture), layout.clip(view.picture.alt, layout.ALT_LIMIT))

    def without_picture(self) -> "Draft":
        return Draft(self.parts)

    def picture_alone(self) -> "Draft":
        return Draft({}, self.png, self.alt)

    async def post(self, send: Callable[..., Awaitable[T]], **more: Any) -> T:
        return await self._deliver(lambda files: send(**self.parts, files=files, **more))

    async def edit(self, edit: Callable[..., Awaitable[T]]) -> T:
        return await self._deliver(lambda files: edit(**self.parts, attachments=files))

    async def _deliver(self, request: Callable[[list[discord.File]], Awaitable[T]]) -> T:
        """Again without the picture, if that is what Discord refuses."""
        if self.png:
            try:
                with io.BytesIO(self.png) as file:  # the library ties it in a cycle, where it would wait to be freed
                    return await request([discord.File(file, PICTURE_NAME, description=self.alt)])
            except Refused as refusal:
                if refusal.code not in _FILE_REFUSED and refusal.status != 413:
                    raise
        return await request([])


class BotMessages:
    """Posts and edits that answer no request. The bot's own token makes them, unless the handle holds another."""

    def __init__(self, client: discord.Client, sender: Sender, core: Core, cipher: TokenCipher) -> None:
        self._client = client
        self._sender = sender
        self._core = core
        self._cipher = cipher

    async def post(self, server: str, channel: int, view: View, permissions: discord.Permissions = _RICH) -> Handle:
        send = partial(self._sender.send_as_bot, self._client.get_partial_messageable(channel).send)
        posted = await self._send(send, view, permissions, new=True)
        return Handle.of(server, channel, posted.id, permissions)

    async def edit(self, handle: Handle, view: View) -> None:
        if handle.token:
            await self._edit_with(self._cipher.decrypt(handle.token), handle, view)
            return
        edit = self._client.get_partial_messageable(handle.channel).get_partial_message(handle.message).edit
        await self._send(partial(self._sender.send_as_bot, edit), view, handle.permissions, new=False)

    async def _edit_with(self, token: InteractionToken, handle: Handle, view: View) -> None:
        webhook = discord.Webhook.partial(cast(int, self._client.application_id), token.secret, client=self._client)
        webhook.proxy = self._client.http.proxy
        edit = partial(
            self._sender.send, webhook.edit_message, "@original" if token.is_for_original else handle.message
        )
        try:
            await self._send(edit, view, handle.permissions, new=False)
        except Refused as refusal:
            if refusal.code == UNKNOWN_TOKEN and token.age < ACKNOWLEDGED_WITHIN:  # a press is stored, then answered
                raise RetryLater(0.5) from None
            raise

    async def _send(
        self, send: Callable[..., Awaitable[T]], view: View, permissions: discord.Permissions, *, new: bool
    ) -> T:
        draft = await Draft.of(layout.message(view, permissions, new=new), view, permissions, self._core)
        try:
            return await (draft.post(send) if new else draft.edit(send))
        except Refused as refusal:
            if refusal.code != MISSING_PERMISSIONS or not draft.parts["embeds"]:
                raise
        # With no interaction to tell us, `permissions` were a guess.
        return await self._send(send, view, discord.Permissions.none(), new=new)
