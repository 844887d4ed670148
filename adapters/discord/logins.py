"""When a shard may log in.

Discord resets the token of a bot that logs in more than 1,000 times in a day. It also says how many logins are left,
so even a process that has just crashed, and remembers nothing, can tell how long to wait.
"""

import asyncio
import time
from collections import defaultdict

import discord
import msgspec
import structlog

from adapters.discord.errors import Refused
from adapters.discord.sender import Sender

log = structlog.get_logger()

FREE_SHARE = 0.1  # of a day's logins, used with no wait
RESERVED_SHARE = 0.1  # never used, since other processes may be logging in on the same figure


class LoginLimit(msgspec.Struct, frozen=True):
    total: int
    remaining: int
    reset_after: float  # in milliseconds
    max_concurrency: int = 1

    def pause(self) -> float:
        """Seconds to wait before a login. It grows as they are used, so that they last until the reset."""
        used = 1 - self.remaining / max(self.total, 1)
        if used <= FREE_SHARE:
            return 0
        spare = self.remaining - RESERVED_SHARE * self.total
        return self.reset_after / 1000 * (used / spare if spare > 1 else 1)


class GatewayInfo(msgspec.Struct, frozen=True):
    url: str
    shards: int
    session_start_limit: LoginLimit


async def describe_gateway(client: discord.Client, sender: Sender) -> GatewayInfo:
    try:
        shards, url, limit = await sender.send_as_bot(client.http.get_bot_gateway)
        return GatewayInfo(url, shards, msgspec.convert(limit, LoginLimit))
    except (KeyError, TypeError, ValueError):
        raise Refused(200, reason="the answer is not Discord's") from None


class LoginQueue:
    """Discord puts shards in `max_concurrency` buckets, and takes one login from each bucket every `gap` seconds."""

    def __init__(self, client: discord.Client, sender: Sender, buckets: int, gap: float) -> None:
        self._client = client
        self._sender = sender
        self._buckets = max(buckets, 1)
        self._gap = gap
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._free_at: dict[int, float] = {}

    async def wait_for_turn(self, shard: int) -> None:
        bucket = shard % self._buckets
        async with self._turns[bucket]:
            await asyncio.sleep(max(self._free_at.get(bucket, 0) - time.monotonic(), 0))
            limit = (await describe_gateway(self._client, self._sender)).session_start_limit
            if pause := limit.pause():
                log.warning(
                    "Waiting, to save Discord's daily logins. Is the bot restarting in a loop?",
                    seconds=round(pause),
                    logins_left=limit.remaining,
                )
                await asyncio.sleep(pause)
            self.start_gap(shard)

    def start_gap(self, shard: int) -> None:
        """Count the gap from now."""
        self._free_at[shard % self._buckets] = time.monotonic() + self._gap
