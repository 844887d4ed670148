"""Messages on their way out, and the handles by which they are found again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Self

from adapters.discord import layout
from adapters.discord.layout import Json
from adapters.discord.permissions import RICH
from adapters.discord.rest import PICTURE_NAME, Refused, Rest
from bot.chat import Core, Undeliverable, View

MISSING_PERMISSIONS = 50013
_FILE_REFUSED = {MISSING_PERMISSIONS, 40005, 400001}  # too large; uploads are limited in this server
_RICH_SHIFT = 14


@dataclass(slots=True)
class Draft:
    """The body of a message, and its picture."""

    body: Json
    png: bytes | None = None
    alt: str = ""

    @classmethod
    async def of(cls, body: Json, view: View, permissions: int, core: Core) -> Self:
        if view.picture is None or permissions & RICH != RICH:
            return cls(body)
        return cls(body, await core.draw(view.picture), layout.clip(view.picture.alt, layout.ALT_LIMIT))

    async def send(self, request: Callable[[Json, bytes | None], Awaitable[Any]]) -> Any:
        """Hand it to `request`; and again without the picture, if that is what Discord refuses."""
        if self.png:
            attachment = {"id": 0, "filename": PICTURE_NAME, "description": self.alt}
            try:
                return await request(self.body | {"attachments": [attachment]}, self.png)
            except Refused as refusal:
                if refusal.code not in _FILE_REFUSED and refusal.status != 413:
                    raise
        return await request(self.body, None)


def handle_of(channel: str, message: str, permissions: int) -> str:
    """Handles are stored, so this format stays. Its last digit is the sum of Embed Links (1) and Attach Files (2)."""
    return f"{channel}/{message}/{(permissions & RICH) >> _RICH_SHIFT}"


class Channels:
    """Posts and edits with the bot's own token, which work only where the bot has access."""

    def __init__(self, rest: Rest, core: Core) -> None:
        self._rest = rest
        self._core = core

    async def post(self, channel: str, view: View, permissions: int = RICH) -> str:
        posted = await self._send("POST", f"/channels/{channel}/messages", view, permissions)
        return handle_of(channel, posted["id"], permissions)

    async def edit(self, handle: str, view: View) -> None:
        match handle.split("/"):
            case [channel, message, rich] if rich.isdecimal():
                await self._send("PATCH", f"/channels/{channel}/messages/{message}", view, int(rich) << _RICH_SHIFT)
            case _:
                raise Undeliverable("the handle is not one of Discord's")

    async def _send(self, method: str, path: str, view: View, permissions: int) -> Any:
        new = method == "POST"
        draft = await Draft.of(layout.body(view, permissions, new=new), view, permissions, self._core)
        try:
            return await draft.send(lambda body, png: self._rest.as_bot(method, path, body, png))
        except Refused as refusal:
            if refusal.code != MISSING_PERMISSIONS or not draft.body["embeds"]:
                raise
        # With no interaction to tell us, `permissions` were a guess.
        return await self._rest.as_bot(method, path, layout.body(view, 0, new=new))
