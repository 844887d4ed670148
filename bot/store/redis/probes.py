"""What a running bot asks Redis now and then: whether it would store a move, and what time it has."""

import time
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from bot.store.redis import layout

# A replica, a full Redis and one whose disk fails all refuse this as they would a commit. Elsewhere it writes nothing.
_TRIAL_WRITE = "return redis.call('SET', KEYS[1], '', 'XX')"


async def try_writing(client: Any) -> None:
    """Once on each primary that holds a bucket."""
    keys = [layout.probe(bucket) for bucket in layout.BUCKETS]
    if isinstance(client, RedisCluster):
        keys = list({node.name: key for key in keys if (node := client.get_node_from_key(key))}.values())
    else:
        keys = keys[:1]
    for key in keys:
        await client.execute_command("EVAL", _TRIAL_WRITE, 1, key)


async def clock_offset(client: Any) -> float:
    """Redis read its clock at some moment of the call, so only a difference beyond that span counts."""
    asked = time.time()
    try:
        seconds, microseconds = await client.time()
    except ResponseError:  # a hosted service may turn TIME off
        return 0
    theirs: float = seconds + microseconds / 1e6
    return min(max(asked, theirs), time.time()) - theirs
