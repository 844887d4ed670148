"""Discord's documented limits, and how its clients read a message."""

import re

EPHEMERAL, LOADING = 1 << 6, 1 << 7
EMBED_LINKS, ATTACH_FILES = 1 << 14, 1 << 15
SEND_MESSAGES, CREATE_THREADS, SEND_IN_THREADS, USE_EXTERNAL_APPS = 1 << 11, 1 << 35, 1 << 38, 1 << 50
SUBCOMMAND, GROUP, USER = 1, 2, 6
USER_COMMAND = 2

_MARKUP = re.compile(
    r"\\([^\w\s]|_)|`([^`\n]+)`|\*\*|^(?:#{1,3}|-#) |\[(?=[^\n]*\]\(https)|\]\(https[^)]+\)", re.MULTILINE
)
_INVISIBLE = re.compile("[\u200b\ufe0e]")


def length(text):
    """Counted the stricter way, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def source_of(message):
    embedded = [embed.get(part) for embed in message["embeds"] for part in ("title", "description")]
    return "\n".join(filter(None, [message["content"], *embedded]))


def text_of(message):
    return _INVISIBLE.sub("", _MARKUP.sub(lambda mark: mark[1] or mark[2] or "", source_of(message)))


def buttons_of(message):
    return [button for row in message["components"] for button in row["components"]]


def notified_by(body):
    """Whom a new message pings. Mentions in embeds ping nobody, and with no `allowed_mentions` all others do."""
    content = body.get("content") or ""
    allowed = body.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
    parsed, listed = allowed.get("parse", ()), [*map(str, allowed.get("users", ()))]
    pinged = [user for user in dict.fromkeys(re.findall(r"<@!?(\d+)>", content)) if "users" in parsed or user in listed]
    pinged += re.findall(r"<@&(\d+)>", content) if "roles" in parsed else []
    return pinged + (re.findall("@(everyone|here)", content) if "everyone" in parsed else [])


def broken_by_message(message):
    rows, buttons = message["components"], buttons_of(message)
    descriptions = [length(embed.get("description", "")) for embed in message["embeds"]]
    limits = {
        "an empty message": message["content"].strip() or message["embeds"] or message["attachments"] or rows,
        "content over 2,000": length(message["content"]) <= 2000,
        "an embed's description over 4,096": all(size <= 4096 for size in descriptions),
        "embeds over 6,000": sum(descriptions) <= 6000,
        "more than 5 rows": len(rows) <= 5,
        "a row without 1 to 5 buttons": all(1 <= len(row["components"]) <= 5 for row in rows),
        "a label over 80": all(length(button["label"]) <= 80 for button in buttons),
        "a custom_id not 1 to 100 long": all(1 <= len(button["custom_id"]) <= 100 for button in buttons),
        "a repeated custom_id": len({button["custom_id"] for button in buttons}) == len(buttons),
        "alt text over 1,024": all(length(file.get("description", "")) <= 1024 for file in message["attachments"]),
    }
    return [what for what, holds in limits.items() if not holds]


def broken_by_command(command):
    if command["type"] == USER_COMMAND:
        fits = 1 <= len(command["name"]) <= 32 and not command.get("description")
        return [] if fits else ["a user command with a description, or a name not 1 to 32 long"]
    nodes = list(tree(command))
    choices = [choice for node in nodes for choice in node.get("choices", ())]
    texts = [text for node in nodes for text in _in_every_language(node, "description")]
    texts += [text for choice in choices for text in _in_every_language(choice, "name")]
    required = [[option.get("required", False) for option in node.get("options", ())] for node in nodes]
    limits = {
        "a name that is not 1 to 32 small letters": all(re.fullmatch("[a-z0-9_-]{1,32}", n["name"]) for n in nodes),
        "a description or choice not 1 to 100 long": all(1 <= len(text) <= 100 for text in texts),
        "more than 25 options": all(len(node.get("options", ())) <= 25 for node in nodes),
        "more than 25 choices": all(len(node.get("choices", ())) <= 25 for node in nodes),
        "choices beside autocomplete": not any(node.get("choices") and node.get("autocomplete") for node in nodes),
        "a required option after an optional one": all(flags == sorted(flags, reverse=True) for flags in required),
        "a command over 8,000": size_of(command) <= 8000,
    }
    return [what for what, holds in limits.items() if not holds]


def broken_by_suggestions(choices):
    fit = len(choices) <= 25 and all(1 <= length(text) <= 100 for choice in choices for text in choice.values())
    return [] if fit else ["more than 25 suggestions, or one not 1 to 100 long"]


def size_of(command):
    """Of each field, only the longest translation counts."""
    parts = [part for node in tree(command) for part in (node, *node.get("choices", ()))]
    return sum(
        max(map(len, _in_every_language(part, key))) for part in parts for key in ("name", "description", "value")
    )


def _in_every_language(node, key):
    return [node.get(key, ""), *node.get(f"{key}_localizations", {}).values()]


def tree(node):
    yield node
    for option in node.get("options", ()):
        yield from tree(option)
