"""The three stores that a run can use. Each gives the bots' settings, a journal, and a way to stall it."""

import asyncio
import contextlib
import sqlite3

from bot.store.sqlite import SqliteStore
from tests.faults.journal import AppendOnlyFile, Journal, SqliteTriggers
from tests.redis_proxy import RedisProxy
from tests.redis_server import RedisServer, free_port, join_cluster

REDIS_PASSWORD = "loopback-redis-password"
# Redis writes the file before it replies, so a kill loses nothing even with no fsync.
_OPTIONS = {
    "appendonly": "yes",
    "appendfsync": "no",
    "auto_aof_rewrite_percentage": 0,
    "repl_diskless_sync_delay": 0,
    "requirepass": REDIS_PASSWORD,
    "masterauth": REDIS_PASSWORD,
}


class Redis:
    """One server behind a proxy."""

    async def open(self, folder, stack):
        self._folder, self._stack = folder, stack
        self.servers, self.proxies = [], []
        await self._start_servers()
        self.journal = Journal([AppendOnlyFile(server.folder) for server in self.servers])

    @property
    def settings(self):
        return {"REDIS_URL": f"redis://:{REDIS_PASSWORD}@127.0.0.1:{self.proxies[0].port}"}

    @contextlib.asynccontextmanager
    async def stalled(self):
        for server in self.servers:
            server.freeze()
        yield
        for server in self.servers:
            server.thaw()

    async def restart(self, server):
        await asyncio.to_thread(server.start)

    async def start_replica(self):
        replica = await self._start_server()
        replica.command("REPLICAOF", "127.0.0.1", self.servers[0].port)
        settled = {"master_link_status": "up", "aof_rewrite_in_progress": 0, "aof_rewrite_scheduled": 0}
        await _until(lambda: replica.command("INFO").items() >= settled.items())
        return replica

    async def promote(self, replica):
        """The primary dies once the replica has all its writes. Redis itself loses any that it has not."""
        [primary], [proxy] = self.servers, self.proxies
        primary.command("CLIENT PAUSE", 60_000, "WRITE")
        written = primary.command("INFO")["master_repl_offset"]
        await _until(lambda: replica.command("INFO")["master_repl_offset"] >= written)
        primary.kill()
        self.journal.mark()
        self.journal.logs = [AppendOnlyFile(replica.folder)]
        replica.command("REPLICAOF", "NO", "ONE")
        self.servers, proxy.redis_port = [replica], replica.port

    async def _start_servers(self):
        self.servers.append(server := await self._start_server())
        self.proxies.append(await self._stack.enter_async_context(RedisProxy(server.port)))

    async def _start_server(self, **options):
        server = RedisServer(self._folder / f"redis-{free_port()}", **_OPTIONS, **options)
        self._stack.callback(server.kill)
        return await asyncio.to_thread(server.start)


class Cluster(Redis):
    """Three primaries, each of which tells clients the port of its proxy."""

    @property
    def settings(self):
        return super().settings | {"REDIS_CLUSTER": True}

    async def restart(self, server):
        await super().restart(server)
        await _until(lambda: server.command("CLUSTER INFO")["cluster_state"] == "ok")

    async def _start_servers(self):
        for _ in range(3):
            self.proxies.append(proxy := await self._stack.enter_async_context(RedisProxy(0)))
            ports = {"cluster_port": free_port(), "cluster_announce_port": proxy.port}
            self.servers.append(server := await self._start_server(cluster_enabled="yes", **ports))
            proxy.redis_port = server.port
        await asyncio.to_thread(join_cluster, self.servers)


class Sqlite:
    async def open(self, folder, stack):
        self._path, self.settings = folder / "warbot.sqlite3", {"WAR_DATA_DIR": folder}
        store = SqliteStore(self._path)
        await store.ping()  # which makes the tables
        await store.close()
        self.journal = Journal([SqliteTriggers(stack.enter_context(self._connected()))])

    @contextlib.asynccontextmanager
    async def stalled(self):
        """Another program holds the write lock."""
        with self._connected() as connection:
            await asyncio.to_thread(connection.execute, "BEGIN IMMEDIATE")
            yield

    def _connected(self):
        return contextlib.closing(
            sqlite3.connect(self._path, timeout=30, isolation_level=None, check_same_thread=False)
        )


async def _until(is_so):
    async with asyncio.timeout(30):
        while not is_so():  # noqa: ASYNC110 (Redis announces none of this)
            await asyncio.sleep(0.02)


STORES = {"redis": Redis, "cluster": Cluster, "sqlite": Sqlite}
