"""A member's play chips."""

from collections.abc import Mapping

from bot.records.record import MemberRecord, Number


class Purse(MemberRecord, kw_only=True, tag=1):
    KIND = "purse"
    TIMERS = ()
    INDEXES = ("chips",)
    CLEARED_BY_RESET = True

    name: str = ""
    chips: Number
    held: dict[str, int] = {}  # hand -> the most that it can still lose
    topped_up_on: int = 0  # days since the epoch

    @property
    def free(self) -> int:
        return self.chips - sum(self.held.values())

    @property
    def scores(self) -> Mapping[str, int]:
        return {"chips": self.chips}
