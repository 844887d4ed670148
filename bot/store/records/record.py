"""What all stored records share: a format version, a key, and the deadline and scores that follow from their fields.

A field that holds its default is left out of the JSON, so a default is part of the format and must never change.
"""

from collections.abc import Mapping
from typing import ClassVar

import msgspec

from bot.store.interface import Change

FORMAT_VERSION = 1

_encode = msgspec.json.Encoder().encode


def queues(platform: str) -> tuple[str, str]:
    """Where a platform's deadlines wait. Live games have a queue to themselves, so that its length counts them."""
    return f"{platform}:live", f"{platform}:rest"


class Record(msgspec.Struct, kw_only=True, omit_defaults=True, tag_field="v", tag=FORMAT_VERSION):
    KIND: ClassVar[str]
    INDEXES: ClassVar[tuple[str, ...]] = ()
    TIMED: ClassVar[bool] = False

    id: str

    @classmethod
    def key_of(cls, id: str) -> str:
        return f"{cls.KIND}:{id}"

    @property
    def key(self) -> str:
        return self.key_of(self.id)

    @property
    def due(self) -> int | None:
        return None

    @property
    def is_live_game(self) -> bool:
        return False

    @property
    def scores(self) -> Mapping[str, int]:
        return {}

    def encode(self) -> bytes:
        return _encode(self)

    def change(self, platform: str, key: str, before: bytes | None) -> Change:
        """The write that stores this record in place of `before`."""
        live, rest = queues(platform)
        joins, leaves = (live, rest) if self.is_live_game else (rest, live)
        deadlines = {joins: self.due, leaves: None} if self.TIMED else {}
        return Change(key, before, self.encode(), deadlines, {name: self.scores.get(name) for name in self.INDEXES})

    @classmethod
    def deletion(cls, platform: str, key: str, before: bytes | None) -> Change:
        deadlines = dict.fromkeys(queues(platform)) if cls.TIMED else {}
        return Change(key, before, None, deadlines, dict.fromkeys(cls.INDEXES))


class Posted(Record, kw_only=True):
    """A record that one message shows."""

    TIMED = True

    channel: str
    handle: str = ""  # empty until the message is posted
    retired: str = ""  # the message that showed it before, to which a late press must not take it back
    pings: list[str] = []  # whom posting it notifies
    revision: int = 0  # grows whenever the message should change
    deadline: int = 0  # of its own timer; 0 for none
    repaint_at: int = 0  # set until the message is known to show this revision, where no press would mend it
    failed_paints: int = 0

    @property
    def due(self) -> int | None:
        return min(filter(None, (self.deadline, self.repaint_at)), default=None)

    @property
    def is_over(self) -> bool:
        raise NotImplementedError
