"""Name plates. A seat is known by its number as well as by its colour."""

from bot.chat import Place, Standing
from bot.views.picture.beats import FACE_DOWN
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.palette import SEAT_COLOURS, Colour
from bot.views.picture.typesetting import fitting_size, shortened, width_of

_BADGE = 26
_SYMBOLS = {Standing.TO_DECLARE: "⌛", Standing.DECLARED: "✔ "}
_COLOURS = {  # the plate, the name and the second line
    Standing.PLAYING: (Colour.SHADOW, Colour.WHITE, Colour.MUTED),
    Standing.WON: (Colour.GOLD, Colour.BLACK, Colour.BLACK),
    Standing.TO_DECLARE: (Colour.WHITE, Colour.BLACK, Colour.RED),
    Standing.DECLARED: (Colour.SHADOW, Colour.WHITE, Colour.GOLD),
    Standing.OUT: (Colour.SHADOW, Colour.MUTED, Colour.MUTED),
}


def symbol_of(place: Place) -> str:
    return _SYMBOLS.get(place.standing, "")


def note_of(place: Place) -> str:
    return symbol_of(place) + place.note


def cards_held(place: Place) -> str:
    """A seat's stack and pile, for a scene with no room to draw them."""
    return f"🂠 {place.stack}" + (f"  {short_card(place.pile_top)}×{place.pile}" if place.pile else "")


def short_card(card: str) -> str:
    return {"JOKER": "🎭", FACE_DOWN: "🂠"}.get(card, card)


def draw_nameplate(canvas: Canvas, box: Box, seat: int, place: Place, *details: str) -> None:
    """Draw the seat's number and name, and under them a line for each of `details`."""
    plate, name_colour, detail_colour = _COLOURS[place.standing]
    canvas.panel(box, 10, plate, Colour.BACKGROUND)
    size = 20 if box.height < 52 else 22 if box.width < 200 else 26
    pitch = min(size + 2, 26, (box.height - 2) // 2)
    details = tuple(filter(None, details))
    y = box.y - pitch * len(details) // 2
    name = shortened(place.name, size, box.width - _BADGE - 16)
    left = box.x - (_BADGE + 4 + width_of(name, size)) // 2
    draw_badge(canvas, left + _BADGE // 2, y, seat, plate, min(_BADGE, pitch) // 2)
    canvas.write(name, left + _BADGE + 4, y, size, name_colour, plate, "left")
    for detail in details:
        y += pitch
        detail_size = fitting_size(detail, 22 if size > 22 else 20, 14, box.width - 6)
        canvas.write(shortened(detail, detail_size, box.width - 6), box.x, y, detail_size, detail_colour, plate)


def draw_name_tag(canvas: Canvas, box: Box, seat: int, place: Place) -> None:
    """A plate of one line, for a list of seats."""
    plate, colour, _ = _COLOURS[place.standing]
    canvas.panel(box, 8, plate, Colour.BACKGROUND)
    draw_badge(canvas, box.left + 2 + _BADGE // 2, box.y, seat, plate)
    size, left = 20 if box.height < 44 else 24, box.left + _BADGE + 6
    canvas.write(shortened(place.name, size, box.right - 3 - left), left, box.y, size, colour, plate, "left")


def draw_badge(canvas: Canvas, x: int, y: int, seat: int, on: Colour, radius: int = _BADGE // 2) -> None:
    disc = Box.around(x, y, 2 * radius, 2 * radius)
    if on is not Colour.SHADOW:
        canvas.panel(disc, radius, Colour.SHADOW, on)
    colour = SEAT_COLOURS[seat % len(SEAT_COLOURS)]
    canvas.panel(disc.grown(-1), radius - 1, colour, Colour.SHADOW)
    canvas.write(str(seat + 1), x, y, 20 if seat < 9 else 17, Colour.SHADOW, colour)
