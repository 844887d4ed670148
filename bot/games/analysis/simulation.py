"""Playing many games for their figures."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil

from msgspec import Struct

from bot.games.casino import CasinoRules, Result, deal_hand, go_to_war, surrender
from bot.games.engine.battles_and_wars import finish
from bot.games.engine.dealing import deal
from bot.games.engine.game import ANALYSIS_BATTLE_LIMIT, Game, Reason
from bot.games.engine.history import UNTRACED
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Rules
from bot.games.engine.shuffle import secret_from

_ESTIMATE_EFFORT = 200_000
_ESTIMATE_GAMES = 500
_ESTIMATE_SEED = 0
_BET = 2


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

    def __add__(self, other: Figures) -> Figures:
        return Figures(
            self.wins + other.wins,
            self.draws + other.draws,
            self.endless + other.endless,
            self.lengths + other.lengths,
            self.wars + other.wars,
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

    def percentile(self, percent: int) -> int | None:
        """The fewest battles within which `percent` of the games ended."""
        lengths, needed = sorted(self.lengths), ceil(self.lengths.total() * percent / 100)
        ended = accumulate(self.lengths[length] for length in lengths)
        return next((length for length, games in zip(lengths, ended, strict=True) if games >= needed), None)


@dataclass
class CasinoFigures:
    """What a run of Casino War hands came to, each with the same bet and the same tie bet."""

    results: Counter[Result] = field(default_factory=Counter)
    net: int = 0
    """The player's chips won on the main bet."""
    tie_net: int = 0

    def __add__(self, other: CasinoFigures) -> CasinoFigures:
        return CasinoFigures(self.results + other.results, self.net + other.net, self.tie_net + other.tie_net)

    @property
    def hands(self) -> int:
        """How many were played."""
        return self.results.total()

    @property
    def ties(self) -> int:
        """The hands whose first cards tied."""
        return self.hands - self.results[Result.WON] - self.results[Result.LOST]

    @property
    def wins(self) -> int:
        """The hands in which the main bet won."""
        return sum(self.results[result] for result in (Result.WON, Result.WON_WAR, Result.TIED_WAR))

    @property
    def house_edge(self) -> float:
        """The share of the opening bets that the house kept."""
        return -self.net / (_BET * self.hands)

    @property
    def tie_bet_edge(self) -> float:
        """The share of the tie bets that the house kept."""
        return -self.tie_net / (_BET * self.hands)


def play_hands(rules: CasinoRules, seed: int, numbers: range) -> CasinoFigures:
    """Play the Casino War hands with these `numbers`, as `play_games` plays games."""
    figures, answer_a_tie = CasinoFigures(), surrender if rules.surrender else go_to_war
    for number in numbers:
        hand = deal_hand(rules, _BET, _BET, secret_from(seed, number))
        while not hand.result:
            hand = answer_a_tie(hand)
        figures.results[hand.result] += 1
        tie_net = hand.tie_net
        figures.net += hand.net - tie_net
        figures.tie_net += tie_net
    return figures


def play_games(rules: Rules, seats: int, seed: int, numbers: range) -> Figures:
    """Play the games with these `numbers`. Each depends on its number and `seed` alone, so a run can be split up."""
    figures = Figures()
    for number in numbers:
        state = MutableGame(deal(rules, seats, secret_from(seed, number)))
        state.live, state.limit, state.trace = False, ANALYSIS_BATTLE_LIMIT, UNTRACED
        outcome = finish(state)
        if outcome.reason is Reason.ENDLESS:
            figures.endless += 1
            continue
        figures.lengths[state.battles] += 1
        figures.wars += state.wars
        if outcome.winner is None:
            figures.draws += 1
        else:
            figures.wins[outcome.winner] += 1
    return figures


def play_counting_effort(game: Game) -> tuple[MutableGame, int]:
    """Play to the end, and say what that cost, in units of about a microsecond.

    Work that must be both bounded and repeatable counts effort, where other work would watch a clock.
    """
    state = MutableGame(game)
    state.trace = UNTRACED
    finish(state)
    full_steps = state.step - game.step - state.fast_forwarded
    step_effort = 12 + 2 * len(game.playing) + (20 if game.rules.steal else 0)
    return state, 60 + state.fast_forwarded * 2 // 3 + full_steps * step_effort


def estimate_length(rules: Rules, seats: int) -> Length:
    """How long a live game takes, by a bounded simulation that always gives the same answer."""
    battles = wars = spent = 0
    for games in range(1, _ESTIMATE_GAMES + 1):
        state, effort = play_counting_effort(deal(rules, seats, secret_from(_ESTIMATE_SEED, games)))
        battles, wars, spent = battles + state.battles, wars + state.wars, spent + effort
        if spent >= _ESTIMATE_EFFORT:
            break
    return Length(_roughly(battles / games), _roughly(wars / games))


def _roughly(number: float) -> int:
    return round(float(f"{number:.2g}"))
