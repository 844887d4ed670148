"""What everything is drawn on: a glow in the middle, and rays at a war or the end."""

import cmath
from functools import cache

from PIL import Image, ImageChops, ImageDraw

from bot.views.picture.canvas import Canvas
from bot.views.picture.layout import WIDTH
from bot.views.picture.palette import BACKGROUND_TONES, Colour, Theme, solid

_RAYS = {
    Theme.BATTLE: (0, 0),
    Theme.WAR: (14, 3),
    Theme.DOUBLE_WAR: (22, 6),
    Theme.END: (10, 2),
}  # how many, how bright


def new_background(theme: Theme, height: int) -> Canvas:
    return Canvas(_background(theme, height).copy())


@cache
def _background(theme: Theme, height: int) -> Image.Image:
    rays, brightness = _RAYS[theme]
    # Few tones, in wide bands: each change of tone along a row costs time and bytes in the PNG.
    brightest = BACKGROUND_TONES[17] - brightness // 2
    distance = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR)
    background = distance.point(lambda far: max(BACKGROUND_TONES[0], brightest - 2 * round(7 * (far / 255) ** 1.8)))
    light = Image.new("L", background.size)
    for ray in range(rays):
        tips = (cmath.rect(WIDTH, cmath.tau * (ray + side) / rays) for side in (-0.25, 0.25))
        corners = [(WIDTH / 2 + corner.real, height / 2 + corner.imag) for corner in (0j, *tips)]
        ImageDraw.Draw(light).polygon(corners, brightness)
    background = ImageChops.add(background, light)
    if theme is Theme.DOUBLE_WAR:
        ImageDraw.Draw(background).rectangle((0, 0, WIDTH - 1, height - 1), outline=solid(Colour.GOLD), width=4)
    return background
