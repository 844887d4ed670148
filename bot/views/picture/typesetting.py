"""Words and symbols: which font draws each, how wide they are, and how they are made to fit."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.views.picture.system_fonts import CJK, font_for, has_glyph, script_of

_LETTERS = str(Path(__file__).with_name("fonts") / "RobotoSlab-Bold.otf")
_SYMBOLS = str(Path(__file__).with_name("fonts") / "Symbols.ttf")
_IN_SYMBOL_FONT = frozenset("♣♦♥♠♚♛♞🎭⚜⚔🏆⌛✔★🔥🂠")
_LONGEST_NAME = 32
_VARIANT_MARKS = re.compile("[\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")  # each asks for another form of a glyph
_RIGHT_TO_LEFT = "[\u0590-\u08ff\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT_PHRASE = re.compile(rf"({_RIGHT_TO_LEFT}(?:[\W\d_]*?{_RIGHT_TO_LEFT})*)")
_SAMPLES = {
    "Chinese": "张伟陳",
    "Japanese": "戦争さくらカード",
    "Korean": "김민준",
    "Arabic": "محمد",
    "Hebrew": "שרה",
    "Devanagari": "प्रिया",
    "Bengali": "রাহুল",
    "Tamil": "கமல்",
    "Thai": "สมชาย",
}


def can_draw(text: str) -> bool:
    return all(font for _, font in pieces_of(text))


def missing_scripts() -> list[str]:
    """Those of the widely used scripts that cannot be drawn here."""
    return [script for script, sample in _SAMPLES.items() if not can_draw(sample)]


@lru_cache(maxsize=256)
def drawable_name(name: str) -> str:
    """`name` without the ornaments that the bundled font lacks; empty if no font can draw one of its letters."""
    kept = ""
    for character in _VARIANT_MARKS.sub("", unicodedata.normalize("NFKC", name))[:_LONGEST_NAME]:
        kind = unicodedata.category(character)[0]
        is_spelling = kind in "LN" or (kind == "M" and bool(kept) and unicodedata.category(kept[-1])[0] in "LM")
        kept += character if is_spelling or (kind in "PS" and has_glyph(_LETTERS, character)) else " "
    kept = " ".join(kept.split())
    return kept if can_draw(kept) else ""


@lru_cache(maxsize=256)
def width_of(text: str, size: int) -> int:
    return sum([rendered(piece, font, size).width for piece, font in pieces_of(text)])


def fitting_size(text: str, size: int, smallest: int, width: int) -> int:
    """The largest size at which `text` fits, from `size` down to `smallest`."""
    return next((each for each in range(size, smallest, -2) if width_of(text, each) <= width), smallest)


@lru_cache(maxsize=256)
def shortened(text: str, size: int, width: int) -> str:
    """As much of `text` as fits."""
    if width_of(text, size) <= width:
        return text
    kept = bisect_right(range(1, len(text)), width, key=lambda length: width_of(text[:length] + "…", size))
    parts = _RIGHT_TO_LEFT_PHRASE.split(text[:kept].rstrip())
    # A phrase that is read from the right is cut on its left.
    parts.insert(-2 if not parts[-1] else len(parts), "…")
    return "".join(parts)


@lru_cache(maxsize=256)
def pieces_of(text: str) -> tuple[tuple[str, str | None], ...]:
    """What can be rendered apart, each with its font: single glyphs, or whole words where Pillow must shape them."""
    pieces: list[tuple[str, str | None]] = []
    for script, run in _runs(re.sub(r"\s", " ", text)):  # the bundled font has one kind of space
        if not script:
            pieces += [(character, _SYMBOLS if character in _IN_SYMBOL_FONT else _LETTERS) for character in run]
        else:
            pieces += [(piece, font_for(run)) for piece in (run if script == CJK else [run])]
    return tuple(pieces)


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of one script. A right-to-left phrase stays whole, so that Pillow puts its words in order."""
    for index, part in enumerate(_RIGHT_TO_LEFT_PHRASE.split(text)):
        if index % 2:
            yield script_of(part[0]), part
        else:
            yield from ((script, "".join(run)) for script, run in groupby(part, _unbundled_script))


def _unbundled_script(character: str) -> str:
    return "" if character in _IN_SYMBOL_FONT or has_glyph(_LETTERS, character) else script_of(character)


@lru_cache(maxsize=1024)
def rendered(piece: str, path: str | None, size: int) -> Image.Image:
    """How much ink covers each pixel of a piece and the space beside it. Capitals are centred in its height."""
    if path is None:
        return rendered("?", _LETTERS, size)
    is_symbol = path == _SYMBOLS
    font = _font(path, size)
    height, length = line_height(size), round(font.getlength(piece))
    sheet = Image.new("L", (length + 2 * size, height))
    baseline = height // 2 + round(size * (0.375 if is_symbol else 0.355))
    baseline = min(baseline, height - int(font.getbbox(piece, anchor="ls")[3]))  # some scripts hang far below it
    ImageDraw.Draw(sheet).text((size, baseline), piece, 255, font, anchor="ls")
    left, _, right, _ = sheet.getbbox() or (size, 0, size, 0)
    if is_symbol:  # their own side bearings are uneven, so centre each in its square
        left = (left + right - size) // 2
        right = left + size
    else:
        left, right = min(left, size), max(right, size + length)
    return sheet.crop((left, 0, right, height))


def line_height(size: int) -> int:
    return size * 3 // 4 * 2


@lru_cache(maxsize=8)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.BASIC if path in (_LETTERS, _SYMBOLS) else None  # None is the best that Pillow has
    return ImageFont.truetype(path, size, layout_engine=layout)
