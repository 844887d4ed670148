"""The end of a game of War: the war that decided it, if one did, over a chart of whatever it was won on."""

from bot.chat import Picture
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.chart import draw_chart
from bot.views.picture.layout import GAP, HEADING_HEIGHT, MARGIN, WIDTH, grid, rows_for, table_height
from bot.views.picture.nameplates import draw_nameplate
from bot.views.picture.scores import draw_scores
from bot.views.picture.war import draw_war

_PLATE_HEIGHT = 60


def end_height(picture: Picture) -> int:
    seats = len(picture.places)
    under_war = MARGIN + (34 * seats if _has_scores(picture) else max(120, 28 * seats))
    return table_height(seats) + (under_war if picture.columns else 0)


def draw_end(canvas: Canvas, picture: Picture) -> None:
    top = table_height(len(picture.places)) if picture.columns else HEADING_HEIGHT + 10
    area = Box(MARGIN, top, WIDTH - 2 * MARGIN, canvas.image.height - MARGIN - top)
    if picture.columns:
        draw_war(canvas, picture)
    if _has_scores(picture):
        draw_scores(canvas, area, picture.places)
    else:
        draw_chart(canvas, area if picture.columns else _above_legend(canvas, area, picture), picture.places)


def _has_scores(picture: Picture) -> bool:
    return picture.places[0].score is not None


def _above_legend(canvas: Canvas, area: Box, picture: Picture) -> Box:
    """Draw the legend along the foot of `area`, and give back what is left."""
    places = picture.places
    height = (_PLATE_HEIGHT + GAP) * rows_for(len(places)) - GAP
    legend = area._replace(top=area.bottom - height, height=height)
    for seat, (place, cell) in enumerate(zip(places, grid(legend, len(places)), strict=True)):
        draw_nameplate(canvas, cell, seat, place, place.note)
    return area._replace(height=area.height - height - 14)
