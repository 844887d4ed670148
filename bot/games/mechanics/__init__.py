"""The ways a game is played: War with no choices, and a module for each game with them."""

from bot.games.engine.rules import Rules
from bot.games.mechanics.interface import Mechanic
from bot.games.mechanics.steal import StealWar
from bot.games.mechanics.tactics import Tactics
from bot.games.mechanics.war import War

__all__ = ["MECHANICS", "Mechanic", "mechanic_of"]

MECHANICS: tuple[Mechanic, ...] = (Tactics(), StealWar(), War())  # the first that plays the rules is theirs


def mechanic_of(rules: Rules) -> Mechanic:
    """The mechanic that plays by `rules`."""
    return next(mechanic for mechanic in MECHANICS if mechanic.plays(rules))
