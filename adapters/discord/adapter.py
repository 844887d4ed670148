"""The connection to Discord, from the first login to a clean stop."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import structlog

from adapters.discord import commands
from adapters.discord.inbox import Inbox
from adapters.discord.logins import Logins, describe_gateway
from adapters.discord.membership import Membership
from adapters.discord.messages import Channels
from adapters.discord.rest import Refused, Rest, TokenRefused
from adapters.discord.settings import NOT_THE_API, TOKEN_REFUSED, Settings
from adapters.discord.shard import MOST_DOUBLINGS, Shard, point_library_at
from bot.chat import ChatAdapter, Core, RetryLater, SettingError, View

log = structlog.get_logger()

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    defer_after: float = 2.0  # of the 3 that Discord allows for an acknowledgement
    drain: float = 5.0  # for the requests under way at a stop
    login_gap: float = 5.0
    retry: float = 1.0  # the first wait after a failure; it doubles


_REAL_TIME = Timing()


class DiscordAdapter(ChatAdapter):
    access_help = (
        "In the channel's settings, under Permissions, give this bot View Channel and Send Messages "
        "(for a thread, Send Messages in Threads)."
    )

    def __init__(self, settings: Settings, timing: Timing = _REAL_TIME) -> None:
        self._settings = settings
        self._timing = timing
        self._rest = Rest(settings)
        self._channels: Channels | None = None
        self._shards: list[Shard] = []
        self._stopping = asyncio.Event()
        self._running = asyncio.Lock()

    @property
    def ready(self) -> bool:
        return bool(self._shards) and all(shard.ready for shard in self._shards) and not self._stopping.is_set()

    @property
    def bot_id(self) -> str:
        return next((shard.bot_id for shard in self._shards if shard.bot_id), "")

    async def run(self, core: Core) -> None:
        async with self._running, self._rest:
            self._channels = Channels(self._rest, core)
            inbox = Inbox(self._rest, core, self._timing.defer_after)
            connected = asyncio.create_task(self._stay_connected(core, inbox))
            stopping = asyncio.create_task(self._stopping.wait())
            try:
                await asyncio.wait([connected, stopping], return_when=asyncio.FIRST_COMPLETED)
                if connected.done():
                    connected.result()
            finally:
                connected.cancel()
                stopping.cancel()
                # Answers go over HTTP, so the gateway can close while they finish.
                await asyncio.gather(connected, inbox.drain(self._timing.drain), return_exceptions=True)

    async def stop(self) -> None:
        self._stopping.set()
        async with self._running:
            return

    async def post(self, channel: str, view: View) -> str:
        if not self._channels:
            raise RetryLater
        return await self._channels.post(channel, view)

    async def edit(self, handle: str, view: View) -> None:
        if not self._channels:
            raise RetryLater
        await self._channels.edit(handle, view)

    async def _stay_connected(self, core: Core, inbox: Inbox) -> None:
        settings, timing = self._settings, self._timing
        gateway = await self._insist("reach Discord", lambda: describe_gateway(self._rest))
        point_library_at(settings.api_url, settings.gateway_url or gateway.url)
        count = settings.shard_count or gateway.shards
        logins = Logins(self._rest, gateway.session_start_limit.max_concurrency, timing.login_gap)
        membership = Membership(core, count, 10 * timing.retry)
        numbers = settings.shard_ids or range(count)
        self._shards = [Shard(number, count, settings, logins, inbox, membership) for number in numbers]
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._insist("register /war", self._register))
                tasks.create_task(membership.run())
                for shard in self._shards:
                    tasks.create_task(shard.run(timing.retry))
        except* SettingError as refusals:
            raise refusals.exceptions[0] from None

    async def _register(self) -> None:
        """For all servers at once and never for one, where it would be listed twice. Unchanged, it changes nothing."""
        application = await self._rest.as_bot("GET", "/applications/@me")
        await self._rest.as_bot("PUT", f"/applications/{application['id']}/commands", [commands.definition()])

    async def _insist(self, purpose: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """An outage at start is waited out: exiting would only have the host start the bot again."""
        doublings = itertools.chain(range(MOST_DOUBLINGS), itertools.repeat(MOST_DOUBLINGS))
        while True:
            pause = self._timing.retry * 2 ** next(doublings)
            try:
                return await attempt()
            except TokenRefused:
                raise SettingError(TOKEN_REFUSED) from None
            except RetryLater as busy:
                pause, cause = max(pause, busy.seconds), "it is busy or cannot be reached"
            except Refused as refusal:
                if self._settings.proxied and not self._shards:
                    raise SettingError(NOT_THE_API) from None
                cause = str(refusal)
            log.warning(f"Could not {purpose}", cause=cause, retry_in=round(pause, 1))
            await asyncio.sleep(pause)
