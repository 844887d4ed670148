"""The moves that every variant has. Each takes a `Game` and returns a new one, or raises IllegalMove."""

from collections.abc import Collection

from bot.games.engine.game import Game, Phase
from bot.games.engine.legality import require_phase, require_playing, require_unfinished, require_waited_for
from bot.games.mechanics import mechanic_of


def flip(game: Game) -> Game:
    """Play one battle, as far as a tie or a choice."""
    require_phase(game, Phase.BETWEEN)
    return mechanic_of(game.rules).flip(game)


def to_next_war(game: Game, *, at_most: int | None = None, autopilot: Collection[int] = ()) -> Game:
    """Play on to the next tie, the end, or a choice of a seat that is not in `autopilot`.

    Raises TooLong rather than begin more than `at_most` battles.
    """
    require_phase(game, Phase.BETWEEN)
    return mechanic_of(game.rules).to_next_war(game, autopilot, at_most)


def play_out(game: Game, *, at_most: int | None = None) -> Game:
    """Play to the end with everybody on autopilot. Raises TooLong rather than begin more than `at_most` battles."""
    require_unfinished(game)
    return mechanic_of(game.rules).play_out(game, (), at_most)


def declare(game: Game, seat: int) -> Game:
    """Record that `seat` declares war, and fight the round once every fighter has."""
    require_waited_for(game, seat, Phase.TIE)
    return mechanic_of(game.rules).declare(game, seat)


def autoplay(game: Game, seat: int) -> Game:
    """Make a waiting seat's declaration or choice as the autopilot would."""
    require_waited_for(game, seat, Phase.TIE, Phase.CHOICE)
    return mechanic_of(game.rules).autoplay(game, seat)


def forfeit(game: Game, seat: int) -> Game:
    """Take `seat` out of the game. The others play on, if there are two or more."""
    require_playing(game, seat)
    return mechanic_of(game.rules).forfeit(game, seat)
