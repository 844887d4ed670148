"""Cards as blocks of text: solid where there is colour, and outlined where there is none."""

from enum import Enum

from rich.text import Text

Block = list[Text]  # lines of one width

PAPER, BLACK, GOLD = "#fffcf2", "#16161d", "#ffcb3d"
FACE_DOWN = "?"

_BLUE, _LIGHT_BLUE = "#244a9e", "#6f94e8"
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
    WAS_DOWN = (_LIGHT_BLUE, "╭┄╮┆┆╰┄╯")


def card(name: str, width: int, height: int, *, solid: bool, rim: Rim = Rim.PLAIN, count: int | None = None) -> Block:
    """A card, or the place for one when `name` is empty. A back may carry its stack's `count`."""
    across, down = width - 2, height - 2
    if not name:
        return _framed([Text(" " * across)] * down, Rim.PLAIN.value[1], "dim")
    colour, outline = rim.value
    inside = _back(across, down, count) if name == FACE_DOWN else _face(name, across, down)
    return _framed(inside, _SOLID_EDGES if solid else outline, colour)


def starred(block: Block) -> Block:
    """A card with a star on its corner."""
    return [Text.assemble(block[0][: len(block[0]) - 1], ("★", f"bold {GOLD}")), *block[1:]]


def _framed(inside: Block, edges: str, style: str) -> Block:
    top_left, top, top_right, left, right, bottom_left, bottom, bottom_right = list(edges)
    across = inside[0].cell_len
    return [
        Text.assemble((top_left + top * across + top_right, style)),
        *(Text.assemble((left, style), line, (right, style)) for line in inside),
        Text.assemble((bottom_left + bottom * across + bottom_right, style)),
    ]


def _back(across: int, down: int, count: int | None) -> Block:
    lines = [Text("░" * across, f"{_LIGHT_BLUE} on {_BLUE}") for _ in range(down)]
    if count is not None:
        lines[down // 2] = Text(f"{count:^{across}}", f"bold {PAPER} on {_BLUE}")
    return lines


def _face(name: str, across: int, down: int) -> Block:
    rank, suit = ("★", "★") if name == "JOKER" else (name[:-1], name[-1])
    if down == 1:
        lines = [(rank + suit).center(across)]
    elif down == 2:
        lines = [rank.center(across), suit.center(across)]
    elif down == 3:
        lines = [rank.ljust(across), suit.center(across), rank.rjust(across)]
    else:
        marks = str.maketrans({"x": suit, "e": _EMBLEMS.get(rank, ""), ".": " "})
        lines = [" ".join(row.translate(marks)).center(across) for row in _PIPS.get(rank, _COURT).split()]
        lines[0], lines[-1] = rank + lines[0][len(rank) :], lines[-1][: -len(rank)] + rank
    ink = "#d0172b" if suit in "♦♥" else BLACK
    return [Text(line, f"bold {ink} on {PAPER}") for line in lines]
