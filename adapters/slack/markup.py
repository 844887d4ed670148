"""Slack's text markup: taken off what members type, and kept out of what the bot writes."""

import re
from collections.abc import Callable, Iterable

from adapters.slack.handle import permalink
from bot.chat import Card, Channel, Code, Link, Mention, Span, Strong, Time, Typed

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_UNESCAPES = {entity: character for character, entity in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_UNESCAPES))
_TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_BROADCASTS = ("!here", "!channel", "!everyone")
_MEMBER = re.compile(r"@[UW][A-Z0-9]+")
# Code, bold, italics and strike-through: a pair of marks around whole words. One inside a word or a tag is text.
_FORMATTING = [
    re.compile(rf"(?<![^\W_])([{mark}]{{1,3}})((?:<[^<>]*>|[^<>{mark}]|(?<=[^\W_])[{mark}](?=[^\W_]))+)\1(?![^\W_])")
    for mark in "`*_~"
]

# Formatting marks cannot be escaped, so look-alikes stand in for them. An invisible word joiner breaks up what Slack
# would make a link, an emoji or a broadcast of: example.com, https://, :smile:, @here, #general.
_SAFE_FORMS = _ESCAPES | {"*": "∗", "_": "ˍ", "~": "∼", "`": "ˋ"} | {mark: mark + "\N{WORD JOINER}" for mark in ".:@#"}
_NEEDS_ESCAPING = re.compile(r"[&<>*_~`]|[.:@#](?=[^\s\d])")


def read_command(text: str) -> Typed:
    """The text after `/war`, as the member saw it."""
    for formatting in _FORMATTING:
        text = formatting.sub(r"\2", text)
    parts: list[str | Mention] = []
    plain, position = "", 0
    for tag in _TAG.finditer(text):
        plain += text[position : tag.start()]
        position = tag.end()
        target, label = tag.groups()
        if _MEMBER.fullmatch(target):
            parts += (_unescape(plain), Mention(target[1:]))
            plain = ""
        elif target.startswith("#"):
            plain += f"<{target}>"
        elif target in _BROADCASTS:  # whatever their label
            plain += "@" + target[1:]
        elif target.startswith("!"):
            plain += "@" + (label or target[1:]).removeprefix("@")
        else:
            plain += label or target
    parts.append(_unescape(plain + text[position:]))
    return Typed(tuple(part for part in parts if part))


def to_markup(spans: Iterable[Span], card_text: Callable[[Card], str], workspace_url: str) -> str:
    """Unformatted text, in which nothing that a member typed can become a tag."""
    markup = plain = ""
    for span in spans:
        if isinstance(span, str):
            plain += span
        elif isinstance(span, Strong | Code):
            plain += span.text
        elif isinstance(span, Card):
            plain += card_text(span)
        elif isinstance(span, Link) and not permalink(workspace_url, span.handle):
            plain += span.text
        else:
            markup += escape(plain) + _tag(span, workspace_url)
            plain = ""
    return markup + escape(plain)


def time_format(time: Time) -> str:
    """Slack has no countdown."""
    return "{time_secs}" if time.is_soon else "{date_short} {time}"


def _tag(span: Mention | Channel | Time | Link, workspace_url: str) -> str:
    match span:
        case Mention():
            return f"<@{span.member}>"
        case Channel():
            return f"<#{span.id}>"
        case Time():
            return f"<!date^{span.at}^{time_format(span)}|{escape(span.text)}>"
    return f"<{permalink(workspace_url, span.handle)}|{escape(span.text)}>"


def escape(text: str) -> str:
    return _NEEDS_ESCAPING.sub(lambda found: _SAFE_FORMS[found[0]], text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: _UNESCAPES[found[0]], text)
