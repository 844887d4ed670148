"""One connection to Discord's gateway.

The library heartbeats, resumes and logs in again. When that fails, its own waits would grow to a quarter of an hour,
and it gives a login only a minute to wait for its turn; so each shard is a client of its own.
"""

import asyncio
import contextlib
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord
import structlog
import yarl

from adapters.discord.client import Client
from adapters.discord.logins import LoginQueue
from adapters.discord.membership import Membership
from adapters.discord.sender import TokenRefused
from adapters.discord.settings import TOKEN_REFUSED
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


@dataclass(frozen=True, slots=True)
class ShardContext:
    """What the shards of one process have in common."""

    shard_count: int
    resume_url: str | None  # None: wherever Discord says
    silence: float
    logins: LoginQueue
    membership: Membership
    answer: Callable[[discord.Interaction], Awaitable[None]]


class Shard(Client):
    def __init__(self, number: int, context: ShardContext) -> None:
        super().__init__(
            shard_id=number, shard_count=context.shard_count, heartbeat_timeout=context.silence, guild_ready_timeout=0.1
        )
        self._number = number
        self._context = context
        self._live = False
        self._failures = 0

    @property
    def connected(self) -> bool:
        # `on_disconnect` comes only once the socket has closed, which a silent gateway drags out by half a minute.
        return self._live and self.ws.open

    async def stay_connected(self, retry_after: float) -> None:
        """Stay connected until cancelled, or until Discord refuses a setting."""
        while True:
            cause = "the connection was closed"
            try:
                await self._context.logins.wait_for_turn(self._number)
                await self._hold_session()
            except Exception as error:
                if refusal := _refusal(error):
                    raise SettingError(refusal) from None
                cause = type(error).__name__
            pause = retry_after * 2 ** min(self._failures, MOST_DOUBLINGS) * random.uniform(0.5, 1)
            self._failures += 1
            log.warning("Not connected to Discord", shard=self._number, cause=cause, retry_in=round(pause, 1))
            await asyncio.sleep(pause)

    async def _hold_session(self) -> None:
        connection = asyncio.create_task(self.connect(reconnect=False))
        try:
            await asyncio.shield(connection)
        finally:
            while connection.cancel():  # the library's `wait_for` can swallow a cancellation, in Python 3.11
                await asyncio.wait([connection], timeout=0.05)
            await self.close()

    async def close(self) -> None:
        """Only the gateway, as `connect` calls this on failing, and answers under way need HTTP."""
        self._live = False
        if self.ws:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await self.ws.close(code=1000)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not initial:
            await self._context.logins.wait_for_turn(self._number)

    async def on_connect(self) -> None:
        """Discord has listed the shard's servers. Interactions do not wait for their details, so nor do we."""
        self._context.logins.start_gap(self._number)
        self._context.membership.logged_in(self._number, (str(server.id) for server in self.guilds))
        if self._context.resume_url:
            self.ws.gateway = yarl.URL(self._context.resume_url)  # discord.py has no option for this
        await self.on_resumed()

    async def on_resumed(self) -> None:
        self._live, self._failures = True, 0

    async def on_disconnect(self) -> None:
        self._live = False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._context.answer(interaction)

    async def on_guild_join(self, server: discord.Guild) -> None:
        if self.get_guild(server.id):  # just after a login, this event can be overtaken by a removal
            self._context.membership.seen(self._number, str(server.id))

    on_guild_available = on_guild_join

    async def on_guild_remove(self, server: discord.Guild) -> None:
        self._context.membership.removed(self._number, str(server.id))


def _refusal(error: Exception) -> str | None:
    if isinstance(error, TokenRefused):
        return TOKEN_REFUSED
    return _FATAL_CLOSES.get(error.code) if isinstance(error, discord.ConnectionClosed) else None
