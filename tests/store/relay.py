"""A loopback relay in front of a test's own Redis, which loses what a network can lose."""

import asyncio
from contextlib import suppress


class Relay:
    """Set one of the hooks, and it acts on the next commit only."""

    def __init__(self, port):
        self.lose_reply = None  # awaited once Redis has answered; then the connection is cut
        self.hold_request = False  # the commit is kept in `held`, and the connection is cut
        self.held = b""
        self.ignored = set()  # the silenced connections that were used again
        self._port = port
        self._clients = set()
        self._silenced = set()
        self._tasks = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for client in self._clients:
            client.close()
        await asyncio.gather(*self._tasks)

    def silence_open_connections(self):
        """As a firewall does that has forgotten them."""
        self._silenced |= self._clients

    async def deliver_held(self):
        replies, redis = await asyncio.open_connection("127.0.0.1", self._port)
        redis.write(self.held)
        reply = await replies.readline()
        redis.close()
        return reply

    async def _serve(self, requests, client):
        self._clients.add(client)
        self._tasks.add(asyncio.current_task())
        replies, redis = await asyncio.open_connection("127.0.0.1", self._port)
        sent = []

        async def forward():
            while request := await requests.read(65536):
                if self.hold_request and b"EVALSHA" in request:
                    self.hold_request, self.held = False, request
                    return
                if client in self._silenced:
                    self.ignored.add(client)
                else:
                    sent.append(request)
                    redis.write(request)

        async def answer():
            while reply := await replies.read(65536):
                if self.lose_reply and b"EVALSHA" in sent[-1]:
                    meanwhile, self.lose_reply = self.lose_reply, None
                    return await meanwhile()
                client.write(reply)
            return None

        async def until_either_ends(direction):
            with suppress(ConnectionError):
                await direction
            client.close()
            redis.close()

        await asyncio.gather(until_either_ends(forward()), until_either_ends(answer()))
