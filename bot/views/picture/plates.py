"""Name plates. A seat is known by its number as well as by its colour."""

from bot.chat import Place, Standing
from bot.views.picture.beats import FACE_DOWN
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.lettering import shortened, width_of
from bot.views.picture.palette import SEAT_INKS, Ink

_BADGE = 26
_SYMBOLS = {Standing.TO_DECLARE: "⌛", Standing.DECLARED: "✔ "}
_INKS = {  # the plate, the name and the second line
    Standing.PLAYING: (Ink.SHADE, Ink.PAPER, Ink.FAINT),
    Standing.WON: (Ink.GOLD, Ink.BLACK, Ink.BLACK),
    Standing.TO_DECLARE: (Ink.PAPER, Ink.BLACK, Ink.RED),
    Standing.DECLARED: (Ink.SHADE, Ink.PAPER, Ink.GOLD),
    Standing.OUT: (Ink.SHADE, Ink.FAINT, Ink.FAINT),
}


def symbol_of(place: Place) -> str:
    return _SYMBOLS.get(place.standing, "")


def note_of(place: Place) -> str:
    return symbol_of(place) + place.note


def holding_of(place: Place) -> str:
    """A seat's stack and pile, for a scene with no room to draw them."""
    return f"🂠 {place.stack}" + (f"  {in_short(place.pile_top)}×{place.pile}" if place.pile else "")


def in_short(card: str) -> str:
    return {"JOKER": "🎭", FACE_DOWN: "🂠"}.get(card, card)


def lay_plate(canvas: Canvas, box: Box, seat: int, place: Place, *details: str) -> None:
    """Draw the seat's number and name, and under them a line for each of `details`."""
    plate, name_ink, detail_ink = _INKS[place.standing]
    canvas.panel(box, 10, plate, Ink.FELT)
    size = 20 if box.height < 52 else 22 if box.width < 200 else 26
    pitch = min(size + 2, 26, (box.height - 2) // 2)
    details = tuple(filter(None, details))
    y = box.y - pitch * len(details) // 2
    name = shortened(place.name, size, box.width - _BADGE - 16)
    left = box.x - (_BADGE + 4 + width_of(name, size)) // 2
    lay_badge(canvas, left + _BADGE // 2, y, seat, plate, min(_BADGE, pitch) // 2)
    canvas.write(name, left + _BADGE + 4, y, size, name_ink, plate, "left")
    for detail in details:
        y += pitch
        detail_size = 22 if size > 22 else 20
        canvas.write(shortened(detail, detail_size, box.width - 6), box.x, y, detail_size, detail_ink, plate)


def lay_badge(canvas: Canvas, x: int, y: int, seat: int, on: Ink, radius: int = _BADGE // 2) -> None:
    disc = Box.around(x, y, 2 * radius, 2 * radius)
    if on is not Ink.SHADE:
        canvas.panel(disc, radius, Ink.SHADE, on)
    canvas.panel(disc.grown(-1), radius - 1, SEAT_INKS[seat], Ink.SHADE)
    canvas.write(str(seat + 1), x, y, 20, Ink.SHADE, SEAT_INKS[seat])
