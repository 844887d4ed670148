"""Checks a command's options against the command table."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from bot.chat import COMMANDS, Command, Invocation, OptionKind
from bot.service.core.parsing.vocabulary import DESTRUCTIVE, SYNONYMS
from bot.views.help import usage
from bot.views.refusals import Cause, Refusal, quoted, suggestion, unknown_choice

BY_NAME = {command.name: command for command in COMMANDS}
BY_NAME |= {name: replace(BY_NAME["forfeit"], name=name) for name in ("cancel", "quit")}  # these can only be typed

_WHOLE_NUMBER = re.compile(r"[-+]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", re.ASCII)


def words_of(text: str) -> list[str]:
    return "".join(char for char in text if unicodedata.category(char) != "Cf").split()


def command_named(name: str) -> Command:
    if name not in BY_NAME:
        raise unknown_command(name)
    return BY_NAME[name]


def unknown_command(typed: str) -> Refusal:
    known = [phrase for name in BY_NAME if name not in DESTRUCTIVE for phrase in (name, *SYNONYMS.get(name, ()))]
    return Refusal(Cause.UNKNOWN_COMMAND, typed=quoted(typed), suggestion=suggestion(typed, known, "/war "))


def checked(invocation: Invocation) -> Invocation:
    command = command_named(invocation.command)
    options = {}
    for option in command.options:
        value = invocation.options.get(option.name, "")
        if option.kind is not OptionKind.MEMBER:  # an id is the platform's, to the letter
            value = " ".join(words_of(value))
        if not value:
            if option.required:
                raise Refusal(Cause.MISSING_OPTION, option=option.name, usage=usage(command))
            continue
        if option.kind is OptionKind.NUMBER:
            value = _whole_number(option.name, value)
        elif option.choices and option.name != "variant":  # a variant has other spellings, which the rules know
            value = _choice(value, option.choices)
        options[option.name] = value
    return Invocation(command.name, options)


def _whole_number(name: str, typed: str) -> str:
    if not _WHOLE_NUMBER.fullmatch(typed):
        raise Refusal(Cause.NOT_A_NUMBER, option=name, typed=quoted(typed))
    return str(int(typed.replace(",", "")))


def _choice(typed: str, choices: Sequence[str]) -> str:
    word = typed.lower().replace("_", "-")
    if word not in choices:
        raise unknown_choice(word, choices)
    return word
