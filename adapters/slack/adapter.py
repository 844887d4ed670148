"""The Slack adapter's life: start, take requests, finish them, stop."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

import structlog
from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request

from adapters.slack.api import Installation, SlackApi
from adapters.slack.config import SlackConfig
from adapters.slack.delivery import Delivery
from adapters.slack.handle import Handle
from adapters.slack.inbound import Interaction, bolt_app
from adapters.slack.manifest import EVENTS_PATH
from adapters.slack.pictures import PICTURE_ROUTE, PictureAddresses
from adapters.slack.reply import SlackReply
from adapters.slack.retry import retry_until_done
from adapters.slack.socket_mode import SocketMode
from bot.chat import ChatAdapter, Core, RetryLater, View

log = structlog.get_logger()

_FINISH_SECONDS = 5
_CACHE_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}


@dataclass(frozen=True, slots=True)
class _Running:
    core: Core
    api: SlackApi
    delivery: Delivery
    installation: Installation


class SlackAdapter(ChatAdapter):
    access_help = "Invite the bot to this channel with /invite @War. It cannot be added to a direct message."

    def __init__(self, config: SlackConfig, clock: Callable[[], float]) -> None:
        self._config = config
        self._clock = clock
        self._pictures = PictureAddresses(config.public_url, config.bot_token) if config.public_url else None
        self.shows_pictures = self._pictures is not None
        self._app = bolt_app(
            config,
            on_request=lambda interaction: self._begin(self._answer(interaction)),
            on_uninstall=lambda team: self._begin(self._uninstalled(team)),
        )
        self._running: _Running | None = None
        self._socket: SocketMode | None = None
        self._listening: asyncio.Task[None] | None = None
        self._under_way: set[asyncio.Task[None]] = set()
        self._start_settled, self._stopped = asyncio.Event(), asyncio.Event()
        self._stopping = False

    @property
    def ready(self) -> bool:
        return self._running is not None and not self._stopping and (self._socket is None or self._socket.connected)

    @property
    def bot_id(self) -> str:
        return self._running.installation.bot if self._running else ""

    def routes(self) -> Sequence[web.RouteDef]:
        events = [] if self._config.app_token else [web.post(EVENTS_PATH, self._serve_event)]
        pictures = [web.get(PICTURE_ROUTE, self._serve_picture)] if self._pictures else []
        return events + pictures

    def message_of(self, handle: str) -> str:
        return Handle.parse(handle).ts

    async def run(self, core: Core) -> None:
        if self._stopping:
            return
        api = SlackApi(self._config)
        self._socket = SocketMode(self._app, api) if self._config.app_token else None
        self._listening = asyncio.create_task(self._listen(core, api))
        try:
            await asyncio.wait([self._listening])
            if not self._listening.cancelled():
                self._listening.result()
        finally:
            try:
                await self._finish(self._listening)
            finally:
                await api.close()
                self._stopped.set()

    async def stop(self) -> None:
        self._stopping = True
        if self._listening:
            self._listening.cancel()
            await self._stopped.wait()
        self._start_settled.set()

    async def post(self, channel: str, view: View) -> str:
        return str(await self._delivery().post(channel, view))

    async def edit(self, handle: str, view: View) -> None:
        await self._delivery().edit(Handle.parse(handle), view)

    def _delivery(self) -> Delivery:
        if self._running is None or self._stopped.is_set():
            raise RetryLater
        return self._running.delivery

    async def _listen(self, core: Core, api: SlackApi) -> None:
        installation = await retry_until_done(api.installation, "reach Slack")
        if installation.missing_scopes:
            log.warning("The Slack app lacks scopes; run `warbot doctor`", missing=installation.missing_scopes)
        log.info("Signed in to Slack", workspace=installation.team_name, mode="socket" if self._socket else "http")
        self._running = _Running(core, api, Delivery(api, self._pictures, self._clock), installation)
        self._start_settled.set()
        added = asyncio.create_task(_report(core.added_to, installation.team))
        try:
            await (self._socket.stay_connected() if self._socket else asyncio.Future())
        finally:
            added.cancel()

    async def _finish(self, listening: asyncio.Task[None]) -> None:
        """Hang up first, so that Slack gives new requests to another process; answers need no socket."""
        self._stopping = True
        self._start_settled.set()
        deadline = time.monotonic() + _FINISH_SECONDS
        listening.cancel()
        await asyncio.wait([listening])
        if self._socket:
            await self._socket.close()
        if self._under_way:
            _, unfinished = await asyncio.wait(self._under_way, timeout=deadline - time.monotonic())
            for task in unfinished:
                task.cancel()
            if unfinished:
                log.warning("Stopped before some Slack requests were answered", count=len(unfinished))

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def _started(self) -> _Running | None:
        """PORT can be listening before Slack has said who we are. None when the start failed."""
        await self._start_settled.wait()
        return self._running

    async def _answer(self, interaction: Interaction) -> None:
        if running := await self._started():
            team = running.installation.team
            await running.core.handle(
                interaction.request(team), SlackReply(running.api, running.delivery, team, interaction)
            )

    async def _uninstalled(self, team: str) -> None:
        if (running := await self._started()) and team == running.installation.team:
            log.warning("The app was removed from its Slack workspace")
            await _report(running.core.removed_from, team)

    async def _serve_event(self, request: web.Request) -> web.Response:
        await request.read()
        if self._stopping:
            raise web.HTTPServiceUnavailable(text="The bot is stopping.")
        try:
            event = await to_bolt_request(request)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):  # Bolt parses, then verifies
            raise web.HTTPBadRequest(text="This is not a request from Slack.") from None
        return await to_aiohttp_response(await self._app.async_dispatch(event))

    async def _serve_picture(self, request: web.Request) -> web.Response:
        picture = self._pictures.picture(**request.match_info) if self._pictures else None
        if picture is None:
            raise web.HTTPNotFound
        running = await self._started()
        png = await running.core.draw(picture) if running else None
        if png is None:
            raise web.HTTPServiceUnavailable(text="The picture cannot be drawn now.")
        return web.Response(body=png, content_type="image/png", headers=_CACHE_FOR_EVER)


async def _report(change: Callable[[str], Awaitable[None]], team: str) -> None:
    """Tell the core that the bot was added or removed, however long its store is down: Slack says it only once."""

    async def attempt() -> None:
        try:
            await change(team)
        except Exception as error:
            log.warning("The store did not take a change of installation", error=repr(error))
            raise RetryLater from error

    await retry_until_done(attempt, "record whether the bot is installed")
