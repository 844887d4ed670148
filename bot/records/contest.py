"""What a match and a tournament share: members who meet to play by one set of rules."""

from collections.abc import Collection
from enum import StrEnum, auto
from typing import Self

from msgspec import Struct

from bot.records.board import Board


class Player(Struct, array_like=True, omit_defaults=True):
    id: str  # empty once the member has asked to be forgotten
    name: str
    autopilot: bool = False
    language: str = ""  # when they sat down


class Closing(StrEnum):
    """Why something ended without a result."""

    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    STOPPED = auto()
    TOO_FEW = auto()  # had joined a planned tournament by its start


class Unranked(StrEnum):
    SOLO = auto()
    HOUSE_RULES = auto()
    DAILY_LIMIT = auto()
    UNPLAYED = auto()  # no person played it, or an admin decided it


class Contest(Board, kw_only=True):
    variant: str = "classic"
    house_rules: str = ""
    players: list[Player]  # by seat; the first holds the invitation or lobby
    unranked: Unranked | None = None
    closing: Closing | None = None
    pictures: bool = True
    pressed: list[int] = []  # in a tournament and its matches, the seats that have pressed anything

    @property
    def is_waiting(self) -> bool:
        """Whether it is still an open invitation or lobby."""
        raise NotImplementedError

    def seat_of(self, member: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == member), None)

    @property
    def members(self) -> Collection[str]:
        return {*(player.id for player in self.players if player.id), *self.pings}

    def without(self, member: str) -> Self | None:
        """It is the others' game too, so it stays, with a nameless seat."""
        self.players = [Player("", "") if player.id == member else player for player in self.players]
        self.pings = [pinged for pinged in self.pings if pinged != member]
        return self
