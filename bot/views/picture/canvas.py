"""A surface of palette indexes, and the sprites that are pasted on it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.views.picture.palette import CLEAR, Colour, coverage_table
from bot.views.picture.typesetting import line_height, pieces_of, rendered, width_of

Align = Literal["left", "centre", "right"]

_IS_OPAQUE = [255 * (index != CLEAR) for index in range(256)]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> "Box":
        return cls(x - width // 2, y - height // 2, width, height)

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def x(self) -> int:
        return self.left + self.width // 2

    @property
    def y(self) -> int:
        return self.top + self.height // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Sprite(NamedTuple):
    indexes: Image.Image
    opaque: Image.Image

    @classmethod
    def of(cls, indexes: Image.Image) -> "Sprite":
        return cls(indexes, indexes.point(_IS_OPAQUE, "1"))


class Canvas:
    """Each stroke names the colour that it goes `on`, into which its edge is blended."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def clear(cls, width: int, height: int) -> "Canvas":
        return cls(Image.new("L", (width, height), CLEAR))

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        self.image.paste(sprite.indexes, (left, top), sprite.opaque)

    def panel(self, box: Box, radius: int, colour: Colour, on: Colour) -> None:
        self.paste(_panel(box.width, box.height, radius, colour, on), box.left, box.top)

    def write(self, text: str, x: int, y: int, size: int, colour: Colour, on: Colour, align: Align = "centre") -> None:
        """Glyph by glyph: they recur where whole lines do not, and Pillow is slow to set a line."""
        width = width_of(text, size)
        left, top = x - {"left": 0, "centre": width // 2, "right": width}[align], y - line_height(size) // 2
        for piece, font in pieces_of(text):
            sprite = _piece(piece, font, size, colour, on)
            self.paste(sprite, left, top)
            left += sprite.indexes.width


def _coloured(coverage: Image.Image, colour: Colour, on: Colour) -> Sprite:
    return Sprite.of(coverage.point(coverage_table(colour, on)))


@lru_cache(maxsize=1536)
def _piece(piece: str, font: str | None, size: int, colour: Colour, on: Colour) -> Sprite:
    return _coloured(rendered(piece, font, size), colour, on)


@lru_cache(maxsize=96)
def _panel(width: int, height: int, radius: int, colour: Colour, on: Colour) -> Sprite:
    large = Image.new("L", (4 * width, 4 * height))  # and then reduced, which smooths the corners
    ImageDraw.Draw(large).rounded_rectangle((0, 0, large.width - 1, large.height - 1), 4 * radius, 255)
    return _coloured(large.reduce(4), colour, on)
