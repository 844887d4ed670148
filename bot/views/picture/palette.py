"""The 256 colours of a picture.

A PNG with a palette takes a fifth of the time and a third of the bytes of one in full colour, so pictures are composed
straight from palette indexes. Edges stay smooth because the palette is made of *ramps*: for each pair of inks that
meet, the steps from one to the other. Only the felt's inks change with the mood, so one sprite serves every mood.
"""

from enum import Enum, IntEnum, auto
from functools import cache

from PIL import ImageColor


class Ink(IntEnum):
    FELT = auto()
    SHADE = auto()  # plates and shadows
    FAINT = auto()  # words that matter less
    PAPER = auto()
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


class Mood(Enum):
    """The felt at its darkest, the felt at its lightest, the shade and the faint ink."""

    CALM = ("#0b4a33", "#1b8058", "#07301f", "#b5dcc6")
    WAR = ("#5c0f18", "#b3262c", "#38080e", "#f6c5bd")
    DOUBLE_WAR = ("#1c0508", "#b8330c", "#170305", "#ffcfa6")
    OVER = ("#141b40", "#33428c", "#0c1029", "#bcc6f0")


SEAT_INKS = tuple(ink for ink in Ink if ink.name.startswith("SEAT"))
CLEAR = 0  # the index at which a sprite lets through what is under it
FELT_TONES = range(1, 26)  # the indexes of the felt, from dark to light
RAMP_STEPS = 10

_SEAT_COLOURS = ("#5cc2ff", "#ff9d4d", "#c9a6ff", "#7fe0a0", "#ff8fb5", "#f2e86d", "#55dcd6", "#d9d2c5")
_FIXED_COLOURS = {
    Ink.PAPER: "#fffcf2",
    Ink.BLACK: "#16161d",
    Ink.RED: "#d0172b",
    Ink.GOLD: "#ffcb3d",
    Ink.BLUE: "#244a9e",
    **dict(zip(SEAT_INKS, _SEAT_COLOURS, strict=True)),
}
_RAMPS = (
    *((Ink.FELT, ink) for ink in (Ink.SHADE, Ink.FAINT, Ink.PAPER, Ink.GOLD)),
    *((Ink.SHADE, ink) for ink in (Ink.FAINT, Ink.PAPER, Ink.GOLD, Ink.BLACK)),
    *((Ink.PAPER, ink) for ink in (Ink.BLACK, Ink.RED, Ink.GOLD, Ink.BLUE)),
    (Ink.GOLD, Ink.BLACK),
    *((ink, Ink.SHADE) for ink in SEAT_INKS),
)


def ramp(start: Ink, end: Ink) -> range:
    """The indexes that lead from one ink to the other."""
    if (start, end) not in _RAMPS:
        first = FELT_TONES.stop + RAMP_STEPS * _RAMPS.index((end, start))
        return range(first, first + RAMP_STEPS)[::-1]
    first = FELT_TONES.stop + RAMP_STEPS * _RAMPS.index((start, end))
    return range(first, first + RAMP_STEPS)


@cache
def solid(ink: Ink) -> int:
    start, end = next(pair for pair in _RAMPS if ink in pair)
    return ramp(start, end)[0 if ink is start else -1]


@cache
def coverage_table(ink: Ink, on: Ink) -> bytes:
    """For each of the 256 degrees to which `ink` may cover a pixel, the index to give that pixel."""
    indexes = (CLEAR, *ramp(on, ink)[1:])
    return bytes(indexes[round(coverage / 255 * (RAMP_STEPS - 1))] for coverage in range(256))


@cache
def palette(mood: Mood) -> bytes:
    dark, light, shade, faint = map(ImageColor.getrgb, mood.value)
    felt = _steps(dark, light, len(FELT_TONES))
    colours = {ink: bytes(ImageColor.getrgb(colour)) for ink, colour in _FIXED_COLOURS.items()}
    colours |= {Ink.FELT: felt[len(felt) // 2], Ink.SHADE: bytes(shade), Ink.FAINT: bytes(faint)}
    ramps = (_steps(tuple(colours[start]), tuple(colours[end]), RAMP_STEPS) for start, end in _RAMPS)
    return b"".join((bytes(3), *felt, *map(b"".join, ramps)))


def _steps(start: tuple[int, ...], end: tuple[int, ...], count: int) -> list[bytes]:
    channels = list(zip(start, end, strict=True))
    return [bytes(round(low + (high - low) * step / (count - 1)) for low, high in channels) for step in range(count)]
