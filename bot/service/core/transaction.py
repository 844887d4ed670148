"""Reads and writes in one community that take effect together, or not at all."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar, cast

import structlog

from bot.records import DamagedRecord, Record, decode, kind_of
from bot.store.interface import Change, Store, StoreDown

log = structlog.get_logger()

R = TypeVar("R", bound=Record)
T = TypeVar("T", bound="Transaction")

# Somebody wins every round, so even a whole lobby pressing at once gets through well within this.
ATTEMPTS = 100


class Outdated(Exception):
    """Raised by work which finds that what it read has changed since. It is done afresh."""


class Transaction:
    def __init__(self, store: Store, community: str) -> None:
        self.community = community
        self._store = store
        self._stored: dict[str, bytes | None] = {}
        self._records: dict[str, Record | None] = {}
        self._relied_on: set[str] = set()
        self._written: set[str] = set()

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

    async def get(self, kind: type[R], id: str) -> R | None:
        """A record that must still be the same at the commit."""
        self._relied_on.add(kind.key_of(id))
        return await self.peek(kind, id)

    async def get_key(self, key: str) -> Record | None:
        return await self.get(kind_of(key), key.partition(":")[2])

    async def get_or_new(self, kind: type[R], id: str) -> R:
        record = self._records[kind.key_of(id)] = await self.get(kind, id) or kind(id=id)
        return record

    def put(self, record: Record) -> None:
        self._write(record.key, record)

    def delete(self, key: str) -> None:
        self._write(key, None)

    @property
    def has_writes(self) -> bool:
        return bool(self._written)

    async def commit(self) -> bool:
        if not self._written:
            return True
        return await self._store.commit(self.community, [self._change(key) for key in self._written | self._relied_on])

    def _write(self, key: str, record: Record | None) -> None:
        self._stored.setdefault(key, None)  # a key that was never read must be new
        self._records[key] = record
        self._written.add(key)

    def _decode(self, key: str) -> Record | None:
        data = self._stored[key]
        try:
            return None if data is None else decode(key, data)
        except DamagedRecord as error:  # counted as missing, so that it spoils nothing but itself
            log.error("damaged record", community=self.community, cause=str(error))
            return None

    def _change(self, key: str) -> Change:
        before, record = self._stored[key], self._records[key]
        if key not in self._written:
            return Change(key, before, before)
        platform = self.community.partition(":")[0]
        return record.change(platform, key, before) if record else kind_of(key).deletion(platform, key, before)


async def transact(begin: Callable[[], T], work: Callable[[T], Awaitable[None]]) -> T:
    """Do `work` afresh until nobody has changed what it read, and return the transaction that was committed."""
    for _ in range(ATTEMPTS):
        transaction = begin()
        with suppress(Outdated):
            await work(transaction)
            if await transaction.commit():
                return transaction
    raise StoreDown(f"{ATTEMPTS} commits in a row lost to another")
