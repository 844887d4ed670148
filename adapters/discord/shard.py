"""One connection to Discord's gateway, kept up by discord.py.

The library heartbeats and resumes. Logging in is taken out of its hands, so that each login waits for its turn.
"""

import asyncio
import contextlib
import random
from collections.abc import Callable
from typing import Any

import discord
import structlog
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.discord.inbox import Inbox
from adapters.discord.layout import Json
from adapters.discord.logins import Logins
from adapters.discord.membership import Membership
from adapters.discord.rest import TokenRefused
from adapters.discord.settings import TOKEN_REFUSED, Settings
from bot.chat import SettingError

log = structlog.get_logger()

CLOSE_SECONDS = 0.5
MOST_DOUBLINGS = 5

_INTENTS_REFUSED = "Discord refused the bot's intents. It needs no privileged one, so check DISCORD_GATEWAY_URL."
_FATAL_CLOSES = {
    4004: TOKEN_REFUSED,
    4010: "Discord refused this shard. Check DISCORD_SHARD_COUNT and DISCORD_SHARD_IDS.",
    4011: "Discord needs more shards for this bot. Raise DISCORD_SHARD_COUNT or leave it unset, and restart.",
    4012: "Discord refused this version of its gateway. Check DISCORD_GATEWAY_URL, or upgrade warbot.",
    4013: _INTENTS_REFUSED,
    4014: _INTENTS_REFUSED,
}


def point_library_at(api_url: str, gateway_url: str) -> None:
    """discord.py has no option for these."""
    Route.BASE = api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # War has no voice


class _Session(discord.Client):
    """One login, through all its resumes."""

    def __init__(self, shard: int, shard_count: int, handlers: dict[str, Callable[[Any], None]]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), shard_id=shard, shard_count=shard_count, max_messages=None
        )
        self.live = False
        self.over = asyncio.Event()
        # Events come to us raw, in place of the library's parsers, so it builds no models and caches nothing.
        self._connection.parsers = handlers

    async def on_disconnect(self) -> None:
        self.live = False
        if not self.ws or self.ws.session_id is None:  # it cannot resume, and would log in again unasked
            self.over.set()


class Shard:
    def __init__(
        self, number: int, count: int, settings: Settings, logins: Logins, inbox: Inbox, membership: Membership
    ) -> None:
        self.bot_id = ""
        self._number = number
        self._count = count
        self._settings = settings
        self._logins = logins
        self._membership = membership
        self._failures = 0
        self._session: _Session | None = None
        self._handlers: dict[str, Callable[[Any], None]] = {
            "READY": self._logged_in,
            "RESUMED": self._connected,
            "INTERACTION_CREATE": inbox.receive,
            "GUILD_CREATE": lambda server: membership.seen(number, server["id"]),
            "GUILD_DELETE": self._server_gone,
        }

    @property
    def ready(self) -> bool:
        return self._session is not None and self._session.live and self._session.ws.open

    async def run(self, retry_after: float) -> None:
        """Stay connected until cancelled, or until Discord refuses a setting."""
        while True:
            try:
                await self._logins.wait_for_turn(self._number)
                await self._hold_session()
                cause = "the session cannot be resumed"
            except Exception as error:
                if refusal := _refusal(error):
                    raise SettingError(refusal) from None
                cause = type(error).__name__
            pause = retry_after * 2 ** min(self._failures, MOST_DOUBLINGS) * random.uniform(0.5, 1)
            self._failures += 1
            log.warning("Not connected to Discord", shard=self._number, cause=cause, retry_in=round(pause, 1))
            await asyncio.sleep(pause)

    async def _hold_session(self) -> None:
        self._session = session = _Session(self._number, self._count, self._handlers)
        connection = asyncio.create_task(session.start(self._settings.token, reconnect=False))
        connection.add_done_callback(lambda _: session.over.set())
        try:
            await session.over.wait()
            if connection.done() or session.is_closed():
                await connection  # for the error that ended it
        finally:
            self._session = None
            await _close(session, connection)

    def _logged_in(self, event: Json) -> None:
        self.bot_id = event["user"]["id"]
        self._logins.note(self._number)
        self._membership.logged_in(self._number, (server["id"] for server in event["guilds"]))
        if self._session and self._settings.gateway_url:  # Discord names a host of its own to resume on
            self._session.ws.gateway = yarl.URL(self._settings.gateway_url)
        self._connected(event)

    def _connected(self, _: Json) -> None:
        self._failures = 0
        if self._session:
            self._session.live = True

    def _server_gone(self, server: Json) -> None:
        if not server.get("unavailable"):  # else it is an outage, and the bot is still a member
            self._membership.removed(self._number, server["id"])


async def _close(session: _Session, connection: asyncio.Task[None]) -> None:
    connection.cancel()
    try:
        await asyncio.gather(connection, return_exceptions=True)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(session.close(), CLOSE_SECONDS)
    finally:
        await session.http.close()  # even if a silent gateway, or a stop, cut that short


def _refusal(error: Exception) -> str | None:
    if isinstance(error, TokenRefused | discord.LoginFailure):
        return TOKEN_REFUSED
    return _FATAL_CLOSES.get(error.code) if isinstance(error, discord.ConnectionClosed) else None
