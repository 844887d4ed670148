"""The picture of a tournament's bracket."""

import pytest

from bot.chat import Standing
from bot.views.picture import bracket_picture
from bot.views.picture.drawing import draw
from tests.views.picture.positions import NAMES, brackets
from tests.views.picture.test_drawing import BUSY_NAMES, MOST_BYTES, opened


def pictures(players, names=NAMES):
    return [bracket_picture(tournament, (names * 4)[:players]) for tournament in brackets(players)]


def test_it_shows_the_bye_the_live_match_and_at_last_the_champion():
    start, final, end = pictures(3)
    assert sorted((len(pairing.sides), pairing.live) for pairing in start.rounds[0]) == [(1, False), (2, True)]
    assert (start.headline, final.headline) == ("Semi-finals", "Final")
    champion = end.places[end.rounds[-1][0].winner]
    assert [place.standing for place in end.places if place is not champion] == [Standing.OUT] * 2
    assert (champion.standing, end.alt) == (
        Standing.WON,
        f"A bracket: {champion.name} is the champion! Tournament of 3.",
    )


@pytest.mark.parametrize("players", [3, 4, 5, 8, 9, 16, 17, 32])
def test_each_result_changes_the_picture_which_stays_within_the_limit(players):
    pngs = [draw(picture) for picture in pictures(players, BUSY_NAMES)]
    assert len(set(pngs)) == players
    assert max(map(len, pngs)) <= MOST_BYTES
    assert {opened(png).width for png in pngs} == {600}
