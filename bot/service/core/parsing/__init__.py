"""Reads a command against the command table, whether it came as named options or as free text."""

from bot.chat import Invocation, Mention, Typed
from bot.service.core.parsing.checking import checked, words_of
from bot.service.core.parsing.command import find_command
from bot.service.core.parsing.options import read_options
from bot.views.refusals import Cause, Refusal

MOST_CHARACTERS = 1000


def parse(action: Invocation | Typed) -> Invocation:
    """The command with its options checked: choices in lower case, numbers as plain digits, none empty."""
    texts = action.options.values() if isinstance(action, Invocation) else action.parts
    if sum(len(text) for text in texts if isinstance(text, str)) > MOST_CHARACTERS:
        raise Refusal(Cause.TOO_LONG, count=MOST_CHARACTERS)
    return checked(action if isinstance(action, Invocation) else _read(action))


def _read(typed: Typed) -> Invocation:
    members = list(dict.fromkeys(part.member for part in typed.parts if isinstance(part, Mention)))
    words = [word for part in typed.parts if isinstance(part, str) for word in words_of(part)]
    opening = next((part for part in typed.parts if isinstance(part, Mention) or words_of(part)), None)
    name, rest = find_command(words, has_member=bool(members), opens_with_member=isinstance(opening, Mention))
    return read_options(name, members, rest)
