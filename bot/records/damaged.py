"""The bytes of a damaged record, kept when it is overwritten so that a host can mend it from an export."""

import re
from hashlib import blake2s
from typing import Self

import msgspec

from bot.records.record import CommunityRecord


class DamagedCopy(CommunityRecord, kw_only=True, tag=1):
    """Erasing judges it as it would the damaged record itself: by `original` and `data`."""

    KIND = "damaged"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False

    original: str  # its key
    data: bytes

    @classmethod
    def of(cls, key: str, data: bytes) -> Self:
        return cls(id=blake2s(key.encode() + data, digest_size=8).hexdigest(), original=key, data=data)

    def may_name(self, member: str) -> bool:
        """Whether the id stands as a whole word in bytes that cannot be read."""
        spellings = b"|".join(map(re.escape, (member.encode(), msgspec.json.encode(member)[1:-1])))
        id = self.original.partition(":")[2].encode()
        return bool(re.search(rb"(?<!\w)(?:%b)(?!\w)" % spellings, id + b" " + self.data))
