"""Each seat's cards over the game, as bands that lie one on another and carry the seat's number."""

from itertools import accumulate
from math import ceil

from PIL import Image, ImageChops, ImageDraw

from bot.chat import Place
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.palette import GRADIENT_STEPS, SEAT_COLOURS, Colour, gradient, solid
from bot.views.picture.typesetting import shortened, width_of

_AXIS_WIDTH = 40
_NUMBER_ROOM = 32  # the bands run level for this far, to carry their numbers
_NAME_SIZE = 24
_OVERSAMPLING = 2  # lines are drawn this many times too large, then reduced to smooth them

_Line = list[tuple[float, float]]


def draw_chart(canvas: Canvas, area: Box, places: tuple[Place, ...]) -> None:
    plot = area._replace(left=area.left + _AXIS_WIDTH, width=area.width - _AXIS_WIDTH - 4)
    # The first seat's band is the lowest, so that its edge can be read against the axis.
    levels = [list(accumulate(counts)) for counts in zip(*(place.history for place in places), strict=True)]
    total = max(level[-1] for level in levels)
    canvas.panel(plot.grown(4), 6, Colour.SHADOW, Colour.BACKGROUND)
    canvas.image.paste(_bands(levels, total, plot), (plot.left, plot.top))
    for count in (0, total // 2, total):
        y = plot.bottom - 6 - (plot.height - 12) * count // total
        canvas.write(str(count), plot.left - 7, y, 20, Colour.MUTED, Colour.BACKGROUND, "right")
    for seat, place in enumerate(places):
        _number_band(canvas, plot, seat, place, levels, total)
        _name_band(canvas, plot, seat, place, levels, total)


def _stride(plot: Box, levels: list[list[int]]) -> float:
    return (plot.width - _NUMBER_ROOM) / (len(levels) - 1)


def _bands(levels: list[list[int]], total: int, plot: Box) -> Image.Image:
    bands = Image.new("L", (plot.width, plot.height), solid(Colour.SHADOW))
    edges = Image.new("L", (plot.width * _OVERSAMPLING, plot.height * _OVERSAMPLING))
    for seat in reversed(range(len(levels[0]))):
        edge: _Line = [
            (_NUMBER_ROOM + _stride(plot, levels) * moment, plot.height * (1 - level[seat] / total))
            for moment, level in enumerate(levels)
        ]
        edge.insert(0, (0, edge[0][1]))
        outline = [*edge, (plot.width, plot.height), (0, plot.height)]
        ImageDraw.Draw(bands).polygon(outline, gradient(SEAT_COLOURS[seat], Colour.SHADOW)[0])
        fine = [((x + 0.5) * _OVERSAMPLING, (y + 0.5) * _OVERSAMPLING) for x, y in edge]
        ImageDraw.Draw(edges).line(fine, GRADIENT_STEPS - 1, 3 * _OVERSAMPLING)
    pen = ImageDraw.Draw(edges)
    for x in range(_NUMBER_ROOM * _OVERSAMPLING, edges.width, 14 * _OVERSAMPLING):
        pen.line((x, edges.height // 2, x + 6 * _OVERSAMPLING, edges.height // 2), GRADIENT_STEPS // 2, _OVERSAMPLING)
    # Adding to a band's index moves it along its gradient toward the shadow. Above the bands there is no further to go.
    darkening = ImageChops.multiply(
        edges.reduce(_OVERSAMPLING), bands.point(lambda colour: 255 * (colour != solid(Colour.SHADOW)))
    )
    return ImageChops.add(bands, darkening)


def _number_band(canvas: Canvas, plot: Box, seat: int, place: Place, levels: list[list[int]], total: int) -> None:
    """Number the band where it starts: at the deal, each is as thick as the others."""
    y = plot.bottom - round(plot.height * (levels[0][seat] - place.history[0] / 2) / total)
    disc = Box.around(plot.left + 16, y, 26, 26)
    canvas.panel(disc, 13, Colour.SHADOW, SEAT_COLOURS[seat])
    canvas.write(str(seat + 1), disc.x, y, 20, Colour.WHITE, Colour.SHADOW)


def _name_band(canvas: Canvas, plot: Box, seat: int, place: Place, levels: list[list[int]], total: int) -> None:
    """Write the name where its band has most room for it, if it has room anywhere."""
    name = shortened(place.name, _NAME_SIZE, plot.width // 3)
    stride = _stride(plot, levels)
    span = ceil((width_of(name, _NAME_SIZE) + 16) / stride)
    tops = [level[seat] for level in levels]
    bottoms = [top - count for top, count in zip(tops, place.history, strict=True)]
    windows = [
        (max(bottoms[start : start + span + 1]), min(tops[start : start + span + 1]), start)
        for start in range(len(levels) - span)
    ]
    low, high, start = max(windows, key=lambda window: window[1] - window[0], default=(0, 0, 0))
    if (high - low) * plot.height / total > _NAME_SIZE + 6:
        x, y = (
            plot.left + _NUMBER_ROOM + (start + span / 2) * stride,
            plot.bottom - (low + high) / 2 * plot.height / total,
        )
        canvas.write(name, round(x), round(y), _NAME_SIZE, Colour.SHADOW, SEAT_COLOURS[seat])
