"""Which of Slack's ways each message takes, and which it falls back on.

A press's response URL comes first for edits: it needs no membership of the channel, while `chat.update` has one small
allowance for the whole workspace. `chat.postMessage` comes first for posts, because only it tells the message's `ts`.
"""

import math
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeVar

import structlog

from adapters.slack.api import Json, OutcomeUnknown, Refused, ResponseUrlError, SlackApi
from adapters.slack.blocks import render
from adapters.slack.handle import Handle
from adapters.slack.pictures import PictureAddresses
from adapters.slack.rate_limit import UpdateRateLimit
from adapters.slack.tokens import Identity
from adapters.slack.uploads import Uploads
from bot.chat import Picture, RetryLater, Undeliverable, View

log = structlog.get_logger()
T = TypeVar("T")

PICTURE_PAUSE_SECONDS = 60
_REJECTED_BLOCKS = {"invalid_blocks", "invalid_attachments", "HTTP 400"}
# A response URL ignores who may post in a channel, so it stands in only where the bot is no member.
_NOT_A_MEMBER = {"not_in_channel", "channel_not_found"}
_NO_THREAD = {
    "cannot_reply_to_message",
    "invalid_thread_ts",
    "restricted_action_non_threadable_channel",
    "restricted_action_thread_locked",
    "thread_not_found",
}


class Delivery:
    def __init__(
        self, api: SlackApi, identity: Identity, pictures: PictureAddresses | Uploads, clock: Callable[[], float]
    ) -> None:
        self._api = api
        self._render = partial(render, workspace_url=identity.url, team=identity.team)
        self._pictures = pictures
        self._clock = clock
        self._update_limit = UpdateRateLimit(clock)
        self._picture_rejected_at = -math.inf

    async def post(self, channel: str, view: View, asker: str = "", response_url: str = "", thread: str = "") -> Handle:
        """Post in the channel. Every mention in a new message notifies, so only the pings and `asker` keep theirs."""
        post = partial(self._post, channel, response_url, thread)
        try:
            handle = await self._send(view, post, mentionable=(*view.pings, asker))
        except OutcomeUnknown:  # to send it again could make two live boards
            raise Undeliverable("Slack did not say whether the message was posted") from None
        self._upload_picture(handle, view)
        return handle

    async def edit(self, handle: Handle, view: View) -> None:
        if isinstance(self._pictures, Uploads):
            await self._pictures.withdraw(handle)
        await self._send(view, partial(self._edit, handle))
        self._upload_picture(handle, view)

    async def tell(
        self, channel: str, member: str, view: View, response_url: str, thread: str, *, replace: bool
    ) -> None:
        await self._send(view, partial(self._tell, channel, member, response_url, thread, replace))

    async def publish_home(self, member: str, view: View) -> None:
        home = {"type": "home", "blocks": self._render(view)["blocks"]}
        await self._api.call("views.publish", json={"user_id": member, "view": home})

    async def _send(
        self, view: View, send: Callable[[Json], Awaitable[T]], mentionable: Collection[str] | None = None
    ) -> T:
        """A picture that Slack cannot fetch spoils the whole message, which then goes without it."""
        image = self._image(view.picture) if view.picture else None
        try:
            return await send(self._render(view, mentionable, image))
        except (Refused, ResponseUrlError) as failure:
            if not (image and _blames_blocks(failure)):
                raise
        sent = await send(self._render(view, mentionable))
        # Each try costs one of a response URL's five uses, and keeps the players waiting.
        self._picture_rejected_at = self._clock()
        hint = " Can Slack reach PUBLIC_URL?" if "image_url" in image else ""
        log.warning(f"Slack rejected a picture, so boards are text for a minute.{hint}")
        return sent

    def _image(self, picture: Picture) -> Json | None:
        if 0 <= self._clock() - self._picture_rejected_at < PICTURE_PAUSE_SECONDS:
            return None
        if isinstance(self._pictures, Uploads):
            return _uploaded(file) if (file := self._pictures.file_of(picture)) else None
        return {"image_url": address} if (address := self._pictures.address(picture)) else None

    def _upload_picture(self, handle: Handle, view: View) -> None:
        if view.picture and isinstance(self._pictures, Uploads) and not self._pictures.file_of(view.picture):
            self._pictures.add_later(
                handle, view.picture, lambda file: self._edit(handle, self._render(view, None, _uploaded(file)))
            )

    async def _post(self, channel: str, response_url: str, thread: str, message: Json) -> Handle:
        placed = _in_thread(thread, message)
        try:
            posted = await self._api.call("chat.postMessage", json={**placed, "channel": channel})
            return Handle(posted["channel"], posted["ts"])
        except Refused as refusal:
            if thread and refusal.error in _NO_THREAD:
                return await self._post(channel, response_url, "", message)
            if not response_url or refusal.error not in _NOT_A_MEMBER:
                raise
        await self._api.respond(response_url, {**placed, "response_type": "in_channel", "replace_original": False})
        return Handle(channel)

    async def _edit(self, handle: Handle, message: Json) -> None:
        update = partial(self._update, handle, message)
        if handle.has_live_url(self._clock()):
            await self._respond(handle.response_url, message, replace=True, otherwise=update)
        else:
            await update()

    async def _update(self, handle: Handle, message: Json) -> None:
        if not handle.ts:
            raise Undeliverable("a message posted through a response URL cannot be edited until it is pressed")
        self._update_limit.count_call()
        try:
            await self._api.call("chat.update", json={**message, "channel": handle.channel, "ts": handle.ts})
        except RetryLater as busy:
            self._update_limit.pause(busy.seconds)
            raise

    async def _tell(
        self, channel: str, member: str, response_url: str, thread: str, replace: bool, message: Json
    ) -> None:
        message = _in_thread(thread, message)
        post = partial(self._api.call, "chat.postEphemeral", json={**message, "channel": channel, "user": member})
        await self._respond(response_url, {**message, "response_type": "ephemeral"}, replace=replace, otherwise=post)

    async def _respond(
        self, response_url: str, message: Json, *, replace: bool, otherwise: Callable[[], Awaitable[object]]
    ) -> None:
        """Send through the URL, or `otherwise` when it is used up or failing."""
        try:
            # Left unsaid, `replace_original` is true for a press: it hits the board.
            await self._api.respond(response_url, {**message, "replace_original": replace})
        except Refused as refusal:
            if _blames_blocks(refusal):
                raise
            await otherwise()
        except OutcomeUnknown as failure:
            try:
                await otherwise()
            except (Undeliverable, RetryLater) as second_failure:
                if _blames_blocks(second_failure):
                    raise
                raise failure from None  # the URL may yet recover


def _in_thread(thread: str, message: Json) -> Json:
    return {**message, "thread_ts": thread} if thread else message


def _uploaded(file: str) -> Json:
    return {"slack_file": {"id": file}}


def _blames_blocks(failure: Undeliverable | RetryLater) -> bool:
    return isinstance(failure, ResponseUrlError) or (isinstance(failure, Refused) and failure.error in _REJECTED_BLOCKS)
