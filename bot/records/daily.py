"""The daily deal, and what comes of it. A member's try is a `Match`."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta

from bot.records.board import Board
from bot.records.contest import Player
from bot.records.period import PeriodRecord
from bot.records.record import CommunityRecord, MemberRecord, Number, Timer

_DAY, _WEEK = timedelta(days=1), timedelta(days=7)


class DailyDeal(CommunityRecord, kw_only=True, tag=1):
    """The newest. Its end is fixed when it is drawn, so a change of time zone can neither repeat nor reveal it."""

    KIND = "deal"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False

    day: date
    ends_at: int
    secret: bytes = b""  # until somebody opens it


class DailyScore(PeriodRecord, kw_only=True, tag=1):
    KIND = "daily"
    TIMERS = (Timer.DELETION,)
    INDEXES = ("daily",)
    CLEARED_BY_RESET = True

    score: Number = 0

    @property
    def scores(self) -> Mapping[str, int]:
        return {f"daily:{self.period}": self.score}


class DailyRun(MemberRecord, kw_only=True, tag=1):
    """A member's days with a finished try. It survives one missed day in seven."""

    KIND = "run"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = True

    name: str = ""
    days: int = 0
    last_day: date = date.min
    last_missed: date = date.min

    def days_on(self, day: date) -> int:
        """Its length on a day that can still be played."""
        gap = (day - self.last_day).days
        return self.days if gap <= 1 or (gap == 2 and day - _DAY - self.last_missed >= _WEEK) else 0

    def add(self, day: date) -> None:
        if day <= self.last_day:
            return
        self.days = self.days_on(day) + 1
        if self.days == 1:
            self.last_missed = date.min
        elif day - self.last_day > _DAY:
            self.last_missed = day - _DAY
        self.last_day = day


class DailyShare(Board, kw_only=True, tag=1):
    """A finished try as its player has posted it, under the try's id. It holds no order of play."""

    KIND = "share"
    TIMERS = (Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

    player: Player
    day: date
    score: int
    run: int
    takers: tuple[int | None, ...]  # the seat that took each prize, from the lowest up

    @property
    def is_over(self) -> bool:
        return True

    @property
    def members(self) -> Collection[str]:
        return (self.player.id,)

    def without(self, member: str) -> None:
        return None
