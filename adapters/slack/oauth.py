"""The "Add to Slack" link and the page that it returns to, through Bolt's OAuth flow."""

import re
from collections.abc import Awaitable, Callable

import structlog
from aiohttp import web
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response
from slack_bolt.oauth.async_callback_options import AsyncCallbackOptions, AsyncFailureArgs, AsyncSuccessArgs
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore

from adapters.slack.api import LIBRARY_LOG, Refused, SlackApi
from adapters.slack.config import OAuthConfig, SlackConfig
from adapters.slack.encryption import Cipher
from adapters.slack.manifest import INSTALL_PATH, REDIRECT_PATH, SCOPES
from adapters.slack.tokens import exchange_code
from bot.chat import Core, translatable

log = structlog.get_logger()

STATE_SECONDS = 600

_INSTALLED = translatable("War is in your workspace. Type /war solo in any channel to play.")
_CANCELLED = translatable("War was not added. If you change your mind, start again here:")
_EXPIRED = translatable("War was not added: this link has expired, or began in another browser. Start again here:")
_REFUSED = translatable("War was not added: Slack did not confirm it. Start again here:")
_FAILED = translatable("War was not added: something is down just now. In a minute, start again here:")
_ORGANISATION = translatable(
    "War was not added: it keeps records for each workspace, so it cannot serve a whole organisation. "
    "Start again here, and pick one workspace:"
)
_ROTATING = translatable(
    "War was not added: its Slack app has token rotation on. Ask the bot's host to make one without, then try:"
)
_PAGES = {"invalid_browser": _EXPIRED, "invalid_state": _EXPIRED, "missing_code": _REFUSED, "invalid_code": _REFUSED}


class _Unsupported(Exception):
    """A kind of installation that the bot cannot serve. Its one argument is the page to show."""


class _States(AsyncOAuthStateStore):
    """A state proves its own age, so any process can check it, and a visit stores nothing."""

    def __init__(self, secret_key: str, clock: Callable[[], float]) -> None:
        self._cipher = Cipher(secret_key, "OAuth states")
        self._clock = clock

    async def async_issue(self, *_: object, **__: object) -> str:
        return self._cipher.encrypt(b"", self._clock())

    async def async_consume(self, state: str) -> bool:
        return self._cipher.decrypt(state, self._clock(), STATE_SECONDS) is not None


class InstallFlow(AsyncOAuthFlow):
    """Its pages are plain text, and hold nothing from the query."""

    def __init__(
        self,
        config: SlackConfig,
        oauth: OAuthConfig,
        core: Core,
        api: SlackApi,
        install: Callable[[str], Awaitable[None]],
        clock: Callable[[], float],
    ) -> None:
        self._oauth = oauth
        self._core = core
        self._api = api
        self._install = install
        self._public_url = config.public_url
        settings = AsyncOAuthSettings(
            client_id=oauth.client_id,
            client_secret=oauth.client_secret,
            scopes=SCOPES,
            user_scopes=(),
            redirect_uri=config.public_url + REDIRECT_PATH,
            authorization_url=config.api_url.removesuffix("api/") + "oauth/v2/authorize",
            install_page_rendering_enabled=False,
            installation_store=AsyncInstallationStore(),  # unused, but the default writes files
            state_store=_States(oauth.secret_key, clock),
            state_expiration_seconds=STATE_SECONDS,
            callback_options=AsyncCallbackOptions(self._succeeded, self._failed),
        )
        super().__init__(client=api.client, logger=LIBRARY_LOG, settings=settings)

    async def serve(self, request: web.Request) -> web.Response:
        visit = AsyncBoltRequest(body="", query=dict(request.query), headers=request.headers)  # type: ignore[arg-type]
        try:
            page = await (self.handle_installation if request.path == INSTALL_PATH else self.handle_callback)(visit)
        except _Unsupported as refusal:
            page = self._page(visit, 400, str(refusal))
        except Exception as error:  # Slack's, or any of the store's
            log.warning("A Slack installation failed", error=repr(error))
            page = self._page(visit, 503, _FAILED)
        response = await to_aiohttp_response(page)
        response.charset = "utf-8"
        response.headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})
        return response

    async def run_installation(self, code: str) -> Installation | None:
        """Bolt's own hides Slack's reason from the host unless it may log the code too."""
        try:
            answer = await exchange_code(self._api, self._oauth, code, self._public_url + REDIRECT_PATH)
        except Refused as refusal:
            log.warning("Slack refused an installation; if all fail, run `warbot doctor`", error=refusal.error)
            return None
        if answer.get("is_enterprise_install") or not answer.get("team"):
            raise _Unsupported(_ORGANISATION)
        if answer.get("refresh_token"):
            raise _Unsupported(_ROTATING)
        return Installation(user_id="", bot_token=answer["access_token"])

    async def store_installation(self, request: AsyncBoltRequest, installation: Installation) -> None:
        await self._install(str(installation.bot_token))

    async def _succeeded(self, args: AsyncSuccessArgs) -> BoltResponse:
        return self._page(args.request, 200, _INSTALLED)

    async def _failed(self, args: AsyncFailureArgs) -> BoltResponse:
        return self._page(args.request, args.suggested_status_code, _PAGES.get(args.reason, _CANCELLED))

    def _page(self, visit: AsyncBoltRequest, status: int, sentence: str) -> BoltResponse:
        locales = re.findall(r"(?:^|,)\s*([A-Za-z-]+)", ",".join(visit.headers.get("accept-language", ())))
        text = next(iter(self._core.translations(sentence, locales).values()), sentence)
        if sentence is not _INSTALLED:
            text += f"\n{self._public_url}{INSTALL_PATH}"
        return BoltResponse(status=status, body=text + "\n", headers={"Content-Type": "text/plain"})
