"""The three levels of bot. Each picks from what is public, with random numbers of its own."""

from bisect import bisect
from hashlib import sha256
from itertools import accumulate

from bot.games.engine.game import Game
from bot.games.engine.rules import Level, Ties
from bot.games.engine.shuffle import Shuffler
from bot.games.errors import Problem, RulesError
from bot.games.mechanics.tactics.battles import rules_of, state_of
from bot.games.mechanics.tactics.strategy import best_mix

_FINEST_DRAW = 65_536
# Solving four cards takes about 6 ms. Five take up to 70 ms, but 30 at the deal, where the hands are equal.
_SOLVED_HAND, _SOLVED_GAME = 4, 5


def check_level(level: Level, seats: int) -> None:
    """Raise RulesError if that bot cannot play at a table of `seats`."""
    if level is Level.HARD and seats != 2:
        text = f"The hard bot plays two seats only, not {seats}. Use steady or easy."
        raise RulesError(text, Problem.HARD_BOT_SEATS, seats=seats)


def pick_by(level: Level, game: Game, seat: int) -> int:
    """The value of the card that a bot of that level picks for `seat`."""
    check_level(level, game.seats)
    state, hand = state_of(game), game.stacks[seat]
    if level is Level.EASY:
        return hand[_random_numbers(game, seat).below(len(hand))]
    if level is Level.STEADY:
        # The nearest card, for a seat that somebody else began to play.
        return min(hand, key=lambda card: abs(card - state.prizes[game.battles - 1]))
    bounds = [round(share * _FINEST_DRAW) for share in accumulate(hard_mix(game, seat))]
    return hand[bisect(bounds, _random_numbers(game, seat).below(_FINEST_DRAW))]


def hard_mix(game: Game, seat: int) -> tuple[float, ...]:
    """How often the hard bot picks each of its cards here."""
    state, hand = state_of(game), game.stacks[seat]
    prizes_left = bytes(sorted(state.prizes[game.battles :]))
    exact = len(hand) <= _SOLVED_HAND or len(state.prizes) <= _SOLVED_GAME
    return best_mix(hand, game.stacks[1 - seat], state.stake, prizes_left, rules_of(game).ties is Ties.WAR, exact=exact)


def _random_numbers(game: Game, seat: int) -> Shuffler:
    """A stream for this seat after this public play. Hashing keeps it from saying anything of the prizes' stream."""
    shown = b"".join(state_of(game).played)
    return Shuffler(sha256(b"pick" + bytes([seat, len(shown)]) + shown + game.secret).digest(), game.cut)
