"""Builds lines from our own templates and other people's words, keeping the two apart."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from bot.chat import Code, Line, Mention, Span, Strong, View
from bot.records import Player

Value = Span | int | Line

BLANK: Line = ()
FORGOTTEN = "A former member"

_MARKUP = re.compile(r"(\{\}|\*[^*]+\*|`[^`]+`)")


@cache
def _parts(template: str) -> tuple[Span | None, ...]:
    marks: dict[str, type[Strong | Code]] = {"*": Strong, "`": Code}
    return tuple(
        None if part == "{}" else marks[part[0]](part[1:-1]) if index % 2 else part
        for index, part in enumerate(_MARKUP.split(template))
        if part
    )


def line(template: str, *values: Value) -> Line:
    """`template` may hold *strong* and `code` words. Each {} takes a value, which is never read as markup."""
    remaining = iter(values)
    spans: list[Span] = []
    for part in _parts(template):
        value = next(remaining) if part is None else part
        if isinstance(value, tuple):
            spans += value
        else:
            spans.append(f"{value:,}" if isinstance(value, int) else value)
    return tuple(spans)


def note(template: str, *values: Value) -> View:
    return View(lines=(line(template, *values),))


def joined(items: Iterable[Span | Line], separator: str = ", ", last: str | None = None) -> Line:
    parts = list(items)
    spans: list[Span] = []
    for index, part in enumerate(parts):
        if index:
            spans.append(last if last and index == len(parts) - 1 else separator)
        spans += part if isinstance(part, tuple) else (part,)
    return tuple(spans)


def listed(items: Iterable[Span | Line]) -> Line:
    return joined(items, ", ", " and ")


def either(words: Sequence[str]) -> Line:
    return joined(map(Code, words), ", ", " or ")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def name_of(player: Player, most: int = 32) -> str:
    return clipped(player.name, most) if player.id else FORGOTTEN


def tagged(player: Player) -> Line:
    """A name with its mention, since a mention alone can show as a raw id."""
    name = Strong(name_of(player))
    return (name, " ", Mention(player.id)) if player.id else (name,)


def duration(seconds: int) -> str:
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds % size == 0:
            return counted(seconds // size, unit)
    return counted(seconds, "second")
