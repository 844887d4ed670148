"""A tournament's bracket. Up to eight players it runs from left to right; with more, two halves meet in the middle."""

from bot.chat.picture import Pairing, Picture, Place, Standing
from bot.views.messages import Word
from bot.views.picture.canvas import Box, Canvas
from bot.views.picture.layout import HEADING_HEIGHT, MARGIN, WIDTH
from bot.views.picture.nameplates import draw_badge, draw_name_tag
from bot.views.picture.palette import Colour, solid
from bot.views.picture.typesetting import shortened

# Translators: in the picture of a bracket, in place of the rival of a player who goes through without playing.
_BYE = Word("picture", "bye")
_ROW_HEIGHTS = {2: 64, 3: 46, 4: 42, 5: 32}  # by the number of rounds
_MOST_ROUNDS_ACROSS = 3
_NODE = 28  # where there is no room for a name, a winner's number stands for it


def bracket_height(rounds: int) -> int:
    rows: int = 2**rounds if rounds <= _MOST_ROUNDS_ACROSS else 2 ** (rounds - 1)
    return HEADING_HEIGHT + 4 + rows * _ROW_HEIGHTS[rounds] + MARGIN


def draw_bracket(canvas: Canvas, picture: Picture) -> None:
    rounds = picture.rounds
    boxes = [
        [_box(len(rounds), depth, index) for index in range(2 ** (len(rounds) - depth))]
        for depth in range(len(rounds) + 1)
    ]
    entrants = [side for pairing in rounds[0] for side in (*pairing.sides, None)[:2]]
    seats = [entrants, *([pairing.winner for pairing in pairings] for pairings in rounds)]
    for is_winning in (False, True):  # the winners' lines lie over the others
        for depth, pairings in enumerate(rounds):
            for index, seat in enumerate(seats[depth]):
                if is_winning == (seat is not None and seat == pairings[index // 2].winner):
                    colour = Colour.GOLD if is_winning else Colour.SHADOW
                    _join(canvas, boxes[depth][index], boxes[depth + 1][index // 2], colour)

    for seat, box in zip(entrants, boxes[0], strict=True):
        if seat is None:
            canvas.panel(box, 8, Colour.SHADOW, Colour.BACKGROUND)
            canvas.write(shortened(_BYE.text(), 20, box.width - 8), box.x, box.y, 20, Colour.MUTED, Colour.SHADOW)
        else:
            draw_name_tag(canvas, box, seat, picture.places[seat])
    for pairings, column in zip(rounds, boxes[1:], strict=True):
        for pairing, box in zip(pairings, column, strict=True):
            _draw_result(canvas, box, pairing, picture.places)


def _box(rounds: int, depth: int, index: int) -> Box:
    """The place of an entrant, at depth 0, or of the winner of a match in round `depth`."""
    row, count = _ROW_HEIGHTS[rounds], 2 ** (rounds - depth)
    if rounds <= _MOST_ROUNDS_ACROSS:
        pitch = (WIDTH - 2 * MARGIN + 14) // (rounds + 1)
        y = HEADING_HEIGHT + 4 + (2 * index + 1) * row * 2**depth // 2
        return Box(MARGIN + depth * pitch, y - (row - 8) // 2, pitch - 14, row - 8)
    is_right, index = divmod(index, max(count // 2, 1))
    y = HEADING_HEIGHT + 4 + (2 * index + 1) * row * 2 ** min(depth, rounds - 1) // 2
    tag = 168 if rounds == 4 else 150
    if depth == rounds:
        return Box.around(WIDTH // 2, y - 2 * row, 44, 44)
    if depth:
        first, last = MARGIN + tag + 20, WIDTH // 2 - 24
        box = Box.around(first + (last - first) * (depth - 1) // (rounds - 2), y, _NODE, _NODE)
    else:
        box = Box(MARGIN, y - (row - 4) // 2, tag, row - 4)
    return box._replace(left=WIDTH - box.right) if is_right else box


def _join(canvas: Canvas, start: Box, end: Box, colour: Colour) -> None:
    """A line across, and then up or down. It ends under the boxes, which are drawn later."""
    for x1, y1, x2, y2 in ((start.x, start.y, end.x, start.y), (end.x, start.y, end.x, end.y)):
        canvas.image.paste(solid(colour), (min(x1, x2) - 2, min(y1, y2) - 2, max(x1, x2) + 2, max(y1, y2) + 2))


def _draw_result(canvas: Canvas, box: Box, pairing: Pairing, places: tuple[Place, ...]) -> None:
    radius = box.height // 2 if box.width == box.height else 8
    if pairing.winner is None:
        colour = Colour.WHITE if pairing.live else Colour.SHADOW
        canvas.panel(box, radius, colour, Colour.BACKGROUND)
        if pairing.live:
            canvas.write("⚔", box.x, box.y, min(box.height - 4, 34), Colour.RED, colour)
    elif box.width > box.height:
        draw_name_tag(canvas, box, pairing.winner, places[pairing.winner])
    else:
        rim = Colour.GOLD if places[pairing.winner].standing is Standing.WON else Colour.SHADOW
        canvas.panel(box, radius, rim, Colour.BACKGROUND)
        draw_badge(canvas, box.x, box.y, pairing.winner, rim)
