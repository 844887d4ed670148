"""Calls to Slack, whose every failure becomes `RetryLater` or `Refused`.

Nothing is sent twice here: the library's retry handlers would put an old board over a newer one. The library's
errors are dropped, not chained, because they can quote a response URL.
"""

import logging
from collections.abc import Callable, Mapping
from typing import Any

import aiohttp
import msgspec
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat import RetryLater, Undeliverable

Json = dict[str, Any]

# Below ERROR, Slack's libraries log whole payloads, response URLs included.
LIBRARY_LOG = logging.getLogger("adapters.slack.library")
LIBRARY_LOG.setLevel(logging.ERROR)

# Slack says these only of a token that once worked. A mistyped one gets invalid_auth.
REVOKED_TOKEN_ERRORS = {"account_inactive", "token_revoked"}
DEAD_TOKEN_ERRORS = {*REVOKED_TOKEN_ERRORS, "invalid_auth"}
_PARTLY_DONE_ERRORS = {"internal_error", "fatal_error"}
_PASSING_ERRORS = {
    "ratelimited",
    "rate_limited",
    "service_unavailable",
    "request_timeout",
    "team_added_to_org",
    "org_login_required",
}
_JSON = {"Content-Type": "application/json;charset=utf-8"}


class Refused(Undeliverable):
    def __init__(self, error: str) -> None:
        super().__init__(f"Slack answered {error}")
        self.error = error


class OutcomeUnknown(RetryLater):
    """The call failed, but may have taken effect all the same."""


class ResponseUrlError(OutcomeUnknown):
    """A response URL's 500, which is also how it is reported to answer blocks that it rejects."""


def open_session() -> aiohttp.ClientSession:
    """One pool of connections for every token and response URL; a session for each call costs far more CPU.

    The pool has no limit, or one slow workspace could take all of it.
    """
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(total=10)
    return aiohttp.ClientSession(connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar())


class SlackApi:
    """Slack, as one token reaches it."""

    def __init__(self, session: aiohttp.ClientSession, api_url: str, token: str) -> None:
        self._session = session
        self.client = AsyncWebClient(token or None, api_url, session=session, retry_handlers=[], logger=LIBRARY_LOG)
        self.scopes: list[str] | None = None  # until Slack has listed them
        self.on_dead_token: Callable[[], None] = lambda: None

    async def call(self, method: str, **arguments: Any) -> AsyncSlackResponse:
        """Call a method of the Web API, with the arguments of `AsyncWebClient.api_call`."""
        if self._session.closed:  # the library would open one of its own
            raise RetryLater
        try:
            return await self.client.api_call(method, **arguments)
        except SlackApiError as failure:
            answer = failure.response
            if not isinstance(answer, AsyncSlackResponse):  # a body that is not the JSON that it claims to be
                raise _failure(answer.status, "", answer.headers) from None
            error = answer.data.get("error", "") if isinstance(answer.data, dict) else ""
            if error in DEAD_TOKEN_ERRORS:
                self.on_dead_token()
            raise _failure(answer.status_code, error, answer.headers) from None
        except (aiohttp.ClientError, TimeoutError) as failure:
            raise _network_failure(failure) from None

    async def respond(self, url: str, body: Json) -> None:
        """Send `body` to a response URL."""
        if self._session.closed:
            raise RetryLater
        data = msgspec.json.encode(body)
        try:
            async with self._session.post(url, data=data, headers=_JSON, proxy=self.client.proxy) as answer:
                error = _error_in(await answer.read())
        except (aiohttp.ClientError, TimeoutError) as failure:
            raise _network_failure(failure) from None
        if answer.status == 500:
            raise ResponseUrlError
        if answer.status != 200 or error:
            raise _failure(answer.status, error or f"HTTP {answer.status}", answer.headers)

    async def upload(self, url: str, file: bytes) -> None:
        try:
            async with self._session.post(url, data=file, proxy=self.client.proxy) as answer:
                await answer.read()
        except (aiohttp.ClientError, TimeoutError) as failure:
            raise _network_failure(failure) from None
        if answer.status != 200:
            raise _failure(answer.status, f"HTTP {answer.status}", answer.headers)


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
    """With no `error`, it is not Slack's API speaking, but something in front of it."""
    retry_after = headers.get("Retry-After", "")
    seconds = int(retry_after) if retry_after.isdecimal() else 1
    if status in (429, 503) or error in _PASSING_ERRORS:
        return RetryLater(seconds)
    if status >= 500 or error in _PARTLY_DONE_ERRORS or not error:
        return OutcomeUnknown(seconds)
    return Refused(error)


def _network_failure(failure: Exception) -> RetryLater:
    return RetryLater() if isinstance(failure, aiohttp.ClientConnectorError) else OutcomeUnknown()
