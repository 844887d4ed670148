from msgspec import Struct

from bot.games.rules import Rules


class Length(Struct, frozen=True):
    """The mean length of a live game, to two significant figures."""

    battles: int
    wars: int


def estimate_length(rules: Rules, seats: int) -> Length:
    """How long a game takes, by a bounded simulation that always gives the same answer."""
    raise NotImplementedError
