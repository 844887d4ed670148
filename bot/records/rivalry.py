"""The head-to-head of two members."""

from collections.abc import Collection
from typing import Any

from bot.records.record import Record


class Rivalry(Record, kw_only=True, tag=2):
    KIND = "pair"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = True

    between: tuple[str, ...]  # an id may hold any character, so they cannot be read back from this record's own
    wins: dict[str, int] = {}
    draws: int = 0
    day: int = 0  # days since the epoch
    ranked_that_day: int = 0

    @staticmethod
    def id_of(one: str, other: str) -> str:
        return ":".join(sorted((one, other)))

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> None:
        """Version 1 has only the joined id. Where that splits in several ways, all count, so that nobody is missed."""
        id, winners = str(fields["id"]), set(fields.get("wins", ()))
        splits = [(id[:at], id[at + 1 :]) for at, char in enumerate(id) if char == ":"]
        pairs = [pair for pair in splits if cls.id_of(*pair) == id and winners <= set(pair)]
        fields["between"] = [member for pair in pairs for member in pair]

    @property
    def members(self) -> Collection[str]:
        return self.between

    def without(self, member: str) -> None:
        return None
