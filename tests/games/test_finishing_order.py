from bot.games import deal, flip, forfeit, parse_rules, play_out, verify, verify_code
from bot.games.engine.finishing_order import places
from tests.games.playing import SECRET, hands


def test_whoever_lasts_longer_comes_higher_and_those_out_together_share_a_place():
    assert places(play_out(hands("3C 3D", "2C", "AC AD AH", "4C"))) == {2: 1, 0: 2, 1: 3, 3: 3}


def test_a_forfeit_is_placed_by_when_it_came():
    game = forfeit(flip(hands("3C 3D", "2C", "AC AD AH", "4C 4D")), 3)
    assert list(places(play_out(game))) == [2, 0, 3, 1]


def test_those_still_in_are_placed_by_score_and_then_by_cards():
    game = play_out(hands("2C 2D 2H 2S 3S", "AC 3D AD", "3C KC 4C", "4D 4H 5S 5D", rules="goal=battles:2"))
    assert list(places(game)) == [1, 2, 0, 3]


def test_a_replayed_game_has_the_same_order():
    game = play_out(forfeit(flip(deal(parse_rules(), 4, SECRET)), 1))
    assert places(verify(verify_code(game))) == places(game)
    assert sorted(places(game).values()) == [1, 2, 3, 4]
