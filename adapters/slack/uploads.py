"""The last picture of a game, where Slack has no address to fetch it from. It follows the text, by upload."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import structlog

from adapters.slack.api import Refused, SlackApi
from adapters.slack.cache import Cache
from adapters.slack.handle import Handle
from adapters.slack.manifest import UPLOAD_SCOPE
from adapters.slack.tasks import Tasks
from bot.chat import Picture, RetryLater, Undeliverable

log = structlog.get_logger()

# Slack rejects a file in its first seconds. Each try may cost one of a response URL's five uses.
_SECONDS_BEFORE_TRIES: tuple[float, ...] = (2, 3, 6)
REFUSAL_PAUSE_SECONDS = 600
_FILES_KEPT, _FILE_SECONDS = 200, 3600

Draw = Callable[[Picture], Awaitable[bytes | None]]
Show = Callable[[str], Awaitable[None]]  # edits the message to hold the file with this id


class _Pending(NamedTuple):
    task: asyncio.Task[None]
    editing: asyncio.Lock


class Uploads:
    def __init__(self, api: SlackApi, draw: Draw, background: Tasks, clock: Callable[[], float]) -> None:
        self._api = api
        self._draw = draw
        self._background = background
        self._clock = clock
        self._files = Cache(_FILES_KEPT, clock)  # so that a repaint keeps its picture
        self._pending: dict[tuple[str, str], _Pending] = {}
        self._paused_until = 0.0

    def file_of(self, picture: Picture) -> str | None:
        """The id of a file that Slack has already shown."""
        return self._files.get(hash(picture))

    def add_later(self, message: Handle, picture: Picture, show: Show) -> None:
        lacks_scope = self._api.scopes is not None and UPLOAD_SCOPE not in self._api.scopes
        place = message.channel, message.ts
        if lacks_scope or not message.ts or place in self._pending or self._clock() < self._paused_until:
            return
        editing = asyncio.Lock()
        task = self._background.start(self._add(picture, show, editing))
        self._pending[place] = _Pending(task, editing)
        task.add_done_callback(lambda _: self._pending.pop(place))

    async def withdraw(self, message: Handle) -> None:
        """Make sure that no picture on its way puts an older text over the edit that comes next."""
        if pending := self._pending.get((message.channel, message.ts)):
            async with pending.editing:
                pending.task.cancel()
            await asyncio.wait([pending.task])

    async def _add(self, picture: Picture, show: Show, editing: asyncio.Lock) -> None:
        if (file := await self._upload(picture)) is None:
            return
        for seconds in _SECONDS_BEFORE_TRIES:
            await asyncio.sleep(seconds)
            try:
                async with editing:
                    await show(file)
            except (Undeliverable, RetryLater) as failure:
                cause = str(failure)
            else:
                self._files.put(hash(picture), file, _FILE_SECONDS)
                return
        log.warning("Slack would not show an uploaded picture, so its board stays text", cause=cause)

    async def _upload(self, picture: Picture) -> str | None:
        if (png := await self._draw(picture)) is None:
            return None
        try:
            slot = await self._api.call("files.getUploadURLExternal", data={"filename": "war.png", "length": len(png)})
            await self._api.upload(slot["upload_url"], png)
            await self._api.call("files.completeUploadExternal", json={"files": [{"id": slot["file_id"]}]})
        except (Refused, RetryLater) as failure:
            seconds = failure.seconds if isinstance(failure, RetryLater) else REFUSAL_PAUSE_SECONDS
            self._paused_until = self._clock() + seconds
            log.warning("Slack did not take a picture, so its board stays text", cause=str(failure))
            return None
        return str(slot["file_id"])
