"""Brings each message up to the newest state of its record.

Edits can land in any order, and come from any process. So whoever sends one looks at the store afterwards, and
sends again if the record has moved on: the last edit to land is then always followed by a check. Where no press
would mend a missed edit, the record carries `repaint_at` until that check, and the timers finish the job if this
process cannot. What was sent stays sent when the store is down, so its bookkeeping waits here for `catch_up`.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

import structlog

from bot.chat import ChatAdapter, RetryLater, Undeliverable, View
from bot.records import Board, NewerFormat
from bot.service.core.transaction import Transaction, transact
from bot.store.interface import Store, StoreDown
from bot.views.notices import moved
from bot.views.render import render

log = structlog.get_logger()

PATIENCE = 5.0  # seconds that an answer to a member waits on a busy platform, in all
MOST_FAILED_PAINTS = 12  # with the wait doubling, over two hours of trying

Amendment = Callable[[Board], None]


@dataclass(slots=True)
class _MessageQueue:
    """One message's queue in this process."""

    newest: Board
    painters: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def offer(self, record: Board) -> None:
        if record.revision >= self.newest.revision:
            self.newest = record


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


class Painter:
    def __init__(self, adapter: ChatAdapter, store: Store, clock: Callable[[], float]) -> None:
        self._adapter = adapter
        self._store = store
        self._clock = clock
        self._queues: dict[tuple[str, str], _MessageQueue] = {}
        self._unrecorded: list[tuple[str, Board, Amendment | None]] = []

    async def update(self, community: str, record: Board, update: Callable[[View], Awaitable[None]]) -> None:
        """Repaint a message through the press on it."""
        async with self._turn(community, record) as queue:
            await self._paint(community, queue, lambda newest: update(render(newest)), PATIENCE)

    async def edit(self, community: str, record: Board, patience: float = 0) -> bool:
        """Repaint a message through its stored handle. False when the platform allows no edit just now."""
        async with self._turn(community, record) as queue:
            await self._learn_handle(community, queue)
            return await self._paint(community, queue, self._edit, patience)

    async def post(self, community: str, record: Board, post: Callable[[View], Awaitable[str]]) -> None:
        """Post a record's message, retiring any that it had. Raise if it cannot be posted."""
        async with self._turn(community, record) as queue:
            old = await self._post(community, queue, post, PATIENCE)
        await self._retire(community, queue.newest, old)

    async def post_or_edit(self, community: str, record: Board) -> None:
        """Show a record that no request opened, whose message may be yet to post."""
        old = ""
        async with self._turn(community, record) as queue:
            await self._learn_handle(community, queue)
            if queue.newest.handle:
                await self._paint(community, queue, self._edit, 0)
                return
            try:
                old = await self._post(community, queue, lambda view: self._adapter.post(record.channel, view), 0)
            except RetryLater as busy:
                await self._follow_up(community, queue.newest, partial(self._put_off, busy))
            except Undeliverable as error:
                log.warning("board not posted", record=record.key, cause=str(error))
                await self._follow_up(community, queue.newest, _settle)
        await self._retire(community, queue.newest, old)

    async def catch_up(self) -> None:
        """Store what an outage kept out of the store, and have the timers repaint those messages."""

        def amend_and_repaint(amend: Amendment | None, stored: Board) -> None:
            if amend:
                amend(stored)
            stored.repaint_at = math.floor(self._clock())

        while self._unrecorded:
            community, record, amend = self._unrecorded[0]
            with suppress(NewerFormat):  # a later version has taken it over
                await self._amend(community, record, partial(amend_and_repaint, amend))
            del self._unrecorded[0]

    @asynccontextmanager
    async def _turn(self, community: str, record: Board) -> AsyncIterator[_MessageQueue]:
        place = community, record.key
        queue = self._queues.get(place) or self._queues.setdefault(place, _MessageQueue(record))
        queue.offer(record)
        queue.painters += 1
        try:
            async with queue.lock:
                yield queue
        finally:
            queue.painters -= 1
            if not queue.painters:
                del self._queues[place]

    async def _edit(self, record: Board) -> None:
        if not record.handle:
            raise Undeliverable("its message is not known")
        await self._adapter.edit(record.handle, render(record))

    async def _retire(self, community: str, record: Board, handle: str) -> None:
        if not handle:
            return
        async with self._turn(community, record):  # behind the presses that were made on it meanwhile
            try:
                await send_with_retries(partial(self._adapter.edit, handle, moved()))
            except (Undeliverable, RetryLater) as error:  # a press on it is still answered rightly
                log.info("old board not retired", record=record.key, cause=str(error))

    async def _post(
        self, community: str, queue: _MessageQueue, post: Callable[[View], Awaitable[str]], patience: float
    ) -> str:
        """Return the handle of the message that the new one replaces, if any."""
        posted, message_of = queue.newest, self._adapter.message_of
        handle = await send_with_retries(lambda: post(render(posted)), patience)
        old, new = posted.handle, message_of(handle)

        def adopt(stored: Board) -> None:
            nonlocal old
            # A quick press on the new message may have brought a fresher handle. Any other is of a message to retire.
            is_new = message_of(stored.handle) == new if new and stored.handle else not posted.handle
            if not stored.handle:
                stored.handle = handle
            elif not is_new:
                old, stored.handle, stored.retired = stored.handle, handle, message_of(stored.handle)
            stored.pings = []
            if stored.revision == posted.revision:
                _settle(stored)

        if stored := await self._follow_up(community, posted, adopt):
            queue.offer(stored)
            if stored.revision != posted.revision:
                await self._paint(community, queue, self._edit, patience)
        return old

    async def _paint(
        self, community: str, queue: _MessageQueue, send: Callable[[Board], Awaitable[None]], patience: float
    ) -> bool:
        sent = queue.newest

        async def send_newest() -> None:
            nonlocal sent
            sent = queue.newest
            await send(sent)

        def settle_if_sent(stored: Board) -> None:
            if stored.revision == sent.revision:
                _settle(stored)

        while True:
            try:
                await send_with_retries(send_newest, patience)
            except RetryLater as busy:
                await self._follow_up(community, sent, partial(self._put_off, busy))
                return False
            except Undeliverable as error:
                log.info("board not edited", record=sent.key, cause=str(error))
                if sent.repaint_at:
                    await self._follow_up(community, sent, settle_if_sent)
                return False
            if queue.painters > 1 and queue.newest is not sent:  # the next in line sends the newest, and checks
                return True
            stored = await self._follow_up(community, sent, settle_if_sent if sent.repaint_at else None)
            if stored is None or stored.revision == sent.revision:
                return True
            queue.newest = stored

    async def _learn_handle(self, community: str, queue: _MessageQueue) -> None:
        if not queue.newest.handle and (stored := await self._read(community, queue.newest)):
            queue.offer(stored)

    async def _follow_up(self, community: str, record: Board, amend: Amendment | None) -> Board | None:
        """The stored record after a send, amended if need be. None if it is gone, or left for `catch_up`."""
        try:
            return await (self._amend(community, record, amend) if amend else self._read(community, record))
        except StoreDown:
            self._unrecorded.append((community, record, amend))
            return None

    async def _read(self, community: str, record: Board) -> Board | None:
        return await Transaction(self._store, community).peek(type(record), record.id)

    async def _amend(self, community: str, record: Board, amend: Amendment) -> Board | None:
        """Change a record's bookkeeping, in one round trip if it is still as given, and return it as stored."""
        guesses = [record.encode()]
        stored: Board | None = None

        async def work(transaction: Transaction) -> None:
            nonlocal stored
            if guesses:
                transaction.assume(record.key, guesses.pop())
            if stored := await transaction.get(type(record), record.id):
                amend(stored)
                transaction.put(stored)

        await transact(lambda: Transaction(self._store, community), work)
        return stored

    def _put_off(self, busy: RetryLater, record: Board) -> None:
        record.failed_paints += 1
        record.repaint_at = math.ceil(self._clock() + max(busy.seconds, 2 ** (record.failed_paints - 1)))
        if record.failed_paints > MOST_FAILED_PAINTS:
            log.warning("board given up", record=record.key)
            _settle(record)


def _settle(record: Board) -> None:
    record.repaint_at = record.failed_paints = 0
