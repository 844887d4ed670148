"""What `/war rules` and `/war help` can be asked about."""

from collections.abc import Iterable

from bot.games import VARIANTS
from bot.games.notation.house_rules import HOUSE_RULES
from bot.games.notation.spelling import fold
from bot.games.notation.tactics_rules import TACTICS_RULES

RULE_NAMES = (*HOUSE_RULES, *TACTICS_RULES, "bonus")  # the last is Casino War's
RULES_TOPICS = (*VARIANTS, *RULE_NAMES)
LISTS = ("rules", "variants", "admin")


def complete(topics: Iterable[str], typed: str) -> list[str]:
    """Those that hold what is typed so far, with those that begin with it first."""
    piece = fold(typed)
    holding = [topic for topic in dict.fromkeys(topics) if piece in fold(topic)]
    return sorted(holding, key=lambda topic: not fold(topic).startswith(piece))
