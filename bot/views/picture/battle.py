"""The table between battles and at a tie: each seat's stack, pile and turned card."""

from bot.chat import Picture, Place, Scene
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.cards import lay_card, lay_gap, lay_halo, lay_pile, lay_stack
from bot.views.picture.felt import HEADING_HEIGHT, MARGIN, WIDTH
from bot.views.picture.grid import grid
from bot.views.picture.palette import SEAT_INKS, Ink, solid
from bot.views.picture.plates import lay_plate, note_of

_PLATE_HEIGHT = 60
_BAR_HEIGHT = 8


def draw_battle(canvas: Canvas, picture: Picture) -> None:
    height = canvas.image.height - HEADING_HEIGHT - MARGIN - _BAR_HEIGHT
    cells = grid(Box(MARGIN, HEADING_HEIGHT, WIDTH - 2 * MARGIN, height), len(picture.places))
    for seat, (place, cell) in enumerate(zip(picture.places, cells, strict=True)):
        cloth = cell._replace(height=cell.height - _PLATE_HEIGHT)
        if len(cells) == 2:
            _lay_facing(canvas, cloth, place, toward=1 if seat == 0 else -1)
        else:
            _lay_in_row(canvas, cloth, place)
        lay_plate(canvas, Box(cell.left, cloth.bottom, cell.width, _PLATE_HEIGHT), seat, place, note_of(place))
    if len(cells) == 2:
        symbol, size, ink = ("=", 72, Ink.GOLD) if picture.scene is Scene.TIE else ("⚔", 36, Ink.FAINT)
        canvas.write(symbol, WIDTH // 2, cloth.y - 2, size, ink, Ink.FELT)
    _draw_shares(canvas, picture.places)


def _lay_facing(canvas: Canvas, cloth: Box, place: Place, toward: int) -> None:
    """One of two seats, whose cards meet in the middle."""

    def at(distance: int, width: int) -> Box:
        return Box.around(WIDTH // 2 - toward * distance, cloth.y - 2, width, width * 7 // 5)

    if place.pile is None:
        lay_stack(canvas, at(232, 88), place.stack)
        _lay_turned(canvas, at(100, 120), place)
    else:
        lay_stack(canvas, at(260, 56), place.stack)
        lay_pile(canvas, at(190, 68), place.pile, place.pile_top)
        _lay_turned(canvas, at(86, 108), place)


def _lay_in_row(canvas: Canvas, cloth: Box, place: Place) -> None:
    small = 56 if cloth.width > 160 else 44
    large = min(cloth.width - small - 16, (cloth.height - 22) * 5 // 7, 104)
    left = cloth.x - (small + 9 + large) // 2
    stack = Box(left, cloth.y - small * 7 // 10, small, small * 7 // 5)
    if place.pile is not None:
        stack = Box(left, cloth.top + 16, small, 68)
        lay_pile(canvas, Box(left, cloth.bottom - 112, small, 74), place.pile, place.pile_top)
    lay_stack(canvas, stack, place.stack)
    _lay_turned(canvas, Box(stack.right + 8, cloth.y - 2 - large * 7 // 10, large, large * 7 // 5), place)


def _lay_turned(canvas: Canvas, box: Box, place: Place) -> None:
    if not place.cards:
        lay_gap(canvas, box, "⚜")
        return
    if place.lit:
        lay_halo(canvas, box)
    lay_card(canvas, box, place.cards[-1])


def _draw_shares(canvas: Canvas, places: tuple[Place, ...]) -> None:
    """A tug of war along the bottom edge."""
    held = [place.stack + (place.pile or 0) for place in places]
    bottom, total = canvas.image.height, sum(held) or 1
    for seat in range(len(held)):
        left, right = WIDTH * sum(held[:seat]) // total, WIDTH * sum(held[: seat + 1]) // total
        canvas.image.paste(solid(SEAT_INKS[seat]), (left, bottom - _BAR_HEIGHT, right, bottom))
        if 0 < left < WIDTH:
            canvas.image.paste(solid(Ink.SHADE), (left - 1, bottom - _BAR_HEIGHT, left + 2, bottom))
