"""Reads and writes in one community that take effect together, or not at all."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TypeVar, cast

import structlog

from bot.records import DamagedCopy, DamagedRecord, Record, decode, kind_of
from bot.store.interface import PAGE, Change, Store, StoreDown

log = structlog.get_logger()

R = TypeVar("R", bound=Record)
T = TypeVar("T", bound="Transaction")

# Somebody wins every round, so even a whole lobby pressing at once gets through well within this.
ATTEMPTS = 100


class Outdated(Exception):
    """Raised by work which finds that what it read has changed since. It is done afresh."""


class CommitUnconfirmed(StoreDown):
    """The store failed during a commit, which may or may not have been applied."""


class Transaction:
    def __init__(self, store: Store, community: str) -> None:
        self.community = community
        self.platform = community.partition(":")[0]
        self.even_if_full = False  # for work that a full store needs in order to empty
        self._store = store
        self._stored: dict[str, bytes | None] = {}
        self._records: dict[str, Record | None] = {}
        self._indexes: dict[str, Mapping[str, int]] = {}  # each record's scores when it was read
        self._damaged: set[str] = set()
        self._relied_on: set[str] = set()
        self._written: dict[str, Record | None] = {}

    async def fetch(self, *keys: str) -> None:
        """Read several records in one round trip, ahead of `get` and `peek`."""
        if missing := [key for key in keys if key not in self._stored]:
            self._stored.update(zip(missing, await self._store.read(self.community, missing), strict=True))

    def assume(self, key: str, data: bytes) -> None:
        """Skip a read. If the guess is wrong, a commit that relies on it fails."""
        self._stored[key] = data

    async def peek(self, kind: type[R], id: str) -> R | None:
        """A record that may change before the commit without harm."""
        key = kind.key_of(id)
        if key not in self._records:
            await self.fetch(key)
            self._records[key] = self._decode(key)
        return cast("R | None", self._records[key])

    async def peek_afresh(self, kind: type[R], id: str) -> R | None:
        """A record as it is stored now, whatever this transaction has read or written."""
        return await Transaction(self._store, self.community).peek(kind, id)

    async def get(self, kind: type[R], id: str) -> R | None:
        """A record that must still be the same at the commit."""
        self._relied_on.add(kind.key_of(id))
        return await self.peek(kind, id)

    async def get_key(self, key: str) -> Record | None:
        return await self.get(kind_of(key), key.partition(":")[2])

    async def get_or_new(self, kind: type[R], id: str, **required: object) -> R:
        record = self._records[kind.key_of(id)] = await self.get(kind, id) or kind(id=id, **required)
        return record

    def is_damaged(self, key: str) -> bool:
        """Whether a record that was read as missing is there, but unreadable."""
        return key in self._damaged

    async def top(self, kind: type[R], index: str, count: int) -> list[R]:
        """The records with the highest scores, highest first."""
        keys = await self._store.top(self.community, index, count)
        await self.fetch(*keys)
        records = [await self.peek(kind, key.partition(":")[2]) for key in keys]
        return [record for record in records if record and index in record.scores]

    async def count_above(self, index: str, score: int) -> int:
        return await self._store.count_above(self.community, index, score)

    def scan(self) -> AsyncIterator[tuple[str, bytes]]:
        return self._store.scan(self.community)

    def put(self, record: Record) -> None:
        self._write(record.key, record)

    def reindex(self, record: Record) -> None:
        """Store all of its scores, where `put` stores only those that have changed."""
        self._indexes.pop(record.key, None)
        self.put(record)

    def delete(self, key: str) -> None:
        self._write(key, None)

    async def erase(self, key: str) -> None:
        """Delete a record, keeping no copy even if it is damaged."""
        await self.get_key(key)
        self._damaged.discard(key)
        self.delete(key)

    async def clear_index(self, index: str) -> None:
        """Drop what damaged records have left in it. This is a commit of its own, which is safe to repeat."""
        if keys := await self._store.top(self.community, index, PAGE):
            found = await self._store.read(self.community, keys)
            changes = [Change(key, data, data, scores={index: None}) for key, data in zip(keys, found, strict=True)]
            if not await self._store.commit(self.community, changes, even_if_full=True):
                raise Outdated

    @property
    def has_writes(self) -> bool:
        return bool(self._written)

    async def commit(self) -> bool:
        if not self._written:
            return True
        for key in self._damaged & self._written.keys():
            copy = DamagedCopy.of(key, self._stored[key] or b"")
            await self.fetch(copy.key)
            self.put(copy)
        changes = [self._change(key) for key in self._written.keys() | self._relied_on]
        try:
            return await self._store.commit(self.community, changes, even_if_full=self.even_if_full)
        except StoreDown as down:
            raise CommitUnconfirmed(down.cause, down.remedy) from down

    def _write(self, key: str, record: Record | None) -> None:
        self._stored.setdefault(key, None)  # a key that was never read must be new
        self._records[key] = self._written[key] = record

    def _decode(self, key: str) -> Record | None:
        if (data := self._stored[key]) is None:
            return None
        try:
            record = decode(key, data)
        except DamagedRecord as error:  # read as missing, so that it spoils nothing but itself
            log.error("damaged record", community=self.community, cause=str(error))
            self._damaged.add(key)
            return None
        self._indexes[key] = record.scores
        return record

    def _change(self, key: str) -> Change:
        before = self._stored[key]
        if key not in self._written:
            return Change(key, before, before)

        kind, record = kind_of(key), self._written[key]
        old, new = self._indexes.get(key, {}), record.scores if record else {}
        stood_in = kind.indexes_of(key.partition(":")[2]) if before is not None and key not in self._indexes else old
        scores = {
            index: new.get(index) for index in (*stood_in, *new) if index not in old or old[index] != new.get(index)
        }
        if record is None:
            return Change(key, before, None, dict.fromkeys(kind.queues(self.platform)), scores)
        return Change(key, before, record.encode(), record.deadlines(self.platform), scores)


async def transact(begin: Callable[[], T], work: Callable[[T], Awaitable[None]]) -> T:
    """Do `work` afresh until nobody has changed what it read, and return the transaction that was committed."""
    for _ in range(ATTEMPTS):
        transaction = begin()
        with suppress(Outdated):
            await work(transaction)
            if await transaction.commit():
                return transaction
    raise StoreDown(f"{ATTEMPTS} commits in a row lost to another")
