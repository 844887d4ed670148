"""The Slack adapter's life: start, take requests, finish them, stop."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import structlog
from aiohttp import ClientSession, web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request

from adapters.slack.api import SlackApi, open_session
from adapters.slack.config import SlackConfig
from adapters.slack.delivery import Delivery
from adapters.slack.handle import Handle
from adapters.slack.inbound import Interaction, bolt_app
from adapters.slack.manifest import EVENTS_PATH
from adapters.slack.one_workspace import Installation
from adapters.slack.pictures import PICTURE_ROUTE, PictureAddresses
from adapters.slack.reply import SlackReply
from adapters.slack.socket_mode import SocketMode
from adapters.slack.tokens import TokenRefused
from adapters.slack.workspace import Workspace
from bot.chat import ChatAdapter, Core, Link, RetryLater, Time, View

log = structlog.get_logger()

_FINISH_SECONDS = 5
_CACHE_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}


class SlackAdapter(ChatAdapter):
    _core: Core  # from `run` on
    extra_spans = frozenset({Time, Link})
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
        self._workspace: Workspace | None = None
        self._socket: SocketMode | None = None
        self._listening: asyncio.Task[None] | None = None
        self._under_way: set[asyncio.Task[None]] = set()
        self._start_settled, self._stopped = asyncio.Event(), asyncio.Event()
        self._stopping = False

    @property
    def ready(self) -> bool:
        return self._workspace is not None and not self._stopping and (self._socket is None or self._socket.connected)

    @property
    def bot_id(self) -> str:
        return self._workspace.identity.bot if self._workspace else ""

    def routes(self) -> Sequence[web.RouteDef]:
        events = [web.post(EVENTS_PATH, self._serve_event)] if self._config.over_http else []
        pictures = [web.get(PICTURE_ROUTE, self._serve_picture)] if self._pictures else []
        return events + pictures

    def message_of(self, handle: str) -> str:
        return Handle.parse(handle).ts

    async def run(self, core: Core) -> None:
        if self._stopping:
            return
        self._core, session = core, open_session()
        if not self._config.over_http:
            self._socket = SocketMode(self._app, SlackApi(session, self._config.api_url, self._config.app_token))
        self._listening = asyncio.create_task(self._listen(session))
        try:
            await asyncio.wait([self._listening])
            if not self._listening.cancelled():
                self._listening.result()
        finally:
            try:
                await self._finish(self._listening)
            finally:
                await session.close()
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
        if self._workspace is None or self._stopped.is_set():
            raise RetryLater
        return self._workspace.delivery

    async def _listen(self, session: ClientSession) -> None:
        self._workspace = workspace = await self._sign_in(session, self._config.bot_token)
        self._start_settled.set()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(workspace.installation.watch())
                if self._socket:
                    tasks.create_task(self._keep_socket(self._socket, workspace))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _keep_socket(self, socket: SocketMode, workspace: Workspace) -> None:
        try:
            await socket.stay_connected()
        except TokenRefused:
            await workspace.installation.check_token()  # deleting the app ends both tokens, and this one may tell first
            raise

    async def _sign_in(self, session: ClientSession, bot_token: str) -> Workspace:
        api = SlackApi(session, self._config.api_url, bot_token)
        installation = Installation(self._core, api, over_http=self._config.over_http)
        identity = await installation.sign_in()
        log.info("Signed in to Slack", workspace=identity.team_name, mode="socket" if self._socket else "http")
        return Workspace(identity, api, Delivery(api, identity.url, self._pictures, self._clock), installation)

    async def _finish(self, listening: asyncio.Task[None]) -> None:
        """Close the socket first, so that Slack gives new requests to another process; answers need no socket."""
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

    async def _started(self) -> Workspace | None:
        """PORT can be listening before Slack has said who we are. None when the start failed."""
        await self._start_settled.wait()
        return self._workspace

    async def _answer(self, interaction: Interaction) -> None:
        if workspace := await self._started():
            await self._core.handle(interaction.request(workspace.identity.team), SlackReply(workspace, interaction))

    async def _uninstalled(self, team: str) -> None:
        if (workspace := await self._started()) and team == workspace.identity.team:
            await workspace.installation.uninstalled()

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
        png = await self._core.draw(picture) if await self._started() else None
        if png is None:
            raise web.HTTPServiceUnavailable(text="The picture cannot be drawn now.")
        return web.Response(body=png, content_type="image/png", headers=_CACHE_FOR_EVER)
