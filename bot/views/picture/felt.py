"""The cloth that everything lies on, and the words across its top."""

import cmath
from functools import cache

from PIL import Image, ImageChops, ImageDraw

from bot.views.picture.canvas import Canvas
from bot.views.picture.lettering import shortened, width_of
from bot.views.picture.palette import FELT_TONES, Ink, Mood, solid

WIDTH = 600
MARGIN = 12
HEADING_HEIGHT = 88

_WINNER = "{winner}"
_RAYS = {Mood.CALM: (0, 0), Mood.WAR: (14, 3), Mood.DOUBLE_WAR: (22, 6), Mood.OVER: (10, 2)}  # how many, how bright


def spread_felt(mood: Mood, height: int) -> Canvas:
    return Canvas(_felt(mood, height).copy())


def write_headline(canvas: Canvas, headline: str, winner: str, size: int, ink: Ink, symbol: str) -> None:
    """Write the headline, between two of `symbol`."""
    room = WIDTH - 2 * MARGIN - (size * 5 // 2 if symbol else 0)
    if width_of(headline.replace(_WINNER, winner), size) > room:
        size = 30
    headline = _naming(winner, headline, size, room)
    canvas.write(headline, WIDTH // 2, 34, size, ink, Ink.FELT)
    if symbol:
        reach = round(width_of(headline, size) / 2 + size * 0.8)
        for x in (WIDTH // 2 - reach, WIDTH // 2 + reach):
            canvas.write(symbol, x, 34, size, Ink.GOLD, Ink.FELT)


def write_caption(canvas: Canvas, caption: str, winner: str) -> None:
    canvas.write(_naming(winner, caption, 22, WIDTH - 2 * MARGIN), WIDTH // 2, 72, 22, Ink.FAINT, Ink.FELT)


def _naming(winner: str, words: str, size: int, room: int) -> str:
    """`words` with as much of the winner's name as they leave room for."""
    spare = room - width_of(words.replace(_WINNER, ""), size)
    return words.replace(_WINNER, shortened(winner, size, spare))


@cache
def _felt(mood: Mood, height: int) -> Image.Image:
    rays, brightness = _RAYS[mood]
    # Few tones, in wide bands: each change of tone along a row costs time and bytes in the PNG.
    brightest = FELT_TONES[17] - brightness // 2
    distance = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR)
    felt = distance.point(lambda far: max(FELT_TONES[0], brightest - 2 * round(7 * (far / 255) ** 1.8)))
    light = Image.new("L", felt.size)
    for ray in range(rays):
        tips = (cmath.rect(WIDTH, cmath.tau * (ray + side) / rays) for side in (-0.25, 0.25))
        corners = [(WIDTH / 2 + corner.real, height / 2 + corner.imag) for corner in (0j, *tips)]
        ImageDraw.Draw(light).polygon(corners, brightness)
    felt = ImageChops.add(felt, light)
    if mood is Mood.DOUBLE_WAR:
        ImageDraw.Draw(felt).rectangle((0, 0, WIDTH - 1, height - 1), outline=solid(Ink.GOLD), width=4)
    return felt
