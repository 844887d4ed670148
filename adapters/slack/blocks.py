"""A `View` as a Slack message.

Mrkdwn has no way to escape its own marks, so all that is shown goes in rich text and plain text, which Slack takes
literally.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any

from adapters.slack.handle import permalink
from adapters.slack.markup import time_format, to_markup
from bot.chat import Button, Card, Channel, Code, Emphasis, Line, Link, Mention, Span, Strong, Time, View

_Node = dict[str, Any]

# Slack's limits
_HEADER, _CONTEXT_TEXT, _ALT_TEXT, _LABEL, _TOP_TEXT_BYTES = 150, 3000, 2000, 75, 4000

_STYLES = {Emphasis.PRIMARY: "primary", Emphasis.DANGER: "danger"}
_BOLD, _CODE = {"bold": True}, {"code": True}
_CARD = _BOLD | _CODE  # outside code, Slack turns a suit into an emoji, and a black one is lost in dark mode
_LITERAL = {"parse": "none", "unfurl_links": False, "unfurl_media": False}


def render(
    view: View,
    mentionable: Collection[str] | None = None,
    image: _Node | None = None,
    workspace_url: str = "",
    team: str = "",
) -> _Node:
    """The message's body. With `mentionable`, it mentions no one else. `image` says where its picture is.

    Each button names the `team` that shows it, as a press in a shared channel may name only the presser's.
    """
    lines, small_print = view.lines, view.small_print
    if mentionable is not None:
        lines = tuple(_only_mentioning(mentionable, line) for line in lines)
        small_print = tuple(_only_mentioning(mentionable, line) for line in small_print)

    blocks: list[_Node] = []
    if view.title:
        blocks.append({"type": "header", "text": _plain_text(view.title, _HEADER)})
    if elements := _rich_text(lines, workspace_url):
        blocks.append({"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": elements}]})
    if view.picture and image:
        blocks.append({"type": "image", **image, "alt_text": _clip(view.picture.alt, _ALT_TEXT)})
    blocks += ({"type": "actions", "elements": [_button(each, team) for each in row]} for row in view.buttons if row)
    blocks += (
        {"type": "context", "elements": [text]} for line in small_print if (text := _small_print(line, workspace_url))
    )
    return {"text": _top_text(((view.title,), *lines, *small_print), workspace_url), "blocks": blocks, **_LITERAL}


def _only_mentioning(members: Collection[str], line: Line) -> Line:
    kept: list[Span] = []
    for span in line:
        if not isinstance(span, Mention) or span.member in members:
            kept.append(span)
        elif kept and isinstance(kept[-1], str):
            kept[-1] = kept[-1].removesuffix(" ")  # the one between the name and its mention
    return tuple(kept)


def _rich_text(lines: Iterable[Line], workspace_url: str) -> list[_Node]:
    elements: list[_Node] = []
    plain = ""  # neighbouring texts share one element, as every press sends the whole message back
    for line in lines:
        for span in line:
            if isinstance(span, str):
                plain += span
            elif (element := _element(span, workspace_url)).get("text") != "":
                if plain:
                    elements.append({"type": "text", "text": plain})
                elements.append(element)
                plain = ""
        plain += "\n"
    if plain := plain.rstrip():
        elements.append({"type": "text", "text": plain})
    return elements


def _element(span: Strong | Code | Card | Mention | Channel | Time | Link, workspace_url: str) -> _Node:
    match span:
        case Strong():
            return {"type": "text", "text": span.text, "style": _BOLD}
        case Mention():
            return {"type": "user", "user_id": span.member}
        case Code():
            return {"type": "text", "text": span.text, "style": _CODE}
        case Channel():
            return {"type": "channel", "channel_id": span.id}
        case Time():
            return {"type": "date", "timestamp": span.at, "format": time_format(span), "fallback": span.text}
        case Link():
            url = permalink(workspace_url, span.handle)
            return {"type": "link", "url": url, "text": span.text} if url else {"type": "text", "text": span.text}
    return {"type": "text", "text": str(span), "style": _CARD}


def _button(button: Button, team: str) -> _Node:
    label = _clip(f"{button.emoji} {button.label}".lstrip(), _LABEL)
    node: _Node = {"type": "button", "action_id": button.id, "text": {"type": "plain_text", "text": label}}
    if team:
        node["value"] = team
    if button.emphasis is not Emphasis.PLAIN:
        node["style"] = _STYLES[button.emphasis]
    return node


def _small_print(line: Line, workspace_url: str) -> _Node | None:
    """A context block takes no rich text. Plain text keeps a code exact for copying, but only mrkdwn has tags."""
    if any(isinstance(span, Mention | Channel | Time | Link) for span in line):
        markup = _clip_markup(to_markup(line, str, workspace_url), _CONTEXT_TEXT)
        return {"type": "mrkdwn", "text": markup, "verbatim": True}
    text = "".join(span.text if isinstance(span, Strong | Code) else str(span) for span in line)
    return _plain_text(text, _CONTEXT_TEXT) if text else None


def _top_text(lines: Iterable[Line], workspace_url: str) -> str:
    """All that a screen reader or a notification gets."""
    spans = [span for line in lines for span in (*line, "\n")]
    for index in range(1, len(spans) - 1):
        if isinstance(spans[index - 1], Card) and isinstance(spans[index + 1], Card) and spans[index] == " ":
            spans[index] = ", "  # or their spoken names run together
    return _clip_markup(to_markup(spans, lambda card: card.name, workspace_url).strip(), _TOP_TEXT_BYTES)


def _plain_text(text: str, most: int) -> _Node:
    return {"type": "plain_text", "text": _clip(text, most), "emoji": False}


def _clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _clip_markup(markup: str, most_bytes: int) -> str:
    """Cut at a space, and outside a tag, so that no tag or escape is cut in two."""
    encoded = markup.encode()
    if len(encoded) <= most_bytes:
        return markup
    kept = encoded[: most_bytes - len("…".encode())].decode(errors="ignore").rsplit(maxsplit=1)[0]
    return re.sub(r"<[^>]*$", "", kept) + "…"
