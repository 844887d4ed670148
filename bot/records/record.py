"""What every kind of record says of itself: its version, timers and indexes, and what erasing does to it.

A record is one line of JSON whose `v` is its kind's version, given as the class's `tag`. A field that holds its
default is left out, so a default is part of the format and must never change.
"""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Self

import msgspec

# A store keeps scores and deadlines as floats, which hold whole numbers only so far.
Number = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]

SINGLE_ID = "community"  # the id of a record of which a community has one
REMOVALS = "removals"  # every platform's queue, since the one that the bot was removed from may never connect again

_encode = msgspec.json.Encoder().encode


class Timer(Enum):
    INVITATION = auto()  # an invitation or a table's lobby expires
    TURN = auto()  # those who keep others waiting go on autopilot
    NUDGE = auto()  # half way to that, they are called back
    IDLE = auto()  # an untouched game is played out
    END_OF_DAY = auto()  # an unfinished try at the daily deal lapses
    TOURNAMENT_LOBBY = auto()  # it expires, or starts as planned
    BRACKET = auto()  # a tournament moves on
    CASINO_TIE = auto()
    REPAINT = auto()
    DELETION = auto()  # the record has been kept long enough
    REMOVAL = auto()  # the community's data has been kept long enough
    ERASURE = auto()  # whoever began it should have finished by now


def live_queue(platform: str) -> str:
    """Live games have a queue to themselves, so that its length counts them."""
    return f"{platform}:live"


def main_queue(platform: str) -> str:
    return f"{platform}:rest"


def queues(platform: str) -> tuple[str, ...]:
    """Where the deadlines wait that a process of this platform fires."""
    return live_queue(platform), main_queue(platform), REMOVALS


class Record(msgspec.Struct, kw_only=True, omit_defaults=True, tag_field="v"):
    KIND: ClassVar[str]
    TIMERS: ClassVar[tuple[Timer, ...]]  # those that `timers` may give
    INDEXES: ClassVar[tuple[str, ...]]  # those that `scores` may give; a computed name is one of these, ":" and more
    CLEARED_BY_RESET: ClassVar[bool]

    id: str

    @classmethod
    def key_of(cls, id: str) -> str:
        return f"{cls.KIND}:{id}"

    @property
    def key(self) -> str:
        return self.key_of(self.id)

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> None:
        """Bring the JSON of an earlier version up to date. A version that only adds fields needs nothing."""

    def encode(self) -> bytes:
        return _encode(self)

    @property
    def members(self) -> Collection[str]:
        """Those whose forgetting touches this record."""
        raise NotImplementedError

    def without(self, member: str) -> Self | None:
        """What is left once one of `members` is forgotten."""
        raise NotImplementedError

    @property
    def scores(self) -> Mapping[str, int]:
        """By the name of each index that it stands in."""
        return {}

    @classmethod
    def indexes_of(cls, id: str) -> Collection[str]:
        """Those that a record may stand in, as far as its id tells, for when it is too damaged to say."""
        return cls.INDEXES

    @property
    def timers(self) -> Mapping[Timer, int]:
        """When each fires, or 0 for never. Of several that are due, the first listed fires first."""
        return {}

    @property
    def due(self) -> int | None:
        return min(filter(None, self.timers.values()), default=None)

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        """Those in which such a record may wait."""
        return (main_queue(platform),) if cls.TIMERS else ()

    def deadlines(self, platform: str) -> Mapping[str, int | None]:
        return dict.fromkeys(self.queues(platform), self.due)


class MemberRecord(Record):
    """One member's own, under their id. Forgetting them deletes it."""

    @property
    def member(self) -> str:
        return self.id

    @property
    def members(self) -> Collection[str]:
        return (self.id,)

    def without(self, member: str) -> Self | None:
        return None


class CommunityRecord(Record):
    """The community's own. Forgetting a member leaves it alone."""

    @property
    def members(self) -> Collection[str]:
        return ()

    def without(self, member: str) -> Self:
        return self
