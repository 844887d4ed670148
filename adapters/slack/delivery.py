"""Which of Slack's ways each message takes, and which it falls back on.

A press's response URL comes first for edits: it needs no membership of the channel, while `chat.update` has one small
allowance for the whole workspace. `chat.postMessage` comes first for posts, because only it tells the message's `ts`.
"""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeVar

import structlog

from adapters.slack.api import Json, Refused, ServerError, SlackApi
from adapters.slack.blocks import render
from adapters.slack.handle import Handle
from adapters.slack.pictures import PictureAddresses
from adapters.slack.rate_limit import UpdateRateLimit
from bot.chat import RetryLater, Undeliverable, View

log = structlog.get_logger()
T = TypeVar("T")

PICTURE_PAUSE_SECONDS = 60
_REJECTED_BLOCKS = {"invalid_blocks", "invalid_attachments", "HTTP 400"}


class Delivery:
    def __init__(self, api: SlackApi, pictures: PictureAddresses | None, clock: Callable[[], float]) -> None:
        self._api = api
        self._pictures = pictures
        self._clock = clock
        self._update_limit = UpdateRateLimit(clock)
        self._pictures_paused_until = 0.0

    async def post(self, channel: str, view: View, asker: str = "", response_url: str = "") -> Handle:
        """Post in the channel. Every mention in a new message notifies, so only the pings and `asker` keep theirs."""
        return await self._send(view, partial(self._post, channel, response_url), mentionable=(*view.pings, asker))

    async def edit(self, handle: Handle, view: View) -> None:
        await self._send(view, partial(self._edit, handle))

    async def tell(self, channel: str, member: str, view: View, response_url: str, *, replace: bool) -> None:
        await self._send(view, partial(self._tell, channel, member, response_url, replace))

    async def _send(
        self, view: View, send: Callable[[Json], Awaitable[T]], mentionable: Collection[str] | None = None
    ) -> T:
        """A picture that Slack cannot fetch spoils the whole message, which then goes without it."""
        address = self._picture_address(view)
        try:
            return await send(render(view, mentionable, address))
        except (Refused, ServerError) as failure:
            if not (address and _blames_blocks(failure)):
                raise
        sent = await send(render(view, mentionable))
        # Each try costs one of a response URL's five uses, and keeps the players waiting.
        self._pictures_paused_until = self._clock() + PICTURE_PAUSE_SECONDS
        log.warning("Slack rejected a picture, so boards are text for a minute. Can Slack reach PUBLIC_URL?")
        return sent

    def _picture_address(self, view: View) -> str:
        if view.picture is None or self._pictures is None or self._clock() < self._pictures_paused_until:
            return ""
        return self._pictures.address(view.picture)

    async def _post(self, channel: str, response_url: str, message: Json) -> Handle:
        try:
            posted = await self._api.call("chat.postMessage", json={**message, "channel": channel})
            return Handle(posted["channel"], posted["ts"])
        except Refused as refusal:
            if not response_url or _blames_blocks(refusal):
                raise
        await self._api.respond(response_url, {**message, "response_type": "in_channel", "replace_original": False})
        return Handle(channel)

    async def _edit(self, handle: Handle, message: Json) -> None:
        if handle.has_live_url(self._clock()) and await self._respond(handle.response_url, message, replace=True):
            return
        if not handle.ts:
            raise Undeliverable("a message posted through a response URL cannot be edited until it is pressed")
        self._update_limit.count_call()
        try:
            await self._api.call("chat.update", json={**message, "channel": handle.channel, "ts": handle.ts})
        except RetryLater as busy:
            self._update_limit.pause(busy.seconds)
            raise

    async def _tell(self, channel: str, member: str, response_url: str, replace: bool, message: Json) -> None:
        if not await self._respond(response_url, {**message, "response_type": "ephemeral"}, replace=replace):
            await self._api.call("chat.postEphemeral", json={**message, "channel": channel, "user": member})

    async def _respond(self, response_url: str, message: Json, *, replace: bool) -> bool:
        """Whether the URL still worked. Left unsaid, `replace_original` is true for a press: it hits the board."""
        try:
            await self._api.respond(response_url, {**message, "replace_original": replace})
        except Refused as refusal:
            if _blames_blocks(refusal):
                raise
            return False
        return True


def _blames_blocks(failure: Refused | ServerError) -> bool:
    return isinstance(failure, ServerError) or failure.error in _REJECTED_BLOCKS
