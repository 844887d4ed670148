"""A member's results in one calendar month. Each month has indexes of its own, so none is ever reset."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from bot.records.record import Number, Record, Timer


class Month(NamedTuple):
    year: int
    month: int

    @classmethod
    def of(cls, day: date) -> "Month":
        return cls(day.year, day.month)

    def plus(self, months: int) -> "Month":
        year, month = divmod(12 * self.year + self.month - 1 + months, 12)
        return Month(year, month + 1)

    @property
    def first_day(self) -> date:
        return date(self.year, self.month, 1)

    def __str__(self) -> str:
        return f"{self.year}-{self.month:02}"


class MonthStats(Record, kw_only=True, tag=1):
    KIND = "month"
    TIMERS = (Timer.DELETION,)
    INDEXES = ("wins", "wars")
    CLEARED_BY_RESET = True

    name: str = ""
    wins: Number = 0
    wars: Number = 0
    deadline: Number

    @staticmethod
    def id_of(month: Month, member: str) -> str:
        return f"{month}:{member}"

    @property
    def member(self) -> str:
        return self.id.partition(":")[2]

    @property
    def members(self) -> Collection[str]:
        return (self.member,)

    def without(self, member: str) -> None:
        return None

    @property
    def scores(self) -> Mapping[str, int]:
        month = self.id.partition(":")[0]
        return {f"wins:{month}": self.wins, f"wars:{month}": self.wars}

    @property
    def timers(self) -> Mapping[Timer, int]:
        return {Timer.DELETION: self.deadline}
