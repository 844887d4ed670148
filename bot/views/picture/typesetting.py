"""Words and symbols. Each glyph is rendered once, so a name never seen before costs next to nothing."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

_LETTERS = "RobotoSlab-Bold.otf"
_SYMBOLS = "Symbols.ttf"
_IN_SYMBOL_FONT = frozenset("♣♦♥♠♚♛♞🎭⚜⚔🏆⌛✔★🔥🂠")
_IN_NO_FONT = "\uffff"
_LONGEST_NAME = 32


def typeset(text: str, size: int) -> tuple[bytes, int]:
    """How much ink covers each pixel of `text`, column by column, and a column's height. Capitals are centred in it."""
    return b"".join([_glyph(character, size) for character in text]), _line_height(size)


def width_of(text: str, size: int) -> int:
    return sum([len(_glyph(character, size)) for character in text]) // _line_height(size)


def shortened(text: str, size: int, width: int) -> str:
    """As much of `text` as fits."""
    if width_of(text, size) <= width:
        return text
    room = width - width_of("…", size)
    kept = ""
    for character in text:
        room -= width_of(character, size)
        if room < 0:
            break
        kept += character
    return kept.rstrip() + "…"


def drawable_name(name: str) -> str:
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
def _glyph(character: str, size: int) -> bytes:
    """A glyph and the space beside it, column by column, so that joining glyphs sets them in a line."""
    is_symbol = character in _IN_SYMBOL_FONT
    font = _font(_SYMBOLS if is_symbol else _LETTERS, size)
    height = _line_height(size)
    sheet = Image.new("L", (3 * size, height))
    baseline = height // 2 + round(size * (0.375 if is_symbol else 0.355))
    ImageDraw.Draw(sheet).text((size, baseline), character, 255, font, anchor="ls")
    left, _, right, _ = sheet.getbbox() or (size, 0, size, 0)
    if is_symbol:  # their own side bearings are uneven, so centre each in its square
        left = (left + right - size) // 2
        right = left + size
    else:
        left, right = min(left, size), max(right, size + round(font.getlength(character)))
    return sheet.crop((left, 0, right, height)).transpose(Image.Transpose.TRANSPOSE).tobytes()


def _line_height(size: int) -> int:
    return size * 3 // 4 * 2


@lru_cache(maxsize=16)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font_file(file)), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _font_file(file: str) -> bytes:
    return (files("bot.views.picture") / "fonts" / file).read_bytes()
