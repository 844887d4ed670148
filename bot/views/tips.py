"""The one tip that ends each of a newcomer's first games."""

from collections.abc import Iterator

from bot.chat import Line
from bot.games import Goal, Rules, parse_rules
from bot.games.mechanics import mechanic_of
from bot.records import Match
from bot.views.messages import Message

_TIPS = {  # by which game it was, each with the variant that it suggests
    1: ("tactics", Message("💡 Want to choose your cards? Try Tactics: `/war solo tactics`, or today's `/war daily`.")),
    2: ("classic", Message("💡 Got longer? `/war solo classic` is the long game, for all the cards.")),
    3: ("steal", Message("💡 In `/war solo steal` you can take a rival's whole pile.")),
}
_SPARE_TIP = Message("💡 `/war daily` is one deal a day, the same for everyone here.")


def tip_lines(match: Match) -> Iterator[Line]:
    if match.tip in _TIPS:
        variant, tip = _TIPS[match.tip]
        is_known = variant == match.variant or _kind(parse_rules(variant=variant)) == _kind(match.rules)
        yield (_SPARE_TIP if is_known else tip).line()


def _kind(rules: Rules) -> tuple[str, Goal]:
    return mechanic_of(rules).name, rules.goal
