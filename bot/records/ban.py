"""A member whom an admin has banned."""

from collections.abc import Mapping

from bot.records.record import CommunityRecord, Number


class Ban(CommunityRecord, kw_only=True, tag=1):
    """It outlasts forgetting, so it holds the member's id and nothing else of theirs."""

    KIND = "ban"
    TIMERS = ()
    INDEXES = ("bans",)
    CLEARED_BY_RESET = False

    banned_at: Number

    @property
    def scores(self) -> Mapping[str, int]:
        return {"bans": self.banned_at}
