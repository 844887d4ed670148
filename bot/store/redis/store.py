"""The Store interface in Redis commands."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from typing import Any

from redis.exceptions import NoScriptError

from bot.chat import Finding, Verdict
from bot.store.interface import PAGE, TIMEOUT_SECONDS, Change, Due, Entry, StoreChanged, StoreDown
from bot.store.readiness import clock_warning, require_ready
from bot.store.redis import checks, commit, layout, probes
from bot.store.redis.address import Address
from bot.store.redis.next_deadlines import NextDeadlines, read_stamps
from bot.store.redis.retrying_client import RetryingClient, Sender


class RedisStore:
    def __init__(
        self, url: str, *, cluster: bool = False, tls_verify: bool = True, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        """Connects at the first call. A bad `url` is a ValueError that does not quote it."""
        self._address = Address(url)
        self._redis = RetryingClient(self._address, cluster=cluster, tls_verify=tls_verify, timeout=timeout)
        self._next_deadlines = NextDeadlines(self._redis)

    async def read(self, community: str, keys: Sequence[str]) -> list[bytes | None]:
        if not keys:
            return []
        records: list[bytes | None] = await self._redis.command("HMGET", layout.records(community), *keys)
        return records

    async def commit(self, community: str, changes: Sequence[Change], *, even_if_full: bool = False) -> bool:
        async def send(client: Any, sender: Sender) -> bool:
            arguments = commit.arguments(community, changes, sender, even_if_full=even_if_full)
            try:
                return bool(await client.execute_command("EVALSHA", commit.DIGEST, *arguments))
            except NoScriptError:
                return bool(await client.execute_command("EVAL", commit.SCRIPT, *arguments))

        try:
            return await self._redis.call(send)
        finally:  # one that failed may have been applied
            self._next_deadlines.forget(layout.bucket_of(community))

    async def scan(self, community: str) -> AsyncIterator[tuple[str, bytes]]:
        async for page in self._pages("HSCAN", layout.records(community)):
            for key, data in page.items():
                yield key.decode(), data

    async def communities(self) -> AsyncIterator[str]:
        for bucket in layout.BUCKETS:
            seen: set[bytes] = set()  # a scan may repeat itself
            async for page in self._pages("SSCAN", layout.communities(bucket)):
                for community in set(page) - seen:
                    yield community.decode()
                seen.update(page)

    async def top(self, community: str, index: str, count: int) -> list[str]:
        if count <= 0:
            return []
        keys = await self._redis.command("ZREVRANGE", layout.index(community, index), 0, count - 1)
        return [key.decode() for key in keys]

    async def count_above(self, community: str, index: str, score: float) -> int:
        return int(await self._redis.command("ZCOUNT", layout.index(community, index), f"({score!r}", "+inf"))

    async def due(self, queues: Sequence[str], now: float, limit: int) -> list[Due]:
        if limit <= 0:
            return []
        places = [(queue, layout.queue(bucket, queue)) for queue in queues for bucket in layout.BUCKETS]
        replies = await self._redis.pipeline(
            [("ZRANGEBYSCORE", key, "-inf", now, "WITHSCORES", "LIMIT", 0, limit) for _, key in places]
        )
        overdue = sorted(
            (float(deadline), queue, member)
            for (queue, _), reply in zip(places, replies, strict=True)
            for member, deadline in zip(reply[::2], reply[1::2], strict=True)
        )
        return [Due(queue, *layout.split(member.decode())) for _, queue, member in overdue[:limit]]

    async def next_deadline(self, queues: Sequence[str]) -> float:
        return await self._next_deadlines.earliest(tuple(queues))

    async def queue_length(self, queue: str) -> int:
        return sum(await self._redis.pipeline([("ZCARD", layout.queue(bucket, queue)) for bucket in layout.BUCKETS]))

    async def snapshot(self) -> AsyncGenerator[Entry, None]:
        stamps = await read_stamps(self._redis)
        async for community in self.communities():
            seen = set()
            async for key, data in self.scan(community):
                if key not in seen:
                    seen.add(key)
                    yield Entry(community, key, data)
        if await read_stamps(self._redis) != stamps:
            raise StoreChanged

    async def check(self) -> list[Finding]:
        try:
            await require_ready(self)
            servers = await self._redis.call(lambda client, _: checks.read_settings(client))
            clock = await clock_warning(self)
        except StoreDown as down:
            return [Finding(Verdict.PROBLEM, down.cause, down.remedy)]
        reached = Finding(Verdict.OK, f"Redis at {self._address} answers and accepts writes.")
        return [reached, *checks.findings_about(servers), *([clock] if clock else [])]

    async def ping(self) -> None:
        await self._redis.call(lambda client, _: probes.try_writing(client))

    async def clock_offset(self) -> float:
        return await self._redis.call(lambda client, _: probes.clock_offset(client))

    async def close(self) -> None:
        await self._redis.close()

    async def _pages(self, command: str, key: str) -> AsyncIterator[Any]:
        cursor = 0
        while True:
            cursor, page = await self._redis.command(command, key, cursor, "COUNT", PAGE)
            yield page
            if not cursor:
                return
