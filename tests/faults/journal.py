"""Every write that the store made, as the store itself logged it. It owes nothing to what the bot says.

Its length is the test's clock for the store: a write whose mark is below the length at some moment came before it.
"""

import os
import time
from collections import defaultdict
from typing import NamedTuple

import hiredis

from bot.records import Record, decode


class Version(NamedTuple):
    mark: int  # its place in the journal
    time: float  # when the test first saw it
    record: Record | None  # None once it is deleted


class Journal:
    """Each of `logs` has `new_writes()`, as (community, key, bytes or None)."""

    def __init__(self, logs):
        self.logs = logs
        self._writes = []

    def mark(self):
        self._writes += [(time.time(), *write) for log in self.logs for write in log.new_writes()]
        return len(self._writes)

    def histories(self):
        """By community and then by key, every version that was stored, oldest first."""
        self.mark()
        found = defaultdict(lambda: defaultdict(list))
        for mark, (seen, community, key, data) in enumerate(self._writes):
            found[community][key].append(Version(mark, seen, data and decode(key, data)))
        return found

    def newest(self):
        """The records as they stand."""
        stored = {(community, key): data for _, community, key, data in self._writes[: self.mark()]}
        return [decode(key, data) for (_, key), data in stored.items() if data]


class AppendOnlyFile:
    """What one Redis server writes from now on."""

    def __init__(self, folder):
        self._path = max(folder.glob("**/*.aof"), key=os.path.getmtime)
        self._read, self._commands = self._path.stat().st_size, hiredis.Reader()

    def new_writes(self):
        if self._path.stat().st_size > self._read:
            with self._path.open("rb") as file:
                file.seek(self._read)
                self._commands.feed(file.read())
                self._read = file.tell()
        while words := self._commands.gets():
            if words[0].upper() in (b"HSET", b"HDEL") and b":records:" in words[1]:
                yield words[1].decode().partition(":records:")[2], words[2].decode(), words[3] if words[3:] else None


class SqliteTriggers:
    """They copy each write to a table of the test's own, in the same transaction."""

    def __init__(self, connection):
        self._connection, self._read = connection, 0
        connection.execute("CREATE TABLE journal (community, key, data)")
        for event, row, data in (
            ("INSERT", "new", "new.data"),
            ("UPDATE", "new", "new.data"),
            ("DELETE", "old", "NULL"),
        ):
            copy = f"INSERT INTO journal VALUES ({row}.community, {row}.key, {data})"
            connection.execute(f"CREATE TRIGGER after_{event} AFTER {event} ON records BEGIN {copy}; END")

    def new_writes(self):
        writes = self._connection.execute("SELECT * FROM journal WHERE rowid > ?", (self._read,)).fetchall()
        self._read += len(writes)
        return writes
