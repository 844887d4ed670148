"""Cards, stacks and piles. A face is one large rank and one large suit, which can be read on a phone."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.views.picture.beats import FACE_DOWN
from bot.views.picture.canvas import Box, Canvas, Sprite
from bot.views.picture.palette import Colour, gradient

_COURT_EMBLEMS = {"J": "♞", "Q": "♛", "K": "♚"}
_LARGE_WIDTH = 76  # a narrower card has room for its rank and suit alone
_SHADOW = 3
_EDGE = 3  # of one card in the side of a stack


def draw_card(canvas: Canvas, box: Box, card: str, *, showing: int = 0, was_down: bool = False) -> None:
    """Draw `card`. Where the next will overlap it, `showing` is the width left in sight."""
    if card == FACE_DOWN:
        sprite = _back(box.width, box.height, "" if 0 < showing < box.width - 8 else "⚜")
    else:
        sprite = _face(card, box.width, box.height, min(showing or box.width, box.width), was_down)
    canvas.paste(sprite, box.left - 1, box.top - 1)


def draw_highlight(canvas: Canvas, box: Box) -> None:
    """Mark the card that is about to be laid at `box` as one that matters."""
    rim = 4 + box.width // 50
    highlight = box.grown(rim)._replace(height=box.height + 2 * rim + _SHADOW - 1)
    canvas.panel(highlight, _radius(box.width) + rim, Colour.GOLD, Colour.BACKGROUND)


def draw_empty_slot(canvas: Canvas, box: Box, symbol: str = "") -> None:
    """Outline the place where a card would lie."""
    canvas.panel(box, _radius(box.width), Colour.SHADOW, Colour.BACKGROUND)
    canvas.panel(box.grown(-3), _radius(box.width) - 2, Colour.BACKGROUND, Colour.SHADOW)
    if symbol:
        canvas.write(symbol, box.x, box.y, box.width // 2, Colour.SHADOW, Colour.BACKGROUND)


def draw_stack(canvas: Canvas, box: Box, count: int) -> None:
    """Draw a face-down stack that is thicker the more it holds, with its size on top."""
    if not count:
        draw_empty_slot(canvas, box)
        canvas.write("0", box.x, box.y, _count_size(box), Colour.MUTED, Colour.BACKGROUND)
        return
    thickness = min((count + 4) // 6, box.height // 18)
    box = box._replace(top=box.top - thickness * _EDGE // 2)
    canvas.paste(_back(box.width, box.height, "", thickness), box.left - 1, box.top - 1)
    canvas.write(str(count), box.x, box.y, _count_size(box) * (4 if count < 100 else 3) // 4, Colour.WHITE, Colour.BLUE)


def draw_pile(canvas: Canvas, box: Box, count: int, top: str) -> None:
    """Draw a face-up pile, with its size on a tab below."""
    if not count:
        draw_empty_slot(canvas, box)
        return
    tab = Box(box.left + 2, box.bottom - 10, box.width - 4, 37)
    canvas.panel(tab, 8, Colour.SHADOW, Colour.BACKGROUND)
    canvas.write(f"×{count}", box.x, box.bottom + 14, 20, Colour.WHITE, Colour.SHADOW)
    draw_card(canvas, box, top)


def _count_size(box: Box) -> int:
    return min(box.width * 3 // 5, 46)


def _radius(width: int) -> int:
    return max(5, width // 11)


def _blank(width: int, height: int) -> tuple[Canvas, Box]:
    canvas, card = Canvas.clear(width + 2, height + 1 + _SHADOW), Box(1, 1, width, height)
    canvas.panel(Box(0, 0, *canvas.image.size), _radius(width) + 1, Colour.SHADOW, Colour.BACKGROUND)
    canvas.panel(card, _radius(width), Colour.WHITE, Colour.SHADOW)
    return canvas, card


@lru_cache(maxsize=32)
def _back(width: int, height: int, emblem: str, thickness: int = 0) -> Sprite:
    canvas, block = _blank(width, height + thickness * _EDGE)
    for depth in reversed(range(thickness)):
        canvas.panel(block._replace(height=height + depth * _EDGE + 1), _radius(width), Colour.SHADOW, Colour.WHITE)
        canvas.panel(block._replace(height=height + depth * _EDGE), _radius(width), Colour.WHITE, Colour.SHADOW)
    card = block._replace(height=height)
    field = card.grown(-2 - width // 36)
    canvas.panel(field, _radius(width) - 2, Colour.BLUE, Colour.WHITE)
    pattern = field.grown(-3)
    area = canvas.image.crop((pattern.left, pattern.top, pattern.right, pattern.bottom))
    pen = ImageDraw.Draw(area)
    for x in range(-pattern.height, pattern.width, 10):
        pen.line((x, 0, x + pattern.height, pattern.height), gradient(Colour.BLUE, Colour.WHITE)[1])
        pen.line((x + pattern.height, 0, x, pattern.height), gradient(Colour.BLUE, Colour.WHITE)[1])
    canvas.image.paste(area, (pattern.left, pattern.top))
    if emblem:
        canvas.write(emblem, card.x, card.y, min(width, height) * 3 // 5, Colour.WHITE, Colour.BLUE)
    return Sprite.of(canvas.image)


@lru_cache(maxsize=320)
def _face(card: str, width: int, height: int, showing: int, was_down: bool) -> Sprite:
    canvas, face = _blank(width, height)
    if was_down:
        # The blue of its back stays as a rim.
        canvas.panel(face.grown(-1), _radius(width) - 1, Colour.BLUE, Colour.WHITE)
        canvas.panel(face.grown(-3 - showing // 36), _radius(width) - 3, Colour.WHITE, Colour.BLUE)
    rank, suit = ("★", "🎭") if card == "JOKER" else (card[:-1], card[-1])
    colour = Colour.RED if suit in "♦♥" else Colour.BLUE if card == "JOKER" else Colour.BLACK
    if showing > height * 5 // 4:
        canvas.write(
            rank + suit,
            face.x,
            face.y,
            min(height * 3 // 4, showing * 10 // (25 if rank == "10" else 22)),
            colour,
            Colour.WHITE,
        )
    elif showing >= _LARGE_WIDTH and not was_down:
        _large_face(canvas, face, rank, suit, colour)
    else:
        size = min(height * 48 // 100, showing * (66 if rank in ("10", "★") else 84) // 100)
        x = face.left + showing // 2 + (was_down and showing < width)
        canvas.write(rank, x, face.top + height * 29 // 100, size, colour, Colour.WHITE)
        canvas.write(
            suit, x, face.top + height * 71 // 100, min(height // 2, showing * 84 // 100), colour, Colour.WHITE
        )
    return Sprite(canvas.image, _outline(width, height))


@lru_cache(maxsize=32)
def _outline(width: int, height: int) -> Image.Image:
    """All faces of one size share it, which halves their memory."""
    canvas, _ = _blank(width, height)
    return Sprite.of(canvas.image).opaque


def _large_face(canvas: Canvas, face: Box, rank: str, suit: str, colour: Colour) -> None:
    def at(across: int, down: int) -> tuple[int, int]:
        return face.left + face.width * across // 100, face.top + face.height * down // 100

    if suit == "🎭":
        canvas.write("JOKER", *at(50, 17), face.width * 26 // 100, colour, Colour.WHITE)
        canvas.write(suit, *at(50, 62), face.width * 80 // 100, colour, Colour.WHITE)
        return
    canvas.write(rank, *at(8, 22), face.width * 56 // 100, colour, Colour.WHITE, "left")
    if rank in _COURT_EMBLEMS:
        canvas.write(_COURT_EMBLEMS[rank], *at(76, 21), face.width * 38 // 100, Colour.GOLD, Colour.WHITE)
    canvas.write(suit, *at(50, 69), face.width * 80 // 100, colour, Colour.WHITE)
