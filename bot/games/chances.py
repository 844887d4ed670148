from msgspec import Struct

from bot.games.game import Game


class Odds(Struct, frozen=True):
    """Each seat's chance of winning and the chance of a draw, as fractions, from `games` play-outs."""

    wins: tuple[float, ...]
    draw: float
    margin: float
    """Each chance is within this of the truth, with 95% confidence."""
    games: int


def odds(game: Game, seed: int = 0) -> Odds:
    """Play out redeals of what everyone could know."""
    raise NotImplementedError
