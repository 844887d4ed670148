"""Work that goes on after the call that began it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def finish(self, seconds: float) -> int:
        """Wait for at most `seconds`, then cancel the rest and return how many those were."""
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        return sum(task.cancel() for task in self._running)
