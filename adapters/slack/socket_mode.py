"""Keeps one Socket Mode connection open.

Left to itself, the library's client retries a refused token or a spent address for ever, and drops a socket before it
has opened the next. So each of its clients serves one connection here, and is then replaced.
"""

import asyncio
import contextlib
import time

import structlog
from slack_bolt.async_app import AsyncApp
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from adapters.slack.api import LIBRARY_LOG, SlackApi
from adapters.slack.retry import retry_until_done
from adapters.slack.tokens import socket_url
from bot.chat import RetryLater
from bot.chat.backoff import pause_after

log = structlog.get_logger()

_PING_SECONDS = 3  # aiohttp gives up on a silent socket after one and a half of these
_CONNECT_SECONDS, _CLOSE_SECONDS, _POLL_SECONDS = 20, 1, 0.1
_STABLE_SECONDS = 60  # a socket that ends sooner counts as a failure: Slack allows about one new one a minute


class _Connection(SocketModeClient):
    needs_replacing = False

    @property
    def is_open(self) -> bool:
        return not (self.closed or self.current_session is None or self.current_session.closed)

    async def connect_to_new_endpoint(self, force: bool = False) -> None:
        """The library calls this when Slack asks for a new socket, or this one has failed."""
        self.needs_replacing = True

    async def wait_until_over(self) -> None:
        while self.is_open and not self.needs_replacing:  # noqa: ASYNC110 (no callback tells of a cut socket)
            await asyncio.sleep(_POLL_SECONDS)

    async def close_promptly(self) -> None:
        self.closed = True
        with contextlib.suppress(TimeoutError):  # a dead peer never answers the closing frame
            await asyncio.wait_for(self.disconnect(), _CLOSE_SECONDS)  # type: ignore[no-untyped-call]
        await self.close()  # type: ignore[no-untyped-call]


class SocketMode:
    def __init__(self, app: AsyncApp, api: SlackApi) -> None:
        self._app = app
        self._api = api
        self._connections: list[_Connection] = []  # two while one takes over from the other

    @property
    def connected(self) -> bool:
        return any(connection.is_open for connection in self._connections)

    async def stay_connected(self) -> None:
        """Runs until it is cancelled, or raises `TokenRefused` when the app token is."""
        failures = 0
        while True:
            connection = await retry_until_done(self._connect, "open a socket to Slack")
            opened = time.monotonic()
            await asyncio.sleep(_POLL_SECONDS)  # for requests still on their way down the old socket
            await self._close_oldest(keeping=1)
            await connection.wait_until_over()
            failures = failures + 1 if time.monotonic() - opened < _STABLE_SECONDS else 0
            pause = pause_after(failures, first=0.5, longest=2 * _STABLE_SECONDS) if failures else 0
            if failures > 1 or not connection.is_open:
                log.warning("Lost the socket to Slack; opening another", seconds=round(pause, 1))
            await asyncio.sleep(pause)

    async def close(self) -> None:
        await self._close_oldest(keeping=0)

    async def _connect(self) -> _Connection:
        url = await socket_url(self._api)
        connection = _Connection("", LIBRARY_LOG, self._api.client, ping_interval=_PING_SECONDS)
        connection.wss_uri = url
        connection.socket_mode_request_listeners.append(self._dispatch)
        self._connections.append(connection)
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await connection.connect()  # type: ignore[no-untyped-call]
        except TimeoutError:
            await connection.close_promptly()
            self._connections.remove(connection)
            raise RetryLater from None
        return connection

    async def _close_oldest(self, keeping: int) -> None:
        while len(self._connections) > keeping:
            await self._connections[0].close_promptly()
            del self._connections[0]

    async def _dispatch(self, connection: AsyncBaseSocketModeClient, envelope: SocketModeRequest) -> None:
        await self._app.async_dispatch(AsyncBoltRequest(mode="socket_mode", body=envelope.payload))
        with contextlib.suppress(ConnectionError):  # the socket has closed meanwhile, which is logged where it is seen
            await connection.send_socket_mode_response(SocketModeResponse(envelope.envelope_id))
