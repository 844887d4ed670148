"""The house rules of Tactics, to and from words."""

from typing import Any

from msgspec.structs import replace

from bot.games.engine.rules import TACTICS_CARDS, Level, Rules, TacticsRules, Ties
from bot.games.mechanics.tactics.mechanic import rule_not_taken
from bot.games.notation.rule_values import find_name, number_from, one_of, read_value, split_rules
from bot.games.notation.spelling import excerpt

TACTICS_RULES = {"cards": number_from(TACTICS_CARDS[0], TACTICS_CARDS[-1]), "ties": one_of(Ties), "bot": one_of(Level)}


def read_fields(words: str, base: Rules) -> dict[str, Any]:
    """The fields of `base` that the words change. Raises RulesError."""
    fields = {}
    for typed, value in split_rules(words):
        if not (name := find_name(typed, TACTICS_RULES)):
            raise rule_not_taken(excerpt(typed or f"={value}"))
        fields[name] = read_value(name, TACTICS_RULES[name], value)
    return {"tactics": replace(base.tactics or TacticsRules(), **fields)}


def write_words(rules: Rules, base: Rules) -> str:
    """The canonical words that turn `base` into `rules`."""
    usual = base.tactics or TacticsRules()
    return " ".join(
        f"{name}={value}" for name in TACTICS_RULES if (value := getattr(rules.tactics, name)) != getattr(usual, name)
    )
