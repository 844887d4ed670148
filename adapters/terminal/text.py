"""A view's words, for a terminal or a pipe. None of them is ever read as markup or as a control code."""

import unicodedata

from rich.text import Text

from bot.chat import Card, Channel, Code, Line, Mention, Span, Strong, View

_STAND_INS = dict(zip("♣♦♥♠·•–—−‘’“”×…→│─", [*"CDHS-*---''\"\"x", "...", "->", "|", "-"], strict=True))


def words(view: View, encoding: str) -> list[Text]:
    title = [(Strong(view.title),)] if view.title else []
    return [styled(line, encoding) for line in (*title, *view.lines)]


def small_print(view: View, encoding: str) -> list[Text]:
    return [styled(line, encoding, "dim") for line in view.small_print]


def plain(view: View, encoding: str) -> str:
    return "\n".join(line.plain for line in words(view, encoding) + small_print(view, encoding))


def styled(line: Line, encoding: str, style: str = "") -> Text:
    text = Text(style=style)
    for span in line:
        if isinstance(span, Mention):  # the name stands before it
            text.rstrip()
        else:
            content, span_style = _look_of(span)
            text.append(printable(content, encoding), span_style)
    return text


def printable(text: str, encoding: str = "utf-8") -> str:
    """`text` with no control codes, and with the nearest thing that `encoding` has for each character it lacks."""
    return "".join(_printable(character, encoding) for character in text)


def _printable(character: str, encoding: str) -> str:
    # Terminals disagree on how wide a symbol is once a selector has made it an emoji.
    if character == "\ufe0f" or unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zp"):
        return " " * character.isspace()
    if character.encode(encoding, "ignore"):
        return character
    return _STAND_INS.get(character) or unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()


def _look_of(span: Span) -> tuple[str, str]:
    match span:
        case Strong(text):
            return text, "bold"
        case Code(text):
            return text, "cyan"
        case Channel(channel):
            return f"#{channel}", ""
        case Card():
            return str(span), "bold red" if str(span)[-1] in "♦♥" else "bold"
    return str(span), ""
