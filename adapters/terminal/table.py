"""A `Picture` of two seats, drawn in characters."""

from functools import partial

from rich.cells import cell_len
from rich.text import Text

from adapters.terminal.cards import BLACK, FACE_DOWN, GOLD, PAPER, Block, Rim, card, starred
from adapters.terminal.text import printable
from bot.chat import Picture, Place, Scene, Standing

NARROWEST = 40
SIZES = (2, 1, 0)  # from roomy to tight

_WIDEST = 80
_FELTS = {Scene.BATTLE: "#0f5c3f", Scene.TIE: "#8a1a22", Scene.WAR: "#8a1a22", Scene.END: "#222d66"}
_DOUBLE_WAR_FELT = "#4a0d08"
_SEAT_COLOURS = ("#5cc2ff", "#ff9d4d")
_SEAT_FILLS = "█░"  # they tell the seats apart without colour
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARKS = {Standing.WON: "★ ", Standing.TO_DECLARE: "► ", Standing.DECLARED: "✓ "}


def draw_table(picture: Picture, width: int, size: int, *, solid: bool, versus: str) -> Block:
    width = min(width, _WIDEST)
    draw = {Scene.WAR: _ceremony, Scene.END: _chart}.get(picture.scene, partial(_battle, versus=versus))
    felt = _DOUBLE_WAR_FELT if picture.ties > 1 else _FELTS[picture.scene]
    lines = [*_heading(picture, width, size), *draw(picture, width, size, solid)]
    return [Text.assemble(_fitted(line, width), style=f"{PAPER} on {felt}") for line in lines]


def _heading(picture: Picture, width: int, size: int) -> Block:
    winner = next((printable(place.name) for place in picture.places if place.standing is Standing.WON), "")
    headline, caption = (text.replace("{winner}", winner) for text in (picture.headline, picture.caption))
    if picture.ties > 1:
        headline = " ".join(headline)
    flourish = "★" if picture.scene is Scene.END else " ".join("⚔" * min(picture.ties, 3))
    title = Text(f"{flourish} {headline} {flourish}".strip(), f"bold {GOLD if flourish else PAPER}")
    together = Text.assemble(title, "   ", caption)
    return [together] if size < SIZES[0] and together.cell_len <= width else [title, Text(caption)]


def _battle(picture: Picture, width: int, size: int, solid: bool, *, versus: str) -> Block:
    large, small = (((7, 3), (5, 3)), ((7, 5), (7, 5)), ((13, 7), (9, 5)))[size if width >= 72 else min(size, 1)]
    if width < 52:
        small = (5, 3)
    sides = []
    for place in picture.places:
        rim = Rim.WINNING if place.lit else Rim.PLAIN
        side = [card(FACE_DOWN if place.stack else "", *small, solid=solid, count=place.stack)]
        if place.pile is not None:
            side.append(card(place.pile_top, *small, solid=solid))
        sides.append([*side, card("".join(place.cards[-1:]), *large, rim=rim, solid=solid)])
    between = [Text(" = " if picture.scene is Scene.TIE else f" {versus} ", f"bold {GOLD}")]
    cards = _beside([*sides[0], between, *sides[1][::-1]], gap=(width >= 52) + (width >= 80))
    plates = _beside([[_fitted(_plate(place, " · "), width // 2 - 1)] for place in picture.places], gap=1)
    return [*cards, *plates, *([_shares(picture.places, width - 4)] if size else [])]


def _ceremony(picture: Picture, width: int, size: int, solid: bool) -> Block:
    side = 16 if width >= 60 else 0
    columns = picture.columns[-((width - side) // 5) :]
    pitch = 8 if len(columns) * 8 + side <= width else 6 if len(columns) * 6 + side <= width else 5
    card_width, height = min(pitch, 7), 3 + size
    rows = []
    for place in picture.places:
        blocks = [[_fitted(line, side) for line in _plate(place, "\n").split()]] if side else []
        for back, column in zip(range(len(columns), 0, -1), columns, strict=True):
            beat = len(place.cards) - back
            name = place.cards[beat] if beat >= 0 else ""
            rim = Rim.WAS_DOWN if column.down and name != FACE_DOWN else Rim.PLAIN
            block = card(name, card_width, height, solid=solid, rim=Rim.WINNING if back == 1 and place.lit else rim)
            blocks.append([_fitted(line, pitch) for line in (starred(block) if beat in place.starred else block)])
        rows.append(_beside(blocks, gap=0))

    chant = Text()
    for column in columns[::-1]:
        style = f"bold {GOLD}" if column is columns[-1] else "bold" if column.down else "dim"
        spare = pitch - cell_len(column.call)  # a Japanese letter is two cells wide
        before = (spare + pitch % 2) // 2
        chant = Text.assemble((" " * before + column.call + " " * (spare - before), style), chant)
    chant.pad_left(max(0, side + pitch * len(columns) - chant.cell_len))
    if side:
        return [*rows[0], chant, *rows[1]]
    return [_plate(picture.places[0], " · "), *rows[0], chant, *rows[1], _plate(picture.places[1], " · ")]


def _chart(picture: Picture, width: int, size: int, solid: bool) -> Block:
    """The first seat's cards rise from the bottom, and the second's lie on top of them."""
    first, second = picture.places
    height, across = 4 + 2 * size, width - 8
    total = max(map(sum, zip(first.history, second.history, strict=True)))
    lower, upper = _resampled(first.history, across), _resampled(second.history, across)
    labels = {0: (0, first, 0), height - 1: (total, second, 1)}
    lines = []
    for row in reversed(range(height)):
        cells = [
            _chart_cell(below * height / total - row, (below + above) * height / total - row, solid)
            for below, above in zip(lower, upper, strict=True)
        ]
        line, axis = Text.assemble(*cells), ""
        if row in labels:
            count, place, seat = labels[row]
            name = Text(f" {printable(place.name)} ", f"bold {BLACK} on {_SEAT_COLOURS[seat]}")
            name.truncate(across // 4)
            line, axis = Text.assemble(name, line[name.cell_len :]), str(count)
        lines.append(Text.assemble(f"{axis:>3} ", line))
    legend = [
        [_fitted(Text.assemble((f"{_fill(seat, solid) * 2} ", colour), _plate(place, " · ")), width // 2 - 1)]
        for seat, (place, colour) in enumerate(zip(picture.places, _SEAT_COLOURS, strict=True))
    ]
    return [*lines, *_beside(legend, gap=1)]


def _chart_cell(lower: float, upper: float, solid: bool) -> tuple[str, str]:
    """One character of the chart, given how many rows each band reaches above the character's foot."""
    eighths, covered = min(max(round(8 * lower), 0), 8), upper >= 0.5
    if not solid:
        return _EIGHTHS[eighths] if eighths or not covered else _SEAT_FILLS[1], ""
    if eighths == 8:  # a background leaves no seam between rows
        return " ", f"on {_SEAT_COLOURS[0]}"
    return _EIGHTHS[eighths], _SEAT_COLOURS[0] + f" on {_SEAT_COLOURS[1]}" * covered


def _fill(seat: int, solid: bool) -> str:
    return _SEAT_FILLS[0 if solid else seat]


def _resampled(history: tuple[int, ...], count: int) -> list[float]:
    samples = []
    for step in range(count):
        before, onward = divmod(step * (len(history) - 1), count - 1)
        after = min(before + 1, len(history) - 1)
        samples.append(history[before] + (history[after] - history[before]) * onward / (count - 1))
    return samples


def _plate(place: Place, separator: str) -> Text:
    name = Text(printable(place.name), f"bold {GOLD}" if place.standing is Standing.WON else "bold")
    cards = str(place.stack) + (f" + {place.pile}" if place.pile else "")
    holding = "" if place.history else cards if place.score is None else str(place.score)
    note = Text(_MARKS.get(place.standing, "") + place.note, GOLD if place.standing in _MARKS else "")
    return Text(separator).join(part for part in (name, Text(holding), note) if part)


def _shares(places: tuple[Place, ...], width: int) -> Text:
    """A tug of war, for the score where there is one."""
    first, second = (place.stack + (place.pile or 0) if place.score is None else place.score for place in places)
    rope = round(width * first / (first + second)) if first + second else width // 2
    return Text.assemble(("━" * rope, _SEAT_COLOURS[0]), "┃", ("━" * (width - rope), _SEAT_COLOURS[1]))


def _beside(blocks: list[Block], gap: int) -> Block:
    """Set blocks side by side, with their middles level."""
    height = max(map(len, blocks))
    columns = []
    for block in blocks:
        blank, above = Text(" " * block[0].cell_len), (height - len(block)) // 2
        columns.append([blank] * above + block + [blank] * (height - len(block) - above))
    return [Text(" " * gap).join(line) for line in zip(*columns, strict=True)]


def _fitted(line: Text, width: int) -> Text:
    """`line`, centred in `width` or cut to it."""
    fitted = Text.assemble(line)
    fitted.truncate(width, overflow="ellipsis")
    fitted.align("center", width)
    return fitted
