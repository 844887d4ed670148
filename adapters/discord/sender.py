"""Runs discord.py's requests: within a time limit, never into a ban, and with its errors turned into the core's."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
import structlog

from adapters.discord.errors import AddressBanned, Refused, TokenRefused, is_ban, is_busy, retry_after, translate
from adapters.discord.timing import REAL_TIME
from bot.chat import RetryLater

log = structlog.get_logger()

T = TypeVar("T")

LONGEST_WAIT = 30.0  # on a rate limit, by the library; it takes no lower figure
REFUSED_TOKEN_SECONDS = 60.0

_last_try_at: ContextVar[float] = ContextVar("last_try_at", default=float("inf"))


class Sender:
    """The library waits out a 429 or a 5xx and sends again. After `seconds` in all, the core is told to retry later."""

    def __init__(self, seconds: float = REAL_TIME.send) -> None:
        self._seconds = seconds
        self._token_refused_until = 0.0
        self._banned_until = 0.0
        self._under_way: set[asyncio.Task[Any]] = set()
        self._closed = False

    @property
    def banned(self) -> bool:
        return time.monotonic() < self._banned_until

    async def send(self, method: Callable[..., Awaitable[T]], *args: Any, **parts: Any) -> T:
        """A request with an interaction's token."""
        return await self._within(self._seconds, partial(method, *args, **parts))

    async def send_as_bot(self, method: Callable[..., Awaitable[T]], *args: Any, **parts: Any) -> T:
        """A late one is left to wake and be stopped by `retry_limits`.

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
            return await self._within(self._seconds + LONGEST_WAIT, request)
        except Refused as refusal:
            if refusal.status != 401:
                raise
        self._token_refused_until = time.monotonic() + REFUSED_TOKEN_SECONDS  # many refusals get the host banned
        raise TokenRefused(REFUSED_TOKEN_SECONDS)

    async def _within(self, seconds: float, request: Callable[[], Awaitable[T]]) -> T:
        if self.banned:
            raise AddressBanned(self._banned_until - time.monotonic())
        try:
            async with asyncio.timeout(seconds):
                return await request()
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            failure = translate(error)
            if isinstance(failure, AddressBanned) and not self.banned:
                self._banned_until = time.monotonic() + failure.seconds
                log.error("Discord has banned this host's address; sending nothing meanwhile", seconds=failure.seconds)
            raise failure from None  # the cause may quote the address, which may hold a token

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._under_way.discard(task)
        if not task.cancelled():
            task.exception()  # nobody else looks at that of a late one


def retry_limits() -> aiohttp.TraceConfig:
    """For every client whose requests a sender runs.

    discord.py tries each request five times, and has no option to try less. Only these hooks run between its tries.
    """
    hooks = aiohttp.TraceConfig()
    hooks.on_request_start.append(_stop_late_try)
    hooks.on_request_end.append(_stop_wait_to_acknowledge)
    return hooks


async def _stop_late_try(*_: object) -> None:
    """A board that was given up on would land on top of a newer one."""
    if time.monotonic() > _last_try_at.get():
        raise RetryLater


async def _stop_wait_to_acknowledge(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
    """The library would sleep through an interaction's three seconds, and let no deferral past."""
    response = end.response
    if is_busy(response.status) and not is_ban(response) and end.url.path.endswith("/callback"):
        response.release()
        raise RetryLater(retry_after(response.headers))
