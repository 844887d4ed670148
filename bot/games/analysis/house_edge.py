"""Playing many hands of Casino War for what the house keeps."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from bot.games.casino import CasinoRules, Result, deal_hand, go_to_war, surrender
from bot.games.engine.shuffle import secret_from

_BET = 2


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
    """Play the Casino War hands with these `numbers`. Each depends on its number and `seed` alone."""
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
