"""The connection to Discord, from the first login to a clean stop."""

import asyncio
import copy
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, aclosing
from functools import partial
from typing import Self, TypeVar

import structlog
import yarl
from discord.gateway import DiscordWebSocket

from adapters.discord import commands
from adapters.discord.client import Client, authenticate
from adapters.discord.errors import AddressBanned, Refused, TokenRefused
from adapters.discord.handle import Handle, message_of
from adapters.discord.handler import InteractionHandler
from adapters.discord.logins import LoginQueue, describe_gateway
from adapters.discord.membership import Membership
from adapters.discord.messages import BotMessages
from adapters.discord.reply import ReplyContext
from adapters.discord.sender import LONGEST_WAIT, Sender
from adapters.discord.settings import NOT_THE_API, TOKEN_REFUSED, DiscordSettings
from adapters.discord.shard import Shard, ShardContext
from adapters.discord.threads import Threads
from adapters.discord.timing import REAL_TIME, Timing
from adapters.discord.tokens import TokenCipher
from bot.chat import ChatAdapter, Core, Link, RetryLater, SettingError, Time, Undeliverable, View, translatable

log = structlog.get_logger()

T = TypeVar("T")
C = TypeVar("C", bound=Client)


class DiscordAdapter(ChatAdapter):
    extra_spans = frozenset((Time, Link))
    access_help = translatable(
        "In the channel's settings, under Permissions, give this bot View Channel and Send Messages "
        "(for a thread, Send Messages in Threads)."
    )

    def __init__(self, settings: DiscordSettings, timing: Timing = REAL_TIME) -> None:
        self._settings = settings
        self._timing = timing
        self._sender = Sender(timing.send)
        self._bot_id = ""
        self._community = ""
        self._bot_messages: BotMessages | None = None
        self._threads: Threads | None = None
        self._membership: Membership | None = None
        self._handler: InteractionHandler | None = None
        self._shards: list[Shard] = []
        self._commands_accepted: bool | None = None  # None until Discord is asked
        self._stopping = asyncio.Event()
        self._running = asyncio.Lock()

    @property
    def ready(self) -> bool:
        connected = bool(self._shards) and all(shard.connected for shard in self._shards)
        return connected and bool(self._commands_accepted) and not (self._sender.banned or self._stopping.is_set())

    @property
    def bot_id(self) -> str:
        return self._bot_id

    async def for_community(self, community: str) -> Self:
        """A link to a message names its server, and Discord's answer to a post does not."""
        adapter = copy.copy(self)
        adapter._community = community
        return adapter

    def message_of(self, handle: str) -> str:
        return message_of(handle)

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
        self._require_bot()
        return str(await self._bot_messages.post(self._community, int(channel), view))

    async def post_under(self, channel: str, handle: str, title: str, view: View) -> str:
        if not self._threads or not (under := Handle.parse(handle)):
            return await self.post(channel, view)
        self._require_bot()
        return str(await self._threads.post(under._replace(server=under.server or self._community), title, view))

    async def edit(self, handle: str, view: View) -> None:
        if not self._bot_messages:
            raise RetryLater
        if not (found := Handle.parse(handle)):
            raise Undeliverable("the handle is not one of Discord's")
        if not found.token:
            self._require_bot()
        await self._bot_messages.edit(found, view)

    def _require_bot(self) -> None:
        if self._membership and self._membership.lacks(self._community):
            raise Undeliverable("the bot is not there")

    async def _stay_connected(self, core: Core, clients: AsyncExitStack) -> None:
        settings, timing, sender = self._settings, self._timing, self._sender
        # This client opens no gateway. All that is sent with the bot's token shares its count of the rate limits.
        client = await self._authenticate(Client, clients)
        self._bot_id = str(client.user.id) if client.user else ""
        cipher = TokenCipher(settings.token)
        self._bot_messages = BotMessages(client, sender, core, cipher)
        self._threads = Threads(client, sender, self._bot_messages)
        self._handler = InteractionHandler(ReplyContext(core, sender, self._bot_messages, cipher, timing.defer_after))

        gateway = await self._keep_trying("reach Discord", partial(describe_gateway, client, sender))
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or gateway.url)  # it has no option for this
        count = settings.shard_count or gateway.shards
        logins = LoginQueue(client, sender, gateway.session_start_limit.max_concurrency, timing.login_gap)
        self._membership = membership = Membership(core, count, timing)
        context = ShardContext(count, settings.gateway_url, timing, logins, membership, self._handler.answer)
        numbers = settings.shard_ids or range(count)
        self._shards = [await self._authenticate(partial(Shard, number, context), clients) for number in numbers]
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_trying("register /war", partial(self._register, client, core)))
                tasks.create_task(membership.run())
                for shard in self._shards:
                    tasks.create_task(shard.stay_connected())
        except* SettingError as refusals:
            raise refusals.exceptions[0] from None

    async def _authenticate(self, make: Callable[..., C], clients: AsyncExitStack) -> C:
        # Each try has a new client, which knows of no rate limit, so the last must have time to sit one out.
        async with aclosing(Sender(2 * LONGEST_WAIT)) as sender:
            client = await self._keep_trying("reach Discord", partial(authenticate, make, self._settings, sender))
        clients.push_async_callback(client.close_for_good)
        return client

    async def _register(self, client: Client, core: Core) -> None:
        try:
            await commands.register(client, self._sender, core.translations)
        except Refused:
            self._commands_accepted = False
            raise
        except RetryLater:
            if self._commands_accepted is None:  # no refusal: processes that start together share one rate limit
                self._commands_accepted = True
            raise
        self._commands_accepted = True

    async def _keep_trying(self, purpose: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """An outage at start is waited out: exiting would only have the host start the bot again."""
        failures = 0
        while True:
            try:
                return await attempt()
            except TokenRefused:
                raise SettingError(TOKEN_REFUSED) from None
            except AddressBanned as ban:
                cause, at_least = "it has banned this host's address", ban.seconds
            except RetryLater as busy:
                cause, at_least = "it is busy or cannot be reached", busy.seconds
            except Refused as refusal:
                if self._settings.has_custom_api and not self._shards:
                    raise SettingError(NOT_THE_API) from None
                cause, at_least = str(refusal), 0
            failures += 1
            pause = self._timing.pause_after(failures, at_least)
            log.warning(f"Could not {purpose}", cause=cause, retry_in=round(pause, 1))
            await asyncio.sleep(pause)
