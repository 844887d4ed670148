"""Whether the bot is in a community, and if not, when that community's data goes."""

from collections.abc import Mapping
from typing import Any

from bot.records.record import REMOVALS, CommunityRecord, Number, Timer


class Presence(CommunityRecord, tag=1):
    """The bot has been seen in the community, so to find it gone is to find it removed."""

    KIND = "presence"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False


class Removal(CommunityRecord, kw_only=True, tag=2):
    """The bot is not in the community, whose data goes at `deadline`."""

    KIND = "removal"
    TIMERS = (Timer.REMOVAL,)
    INDEXES = ()
    CLEARED_BY_RESET = False

    deadline: Number
    unconfirmed: bool = False  # version 1 also marked places that the bot had never been in

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> None:
        fields["unconfirmed"] = True

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        return (REMOVALS,)

    @property
    def timers(self) -> Mapping[Timer, int]:
        return {Timer.REMOVAL: self.deadline}
