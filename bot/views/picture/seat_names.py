"""Players' names, as a `Picture` holds them."""

from collections.abc import Sequence

from bot.views.names import clipped, without_isolates


def picture_names(names: Sequence[str], most: int = 32) -> list[str]:
    return [clipped(without_isolates(name), most) for name in names]
