"""The headline and the caption, across the top."""

from bot.views.picture.canvas import Canvas
from bot.views.picture.layout import MARGIN, WIDTH
from bot.views.picture.palette import Colour
from bot.views.picture.typesetting import shortened, width_of

_WINNER = "{winner}"


def write_headline(canvas: Canvas, headline: str, winner: str, size: int, colour: Colour, symbol: str) -> None:
    """Write the headline, between two of `symbol`."""
    room = WIDTH - 2 * MARGIN - (size * 5 // 2 if symbol else 0)
    if width_of(headline.replace(_WINNER, winner), size) > room:
        size = 30
    headline = _naming(winner, headline, size, room)
    canvas.write(headline, WIDTH // 2, 34, size, colour, Colour.BACKGROUND)
    if symbol:
        reach = round(width_of(headline, size) / 2 + size * 0.8)
        for x in (WIDTH // 2 - reach, WIDTH // 2 + reach):
            canvas.write(symbol, x, 34, size, Colour.GOLD, Colour.BACKGROUND)


def write_caption(canvas: Canvas, caption: str, winner: str) -> None:
    canvas.write(_naming(winner, caption, 22, WIDTH - 2 * MARGIN), WIDTH // 2, 72, 22, Colour.MUTED, Colour.BACKGROUND)


def _naming(winner: str, words: str, size: int, room: int) -> str:
    """`words` with as much of the winner's name as they leave room for."""
    spare = room - width_of(words.replace(_WINNER, ""), size)
    return words.replace(_WINNER, shortened(winner, size, spare))
