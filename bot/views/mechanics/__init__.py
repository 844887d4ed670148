"""What the views know of each game with choices: a module for each, and a line in the table."""

from bot.games import Rules
from bot.views.mechanics.interface import MechanicViews
from bot.views.mechanics.stealing import StealViews

VIEWS: dict[str, MechanicViews] = {"steal": StealViews()}
_PLAIN_WAR = MechanicViews()


def views_of(rules: Rules) -> MechanicViews:
    return VIEWS["steal"] if rules.steal else _PLAIN_WAR
