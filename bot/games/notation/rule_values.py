"""Reading `name=value` words, whichever game's rules they set."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from bot.cards import Rank
from bot.games.errors import Problem, RulesError
from bot.games.notation.spelling import excerpt, fold, nearest, split_words

_MAX_WORDS = 50
_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off", "none": "off", "t": "10"} | {
    word: rank.symbol.lower() for rank in Rank for word in (rank.name.lower(), rank.plural)
}


class HouseRule(NamedTuple):
    """The values that a rule takes, by their canonical spelling, and how a refusal lists them."""

    values: Mapping[str, Any]
    takes: str
    """In English."""
    listed: tuple[str, ...]
    """In no language."""


def one_of(values: Iterable[object]) -> HouseRule:
    """A rule whose values are spelt as they print."""
    by_word = {str(value): value for value in values}
    *most, last = by_word
    return HouseRule(by_word, f"{', '.join(most)} or {last}", tuple(by_word))


def number_from(least: int, most: int) -> HouseRule:
    """A rule that takes a whole number."""
    return HouseRule(one_of(range(least, most + 1)).values, f"{least} to {most}", (f"{least}–{most}",))


SWITCH = HouseRule({"on": True, "off": False}, "on or off", ("on", "off"))


def spell(name: str, value: str) -> str:
    """A rule as it is written: a switch that is on stands alone."""
    return name if value == "on" else f"{name}={value}"


def split_rules(words: str) -> list[tuple[str, str | None]]:
    """Each word's name, and its value if it has one."""
    split = split_words(words.lower())
    if len(split) > _MAX_WORDS:
        text = f"That is too many rules. Give at most {_MAX_WORDS} words."
        raise RulesError(text, Problem.TOO_MANY_WORDS, most=_MAX_WORDS)
    return [(name, value if equals else None) for name, equals, value in (word.partition("=") for word in split)]


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was typed, with or without its hyphens."""
    return typed if typed in names else next((name for name in names if fold(name) == fold(typed)), None)


def read_value(name: str, rule: HouseRule, value: str | None) -> Any:
    """What `value` means for the rule. Raises RulesError with the values that it takes."""
    if value is None and "on" in rule.values:
        value = "on"
    facts = {"rule": name, "values": rule.listed}
    if not value:
        example = f"{name}={next(iter(rule.values))}"
        text = f"{name} needs a value, as in {example}. It takes {rule.takes}."
        raise RulesError(text, Problem.MISSING_VALUE, **facts, example=example)
    word = _SYNONYMS.get(value, value)
    # Only hyphens between letters are optional: "-1" is not 1.
    if word[0].isalpha() and ":" not in word:
        word = find_name(word, [known for known in rule.values if ":" not in known]) or word
    if word in rule.values:
        return rule.values[word]
    typed = excerpt(value)
    text = f"{name} takes {rule.takes}, not “{typed}”."
    if near := nearest(value, [known for known in rule.values if len(known) > 2]):
        guess = f"{name}={near}"
        raise RulesError(f"{text} Did you mean {guess}?", Problem.MISSPELT_VALUE, **facts, typed=typed, guess=guess)
    raise RulesError(text, Problem.WRONG_VALUE, **facts, typed=typed)
