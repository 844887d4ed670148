"""Starting a game: from a fair deal, or from given hands."""

from collections.abc import Iterable, Sequence

from bot.cards import Card
from bot.games.engine.game import Game
from bot.games.engine.rules import Rules
from bot.games.engine.shuffle import SECRET_BYTES, secret_from
from bot.games.errors import Problem, RulesError
from bot.games.mechanics import mechanic_of
from bot.games.playable import check_rules

MAX_CUT = 32
MAX_HAND = 1_000


def deal(rules: Rules, seats: int, secret: bytes, cut: str = "") -> Game:
    """Deal a live game, in which every shuffle derives from `secret` (SECRET_BYTES random bytes) and `cut`."""
    check_rules(rules, seats)
    if len(secret) < SECRET_BYTES:
        raise ValueError(f"A secret needs at least {SECRET_BYTES} bytes, or the deal could be guessed from its hash.")
    if len(cut) > MAX_CUT:
        raise RulesError(f"A cut is a word of at most {MAX_CUT} characters.", Problem.LONG_CUT, most=MAX_CUT)
    return mechanic_of(rules).deal(rules, seats, secret, cut)


def arrange(rules: Rules, hands: Sequence[Iterable[Card]], seed: int = 0) -> Game:
    """Start from given hands, top card first. Such a game is given up at a million battles, and has no verify code."""
    check_rules(rules, len(hands))
    stacks = list(map(list, hands))
    for number, stack in enumerate(stacks, 1):
        if not 1 <= len(stack) <= MAX_HAND:
            text = f"Hand {number} has {len(stack):,} cards. A hand takes 1 to {MAX_HAND:,}."
            raise RulesError(text, Problem.WRONG_HAND_SIZE, hand=number, cards=len(stack), most=MAX_HAND)
    return mechanic_of(rules).arrange(rules, stacks, secret_from(seed))
