"""Tells the core which servers the bot is in, has been removed from, or is missing from."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

import structlog

from adapters.discord.timing import Timing
from bot.chat import Core

log = structlog.get_logger()

Report = Callable[[str], Awaitable[None]]


class Membership:
    """Events only queue a report, in place of any older one on that server. One task makes them, so none is lost."""

    def __init__(self, core: Core, shard_count: int, timing: Timing) -> None:
        self._core = core
        self._shard_count = shard_count
        self._timing = timing
        self._servers: dict[int, set[str]] = {}  # for each shard of this process that has logged in
        self._reports: dict[str, Report] = {}
        self._unchecked_shards: set[int] = set()
        self._changed = asyncio.Event()

    def logged_in(self, shard: int, servers: Iterable[str]) -> None:
        """`servers` are all of the shard's, the unavailable ones too."""
        self._servers[shard] = set(servers)
        self._reports |= dict.fromkeys(self._servers[shard], self._core.added_to)
        self._unchecked_shards.add(shard)
        self._changed.set()

    def seen(self, shard: int, server: str) -> None:
        if server not in self._servers[shard]:
            self._servers[shard].add(server)
            self._queue(self._core.added_to, server)

    def removed(self, shard: int, server: str) -> None:
        self._servers[shard].discard(server)
        self._queue(self._core.removed_from, server)

    def lacks(self, community: str) -> bool:
        """Whether the bot is known not to be there. It is not known for a shard of another process."""
        servers = self._servers.get(self._shard_of(community))
        return servers is not None and community not in servers

    async def run(self) -> None:
        failures = 0
        while True:
            await self._changed.wait()
            self._changed.clear()
            try:
                await self._make_reports()
                await self._find_missing()
                failures = 0
            except Exception as error:
                failures += 1
                log.warning("Could not note which Discord servers the bot is in; will retry", cause=repr(error))
                await asyncio.sleep(self._timing.pause_after(failures))
                self._changed.set()

    def _shard_of(self, community: str) -> int:
        return (int(community) >> 22) % self._shard_count if community.isdecimal() else -1

    def _queue(self, report: Report, server: str) -> None:
        self._reports[server] = report
        self._changed.set()

    async def _make_reports(self) -> None:
        for server in list(self._reports):
            report = self._reports.pop(server)
            try:
                await report(server)
            except Exception:
                self._reports.setdefault(server, report)
                raise

    async def _find_missing(self) -> None:
        """Being in no shard's list is no removal: a server may have installed the commands without the bot."""
        if not (shards := set(self._unchecked_shards)):
            return
        self._unchecked_shards.clear()
        try:
            async for community in self._core.communities():
                if self._shard_of(community) not in shards:
                    continue
                if self.lacks(community) and self._reports.get(community) != self._core.removed_from:
                    self._queue(self._core.missing_from, community)
        except Exception:
            self._unchecked_shards |= shards
            raise
