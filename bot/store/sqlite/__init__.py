"""The embedded store: one SQLite file, so that a first run needs no server."""

from bot.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
