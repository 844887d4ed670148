"""A member's choices, and marks of their latest requests."""

from collections.abc import Collection
from typing import Self

from bot.records.record import Record


class Profile(Record, kw_only=True, tag=2):
    KIND = "member"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False

    muted: bool = False  # no challenges, and no nudges
    quiet: bool = False  # no nudges
    removing: str = ""  # whose records this admin has been asked whether to clear
    last_game: str = ""
    last_hand: str = ""  # in the casino
    receipts: list[str] = []  # digests of their newest requests, so that a repeated one does nothing
    posted_at: list[int] = []  # their public posts of the last minute
    quiet_until: dict[str, int] = {}  # opponent -> until when another challenge does not ping

    @property
    def members(self) -> Collection[str]:
        return {self.id, self.removing, *self.quiet_until} - {""}

    def without(self, member: str) -> Self | None:
        self.quiet_until.pop(member, None)
        self.removing = "" if self.removing == member else self.removing
        return None if member == self.id else self
