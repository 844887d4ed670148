"""Brings each message up to the newest state of its record. The whole protocol is here.

1. The commit that changes a board raises its `revision`, and sets `repaint_at` unless the next press would mend a
   lost edit anyway.
2. Edits can land in any order, and come from any process. So whoever sends one looks at the store afterwards, and
   sends again if the revision has moved on: the last edit to land is always followed by a check.
3. That check clears `repaint_at`. If it never comes, the timer of that name starts again at 1, in any process.
4. What was sent stays sent when the store is down, so its bookkeeping waits in this process for `catch_up`.
5. A process can die with an edit on its way, and never check. So a message's last words are sent twice, `REPEAT_AFTER`
   apart: a board's end (`repeat_at`), and an old board's notice that it has moved (`retiring`).
6. A message whose handle was lost cannot be edited. A press on it makes it the board, and retires the one before.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

import structlog

from bot.chat import ChatAdapter, Press, RetryLater, Undeliverable, View
from bot.chat.backoff import pause_after
from bot.records import Board, Contest, NewerFormat
from bot.service.core.context import Context, RequestContext
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.retries import PATIENCE, send_with_retries
from bot.service.delivery.spans import with_known_spans
from bot.store.interface import Store, StoreDown
from bot.views.language import speaking
from bot.views.notices import moved, thread_title
from bot.views.render import render

log = structlog.get_logger()

REPAINT_AFTER = 4  # seconds in which whoever stored a change is expected to show it
POST_AFTER = 15  # longer, since posting twice does harm
REPEAT_AFTER = 30  # twice as long as any adapter waits for an edit
MOST_FAILED_PAINTS = 12  # with the wait doubling, about an hour of trying
MOST_REFUSED_POSTS = 3

Amendment = Callable[[Board], None]


class Pressed(Enum):
    """Which message a request was made on."""

    BOARD = auto()
    RETIRED_BOARD = auto()
    NO_BOARD = auto()  # a command, a private message, or the board of another game


def pressed_message(context: RequestContext, adapter: ChatAdapter) -> Pressed:
    action, board = context.request.action, context.board
    if not (isinstance(action, Press) and action.handle and board and board.id == context.button.target):
        return Pressed.NO_BOARD
    return Pressed.RETIRED_BOARD if _is_retired(board, action.handle, adapter) else Pressed.BOARD


def _is_retired(board: Board, handle: str, adapter: ChatAdapter) -> bool:
    message = adapter.message_of(handle)
    return bool(message) and message in (board.retired, *map(adapter.message_of, board.retiring))


def _is_another_message(board: Board, handle: str, adapter: ChatAdapter) -> bool:
    """As far as the two handles tell."""
    own, other = board.handle and adapter.message_of(board.handle), adapter.message_of(handle)
    return bool(own and other) and own != other


def _retire_own_message(board: Board, adapter: ChatAdapter, now: float) -> None:
    board.retired = adapter.message_of(board.handle)
    board.retiring[board.handle] = math.ceil(now + REPEAT_AFTER)


def note_changes(context: Context) -> None:
    """The last thing before a commit."""
    for board in context.shown.values():
        board.revision += 1
        if not board.is_private:
            board.repaint_at = context.after(REPAINT_AFTER if board.handle else POST_AFTER)
        if not board.is_over:
            board.repeat_at = 0
        elif board.handle and not 0 < board.repeat_at <= context.now:  # else this is the repeat
            board.repeat_at = context.after(REPEAT_AFTER)


def note_request(context: RequestContext, adapter: ChatAdapter) -> None:
    """The same for a request. The newest press knows best how to edit its board."""
    action, board = context.request.action, context.board
    if not (pressed_message(context, adapter) is Pressed.BOARD and isinstance(action, Press) and board):
        note_changes(context)
        return
    if _is_another_message(board, action.handle, adapter):
        _retire_own_message(board, adapter, context.now)
    elif board.handle and board.key not in context.shown:  # a stale press commits nothing
        note_changes(context)
        return
    board.handle, board.pings = action.handle, []
    context.show(board)
    note_changes(context)
    if not board.is_over:  # should this edit be lost, the next press mends it
        _settle(board)


async def on_deadline(context: Context, board: Board) -> None:
    deadline = board.deadline  # a repaint is no reason to keep it longer
    context.show(board)
    board.deadline = deadline


@dataclass(slots=True)
class _MessageQueue:
    """The edits that wait for one message, in this process."""

    newest: Board
    painters: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def offer(self, record: Board) -> None:
        if record.revision >= self.newest.revision:
            self.newest = record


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
            await self._paint(community, queue, lambda newest: update(self._render(newest)), PATIENCE)

    async def edit(self, community: str, record: Board, patience: float = 0) -> bool:
        """Repaint a message through its stored handle. False when the platform allows no edit just now."""
        async with self._turn(community, record) as queue:
            await self._learn_handle(community, queue)
            return await self._paint(community, queue, partial(self._edit, community), patience)

    async def post(self, community: str, record: Board, post: Callable[[View], Awaitable[str]]) -> None:
        """Post a record's message, retiring any that it had. Raise if it cannot be posted."""
        async with self._turn(community, record) as queue:
            old = await self._post(community, queue, post, PATIENCE)
        await self._retire(community, queue.newest, old, PATIENCE)

    async def paint(self, community: str, records: Sequence[Board]) -> None:
        """Show records that no request is about."""
        if records := [record for record in records if not record.is_private]:
            await asyncio.gather(*(self._paint_unasked(community, record) for record in records))

    async def _paint_unasked(self, community: str, record: Board) -> None:
        for handle in [handle for handle, due in record.retiring.items() if due <= self._clock()]:
            busy = await self._retire(community, record, handle, 0)
            await self._follow_up(community, record, partial(self._note_retirement, handle, busy))
        await (self._post_or_edit if record.is_posted_by_bot else self.edit)(community, record)

    async def _post_or_edit(self, community: str, record: Board) -> None:
        old = ""
        async with self._turn(community, record) as queue:
            await self._learn_handle(community, queue)
            if queue.newest.handle:
                await self._paint(community, queue, partial(self._edit, community), 0)
                return
            try:
                old = await self._post(community, queue, partial(self._post_unasked, community, record), 0)
            except RetryLater as busy:
                await self._follow_up(community, queue.newest, partial(self._put_off, busy))
            except Undeliverable as error:
                log.warning("board not posted", record=record.key, cause=str(error))
                await self._follow_up(community, queue.newest, self._note_refused_post)
        await self._retire(community, queue.newest, old, PATIENCE)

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

    def _render(self, record: Board) -> View:
        with speaking(record.language):
            return with_known_spans(render(record), self._adapter)

    async def _adapter_of(self, community: str) -> ChatAdapter:
        return await self._adapter.for_community(community.partition(":")[2])

    async def _post_unasked(self, community: str, record: Board, view: View) -> str:
        adapter = await self._adapter_of(community)
        if record.posted_under:
            return await adapter.post_under(record.channel, record.posted_under, thread_title(record), view)
        return await adapter.post(record.channel, view)

    async def _edit(self, community: str, record: Board) -> None:
        if not record.handle:
            raise Undeliverable("its message is not known")
        await (await self._adapter_of(community)).edit(record.handle, self._render(record))

    async def _retire(self, community: str, record: Board, handle: str, patience: float) -> RetryLater | None:
        """Have an old message say that the board has moved. Return what put that off, if anything did."""
        if not handle:
            return None
        async with self._turn(community, record):  # behind the presses that were made on it meanwhile
            try:
                adapter = await self._adapter_of(community)
                await send_with_retries(partial(adapter.edit, handle, moved(record)), patience)
            except RetryLater as busy:
                return busy
            except Undeliverable as error:  # a press on it is still answered rightly
                log.info("old board not retired", record=record.key, cause=str(error))
        return None

    async def _post(
        self, community: str, queue: _MessageQueue, post: Callable[[View], Awaitable[str]], patience: float
    ) -> str:
        """Return the handle of the message that the new one replaces, if any."""
        posted, message_of = queue.newest, self._adapter.message_of
        handle = await send_with_retries(lambda: post(self._render(posted)), patience)
        old, new = posted.handle, message_of(handle)

        def adopt(stored: Board) -> None:
            nonlocal old
            # A quick press on the new message may have brought a fresher handle. Any other is of a message to retire.
            is_new = message_of(stored.handle) == new if new and stored.handle else not posted.handle
            if not stored.handle:
                stored.handle = handle
            elif not is_new and not _is_retired(stored, handle, self._adapter):
                _retire_own_message(stored, self._adapter, self._clock())
                old, stored.handle = stored.handle, handle
            stored.pings = []
            if stored.revision == posted.revision:
                _settle(stored)

        if stored := await self._follow_up(community, posted, adopt):
            queue.offer(stored)
            if stored.revision != posted.revision:
                await self._paint(community, queue, partial(self._edit, community), patience)
        return old

    async def _paint(
        self, community: str, queue: _MessageQueue, send: Callable[[Board], Awaitable[None]], patience: float
    ) -> bool:
        sent, began = queue.newest, self._clock()

        async def send_newest() -> None:
            nonlocal sent
            sent = queue.newest
            await send(sent)

        def settle_if_sent(stored: Board) -> None:
            if stored.revision == sent.revision:
                _settle(stored)
                if stored.repeat_at <= began:
                    stored.repeat_at = 0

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
            transaction.even_if_full = True  # or the message would be repainted for ever
            if guesses:
                transaction.assume(record.key, guesses.pop())
            if stored := await transaction.get(type(record), record.id):
                amend(stored)
                transaction.put(stored)

        await transact(lambda: Transaction(self._store, community), work)
        return stored

    def _put_off(self, busy: RetryLater, record: Board) -> None:
        if busy.seconds > 1:  # a rate limit is no failure, and says itself when it ends
            record.repaint_at = math.ceil(self._clock() + busy.seconds)
            return
        record.failed_paints += 1
        pause = pause_after(record.failed_paints, first=1, longest=3600, at_least=busy.seconds)
        record.repaint_at = math.ceil(self._clock() + pause)
        if record.failed_paints > MOST_FAILED_PAINTS:
            log.warning("board given up", record=record.key)
            _settle(record)
            record.repeat_at, record.retiring = 0, {}

    def _note_refused_post(self, record: Board) -> None:
        """A platform may not know whether it posted. A match is better posted twice than played out unseen."""
        if isinstance(record, Contest) and record.failed_paints < MOST_REFUSED_POSTS:
            self._put_off(RetryLater(), record)
        else:
            _settle(record)

    def _note_retirement(self, handle: str, busy: RetryLater | None, record: Board) -> None:
        if record.retiring.pop(handle, 0) and busy:
            record.retiring[handle] = math.ceil(self._clock() + max(busy.seconds, REPEAT_AFTER))


def _settle(record: Board) -> None:
    record.repaint_at = record.failed_paints = 0
