"""The house rules of Tactics, to and from words."""

from msgspec.structs import replace

from bot.games.engine.rules import TACTICS_CARDS, Level, TacticsRules, Ties
from bot.games.mechanics.tactics.mechanic import rule_not_taken
from bot.games.notation.rule_values import find_name, number_from, one_of, read_value, split_rules
from bot.games.notation.spelling import excerpt

TACTICS_RULES = {"cards": number_from(TACTICS_CARDS[0], TACTICS_CARDS[-1]), "ties": one_of(Ties), "bot": one_of(Level)}


def parse_tactics_rules(words: str, base: TacticsRules) -> TacticsRules:
    """Apply house rules on top of `base`. Raises RulesError."""
    fields = {}
    for typed, value in split_rules(words):
        if not (name := find_name(typed, TACTICS_RULES)):
            raise rule_not_taken(excerpt(typed or f"={value}"))
        fields[name] = read_value(name, TACTICS_RULES[name], value)
    return replace(base, **fields)


def tactics_words(rules: TacticsRules, base: TacticsRules) -> str:
    """The canonical words that turn `base` into `rules`."""
    return " ".join(
        f"{name}={value}" for name in TACTICS_RULES if (value := getattr(rules, name)) != getattr(base, name)
    )
