"""The 256 colours of a picture.

A PNG with a palette takes a fifth of the time and a third of the bytes of one in full colour, so pictures are composed
straight from palette indexes. Edges stay smooth because the palette is made of *gradients*: for each pair of colours
that meet, the steps from one to the other. A theme changes what the indexes stand for, so one sprite serves them all.
"""

from enum import Enum, IntEnum, auto
from functools import cache

from PIL import ImageColor


class Colour(IntEnum):
    BACKGROUND = auto()
    SHADOW = auto()  # plates and shadows
    MUTED = auto()  # words that matter less
    WHITE = auto()
    BLACK = auto()
    RED = auto()
    GOLD = auto()
    BLUE = auto()  # the backs of cards
    SEAT_1 = auto()
    SEAT_2 = auto()
    SEAT_3 = auto()
    SEAT_4 = auto()
    SEAT_5 = auto()
    SEAT_6 = auto()
    SEAT_7 = auto()
    SEAT_8 = auto()


class Theme(Enum):
    """The background at its darkest, the background at its lightest, the shadow and the muted colour."""

    BATTLE = ("#0b4a33", "#1b8058", "#07301f", "#b5dcc6")
    WAR = ("#5c0f18", "#b3262c", "#38080e", "#f6c5bd")
    DOUBLE_WAR = ("#1c0508", "#b8330c", "#170305", "#ffcfa6")
    END = ("#141b40", "#33428c", "#0c1029", "#bcc6f0")


SEAT_COLOURS = tuple(colour for colour in Colour if colour.name.startswith("SEAT"))
CLEAR = 0  # the index at which a sprite lets through what is under it
BACKGROUND_TONES = range(1, 26)  # the indexes of the background, from dark to light
GRADIENT_STEPS = 10

_SEAT_CODES = ("#5cc2ff", "#ff9d4d", "#c9a6ff", "#7fe0a0", "#ff8fb5", "#f2e86d", "#55dcd6", "#d9d2c5")
_FIXED_CODES = {
    Colour.WHITE: "#fffcf2",
    Colour.BLACK: "#16161d",
    Colour.RED: "#d0172b",
    Colour.GOLD: "#ffcb3d",
    Colour.BLUE: "#244a9e",
    **dict(zip(SEAT_COLOURS, _SEAT_CODES, strict=True)),
}
_GRADIENTS = (
    *((Colour.BACKGROUND, colour) for colour in (Colour.SHADOW, Colour.MUTED, Colour.WHITE, Colour.GOLD)),
    *((Colour.SHADOW, colour) for colour in (Colour.MUTED, Colour.WHITE, Colour.GOLD, Colour.BLACK)),
    *((Colour.WHITE, colour) for colour in (Colour.BLACK, Colour.RED, Colour.GOLD, Colour.BLUE)),
    (Colour.GOLD, Colour.BLACK),
    *((colour, Colour.SHADOW) for colour in SEAT_COLOURS),
)


def gradient(start: Colour, end: Colour) -> range:
    """The indexes that lead from one colour to the other."""
    if (start, end) not in _GRADIENTS:
        first = BACKGROUND_TONES.stop + GRADIENT_STEPS * _GRADIENTS.index((end, start))
        return range(first, first + GRADIENT_STEPS)[::-1]
    first = BACKGROUND_TONES.stop + GRADIENT_STEPS * _GRADIENTS.index((start, end))
    return range(first, first + GRADIENT_STEPS)


@cache
def solid(colour: Colour) -> int:
    start, end = next(pair for pair in _GRADIENTS if colour in pair)
    return gradient(start, end)[0 if colour is start else -1]


@cache
def coverage_table(colour: Colour, on: Colour) -> bytes:
    """For each of the 256 degrees to which `colour` may cover a pixel, the index to give that pixel."""
    indexes = (CLEAR, *gradient(on, colour)[1:])
    return bytes(indexes[round(coverage / 255 * (GRADIENT_STEPS - 1))] for coverage in range(256))


@cache
def palette(theme: Theme) -> bytes:
    dark, light, shadow, muted = map(ImageColor.getrgb, theme.value)
    background = _steps(dark, light, len(BACKGROUND_TONES))
    colours = {colour: bytes(ImageColor.getrgb(code)) for colour, code in _FIXED_CODES.items()}
    colours |= {
        Colour.BACKGROUND: background[len(background) // 2],
        Colour.SHADOW: bytes(shadow),
        Colour.MUTED: bytes(muted),
    }
    gradients = (_steps(tuple(colours[start]), tuple(colours[end]), GRADIENT_STEPS) for start, end in _GRADIENTS)
    return b"".join((bytes(3), *background, *map(b"".join, gradients)))


def _steps(start: tuple[int, ...], end: tuple[int, ...], count: int) -> list[bytes]:
    channels = list(zip(start, end, strict=True))
    return [bytes(round(low + (high - low) * step / (count - 1)) for low, high in channels) for step in range(count)]
