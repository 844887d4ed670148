"""A knockout, from its lobby to its champion."""

from collections.abc import Collection
from typing import Any, ClassVar, Self

from msgspec import Struct

from bot.games import Rules, parse_rules
from bot.records.contest import Contest, Player
from bot.records.record import Timer


class Bout(Struct, omit_defaults=True):
    """One place in a bracket. Sides and winner count into the tournament's players."""

    sides: list[int] = []  # fewer than two: a bye in the first round, else not yet known
    winner: int | None = None
    game: str = ""
    handle: str = ""  # of its match's board, while that is live
    ready_at: int = 0
    draws: int = 0


class Tournament(Contest, kw_only=True, tag=2):
    KIND = "tournament"
    TIMERS = (Timer.TOURNAMENT_LOBBY, Timer.BRACKET, Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

    FEWEST_PLAYERS: ClassVar[int] = 3
    MOST_PLAYERS: ClassVar[int] = 32
    MOST_DRAWS: ClassVar[int] = 10  # then lots are drawn, since some house rules draw nearly every deal

    organiser: Player  # who may have left the draw
    starts_at: int = 0  # if it is to start by itself
    wakes: int = 0  # so that each wake changes the record, and a look that has missed it is made again
    rounds: list[list[Bout]] = []  # empty in the lobby
    withdrawn: list[int] = []  # players who lose their next match by walkover

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> None:
        """In version 1 the first player organised, and who pressed was not noted."""
        fields["organiser"] = fields["players"][0]
        fields["pressed"] = list(range(len(fields["players"]))) if fields.get("rounds") else []

    @property
    def members(self) -> Collection[str]:
        return {*super().members, self.organiser.id} - {""}

    def without(self, member: str) -> Self | None:
        if self.organiser.id == member:
            self.organiser = Player("", "")
        return super().without(member)

    @property
    def is_waiting(self) -> bool:
        return not self.rounds and self.closing is None

    @property
    def timer(self) -> Timer:
        return Timer.BRACKET if self.rounds else Timer.TOURNAMENT_LOBBY

    @property
    def rules(self) -> Rules:
        return parse_rules(self.house_rules, self.variant)

    def wake(self, at: int) -> None:
        """Have a bracket that is under way look at its matches."""
        if self.rounds and not self.is_over:
            self.deadline, self.wakes = min(self.deadline, at), self.wakes + 1

    def is_still_in(self, seat: int) -> bool:
        bouts = (bout for bouts in self.rounds for bout in bouts if seat in bout.sides)
        return seat not in self.withdrawn and all(bout.winner in (None, seat) for bout in bouts)

    @property
    def champion(self) -> Player | None:
        winner = self.rounds[-1][0].winner if self.rounds else None
        return None if winner is None else self.players[winner]

    @property
    def awards_title(self) -> bool:
        """Not with house rules, nor to a champion who pressed nothing."""
        return not self.unranked and bool(self.rounds) and self.rounds[-1][0].winner in self.pressed

    @property
    def has_thread(self) -> bool:
        """Whether its matches go under the bracket, to keep the channel quiet."""
        return bool(self.rounds) and len(self.players) > 4

    @property
    def is_over(self) -> bool:
        return self.closing is not None or self.champion is not None
