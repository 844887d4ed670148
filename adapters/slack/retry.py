"""Trying again, for what the adapter cannot go on without."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from bot.chat import RetryLater
from bot.chat.backoff import pause_after

log = structlog.get_logger()
T = TypeVar("T")


async def retry_until_done(attempt: Callable[[], Awaitable[T]], purpose: str) -> T:
    """The first result of `attempt` that is not `RetryLater`, with longer pauses as it keeps failing."""
    failures = 0
    while True:
        try:
            return await attempt()
        except RetryLater as busy:
            failures += 1
            pause = pause_after(failures, first=1, longest=15, at_least=busy.seconds)
        log.warning(f"Could not {purpose}; trying again", seconds=round(pause, 1))
        await asyncio.sleep(pause)


async def retry_store(attempt: Callable[[], Awaitable[T]], purpose: str) -> T:
    """The same for a use of the store, whose errors an adapter cannot tell apart."""

    async def guarded() -> T:
        try:
            return await attempt()
        except Exception as error:
            log.warning("The store failed", error=repr(error))
            raise RetryLater from error

    return await retry_until_done(guarded, purpose)
