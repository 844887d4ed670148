"""The table between battles and at a tie: each seat's stack, pile and turned card."""

from bot.chat import Picture, Place, Scene
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.cards import draw_card, draw_empty_slot, draw_highlight, draw_pile, draw_stack
from bot.views.picture.layout import HEADING_HEIGHT, MARGIN, WIDTH, grid
from bot.views.picture.nameplates import draw_nameplate, note_of
from bot.views.picture.palette import SEAT_COLOURS, Colour, solid

_PLATE_HEIGHT = 60
_BAR_HEIGHT = 8


def draw_battle(canvas: Canvas, picture: Picture) -> None:
    height = canvas.image.height - HEADING_HEIGHT - MARGIN - _BAR_HEIGHT
    cells = grid(Box(MARGIN, HEADING_HEIGHT, WIDTH - 2 * MARGIN, height), len(picture.places))
    for seat, (place, cell) in enumerate(zip(picture.places, cells, strict=True)):
        area = cell._replace(height=cell.height - _PLATE_HEIGHT)
        if len(cells) == 2:
            _draw_facing(canvas, area, place, toward=1 if seat == 0 else -1)
        else:
            _draw_in_row(canvas, area, place)
        draw_nameplate(canvas, Box(cell.left, area.bottom, cell.width, _PLATE_HEIGHT), seat, place, note_of(place))
    if len(cells) == 2:
        symbol, size, colour = ("=", 72, Colour.GOLD) if picture.scene is Scene.TIE else ("⚔", 36, Colour.MUTED)
        canvas.write(symbol, WIDTH // 2, area.y - 2, size, colour, Colour.BACKGROUND)
    _draw_shares(canvas, picture.places)


def _draw_facing(canvas: Canvas, area: Box, place: Place, toward: int) -> None:
    """One of two seats, whose cards meet in the middle."""

    def at(distance: int, width: int) -> Box:
        return Box.around(WIDTH // 2 - toward * distance, area.y - 2, width, width * 7 // 5)

    if place.pile is None:
        draw_stack(canvas, at(232, 88), place.stack)
        _draw_turned(canvas, at(100, 120), place)
    else:
        draw_stack(canvas, at(260, 56), place.stack)
        draw_pile(canvas, at(190, 68), place.pile, place.pile_top)
        _draw_turned(canvas, at(86, 108), place)


def _draw_in_row(canvas: Canvas, area: Box, place: Place) -> None:
    small = 56 if area.width > 160 else 44
    large = min(area.width - small - 16, (area.height - 22) * 5 // 7, 104)
    left = area.x - (small + 9 + large) // 2
    stack = Box(left, area.y - small * 7 // 10, small, small * 7 // 5)
    if place.pile is not None:
        stack = Box(left, area.top + 16, small, 68)
        draw_pile(canvas, Box(left, area.bottom - 112, small, 74), place.pile, place.pile_top)
    draw_stack(canvas, stack, place.stack)
    _draw_turned(canvas, Box(stack.right + 8, area.y - 2 - large * 7 // 10, large, large * 7 // 5), place)


def _draw_turned(canvas: Canvas, box: Box, place: Place) -> None:
    if not place.cards:
        draw_empty_slot(canvas, box, "⚜")
        return
    if place.lit:
        draw_highlight(canvas, box)
    draw_card(canvas, box, place.cards[-1])


def _draw_shares(canvas: Canvas, places: tuple[Place, ...]) -> None:
    """A bar along the bottom edge, shared out as the cards are."""
    held = [place.stack + (place.pile or 0) for place in places]
    bottom, total = canvas.image.height, sum(held) or 1
    for seat in range(len(held)):
        left, right = WIDTH * sum(held[:seat]) // total, WIDTH * sum(held[: seat + 1]) // total
        canvas.image.paste(solid(SEAT_COLOURS[seat]), (left, bottom - _BAR_HEIGHT, right, bottom))
        if 0 < left < WIDTH:
            canvas.image.paste(solid(Colour.SHADOW), (left - 1, bottom - _BAR_HEIGHT, left + 2, bottom))
