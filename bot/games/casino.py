"""Casino War: one card against the dealer, for chips."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.cards import Card, Stack
from bot.games.engine.rules import MAX_PACKS
from bot.games.engine.shuffle import Shuffler
from bot.games.errors import IllegalMove, RulesError
from bot.games.notation.house_rules import read_casino_words

__all__ = ["CasinoRules", "Hand", "Result", "deal_hand", "go_to_war", "parse_casino_rules", "surrender"]

TIE_PAYS = 10
_BURNED = 3
_PACK = tuple(Stack.deck())


class CasinoRules(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The house rules of Casino War. `surrender` is the strategy that a simulation follows at a tie."""

    packs: int = 6
    bonus: bool = False
    surrender: bool = False


class Result(StrEnum):
    """How a hand ended."""

    WON = "won"
    LOST = "lost"
    SURRENDERED = "surrendered"
    WON_WAR = "won-war"
    TIED_WAR = "tied-war"
    LOST_WAR = "lost-war"


class Hand(Struct, frozen=True, omit_defaults=True):
    """One hand. Its `secret` decides the war cards, so it must not be shown while the hand is `waiting`."""

    rules: CasinoRules
    secret: bytes
    bet: int
    tie_bet: int
    player: Card
    dealer: Card
    result: Result | None = None
    player_war: Card | None = None
    dealer_war: Card | None = None

    @property
    def waiting(self) -> bool:
        """Whether the first cards tied and the player has yet to go to war or surrender."""
        return self.result is None

    @property
    def tie_net(self) -> int:
        """Chips won or lost on the tie bet, which the first two cards settle."""
        return self.tie_bet * (TIE_PAYS if self.player.rank == self.dealer.rank else -1)

    @property
    def net(self) -> int:
        """Chips won or lost so far, the tie bet included."""
        half_bets = 4 if self.rules.bonus and self.result is Result.TIED_WAR else _HALF_BETS_WON[self.result]
        return self.bet // 2 * half_bets + self.tie_net


_HALF_BETS_WON = {
    None: 0,
    Result.WON: 2,
    Result.LOST: -2,
    Result.SURRENDERED: -1,
    Result.WON_WAR: 2,
    Result.TIED_WAR: 2,
    Result.LOST_WAR: -4,
}


def parse_casino_rules(words: str = "", *, live: bool = False) -> CasinoRules:
    """Read `packs=N`, `bonus` and, unless `live`, `surrender`. Raises RulesError."""
    rules = CasinoRules(**read_casino_words(words))
    if live and rules.surrender:
        raise RulesError("surrender is only for simulations. At the table you choose when the cards tie.")
    return rules


def deal_hand(rules: CasinoRules, bet: int, tie_bet: int, secret: bytes) -> Hand:
    """Deal a card each from a fresh shoe. Raises RulesError for a bet that the table does not take."""
    if bet < 2 or bet % 2:
        raise RulesError("A bet is an even number of chips, from 2 up, so that half of it can be surrendered.")
    if tie_bet < 0:
        raise RulesError("A tie bet can't be negative.")
    if not 1 <= rules.packs <= MAX_PACKS:
        raise RulesError(f"packs takes 1 to {MAX_PACKS}.")
    player, dealer = _draw(rules, secret, 2)
    result = None if player.rank == dealer.rank else Result.WON if player.rank > dealer.rank else Result.LOST
    return Hand(rules, secret, bet, tie_bet, player, dealer, result)


def go_to_war(hand: Hand) -> Hand:
    """Double the bet at a tie: the dealer burns three cards and deals one more each."""
    _require_tie(hand)
    *_, player, dealer = _draw(hand.rules, hand.secret, 2 + _BURNED + 2)
    if player.rank == dealer.rank:
        result = Result.TIED_WAR
    else:
        result = Result.WON_WAR if player.rank > dealer.rank else Result.LOST_WAR
    return replace(hand, result=result, player_war=player, dealer_war=dealer)


def surrender(hand: Hand) -> Hand:
    """Give up half the bet at a tie."""
    _require_tie(hand)
    return replace(hand, result=Result.SURRENDERED)


def _require_tie(hand: Hand) -> None:
    if not hand.waiting:
        raise IllegalMove("This hand is over.")


def _draw(rules: CasinoRules, secret: bytes, count: int) -> list[Card]:
    """The shoe's first cards, without shuffling the rest of it."""
    shuffler = Shuffler(secret)
    shoe = len(_PACK) * rules.packs
    drawn: dict[int, Card] = {}
    while len(drawn) < count:
        place = shuffler.below(shoe)
        drawn[place] = _PACK[place % len(_PACK)]
    return list(drawn.values())
