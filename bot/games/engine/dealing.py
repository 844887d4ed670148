"""Starting a game: from a fair deal, or from given hands."""

from collections.abc import Iterable, Sequence
from functools import cache

from bot.cards import Card, Rank, Stack
from bot.games.engine.card_codes import JOKER, UNSEEN, code_of
from bot.games.engine.game import Game, Stealing, TopChoice
from bot.games.engine.history import Trace
from bot.games.engine.rules import Goal, Jokers, Rules, check_rules
from bot.games.engine.shuffle import SECRET_BYTES, Shuffler, secret_from
from bot.games.errors import RulesError

MAX_CUT = 32
MAX_HAND = 1_000


def deal(rules: Rules, seats: int, secret: bytes, cut: str = "") -> Game:
    """Deal a live game, in which every shuffle derives from `secret` (SECRET_BYTES random bytes) and `cut`."""
    check_rules(rules, seats)
    if len(secret) < SECRET_BYTES:
        raise ValueError(f"A secret needs at least {SECRET_BYTES} bytes, or the deal could be guessed from its hash.")
    if len(cut) > MAX_CUT:
        raise RulesError(f"A cut is a word of at most {MAX_CUT} characters.")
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


def arrange(rules: Rules, hands: Sequence[Iterable[Card]], seed: int = 0) -> Game:
    """Start from given hands, top card first. Such a game is given up at a million battles, and has no verify code."""
    check_rules(rules, len(hands))
    stacks = [bytes(code_of(card) | UNSEEN for card in hand) for hand in hands]
    for number, stack in enumerate(stacks, 1):
        if not 1 <= len(stack) <= MAX_HAND:
            raise RulesError(f"Hand {number} has {len(stack):,} cards. A hand takes 1 to {MAX_HAND:,}.")
    return _start(rules, stacks, secret_from(seed), live=False)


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
        won=(b"",) * seats if rules.steal or rules.goal is Goal.ONE_PASS else (),
        aside=aside,
        drawn=drawn,
        trace=Trace().extended(counts),
        stealing=Stealing((TopChoice.SAFEST,) * seats) if rules.steal else None,
        live=live,
    )
