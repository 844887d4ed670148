"""A view as the body of a Discord message, within Discord's limits.

The words go in the message's content, where mentions ping and show as names, screen readers find them, and no
setting of a member's can hide them. Only words too long for it go in an embed.
"""

from collections.abc import Iterator
from typing import Any

from adapters.discord import markdown
from adapters.discord.permissions import EMBED_LINKS
from bot.chat import Button, Emphasis, Tone, View

Json = dict[str, Any]

CONTENT_LIMIT, EMBED_LIMIT, LABEL_LIMIT, ALT_LIMIT = 2000, 4096, 80, 1024
EPHEMERAL = 1 << 6

_ROW, _BUTTON = 1, 2
_STYLES = {Emphasis.PRIMARY: 1, Emphasis.PLAIN: 2, Emphasis.DANGER: 4}
_HEADINGS = {Tone.CALM: "### ", Tone.WAR: "## ", Tone.OVER: "### "}
_COLOURS = {Tone.CALM: 0x2E8B57, Tone.WAR: 0xD83C3E, Tone.OVER: 0xE0A526}


def body(view: View, permissions: int, *, new: bool) -> Json:
    """One message. If it cannot hold all the lines, the last are cut; the small print and the buttons stay."""
    words, small_print = _text(view)
    text, limit = "\n".join(words + small_print), _limit(permissions)
    if _length(text) > limit:
        ending = clip("\n".join(small_print), limit // 2)
        text = clip("\n".join(words), limit - _length(ending) - 1) + "\n" + ending
    return _body(text, view.tone, view.pings if new else (), _rows(view))


def pages(view: View, permissions: int) -> list[Json]:
    """As many messages as the text needs, which is nearly always one. The last has the buttons."""
    words, small_print = _text(view)
    *earlier, last = _fill(words + small_print, _limit(permissions))
    return [*(_body(text, view.tone, (), []) for text in earlier), _body(last, view.tone, (), _rows(view))]


def clip(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    kept = _head(text, limit - 2)
    whole_lines = kept.rpartition("\n")[0]  # so that no markup is left open
    return f"{whole_lines}\n…" if _length(whole_lines) > limit // 2 else f"{kept}…"


def _text(view: View) -> tuple[list[str], list[str]]:
    words = [_HEADINGS[view.tone] + title] if (title := markdown.line((view.title,))) else []
    words += map(markdown.line, view.lines)
    return words, [f"-# {text}" for text in map(markdown.line, view.small_print) if text]


def _limit(permissions: int) -> int:
    return EMBED_LIMIT if permissions & EMBED_LINKS else CONTENT_LIMIT


def _body(text: str, tone: Tone, pings: tuple[str, ...], rows: list[Json]) -> Json:
    content, embeds = text.strip(), []
    if _length(content) > CONTENT_LIMIT:
        embeds.append({"description": content, "color": _COLOURS[tone]})
        content = " ".join(f"<@{member}>" for member in pings)
    # Every part is named, even when empty, or an edit would keep the old one.
    return {
        "content": content,
        "embeds": embeds,
        "components": rows,
        "attachments": [],
        "allowed_mentions": {"parse": [], "users": pings},
    }


def _rows(view: View) -> list[Json]:
    return [{"type": _ROW, "components": [_button(button) for button in row]} for row in view.buttons if row]


def _button(button: Button) -> Json:
    label = clip(button.label, LABEL_LIMIT)
    shown: Json = {"type": _BUTTON, "style": _STYLES[button.emphasis], "label": label, "custom_id": button.id}
    if button.emoji:
        shown["emoji"] = {"name": button.emoji}
    return shown


def _fill(lines: list[str], limit: int) -> Iterator[str]:
    page = ""
    for line in lines:
        if page.strip() and _length(page + line) > limit:
            yield page
            page = ""
        while _length(line) > limit:
            yield (head := _head(line, limit))
            line = line[len(head) :]
        page += line + "\n"
    yield page


def _length(text: str) -> int:
    """In UTF-16 units: Discord does not say how it counts, and this is the stricter way."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _head(text: str, limit: int) -> str:
    return text.encode("utf-16-le", "replace")[: limit * 2].decode("utf-16-le", "ignore")
