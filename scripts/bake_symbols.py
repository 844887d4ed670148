# /// script
# dependencies = ["fonttools>=4"]
# ///
"""Cut the pictures' symbol font from Material Design Icons (`fonts/` in the npm package @mdi/font).

Usage: uv run scripts/bake_symbols.py materialdesignicons-webfont.ttf
"""

import argparse
from pathlib import Path

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parent.parent / "bot/views/picture/fonts/Symbols.ttf"
ICONS = {
    "♣": 0xF08CE,
    "♦": 0xF08CF,
    "♥": 0xF08D0,
    "♠": 0xF08D1,
    "♚": 0xF01A5,
    "♛": 0xF085A,
    "♞": 0xF0858,
    "🎭": 0xF0D02,
    "⚜": 0xF1303,
    "⚔": 0xF0787,
    "🏆": 0xF0538,
    "⌛": 0xF051F,
    "✔": 0xF0E1E,
    "★": 0xF04CE,
    "🔥": 0xF0238,
    "🂠": 0xF0638,
}


def bake(source: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    subsetter = Subsetter()
    subsetter.populate(unicodes=ICONS.values())
    subsetter.subset(font)
    glyphs = font.getBestCmap()
    font["cmap"].tables = [table for table in font["cmap"].tables if table.format == 12]
    for table in font["cmap"].tables:
        table.cmap = {ord(symbol): glyphs[icon] for symbol, icon in ICONS.items()}
    font.save(TARGET)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("font", type=Path)
    bake(parser.parse_args().font)
