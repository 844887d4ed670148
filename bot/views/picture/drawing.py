"""From a `Picture` to a PNG."""

from msgspec.structs import replace

from bot.chat import Picture, Scene, Standing
from bot.views.language import ENGLISH, speaking
from bot.views.messages import Message
from bot.views.picture.background import new_background
from bot.views.picture.battle import draw_battle
from bot.views.picture.bracket import bracket_height, draw_bracket
from bot.views.picture.end import draw_end, end_height
from bot.views.picture.heading import write_caption, write_headline
from bot.views.picture.layout import table_height
from bot.views.picture.palette import Colour, Theme, palette
from bot.views.picture.png import encode
from bot.views.picture.tactics import draw_tactics, tactics_height
from bot.views.picture.typesetting import can_draw, drawable_name
from bot.views.picture.war import draw_war
from bot.views.picture.words import in_english, words_of

# Translators: in a picture, in place of a name that no font can draw.
_SEAT = Message("Seat {number}")
_SCENES = {
    Scene.BATTLE: draw_battle,
    Scene.TIE: draw_battle,
    Scene.WAR: draw_war,
    Scene.END: draw_end,
    Scene.BRACKET: draw_bracket,
}
_HEADINGS = {  # the headline's size, its colour, and the symbol on either side
    Theme.BATTLE: (36, Colour.WHITE, ""),
    Theme.WAR: (40, Colour.GOLD, "⚔"),
    Theme.DOUBLE_WAR: (50, Colour.GOLD, "🔥"),
    Theme.END: (40, Colour.GOLD, "🏆"),
}


def draw(picture: Picture) -> bytes:
    """The picture as a PNG, 600 px wide and at most 60 KB. Any thread may call it."""
    if picture.english and not all(map(can_draw, words_of(picture))):
        picture = in_english(picture)
    with speaking(picture.language):
        return _png(_with_drawable_names(picture))


def _png(picture: Picture) -> bytes:
    theme = _theme_of(picture)
    canvas = new_background(theme, _height_of(picture))
    size, colour, symbol = _HEADINGS[theme]
    winner = next((place.name for place in picture.places if place.standing is Standing.WON), "")
    is_draw = theme is Theme.END and not winner
    write_headline(canvas, picture.headline, winner, size, colour, "" if is_draw else symbol)
    write_caption(canvas, picture.caption, winner)
    (draw_tactics if picture.prizes else _SCENES[picture.scene])(canvas, picture)
    return encode(canvas.image, palette(theme))


def _height_of(picture: Picture) -> int:
    if picture.prizes:
        return tactics_height(len(picture.places))
    if picture.scene is Scene.BRACKET:
        return bracket_height(len(picture.rounds))
    return end_height(picture) if picture.scene is Scene.END else table_height(len(picture.places))


def _with_drawable_names(picture: Picture) -> Picture:
    places = (
        replace(place, name=drawable_name(place.name) or _seat_name(number))
        for number, place in enumerate(picture.places, 1)
    )
    return replace(picture, places=tuple(places))


def _seat_name(number: int) -> str:
    if can_draw(name := _SEAT.text(number=number)):
        return name
    with speaking(ENGLISH):
        return _SEAT.text(number=number)


def _theme_of(picture: Picture) -> Theme:
    if picture.scene is Scene.BRACKET:
        return Theme.BATTLE if picture.rounds[-1][0].winner is None else Theme.END
    if picture.scene is Scene.END:
        return Theme.END
    if picture.scene is Scene.BATTLE:
        return Theme.BATTLE
    return Theme.DOUBLE_WAR if picture.ties > 1 else Theme.WAR
