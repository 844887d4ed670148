"""The one grammar of house rules, for chat and the command line: words in, `Rules` out, and back again."""

from collections.abc import Callable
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
)
from bot.games.errors import Problem, RulesError
from bot.games.mechanics import mechanic_of
from bot.games.notation import tactics_rules
from bot.games.notation.rule_values import (
    SWITCH,
    HouseRule,
    find_name,
    number_from,
    one_of,
    read_value,
    spell,
    split_rules,
)
from bot.games.notation.spelling import excerpt, nearest
from bot.games.notation.variants import VARIANTS, Variant, nearest_variant, playable_variant, split_variant
from bot.games.playable import check_rules

MAX_LIVE_PACKS = 2
BIG_TABLE = 5
_BIG_TABLE_DEFAULTS = {"packs": 2, "fighters": Fighters.TIED}
_RANKS = {rank.symbol.lower(): rank for rank in Rank if rank is not Rank.JOKER}
_LISTED_RANKS = ("2–10", "J", "Q", "K", "A")

HOUSE_RULES = {
    "face-down": HouseRule(
        one_of([*range(MAX_FACE_DOWN + 1), "rank"]).values,
        f"0 to {MAX_FACE_DOWN}, or rank",
        (f"0–{MAX_FACE_DOWN}", "rank"),
    ),
    "run-out": one_of(RunOut),
    "pickup": one_of(Pickup),
    "deck": one_of(LOWEST_RANKS),
    "packs": number_from(1, MAX_PACKS),
    "jokers": one_of([Jokers.ON, Jokers.OFF, Jokers.SPLIT]),
    "ace": one_of(Ace),
    "fighters": one_of(Fighters),
    # The numbers are examples to suggest: `_read_target` takes any.
    "goal": HouseRule(
        dict(zip(("all-cards", "wars:3", "battles:25", "one-pass", "shed"), Goal, strict=True)),
        "all-cards, wars:N, battles:N, one-pass or shed",
        ("all-cards", "wars:N", "battles:N", "one-pass", "shed"),
    ),
    "low-beats-ace": SWITCH,
    "low-wins": SWITCH,
    "threes-beat-faces": SWITCH,
    "fours-beat-aces": SWITCH,
    "auto-war": HouseRule(
        {**_RANKS, "joker": Rank.JOKER, "off": None},
        "a rank (2 to 10, J, Q, K, A), joker or off",
        (*_LISTED_RANKS, "joker", "off"),
    ),
    "underdog": HouseRule({**_RANKS, "off": None}, "a rank (2 to 10, J, Q, K, A) or off", (*_LISTED_RANKS, "off")),
}


class _Grammar(NamedTuple):
    read_fields: Callable[[str, Rules], dict[str, Any]]
    write_words: Callable[[Rules, Rules], str]


# The mechanics that take house rules of their own, in place of War's.
_OWN_GRAMMARS = {"tactics": _Grammar(tactics_rules.read_fields, tactics_rules.write_words)}


def parse_rules(
    words: str = "", variant: str | Variant = "classic", *, seats: int | None = None, live: bool = False
) -> Rules:
    """Apply house rules on top of a variant. Raises RulesError with the nearest valid word, or the reason.

    With `seats`, a wrong number of players is refused too. `live` applies the limits of a game in chat, and gives a
    big table two packs and wars among the tied alone, unless the words set those rules.
    """
    base = playable_variant(variant).rules
    if own := _OWN_GRAMMARS.get(mechanic_of(base).name):
        fields = own.read_fields(words, base)
    else:
        fields = dict(_BIG_TABLE_DEFAULTS) if live and (seats or 0) >= BIG_TABLE else {}
        for name, value in split_rules(words):
            fields |= _read_word(name, value)
    rules = replace(base, **fields)
    check_rules(rules, seats)
    if live and rules.packs > MAX_LIVE_PACKS:
        text = f"A live game takes at most {MAX_LIVE_PACKS} packs."
        raise RulesError(text, Problem.TOO_MANY_LIVE_PACKS, most=MAX_LIVE_PACKS)
    return rules


def rule_words(rules: Rules, base: Rules = VARIANTS["classic"].rules) -> str:
    """The canonical words, separated by spaces, that turn `base` into `rules`."""
    if own := _OWN_GRAMMARS.get(mechanic_of(rules).name):
        return own.write_words(rules, base)
    return " ".join(word for name in HOUSE_RULES if (word := _word(name, rules)) != _word(name, base))


def _word(name: str, rules: Rules) -> str:
    if name == "goal" and rules.target:
        return f"goal={rules.goal}:{rules.target}"
    chosen = getattr(rules, name.replace("-", "_"))
    return spell(name, next(word for word, value in HOUSE_RULES[name].values.items() if value == chosen))


def _read_word(typed: str, value: str | None) -> dict[str, Any]:
    name = find_name(typed, HOUSE_RULES)
    if not name and (variant := split_variant(typed)[0]):
        text = f"{variant.name} is a variant, not a house rule. A game takes one variant."
        raise RulesError(text, Problem.VARIANT_AS_RULE, variant=variant.name)
    if not name:
        raise _unknown_rule(typed, value)
    if name != "goal":
        return {name.replace("-", "_"): read_value(name, HOUSE_RULES[name], value)}
    goal, _, number = (value or "").partition(":")
    if goal in (Goal.WARS, Goal.BATTLES):
        return {"goal": Goal(goal), "target": _read_target(goal, number)}
    return {"goal": read_value(name, HOUSE_RULES[name], value), "target": 0}


def _read_target(goal: str, number: str) -> int:
    if number.isdecimal() and len(number) <= len(str(MAX_TARGET)) and 1 <= int(number) <= MAX_TARGET:
        return int(number)
    text = f"goal={goal}:N takes a number from 1 to {MAX_TARGET}, as in goal={goal}:5."
    raise RulesError(text, Problem.WRONG_TARGET, goal=goal, most=MAX_TARGET)


def _unknown_rule(name: str, value: str | None) -> RulesError:
    """Name the nearest thing to a word that is no rule: a rule, one of their values, or a variant."""
    typed = excerpt(name or f"={value}")
    unknown = f"There is no rule “{typed}”."
    meanings = {
        word: f"{known}={word}" for known, rule in HOUSE_RULES.items() for word in rule.values if len(word) > 3
    } | {known: known for known in HOUSE_RULES}
    variant = nearest_variant(name) if value is None else None
    # With nothing nearest, it was like one of the variant's other names.
    if variant and nearest(name, [*meanings, variant.name]) in (variant.name, None):
        text = f"{unknown} Did you mean the variant {variant.name}?"
        return RulesError(text, Problem.MISSPELT_VARIANT_AS_RULE, typed=typed, guess=variant.name)
    if near := nearest(name, meanings):
        guess = meanings[near]
        return RulesError(f"{unknown} Did you mean {guess}?", Problem.MISSPELT_RULE, typed=typed, guess=guess)
    text = f"{unknown} The rules are {', '.join(HOUSE_RULES)}."
    return RulesError(text, Problem.UNKNOWN_RULE, typed=typed, rules=tuple(HOUSE_RULES))
