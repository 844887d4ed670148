"""Tells the core which servers the bot has joined or been removed from, even while it was offline."""

import asyncio
from collections.abc import Iterable

import structlog

from bot.chat import Core

log = structlog.get_logger()


class Membership:
    """Events only mark a server. One task reports how each stands by then, so a report is never out of date or lost."""

    def __init__(self, core: Core, shard_count: int, retry_after: float) -> None:
        self._core = core
        self._shard_count = shard_count
        self._retry_after = retry_after
        self._servers: dict[int, set[str]] = {}  # for each shard of this process that has logged in
        self._unreported: set[str] = set()
        self._unchecked_shards: set[int] = set()
        self._changed = asyncio.Event()

    def logged_in(self, shard: int, servers: Iterable[str]) -> None:
        """`servers` are all of the shard's, the unavailable ones too."""
        self._servers[shard] = set(servers)
        self._unchecked_shards.add(shard)
        self._changed.set()

    def seen(self, shard: int, server: str) -> None:
        if server not in self._servers[shard]:
            self._servers[shard].add(server)
            self._mark(server)

    def removed(self, shard: int, server: str) -> None:
        self._servers[shard].discard(server)
        self._mark(server)

    async def run(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            try:
                await self._report()
            except Exception as error:
                log.warning("Could not note which Discord servers the bot is in; will retry", cause=repr(error))
                await asyncio.sleep(self._retry_after)
                self._changed.set()

    def _mark(self, server: str) -> None:
        self._unreported.add(server)
        self._changed.set()

    def _shard_of(self, server: str) -> int:
        return (int(server) >> 22) % self._shard_count

    async def _report(self) -> None:
        if shards := set(self._unchecked_shards):
            async for community in self._core.communities():
                if community.isdecimal() and self._shard_of(community) in shards:
                    self._unreported.add(community)
            self._unchecked_shards -= shards
        while self._unreported:
            server = self._unreported.pop()
            present = server in self._servers[self._shard_of(server)]
            try:
                await (self._core.added_to if present else self._core.removed_from)(server)
            except Exception:
                self._unreported.add(server)
                raise
