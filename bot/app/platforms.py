"""The chat platforms that are installed, from this package or any other."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from bot.chat import Platform


@cache
def installed_platforms() -> Mapping[str, Platform]:
    points = sorted(entry_points(group="warbot.adapters"), key=lambda point: point.name)
    return {point.name: point.load() for point in points}
