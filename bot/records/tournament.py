"""A knockout, from its lobby to its champion."""

from typing import ClassVar

from msgspec import Struct

from bot.games import Rules, parse_rules
from bot.records.contest import Contest, Player
from bot.records.record import Timer


class Bout(Struct, omit_defaults=True):
    """One place in a bracket. Sides and winner count into the tournament's players."""

    sides: list[int] = []  # fewer than two: a bye in the first round, else not yet known
    winner: int | None = None
    game: str = ""
    ready_at: int = 0
    draws: int = 0


class Tournament(Contest, kw_only=True, tag=1):
    KIND = "tournament"
    TIMERS = (Timer.TOURNAMENT_LOBBY, Timer.BRACKET, Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

    FEWEST_PLAYERS: ClassVar[int] = 3
    MOST_PLAYERS: ClassVar[int] = 32
    MOST_DRAWS: ClassVar[int] = 10  # then lots are drawn, since some house rules draw nearly every deal

    rounds: list[list[Bout]] = []  # empty in the lobby
    withdrawn: list[int] = []  # players who lose their next match by walkover

    @property
    def is_waiting(self) -> bool:
        return not self.rounds and self.closing is None

    @property
    def timer(self) -> Timer:
        return Timer.BRACKET if self.rounds else Timer.TOURNAMENT_LOBBY

    @property
    def rules(self) -> Rules:
        return parse_rules(self.house_rules, self.variant)

    def is_still_in(self, seat: int) -> bool:
        bouts = (bout for bouts in self.rounds for bout in bouts if seat in bout.sides)
        return seat not in self.withdrawn and all(bout.winner in (None, seat) for bout in bouts)

    @property
    def champion(self) -> Player | None:
        winner = self.rounds[-1][0].winner if self.rounds else None
        return None if winner is None else self.players[winner]

    @property
    def is_over(self) -> bool:
        return self.closing is not None or self.champion is not None
