"""Trying again, for what the adapter cannot go on without."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from bot.chat import RetryLater

log = structlog.get_logger()
T = TypeVar("T")

_LONGEST_PAUSE_SECONDS = 15


async def retry_until_done(attempt: Callable[[], Awaitable[T]], purpose: str) -> T:
    """The first result of `attempt` that is not `RetryLater`, with longer pauses as it keeps failing."""
    pause = 0.0
    while True:
        try:
            return await attempt()
        except RetryLater as busy:
            pause = max(busy.seconds, min(2 * pause, _LONGEST_PAUSE_SECONDS))
        log.warning(f"Could not {purpose}; trying again", seconds=pause)
        await asyncio.sleep(pause)
