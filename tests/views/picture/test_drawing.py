"""Any picture can be drawn, within the size limit, and it shows what it holds."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.cards import Stack
from bot.chat import Column, Picture, Place, Scene, Standing
from bot.games import declare, forfeit, play_out
from bot.views.picture import chant, picture_of
from bot.views.picture.drawing import draw
from tests.views.picture.positions import NAMES, TABLES, dealt, double_tie, fought, hands, stops, tie

MOST_BYTES = 60_000
CARDS = [*map(str, Stack.deck()), "JOKER"]
BUSY_NAMES = [name * 4 for name in ("Wq@&ж8Ωg", "%Яßy#Ř5ф", "§ξQэ&3Ğj", "ЩøB9?ζåЮ")] * 2
JAGGED = [tuple(13 + (9, -9)[(seat + moment) % 2] for moment in range(49)) for seat in range(8)]


def opened(png):
    image = Image.open(BytesIO(png))
    image.load()
    return image


def with_first_place(picture, **changes):
    return replace(picture, places=(replace(picture.places[0], **changes), *picture.places[1:]))


@pytest.mark.parametrize("table", TABLES)
def test_a_game_keeps_one_size_of_picture_until_its_end_and_within_the_limit(table):
    game = dealt(*table)
    games = [*islice(stops(game), 14), play_out(game), forfeit(game, 0)]
    pictures = [picture_of(game, BUSY_NAMES[: game.seats]) for game in games]
    pngs = {picture: draw(picture) for picture in pictures}
    assert max(map(len, pngs.values())) <= MOST_BYTES
    with_no_last_war = [png for picture, png in pngs.items() if not (picture.scene is Scene.END and picture.columns)]
    assert len({opened(png).size for png in with_no_last_war}) == 1


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("down", [3, 10])
def test_the_busiest_war_is_within_the_limit(seats, down):
    earlier = [Column("tie") if beat % 4 == 0 else Column(down=True) for beat in range(12 - down)]
    columns = (*earlier, *(Column(call, down=True) for call in chant(down)), Column("WAR!"))
    places = tuple(
        Place(name, 100 + seat, Standing.TO_DECLARE, "to declare", tuple((CARDS * 9)[seat * 8 :: 5][:13]), lit=True)
        for seat, name in enumerate(BUSY_NAMES[:seats])
    )
    caption = "Battle 19,876 · tied again · 104 cards at stake"
    assert len(draw(Picture("", Scene.WAR, "TRIPLE WAR!", caption, places, columns, ties=3))) <= MOST_BYTES
    for scored in (True, False):
        ended = tuple(
            replace(place, standing=Standing.OUT, note="12 wars", score=12 if scored else None, history=history)
            for place, history in zip(places, JAGGED, strict=False)
        )
        assert len(draw(Picture("", Scene.END, "A draw", caption, ended, columns))) <= MOST_BYTES


def test_the_most_jagged_chart_is_within_the_limit():
    places = tuple(Place(name, 13, note="13 cards", history=h) for name, h in zip(BUSY_NAMES, JAGGED, strict=True))
    assert len(draw(Picture("", Scene.END, "A draw", places=places))) <= MOST_BYTES


def test_each_moment_of_a_war_looks_different():
    games = [dealt(), tie(), declare(tie(), 0), declare(tie(), 1), fought(tie()), double_tie(), fought(double_tie())]
    assert len({draw(picture_of(game, NAMES[:2])) for game in games}) == len(games)


def test_every_card_can_be_told_from_every_other_without_colour():
    picture = picture_of(hands("9D 2C", "KS 3C"), NAMES[:2])

    def outline(card):
        green = opened(draw(with_first_place(picture, cards=(card,)))).convert("RGB").getchannel("G")
        return green.reduce(2).point(lambda level: 255 * (level > 140)).tobytes()

    assert len(set(map(outline, CARDS))) == len(CARDS)


@pytest.mark.parametrize("change", [{"stack": 9}, {"pile": 7}, {"pile_top": "2♣"}, {"name": "Zoe"}, {"lit": False}])
def test_each_fact_of_a_place_is_drawn(change):
    picture = picture_of(hands("KS 3C 4C", "9D 2C", variant="steal"), NAMES[:2])
    assert draw(with_first_place(picture, **change)) != draw(picture)


def test_a_picture_from_an_old_address_is_still_drawn():
    encoded = """{"alt": "", "scene": "war", "headline": "{winner} wins the war!", "caption": "Battle 1", "ties": 1,
        "columns": [{"call": "tie"}, {"call": "I declare", "down": true}, {"call": "WAR!"}],
        "places": [
            {"name": "A", "stack": 9, "standing": "won", "note": "takes 6", "cards": ["7♦", "?", "K♣"], "lit": true},
            {"name": "B", "stack": 3, "cards": ["7♠", "A♠", "2♥"], "starred": [1], "pile": 2, "pile_top": "JOKER"}]}"""
    assert opened(draw(msgspec.json.decode(encoded, type=Picture))).size == (600, 360)


def test_threads_draw_the_same_pictures_as_one():
    pictures = [picture_of(game, NAMES[:4]) for game in islice(stops(dealt(4, seed=9)), 24)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(draw, pictures)) == list(map(draw, pictures))
