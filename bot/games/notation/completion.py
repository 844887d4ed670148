"""Completing a half-typed list of house rules."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.games.errors import RulesError
from bot.games.notation.house_rules import HOUSE_RULES, parse_rules
from bot.games.notation.rule_values import HouseRule, spell
from bot.games.notation.spelling import fold, nearest, split_words
from bot.games.notation.tactics_rules import TACTICS_RULES

MAX_SUGGESTIONS = 25
MAX_LENGTH = 100


class _RuleSet(NamedTuple):
    """House rules that go together."""

    variant: str
    rules: Mapping[str, HouseRule]
    showcase: str
    """What an empty word offers: something from every rule, where the full list would be filled by the first three."""


_WAR = _RuleSet(
    "classic",
    HOUSE_RULES,
    "jokers goal=wars:3 goal=battles:25 face-down=1 face-down=rank run-out=lose run-out=shorten deck=36 deck=32 "
    "deck=24 packs=2 ace=low low-wins low-beats-ace threes-beat-faces fours-beat-aces auto-war=2 underdog=6 "
    "goal=one-pass goal=shed fighters=tied jokers=split pickup=winner-first pickup=high-first",
)
_TACTICS = _RuleSet("tactics", TACTICS_RULES, "bot=easy bot=steady cards=5 cards=13 ties=discard")


def suggest_rules(typed: str) -> list[str]:
    """Up to 25 ways to finish the whole field, each of at most 100 characters, that are playable in chat.

    The variant is not known here, so Tactics' rules are offered once the field begins like one of them.
    """
    if len(typed) > MAX_LENGTH:
        return []
    done = split_words(typed.lower())
    first = fold(done[0].partition("=")[0]) if done else ""
    partial = done.pop() if done and not (typed[-1].isspace() or typed[-1] == ",") else ""
    sets = [_WAR]
    if first and any(name.startswith(first) for name in TACTICS_RULES):
        sets.insert(any(fold(name).startswith(first) for name in HOUSE_RULES), _TACTICS)
    return [field for rule_set in sets for field in _fields(rule_set, done, partial)][:MAX_SUGGESTIONS]


def _fields(rule_set: _RuleSet, done: list[str], partial: str) -> list[str]:
    if not _playable(rule_set, " ".join(done)):
        return []
    given = {fold(word.partition("=")[0]) for word in done}
    endings = [word for word in _endings(rule_set, partial) if fold(word.partition("=")[0]) not in given]
    # What is typed comes first when it is complete, so that Enter does not add a rule that nobody chose.
    fields = dict.fromkeys(" ".join([*done, ending]).strip() for ending in (partial, *endings))
    return [field for field in fields if 0 < len(field) <= MAX_LENGTH and _playable(rule_set, field)]


def _endings(rule_set: _RuleSet, partial: str) -> list[str]:
    if not partial:
        return rule_set.showcase.split()
    words, piece = [spell(name, value) for name, rule in rule_set.rules.items() for value in rule.values], fold(partial)
    holding = [word for word in words if piece in fold(word)]
    starting = [word for word in holding if fold(word).startswith(piece)]
    name = nearest(partial.partition("=")[0], rule_set.rules)
    return starting + holding or [word for word in words if word.partition("=")[0] == name]


def _playable(rule_set: _RuleSet, field: str) -> bool:
    try:
        parse_rules(field, rule_set.variant, live=True)
    except RulesError:
        return False
    return True
