"""Spans as Discord's markdown. Members' own words pass through here, so nothing in a span may format, link or ping."""

import re
from functools import lru_cache

from adapters.discord.handle import Handle
from bot.chat import Card, Channel, Code, Line, Link, Mention, Span, Strong, Time

_BREAK = "\u200b"  # unseen; it parts what Discord's servers would match in spite of a backslash
_AS_TEXT = "\ufe0e"  # asks for a suit's plain glyph
# Line breaks, changes of direction, and halves of characters.
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066\u2067\ud800-\udfff"
_ISOLATES = r"\u2068\u2069"  # the views put these round a right-to-left name, so that it does not turn its line

_ESCAPED = "\\*_~|`[]:"  # styles, masked links, schemes and :emoji:
_PARTED = "<@."  # mentions, timestamps, e-mail addresses, invites and bare domains
# It opens with one set, which is much the quickest to search for, and then lets off a harmless colon or full stop.
_ACTIVE = re.compile(rf"[{re.escape(_ESCAPED + _PARTED)}{_CONTROLS}](?<!:(?!\S))(?<!\.(?![a-zA-Z]{{2}}))")
_ACTIVE_IN_CODE = re.compile(rf"<(?=@)|@(?=everyone|here)|[{_CONTROLS}{_ISOLATES}]")
_BLOCK = re.compile(r"\d+(?=[.)])|(?=[#>+-])")  # a list, heading, quote or small print, if it begins a line


def line(spans: Line, *, links: bool = True) -> str:
    parts: list[str] = []
    plain = ""  # neighbours are escaped as one, or a link could be put together from two
    for span in spans:
        if isinstance(span, str):
            plain += span
        elif isinstance(span, Link) and not (links and _url(span)):
            plain += span.text
        elif marked := _mark(span):
            if plain:
                parts.append(_escape(plain))
                plain = ""
            touching = parts and parts[-1][-1] == marked[0]
            parts.append(_BREAK + marked if touching else marked)
    text = ("".join(parts) + _escape(plain)).strip()
    if block := _BLOCK.match(text):
        return f"{block[0]}\\{text[block.end() :]}"
    return text


def _mark(span: Span) -> str:
    match span:
        case Strong(text):
            text = _escape(text)
            words = text.strip()
            return text.replace(words, f"**{words}**", 1) if words else text
        case Mention(member) if member.isdecimal():
            return f"<@{member}>"
        case Card():
            # Outside code a suit becomes an emoji, and the black ones are lost on a dark theme.
            return f"`{span}{_AS_TEXT if span.suit else ''}`"
        case Code(text):
            text = _ACTIVE_IN_CODE.sub(_defuse, text).replace("`", "ˋ")
            return f"`{text}`" if text.strip() else text
        case Channel(channel) if channel.isdecimal():
            return f"<#{channel}>"
        case Time():
            return f"<t:{span.at}:{'R' if span.is_soon else 'f'}>"
        case Link(text) if text.strip():
            return f"[{_escape(text)}]({_url(span)})"
    return ""


def _url(link: Link) -> str:
    handle = Handle.parse(link.handle)
    return handle.url if handle else ""


@lru_cache(maxsize=1024)  # one board's words are mostly those of the board before
def _escape(text: str) -> str:
    return _ACTIVE.sub(_defuse, text)


def _defuse(found: re.Match[str]) -> str:
    mark = found[0]
    if mark in _ESCAPED:
        return "\\" + mark
    return mark + _BREAK if mark in _PARTED else " "
