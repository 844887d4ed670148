"""Lengths of time, in words."""

from bot.views.messages import Message

_UNITS = {
    86400: Message("{count} day", "{count} days"),
    3600: Message("{count} hour", "{count} hours"),
    60: Message("{count} minute", "{count} minutes"),
    1: Message("{count} second", "{count} seconds"),
}


def duration(seconds: int) -> str:
    """In the largest unit that gives a whole number."""
    size = next(size for size in _UNITS if seconds % size == 0)
    return _UNITS[size].text(count=seconds // size)
