"""A war: a row of cards for each seat that fought it, under the words said as they went down."""

from typing import NamedTuple

from bot.chat import Column, Picture, Place, Standing
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.cards import lay_card, lay_halo
from bot.views.picture.felt import HEADING_HEIGHT, MARGIN, WIDTH
from bot.views.picture.grid import GAP, grid, rows_for
from bot.views.picture.lettering import width_of
from bot.views.picture.palette import Ink
from bot.views.picture.plates import holding_of, lay_plate, note_of

_PLATE_WIDTH = 138
_CHANT_HEIGHT = 34
_BENCH_HEIGHT = 50
_TALLEST_ROW = 136
_NARROWEST = 27  # of a card that the next one overlaps
_PRIZES = ("A", "K", "JOKER")


class _Slot(NamedTuple):
    """Where a column's cards go."""

    left: int
    width: int
    showing: int


def draw_ceremony(canvas: Canvas, picture: Picture) -> None:
    fighters = [(seat, place) for seat, place in enumerate(picture.places) if len(place.cards) > 1]
    bench = [(seat, place) for seat, place in enumerate(picture.places) if len(place.cards) <= 1]
    bottom = canvas.image.height - MARGIN + 2 - _BENCH_HEIGHT * rows_for(len(bench))
    room = bottom - HEADING_HEIGHT - _CHANT_HEIGHT
    pitch = min(_TALLEST_ROW, room // len(fighters))
    top = HEADING_HEIGHT + (room - pitch * len(fighters)) // 2
    slots = _slots(picture.columns, pitch)

    # Two rows face each other across the chant. More stand under it.
    above_chant = 1 if len(fighters) == 2 else 0
    _write_chant(canvas, picture.columns, slots, top + above_chant * pitch + _CHANT_HEIGHT // 2)
    for row, (seat, place) in enumerate(fighters):
        box = Box(MARGIN, top + row * pitch + (_CHANT_HEIGHT if row >= above_chant else 0), _PLATE_WIDTH, pitch)
        plate = Box.around(box.x, box.y, _PLATE_WIDTH, min(pitch - 3, 88))
        lay_plate(canvas, plate, seat, place, holding_of(place), note_of(place))
        _lay_row(canvas, box, place, picture.columns, slots)
    if bench:
        area = Box(MARGIN, bottom + GAP, WIDTH - 2 * MARGIN, _BENCH_HEIGHT * rows_for(len(bench)) - GAP)
        for (seat, place), cell in zip(bench, grid(area, len(bench)), strict=True):
            lay_plate(canvas, Box.around(cell.x, cell.y, _PLATE_WIDTH, cell.height), seat, place, holding_of(place))


def _slots(columns: tuple[Column, ...], pitch: int) -> list[_Slot]:
    """Give the last card the most room, the rest of the newest round the next most, and fan what came before."""
    left = MARGIN + _PLATE_WIDTH + 10
    room = WIDTH - MARGIN - 4 - left
    last = min(max((pitch - 12) * 3 // 4, 40), 84 if len(columns) <= 6 else 68)
    width = max(last * 7 // 8, 40)
    *earlier, _ = columns
    chanted = [column.down and bool(column.call) for column in earlier]
    called = sum(chanted)
    spare = room - last - 8
    even = min(spare // len(earlier), max(width + 10, 72))
    fanned = even if even >= width else min(even, _NARROWEST + 3)
    spread = min((spare - fanned * (len(earlier) - called)) // max(called, 1), max(width + 10, 72))
    steps = [spread if is_chanted else fanned for is_chanted in chanted]
    left += (spare - sum(steps)) // 2
    slots: list[_Slot] = []
    for step in steps:
        slots.append(_Slot(left, min(width, sum(steps[len(slots) :]) + 6), min(step - 1, width)))
        left += step
    return [*slots, _Slot(left + 8, last, last)]


def _write_chant(canvas: Canvas, columns: tuple[Column, ...], slots: list[_Slot], y: int) -> None:
    """Write each call by its column, from the last to the first, so that a word too wide pushes the others left."""
    edge = WIDTH - 9.0
    for column, slot in zip(columns[::-1], slots[::-1], strict=True):
        if slot is slots[-1]:
            size, ink = (30 if slot.width > 70 else 26), Ink.GOLD
        else:
            size, ink = (26 if column.down and slot.showing > 60 else 20), (Ink.PAPER if column.down else Ink.FAINT)
        if column.call:
            half = width_of(column.call, size) / 2
            x = min(slot.left + slot.showing / 2, edge - half)
            canvas.write(column.call, round(x), y, size, ink, Ink.FELT)
            edge = x - half - 6


def _lay_row(canvas: Canvas, row: Box, place: Place, columns: tuple[Column, ...], slots: list[_Slot]) -> None:
    for beat, (card, column, slot) in enumerate(zip(place.cards, columns, slots, strict=True)):
        if not card:
            continue
        is_last = beat == len(columns) - 1
        height = min(row.height - (12 if row.height > 60 else 7), slots[-1 if is_last else 0].width * 7 // 5)
        box = Box(slot.left, row.y - height // 2 - 1, slot.width, height)
        if is_last and place.standing in (Standing.WON, Standing.TO_DECLARE, Standing.DECLARED):
            lay_halo(canvas, box)
        lay_card(canvas, box, card, showing=slot.showing, was_down=column.down)
        if column.down and place.standing is not Standing.WON and card.startswith(_PRIZES) and height > 60:
            _pin_star(canvas, box.left + slot.showing - 10, box.top + 4)


def _pin_star(canvas: Canvas, x: int, y: int) -> None:
    """Call out a fine card that was lost face down."""
    disc = Box.around(x, y, 24, 24)
    canvas.panel(disc, 12, Ink.SHADE, Ink.FELT)
    canvas.write("★", x, y, 20, Ink.GOLD, Ink.SHADE)
