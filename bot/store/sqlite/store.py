"""The Store interface in SQL."""

import json
import math
import os
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bot.chat import Finding, Verdict
from bot.store.interface import PAGE, TIMEOUT_SECONDS, Change, Due, Entry, StoreDown
from bot.store.readiness import require_ready
from bot.store.sqlite.database import Database, empty_log, require_undamaged, with_room

_FILE_CHECK_SECONDS = 15.0


class SqliteStore:
    def __init__(self, path: Path | str, *, timeout: float = TIMEOUT_SECONDS) -> None:
        """The file and its folder are made at the first call."""
        self._path = Path(path)
        self._timeout = timeout
        self._database = Database(self._path, timeout)

    async def read(self, community: str, keys: Sequence[str]) -> list[bytes | None]:
        return await self._database.run(lambda connection: _read(connection, community, keys))

    async def commit(self, community: str, changes: Sequence[Change], *, even_if_full: bool = False) -> bool:
        commit = partial(_commit, community=community, changes=changes)
        return await self._database.run(partial(with_room, work=commit) if even_if_full else commit)

    async def scan(self, community: str) -> AsyncIterator[tuple[str, bytes]]:
        query = "SELECT key, CAST(data AS BLOB) FROM records WHERE community = ? AND key {} ? ORDER BY key LIMIT ?"
        page = await self._rows(query.format(">="), community, "", PAGE)
        while page:
            for row in page:
                yield row
            page = await self._rows(query.format(">"), community, page[-1][0], PAGE)

    async def communities(self) -> AsyncIterator[str]:
        community = ""
        while community := await self._value("SELECT min(community) FROM records WHERE community > ?", community):
            yield community

    async def top(self, community: str, index: str, count: int) -> list[str]:
        query = "SELECT key FROM scores WHERE community = ? AND name = ? ORDER BY score DESC, key DESC LIMIT ?"
        return [key for (key,) in await self._rows(query, community, index, max(count, 0))]

    async def count_above(self, community: str, index: str, score: float) -> int:
        query = "SELECT count(*) FROM scores WHERE community = ? AND name = ? AND score > ?"
        return int(await self._value(query, community, index, score))

    async def due(self, queues: Sequence[str], now: float, limit: int) -> list[Due]:
        query = """SELECT deadline, queue, community, key FROM deadlines
                   WHERE queue = ? AND deadline <= ? ORDER BY deadline LIMIT ?"""
        overdue = [row for queue in queues for row in await self._rows(query, queue, now, max(limit, 0))]
        return [Due(*row[1:]) for row in sorted(overdue)[:limit]]

    async def next_deadline(self, queues: Sequence[str]) -> float:
        query = "SELECT min((SELECT min(deadline) FROM deadlines WHERE queue = value)) FROM json_each(?)"
        deadline = await self._value(query, json.dumps(list(queues)))
        return math.inf if deadline is None else float(deadline)

    async def queue_length(self, queue: str) -> int:
        return int(await self._value("SELECT count(*) FROM deadlines WHERE queue = ?", queue))

    async def snapshot(self) -> AsyncGenerator[Entry, None]:
        reader = Database(self._path, self._timeout)  # one statement on its own connection sees one moment
        query = "SELECT community, key, CAST(data AS BLOB) FROM records ORDER BY community, key"
        try:
            rows = await reader.run(lambda connection: connection.execute(query))
            while page := await reader.run(lambda _: rows.fetchmany(PAGE)):
                for row in page:
                    yield Entry(*row)
        finally:
            await reader.close()

    async def check(self) -> list[Finding]:
        try:
            await self._database.run(require_undamaged, timeout=_FILE_CHECK_SECONDS)
            await require_ready(self)
        except StoreDown as down:
            return [Finding(Verdict.PROBLEM, down.cause, down.remedy)]
        findings = [Finding(Verdict.OK, f"The embedded store, {self._path}, writes each move to disk.")]
        if os.name == "posix" and self._path.stat().st_mode & 0o077:
            text = "Other users may read the embedded store, which holds live games' secrets."
            findings.append(Finding(Verdict.WARNING, text, f"Run `chmod 600` on {self._path}."))
        return findings

    async def ping(self) -> None:
        await self._database.try_writing()

    async def clock_offset(self) -> float:
        return 0  # every process that shares the file is on this machine

    async def close(self) -> None:
        await self._database.close()

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._database.run(lambda connection: connection.execute(query, values).fetchall())

    async def _value(self, query: str, *values: object) -> Any:
        return (await self._rows(query, *values))[0][0]


def _read(connection: sqlite3.Connection, community: str, keys: Sequence[str]) -> list[bytes | None]:
    # The cast is for a record that was edited by hand, which SQLite then holds as text.
    query = """SELECT key, CAST(data AS BLOB) FROM records
               WHERE community = ? AND key IN (SELECT value FROM json_each(?))"""
    found = dict(connection.execute(query, (community, json.dumps(list(keys)))))
    return [found.get(key) for key in keys]


def _commit(connection: sqlite3.Connection, community: str, changes: Sequence[Change]) -> bool:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if _read(connection, community, [change.key for change in changes]) != [change.before for change in changes]:
            return False
        for change in changes:
            _write(connection, community, change)
            _place(connection, "deadlines", "queue", community, change.key, change.deadlines)
            _place(connection, "scores", "name", community, change.key, change.scores)
    if any(change.after is None and change.before is not None for change in changes):
        empty_log(connection)
    return True


def _write(connection: sqlite3.Connection, community: str, change: Change) -> None:
    if change.after == change.before:
        return
    if change.after is None:
        connection.execute("DELETE FROM records WHERE community = ? AND key = ?", (community, change.key))
    else:
        query = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (community, key) DO UPDATE SET data = excluded.data"
        connection.execute(query, (community, change.key, change.after))


def _place(
    connection: sqlite3.Connection,
    table: str,
    column: str,
    community: str,
    key: str,
    numbers: Mapping[str, float | None],
) -> None:
    for name, number in numbers.items():
        if number is None:
            query = f"DELETE FROM {table} WHERE community = ? AND {column} = ? AND key = ?"
            connection.execute(query, (community, name, key))
        else:
            connection.execute(f"REPLACE INTO {table} VALUES (?, ?, ?, ?)", (community, name, key, number))
