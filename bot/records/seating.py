"""Who sits where in one channel."""

from collections.abc import Collection
from typing import Self

from bot.records.record import Record


class Seating(Record, kw_only=True, tag=1):
    KIND = "channel"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False

    seats: dict[str, str] = {}  # member -> game, oldest first
    tournament: str = ""

    @property
    def is_empty(self) -> bool:
        return not self.seats and not self.tournament

    @property
    def members(self) -> Collection[str]:
        return self.seats

    def without(self, member: str) -> Self | None:
        del self.seats[member]
        return None if self.is_empty else self
