"""Who sits where in one channel."""

from collections.abc import Collection, Mapping
from typing import Self

from bot.records.record import Record


class Seating(Record, kw_only=True, tag=1):
    KIND = "channel"
    TIMERS = ()
    INDEXES = ("seats",)
    CLEARED_BY_RESET = False

    seats: dict[str, str] = {}  # member -> game, oldest first
    tournament: str = ""

    @property
    def is_empty(self) -> bool:
        return not self.seats and not self.tournament

    @staticmethod
    def index_of(member: str) -> str:
        """The index of the channels in which a member sits."""
        return f"seats:{member}"

    @property
    def scores(self) -> Mapping[str, int]:
        return dict.fromkeys(map(self.index_of, self.seats), 0)

    @property
    def members(self) -> Collection[str]:
        return self.seats

    def without(self, member: str) -> Self | None:
        del self.seats[member]
        return None if self.is_empty else self
