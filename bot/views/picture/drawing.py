"""From a `Picture` to a PNG."""

from msgspec.structs import replace

from bot.chat import Picture, Scene, Standing
from bot.views.picture.battle import draw_battle
from bot.views.picture.ceremony import draw_ceremony
from bot.views.picture.chart import draw_chart
from bot.views.picture.felt import spread_felt, write_caption, write_headline
from bot.views.picture.lettering import legible
from bot.views.picture.palette import Ink, Mood, palette
from bot.views.picture.png import encode

_HEIGHTS, _TALLEST = {2: 360, 3: 400, 4: 400}, 510
_SCENES = {Scene.BATTLE: draw_battle, Scene.TIE: draw_battle, Scene.WAR: draw_ceremony, Scene.END: draw_chart}
_HEADINGS = {  # the headline's size, its ink, and the symbol on either side
    Mood.CALM: (36, Ink.PAPER, ""),
    Mood.WAR: (40, Ink.GOLD, "⚔"),
    Mood.DOUBLE_WAR: (50, Ink.GOLD, "🔥"),
    Mood.OVER: (40, Ink.GOLD, "🏆"),
}


def draw(picture: Picture) -> bytes:
    """The picture as a PNG, 600 px wide and at most 60 KB. Any thread may call it."""
    picture = _with_legible_names(picture)
    mood = _mood_of(picture)
    # One height for the whole game, so that the buttons under the picture stay where they are.
    canvas = spread_felt(mood, _HEIGHTS.get(len(picture.places), _TALLEST))
    size, ink, symbol = _HEADINGS[mood]
    winner = next((place.name for place in picture.places if place.standing is Standing.WON), "")
    is_draw = mood is Mood.OVER and not winner
    write_headline(canvas, picture.headline, winner, size, ink, "" if is_draw else symbol)
    write_caption(canvas, picture.caption, winner)
    _SCENES[picture.scene](canvas, picture)
    return encode(canvas.image, palette(mood))


def _with_legible_names(picture: Picture) -> Picture:
    places = (replace(place, name=legible(place.name) or f"Seat {n}") for n, place in enumerate(picture.places, 1))
    return replace(picture, places=tuple(places))


def _mood_of(picture: Picture) -> Mood:
    if picture.scene is Scene.END:
        return Mood.OVER
    if picture.scene is Scene.BATTLE:
        return Mood.CALM
    return Mood.DOUBLE_WAR if picture.ties > 1 else Mood.WAR
