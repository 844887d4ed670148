"""Tactics: a row of prizes over a row of cards for each seat. In play the columns are values; at the end, battles."""

from bot.chat.picture import Picture, Place, Prizes, Scene
from bot.views.messages import Word
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.cards import draw_card, draw_empty_slot, draw_highlight
from bot.views.picture.layout import HEADING_HEIGHT, MARGIN, WIDTH
from bot.views.picture.nameplates import draw_nameplate, note_of
from bot.views.picture.palette import Colour
from bot.views.picture.tactics_facts import POINTS
from bot.views.picture.typesetting import fitting_size, shortened

# Translators: labels in the picture of Tactics. "last" stands over the cards of the last battle, in about six letters.
_PRIZES, _LAST = Word("picture", "Prizes"), Word("picture", "last")
_PRIZES_HEIGHT = 68
_PLATE_WIDTH = 138
_LAST_WIDTH = 66
_WIDEST_COLUMN = 64


def tactics_height(seats: int) -> int:
    return HEADING_HEIGHT + _PRIZES_HEIGHT + seats * (97 if seats == 2 else 85) + MARGIN - 2


def draw_tactics(canvas: Canvas, picture: Picture) -> None:
    assert picture.prizes
    prizes, is_over, top = picture.prizes, picture.scene is Scene.END, HEADING_HEIGHT + _PRIZES_HEIGHT
    left = MARGIN + _PLATE_WIDTH + 6 + (0 if is_over else _LAST_WIDTH + 4)
    strip = Box(left, HEADING_HEIGHT, WIDTH - MARGIN + 2 - left, _PRIZES_HEIGHT)
    _label(canvas, _PRIZES, Box(MARGIN, strip.top, _PLATE_WIDTH, strip.height), 26, Colour.GOLD)
    _draw_prizes(canvas, _columns(strip, prizes.count), prizes)
    last = Box(MARGIN + _PLATE_WIDTH + 4, top - 24, _LAST_WIDTH, 24)
    if not is_over and any(place.cards for place in picture.places):
        _label(canvas, _LAST, last, 20, Colour.MUTED)

    pitch = (canvas.image.height - MARGIN + 2 - top) // len(picture.places)
    for seat, place in enumerate(picture.places):
        row = strip._replace(top=top + seat * pitch, height=pitch)
        details = (place.note,) if is_over else (POINTS.text(count=place.score or 0), note_of(place))
        draw_nameplate(canvas, Box(MARGIN, row.y - 40, _PLATE_WIDTH, 80), seat, place, *details)
        if is_over:
            _draw_cards(canvas, _columns(row, prizes.count), place.cards, place.starred)
        else:
            _draw_last(canvas, Box.around(last.x, row.y - 1, 50, 70), place)
            _draw_cards(canvas, _columns(row, prizes.count), place.hand, ())


def _label(canvas: Canvas, word: Word, box: Box, size: int, colour: Colour) -> None:
    size = fitting_size(word.text(), size, 14, box.width)
    canvas.write(shortened(word.text(), size, box.width), box.x, box.y, size, colour, Colour.BACKGROUND)


def _columns(row: Box, count: int) -> list[Box]:
    width = min(row.width // count, _WIDEST_COLUMN)
    left = row.x - width * count // 2
    return [row._replace(left=left + width * column, width=width) for column in range(count)]


def _draw_prizes(canvas: Canvas, columns: list[Box], prizes: Prizes) -> None:
    values = range(1, prizes.count + 1) if prizes.turned else prizes.played
    for value, column in zip(values, columns, strict=False):
        width = column.width - (1 if column.width < 36 else 6)
        if value == prizes.turned:
            _draw_prize(canvas, Box.around(column.x, column.y, column.width, 60), value, Colour.GOLD, Colour.BLACK)
        elif value in prizes.left or not prizes.turned:
            _draw_prize(canvas, Box.around(column.x, column.y, width, 42), value, Colour.SHADOW, Colour.GOLD)


def _draw_prize(canvas: Canvas, box: Box, value: int, colour: Colour, ink: Colour) -> None:
    canvas.panel(box, min(box.width // 3, 14), colour, Colour.BACKGROUND)
    size = fitting_size(str(value), box.height * 2 // 3, 18, box.width - 3)
    canvas.write(str(value), box.x, box.y, size, ink, colour)


def _draw_last(canvas: Canvas, box: Box, place: Place) -> None:
    if not place.cards:
        draw_empty_slot(canvas, box, "⚜")
        return
    if place.lit:
        draw_highlight(canvas, box)
    draw_card(canvas, box, place.cards[-1])


def _draw_cards(canvas: Canvas, columns: list[Box], cards: tuple[str, ...], lit: tuple[int, ...]) -> None:
    for index, (card, column) in enumerate(zip(cards, columns, strict=False)):
        width = column.width - (1 if column.width < 36 else 6)
        box = Box.around(column.x, column.y - 1, width, min(max(width * 7 // 5, 52), 62))
        if index in lit:
            canvas.panel(Box.around(column.x, column.y, width + 2, box.height + 20), 8, Colour.GOLD, Colour.BACKGROUND)
        if card:
            draw_card(canvas, box, card)
        else:
            draw_empty_slot(canvas, box)
