"""The store that an import goes into: whether it may, and the writes that fill it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice

from bot.backup.errors import Refused
from bot.records import DamagedRecord, NewerFormat, Record, decode
from bot.store.interface import PAGE, Change, Entry, Store, StoreChanged
from bot.store.readiness import IMPORT_KEY, OWN_COMMUNITY, unfinished_import

HOW_TO_EMPTY = (
    "To empty the store, stop the bot, keep a copy with `warbot export`, and delete the warbot.sqlite3 files in "
    "WAR_DATA_DIR, or Redis's keys that start with war:. Or point WAR_DATA_DIR at a new folder, or REDIS_URL at an "
    "empty database."
)

# What trying the bot out leaves behind: games at the terminal, and its notes on where it is.
_INCIDENTAL_COMMUNITIES = ("terminal:", "warbot:")
_INCIDENTAL_KINDS = ("presence:", "removal:")


async def claim(store: Store, entries: Iterable[Entry], checksum: bytes) -> None:
    """Mark an unused store as this file's, or make sure that it holds a part of this file and nothing else."""
    begun = await unfinished_import(store)
    if begun is None:
        if await _is_in_use(store) or not await store.commit(OWN_COMMUNITY, [Change(IMPORT_KEY, None, checksum)]):
            raise Refused(f"The store is not empty, so nothing was imported. {HOW_TO_EMPTY}")
    elif begun != checksum:
        raise Refused(
            f"The store holds an unfinished import of another file. Finish that one, or start afresh. {HOW_TO_EMPTY}"
        )
    elif not await _holds_only(store, entries):
        raise Refused(f"A bot has written to the store since this import was cut off. Start afresh. {HOW_TO_EMPTY}")


async def release(store: Store, checksum: bytes) -> None:
    await store.commit(OWN_COMMUNITY, [Change(IMPORT_KEY, checksum, None)])


def batches(entries: Iterable[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    for community, run in groupby(entries, key=lambda entry: entry.community):
        while batch := list(islice(run, PAGE)):
            yield community, batch


async def add(store: Store, community: str, entries: list[Entry]) -> int:
    """Store those that are not yet there. Returns how many took the place of an incidental record."""
    changes = [creation_of(entry) for entry in entries]
    if await store.commit(community, changes):
        return 0
    found = await store.read(community, [change.key for change in changes])
    missing = [
        _in_place_of(Entry(community, change.key, data), change)
        if data is not None and _is_incidental(community, change.key)
        else change
        for change, data in zip(changes, found, strict=True)
        if data != change.after
    ]
    if not await store.commit(community, missing):
        raise Refused(f"A bot wrote to the store during the import. Start afresh. {HOW_TO_EMPTY}")
    return sum(change.before is not None for change in missing)


def examine(entry: Entry) -> tuple[Record | None, Change]:
    """The record, and the write of its very bytes with its deadlines and scores. A damaged one has none of them."""
    with suppress(DamagedRecord, ValueError, OverflowError):  # the last two are for a number that no store can hold
        record = decode(entry.key, entry.data)
        platform = entry.community.partition(":")[0]
        return record, Change(entry.key, None, entry.data, record.deadlines(platform), record.scores)
    return None, Change(entry.key, None, entry.data)


def creation_of(entry: Entry) -> Change:
    return examine(entry)[1]


def _in_place_of(old: Entry, new: Change) -> Change:
    """`new`, also taking the old record out of its queues and indexes."""
    try:
        stored = creation_of(old)
    except NewerFormat as error:
        raise Refused(f"The import would replace a record that it must leave alone: {error}. Upgrade warbot.") from None
    return replace(
        new,
        before=old.data,
        deadlines={**dict.fromkeys(stored.deadlines), **new.deadlines},
        scores={**dict.fromkeys(stored.scores), **new.scores},
    )


def _is_incidental(community: str, key: str) -> bool:
    return community.startswith(_INCIDENTAL_COMMUNITIES) or key.startswith(_INCIDENTAL_KINDS)


async def _is_in_use(store: Store) -> bool:
    async for community in store.communities():
        async for key, _ in store.scan(community):
            if not _is_incidental(community, key):
                return True
    return False


async def _holds_only(store: Store, entries: Iterable[Entry]) -> bool:
    unmatched = 0
    try:
        async for stored in store.snapshot():
            unmatched += not _is_incidental(stored.community, stored.key)
    except StoreChanged:
        return False
    for community, batch in batches(entry for entry in entries if not _is_incidental(entry.community, entry.key)):
        found = await store.read(community, [entry.key for entry in batch])
        unmatched -= sum(entry.data == data for entry, data in zip(batch, found, strict=True))
    return unmatched == 0
