"""A picture's measures, in pixels, and where each seat goes."""

from bot.views.picture.canvas import Box

WIDTH = 600
MARGIN = 12
HEADING_HEIGHT = 88
GAP = 6


def table_height(seats: int) -> int:
    """The same all through a game, so that the buttons under the picture stay where they are."""
    return {2: 360, 3: 400, 4: 400}.get(seats, 510)


def rows_for(count: int) -> int:
    return -(-count // 4)


def grid(area: Box, count: int) -> list[Box]:
    """Share `area` into `count` cells of one size, in centred rows of at most four."""
    rows = rows_for(count)
    across = -(-count // rows)
    width, height = (area.width + GAP) // across, (area.height + GAP) // rows
    cells = []
    for cell in range(count):
        row, column = divmod(cell, across)
        left = area.x - (min(across, count - row * across) * width - GAP) // 2
        cells.append(Box(left + column * width, area.top + row * height, width - GAP, height - GAP))
    return cells
