"""The SQLite file: its schema, and a connection to it that works on a thread of its own."""

import asyncio
import shutil
import sqlite3
import stat
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bot.store.interface import StoreDown

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"WAR!")
VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    community TEXT NOT NULL, key TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (community, key)
);
CREATE TABLE IF NOT EXISTS scores (
    community TEXT NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL, score REAL NOT NULL,
    PRIMARY KEY (community, name, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS scores_by_rank ON scores (community, name, score, key);
CREATE TABLE IF NOT EXISTS deadlines (
    community TEXT NOT NULL, queue TEXT NOT NULL, key TEXT NOT NULL, deadline REAL NOT NULL,
    PRIMARY KEY (community, queue, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS deadlines_by_time ON deadlines (queue, deadline);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""

_LOCK_WAIT = 0.75  # of the timeout, so that a locked file is reported as locked
_TRIAL_WRITE_EVERY_SECONDS = 60
_AMPLE_BYTES = 10_000_000
_RESTORE = "Move it aside, or set WAR_DATA_DIR to another folder; `warbot import` restores a backup."


class Database:
    def __init__(self, path: Path, timeout: float) -> None:
        self._path = path
        self._timeout = timeout
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._connection: sqlite3.Connection | None = None
        self._next_trial_write = 0.0

    async def run(self, work: Callable[[sqlite3.Connection], T], *, timeout: float | None = None) -> T:
        try:
            async with asyncio.timeout(timeout or self._timeout):
                return await asyncio.wrap_future(self._thread.submit(self._work, work))
        except (sqlite3.Error, OSError) as error:
            self._next_trial_write = 0
            raise self._explain(error) from error

    async def try_writing(self) -> None:
        await self.run(self._try_writing)

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._disconnect))

    def _work(self, work: Callable[[sqlite3.Connection], T]) -> T:
        self._connection = self._connection or self._connect()
        try:
            return work(self._connection)
        except sqlite3.Error as error:
            # A connection stays read-only, or on a file that has been replaced, until it is opened again.
            # On a full disk it is kept, since opening takes room.
            if _code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
                self._disconnect()
            raise

    def _try_writing(self, connection: sqlite3.Connection) -> None:
        """Writing wears the disk, so while it has room and nothing fails, most tries only take the write lock."""
        if time.monotonic() < self._next_trial_write and shutil.disk_usage(self._path.parent).free > _AMPLE_BYTES:
            connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
        else:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")  # one page, with the value that it holds
            self._next_trial_write = time.monotonic() + _TRIAL_WRITE_EVERY_SECONDS

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)  # SQLite gives its side files the same mode
        self._unprotect_side_files()
        connection = sqlite3.connect(self._path, timeout=self._timeout * _LOCK_WAIT, isolation_level=None)
        try:
            is_new = self._identify(connection)
            self._use_write_ahead_log(connection)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA secure_delete = ON")
            if is_new:
                connection.executescript(SCHEMA)
        except BaseException:
            connection.close()
            raise
        return connection

    def _unprotect_side_files(self) -> None:
        """Those made while the file was read-only would keep it so, after the admin has mended the file itself."""
        for side in (Path(f"{self._path}-wal"), Path(f"{self._path}-shm")):
            with suppress(OSError):  # it is absent, or another user's
                if not side.stat().st_mode & stat.S_IWUSR:
                    shutil.copymode(self._path, side)

    def _identify(self, connection: sqlite3.Connection) -> bool:
        """Whether the file is still blank. One that this version must not write is refused before anything is."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (application, version, tables) == (0, 0, 0):
            return True
        if application != APPLICATION_ID:
            raise StoreDown(f"{self._path} is another program's database.", _RESTORE)
        if version > VERSION:
            raise StoreDown(f"{self._path} was written by a newer warbot.", "Upgrade warbot.")
        return False

    def _use_write_ahead_log(self, connection: sqlite3.Connection) -> None:
        """SQLite does not wait for the lock that this needs, and two processes may start together."""
        give_up = time.monotonic() + self._timeout * _LOCK_WAIT
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    def _explain(self, error: Exception) -> StoreDown:
        if isinstance(error, TimeoutError) or _code(error) == sqlite3.SQLITE_BUSY:
            return StoreDown(f"{self._path} is locked, or its disk is stalled.", "Close any other program that has it.")
        if _code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            return StoreDown(f"{self._path} is damaged ({error}).", _RESTORE)
        if _code(error) == sqlite3.SQLITE_READONLY:
            return StoreDown(
                f"{self._path} is read-only.",
                "Let this user write to it, to its folder, and to any -wal and -shm file beside it.",
            )
        return StoreDown(
            f"{self._path} cannot be used ({error}).",
            "Check that its disk has room and that this user may write there, or set WAR_DATA_DIR to another folder.",
        )


def require_undamaged(connection: sqlite3.Connection) -> None:
    """Reads the whole file."""
    (report,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if report != "ok":
        error = sqlite3.DatabaseError(report.splitlines()[-1])
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def with_room(connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
    """If the disk is too full for `work`, give it the room that the log takes."""
    try:
        return work(connection)
    except sqlite3.OperationalError as error:
        if _code(error) != sqlite3.SQLITE_FULL:
            raise
    empty_log(connection)
    return work(connection)


def empty_log(connection: sqlite3.Connection) -> None:
    """Overwrite deleted data in the file itself and drop the log's copies, unless that means waiting for a reader."""
    (wait,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.OperationalError):  # the commit before this stands, and the next deletion tries again
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.execute(f"PRAGMA busy_timeout = {wait}")


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
