"""Members' names, made fit to stand in a line: none may disturb the words around it, or be invisible."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from bot.chat import Line, Mention, Strong
from bot.records import Player
from bot.views.messages import text

Names = Sequence[str]  # by seat

_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
# Control codes, changes of direction and halves of characters. Joiners stay, since emoji and Persian need them.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # letters and symbols that draw nothing
_MOST_MARKS = 4  # on one letter; a taller heap runs into the line above


def clipped(words: str, most: int) -> str:
    """At most `most` characters. A right-to-left name that is cut stays isolated."""
    if len(words) <= most:
        return words
    kept = words[: most - 1]
    if _is_open(kept):
        kept = kept[:-1]
    return kept + "…" + _END_ISOLATE * _is_open(kept)


def shown_name(name: str, most: int = 32) -> str:
    """An ordinary name stays as it is. A right-to-left one is isolated, or it would draw the next number to itself."""
    if not (name.isascii() and name.isprintable()):
        name = _without_heaps(_CONTROLS.sub("", _BREAKS.sub(" ", name)))
        if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in name):
            name = _ISOLATE + name + _END_ISOLATE
    if not any(map(_is_visible, name[: most - 1])):
        # Translators: stands for a member whose name is blank or invisible.
        return clipped(text("Nameless"), most)
    return clipped(name, most)


def name_of(player: Player, most: int = 32) -> str:
    return shown_name(player.name, most) if player.id else text("A former member")


def tagged(player: Player) -> Line:
    """A name with its mention, since a mention alone can show as a raw id."""
    name = Strong(name_of(player))
    return (name, " ", Mention(player.id)) if player.id else (name,)


def without_isolates(name: str) -> str:
    """For a picture, which lays each name out by itself."""
    return name.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def _is_open(words: str) -> bool:
    return words.rfind(_ISOLATE) > words.rfind(_END_ISOLATE)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Zs", "Cf", "Mn", "Me") and character not in _BLANK_GLYPHS


def _without_heaps(name: str) -> str:
    runs = groupby(name, lambda character: unicodedata.category(character) in ("Mn", "Me"))
    return "".join("".join(run)[: _MOST_MARKS if are_marks else None] for are_marks, run in runs)
