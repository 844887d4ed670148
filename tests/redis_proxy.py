"""A loopback proxy in front of a test's own Redis. It counts round trips, and loses what a network can lose."""

import asyncio
import re
from contextlib import suppress

# The timers' sweep and the health check, which come whatever is pressed.
_ROUTINE = re.compile(rb"\r\n(ZRANGEBYSCORE|MGET|TIME|war:\S+:probe)\r\n")


class RedisProxy:
    def __init__(self, redis_port):
        self.redis_port = redis_port  # where new connections go; a failover changes it
        self.round_trips = 0
        self.swallows_replies = False  # requests still get through
        self.commits_to_cut = 0  # each is applied, and its connection is cut in place of the reply
        self.before_cut = None  # awaited just before each such cut
        self.holds_next_commit = False  # it is kept for `deliver_held`, and its connection is cut
        self.forgotten_but_used = set()
        self._held = b""
        self._clients = set()
        self._forgotten = set()
        self._tasks = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.reset_connections()
        await asyncio.gather(*self._tasks)

    def reset_connections(self):
        for client in self._clients:
            client.transport.abort()

    def forget_connections(self):
        """As a firewall does with idle ones: they stay open, and nothing passes."""
        self._forgotten |= self._clients

    async def deliver_held(self):
        replies, redis = await asyncio.open_connection("127.0.0.1", self.redis_port)
        redis.write(self._held)
        reply = await replies.readline()
        redis.close()
        return reply

    async def round_trips_around_board(self, chat, press):
        """Those during `press`: before its board reaches `chat`, and after."""
        began, at_edits = self.round_trips, []
        chat.listeners.append(lambda _: at_edits.append(self.round_trips))
        try:
            await press
        finally:
            chat.listeners.pop()
        return at_edits[0] - began, self.round_trips - at_edits[0]

    async def _serve(self, requests, client):
        self._clients.add(client)
        self._tasks.add(task := asyncio.current_task())
        with suppress(OSError):  # Redis is dead
            await self._relay(requests, client, *await asyncio.open_connection("127.0.0.1", self.redis_port))
        client.close()
        self._clients.discard(client)
        self._forgotten.discard(client)
        self._tasks.discard(task)

    async def _relay(self, requests, client, replies, redis):
        is_commit = awaits_reply = has_lost_reply = False

        async def forward():
            nonlocal is_commit, awaits_reply
            while request := await requests.read(1 << 16):
                self.round_trips += not (awaits_reply or _ROUTINE.search(request))
                is_commit, awaits_reply = b"EVALSHA" in request, True
                if is_commit and self.holds_next_commit:
                    self.holds_next_commit, self._held = False, request
                    return
                if client in self._forgotten:
                    self.forgotten_but_used.add(client)
                else:
                    redis.write(request)

        async def answer():
            nonlocal awaits_reply, has_lost_reply
            while reply := await replies.read(1 << 16):
                awaits_reply = False
                if is_commit and self.commits_to_cut:
                    self.commits_to_cut -= 1
                    if self.before_cut:
                        await self.before_cut()
                    return
                has_lost_reply |= self.swallows_replies  # TCP never delivers what follows a gap
                if not has_lost_reply:
                    client.write(reply)

        async def until_either_ends(direction):
            with suppress(OSError):
                await direction
            client.close()
            redis.close()

        await asyncio.gather(until_either_ends(forward()), until_either_ends(answer()))
