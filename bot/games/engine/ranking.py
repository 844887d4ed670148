"""Which card beats which."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from bot.cards import Rank
from bot.games.engine.card_codes import RANK
from bot.games.engine.rules import Ace, Rules


class Ranking:
    """The order of the cards under one set of rules. It takes card codes."""

    def __init__(self, rules: Rules) -> None:
        self.height = bytes(1 if rank == Rank.ACE and rules.ace is Ace.LOW else rank for rank in RANK)
        self.strength = [-height if rules.low_wins else height for height in self.height]
        self._auto_war = rules.auto_war
        self._upsets: dict[int, set[int]] = {}
        if rules.low_beats_ace:
            self._upsets[rules.lowest_rank] = {Rank.ACE}
        if rules.threes_beat_faces:
            self._upsets[Rank.THREE] = {Rank.JACK, Rank.QUEEN, Rank.KING}
        if rules.fours_beat_aces:
            self._upsets[Rank.FOUR] = {Rank.ACE}

    def leaders(self, cards: dict[int, int]) -> list[int]:
        """Of the seats showing `cards`, those with the best, after striking out what a special rule beats."""
        if self._upsets:
            struck = {rank for card in cards.values() for rank in self._upsets.get(RANK[card], ())}
            cards = {seat: card for seat, card in cards.items() if RANK[card] not in struck}
        best, leaders = -Rank.JOKER - 1, []
        for seat, card in cards.items():
            strength = self.strength[card]
            if strength > best:
                best, leaders = strength, [seat]
            elif strength == best:
                leaders.append(seat)
        return leaders

    @cached_property
    def duels(self) -> Sequence[Sequence[int]]:
        """`duels[a][b]` is 1 if card a wins a battle against b, -1 if it loses, and 0 if there is a war."""
        by_rank = [[self._duel(ours, theirs) for theirs in range(Rank.JOKER + 1)] for ours in range(Rank.JOKER + 1)]
        ranks = RANK[:128]
        rows = [[verdicts[rank] for rank in ranks] for verdicts in by_rank]
        return [rows[rank] for rank in ranks]

    def _duel(self, ours: int, theirs: int) -> int:
        leaders = self.leaders({1: ours * 4, -1: theirs * 4})
        return 0 if len(leaders) > 1 or self._auto_war in (ours, theirs) else leaders[0]


@lru_cache(maxsize=64)
def ranking_for(rules: Rules) -> Ranking:
    """The ranking, built once for rules in use."""
    return Ranking(rules)
