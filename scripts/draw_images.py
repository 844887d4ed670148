"""Redraw the README's images in docs/images, from seeded games.

Usage: .venv/bin/python scripts/draw_images.py

The terminal's image is drawn in DejaVu Sans Mono, which must be installed.
"""

import asyncio
import random
from collections.abc import Callable
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI

from adapters.terminal.adapter import TerminalAdapter
from adapters.terminal.bindings import buttons_by_key
from adapters.terminal.screen import Screen
from adapters.terminal.session import Session
from bot.app.settings import HostSettings
from bot.app.wiring import open_store
from bot.chat import Member, Picture, Scene, Standing
from bot.games import Game, Phase, autoplay, deal, flip, parse_rules, pick
from bot.service import Defaults, Metrics, Service
from bot.views.picture import picture_of, tactics_picture
from bot.views.picture.drawing import draw

IMAGES = Path(__file__).parent.parent / "docs/images"
NAMES = ("Alice", "Bob")
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, BORDER = 10, 20, 14
# Terminals fill these to the cell's edge, and fonts do not: left, top, right and bottom, in halves of a cell.
BLOCKS = {
    "▗": (1, 1, 2, 2),
    "▄": (0, 1, 2, 2),
    "▖": (0, 1, 1, 2),
    "▐": (1, 0, 2, 2),
    "▌": (0, 0, 1, 2),
    "▝": (1, 0, 2, 1),
    "▀": (0, 0, 2, 1),
    "▘": (0, 0, 1, 1),
}


def dealt(variant: str) -> Game:
    return deal(parse_rules("", variant), 2, random.Random(1).randbytes(16))


def tactics_under_way() -> Picture:
    game = dealt("tactics")
    for seat, card in ((0, "3"), (1, "5"), (0, "6"), (1, "2"), (1, "4")):
        game = pick(game, seat, card)
    return tactics_picture(game, NAMES)


def first_picture(wanted: Callable[[Picture], bool]) -> Picture:
    game = dealt("quick")
    while not wanted(picture := picture_of(game, NAMES)):
        if game.phase is Phase.OVER:
            raise SystemExit("The game has no such picture. Try another seed.")
        game = autoplay(game, game.waiting_for[-1]) if game.waiting_for else flip(game)
    return picture


def loses_a_fine_card(picture: Picture) -> bool:
    return picture.ties == 1 and any(place.starred for place in picture.places)


def awaits_one_player(picture: Picture) -> bool:
    return picture.scene is Scene.TIE and picture.places[1].standing is Standing.DECLARED


async def terminal_at_a_war() -> Screen:
    with TemporaryDirectory() as folder:
        store = open_store(HostSettings(data_dir=Path(folder)))
        core = Service(
            "terminal", TerminalAdapter({}), store, Defaults(), Metrics(), entropy=random.Random(1).randbytes
        )
        session = Session(core, Member("player", "Player"), "table")
        await session.command("solo")
        while not (session.board and session.board.picture and loses_a_fine_card(session.board.picture)):
            buttons = buttons_by_key(session.board, None)
            await session.press(buttons.get("d") or buttons["n"])
        await store.close()
    return Screen(session.board, None, core.phrase)


def photograph(screen: Screen) -> Image.Image:
    console = Console(file=StringIO(), width=COLUMNS, height=ROWS, color_system="truecolor", no_color=False)
    size = (COLUMNS * CELL_WIDTH + 2 * BORDER, ROWS * CELL_HEIGHT + 2 * BORDER)
    image = Image.new("RGB", size, MONOKAI.background_color)
    for row, line in enumerate(console.render_lines(screen)):
        x = BORDER
        for segment in line:
            for character in segment.text:
                draw_cell(ImageDraw.Draw(image), x, BORDER + row * CELL_HEIGHT, character, segment.style or Style())
                x += CELL_WIDTH * cell_len(character)
    return image.quantize(128, dither=Image.Dither.NONE)


def draw_cell(pen: ImageDraw.ImageDraw, x: int, y: int, character: str, style: Style) -> None:
    ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
    if style.bgcolor:
        pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), style.bgcolor.get_truecolor(MONOKAI))
    if character in BLOCKS:
        left, top, right, bottom = BLOCKS[character]
        across, down = CELL_WIDTH // 2, CELL_HEIGHT // 2
        pen.rectangle((x + left * across, y + top * down, x + right * across - 1, y + bottom * down - 1), ink)
    elif cell_len(character) == 1:  # the font has no emoji
        font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if style.bold else "DejaVuSansMono.ttf", 16)
        pen.text((x, y), character, tuple(channel * (3 if style.dim else 4) // 4 for channel in ink), font)


def main() -> None:
    pictures = {
        "tie": first_picture(awaits_one_player),
        "war": first_picture(loses_a_fine_card),
        "tactics": tactics_under_way(),
    }
    for name, picture in pictures.items():
        (IMAGES / f"{name}.png").write_bytes(draw(picture))
    photograph(asyncio.run(terminal_at_a_war())).save(IMAGES / "terminal.png", optimize=True)


if __name__ == "__main__":
    main()
