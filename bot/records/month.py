"""A member's results in one calendar month. Each month has indexes of its own, so none is ever reset."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from bot.records.period import PeriodRecord
from bot.records.record import Number, Timer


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


class MonthStats(PeriodRecord, kw_only=True, tag=1):
    KIND = "month"
    TIMERS = (Timer.DELETION,)
    INDEXES = ("wins", "wars")
    CLEARED_BY_RESET = True

    wins: Number = 0
    wars: Number = 0

    @property
    def scores(self) -> Mapping[str, int]:
        return {f"wins:{self.period}": self.wins, f"wars:{self.period}": self.wars}
