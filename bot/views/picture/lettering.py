"""Words and symbols as masks. Each glyph is rendered once, so a name never seen before costs a few pastes."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_LETTERS = "RobotoSlab-Bold.otf"
_SYMBOLS = "Symbols.ttf"
_IN_SYMBOL_FONT = frozenset("♣♦♥♠♚♛♞🎭⚜⚔🏆⌛✔★🔥🂠")
_IN_NO_FONT = "\uffff"
_LONGEST_NAME = 32


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int  # from the middle of a capital
    advance: float


def lettering(text: str, size: int) -> Image.Image:
    """A mask of `text`, whose capitals are centred in it."""
    margin, middle = size // 12 + 1, size * 3 // 4
    mask = Image.new("L", (round(width_of(text, size)) + 2 * margin, 2 * middle))
    pen = float(margin)
    for character in text:
        glyph = _glyph(character, size)
        mask.paste(255, (round(pen) + glyph.left, middle + glyph.top), glyph.mask)
        pen += glyph.advance
    return mask


def width_of(text: str, size: int) -> float:
    return sum(_glyph(character, size).advance for character in text)


def shortened(text: str, size: int, width: int) -> str:
    """As much of `text` as fits."""
    if width_of(text, size) <= width:
        return text
    room = width - width_of("…", size)
    kept = ""
    for character in text:
        room -= _glyph(character, size).advance
        if room < 0:
            break
        kept += character
    return kept.rstrip() + "…"


def legible(name: str) -> str:
    """`name` without the ornaments that the font lacks; empty if it lacks a letter, or would have to shape one."""
    kept = []
    for character in unicodedata.normalize("NFKC", name)[:_LONGEST_NAME]:
        kind = unicodedata.category(character)
        if kind[0] in "LNPS" and _has_glyph(character):
            kept.append(character)
        elif kind[0] in "LN" or (kind[0] == "M" and kept and kept[-1].isalpha()):
            return ""
        else:
            kept.append(" ")
    return " ".join("".join(kept).split())


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    font = _font(_LETTERS, 20)
    return bytes(font.getmask(character)) != bytes(font.getmask(_IN_NO_FONT))


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> _Glyph:
    is_symbol = character in _IN_SYMBOL_FONT
    font = _font(_SYMBOLS if is_symbol else _LETTERS, size)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
    if is_symbol:
        # The symbols' own side bearings are uneven, so centre each in its square.
        left, _, right, _ = mask.getbbox() or (0, 0, 0, 0)
        return _Glyph(mask, (size - left - right) // 2, top + round(size * 0.375), size)
    return _Glyph(mask, left, top + round(size * 0.355), font.getlength(character))


@lru_cache(maxsize=8)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font_file(file)), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _font_file(file: str) -> bytes:
    return (files("bot.views.picture") / "fonts" / file).read_bytes()
