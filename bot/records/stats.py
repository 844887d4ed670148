"""A member's results."""

from collections.abc import Mapping

from bot.records.record import MemberRecord, Number


class Stats(MemberRecord, kw_only=True, tag=2):
    KIND = "stats"
    TIMERS = ()
    INDEXES = ("wins", "wars", "streak", "titles", "rating")
    CLEARED_BY_RESET = True

    name: str = ""
    wins: Number = 0
    losses: Number = 0
    draws: Number = 0
    wars: Number = 0
    streak: Number = 0
    best_streak: Number = 0
    biggest_war: Number = 0
    titles: Number = 0
    unranked: Number = 0
    rating: Number | None = None  # until their first rated game
    against_bot: dict[str, tuple[int, int, int]] = {}  # by its level: wins, losses and draws

    @property
    def ranked(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def scores(self) -> Mapping[str, int]:
        scores = {"wins": self.wins, "wars": self.wars, "streak": self.best_streak} if self.ranked else {}
        scores |= {"titles": self.titles} if self.titles else {}
        return scores | ({} if self.rating is None else {"rating": self.rating})
