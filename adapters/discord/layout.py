"""A view as the parts of a Discord message, within Discord's limits.

The words go in the message's content, where mentions ping and show as names, screen readers find them, and no
setting of a member's can hide them. Only words too long for it go in an embed.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import discord

from adapters.discord import markdown
from bot.chat import Button, Emphasis, Tone, View

Parts = dict[str, Any]  # keywords that all of discord.py's ways to send or edit a message take

CONTENT_LIMIT, EMBED_LIMIT, LABEL_LIMIT, ALT_LIMIT = 2000, 4096, 80, 1024

_STYLES = {
    Emphasis.PRIMARY: discord.ButtonStyle.primary,
    Emphasis.PLAIN: discord.ButtonStyle.secondary,
    Emphasis.DANGER: discord.ButtonStyle.danger,
}
_HEADINGS = {Tone.CALM: "### ", Tone.WAR: "## ", Tone.OVER: "### "}
_COLOURS = {Tone.CALM: 0x2E8B57, Tone.WAR: 0xD83C3E, Tone.OVER: 0xE0A526}


def message(view: View, permissions: discord.Permissions, *, new: bool) -> Parts:
    """One message. If it cannot hold all the lines, the last are cut; the small print and the buttons stay."""
    limit = _limit(permissions)
    words, small_print = _text(view, limit)
    text = "\n".join(words + small_print)
    if not _fits(text, limit):
        ending = clip("\n".join(small_print), limit // 2)
        text = clip("\n".join(words), limit - _length(ending) - 1) + "\n" + ending
    return _parts(text, view.tone, view.pings if new else (), view.buttons)


def pages(view: View, permissions: discord.Permissions) -> list[Parts]:
    """As many messages as the text needs, which is nearly always one. The last has the buttons."""
    limit = _limit(permissions)
    words, small_print = _text(view, limit)
    *earlier, last = _fill(words + small_print, limit)
    return [*(_parts(text, view.tone, (), ()) for text in earlier), _parts(last, view.tone, (), view.buttons)]


def clip(text: str, limit: int) -> str:
    if _fits(text, limit):
        return text
    kept = _head(text, limit - 2)
    whole_lines = kept.rpartition("\n")[0]  # so that no markup is left open
    return f"{whole_lines}\n…" if _length(whole_lines) > limit // 2 else f"{kept}…"


def _text(view: View, limit: int) -> tuple[list[str], list[str]]:
    """The words and the small print. Links give way to plain words, from the last up, until it all fits."""
    heading = [_HEADINGS[view.tone] + title] if (title := markdown.line((view.title,))) else []
    lines, small_from = view.lines + view.small_print, len(view.lines)
    texts = list(map(markdown.line, lines))

    def parts() -> tuple[list[str], list[str]]:
        return heading + texts[:small_from], [f"-# {text}" for text in texts[small_from:] if text]

    for number in reversed(range(len(lines))):
        if "](https://" in texts[number] and not _fits("\n".join(chain(*parts())), limit):
            texts[number] = markdown.line(lines[number], links=False)
    return parts()


def _limit(permissions: discord.Permissions) -> int:
    return EMBED_LIMIT if permissions.embed_links else CONTENT_LIMIT


def _parts(text: str, tone: Tone, pings: tuple[str, ...], rows: tuple[tuple[Button, ...], ...]) -> Parts:
    content, embeds = text.strip(), []
    if not _fits(content, CONTENT_LIMIT):
        embeds.append(discord.Embed(description=content, colour=_COLOURS[tone]))
        content = " ".join(f"<@{member}>" for member in pings)
    # Every part is named, even when empty, or an edit would keep the old one.
    parts: Parts = {"content": content, "embeds": embeds, "view": _buttons(rows)}
    if pings:  # the client allows no others
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(member) for member in pings])
    return parts


def _buttons(rows: tuple[tuple[Button, ...], ...]) -> discord.ui.View:
    shown = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for button in row:
            label, style, emoji = clip(button.label, LABEL_LIMIT), _STYLES[button.emphasis], _emoji(button.emoji)
            shown.add_item(discord.ui.Button(label=label, custom_id=button.id, style=style, emoji=emoji, row=number))
    shown.stop()  # so that the library does not keep it: presses come as interactions, to any process
    return shown


@lru_cache(maxsize=64)
def _emoji(symbol: str) -> discord.PartialEmoji | None:
    return discord.PartialEmoji(name=symbol) if symbol else None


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


def _fits(text: str, limit: int) -> bool:
    return 2 * len(text) <= limit or _length(text) <= limit  # most text is too short to need counting


def _length(text: str) -> int:
    """In UTF-16 units: Discord does not say how it counts, and this is the stricter way."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _head(text: str, limit: int) -> str:
    return text.encode("utf-16-le", "replace")[: limit * 2].decode("utf-16-le", "ignore")
