"""How Slack reads a message body: what it shows, whom it notifies, and what it refuses."""

import html
import re

import blockkit
from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

MENTION = re.compile(r"<@(\w+)")
LABELLED = re.compile(r"<(?:!date|https:)[^|>]*\|([^>]*)>")
BROADCAST = re.compile(r"<!(everyone|channel|here|subteam)")


def shown_text(body):
    """All that the message shows, in reading order."""
    lines = [line for block in body.get("blocks", ()) for line in _lines(block)]
    return "\n".join(lines) if body.get("blocks") else html.unescape(body.get("text", ""))


def buttons(body):
    rows = (block["elements"] for block in body.get("blocks", ()) if block["type"] == "actions")
    return {re.sub(r"^[^\w\s]+\s+", "", each["text"]["text"]): each["action_id"] for row in rows for each in row}


def picture_address(body):
    return next((block["image_url"] for block in body.get("blocks", ()) if "image_url" in block), None)


def picture_file(body):
    return next((block["slack_file"]["id"] for block in body.get("blocks", ()) if "slack_file" in block), None)


def button_value(body, action_id):
    pressed = (node for node in _nodes(body.get("blocks", ())) if node.get("action_id") == action_id)
    return next(pressed, {}).get("value")


def home_faults(view):
    body = {"text": "Home", "blocks": view["blocks"]}
    return [*broken_limits(body), *objections(body), *(["not a Home tab"] if view["type"] != "home" else [])]


def notified(body):
    """Whom posting it notifies, each once; `everyone` stands for any broadcast."""
    markup = [body.get("text", "")]
    for node in _nodes(body.get("blocks", [])):
        match node:
            case {"type": "mrkdwn", "text": text}:
                markup.append(text)
            case {"type": "user", "user_id": member}:
                markup.append(f"<@{member}>")
            case {"type": "broadcast" | "usergroup"}:
                markup.append("<!everyone>")
    text = " ".join(markup)
    return [*dict.fromkeys(MENTION.findall(text)), *(["everyone"] if BROADCAST.search(text) else [])]


def broken_limits(body):
    blocks = body.get("blocks", ())
    block_ids = [block["block_id"] for block in blocks if "block_id" in block]
    yield from _size("top-level text", body.get("text", "").encode(), 4000)
    if len(blocks) > 50:
        yield "more than 50 blocks"
    if len(set(block_ids)) < len(block_ids):
        yield "a repeated block_id"
    for block in blocks:
        match block["type"]:
            case "header":
                yield from _size("a header", block["text"]["text"], 150)
            case "section":
                yield from _size("a section", block["text"]["text"], 3000)
            case "image":
                yield from _size("an image's source", block.get("image_url") or block["slack_file"]["id"], 3000)
                yield from _size("an image's alt text", block["alt_text"], 2000)
            case "context":
                yield from _size("a context block", block["elements"], 10)
                for element in block["elements"]:
                    yield from _size("a context text", element["text"], 3000)
            case "rich_text":
                for section in block["elements"]:
                    if not section["elements"] or any(each.get("text") == "" for each in section["elements"]):
                        yield "empty rich text"
            case "actions":
                yield from _size("an actions block", block["elements"], 25)
                if len({button["action_id"] for button in block["elements"]}) < len(block["elements"]):
                    yield "a repeated action_id"
                for button in block["elements"]:
                    yield from _size("a button's label", button["text"]["text"], 75)
                    yield from _size("an action_id", button["action_id"], 255)


def objections(body):
    """What two independent libraries, blockkit and slack_sdk.models, hold against it."""
    try:
        blockkit.Message(text=body.get("text"), blocks=_as_blockkit(body.get("blocks", []))).build()
        for block in Block.parse_all(body.get("blocks", [])):
            block.to_dict()
    except (
        blockkit.core.FieldValidationError,
        blockkit.core.ComponentValidationError,
        SlackObjectFormationError,
        KeyError,  # a type, and
        TypeError,  # a field, that blockkit does not know
    ) as objection:
        yield repr(objection)


_BLOCKKIT = {
    "header": blockkit.Header,
    "section": blockkit.Section,
    "context": blockkit.Context,
    "actions": blockkit.Actions,
    "image": blockkit.Image,
    "button": blockkit.Button,
    "rich_text": blockkit.RichText,
    "rich_text_section": blockkit.RichTextSection,
    "text": blockkit.RichTextEl,
    "user": blockkit.RichUserEl,
    "channel": blockkit.RichChannelEl,
    "date": blockkit.RichDateEl,
    "link": blockkit.RichLinkEl,
}


def _as_blockkit(node):
    if isinstance(node, list):
        return [_as_blockkit(child) for child in node]
    if not isinstance(node, dict):
        return node
    if "type" not in node:
        return (blockkit.SlackFile if "id" in node else blockkit.RichStyle)(**node)
    if node["type"] in ("plain_text", "mrkdwn"):
        return blockkit.Text(**node)
    if node["type"] == "image":  # blockkit allows 255 characters of alt text, where Slack and its SDK allow 2,000
        node = node | {"alt_text": node["alt_text"][:255]}
    return _BLOCKKIT[node["type"]](**{key: _as_blockkit(value) for key, value in node.items() if key != "type"})


def _size(what, value, most):
    if not 1 <= len(value) <= most:
        yield f"{what} of size {len(value)}, not 1 to {most}"


def _nodes(children):
    for node in children:
        yield node
        yield from _nodes(node.get("elements", ()))
        if isinstance(node.get("text"), dict):
            yield node["text"]


def _lines(block):
    match block["type"]:
        case "header" | "section":
            return [_words(block["text"])]
        case "context":
            return map(_words, block["elements"])
        case "rich_text":
            return ("".join(map(_words, section["elements"])) for section in block["elements"])
    return ()


def _words(node):
    match node["type"]:
        case "user":
            return f"<@{node['user_id']}>"
        case "channel":
            return f"<#{node['channel_id']}>"
        case "date":
            return node["fallback"]
        case "mrkdwn":
            return html.unescape(LABELLED.sub(r"\1", node["text"]))
    return node["text"]
