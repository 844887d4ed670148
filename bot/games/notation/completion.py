"""Completing a half-typed list of house rules."""

from bot.games.errors import RulesError
from bot.games.notation.house_rules import HOUSE_RULES, parse_rules
from bot.games.notation.rule_values import spell
from bot.games.notation.spelling import fold, nearest, split_words

MAX_SUGGESTIONS = 25
MAX_LENGTH = 100

# What an empty field offers: something from every rule, where the full list would be filled by the first three.
_SHOWCASE = (
    "jokers goal=wars:3 goal=battles:25 face-down=1 face-down=rank run-out=lose run-out=shorten deck=36 deck=32 "
    "deck=24 packs=2 ace=low low-wins low-beats-ace threes-beat-faces fours-beat-aces auto-war=2 underdog=6 "
    "goal=one-pass goal=shed fighters=tied jokers=split pickup=winner-first pickup=high-first"
)
_WORDS = [spell(name, value) for name, rule in HOUSE_RULES.items() for value in rule.values]


def suggest_rules(typed: str) -> list[str]:
    """Up to 25 ways to finish the whole field, each of at most 100 characters, that are playable in chat."""
    if len(typed) > MAX_LENGTH:
        return []
    done = split_words(typed.lower())
    partial = done.pop() if done and not (typed[-1].isspace() or typed[-1] == ",") else ""
    if not _playable(" ".join(done)):
        return []
    given = {fold(word.partition("=")[0]) for word in done}
    endings = [word for word in _endings(partial) if fold(word.partition("=")[0]) not in given]
    # What is typed comes first when it is complete, so that Enter does not add a rule that nobody chose.
    fields = dict.fromkeys(" ".join([*done, ending]).strip() for ending in (partial, *endings))
    return [field for field in fields if 0 < len(field) <= MAX_LENGTH and _playable(field)][:MAX_SUGGESTIONS]


def _endings(partial: str) -> list[str]:
    if not partial:
        return _SHOWCASE.split()
    piece = fold(partial)
    starting = [word for word in _WORDS if fold(word).startswith(piece)]
    holding = [word for word in _WORDS if piece in fold(word)]
    name = nearest(partial.partition("=")[0], HOUSE_RULES)
    return starting + holding or [word for word in _WORDS if word.partition("=")[0] == name]


def _playable(field: str) -> bool:
    try:
        parse_rules(field, live=True)
    except RulesError:
        return False
    return True
