"""The Slack adapter's life: start, take requests, finish them, stop."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import structlog
from aiohttp import ClientSession, web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request

from adapters.slack.api import SlackApi, open_session
from adapters.slack.cache import Cache
from adapters.slack.config import SlackConfig
from adapters.slack.delivery import Delivery
from adapters.slack.inbound import Interaction, bolt_app
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH, REDIRECT_PATH
from adapters.slack.one_workspace import OneWorkspace
from adapters.slack.pictures import PICTURE_ROUTE, PictureAddresses
from adapters.slack.requests import Requests
from adapters.slack.socket_mode import SocketMode
from adapters.slack.tasks import Tasks
from adapters.slack.tokens import Identity, TokenRefused
from adapters.slack.uploads import Uploads
from adapters.slack.users import LOCALES_KEPT, Users
from adapters.slack.workspace import SlackSide, Workspace, Workspaces
from bot.chat import ChatAdapter, Core, RetryLater, Undeliverable, View

if TYPE_CHECKING:
    from adapters.slack.oauth import InstallFlow

log = structlog.get_logger()

_FINISH_SECONDS, _FINISH_BACKGROUND_SECONDS = 5, 0.5
_CACHE_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}


class SlackAdapter(SlackSide):
    # From `run` on
    _core: Core
    _workspaces: Workspaces
    _requests: Requests
    _install_flow: "InstallFlow"

    def __init__(self, config: SlackConfig, clock: Callable[[], float]) -> None:
        self._config = config
        self._clock = clock
        secret = config.oauth.secret_key if config.oauth else config.bot_token
        self._pictures = PictureAddresses(config.public_url, secret) if config.public_url else None
        self.shows_pictures = self._pictures is not None
        self.shows_last_picture = True
        self._under_way, self._background = Tasks(), Tasks()  # what a stop waits for, and what it hardly does
        self._app = bolt_app(
            config,
            on_request=lambda interaction: self._under_way.start(self._answer(interaction)),
            on_home=lambda team, member: self._background.start(self._show_home(team, member)),
            on_uninstall=lambda team, at: self._under_way.start(self._uninstalled(team, at)),
        )
        self._locales = Cache(LOCALES_KEPT, clock)
        self._socket: SocketMode | None = None
        self._listening: asyncio.Task[None] | None = None
        self._start_settled, self._stopped = asyncio.Event(), asyncio.Event()
        self._has_started = self._stopping = False

    @property
    def ready(self) -> bool:
        return self._has_started and not self._stopping and (self._socket is None or self._socket.connected)

    @property
    def bot_id(self) -> str:
        return self._workspaces.only.bot_id if self._has_started and self._workspaces.only else ""

    def routes(self) -> Sequence[web.RouteDef]:
        events = [web.post(EVENTS_PATH, self._serve_event)] if self._config.over_http else []
        pictures = [web.get(PICTURE_ROUTE, self._serve_picture)] if self._pictures else []
        paths = (INSTALL_PATH, REDIRECT_PATH) if self._config.oauth else ()
        return events + pictures + [web.get(path, self._serve_install) for path in paths]

    async def for_community(self, community: str) -> ChatAdapter:
        if not self._config.oauth:
            return self
        if workspace := await self._running().find(community):
            return workspace
        raise Undeliverable("the app is not installed in that workspace")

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
        return await self._only_workspace().post(channel, view)

    async def post_under(self, channel: str, handle: str, title: str, view: View) -> str:
        return await self._only_workspace().post_under(channel, handle, title, view)

    async def edit(self, handle: str, view: View) -> None:
        await self._only_workspace().edit(handle, view)

    def _running(self) -> Workspaces:
        if not self._has_started or self._stopped.is_set():
            raise RetryLater
        return self._workspaces

    def _only_workspace(self) -> Workspace:
        if workspace := self._running().only:
            return workspace
        raise Undeliverable("among many workspaces, only `for_community` can post or edit")

    async def _listen(self, session: ClientSession) -> None:
        config, api_for = self._config, partial(SlackApi, session, self._config.api_url)
        self._workspaces = self._new_workspaces(api_for)
        self._requests = Requests(self._core, self._workspaces, api_for(""), self._locales, config.public_url)
        await self._workspaces.start()
        self._has_started = True
        self._start_settled.set()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._workspaces.watch())
                if self._socket:
                    tasks.create_task(self._keep_socket(self._socket))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    def _new_workspaces(self, api_for: Callable[[str], SlackApi]) -> Workspaces:
        config, core, clock = self._config, self._core, self._clock
        if (oauth := config.oauth) is None:
            return OneWorkspace(core, api_for(config.bot_token), self._open_workspace, over_http=config.over_http)
        # These load `cryptography`, which one workspace has no need of.
        from adapters.slack.many_workspaces import ManyWorkspaces
        from adapters.slack.oauth import InstallFlow

        workspaces = ManyWorkspaces(
            core, oauth.secret_key, api_for, self._open_workspace, self._background, clock, over_http=config.over_http
        )
        self._install_flow = InstallFlow(config, oauth, core, api_for(""), workspaces.install, clock)
        return workspaces

    def _open_workspace(self, identity: Identity, api: SlackApi) -> Workspace:
        pictures = self._pictures or Uploads(api, self._core.draw, self._background, self._clock)
        users = Users(identity.team, api, self._locales, self._background)
        return Workspace(identity, Delivery(api, identity, pictures, self._clock), users)

    async def _keep_socket(self, socket: SocketMode) -> None:
        try:
            await socket.stay_connected()
        except TokenRefused:
            await self._workspaces.check_tokens()  # deleting the app ends every token, and this one may tell first
            raise

    async def _finish(self, listening: asyncio.Task[None]) -> None:
        """Close the socket first, so that Slack gives new requests to another process; answers need no socket."""
        self._stopping = True
        self._start_settled.set()
        deadline = time.monotonic() + _FINISH_SECONDS
        listening.cancel()
        await asyncio.wait([listening])
        if self._socket:
            await self._socket.close()
        if unanswered := await self._under_way.finish(deadline - time.monotonic()):
            log.warning("Stopped before some Slack requests were answered", count=unanswered)
        await self._background.finish(_FINISH_BACKGROUND_SECONDS)

    async def _started(self) -> bool:
        """PORT can be listening before the start has succeeded or failed."""
        await self._start_settled.wait()
        return self._has_started

    async def _answer(self, interaction: Interaction) -> None:
        if await self._started():
            await self._requests.answer(interaction)

    async def _show_home(self, team: str, member: str) -> None:
        if await self._started():
            await self._requests.show_home(team, member)

    async def _uninstalled(self, team: str, at: float) -> None:
        if await self._started():
            await self._workspaces.uninstalled(team, at)

    async def _serve_event(self, request: web.Request) -> web.Response:
        try:
            await request.read()
        except ConnectionError:
            raise web.HTTPBadRequest(text="The request was cut short.") from None
        if self._stopping:
            raise web.HTTPServiceUnavailable(text="The bot is not serving Slack just now.")
        try:
            event = await to_bolt_request(request)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):  # Bolt parses, then verifies
            raise web.HTTPBadRequest(text="This is not a request from Slack.") from None
        return await to_aiohttp_response(await self._app.async_dispatch(event))

    async def _serve_install(self, request: web.Request) -> web.Response:
        if not await self._started() or self._stopping:
            raise web.HTTPServiceUnavailable(text="The bot is not serving Slack just now.")
        return await self._under_way.start(self._install_flow.serve(request))

    async def _serve_picture(self, request: web.Request) -> web.Response:
        unavailable = web.HTTPServiceUnavailable(text="The picture cannot be drawn now.")
        if not (self._pictures and await self._started()):
            raise unavailable
        picture = self._pictures.picture(**request.match_info, other_secrets=self._workspaces.tokens())
        if picture is None:
            raise web.HTTPNotFound
        if (png := await self._core.draw(picture)) is None:
            raise unavailable
        return web.Response(body=png, content_type="image/png", headers=_CACHE_FOR_EVER)
