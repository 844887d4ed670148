"""A war: a row of cards for each seat that fought it, under the words said as they went down."""

from typing import NamedTuple

from bot.chat import Column, Picture, Place, Scene, Standing
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.cards import draw_card, draw_empty_slot, draw_highlight
from bot.views.picture.layout import GAP, HEADING_HEIGHT, MARGIN, WIDTH, grid, rows_for, table_height
from bot.views.picture.nameplates import cards_held, draw_nameplate, note_of, short_card, symbol_of
from bot.views.picture.palette import Colour
from bot.views.picture.typesetting import shortened, width_of

_PLATE_WIDTH = 138
_CHANT_HEIGHT = 34
_ONLOOKER_HEIGHT = 50
_THREE_LINES = 74  # the height of a plate that holds them
_TALLEST_ROW = 136
_SHALLOW_ROW = 62  # below this, cards are easier to read with the suit beside the rank
_FLAT_WIDTH = 72
_CALL_GAP = 6
_CHANT_MARGIN = 9
_FANNED = 30  # of a card that the next one overlaps


class _Slot(NamedTuple):
    """Where a column's cards go."""

    left: int
    width: int
    showing: int


class _Call(NamedTuple):
    """A word of the chant."""

    words: str
    x: float
    size: int
    colour: Colour

    @property
    def width(self) -> int:
        return width_of(self.words, self.size) + _CALL_GAP


def draw_war(canvas: Canvas, picture: Picture) -> None:
    in_sight = [(seat, place) for seat, place in enumerate(picture.places) if _is_in_sight(place)]
    fighters = [(seat, place) for seat, place in in_sight if len(place.cards) > 1]
    onlookers = [(seat, place) for seat, place in in_sight if len(place.cards) <= 1]
    bottom = table_height(len(picture.places)) - MARGIN + 2 - _ONLOOKER_HEIGHT * rows_for(len(onlookers))
    room = bottom - HEADING_HEIGHT - _CHANT_HEIGHT
    pitch = min(_TALLEST_ROW, room // len(fighters))
    top = HEADING_HEIGHT + (room - pitch * len(fighters)) // 2
    columns, is_over = picture.columns, picture.scene is Scene.END
    if pitch < _SHALLOW_ROW:  # the newest round alone, since with more nobody could read the cards
        columns = columns[-2 - sum(map(_is_chanted, columns)) :]
    slots = _slots(columns, pitch)

    # Two rows face each other across the chant. More stand under it.
    above_chant = 1 if len(fighters) == 2 else 0
    _write_chant(canvas, columns, slots, top + above_chant * pitch + _CHANT_HEIGHT // 2)
    for row, (seat, place) in enumerate(fighters):
        box = Box(MARGIN, top + row * pitch + (_CHANT_HEIGHT if row >= above_chant else 0), _PLATE_WIDTH, pitch)
        plate = Box.around(box.x, box.y, _PLATE_WIDTH, min(pitch - 3, 88))
        has_room = plate.height >= _THREE_LINES
        details = (cards_held(place), note_of(place)) if has_room else (symbol_of(place) + cards_held(place),)
        draw_nameplate(canvas, plate, seat, place, *((place.note,) if is_over else details))
        _draw_row(canvas, box, place, columns, slots)
    if onlookers:
        area = Box(MARGIN, bottom + GAP, WIDTH - 2 * MARGIN, _ONLOOKER_HEIGHT * rows_for(len(onlookers)) - GAP)
        for (seat, place), cell in zip(onlookers, grid(area, len(onlookers)), strict=True):
            turned = "".join(f"{short_card(card)} · " for card in place.cards if place.pile is None)
            draw_nameplate(
                canvas,
                Box.around(cell.x, cell.y, min(cell.width, 188), cell.height),
                seat,
                place,
                turned + (place.note if is_over else cards_held(place)),
            )


def _is_in_sight(place: Place) -> bool:
    """A seat that went out before this battle leaves its room to the others."""
    return bool(place.cards) or place.standing is not Standing.OUT


def _is_chanted(column: Column) -> bool:
    return column.down and bool(column.call)


def _slots(columns: tuple[Column, ...], pitch: int) -> list[_Slot]:
    """Give the last card the most room, the rest of the newest round the next most, and fan what came before."""
    left = MARGIN + _PLATE_WIDTH + 10
    room = WIDTH - MARGIN - 4 - left
    last = min(max((pitch - 12) * 3 // 4, 40), 84 if len(columns) <= 6 else 68)
    width = max(last * 7 // 8, 40)
    if pitch < _SHALLOW_ROW and room // len(columns) > _FLAT_WIDTH:
        last = width = _FLAT_WIDTH
    *earlier, _ = columns
    chanted = [_is_chanted(column) for column in earlier]
    called = sum(chanted)
    spare = room - last - 8
    even = min(spare // len(earlier), max(width + 10, 72))
    fanned = even if even >= width else min(even, _FANNED)
    spread = min((spare - fanned * (len(earlier) - called)) // max(called, 1), max(width + 10, 72))
    steps = [spread if is_chanted else fanned for is_chanted in chanted]
    left += (spare - sum(steps)) // 2
    slots: list[_Slot] = []
    for step in steps:
        slots.append(_Slot(left, min(width, sum(steps[len(slots) :]) + 6), min(step - 1, width)))
        left += step
    return [*slots, _Slot(left + 8, last, last)]


def _write_chant(canvas: Canvas, columns: tuple[Column, ...], slots: list[_Slot], y: int) -> None:
    """Write each call by its column. One too wide pushes the earlier ones left, for as long as there is room."""
    calls = [
        _call(column, slot, is_last=slot is slots[-1])
        for column, slot in zip(columns, slots, strict=True)
        if column.call
    ]
    left, right = _CHANT_MARGIN - _CALL_GAP / 2, WIDTH - _CHANT_MARGIN + _CALL_GAP / 2
    calls = _fitted(calls, int(right - left))
    while calls:
        call = calls.pop()
        half = call.width / 2
        x = min(max(call.x, left + sum(earlier.width for earlier in calls) + half), right - half)
        canvas.write(call.words, round(x), y, call.size, call.colour, Colour.BACKGROUND)
        right = x - half


def _call(column: Column, slot: _Slot, *, is_last: bool) -> _Call:
    x = slot.left + slot.showing / 2
    if is_last:
        return _Call(column.call, x, 30 if slot.width > 70 else 26, Colour.GOLD)
    if column.down:
        return _Call(column.call, x, 26 if slot.showing > 60 else 20, Colour.WHITE)
    return _Call(column.call, x, 20, Colour.MUTED)


def _fitted(calls: list[_Call], room: int) -> list[_Call]:
    """Shrink the calls until they fit in a line; failing that, cut each to an equal share."""
    for less in (0, 2, 4, 6):
        smaller = [call._replace(size=call.size - less) for call in calls]
        if sum(call.width for call in smaller) <= room:
            return smaller
    return [call._replace(words=shortened(call.words, call.size, room // len(calls) - _CALL_GAP)) for call in smaller]


def _draw_row(canvas: Canvas, row: Box, place: Place, columns: tuple[Column, ...], slots: list[_Slot]) -> None:
    stars = []
    for beat, (column, slot) in enumerate(zip(columns, slots, strict=True), len(place.cards) - len(columns)):
        card, is_last = place.cards[beat], slot is slots[-1]
        height = min(row.height - (12 if row.height > 60 else 7), slots[-1 if is_last else 0].width * 7 // 5)
        box = Box(slot.left, row.y - height // 2 - 1, slot.width, height)
        if not card:
            if slot.showing == slot.width:
                draw_empty_slot(canvas, box)
            continue
        if is_last and place.lit:
            draw_highlight(canvas, box)
        draw_card(canvas, box, card, showing=slot.showing, was_down=column.down)
        if beat in place.starred and max(height, slot.showing) > 50:  # on a smaller card it would hide the rank
            stars.append((box.left + slot.showing - 5, box.top + (0 if height > 50 else 6)))
    for x, y in stars:
        _draw_star(canvas, x, y)


def _draw_star(canvas: Canvas, x: int, y: int) -> None:
    """Call out a fine card that was lost face down."""
    disc = Box.around(x, y, 22, 22)
    canvas.panel(disc, 11, Colour.SHADOW, Colour.BACKGROUND)
    canvas.write("★", x, y, 20, Colour.GOLD, Colour.SHADOW)
