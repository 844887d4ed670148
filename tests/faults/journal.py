"""Redis's append-only file, read as the history of every record. It owes nothing to what the bot says of itself.

The file's size is the test's clock for the store: a write that starts below the size at some moment came before it.
"""

from collections import defaultdict
from typing import NamedTuple

from bot.records import Record, decode


class Version(NamedTuple):
    mark: int  # where its write starts in the file
    record: Record | None  # None once it is deleted


class Journal:
    def __init__(self, folder):
        [self._path] = folder.glob("**/*.aof")

    def mark(self):
        return self._path.stat().st_size

    def histories(self):
        """By platform and then by key, every version that was stored, oldest first."""
        found = defaultdict(lambda: defaultdict(list))
        for mark, (command, *words) in _commands(self._path.read_bytes()):
            if command.upper() in (b"HSET", b"HDEL"):
                platform, key = words[0].decode().split(":")[-2], words[1].decode()
                found[platform][key].append(Version(mark, decode(key, words[2]) if words[2:] else None))
        return found


def _commands(data):
    at = 0

    def number():
        nonlocal at
        start, at = at + 1, data.index(b"\r\n", at) + 2
        return int(data[start:at])

    while at < len(data):
        mark, words = at, []
        for _ in range(number()):
            size = number()
            words.append(data[at : at + size])
            at += size + 2
        yield mark, words
