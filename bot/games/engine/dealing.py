"""Each seat's stack at the start: from a fair deal, or from given hands."""

from collections.abc import Iterable, Sequence
from functools import cache

from bot.cards import Card, Rank, Stack
from bot.games.engine.card_codes import JOKER, UNSEEN, code_of
from bot.games.engine.game import Game
from bot.games.engine.history import Trace
from bot.games.engine.rules import Goal, Jokers, Rules
from bot.games.engine.shuffle import Shuffler


def deal_stacks(rules: Rules, seats: int, secret: bytes, cut: str) -> Game:
    """Shuffle the deck and deal it out."""
    shuffler = Shuffler(secret, cut)
    deck = bytearray(_pack(rules.lowest_rank, rules.jokers is Jokers.ON) * rules.packs)
    shuffler.shuffle(deck)
    dealt = len(deck) - len(deck) % seats
    stacks = [deck[seat:dealt:seats] for seat in range(seats)]
    if rules.jokers is Jokers.SPLIT:
        for stack in stacks:
            for _ in range(rules.packs):
                stack.insert(shuffler.below(len(stack) + 1), JOKER | UNSEEN)
    return _start(rules, list(map(bytes, stacks)), secret, cut=cut, aside=bytes(deck[dealt:]), drawn=shuffler.drawn)


def arrange_stacks(rules: Rules, hands: Sequence[Iterable[Card]], secret: bytes) -> Game:
    """Start from given hands, top card first."""
    return _start(rules, [bytes(code_of(card) | UNSEEN for card in hand) for hand in hands], secret, live=False)


@cache
def _pack(lowest: Rank, jokers: bool) -> bytes:
    codes = [code_of(card) for card in Stack.deck() if card.rank >= lowest] + [JOKER, JOKER] * jokers
    return bytes(code | UNSEEN for code in codes)


def _start(
    rules: Rules,
    stacks: list[bytes],
    secret: bytes,
    *,
    cut: str = "",
    aside: bytes = b"",
    drawn: int = 0,
    live: bool = True,
) -> Game:
    seats, counts = len(stacks), tuple(map(len, stacks))
    return Game(
        rules=rules,
        secret=secret,
        cut=cut,
        playing=tuple(range(seats)),
        battles_won=(0,) * seats,
        wars_won=(0,) * seats,
        biggest_wars=(0,) * seats,
        lowest=counts,
        stacks=tuple(stacks),
        won=(b"",) * seats if rules.goal is Goal.ONE_PASS else (),
        aside=aside,
        drawn=drawn,
        trace=Trace().extended(counts),
        live=live,
    )
