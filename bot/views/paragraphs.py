"""Groups of lines, set apart."""

from collections.abc import Iterable

from bot.chat import Line
from bot.views.messages import BLANK


def paragraphs(*groups: Iterable[Line]) -> tuple[Line, ...]:
    """With a blank line between each two that have anything to say."""
    lines = [line for group in map(list, groups) if group for line in (BLANK, *group)]
    return tuple(lines[1:])
