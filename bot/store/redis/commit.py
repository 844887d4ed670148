"""A commit as one Lua script, and the arguments that it takes."""

import secrets
from collections.abc import Sequence
from hashlib import sha1

from bot.store.interface import Change
from bot.store.redis import layout
from bot.store.redis.retrying_client import Sender

# KEYS  records, receipt, stamp, communities, then a sorted set for each set entry
# ARGV  the call's number, the community, 1 if a full Redis is to take it, the new stamp,
#       then (key, before, after) for each change, then (member, score) for each set entry.
#       Bytes come behind '='; '' is none, and an `after` of '?' keeps what is there.
#
# A sender sends one commit at a time, each with a higher number, and its receipt holds the last number decided. So a
# commit that is sent again gets its first answer, and one that was overtaken by its successor is not applied.
# Redis cannot roll a script back, so whatever can fail comes before the first change.
SCRIPT = """
local call, records, receipt = redis.call, KEYS[1], KEYS[2]
local number, decided = tonumber(ARGV[1]), tonumber(call('GET', receipt) or 0)
if decided >= number then return decided == number and 1 or 0 end

-- A full Redis judges a script by its first write, and allows a deletion.
if ARGV[3] == '1' then call('HDEL', records, '') end

local changes_end = #ARGV - 2 * (#KEYS - 4)
for i = 5, changes_end, 3 do
  local stored = call('HGET', records, ARGV[i])
  if (stored and '=' .. stored or '') ~= ARGV[i + 1] then
    call('SET', receipt, ARGV[1] .. '.5', 'EX', 600)
    return 0
  end
end
call('SCARD', KEYS[4])
for i = 5, #KEYS do call('ZCARD', KEYS[i]) end

call('SET', receipt, ARGV[1], 'EX', 600)
local written, added, deleted = #KEYS > 4, false, false
for i = 5, changes_end, 3 do
  local after = ARGV[i + 2]
  if after == '' then
    call('HDEL', records, ARGV[i])
    written, deleted = true, true
  elseif after ~= '?' then
    added = call('HSET', records, ARGV[i], string.sub(after, 2)) == 1 or added
    written = true
  end
end
for i = 5, #KEYS do
  local at = changes_end + 2 * (i - 4)
  if ARGV[at] == '' then call('ZREM', KEYS[i], ARGV[at - 1]) else call('ZADD', KEYS[i], ARGV[at], ARGV[at - 1]) end
end
if added or deleted then call(call('EXISTS', records) == 1 and 'SADD' or 'SREM', KEYS[4], ARGV[2]) end
if written then call('SET', KEYS[3], ARGV[4]) end
return 1
"""
DIGEST = sha1(SCRIPT.encode(), usedforsecurity=False).hexdigest()

Argument = bytes | str | int | float


def arguments(community: str, changes: Sequence[Change], sender: Sender, *, even_if_full: bool) -> list[Argument]:
    """What follows the script in EVAL."""
    bucket = layout.bucket_of(community)
    keys = [
        layout.records(community),
        layout.receipt(bucket, sender.name),
        layout.stamp(bucket),
        layout.communities(bucket),
    ]
    records: list[Argument] = []
    set_entries: list[Argument] = []
    for change in changes:
        after = b"?" if change.after == change.before else _marked(change.after)
        records += change.key, _marked(change.before), after
        for queue, deadline in change.deadlines.items():
            keys.append(layout.queue(bucket, queue))
            set_entries += layout.join(community, change.key), b"" if deadline is None else deadline
        for index, score in change.scores.items():
            keys.append(layout.index(community, index))
            set_entries += change.key, b"" if score is None else score
    return [len(keys), *keys, sender.calls, community, int(even_if_full), secrets.randbits(48), *records, *set_entries]


def _marked(data: bytes | None) -> bytes:
    return b"" if data is None else b"=" + data
