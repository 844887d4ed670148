"""A loopback proxy between the bots and Redis, which loses what a network can lose."""

import asyncio
from contextlib import suppress


class Proxy:
    def __init__(self, redis_port):
        self.commits_to_cut = 0  # each is applied, and its connection is cut in place of the reply
        self.swallows_replies = False  # requests still get through
        self._redis_port = redis_port
        self._clients = set()
        self._forgotten = set()
        self._tasks = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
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

    async def _serve(self, requests, client):
        self._clients.add(client)
        self._tasks.add(task := asyncio.current_task())
        with suppress(OSError):  # Redis is dead
            await self._relay(requests, client, *await asyncio.open_connection("127.0.0.1", self._redis_port))
        client.close()
        self._clients.discard(client)
        self._forgotten.discard(client)
        self._tasks.discard(task)

    async def _relay(self, requests, client, replies, redis):
        is_commit = has_lost_reply = False

        async def forward():
            nonlocal is_commit
            while request := await requests.read(1 << 16):
                is_commit = b"EVALSHA" in request
                if client not in self._forgotten:
                    redis.write(request)

        async def answer():
            nonlocal has_lost_reply
            while reply := await replies.read(1 << 16):
                if is_commit and self.commits_to_cut:
                    self.commits_to_cut -= 1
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
