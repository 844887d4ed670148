"""Discord's HTTP API, one attempt at a time.

discord.py's own client answers a 429 or a 5xx by sleeping and sending the same body again, which would put an old
board over a newer one. Here they raise `RetryLater`, and the caller decides what is still worth sending.
"""

import time
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

import aiohttp
import msgspec

from adapters.discord.layout import Json
from adapters.discord.settings import Settings
from bot.chat import RetryLater, Undeliverable

PICTURE_NAME = "table.png"
REQUESTS_PER_SECOND = 50  # with the bot's token; answers to interactions are exempt
TIMEOUT_SECONDS = 10
REFUSED_TOKEN_SECONDS = 60.0
OLD_MESSAGE_SECONDS = 10.0

_TOO_MANY_EDITS = 30046
_EVERYWHERE = ""


class Refused(Undeliverable):
    def __init__(self, status: int, code: int = 0, reason: str = "") -> None:
        super().__init__(f"Discord answered {status}, code {code}: {reason}")
        self.status, self.code = status, code


class TokenRefused(RetryLater):
    """What was being sent is not at fault, and can go out once the token is mended."""


class _Problem(msgspec.Struct):
    code: int = 0
    message: str = ""
    retry_after: float = 0.0
    everywhere: bool = msgspec.field(default=False, name="global")


class Pace:
    """Holds back the requests that Discord would refuse: too many refusals get the host's address banned."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._holds: dict[str, float] = {}  # by route, until when
        self._second_ends = 0.0
        self._sent = 0

    def admit(self, route: str) -> None:
        now = self._clock()
        if now >= self._second_ends:
            self._second_ends, self._sent = now + 1, 0
            self._holds = {held: until for held, until in self._holds.items() if until > now}
        spent = self._second_ends if self._sent >= REQUESTS_PER_SECOND else 0
        until = max(spent, self._holds.get(route, 0), self._holds.get(_EVERYWHERE, 0))
        if until > now:
            raise RetryLater(until - now)
        self._sent += 1

    def hold(self, route: str, seconds: float) -> None:
        self._holds[route] = self._clock() + seconds


class Rest:
    """Usable inside `async with`; outside it, every request is to be retried later."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.api_url
        self._authorization = {"Authorization": f"Bot {settings.token}"}
        self._pace = Pace()
        self._session: aiohttp.ClientSession | None = None

    async def __aenter__(self) -> "Rest":
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),  # an acknowledgement must never queue behind slow edits
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": f"DiscordBot (warbot, {version('warbot')})"},
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def as_interaction(self, method: str, path: str, body: Json | None = None, png: bytes | None = None) -> Any:
        """A request whose path holds an interaction's token."""
        status, headers, raw = await self._exchange(method, path, body, png, {})
        if status >= 300:
            raise _error(status, headers, _problem(raw))
        return _decode(status, raw)

    async def as_bot(self, method: str, path: str, body: object = None, png: bytes | None = None) -> Any:
        route = method + "/".join(path.split("/")[:3])  # limits are by channel, not by message
        self._pace.admit(route)
        status, headers, raw = await self._exchange(method, path, body, png, self._authorization)
        if headers.get("X-RateLimit-Remaining") == "0":
            self._pace.hold(route, _seconds(headers, "X-RateLimit-Reset-After"))
        if status < 300:
            return _decode(status, raw)
        if status == 401:
            self._pace.hold(_EVERYWHERE, REFUSED_TOKEN_SECONDS)
            raise TokenRefused(REFUSED_TOKEN_SECONDS)
        problem = _problem(raw)
        error = _error(status, headers, problem)
        if isinstance(error, RetryLater) and status == 429:
            self._pace.hold(_EVERYWHERE if problem.everywhere else route, error.seconds)
        raise error

    async def _exchange(
        self, method: str, path: str, body: object, png: bytes | None, headers: Mapping[str, str]
    ) -> tuple[int, Mapping[str, str], bytes]:
        if not self._session:
            raise RetryLater
        try:
            async with self._session.request(
                method, self._url + path, data=_encode(body, png), headers=headers, allow_redirects=False
            ) as response:
                return response.status, response.headers, await response.read()
        except (aiohttp.ClientError, OSError):
            raise RetryLater from None  # the cause may quote the address, which may hold a token


def _encode(body: object, png: bytes | None) -> aiohttp.Payload | aiohttp.FormData | None:
    if body is None:
        return None
    encoded = msgspec.json.encode(body)
    if png is None:
        return aiohttp.BytesPayload(encoded, content_type="application/json")
    form = aiohttp.FormData(quote_fields=False)  # Discord wants the brackets as they are
    form.add_field("payload_json", encoded.decode(), content_type="application/json")
    form.add_field("files[0]", png, filename=PICTURE_NAME, content_type="image/png")
    return form


def _decode(status: int, raw: bytes) -> Any:
    try:
        return msgspec.json.decode(raw) if raw else None
    except msgspec.DecodeError:
        raise Refused(status, reason="the answer is not JSON") from None


def _problem(raw: bytes) -> _Problem:
    try:
        return msgspec.json.decode(raw, type=_Problem)
    except msgspec.DecodeError:  # a proxy's page, or Cloudflare's
        return _Problem()


def _error(status: int, headers: Mapping[str, str], problem: _Problem) -> RetryLater | Refused:
    if problem.code == _TOO_MANY_EDITS:
        return RetryLater(problem.retry_after or OLD_MESSAGE_SECONDS)
    if status == 429:
        return RetryLater(problem.retry_after or _seconds(headers, "Retry-After"))
    return RetryLater() if status >= 500 else Refused(status, problem.code, problem.message)


def _seconds(headers: Mapping[str, str], name: str) -> float:
    try:
        return float(headers[name])
    except (KeyError, ValueError):
        return 1.0
