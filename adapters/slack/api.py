"""Calls to Slack, whose every failure becomes `RetryLater` or `Refused`.

Nothing is sent twice here: the library's retry handlers would put an old board over a newer one. The library's
errors are dropped, not chained, because they can quote a response URL.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp
import msgspec
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.slack.config import APP_TOKEN, BOT_TOKEN, REMEDIES, SlackConfig
from adapters.slack.manifest import SCOPES
from bot.chat import RetryLater, SettingError, Undeliverable

Json = dict[str, Any]

# Below ERROR, Slack's libraries log whole payloads, response URLs included.
LIBRARY_LOG = logging.getLogger("adapters.slack.library")
LIBRARY_LOG.setLevel(logging.ERROR)

_TIMEOUT = aiohttp.ClientTimeout(total=10)
_JSON = {"Content-Type": "application/json;charset=utf-8"}
_PASSING_ERRORS = {
    "ratelimited",
    "rate_limited",
    "internal_error",
    "fatal_error",
    "service_unavailable",
    "request_timeout",
}


class Refused(Undeliverable):
    def __init__(self, error: str) -> None:
        super().__init__(f"Slack answered {error}")
        self.error = error


class ServerError(RetryLater):
    """A response URL's 500, which is also how it is reported to answer blocks that it rejects."""


@dataclass(frozen=True, slots=True)
class Installation:
    team: str
    team_name: str
    bot: str
    missing_scopes: list[str] | None  # None when Slack did not list the scopes


class SlackApi:
    """One pool of connections for the Web API and all response URLs; a session for each call costs far more CPU."""

    def __init__(self, config: SlackConfig) -> None:
        self._config = config
        self._session = aiohttp.ClientSession(timeout=_TIMEOUT, cookie_jar=aiohttp.DummyCookieJar())
        self.client = AsyncWebClient(
            config.bot_token, config.api_url, session=self._session, retry_handlers=[], logger=LIBRARY_LOG
        )

    async def close(self) -> None:
        await self._session.close()

    async def installation(self) -> Installation:
        """Where the bot token is installed. Raises `SettingError` when it is refused."""
        answer = await self._with_token(BOT_TOKEN, self._config.bot_token, "auth.test")
        scopes = answer.headers.get("x-oauth-scopes")
        missing = None if scopes is None else [s for s in SCOPES if s not in scopes.replace(" ", "").split(",")]
        return Installation(answer["team_id"], answer["team"], answer["user_id"], missing)

    async def socket_url(self) -> str:
        """An address that opens one socket. Raises `SettingError` when the app token is refused."""
        answer = await self._with_token(APP_TOKEN, self._config.app_token, "apps.connections.open")
        return str(answer["url"])

    async def call(self, method: str, **arguments: Any) -> AsyncSlackResponse:
        """Call a method of the Web API, with the arguments of `AsyncWebClient.api_call`."""
        try:
            return await self.client.api_call(method, **arguments)
        except SlackApiError as error:
            answer = error.response
            if isinstance(answer, AsyncSlackResponse) and isinstance(answer.data, dict) and "error" in answer.data:
                raise _failure(answer.status_code, answer.data["error"], answer.headers) from None
            raise _retry(answer.headers) from None  # not Slack's API speaking, but something in front of it
        except (aiohttp.ClientError, TimeoutError):
            raise RetryLater from None

    async def respond(self, url: str, body: Json) -> None:
        """Send `body` to a response URL."""
        if self._session.closed:
            raise RetryLater
        data = msgspec.json.encode(body)
        try:
            async with self._session.post(url, data=data, headers=_JSON, proxy=self.client.proxy) as answer:
                error = _error_in(await answer.read())
        except (aiohttp.ClientError, TimeoutError):
            raise RetryLater from None
        if answer.status == 500:
            raise ServerError
        if answer.status != 200 or error:
            raise _failure(answer.status, error or f"HTTP {answer.status}", answer.headers)

    async def _with_token(self, name: str, token: str, method: str) -> AsyncSlackResponse:
        try:
            return await self.call(method, params={"token": token})
        except Refused as refusal:
            raise SettingError(f"Slack refused {name} ({refusal.error}). {REMEDIES[name]}") from None


def _error_in(answer: bytes) -> str:
    """A response URL names its error either in JSON or as the whole body."""
    if answer.startswith(b"{"):
        try:
            return str(msgspec.json.decode(answer).get("error", ""))
        except msgspec.DecodeError:
            return ""
    word = answer.decode(errors="replace").strip()
    return word if word != "ok" and word.isidentifier() else ""


def _failure(status: int, error: str, headers: Mapping[str, str]) -> RetryLater | Refused:
    return _retry(headers) if status == 429 or status >= 500 or error in _PASSING_ERRORS else Refused(error)


def _retry(headers: Mapping[str, str]) -> RetryLater:
    seconds = headers.get("Retry-After", "")
    return RetryLater(int(seconds)) if seconds.isdecimal() else RetryLater()
