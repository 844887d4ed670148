"""Finds the command in free text."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile
from typing import TypeVar

from bot.chat import Code
from bot.games import split_variant
from bot.service.core.parsing.checking import BY_NAME, unknown_command
from bot.service.core.parsing.vocabulary import (
    ANYONE,
    BUTTONS,
    FILLER,
    LEADS_TO,
    OPENING_FILLER,
    SHORTCUTS,
    SYNONYMS,
    key,
)
from bot.views.refusals import ambiguous, start_or_challenge, use_button

T = TypeVar("T")
Found = tuple[str, list[str]]  # a command's name, and the words left for its options

_LONGEST_PHRASE = 4
_ASKS_ABOUT = ("help", "rules", "leaderboard")  # these may follow their subject: "daily leaderboard"
_TAKE_ANY_WORD = ("help", "accept", "admin set")
_STANDS_ANYWHERE = (*LEADS_TO["challenge"], *_ASKS_ABOUT)


def _by_key(table: Mapping[T, Sequence[str]]) -> dict[str, T]:
    return {key(phrase): meaning for meaning, phrases in table.items() for phrase in phrases}


_COMMANDS = {key(name): name for name in BY_NAME} | _by_key(SYNONYMS)
_SHORTCUTS = _by_key(SHORTCUTS)
_BUTTONS = _by_key(BUTTONS)


def find_command(words: list[str], *, has_member: bool, opens_with_member: bool) -> Found:
    meant = list(dropwhile(_says_nothing, words))
    if not meant:
        return "challenge" if has_member or _asks_for_game(words) else "help", []
    if button := _opening(meant, _BUTTONS):
        raise use_button(button[0])
    if shortcut := _opening(meant, _SHORTCUTS):
        return shortcut[0], meant
    if found := command_at_start(meant):
        return _as_meant(found, words, has_member=has_member)
    variant, rest = split_variant(" ".join(meant))
    for at, word in enumerate(meant):
        if (name := _COMMANDS.get(key(word))) in _STANDS_ANYWHERE:
            return name, meant[:at] + meant[at + 1 :]
    names_opponent = opens_with_member or meant[0].startswith("@") or key(meant[0]) in ANYONE
    if names_opponent or (variant and (has_member or ANYONE.intersection(map(key, meant)))):
        return "challenge", meant
    if variant:
        options = " ".join([variant.name, *(word for word in rest.split() if key(word) not in FILLER)])
        raise ambiguous(Code(f"/war solo {options[:60]}"), Code(f"/war challenge {options[:60]}"))
    raise unknown_command(meant[0].lower().rstrip(",.!?:;"))


def command_at_start(words: list[str]) -> Found | None:
    return _opening(words, _COMMANDS)


def _opening(words: list[str], phrases: Mapping[str, T]) -> tuple[T, list[str]] | None:
    """The meaning of the longest phrase that the words begin with, and the words after it."""
    for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
        keys = [key(word) for word in words[:length]]
        if all(keys) and (meaning := phrases.get("".join(keys))):
            return meaning, words[length:]
    return None


def _says_nothing(word: str) -> bool:
    return key(word) in {"", *FILLER, *OPENING_FILLER} and key(word) not in _COMMANDS


def _asks_for_game(words: list[str]) -> bool:
    return "game" in map(key, words)


def _as_meant(found: Found, words: list[str], *, has_member: bool) -> Found:
    """What the words around a command make of it."""
    name, rest = found
    text = " ".join(words).lower()
    following = list(dropwhile(_says_nothing, rest))
    then = command_at_start(following)
    if key(text) in ("start", "begin") and not has_member:
        raise start_or_challenge()
    if then and then[0] in LEADS_TO.get(name, ()):
        return _as_meant(then, following, has_member=has_member)
    if then and then[0] in _ASKS_ABOUT and not (then[1] or has_member or name in _TAKE_ANY_WORD):
        return then[0], words[: -len(rest)]
    if name == "forfeit" and text.rstrip(".!") != name:  # "can I forfeit?" is no order
        return "quit", rest
    if name == "rules" and has_member:
        return "challenge", rest
    if name == "admin settings" and following:
        raise unknown_command(f"admin {following[0].lower()}")
    return found
