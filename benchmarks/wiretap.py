"""A loopback proxy in front of Redis that counts round trips, so that the bot's word is not taken for them."""

import asyncio
import contextlib
import re

# The timers' sweep and the health check: they come once a second, whatever is pressed.
_ROUTINE = re.compile(rb"\*\d+\r\n\$\d+\r\n(ZRANGEBYSCORE\r\n|GET\r\n\$\d+\r\n\S+:commits\r\n)")


class Wiretap:
    """A round trip begins whenever a client speaks on a connection where Redis spoke last, or nobody has."""

    def __init__(self, port):
        self._port = port
        self._trips = 0
        self._relays = {}

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for client in self._relays.values():
            client.close()
        await asyncio.gather(*self._relays)

    async def around_board(self, chat, press):
        """The round trips during `press`: those before its board reaches `chat`, and those after."""
        began, at_edits = self._trips, []
        chat.listeners.append(lambda _: at_edits.append(self._trips))
        try:
            await press
        finally:
            chat.listeners.pop()
        return at_edits[0] - began, self._trips - at_edits[0]

    async def _relay(self, requests, client):
        self._relays[asyncio.current_task()] = client
        replies, redis = await asyncio.open_connection("127.0.0.1", self._port)
        spoke_last = replies

        async def pass_on(source, destination):
            nonlocal spoke_last
            with contextlib.suppress(ConnectionError), contextlib.closing(destination):
                while data := await source.read(1 << 16):
                    self._trips += source is requests and spoke_last is replies and not _ROUTINE.match(data)
                    spoke_last = source
                    destination.write(data)

        await asyncio.gather(pass_on(requests, redis), pass_on(replies, client))
