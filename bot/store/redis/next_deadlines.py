"""The next deadline in each bucket's queues, asked for again only once that bucket has been written to."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from redis.asyncio import RedisCluster

from bot.store.interface import NOTICED_AFTER_SECONDS
from bot.store.redis import layout
from bot.store.redis.retrying_client import RetryingClient


class _Reading(NamedTuple):
    stamp: bytes | None  # the bucket's, at the time
    deadline: float


class NextDeadlines:
    """Nothing is stored for this and nothing is listened to, so no failover or lost connection can put it out."""

    def __init__(self, redis: RetryingClient) -> None:
        self._redis = redis
        self._readings: defaultdict[str, dict[tuple[str, ...], _Reading]] = defaultdict(dict)  # by bucket, then queues
        self._compared_at = -math.inf

    async def earliest(self, queues: tuple[str, ...]) -> float:
        if time.monotonic() - self._compared_at >= NOTICED_AFTER_SECONDS:
            self._compared_at = time.monotonic()  # first, so that the platforms of a process share one comparison
            await self._forget_changed()
        # Taken before the wait: what is read of a bucket that is forgotten meanwhile is then forgotten too.
        readings = {bucket: self._readings[bucket] for bucket in layout.BUCKETS}
        if unread := [bucket for bucket in layout.BUCKETS if queues not in readings[bucket]]:
            for bucket, reading in zip(unread, await self._read(unread, queues), strict=True):
                readings[bucket][queues] = reading
        return min(of_bucket[queues].deadline for of_bucket in readings.values())

    def forget(self, bucket: str) -> None:
        self._readings.pop(bucket, None)

    async def _forget_changed(self) -> None:
        for bucket, stamp in zip(layout.BUCKETS, await read_stamps(self._redis), strict=True):
            if any(reading.stamp != stamp for reading in self._readings[bucket].values()):
                self.forget(bucket)

    async def _read(self, buckets: Sequence[str], queues: Sequence[str]) -> list[_Reading]:
        """The stamp comes first, so that a write in between leaves it the older of the two."""
        commands: list[Sequence[Any]] = []
        for bucket in buckets:
            commands.append(("GET", layout.stamp(bucket)))
            for queue in queues:
                key = layout.queue(bucket, queue)
                commands.append(("ZRANGEBYSCORE", key, "-inf", "+inf", "WITHSCORES", "LIMIT", 0, 1))
        replies, readings = iter(await self._redis.pipeline(commands)), []
        for stamp in replies:
            firsts = [next(replies) for _ in queues]
            readings.append(_Reading(stamp, min((float(first[1]) for first in firsts if first), default=math.inf)))
        return readings


async def read_stamps(redis: RetryingClient) -> list[bytes | None]:
    """Every bucket's, in one command; but a cluster takes one for each."""
    keys = [layout.stamp(bucket) for bucket in layout.BUCKETS]

    async def send(client: Any, _: object) -> list[bytes | None]:
        stamps: list[bytes | None] = await (client.mget_nonatomic if isinstance(client, RedisCluster) else client.mget)(
            keys
        )
        return stamps

    return await redis.call(send)
