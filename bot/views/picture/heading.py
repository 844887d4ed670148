"""The headline and the caption, across the top."""

from bot.views.picture.canvas import Canvas
from bot.views.picture.layout import MARGIN, WIDTH
from bot.views.picture.palette import Colour
from bot.views.picture.typesetting import fitting_size, shortened, width_of

_WINNER = "{winner}"
_LEAST_NAME = 120  # the words shrink before the winner's name is cut to less than this


def write_headline(canvas: Canvas, headline: str, winner: str, size: int, colour: Colour, symbol: str) -> None:
    """Write the headline, between two of `symbol`."""
    room = WIDTH - 2 * MARGIN - (size * 5 // 2 if symbol else 0)
    if width_of(headline.replace(_WINNER, winner), size) > room:
        size = 30
    headline, size = _fitted(headline, winner, size, 20, room)
    canvas.write(headline, WIDTH // 2, 34, size, colour, Colour.BACKGROUND)
    if symbol:
        reach = round(width_of(headline, size) / 2 + size * 0.8)
        for x in (WIDTH // 2 - reach, WIDTH // 2 + reach):
            canvas.write(symbol, x, 34, size, Colour.GOLD, Colour.BACKGROUND)


def write_caption(canvas: Canvas, caption: str, winner: str) -> None:
    caption, size = _fitted(caption, winner, 22, 16, WIDTH - 2 * MARGIN)
    canvas.write(caption, WIDTH // 2, 72, size, Colour.MUTED, Colour.BACKGROUND)


def _fitted(words: str, winner: str, size: int, smallest: int, room: int) -> tuple[str, int]:
    """`words` with as much of the winner's name as they leave room for, and the size at which they fit."""
    size = fitting_size(words.replace(_WINNER, shortened(winner, size, _LEAST_NAME)), size, smallest, room)
    spare = room - width_of(words.replace(_WINNER, ""), size)
    named = words.replace(_WINNER, shortened(winner, size, max(spare, _LEAST_NAME // 2)))
    return shortened(named, size, room), size
