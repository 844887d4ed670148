"""The system's fonts, for letters that the bundled font lacks. None is looked for until such a letter comes."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

from PIL import ImageFont, features

CJK = "CJK"  # Chinese, Japanese and Korean

# Pillow finds a font by its file's name, in the font folders of Linux, macOS and Windows, listed in that order.
_CJK_FILES = (
    *("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "SourceHanSans-Bold.ttc", "wqy-microhei.ttc"),
    *("wqy-zenhei.ttc", "ipag.ttf", "NanumGothicBold.ttf", "DroidSansFallbackFull.ttf"),
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Arial Unicode.ttf"),
    *("YuGothB.ttc", "msyhbd.ttc", "msjhbd.ttc", "malgunbd.ttf"),
)
_GENERAL_FILES = (
    *("NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf", "FreeSansBold.ttf"),
    *("Arial Bold.ttf", "Arial Unicode.ttf"),
    *("segoeuib.ttf", "NirmalaB.ttf", "Nirmala.ttc", "LeelaUIb.ttf", "ebrimabd.ttf"),
)
# Any other script joins or reorders its letters. Pillow's Raqm layout does that, where the system has FriBiDi.
_NEED_NO_SHAPING = {CJK, "Latin", "Modifier", "Greek", "Cyrillic", "Armenian", "Georgian", "Ethiopic"}
_IN_NO_FONT = "\uffff"


def script_of(character: str) -> str:
    """The first word of its Unicode name, such as "Thai", which is also how the Noto fonts are named."""
    script = unicodedata.name(character, "Unknown").split()[0].title()
    return CJK if script == "Hangul" or unicodedata.east_asian_width(character) in "WFH" else script


@lru_cache(maxsize=1024)
def font_for(text: str) -> str | None:
    """The path of a font that can draw all of `text`, which is in the script of its first character."""
    script = script_of(text[0])
    # An accent cannot be placed on a letter from another font.
    if script == "Combining" or not (script in _NEED_NO_SHAPING or features.check_feature("raqm")):
        return None
    noto = (f"NotoSans{script}-Bold.ttf", f"NotoSans{script}-Regular.ttf")
    for path in filter(None, map(_find, _CJK_FILES if script == CJK else (*noto, *_GENERAL_FILES))):
        if all(has_glyph(path, character) for character in text):
            return path
    return None


@lru_cache(maxsize=4096)
def has_glyph(path: str, character: str) -> bool:
    """Pillow does not say, so see whether the font draws something, and not what it draws for a missing glyph."""
    font = _probe(path)
    drawn = bytes(font.getmask(character))
    return character == " " or (any(drawn) and drawn != bytes(font.getmask(_IN_NO_FONT)))


@lru_cache(maxsize=16)
def _probe(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 20, layout_engine=ImageFont.Layout.BASIC)


@cache
def _find(file: str) -> str | None:
    with suppress(OSError):
        return str(ImageFont.truetype(file).path)
    return None
