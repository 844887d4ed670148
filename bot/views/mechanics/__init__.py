"""What the views know of each game with choices: a module for each, and a line in the table."""

from bot.games import Rules
from bot.games.mechanics import mechanic_of
from bot.views.mechanics.interface import MechanicViews
from bot.views.mechanics.stealing import StealViews
from bot.views.mechanics.tactics import TacticsViews

VIEWS: dict[str, MechanicViews] = {"war": MechanicViews(), "steal": StealViews(), "tactics": TacticsViews()}


def views_of(rules: Rules) -> MechanicViews:
    return VIEWS[mechanic_of(rules).name]
