"""Finds the deadlines that are due in the store, and fires them. Any number of processes may: only one commits."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Protocol

import structlog

from bot.chat.backoff import pause_after
from bot.records import Timer
from bot.service.core.context import Context, Runtime, Work
from bot.service.core.metrics import Metrics
from bot.service.core.workers import in_background
from bot.store.interface import Change, Due, StoreDown

log = structlog.get_logger()

LOOK_EVERY = 1.0
LONGEST_PAUSE = 3.0  # while the store fails
LATE = 5
AT_ONCE = 100
MOST_TASKS = 2000  # those that have committed and wait on the platform included
RETRY_FAILED = 60

TimerHandler = Callable[[Context, Any], Awaitable[None]]  # takes the record too


class Steps(Protocol):
    """What the timers need of the service."""

    def queues_to_sweep(self) -> Sequence[str]: ...

    async def catch_up(self) -> None: ...

    async def commit(self, community: str, work: Work, *keys: str) -> Context: ...

    async def follow_up(self, context: Context) -> None: ...


class Timers:
    def __init__(
        self, platform: str, runtime: Runtime, metrics: Metrics, handlers: Mapping[Timer, TimerHandler], steps: Steps
    ) -> None:
        self._platform = platform
        self._runtime = runtime
        self._metrics = metrics
        self._handlers = handlers
        self._steps = steps
        self._failures = 0  # of the store, since a timer last got through
        self._uncommitted: set[Due] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        while not self._stopping.is_set():
            try:
                pause = LOOK_EVERY / 10 if await self._look() else LOOK_EVERY
            except StoreDown as down:
                self._note_failure(down)
            if self._failures:
                pause = pause_after(self._failures, first=LOOK_EVERY, longest=LONGEST_PAUSE)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), pause)
        await self._finish()

    def stop(self) -> None:
        self._stopping.set()

    async def fire_due(self) -> None:
        """Fire whatever is due now, and wait for it."""
        backlog = True
        while backlog:
            await self._steps.catch_up()
            backlog = await self._sweep()
            await self._finish()
            backlog = backlog and not self._failures

    async def _finish(self) -> None:
        await asyncio.gather(*self._tasks)

    def _note_failure(self, down: StoreDown) -> None:
        if not self._failures:  # said once for each outage
            log.warning("timers wait for the store", cause=str(down))
        self._failures += 1

    async def _look(self) -> bool:
        """A sweep asks after every queue, so it is made only if something is due, or to see an outage end."""
        await self._steps.catch_up()
        store, queues = self._runtime.store, self._steps.queues_to_sweep()
        if self._failures or await store.next_deadline(queues) <= self._runtime.clock():
            return await self._sweep()
        return False

    async def _sweep(self) -> bool:
        """Start on what is due, each as a task, so that one slow edit holds up no other. True if more is waiting."""
        most = 1 if self._failures else AT_ONCE  # one is enough to learn whether the store takes commits again
        found = await self._runtime.store.due(self._steps.queues_to_sweep(), self._runtime.clock(), most)
        if not found:
            self._failures = 0
        for due in found:
            if due not in self._uncommitted and len(self._uncommitted) < AT_ONCE and len(self._tasks) < MOST_TASKS:
                self._uncommitted.add(due)
                self._tasks.add(task := asyncio.create_task(self._fire(due)))
                task.add_done_callback(self._tasks.discard)
        return len(found) == most

    async def _fire(self, due: Due) -> None:
        try:
            with in_background():
                await self._steps.follow_up(await self._commit(due))
        except StoreDown as down:  # it is still due, for a later sweep
            self._note_failure(down)
            self._metrics.errors.labels(self._platform, "store").inc()
        except Exception:
            log.exception("timer failed", community=due.community, record=due.key)
            self._metrics.errors.labels(self._platform, "timer").inc()
            with suppress(StoreDown):
                await self._requeue(due, self._runtime.clock() + RETRY_FAILED)

    async def _commit(self, due: Due) -> Context:
        missing = late = False

        async def work(context: Context) -> None:
            nonlocal missing, late
            context.even_if_full = True  # timers bring games to an end and delete them, which is how a store drains
            record = await context.get_key(due.key)
            missing, late = record is None, False
            for timer, deadline in record.timers.items() if record else ():
                if 0 < deadline <= context.now:
                    late = context.now - deadline > LATE
                    await self._handlers[timer](context, record)
                    return

        try:
            context = await self._steps.commit(due.community, work, due.key)
        finally:
            self._uncommitted.remove(due)  # its next deadline must not wait for a slow edit
        if missing:
            await self._requeue(due, None)
        self._failures = 0
        self._metrics.late_timers.labels(self._platform).inc(late)
        return context

    async def _requeue(self, due: Due, deadline: float | None) -> None:
        """Move a record that cannot be fired out of the others' way, leaving its bytes as they are."""
        store = self._runtime.store
        [data] = await store.read(due.community, [due.key])
        await store.commit(due.community, [Change(due.key, data, data, {due.queue: deadline})], even_if_full=True)
