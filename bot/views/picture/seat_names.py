"""Players' names, as a `Picture` holds them and as the text ties them to it."""

import re
import unicodedata
from collections.abc import Sequence

from bot.views.messages import text
from bot.views.names import clipped, without_isolates

# The common letters of the bundled font: Latin, Vietnamese, Greek and Cyrillic.
_BUNDLED_LETTERS = re.compile("[0-9A-Za-z\u00c0-\u017f\u1ea0-\u1ef9\u0386-\u03ce\u0400-\u045f]+")


def picture_names(names: Sequence[str], most: int = 32) -> list[str]:
    return [clipped(without_isolates(name), most) for name in names]


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with its seat's number beside each that a picture may have to draw as "Seat 2" for want of a font."""
    return [
        # Translators: a player's name, and the number that marks their seat in the picture.
        name if _needs_no_system_font(name) else text("{name} ({seat})", name=name, seat=seat)
        for seat, name in enumerate(names, 1)
    ]


def _needs_no_system_font(name: str) -> bool:
    name = name.replace("\N{VARIATION SELECTOR-16}", "")  # which follows many an emoji
    letters = (each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each)[0] in "LNM")
    return bool(_BUNDLED_LETTERS.fullmatch("".join(letters)))
