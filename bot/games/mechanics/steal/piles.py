"""Steal War's piles and steals. A card in hand stays on top of its stack until it steals or is turned."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.games.engine.battle import StoredSteal
from bot.games.engine.card_codes import RANK, SEEN
from bot.games.engine.game import Game, Outcome, Phase, Stealing, TopChoice
from bot.games.engine.mutable_game import MutableGame


class GameWithPiles(MutableGame):
    """The engine's working copy of a game of Steal War. Each seat's pile is its `won`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert game.stealing
        self.standing, self.fresh = list(game.stealing.standing), game.stealing.fresh
        self.looking = list(game.stealing.looking)

    def playable(self, seat: int) -> int:
        return self.count(seat)

    def supply(self, seat: int, needed: int) -> None:
        if len(self.stacks[seat]) < needed:
            self.shuffler.shuffle(self.won[seat])
            self.stacks[seat] += self._take_pile(seat)

    def offer_choices(self, seats: list[int]) -> bool:
        self.looking = [seat for seat in seats if self.playable(seat)]
        for seat in self.looking:
            self.supply(seat, 1)
        self.waiting_for = self.able_to_steal(self.looking)
        return bool(self.waiting_for)

    def resolve_choices(self) -> list[int]:
        """Carry out, all at once, the steals of every seat that has not passed. The thieves look again."""
        battle = self.battle
        wanted = {thief: victim for thief in self.looking if (victim := self.victim_of(thief)) is not None}
        steals = []
        for thief, victim in wanted.items():
            card = SEEN[self.stacks[thief][0]]
            steal = StoredSteal(len(battle.rounds) - 1, thief, victim, len(self.won[victim]), card)
            first = self._after(victim, [rival for rival in wanted if wanted[rival] == victim])[0]
            if thief == first and not self._protected(victim):
                steals.append(steal)
            else:
                battle.foiled += (steal,)
        stolen = [self._take_pile(steal.victim) for steal in steals]
        for steal, pile in zip(steals, stolen, strict=True):
            del self.stacks[steal.thief][0]
            self.won[steal.thief] = self._take_pile(steal.thief) + pile + bytes([steal.card])
        battle.steals += tuple(steals)
        return [steal.thief for steal in steals]

    def take(self, seat: int, cards: bytearray) -> None:
        super().take(seat, cards)
        self.fresh = (seat, len(cards))
        self.put_on_top(self.standing[seat])

    def remove(self, seat: int) -> None:
        super().remove(seat)
        if seat in self.looking:
            self.looking.remove(seat)
        if self.phase is Phase.CHOICE:
            self.waiting_for = self.able_to_steal(self.waiting_for)

    def rest(self) -> None:
        super().rest()
        self.looking = []

    def end(self, outcome: Outcome) -> None:
        super().end(outcome)
        self.fresh = None

    def game(self) -> Game:
        return replace(super().game(), stealing=Stealing(tuple(self.standing), self.fresh, tuple(self.looking)))

    def able_to_steal(self, seats: Iterable[int]) -> list[int]:
        """Those of `seats` whose card in hand matches a pile."""
        return [seat for seat in seats if self.victim_of(seat) is not None]

    def victim_of(self, thief: int) -> int | None:
        """The owner of the biggest pile that the thief's card matches.

        A protected pile counts: leaving it out would tell the thief what its owner holds.
        """
        rank, piles = RANK[self.stacks[thief][0]], self.won
        owners = [seat for seat in self.playing if seat != thief and piles[seat] and RANK[piles[seat][-1]] == rank]
        if not owners or self.count(thief) == 1:
            return None
        this_round = len(self.battle.rounds) - 1
        robbed = {steal.victim for steal in self.battle.steals if (steal.round, steal.thief) == (this_round, thief)}
        owners = [seat for seat in self._after(thief, owners) if seat not in robbed]
        return max(owners, key=lambda seat: len(piles[seat]), default=None)

    def put_on_top(self, choice: TopChoice | int) -> None:
        """Rearrange the cards just won: in order of their codes, but for the chosen one, which goes on top."""
        if not self.fresh:
            return
        seat, count = self.fresh
        pile = self.won[seat]
        cards = sorted(pile[-count:])
        top = self._top_by(choice, cards) if isinstance(choice, TopChoice) else choice
        cards.remove(top)
        pile[-count:] = [*cards, top]

    def _top_by(self, choice: TopChoice, cards: list[int]) -> int:
        if choice is TopChoice.SAFEST:
            # A card that lies in a pile is one that nobody is about to draw.
            face_up = b"".join(self.won).translate(RANK)
            return max(cards, key=lambda card: face_up.count(RANK[card]))
        return (max if choice is TopChoice.HIGHEST else min)(cards, key=self.ranking.height.__getitem__)

    def _take_pile(self, seat: int) -> bytearray:
        pile, self.won[seat] = self.won[seat], bytearray()
        if self.fresh and self.fresh[0] == seat:
            self.fresh = None
        return pile

    def _protected(self, owner: int) -> bool:
        return owner in self.fighters and RANK[self.stacks[owner][0]] == RANK[self.won[owner][-1]]

    def _after(self, seat: int, others: list[int]) -> list[int]:
        """`others` in seat order, starting after `seat`."""
        return sorted(others, key=lambda other: (other - seat) % len(self.stacks))
