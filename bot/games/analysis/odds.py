"""Each seat's chance from here. The game is reduced to what is public, and dealt again and played out many times."""

from collections import Counter
from math import sqrt

from msgspec import Struct

from bot.games.engine.game import Game
from bot.games.engine.rules import Rules
from bot.games.mechanics import mechanic_of

_EFFORT = 650_000
_ENOUGH_GAMES = 1_100  # for a margin under three points
_Z_95 = 1.96


class Odds(Struct, frozen=True):
    """Each seat's chance of winning and the chance of a draw, as fractions, from `games` play-outs."""

    wins: tuple[float, ...]
    draw: float
    margin: float
    """The widest of their 95% confidence margins."""
    games: int


def odds(game: Game, seed: int = 0) -> Odds:
    """Play out redeals of what everyone could know. The work is bounded, so long games get a wider margin."""
    if game.outcome:
        winner = game.outcome.winner
        return Odds(tuple(float(seat == winner) for seat in range(game.seats)), float(winner is None), 0.0, 0)
    mechanic = mechanic_of(game.rules)
    winners: Counter[int | None] = Counter()
    # The game that most people play is given what it needs to reach its margin from any position.
    spent, budget = 0, _EFFORT * (2 if game.rules == Rules() and game.seats == 2 else 1)
    # Only the number of games is bounded. Cutting a game short would favour whoever wins the quick ones.
    for imagined, effort in mechanic.imagine(game, seed):
        trial = mechanic.trial(imagined)
        winners[trial.outcome.winner] += 1
        spent += effort + trial.effort
        if spent >= budget or winners.total() == _ENOUGH_GAMES:
            break
    games = winners.total()
    *wins, draw = chances = [winners[seat] / games for seat in (*range(game.seats), None)]
    return Odds(tuple(wins), draw, max(_margin(chance, games) for chance in chances), games)


def _margin(chance: float, games: int) -> float:
    """The distance to the far end of Wilson's interval, which stays honest for few games and for chances near 0."""
    weight = _Z_95**2 / games
    centre = (chance + weight / 2) / (1 + weight)
    return abs(centre - chance) + sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
