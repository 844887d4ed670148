"""The stand-in's gateway: sessions, shards and the daily logins."""

import contextlib
import itertools
import time
import zlib
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Connection:
    def __init__(self, socket, transport, compressed):
        self.socket, self.transport = socket, transport
        self._stream = zlib.compressobj(1) if compressed else None

    async def send(self, op, data=None, **more):
        packet = msgspec.json.encode({"op": op, "d": data, **more})
        with contextlib.suppress(ConnectionError):  # a killed bot
            if self._stream:
                await self.socket.send_bytes(self._stream.compress(packet) + self._stream.flush(zlib.Z_SYNC_FLUSH))
            else:
                await self.socket.send_str(packet.decode())


@dataclass(eq=False)
class Session:
    shard: int
    shard_count: int
    connection: Connection
    sequence: itertools.count = field(default_factory=lambda: itertools.count(1))

    def carries(self, server):
        """What happens outside any server goes to shard 0."""
        return (int(server or 0) >> 22) % self.shard_count == self.shard

    async def dispatch(self, name, data):
        await self.connection.send(DISPATCH, data, t=name, s=next(self.sequence))


class Gateway:
    def __init__(self, chat):
        self.chat = chat
        self.sessions = []  # those connected now
        self.logins = 0
        self.logins_left = 1000
        self.reset_after_ms = 86_400_000
        self.shards = 1  # how many it recommends
        self.max_concurrency = 16
        self.down = False
        self.retry_after = 0  # what it asks for while it is down
        self.drops_resumes = False  # just after taking them
        self.dialled = []  # when each connection was asked for
        self.url = self.resume_url = ""
        self._resumable = {}

    def description(self):
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": self.reset_after_ms,
            "max_concurrency": self.max_concurrency,
        }
        return {"url": self.url, "shards": self.shards, "session_start_limit": limit}

    async def dispatch(self, server, name, data):
        """Send an event to every session of the server's shard, and return how many there were."""
        sessions = [session for session in self.sessions if session.carries(server)]
        for session in sessions:
            await session.dispatch(name, data)
        return len(sessions)

    async def drop(self, code, resumable):
        if not resumable:
            self._resumable.clear()
        dropped, self.sessions = self.sessions, []
        for session in dropped:
            await session.connection.socket.close(code=code)

    def fall_silent(self):
        """Leave the connections open, and read no more from them."""
        for session in self.sessions:
            session.connection.transport.pause_reading()

    async def serve(self, request):
        self.dialled.append(time.monotonic())
        self.chat.notify()
        if self.down:
            return web.Response(status=503, headers={"Retry-After": str(self.retry_after)})
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        connection = Connection(socket, request.transport, request.query.get("compress") == "zlib-stream")
        await connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            with contextlib.suppress(ConnectionError):
                async for frame in socket:
                    if frame.type is web.WSMsgType.TEXT:
                        await self._receive(connection, **msgspec.json.decode(frame.data))
        finally:
            self.sessions = [session for session in self.sessions if session.connection is not connection]
            self.chat.notify()
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            await connection.send(HEARTBEAT_ACK)
        elif d["token"] != self.chat.token:
            await connection.socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(connection, d)
        elif op == RESUME and (session := self._resumable.get(d["session_id"])):
            session.connection = connection
            await session.dispatch("RESUMED", {})
            self._connected(session)
            if self.drops_resumes:
                await connection.socket.close(code=4000)
        else:
            await connection.send(INVALID_SESSION, False)

    async def _identify(self, connection, data):
        chat = self.chat
        if data["intents"] & PRIVILEGED_INTENTS:
            chat.violations.append("a privileged intent")
        if self.logins_left <= 0:
            chat.violations.append("more logins than a day allows")
        self.logins += 1
        self.logins_left -= 1
        name, session = f"session-{self.logins}", Session(*data.get("shard", (0, 1)), connection)
        self._resumable[name] = session
        servers = [server for server in chat.servers if session.carries(server)]
        ready = {
            "v": 10,
            "user": chat.user(chat.bot),
            "application": {"id": chat.bot, "flags": 0},
            "guilds": [{"id": server, "unavailable": True} for server in servers],
            "shard": [session.shard, session.shard_count],
            "session_id": name,
            "resume_gateway_url": self.resume_url,
        }
        await session.dispatch("READY", ready)
        for server in servers:
            if server not in chat.unavailable_servers:
                await session.dispatch("GUILD_CREATE", chat.server(server) | {"unavailable": False})
        self._connected(session)

    def _connected(self, session):
        self.sessions.append(session)
        self.chat.connections += 1
        self.chat.notify()
