"""Waiting on a busy platform."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.chat import RetryLater

PATIENCE = 5.0  # seconds that an answer to a member waits on a busy platform, in all


async def send_with_retries(send: Callable[[], Awaitable[str | None]], patience: float = PATIENCE) -> str:
    """Call `send` until the platform takes it, or would have us wait too long."""
    while True:
        try:
            return await send() or ""
        except RetryLater as busy:
            patience -= max(busy.seconds, 0.5)
            if patience < 0:
                raise
            await asyncio.sleep(busy.seconds)
