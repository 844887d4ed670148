"""The last picture shows what decided the game."""

import re

import pytest
from msgspec.structs import replace

from bot.games import forfeit, play_out
from bot.views.picture import picture_of
from bot.views.picture.drawing import draw
from tests.views.picture.positions import NAMES, SPARE, TABLES, dealt, fought, hands, stops

GOALS = [(2, "", "quick"), (3, "goal=battles:9", "classic"), (2, "goal=shed", "drunkard"), (2, "", "basic")]


def shown(game):
    return picture_of(game, NAMES[: game.seats])


def won_by_a_war():
    return fought(hands("7D 3C 10H JS KC", "7S AS 2D QD 9H" + SPARE, rules="goal=wars:1"))


def test_the_deciding_war_is_shown_with_its_face_down_cards():
    picture = shown(won_by_a_war())
    assert [" ".join(place.cards) for place in picture.places] == ["7♦ 3♣ 10♥ J♠ K♣", "7♠ A♠ 2♦ Q♦ 9♥"]
    assert [(place.score, place.lit, place.starred) for place in picture.places] == [(1, True, ()), (0, False, (1,))]


@pytest.mark.parametrize("change", [{"score": 4}, {"cards": ("7♦", "4♣", "10♥", "J♠", "K♣")}])
def test_the_war_and_the_score_are_both_drawn(change):
    picture = shown(won_by_a_war())
    assert draw(replace(picture, places=(replace(picture.places[0], **change), picture.places[1]))) != draw(picture)


def test_a_war_that_did_not_decide_the_game_is_left_out():
    after_war = fought(hands("7D 3C 10H JS KC", "7S AS 2D QD 9H" + SPARE))
    assert shown(forfeit(after_war, 0)).columns == ()


@pytest.mark.parametrize("table", TABLES + GOALS)
def test_the_winner_ends_the_chart_ahead_of_everybody(table):
    games = [play_out(dealt(*table, seed=seed)) for seed in range(6)]
    for game in games:
        if (winner := game.outcome.winner) is not None:
            ends = [place.history[-1] for place in shown(game).places]
            assert ends.pop(winner) > max(ends)


@pytest.mark.parametrize("variant", ["classic", "quick", "steal"])
def test_a_game_given_up_at_the_deal_counts_no_battles(variant):
    start, *_, end = map(shown, stops(dealt(variant=variant), lambda game: forfeit(game, 0)))
    assert [place.history for place in end.places] == [(26, 0), (26, 26)]
    assert not re.search(r"Battle 0|\b0 battles", start.alt + end.alt)
