"""The connection to Discord, from the first login to a clean stop."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import structlog
import yarl
from discord.gateway import DiscordWebSocket

from adapters.discord import commands
from adapters.discord.client import Client, authenticate
from adapters.discord.handler import InteractionHandler
from adapters.discord.logins import LoginQueue, describe_gateway
from adapters.discord.membership import Membership
from adapters.discord.messages import BotMessages
from adapters.discord.sender import SEND_SECONDS, Refused, Sender, TokenRefused
from adapters.discord.settings import NOT_THE_API, TOKEN_REFUSED, DiscordSettings
from adapters.discord.shard import MOST_DOUBLINGS, Shard, ShardContext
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
    send: float = SEND_SECONDS
    silence: float = 50.0  # before the gateway counts as lost; a quiet one speaks only at a heartbeat, every 41


_REAL_TIME = Timing()


class DiscordAdapter(ChatAdapter):
    access_help = (
        "In the channel's settings, under Permissions, give this bot View Channel and Send Messages "
        "(for a thread, Send Messages in Threads)."
    )

    def __init__(self, settings: DiscordSettings, timing: Timing = _REAL_TIME) -> None:
        self._settings = settings
        self._timing = timing
        self._sender = Sender(timing.send)
        self._bot_id = ""
        self._bot_messages: BotMessages | None = None
        self._handler: InteractionHandler | None = None
        self._shards: list[Shard] = []
        self._stopping = asyncio.Event()
        self._running = asyncio.Lock()

    @property
    def ready(self) -> bool:
        return bool(self._shards) and all(shard.connected for shard in self._shards) and not self._stopping.is_set()

    @property
    def bot_id(self) -> str:
        return self._bot_id

    async def run(self, core: Core) -> None:
        async with self._running, AsyncExitStack() as clients:
            connected = asyncio.create_task(self._stay_connected(core, clients))
            stopping = asyncio.create_task(self._stopping.wait())
            try:
                await asyncio.wait([connected, stopping], return_when=asyncio.FIRST_COMPLETED)
                if connected.done():
                    connected.result()
            finally:
                connected.cancel()
                stopping.cancel()
                # Answers go over HTTP, so the gateway can close while they finish.
                if self._handler:
                    await self._handler.drain(self._timing.drain)
                await asyncio.gather(connected, return_exceptions=True)
                await self._sender.aclose()

    async def stop(self) -> None:
        self._stopping.set()
        async with self._running:
            return

    async def post(self, channel: str, view: View) -> str:
        if not self._bot_messages:
            raise RetryLater
        return await self._bot_messages.post(channel, view)

    async def edit(self, handle: str, view: View) -> None:
        if not self._bot_messages:
            raise RetryLater
        await self._bot_messages.edit(handle, view)

    async def _stay_connected(self, core: Core, clients: AsyncExitStack) -> None:
        settings, timing, sender = self._settings, self._timing, self._sender
        # This client opens no gateway. All that is sent with the bot's token shares its count of the rate limits.
        client = await self._keep_trying("reach Discord", partial(authenticate, Client, settings, sender))
        clients.push_async_callback(client.close_for_good)
        self._bot_id = str(client.user.id) if client.user else ""
        self._bot_messages = BotMessages(client, sender, core)
        self._handler = InteractionHandler(sender, self._bot_messages, core, timing.defer_after)

        gateway = await self._keep_trying("reach Discord", partial(describe_gateway, client, sender))
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or gateway.url)  # it has no option for this
        count = settings.shard_count or gateway.shards
        logins = LoginQueue(client, sender, gateway.session_start_limit.max_concurrency, timing.login_gap)
        membership = Membership(core, count, 10 * timing.retry)
        context = ShardContext(count, settings.gateway_url, timing.silence, logins, membership, self._handler.answer)
        shards = []
        for number in settings.shard_ids or range(count):
            make = partial(Shard, number, context)
            shards.append(await self._keep_trying("reach Discord", partial(authenticate, make, settings, sender)))
            clients.push_async_callback(shards[-1].close_for_good)
        self._shards = shards
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(
                    self._keep_trying("register /war", partial(sender.send_as_bot, commands.register, client))
                )
                tasks.create_task(membership.run())
                for shard in shards:
                    tasks.create_task(shard.stay_connected(timing.retry))
        except* SettingError as refusals:
            raise refusals.exceptions[0] from None

    async def _keep_trying(self, purpose: str, attempt: Callable[[], Awaitable[T]]) -> T:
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
                if self._settings.has_custom_api and not self._shards:
                    raise SettingError(NOT_THE_API) from None
                cause = str(refusal)
            log.warning(f"Could not {purpose}", cause=cause, retry_in=round(pause, 1))
            await asyncio.sleep(pause)
