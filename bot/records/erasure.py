"""A deletion too large for one commit. It is stored until it is done, so that a crash cannot leave it half done."""

from collections.abc import Mapping
from enum import StrEnum, auto

from bot.records.record import REMOVALS, CommunityRecord, Number, Timer, main_queue


class Scope(StrEnum):
    MEMBER = auto()  # everything about one member
    RESULTS = auto()  # what a reset clears; of one member, if one is named
    SEATS = auto()  # one member's places in live games, lobbies and brackets
    COMMUNITY = auto()


class Erasure(CommunityRecord, kw_only=True, tag=1):
    """It deletes itself last, and the member's id with it."""

    KIND = "erasure"
    TIMERS = (Timer.ERASURE,)
    INDEXES = ()
    CLEARED_BY_RESET = False

    scope: Scope
    member: str = ""
    deadline: Number = 0

    @property
    def timers(self) -> Mapping[Timer, int]:
        return {Timer.ERASURE: self.deadline}

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        return REMOVALS, main_queue(platform)

    def deadlines(self, platform: str) -> Mapping[str, int | None]:
        """Any process may erase a whole community. Anything less has boards to repaint, on its own platform."""
        return {REMOVALS if self.scope is Scope.COMMUNITY else main_queue(platform): self.due}
