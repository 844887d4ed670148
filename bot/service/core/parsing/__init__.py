"""Reads a command against the command table, whether it came as named options or as free text."""

import re
import unicodedata
from collections.abc import Sequence

from bot.chat import COMMANDS, GROUPS, Command, Invocation, Mention, OptionKind, Typed
from bot.chat.commands import VARIANT
from bot.games import split_variant
from bot.views.help import usage
from bot.views.refusals import Cause, Refusal, quoted, suggestion, unknown_choice

MOST_CHARACTERS = 1000

_BY_NAME = {command.name: command for command in COMMANDS}
_SOLO_GAMES = [f"solo {variant}" for variant in VARIANT.choices]
_NUMERAL = re.compile(r"[-+−]?[\d.,]*\d\.?")
_WHOLE_NUMBER = re.compile(r"[-+]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", re.ASCII)
_PUNCTUATION = ",.!?:;"


def parse(action: Invocation | Typed) -> Invocation:
    """The command with its options checked: choices in lower case, numbers as plain digits, none empty."""
    texts = action.options.values() if isinstance(action, Invocation) else action.parts
    if sum(len(text) for text in texts if isinstance(text, str)) > MOST_CHARACTERS:
        raise Refusal(Cause.TOO_LONG, count=MOST_CHARACTERS)
    return _checked(action if isinstance(action, Invocation) else _parsed(action))


def _command(name: str) -> Command:
    if name not in _BY_NAME:
        meant = f"solo {name}" if name in VARIANT.choices else name
        raise Refusal(
            Cause.UNKNOWN_COMMAND, typed=quoted(name), suggestion=suggestion(meant, [*_BY_NAME, *_SOLO_GAMES], "/war ")
        )
    return _BY_NAME[name]


def _words(text: str) -> list[str]:
    return "".join(char for char in text if unicodedata.category(char) != "Cf").split()


def _parsed(typed: Typed) -> Invocation:
    members = list(dict.fromkeys(part.member for part in typed.parts if isinstance(part, Mention)))
    words = [word for part in typed.parts if isinstance(part, str) for word in _words(part)]
    if members:  # punctuation that follows a mention comes as a word of its own
        words = [word for word in words if word.strip(_PUNCTUATION)]
    first = words[0].lower().rstrip(_PUNCTUATION) if words else ""
    led_by_member = first.startswith("@") or _opens_with_mention(typed)
    if first not in _BY_NAME and (led_by_member or (members and first in VARIANT.choices)):
        name = "challenge"
    else:
        length = 2 if first and first in GROUPS else 1
        name, words = " ".join(words[:length]).lower().rstrip(_PUNCTUATION) or "help", words[length:]
    command = _command("admin settings" if name == "admin" else name)
    return Invocation(command.name, _options(command, members, words))


def _opens_with_mention(typed: Typed) -> bool:
    opening = next((part for part in typed.parts if isinstance(part, Mention) or _words(part)), None)
    return isinstance(opening, Mention)


def _options(command: Command, members: list[str], words: list[str]) -> dict[str, str]:
    options = {}
    takes_text = any(option.kind is OptionKind.TEXT for option in command.options)
    for option in command.options:
        if option.kind is OptionKind.MEMBER:
            if plain := next((word for word in words if word.startswith("@")), None):
                raise Refusal(Cause.PLAIN_MENTION, typed=quoted(plain))
            value = members.pop(0) if members else ""
        elif option.kind is OptionKind.NUMBER:
            words = [re.sub(f"(?i)^{option.name}[=:]", "", word) for word in words]
            value = next(filter(_NUMERAL.fullmatch, words), words[0] if words and option.required else "")
            if value:
                words.remove(value)
        elif option.kind is OptionKind.TEXT or not takes_text:
            value, words = " ".join(words), []
        elif option.name == "variant":
            variant, rest = split_variant(" ".join(words))
            value, words = variant.name if variant else "", rest.split()
        else:
            value = words.pop(0) if words else ""
        options[option.name] = value
    if members:
        raise Refusal(Cause.EXTRA_MENTION, usage=usage(command))
    if words:
        raise Refusal(Cause.EXTRA_WORDS, typed=quoted(" ".join(words)), usage=usage(command))
    return options


def _checked(invocation: Invocation) -> Invocation:
    command = _command(invocation.command)
    options = {}
    for option in command.options:
        value = invocation.options.get(option.name, "")
        if option.kind is not OptionKind.MEMBER:  # an id is the platform's, to the letter
            value = " ".join(_words(value))
        if not value:
            if option.required:
                raise Refusal(Cause.MISSING_OPTION, option=option.name, usage=usage(command))
            continue
        if option.kind is OptionKind.NUMBER:
            value = str(whole_number(option.name, value))
        elif option.choices and option.name != "variant":  # a variant has other spellings, which the rules know
            value = _choice(value, option.choices)
        options[option.name] = value
    return Invocation(command.name, options)


def whole_number(name: str, typed: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(typed):
        raise Refusal(Cause.NOT_A_NUMBER, option=name, typed=quoted(typed))
    return int(typed.replace(",", ""))


def _choice(typed: str, choices: Sequence[str]) -> str:
    word = typed.lower().replace("_", "-")
    if word not in choices:
        raise unknown_choice(word, choices)
    return word
