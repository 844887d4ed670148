"""The picture of Tactics shows the public facts, and nothing of a pending pick."""

from itertools import islice

import pytest
from msgspec.structs import replace

from bot.chat import Scene, Standing
from bot.games import Phase, forfeit, tactics_view
from bot.games.mechanics import mechanic_of
from bot.views.picture import tactics_picture
from bot.views.picture.drawing import draw
from tests.views.picture.positions import NAMES, dealt, fought, stops
from tests.views.picture.test_drawing import BUSY_NAMES, MOST_BYTES, opened, with_first_place

TABLES = [(2, ""), (2, "cards=3"), (3, "cards=10 ties=discard"), (4, "cards=13")]


def tactics(seats=2, rules=""):
    return dealt(seats, rules, "tactics")


def shown(game):
    return tactics_picture(game, NAMES[: game.seats])


def picked(game, *cards):
    for seat, card in enumerate(cards):
        game = mechanic_of(game.rules).choose(game, seat, card)
    return game


def test_it_shows_the_prizes_points_hands_last_cards_and_who_has_picked():
    first = tactics_view(tactics()).prize
    game = picked(picked(tactics(), "3", "A"), "7")
    picture, second = shown(game), tactics_view(game).prize
    assert (picture.prizes.turned, set(picture.prizes.left)) == (second, set(range(1, 8)) - {first, second})
    assert [(place.score, place.cards, place.lit, place.note) for place in picture.places] == [
        (first, ("3♠",), True, "picked"),
        (0, ("A♥",), False, "to pick"),
    ]
    assert picture.places[0].hand == ("A♠", "2♠", "", "4♠", "5♠", "6♠", "7♠")
    assert "last played Three of Spades, holds A 2 4 5 6 7." in picture.alt


def test_a_tie_has_the_shout_and_its_stake_carries_over():
    tie = picked(tactics(3), "5", "2", "5")
    assert (shown(tie).scene, shown(tie).headline) == (Scene.TIE, "THIS MEANS WAR!")
    assert [place.standing for place in shown(tie).places] == [
        Standing.TO_DECLARE,
        Standing.PLAYING,
        Standing.TO_DECLARE,
    ]
    war = fought(tie)
    assert shown(war).headline == f"{tactics_view(tie).prize + tactics_view(war).prize} points at stake"
    assert shown(picked(war, "7", "7", "A")).headline == "DOUBLE WAR!"


def test_the_end_shows_every_battle_and_who_took_it():
    game = picked(picked(tactics(rules="cards=3"), "3", "A"), "A", "2")
    picture = shown(game)
    first, second, third = picture.prizes.played
    assert [(place.cards, place.starred, place.score) for place in picture.places] == [
        (("3♠", "A♠", "2♠"), (0,), first),
        (("A♥", "2♥", "3♥"), (1, 2), second + third),
    ]


@pytest.mark.parametrize("table", TABLES)
def test_nothing_depends_on_a_pending_pick(table):
    moments = [game for game in stops(tactics(*table)) if game.phase is Phase.CHOICE and len(game.waiting_for) > 1]
    assert moments
    for game in moments:
        mechanic, seat = mechanic_of(game.rules), game.waiting_for[-1]
        assert len({shown(mechanic.choose(game, seat, card)) for card in mechanic.choices(game, seat)}) == 1


def test_nothing_depends_on_the_order_of_the_prizes_to_come():
    game = tactics()
    prizes = game.tactics.prizes
    assert shown(replace(game, tactics=replace(game.tactics, prizes=prizes[:1] + prizes[:0:-1]))) == shown(game)


@pytest.mark.parametrize("table", TABLES)
def test_a_game_keeps_one_size_of_picture_within_the_limit(table):
    games = list(stops(tactics(*table)))
    moments = [*islice(games, 0, None, 3), games[-1], forfeit(games[0], 0), *stops(forfeit(games[-2], 1))]
    pngs = [draw(tactics_picture(game, BUSY_NAMES[: game.seats])) for game in moments]
    assert max(map(len, pngs)) <= MOST_BYTES
    assert len({opened(png).size for png in pngs}) == 1


@pytest.mark.parametrize("change", [{"score": 9}, {"hand": ("A♠",)}, {"cards": ("2♠",)}, {"lit": False}, {"note": "x"}])
def test_each_fact_of_a_place_is_drawn(change):
    picture = shown(picked(tactics(), "3", "A"))
    assert draw(with_first_place(picture, **change)) != draw(picture)
