"""The picture of the table. `picture_of` gathers its facts; `drawing.draw`, which loads Pillow, makes the PNG."""

from bot.views.picture.beats import chant, repeated_war
from bot.views.picture.facts import picture_of

__all__ = ["chant", "picture_of", "repeated_war"]
