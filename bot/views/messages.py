"""Turns a message into a line: looks it up in the catalogue, and fills its named fields.

A message is a whole sentence, written as a literal at its call so that it can be extracted. It may hold *strong* and
`code` words, and a field may stand among the strong ones. A field's value is never read as markup.

After changing one, run `scripts/catalogues.py update`. Babel misses a message that stands inside another call inside a
message's fields, so give such a one a variable of its own.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from bot.chat import Channel, Code, Line, Link, Mention, Span, Strong, Time, View
from bot.views.language import catalogue

Value = Span | int | Line

BLANK: Line = ()

_MARKUP = re.compile(r"(\{\w+\}|\*[^*]+\*|`[^`]+`)")


def line(message: str, /, **fields: Value) -> Line:
    return _translated(catalogue().gettext(message), message, fields)


def plural(one: str, many: str, count: int, /, **fields: Value) -> Line:
    """The form that goes with `count`, which is also a field."""
    size = abs(count)  # a daily score may be negative
    return _translated(catalogue().ngettext(one, many, size), one if size == 1 else many, {"count": count, **fields})


def text(message: str, /, **fields: Value) -> str:
    """For a title, a label or a picture."""
    return plain(line(message, **fields))


def note(message: str, /, **fields: Value) -> View:
    return View(lines=(line(message, **fields),))


class Message(NamedTuple):
    """A message in a table, looked up only when it is used. One that has `many` needs the field `count`."""

    one: str
    many: str = ""

    def line(self, **fields: Value) -> Line:
        if not self.many:
            return line(self.one, **fields)
        count = fields.pop("count")
        assert isinstance(count, int)
        return plural(self.one, self.many, count, **fields)

    def text(self, **fields: Value) -> str:
        return plain(self.line(**fields))


class Word(NamedTuple):
    """A word or two with no fields, told apart by `context` from the same English in another sense."""

    context: str
    english: str

    def text(self) -> str:
        return catalogue().pgettext(self.context, self.english)


def plain(spans: Line) -> str:
    return "".join([span if isinstance(span, str) else _words_of(span) for span in spans])


def _words_of(span: Span) -> str:
    if isinstance(span, Strong | Code | Time | Link):
        return span.text
    return "" if isinstance(span, Mention | Channel) else str(span)


def number(value: int) -> str:
    # Translators: what stands between the thousands of a number, as in 1,000.
    return f"{value:,}".replace(",", catalogue().pgettext("thousands", ","))


def decimal(value: float) -> str:
    """To one place."""
    # Translators: the decimal mark, as in 1.5.
    return f"{value:.1f}".replace(".", catalogue().pgettext("decimal", "."))


_SPELLED = {
    # Translators: as in "three cards". If your number words change with their noun, give the digits for all nine.
    1: Word("number", "one"),
    2: Word("number", "two"),
    3: Word("number", "three"),
    4: Word("number", "four"),
    5: Word("number", "five"),
    6: Word("number", "six"),
    7: Word("number", "seven"),
    8: Word("number", "eight"),
    9: Word("number", "nine"),
}


def spelled(value: int) -> str:
    """A small number as a word, and a larger one in digits."""
    return _SPELLED[value].text() if value in _SPELLED else number(value)


def joined(items: Iterable[Span | Line], separator: str) -> Line:
    """For layout that every language shares, such as " · " between facts."""
    spans: list[Span] = []
    for item in items:
        spans += (separator,) if spans else ()
        spans += item if isinstance(item, tuple) else (item,)
    return tuple(spans)


def listed(items: Iterable[Span | Line]) -> Line:
    """A, B and C."""
    return _series(items, Message("{others} and {last}"))


def either(items: Iterable[Span | Line]) -> Line:
    """A, B or C."""
    return _series(items, Message("{others} or {last}"))


def comma_separated(items: Iterable[Span | Line]) -> Line:
    # Translators: what stands between the items of a list.
    return joined(items, catalogue().pgettext("list", ", "))


def _series(items: Iterable[Span | Line], ending: Message) -> Line:
    parts = list(items)
    return ending.line(others=comma_separated(parts[:-1]), last=parts[-1]) if len(parts) > 1 else comma_separated(parts)


class _Field(NamedTuple):
    name: str


@cache
def _parts(message: str) -> tuple[Span | _Field, ...]:
    marks: dict[str, type[_Field | Strong | Code]] = {"{": _Field, "*": Strong, "`": Code}
    return tuple(
        marks[part[0]](part[1:-1]) if index % 2 else part for index, part in enumerate(_MARKUP.split(message)) if part
    )


def _translated(translation: str, english: str, fields: Mapping[str, Value]) -> Line:
    try:
        return _filled(translation, fields)
    except KeyError:  # a translator's slip in a field's name
        return _filled(english, fields)


def _filled(message: str, fields: Mapping[str, Value]) -> Line:
    spans: list[Span] = []
    for part in _parts(message):
        value = fields[part.name] if isinstance(part, _Field) else part
        if isinstance(value, tuple):
            spans += value
        elif isinstance(part, Strong) and "{" in part.text:
            spans.append(Strong(plain(_filled(part.text, fields))))
        else:
            spans.append(number(value) if isinstance(value, int) else value)
    return tuple(spans)
