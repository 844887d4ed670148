"""Pictures. The functions here gather the facts; `drawing.draw`, which loads Pillow, makes the PNG."""

from bot.views.picture.beats import chant, repeated_war
from bot.views.picture.bracket_facts import bracket_picture
from bot.views.picture.facts import picture_of
from bot.views.picture.tactics_facts import tactics_picture

__all__ = ["bracket_picture", "chant", "picture_of", "repeated_war", "tactics_picture"]
