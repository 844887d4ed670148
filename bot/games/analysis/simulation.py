"""Playing many games for their figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from bot.games.engine.game import Reason
from bot.games.engine.rules import Level, Rules
from bot.games.engine.shuffle import secret_from
from bot.games.mechanics import mechanic_of
from bot.games.start import deal

_ESTIMATE_EFFORT = 200_000
_ESTIMATE_GAMES = 500
_ESTIMATE_SEED = 0


class Length(Struct, frozen=True):
    """The mean length of a live game, to two significant figures."""

    battles: int
    wars: int


@dataclass
class Figures:
    """What a run of games came to. Endless games are counted, but have no length."""

    wins: Counter[int] = field(default_factory=Counter)
    draws: int = 0
    endless: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """How many games lasted each number of battles."""
    wars: int = 0
    points: Counter[int] = field(default_factory=Counter)
    """By seat, in a game that is played for them."""

    def __add__(self, other: Figures) -> Figures:
        return Figures(
            self.wins + other.wins,
            self.draws + other.draws,
            self.endless + other.endless,
            self.lengths + other.lengths,
            self.wars + other.wars,
            self.points + other.points,
        )

    @property
    def games(self) -> int:
        """How many were played."""
        return self.lengths.total() + self.endless

    @property
    def mean_battles(self) -> float | None:
        """None if no game ended, as for the other figures of length."""
        battles = sum(length * games for length, games in self.lengths.items())
        return battles / self.lengths.total() if self.lengths else None

    @property
    def mean_wars(self) -> float | None:
        """A double war counts once."""
        return self.wars / self.lengths.total() if self.lengths else None

    def mean_points(self, seats: int) -> list[float]:
        """By seat."""
        return [self.points[seat] / self.games for seat in range(seats)]

    def percentile(self, percent: int) -> int | None:
        """The fewest battles within which `percent` of the games ended."""
        lengths, needed = sorted(self.lengths), ceil(self.lengths.total() * percent / 100)
        ended = accumulate(self.lengths[length] for length in lengths)
        return next((length for length, games in zip(lengths, ended, strict=True) if games >= needed), None)


def play_games(rules: Rules, seats: int, seed: int, numbers: range, levels: Sequence[Level] = ()) -> Figures:
    """Play the games with these `numbers`. Each depends on its number and `seed` alone, so a run can be split up."""
    figures, mechanic = Figures(), mechanic_of(rules)
    for number in numbers:
        trial = mechanic.trial(replace(deal(rules, seats, secret_from(seed, number)), live=False), levels)
        outcome = trial.outcome
        if outcome.reason is Reason.ENDLESS:
            figures.endless += 1
            continue
        figures.lengths[trial.battles] += 1
        figures.wars += trial.wars
        for seat, points in enumerate(trial.points):
            figures.points[seat] += points
        if outcome.winner is None:
            figures.draws += 1
        else:
            figures.wins[outcome.winner] += 1
    return figures


def estimate_length(rules: Rules, seats: int) -> Length:
    """How long a live game takes, by a bounded simulation that always gives the same answer."""
    battles = wars = spent = 0
    for games in range(1, _ESTIMATE_GAMES + 1):
        trial = mechanic_of(rules).trial(deal(rules, seats, secret_from(_ESTIMATE_SEED, games)))
        battles, wars, spent = battles + trial.battles, wars + trial.wars, spent + trial.effort
        if spent >= _ESTIMATE_EFFORT:
            break
    return Length(_roughly(battles / games), _roughly(wars / games))


def _roughly(number: float) -> int:
    return round(float(f"{number:.2g}"))
