"""One connection to Discord's gateway.

Each shard is a `discord.Client`, which heartbeats and resumes by itself. `AutoShardedClient` will not do: it reconnects
its shards one at a time, so one that waits holds up the rest; its pauses grow to a quarter of an hour; and it keeps
listing a server that removed the bot between two sessions.
"""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp
import discord
import structlog
import yarl

from adapters.discord.client import Client
from adapters.discord.errors import TokenRefused, translate
from adapters.discord.logins import LoginQueue
from adapters.discord.membership import Membership
from adapters.discord.sender import retry_limits
from adapters.discord.settings import TOKEN_REFUSED
from adapters.discord.timing import Timing
from bot.chat import RetryLater, SettingError

log = structlog.get_logger()

CLOSE_SECONDS = 0.5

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
    timing: Timing
    logins: LoginQueue
    membership: Membership
    answer: Callable[[discord.Interaction], Awaitable[None]]


class Shard(Client):
    def __init__(self, number: int, context: ShardContext, proxy: str | None) -> None:
        hooks = retry_limits()
        hooks.on_request_start.append(self._pace_reconnection)
        super().__init__(
            proxy=proxy,
            hooks=hooks,
            shard_id=number,
            shard_count=context.shard_count,
            heartbeat_timeout=context.timing.silence,
            guild_ready_timeout=0.1,
        )
        self._number = number
        self._context = context
        self._live = False
        self._has_dialled = False  # in this call of `connect`
        self._failures = 0
        self._redialled_at = -math.inf
        self._live_since = math.inf

    @property
    def connected(self) -> bool:
        # `on_disconnect` comes only once the socket has closed, which a silent gateway drags out by half a minute.
        return self._live and self.ws.open

    async def stay_connected(self) -> None:
        """Until cancelled, or until Discord refuses a setting."""
        while True:
            cause, at_least = "the connection was closed", 0.0
            try:
                await self._context.logins.wait_for_turn(self._number)
                await self._hold_session()
            except Exception as error:
                if refusal := _refusal(error):
                    raise SettingError(refusal) from None
                cause, at_least = type(error).__name__, _wait_asked_by(error)
            await self._back_off(cause, at_least)

    async def _back_off(self, cause: str, at_least: float = 0) -> None:
        self._failures += 1
        pause = self._context.timing.pause_after(self._failures, at_least)
        log.warning("Not connected to Discord", shard=self._number, cause=cause, retry_in=round(pause, 1))
        await asyncio.sleep(pause)

    async def _pace_reconnection(
        self, _session: object, _trace: object, start: aiohttp.TraceRequestStartParams
    ) -> None:
        """The library resumes with no pause, however often that fails, and awaits no other hook before it does.

        A lone drop is still mended at once, since a press is lost after three seconds.
        """
        if "Upgrade" not in start.headers:
            return
        if not self._has_dialled:
            self._has_dialled = True
            return
        if time.monotonic() - self._redialled_at < self._context.timing.steady:
            await self._back_off("the connection keeps dropping")
        self._redialled_at = time.monotonic()

    async def _hold_session(self) -> None:
        self._has_dialled = False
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
        self._live, self._live_since = True, time.monotonic()

    async def on_disconnect(self) -> None:
        if time.monotonic() - self._live_since >= self._context.timing.steady:
            self._failures = 0
        self._live, self._live_since = False, math.inf

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._context.answer(interaction)

    async def on_guild_join(self, server: discord.Guild) -> None:
        if self.get_guild(server.id):  # just after a login, this event can be overtaken by a removal
            self._context.membership.seen(self._number, str(server.id))

    on_guild_available = on_guild_join

    async def on_guild_remove(self, server: discord.Guild) -> None:
        self._context.membership.removed(self._number, str(server.id))


def _wait_asked_by(error: Exception) -> float:
    busy = translate(error) if isinstance(error, aiohttp.ClientResponseError) else error
    return busy.seconds if isinstance(busy, RetryLater) else 0


def _refusal(error: Exception) -> str | None:
    if isinstance(error, TokenRefused):
        return TOKEN_REFUSED
    return _FATAL_CLOSES.get(error.code) if isinstance(error, discord.ConnectionClosed) else None
