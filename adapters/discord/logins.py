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

from adapters.discord.courier import Courier, Refused

log = structlog.get_logger()

FREE_SHARE = 0.1  # of a day's logins, used with no wait
RESERVED_SHARE = 0.1  # never used, since other processes may be logging in on the same figure


class Allowance(msgspec.Struct, frozen=True):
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


class Gateway(msgspec.Struct, frozen=True):
    url: str
    shards: int
    session_start_limit: Allowance


async def describe_gateway(client: discord.Client, courier: Courier) -> Gateway:
    try:
        shards, url, allowance = await courier.send_as_bot(client.http.get_bot_gateway)
        return Gateway(url, shards, msgspec.convert(allowance, Allowance))
    except (KeyError, TypeError, ValueError):
        raise Refused(200, reason="the answer is not Discord's") from None


class Logins:
    """Discord puts shards in `max_concurrency` lanes, and takes one login from each lane every `gap` seconds."""

    def __init__(self, client: discord.Client, courier: Courier, lanes: int, gap: float) -> None:
        self._client = client
        self._courier = courier
        self._lanes = max(lanes, 1)
        self._gap = gap
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._free_at: dict[int, float] = {}

    async def wait_for_turn(self, shard: int) -> None:
        lane = shard % self._lanes
        async with self._turns[lane]:
            await asyncio.sleep(max(self._free_at.get(lane, 0) - time.monotonic(), 0))
            allowance = (await describe_gateway(self._client, self._courier)).session_start_limit
            if pause := allowance.pause():
                log.warning(
                    "Waiting, to save Discord's daily logins. Is the bot restarting in a loop?",
                    seconds=round(pause),
                    logins_left=allowance.remaining,
                )
                await asyncio.sleep(pause)
            self.note(shard)

    def note(self, shard: int) -> None:
        """Count the gap from now."""
        self._free_at[shard % self._lanes] = time.monotonic() + self._gap
