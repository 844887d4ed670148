"""A store's way into an export, and back: by a file or by a stream."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from bot.backup import destination
from bot.backup.errors import BadExport, Refused
from bot.backup.export_file import Reader, Writer
from bot.records import Match, NewerFormat
from bot.store.interface import PAGE, Store, StoreChanged, StoreDown
from bot.store.readiness import require_whole

Progress = Callable[[str, int, int | None], None]  # the stage, the records done, and their total if it is known

FINISH_IMPORT = "Run the same `warbot import` again to finish it, before you start the bot."


@dataclass(slots=True)
class Contents:
    records: int = 0
    live_games: int = 0
    damaged: int = 0
    replaced: int = 0  # the store's own terminal records and notes that had the same keys


async def export_to(path: Path, store: Store, progress: Progress) -> int:
    """Returns the number of records. Whatever is at `path` stays until the new file is whole and on disk."""
    is_replacing = _holds_export(path)
    with _replacing(path) as file:
        count = await export_to_stream(file, store, progress)
        if is_replacing and not count:
            raise Refused(
                f"The store is empty, so {path} was not replaced. Check REDIS_URL and WAR_DATA_DIR, or use a new name."
            )
    return count


async def export_to_stream(stream: BinaryIO, store: Store, progress: Progress) -> int:
    """An export that fails lacks its closing line, so no import takes it."""
    await require_whole(store)
    writer = Writer(stream)
    try:
        async with aclosing(store.snapshot()) as entries:
            async for entry in entries:
                writer.add(entry)
                if writer.count % PAGE == 0:
                    progress("Exporting", writer.count, None)
    except StoreChanged:
        raise Refused("A bot wrote to the store during the export. Stop it, and export again.") from None
    writer.finish()
    stream.flush()
    return writer.count


def _holds_export(path: Path) -> bool:
    if not path.exists():
        return False
    if not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Give a file's name, such as warbot.jsonl, or - for a pipe.")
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
    with _opened(path) as file:
        return await _import(Reader(file), store, progress)


def _opened(path: Path) -> BinaryIO:
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Give a file's name, or - to read a pipe on standard input.")
    return path.open("rb")


async def import_from_stream(stream: BinaryIO, store: Store, progress: Progress) -> Contents:
    """An import reads twice, so the stream is copied to a file that has no name."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        return await _import(Reader(copy), store, progress)


async def _import(reader: Reader, store: Store, progress: Progress) -> Contents:
    """Nothing is written until the whole file has been checked. An import that was cut off is taken up again."""
    contents = await _check(reader, progress)
    checksum = reader.checksum.encode()
    await destination.claim(store, reader, checksum)
    done = 0
    try:
        for community, entries in destination.batches(reader):
            contents.replaced += await destination.add(store, community, entries)
            done += len(entries)
            progress("Importing", done, contents.records)
        if reader.checksum.encode() != checksum:
            raise BadExport("It is another export now.")
        await destination.release(store, checksum)
    except StoreDown as down:
        raise Refused(f"The import stopped after {done:,} records. {down} {FINISH_IMPORT}") from down
    except BadExport as error:
        raise Refused(f"The file changed during the import. Start afresh. {destination.HOW_TO_EMPTY}") from error
    return contents


async def _check(reader: Reader, progress: Progress) -> Contents:
    contents = Contents()
    newer = ""
    for entry in reader:
        try:
            record, _ = destination.examine(entry)
            contents.damaged += record is None
            contents.live_games += isinstance(record, Match) and not record.is_over
        except NewerFormat as error:  # reported last, since a wrong checksum would be the truer cause
            newer = newer or f"Line {reader.line_number:,}: {error}. Upgrade warbot."
        contents.records += 1
        if contents.records % PAGE == 0:
            progress("Checking", contents.records, None)
            await asyncio.sleep(0)  # Ctrl-C takes effect only at an await
    if newer:
        raise BadExport(newer)
    return contents
