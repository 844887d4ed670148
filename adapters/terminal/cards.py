"""Cards as blocks of text: solid where there is colour, and outlined where there is none."""

from enum import Enum

from rich.text import Text

Block = list[Text]  # lines of one width

PAPER, GOLD, BLUE = "#fffcf2", "#ffcb3d", "#2f5fd0"
FACE_DOWN = "?"

_SOLID_EDGES = "▗▄▖▐▌▝▀▘"
_EMBLEMS = {"J": "♞", "Q": "♛", "K": "♚", "★": "☺"}
_PIPS = {  # five rows of three places
    "A": "... ... .x. ... ...",
    "2": "... .x. ... .x. ...",
    "3": ".x. ... .x. ... .x.",
    "4": "... x.x ... x.x ...",
    "5": "... x.x .x. x.x ...",
    "6": "x.x ... x.x ... x.x",
    "7": "x.x .x. x.x ... x.x",
    "8": "x.x .x. x.x .x. x.x",
    "9": "x.x x.x .x. x.x x.x",
    "10": "x.x xxx ... xxx x.x",
}
_COURT = "... .e. ... .x. ..."


class Rim(Enum):
    """A card's edge: its colour, and the outline that says the same without colour."""

    PLAIN = (PAPER, "╭─╮││╰─╯")
    WINNING = (GOLD, "╔═╗║║╚═╝")
    WAS_DOWN = (BLUE, "╭┄╮┆┆╰┄╯")


def card(name: str, width: int, height: int, *, rim: Rim = Rim.PLAIN, solid: bool, count: int | None = None) -> Block:
    """A card, or the space for one when `name` is empty. A back may carry its stack's `count`."""
    across, down = width - 2, height - 2
    if not name:
        return [Text(" " * width) for _ in range(height)]
    inside = _back(across, down, count) if name == FACE_DOWN else _face(name, across, down)
    colour, outline = rim.value
    top_left, top, top_right, left, right, bottom_left, bottom, bottom_right = [*(_SOLID_EDGES if solid else outline)]
    return [
        Text.assemble((top_left + top * across + top_right, colour)),
        *(Text.assemble((left, colour), line, (right, colour)) for line in inside),
        Text.assemble((bottom_left + bottom * across + bottom_right, colour)),
    ]


def _back(across: int, down: int, count: int | None) -> Block:
    lines = [Text("░" * across, f"#6f94e8 on {BLUE}") for _ in range(down)]
    if count is not None:
        lines[down // 2] = Text(str(count).center(across), f"bold {PAPER} on {BLUE}")
    return lines


def _face(name: str, across: int, down: int) -> Block:
    rank, suit = ("★", "★") if name == "JOKER" else (name[:-1], name[-1])
    if down == 1:
        lines = [(rank + suit).center(across)]
    elif down < 5 or across < 11:
        lines = [rank.ljust(across), *[""] * (down - 2), suit.rjust(across)]
        lines[1:-1] = [suit.center(across)] * (down - 2)
    else:
        marks = str.maketrans({"x": suit, "e": _EMBLEMS.get(rank, ""), ".": " "})
        lines = [" ".join(row.translate(marks)).center(across) for row in _PIPS.get(rank, _COURT).split()]
        lines[0], lines[-1] = rank + lines[0][len(rank) :], lines[-1][: -len(rank)] + rank
    ink = "#d0172b" if suit in "♦♥" else "#16161d"
    return [Text(line, f"bold {ink} on {PAPER}") for line in lines]
