"""The end of a game that was played to a score: a bar for each seat, as long as its score."""

from bot.chat import Place
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.nameplates import draw_name_tag
from bot.views.picture.palette import SEAT_COLOURS, Colour

_TAG_WIDTH = 138
_SCORE_WIDTH = 64
_TALLEST_ROW = 72
_MOST_BLOCKS = 12  # up to this score, a bar has a block for each point


def draw_scores(canvas: Canvas, area: Box, places: tuple[Place, ...]) -> None:
    pitch = min(area.height // len(places), _TALLEST_ROW)
    best = max(place.score or 0 for place in places) or 1
    for seat, place in enumerate(places):
        tag = Box(area.left, area.y - pitch * len(places) // 2 + pitch * seat + 2, _TAG_WIDTH, pitch * 7 // 8)
        track = tag._replace(left=tag.right + 8, width=area.width - _TAG_WIDTH - 8)
        draw_name_tag(canvas, tag, seat, place)
        canvas.panel(track, 8, Colour.SHADOW, Colour.BACKGROUND)
        score, bar = place.score or 0, track._replace(width=track.width - _SCORE_WIDTH).grown(-4)
        blocks, width = (score, bar.width // best) if best <= _MOST_BLOCKS else (1, bar.width * score // best)
        for block in range(blocks if score else 0):
            box = bar._replace(left=bar.left + block * width, width=max(width - 4, 2))
            canvas.panel(box, min(5, box.width // 2), SEAT_COLOURS[seat], Colour.SHADOW)
        size = min(pitch * 3 // 4, 40 if best < 100 else 24)
        canvas.write(str(score), track.right - _SCORE_WIDTH // 2, track.y, size, Colour.WHITE, Colour.SHADOW)
