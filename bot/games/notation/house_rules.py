"""The one grammar of house rules, for chat and the command line: words in, `Rules` out, and back again."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.cards import Rank
from bot.games.engine.rules import (
    LOWEST_RANKS,
    MAX_FACE_DOWN,
    MAX_PACKS,
    MAX_TARGET,
    Ace,
    Fighters,
    Goal,
    Jokers,
    Pickup,
    Rules,
    RunOut,
    check_rules,
)
from bot.games.errors import RulesError
from bot.games.notation.spelling import fold, nearest, quote, split_words
from bot.games.notation.variants import VARIANTS, Variant, find_variant, nearest_variant, split_variant

MAX_LIVE_PACKS = 2
BIG_TABLE = 5
_BIG_TABLE_DEFAULTS = {"packs": 2, "fighters": Fighters.TIED}
_MAX_WORDS = 50


class HouseRule(NamedTuple):
    """The values that a rule takes, by their canonical spelling, and how a refusal lists them."""

    values: Mapping[str, Any]
    takes: str


def _one_of(values: Iterable[object]) -> HouseRule:
    by_word = {str(value): value for value in values}
    *most, last = by_word
    return HouseRule(by_word, f"{', '.join(most)} or {last}")


_SWITCH = HouseRule({"on": True, "off": False}, "on or off")
_PACKS = HouseRule(_one_of(range(1, MAX_PACKS + 1)).values, f"1 to {MAX_PACKS}")
_RANKS = {rank.symbol.lower(): rank for rank in Rank if rank is not Rank.JOKER}
_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off", "none": "off", "t": "10"} | {
    word: rank.symbol.lower() for rank in Rank for word in (rank.name.lower(), rank.plural)
}

HOUSE_RULES = {
    "face-down": HouseRule(_one_of([*range(MAX_FACE_DOWN + 1), "rank"]).values, f"0 to {MAX_FACE_DOWN}, or rank"),
    "run-out": _one_of(RunOut),
    "pickup": _one_of(Pickup),
    "deck": _one_of(LOWEST_RANKS),
    "packs": _PACKS,
    "jokers": _one_of([Jokers.ON, Jokers.OFF, Jokers.SPLIT]),
    "ace": _one_of(Ace),
    "fighters": _one_of(Fighters),
    # The numbers are examples to suggest: `_read_target` takes any.
    "goal": HouseRule(
        dict(zip(("all-cards", "wars:3", "battles:25", "one-pass", "shed"), Goal, strict=True)),
        "all-cards, wars:N, battles:N, one-pass or shed",
    ),
    "low-beats-ace": _SWITCH,
    "low-wins": _SWITCH,
    "threes-beat-faces": _SWITCH,
    "fours-beat-aces": _SWITCH,
    "auto-war": HouseRule({**_RANKS, "joker": Rank.JOKER, "off": None}, "a rank (2 to 10, J, Q, K, A), joker or off"),
    "underdog": HouseRule({**_RANKS, "off": None}, "a rank (2 to 10, J, Q, K, A) or off"),
}
_CASINO_RULES = {"packs": _PACKS, "bonus": _SWITCH, "surrender": _SWITCH}


def parse_rules(
    words: str = "", variant: str | Variant = "classic", *, seats: int | None = None, live: bool = False
) -> Rules:
    """Apply house rules on top of a variant. Raises RulesError with the nearest valid word, or the reason.

    With `seats`, a wrong number of players is refused too. `live` applies the limits of a game in chat, and gives a
    big table two packs and wars among the tied alone, unless the words set those rules.
    """
    if isinstance(variant, str):
        variant = find_variant(variant)
    if variant.name == "casino":
        raise RulesError("Casino War is played alone against the dealer: use /war casino.")
    fields: dict[str, Any] = dict(_BIG_TABLE_DEFAULTS) if live and (seats or 0) >= BIG_TABLE else {}
    for name, value in _split(words):
        fields |= _read_word(name, value)
    rules = replace(variant.rules, **fields)
    check_rules(rules, seats)
    if live and rules.packs > MAX_LIVE_PACKS:
        raise RulesError(f"A live game takes at most {MAX_LIVE_PACKS} packs.")
    return rules


def read_casino_words(words: str) -> dict[str, Any]:
    """The fields of `CasinoRules` that the words set."""
    fields = {}
    for typed, value in _split(words):
        name = _find(typed, _CASINO_RULES)
        if not name:
            guess = nearest(typed, _CASINO_RULES)
            hint = f"Did you mean {guess}?" if guess else "It takes only packs=N and bonus."
            raise RulesError(f"Casino War has no rule {quote(typed)}. {hint}")
        fields[name] = _read_value(name, _CASINO_RULES[name], value)
    return fields


def rule_words(rules: Rules, base: Rules = VARIANTS["classic"].rules) -> str:
    """The canonical words, separated by spaces, that turn `base` into `rules`."""
    return " ".join(word for name in HOUSE_RULES if (word := _word(name, rules)) != _word(name, base))


def spell(name: str, value: str) -> str:
    """A rule as it is written: a switch that is on stands alone."""
    return name if value == "on" else f"{name}={value}"


def _word(name: str, rules: Rules) -> str:
    if name == "goal" and rules.target:
        return f"goal={rules.goal}:{rules.target}"
    chosen = getattr(rules, name.replace("-", "_"))
    return spell(name, next(word for word, value in HOUSE_RULES[name].values.items() if value == chosen))


def _split(words: str) -> list[tuple[str, str | None]]:
    split = split_words(words.lower())
    if len(split) > _MAX_WORDS:
        raise RulesError(f"That is too many rules. Give at most {_MAX_WORDS} words.")
    return [(name, value if equals else None) for name, equals, value in (word.partition("=") for word in split)]


def _find(typed: str, names: Iterable[str]) -> str | None:
    return typed if typed in names else next((name for name in names if fold(name) == fold(typed)), None)


def _read_word(typed: str, value: str | None) -> dict[str, Any]:
    name = _find(typed, HOUSE_RULES)
    if not name and (variant := split_variant(typed)[0]):
        raise RulesError(f"{variant.name} is a variant, not a house rule. A game takes one variant.")
    if not name:
        raise RulesError(f"There is no rule {quote(typed or f'={value}')}. {_hint(typed, value)}")
    if name != "goal":
        return {name.replace("-", "_"): _read_value(name, HOUSE_RULES[name], value)}
    goal, _, number = (value or "").partition(":")
    if goal in (Goal.WARS, Goal.BATTLES):
        return {"goal": Goal(goal), "target": _read_target(goal, number)}
    return {"goal": _read_value(name, HOUSE_RULES[name], value), "target": 0}


def _read_target(goal: str, number: str) -> int:
    if number.isdecimal() and len(number) <= len(str(MAX_TARGET)) and 1 <= int(number) <= MAX_TARGET:
        return int(number)
    raise RulesError(f"goal={goal}:N takes a number from 1 to {MAX_TARGET}, as in goal={goal}:5.")


def _read_value(name: str, rule: HouseRule, value: str | None) -> Any:
    if value is None and "on" in rule.values:
        value = "on"
    if not value:
        raise RulesError(f"{name} needs a value, as in {name}={next(iter(rule.values))}. It takes {rule.takes}.")
    word = _SYNONYMS.get(value, value)
    # Only hyphens between letters are optional: "-1" is not 1.
    if word[0].isalpha() and ":" not in word:
        word = _find(word, [known for known in rule.values if ":" not in known]) or word
    if word in rule.values:
        return rule.values[word]
    guess = nearest(value, [known for known in rule.values if len(known) > 2])
    hint = f" Did you mean {name}={guess}?" if guess else ""
    raise RulesError(f"{name} takes {rule.takes}, not {quote(value)}.{hint}")


def _hint(typed: str, value: str | None) -> str:
    """The nearest thing to a word that is no rule: a rule, one of their values, or a variant."""
    meanings = {
        word: f"{name}={word}" for name, rule in HOUSE_RULES.items() for word in rule.values if len(word) > 3
    } | {name: name for name in HOUSE_RULES}
    if value is None and (variant := nearest_variant(typed)):
        meanings[variant.name] = f"the variant {variant.name}"
        if not nearest(typed, meanings):  # It was like one of the variant's other names.
            return f"Did you mean the variant {variant.name}?"
    guess = nearest(typed, meanings)
    return f"Did you mean {meanings[guess]}?" if guess else f"The rules are {', '.join(HOUSE_RULES)}."
