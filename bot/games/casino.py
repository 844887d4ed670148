"""Casino War: one card against the dealer, for chips."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.cards import Card, Stack
from bot.games.engine.rules import MAX_PACKS
from bot.games.engine.shuffle import Shuffler
from bot.games.errors import IllegalMove, Problem, RulesError
from bot.games.notation.rule_values import SWITCH, find_name, number_from, read_value, split_rules
from bot.games.notation.spelling import excerpt, nearest
from bot.games.playable import check_packs

__all__ = ["CasinoRules", "Hand", "Result", "deal_hand", "go_to_war", "parse_casino_rules", "surrender"]

STARTING_CHIPS = 1000
TOP_UP = 100  # once a day, a member with fewer chips is brought up to this many
TIE_PAYS = 10
_HOUSE_RULES = {"packs": number_from(1, MAX_PACKS), "bonus": SWITCH, "surrender": SWITCH}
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
    fields = {}
    for typed, value in split_rules(words):
        if not (name := find_name(typed, _HOUSE_RULES)):
            raise _unknown_rule(typed)
        fields[name] = read_value(name, _HOUSE_RULES[name], value)
    rules = CasinoRules(**fields)
    if live and rules.surrender:
        text = "surrender is only for simulations. At the table you choose when the cards tie."
        raise RulesError(text, Problem.LIVE_SURRENDER)
    return rules


def deal_hand(rules: CasinoRules, bet: int, tie_bet: int, secret: bytes) -> Hand:
    """Deal a card each from a fresh shoe. Raises RulesError for a bet that the table does not take."""
    if bet < 2 or bet % 2:
        text = "A bet is an even number of chips, from 2 up, so that half of it can be surrendered."
        raise RulesError(text, Problem.UNEVEN_BET)
    if tie_bet < 0:
        raise RulesError("A tie bet can't be negative.", Problem.NEGATIVE_TIE_BET)
    check_packs(rules.packs)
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


def _unknown_rule(name: str) -> RulesError:
    typed = excerpt(name)
    unknown = f"Casino War has no rule “{typed}”."
    if guess := nearest(name, _HOUSE_RULES):
        text = f"{unknown} Did you mean {guess}?"
        return RulesError(text, Problem.MISSPELT_RULE, typed=typed, guess=guess, variant="casino")
    text = f"{unknown} It takes only packs=N and bonus."
    return RulesError(text, Problem.RULE_NOT_TAKEN, typed=typed, variant="casino", rules=("packs", "bonus"))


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
