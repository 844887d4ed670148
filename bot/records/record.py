"""What all stored records share: a format version, a key, and the deadline and scores that follow from their fields.

A field that holds its default is left out of the JSON, so a default is part of the format and must never change.
"""

from collections.abc import Mapping
from typing import ClassVar

import msgspec

from bot.store.interface import Change

FORMAT_VERSION = 1

_encode = msgspec.json.Encoder().encode


REMOVALS = "removals"  # every platform's, since the one that the bot was removed from may never connect again


def live_queue(platform: str) -> str:
    """Live games have a queue to themselves, so that its length counts them."""
    return f"{platform}:live"


def queues(platform: str) -> tuple[str, ...]:
    """Where the deadlines wait that a process of this platform fires."""
    return live_queue(platform), *Board.queues(platform), REMOVALS


class Record(msgspec.Struct, kw_only=True, omit_defaults=True, tag_field="v", tag=FORMAT_VERSION):
    KIND: ClassVar[str]
    INDEXES: ClassVar[tuple[str, ...]] = ()

    id: str

    @classmethod
    def key_of(cls, id: str) -> str:
        return f"{cls.KIND}:{id}"

    @property
    def key(self) -> str:
        return self.key_of(self.id)

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        """Those in which such a record may wait."""
        return ()

    def deadlines(self, platform: str) -> Mapping[str, int | None]:
        return dict.fromkeys(self.queues(platform), self.due)

    @property
    def due(self) -> int | None:
        return None

    @property
    def scores(self) -> Mapping[str, int]:
        return {}

    def encode(self) -> bytes:
        return _encode(self)

    def change(self, platform: str, key: str, before: bytes | None) -> Change:
        """The write that stores this record in place of `before`."""
        scores = {name: self.scores.get(name) for name in self.INDEXES}
        return Change(key, before, self.encode(), self.deadlines(platform), scores)

    @classmethod
    def deletion(cls, platform: str, key: str, before: bytes | None) -> Change:
        return Change(key, before, None, dict.fromkeys(cls.queues(platform)), dict.fromkeys(cls.INDEXES))


class Board(Record, kw_only=True):
    """A record that one message shows."""

    channel: str
    handle: str = ""  # empty until the message is posted
    retired: str = ""  # the message that showed it before, to which a late press must not take it back
    pings: list[str] = []  # whom posting it notifies
    revision: int = 0  # grows whenever the message should change
    deadline: int = 0  # of its own timer; 0 for none
    repaint_at: int = 0  # set until the message is known to show this revision, where no press would mend it
    failed_paints: int = 0

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        return (f"{platform}:rest",)

    @property
    def due(self) -> int | None:
        return min(filter(None, (self.deadline, self.repaint_at)), default=None)

    @property
    def is_over(self) -> bool:
        raise NotImplementedError
