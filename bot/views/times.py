"""Lengths of time, and moments."""

from datetime import UTC, datetime

from bot.chat import Time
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


def moment(at: int) -> Time:
    return Time(at, f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC")


def countdown(at: int) -> Time:
    """A platform may show "in a minute" or a time of day, so it stands after a colon, not inside a sentence."""
    return Time(at, f"{datetime.fromtimestamp(at, UTC):%H:%M:%S} UTC", is_soon=True)
