"""A store's way into an export file, and back into any empty store."""

import asyncio
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import BinaryIO

from bot.backup.export_file import BadExport, Reader, Writer
from bot.records import DamagedRecord, Match, NewerFormat, decode
from bot.store.interface import PAGE, Change, Entry, Store, StoreChanged, StoreDown
from bot.store.readiness import IMPORT_KEY, OWN_COMMUNITY, require_whole, unfinished_import

Progress = Callable[[str, int, int | None], None]  # the stage, the records done, and their total if it is known

FINISH_IMPORT = "Run the same `warbot import` again to finish it, before you start the bot."
_USE_EMPTY = "Point REDIS_URL at an empty database, or WAR_DATA_DIR at a new folder."


class Refused(Exception):
    """One line on why an export or import was not done, and what to do."""


@dataclass(slots=True)
class Contents:
    records: int = 0
    live_games: int = 0
    damaged: int = 0


async def export_to(path: Path, store: Store, progress: Progress) -> int:
    """Returns the number of records. Whatever is at `path` stays until the new file is whole and on disk."""
    is_replacing = _holds_export(path)
    await require_whole(store)
    with _replacing(path) as file:
        writer = Writer(file)
        try:
            async with aclosing(store.snapshot()) as entries:
                async for entry in entries:
                    writer.add(entry)
                    if writer.count % PAGE == 0:
                        progress("Exporting", writer.count, None)
        except StoreChanged:
            raise Refused("A bot wrote to the store during the export. Stop it, and export again.") from None
        if is_replacing and not writer.count:
            raise Refused(
                f"The store is empty, so {path} was not replaced. Check REDIS_URL and WAR_DATA_DIR, or use a new name."
            )
        writer.finish()
    return writer.count


def _holds_export(path: Path) -> bool:
    if not path.exists():
        return False
    if not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Give a file's name, such as warbot.jsonl.")
    if not path.stat().st_size:
        return False
    with path.open("rb") as file:
        if not Reader(file).is_export():
            raise Refused(f"{path} exists and is not an export, so it was not replaced. Use another name.")
    return True


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".warbot-", suffix=".partial")  # mode 0600
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


async def import_from(path: Path, store: Store, progress: Progress) -> Contents:
    """Nothing is written until the whole file has been checked. An import that was cut off is taken up again."""
    with _opened(path) as reader:
        contents = await _check(reader, progress)
        checksum = reader.checksum.encode()
        await _claim(store, reader, checksum)
        done = 0
        try:
            for community, entries in _batches(reader):
                await _add_missing(store, community, entries)
                done += len(entries)
                progress("Importing", done, contents.records)
            if reader.checksum.encode() != checksum:
                raise BadExport("It is another export now.")
            await store.commit(OWN_COMMUNITY, [Change(IMPORT_KEY, checksum, None)])
        except StoreDown as down:
            raise Refused(f"The import stopped after {done:,} records. {down} {FINISH_IMPORT}") from down
        except BadExport as error:
            raise Refused(f"{path} changed during the import. Start afresh. {_USE_EMPTY}") from error
    return contents


@contextmanager
def _opened(path: Path) -> Iterator[Reader]:
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Import reads it twice, so it cannot be a pipe or a folder.")
    with path.open("rb") as file:
        yield Reader(file)


async def _check(reader: Reader, progress: Progress) -> Contents:
    contents = Contents()
    newer = ""
    for entry in reader:
        try:
            record = decode(entry.key, entry.data)
            contents.live_games += isinstance(record, Match) and not record.is_over
        except DamagedRecord:
            contents.damaged += 1
        except NewerFormat as error:  # reported last, since a wrong checksum would be the truer cause
            newer = newer or f"Line {reader.line_number:,}: {error}. Upgrade warbot."
        contents.records += 1
        if contents.records % PAGE == 0:
            progress("Checking", contents.records, None)
            await asyncio.sleep(0)  # Ctrl-C takes effect only at an await
    if newer:
        raise BadExport(newer)
    return contents


async def _claim(store: Store, reader: Reader, checksum: bytes) -> None:
    """Mark an empty store as this file's, or make sure that it holds a part of this file and nothing else."""
    begun = await unfinished_import(store)
    if begun is None:
        is_empty = await anext(store.communities(), None) is None
        if not (is_empty and await store.commit(OWN_COMMUNITY, [Change(IMPORT_KEY, None, checksum)])):
            raise Refused(f"The store is not empty, so nothing was imported. {_USE_EMPTY}")
    elif begun != checksum:
        raise Refused(f"The store holds an unfinished import of another file. Finish that one, or else: {_USE_EMPTY}")
    elif not await _holds_only(store, reader):
        raise Refused(f"A bot has written to the store since this import was cut off. Start afresh. {_USE_EMPTY}")


async def _holds_only(store: Store, entries: Iterable[Entry]) -> bool:
    unmatched = 0
    try:
        async for stored in store.snapshot():
            unmatched += stored.community != OWN_COMMUNITY
    except StoreChanged:
        return False
    for community, batch in _batches(entries):
        found = await store.read(community, [entry.key for entry in batch])
        unmatched -= sum(entry.data == data for entry, data in zip(batch, found, strict=True))
    return unmatched == 0


def _batches(entries: Iterable[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    for community, run in groupby(entries, key=lambda entry: entry.community):
        while batch := list(islice(run, PAGE)):
            yield community, batch


async def _add_missing(store: Store, community: str, entries: list[Entry]) -> None:
    changes = [creation_of(entry) for entry in entries]
    if await store.commit(community, changes):
        return
    found = await store.read(community, [change.key for change in changes])
    missing = [change for change, data in zip(changes, found, strict=True) if data != change.after]
    if not await store.commit(community, missing):
        raise Refused(f"A bot wrote to the store during the import. Stop it and start afresh. {_USE_EMPTY}")


def creation_of(entry: Entry) -> Change:
    """The very bytes that were exported, with the deadline and scores that follow from them."""
    try:
        record = decode(entry.key, entry.data)
    except DamagedRecord:
        return Change(entry.key, None, entry.data)
    platform = entry.community.partition(":")[0]
    return Change(entry.key, None, entry.data, record.deadlines(platform), record.scores)
