"""How the hard bot thinks.

One battle is a matrix game: for each pair of picks, the stake won or lost plus the worth of what is left. Its solution
is the mix of picks that does best against the best reply. What is left is solved in the same way near the end, and
guessed before that. Hands and prizes are rising values; a worth is our points from here on, less theirs.
"""

from collections.abc import Callable
from functools import lru_cache
from math import fsum
from statistics import fmean

from bot.games.mechanics.tactics.matrix_game import solve

_Worth = Callable[[bytes, bytes, int, bytes, bool], float]

_GUESS_WEIGHT = 1.5  # of the weights tried from 1 to 1.5, the one that the best reply gains least from at six cards
# The share of the opponent's picks that are taken to be random. A mix that only defends lets poor play off lightly.
_CARELESS, _CARELESS_WHEN_EXACT = 0.4, 0.02


@lru_cache(maxsize=1024)
def best_mix(
    ours: bytes, theirs: bytes, stake: int, prizes_left: bytes, ties_carry: bool, *, exact: bool
) -> tuple[float, ...]:
    """How often to pick each of our cards. Being `exact` costs ten times as much for each card in hand."""
    worth = _solved_worth if exact else _guessed_worth
    gains = _gains(ours, theirs, stake, prizes_left, ties_carry, worth)
    careless = _CARELESS_WHEN_EXACT if exact else _CARELESS
    return tuple(solve([[(1 - careless) * gain + careless * fmean(row) for gain in row] for row in gains])[1])


def _gains(
    ours: bytes, theirs: bytes, stake: int, prizes_left: bytes, ties_carry: bool, worth: _Worth
) -> list[list[float]]:
    carried, their_picks = stake if ties_carry else 0, _take_each(theirs)
    return [
        [
            worth(we_keep, they_keep, carried, prizes_left, ties_carry)
            if our_card == their_card
            else worth(we_keep, they_keep, 0, prizes_left, ties_carry) + (stake if our_card > their_card else -stake)
            for their_card, they_keep in their_picks
        ]
        for our_card, we_keep in _take_each(ours)
    ]


def _solved_worth(ours: bytes, theirs: bytes, carried: int, prizes: bytes, ties_carry: bool) -> float:
    if ours == theirs:
        return 0.0
    if len(ours) == 1:
        return carried + prizes[0] if ours > theirs else -carried - prizes[0]
    ours, theirs = _by_order(ours, theirs)
    if ours < theirs:  # The same position from the other side, so solve only one of the two.
        return -_mean_over_prizes(theirs, ours, carried, prizes, ties_carry)
    return _mean_over_prizes(ours, theirs, carried, prizes, ties_carry)


@lru_cache(maxsize=4096)
def _mean_over_prizes(ours: bytes, theirs: bytes, carried: int, prizes: bytes, ties_carry: bool) -> float:
    games = (
        _gains(ours, theirs, carried + prize, left, ties_carry, _solved_worth) for prize, left in _take_each(prizes)
    )
    return fsum(solve(gains)[0] for gains in games) / len(prizes)


def _guessed_worth(ours: bytes, theirs: bytes, carried: int, prizes: bytes, ties_carry: bool) -> float:
    """Each pair of cards that might meet counts for the prizes that cards so high in their hands tend to go for."""
    lead = 0.0
    for our_card, our_prize in zip(ours, prizes, strict=True):
        for their_card, their_prize in zip(theirs, prizes, strict=True):
            if our_card != their_card:
                at_stake = our_prize + their_prize + 2 * carried / len(prizes)
                lead += at_stake if our_card > their_card else -at_stake
    return _GUESS_WEIGHT * lead / (2 * len(prizes))


def _by_order(ours: bytes, theirs: bytes) -> tuple[bytes, bytes]:
    """The hands renumbered from 0 with no gaps, since only which card is higher matters."""
    values = bytes(sorted({*ours, *theirs}))
    places = bytes.maketrans(values, bytes(range(len(values))))
    return ours.translate(places), theirs.translate(places)


def _take_each(cards: bytes) -> list[tuple[int, bytes]]:
    """Each card, with the others."""
    return [(card, cards[:at] + cards[at + 1 :]) for at, card in enumerate(cards)]
