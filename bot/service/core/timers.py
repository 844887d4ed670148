"""Fires the deadlines that wait in the store. Any number of processes may: only one's commit succeeds."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import structlog

from bot.records import Board, Match, Record, Removal, Tournament, Wager, queues
from bot.service.community import erasure
from bot.service.core.context import Context, Runtime
from bot.service.core.metrics import Metrics
from bot.service.play import casino, matches, tournaments
from bot.store.interface import Change, Due, StoreDown

log = structlog.get_logger()

SWEEP_EVERY = 1.0
LATE = 5
AT_ONCE = 100
MOST_TASKS = 2000  # those that have committed and wait on the platform included
RETRY_FAILED = 60

_ON_DEADLINE: Mapping[type[Record], Callable[[Context, Any], Awaitable[None]]] = {
    Match: matches.on_deadline,
    Tournament: tournaments.on_deadline,
    Wager: casino.on_deadline,
    Removal: erasure.on_deadline,
}


class Timers:
    def __init__(self, platform: str, runtime: Runtime, metrics: Metrics) -> None:
        self._platform = platform
        self._runtime = runtime
        self._metrics = metrics
        self._uncommitted: set[Due] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        down = False
        while not self._stopping.is_set():
            try:
                backlog = self._runtime.adapter.ready and await self._sweep()
                down = False
            except StoreDown as error:
                if not down:  # said once for each outage
                    log.warning("timers wait for the store", cause=str(error))
                backlog, down = False, True
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), SWEEP_EVERY / 10 if backlog else SWEEP_EVERY)
        await self._finish()

    def stop(self) -> None:
        self._stopping.set()

    async def fire_due(self) -> None:
        """Fire whatever is due now, and wait for it."""
        backlog = True
        while backlog:
            backlog = await self._sweep()
            await self._finish()

    async def _finish(self) -> None:
        await asyncio.gather(*self._tasks)

    async def _sweep(self) -> bool:
        """Start on what is due, each as a task, so that one slow edit holds up no other. True if more is waiting."""
        await self._runtime.painter.catch_up()
        found = await self._runtime.store.due(queues(self._platform), self._runtime.clock(), AT_ONCE)
        for due in found:
            if due not in self._uncommitted and len(self._uncommitted) < AT_ONCE and len(self._tasks) < MOST_TASKS:
                self._uncommitted.add(due)
                self._tasks.add(task := asyncio.create_task(self._fire(due)))
                task.add_done_callback(self._tasks.discard)
        return len(found) == AT_ONCE

    async def _fire(self, due: Due) -> None:
        try:
            await self._runtime.paint(due.community, await self._commit(due))
        except StoreDown:  # it is still due, for a later sweep
            self._metrics.errors.labels(self._platform, "store").inc()
        except Exception:
            log.exception("timer failed", community=due.community, record=due.key)
            self._metrics.errors.labels(self._platform, "timer").inc()
            with suppress(StoreDown):
                await self._requeue(due, self._runtime.clock() + RETRY_FAILED)

    async def _commit(self, due: Due) -> list[Board]:
        missing = late = False

        async def work(context: Context) -> None:
            nonlocal missing, late
            record = await context.get_key(due.key)
            missing, late = record is None, False
            if record and record.due and record.due <= context.now:
                late = context.now - record.due > LATE
                await _ring(context, record)

        try:
            shown = await self._runtime.commit(due.community, work, due.key)
        finally:
            self._uncommitted.remove(due)  # its next deadline must not wait for a slow edit
        if missing:
            await self._requeue(due, None)
        self._metrics.late_timers.labels(self._platform).inc(late)
        return shown

    async def _requeue(self, due: Due, deadline: float | None) -> None:
        """Move a record that cannot be fired out of the others' way, leaving its bytes as they are."""
        store = self._runtime.store
        [data] = await store.read(due.community, [due.key])
        await store.commit(due.community, [Change(due.key, data, data, {due.queue: deadline})])


async def _ring(context: Context, record: Record) -> None:
    if isinstance(record, Board):
        if not record.deadline or record.deadline > context.now:  # only its repaint is due
            context.show(record)
            return
        if record.is_over:  # it has been kept long enough
            context.delete(record.key)
            return
    await _ON_DEADLINE[type(record)](context, record)
