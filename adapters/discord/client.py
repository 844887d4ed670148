"""discord.py's client, as this bot sets it up."""

from collections.abc import Callable
from typing import Any, TypeVar

import aiohttp
import discord
from discord.http import Route

from adapters.discord.errors import Refused
from adapters.discord.sender import LONGEST_WAIT, Sender, retry_limits
from adapters.discord.settings import DiscordSettings

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # War has no voice


class Client(discord.Client):
    """It keeps no messages and no members."""

    def __init__(self, *, proxy: str | None = None, hooks: aiohttp.TraceConfig | None = None, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=LONGEST_WAIT,
            http_trace=hooks or retry_limits(),
            proxy=proxy,
            **options,
        )

    async def close_for_good(self) -> None:
        """`close`, which a shard narrows to its gateway."""
        await super().close()


C = TypeVar("C", bound=Client)


async def authenticate(make: Callable[..., C], settings: DiscordSettings, sender: Sender) -> C:
    """A client that can make requests. It has not opened the gateway, so it has cost none of the day's logins."""
    Route.BASE = settings.api_url  # discord.py has no option for this
    client = make(proxy=settings.proxy)
    try:
        await sender.send_as_bot(client.login, settings.token)
    except BaseException as error:
        await client.close_for_good()
        if isinstance(error, KeyError | TypeError | ValueError):
            raise Refused(200, reason="the answer is not Discord's") from None
        raise
    return client
