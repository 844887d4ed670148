"""Runs discord.py's requests: within a time limit, and with its errors turned into the core's."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.chat import RetryLater, Undeliverable

T = TypeVar("T")

SEND_SECONDS = 12.0
LONGEST_WAIT = 30.0  # on a rate limit, by the library; it takes no lower figure
REFUSED_TOKEN_SECONDS, OLD_MESSAGE_SECONDS = 60.0, 10.0

_TOO_MANY_EDITS = 30046
_last_try_at: ContextVar[float] = ContextVar("last_try_at", default=float("inf"))


class Refused(Undeliverable):
    def __init__(self, status: int, code: int = 0, reason: str = "") -> None:
        super().__init__(f"Discord answered {status}, code {code}: {reason}")
        self.status, self.code = status, code


class TokenRefused(RetryLater):
    """What was being sent is not at fault, and can go out once the token is mended."""


class Sender:
    """The library waits out a 429 or a 5xx and sends again. After `seconds` in all, the core is told to retry later."""

    def __init__(self, seconds: float = SEND_SECONDS) -> None:
        self._seconds = seconds
        self._token_refused_until = 0.0
        self._under_way: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def send(self, method: Callable[..., Awaitable[T]], *args: Any, **parts: Any) -> T:
        """A request with an interaction's token."""
        return await _within(self._seconds, partial(method, *args, **parts))

    async def send_as_bot(self, method: Callable[..., Awaitable[T]], *args: Any, **parts: Any) -> T:
        """A late one is left to wake and be stopped by `tracing`.

        Cancelled in its wait on a global rate limit, it would leave the library holding every later request for ever.
        """
        if self._closed:
            raise RetryLater
        if time.monotonic() < self._token_refused_until:
            raise TokenRefused(REFUSED_TOKEN_SECONDS)
        task = asyncio.create_task(self._run_as_bot(partial(method, *args, **parts)))
        self._under_way.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task], timeout=self._seconds)
        if not task.done() or task.cancelled():
            raise RetryLater
        return task.result()

    async def aclose(self) -> None:
        self._closed = True
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)

    async def _run_as_bot(self, request: Callable[[], Awaitable[T]]) -> T:
        # The second half is for the answer, and for the library's pause after the last request that a limit allows.
        _last_try_at.set(time.monotonic() + self._seconds / 2)
        try:
            return await _within(self._seconds + LONGEST_WAIT, request)
        except Refused as refusal:
            if refusal.status != 401:
                raise
        self._token_refused_until = time.monotonic() + REFUSED_TOKEN_SECONDS  # many refusals get the host banned
        raise TokenRefused(REFUSED_TOKEN_SECONDS)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._under_way.discard(task)
        if not task.cancelled():
            task.exception()  # nobody else looks at that of a late one


def tracing() -> aiohttp.TraceConfig:
    """For every client whose requests a sender runs."""
    config = aiohttp.TraceConfig()
    config.on_request_start.append(_stop_late_try)
    config.on_request_end.append(_stop_wait_to_acknowledge)
    return config


async def _stop_late_try(*_: object) -> None:
    if time.monotonic() > _last_try_at.get():
        raise RetryLater


async def _stop_wait_to_acknowledge(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
    """The library would sleep through an interaction's three seconds, and let no deferral past."""
    if _is_busy(end.response.status) and end.url.path.endswith("/callback"):
        end.response.release()
        raise RetryLater(_retry_after(end.response))


async def _within(seconds: float, request: Callable[[], Awaitable[T]]) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await request()
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise _translate(error) from None  # the cause may quote the address, which may hold a token


def _translate(error: BaseException) -> RetryLater | Refused:
    match error:
        case discord.LoginFailure() | discord.GatewayNotFound() if error.__cause__:
            return _translate(error.__cause__)
        case discord.RateLimited():
            return RetryLater(error.retry_after)
        case discord.HTTPException() if error.code == _TOO_MANY_EDITS:
            return RetryLater(OLD_MESSAGE_SECONDS)
        case discord.HTTPException() if _is_busy(error.status):
            return RetryLater(_retry_after(error.response))
        case discord.HTTPException():
            return Refused(error.status, error.code, error.text[:200])  # it may be a proxy's whole page
    return RetryLater()


def _is_busy(status: int) -> bool:
    return status == 429 or status >= 500


def _retry_after(response: aiohttp.ClientResponse) -> float:
    try:
        return float(response.headers["Retry-After"])
    except (KeyError, ValueError):
        return 1.0
