import pytest
from msgspec.structs import replace

from bot.games import LIVE_BATTLE_LIMIT, Outcome, Reason, flip, forfeit, play_out
from tests.games.playing import battle, hands

CYCLE = ("KC 4C", "7D 9D 8H")


def test_the_first_to_win_enough_wars_wins():
    game = play_out(hands("5C 9C 6C 9D 2C", "5D 2D 6D 3D AS", rules="goal=wars:2 face-down=0"))
    assert (game.outcome, game.scores) == (Outcome(0, Reason.GOAL), (2, 0))


def test_the_first_to_win_enough_battles_wins():
    game = play_out(hands("9C 2C 9D 2S", "3D 3C 3H 3S", rules="goal=battles:2"))
    assert (game.outcome, game.scores, game.battles) == (Outcome(0, Reason.GOAL), (2, 1), 3)


@pytest.mark.parametrize(
    ("ours", "theirs", "counts", "outcome"),
    [
        ("9C 8C KC 7C", "7D 8D 9D AD", (6, 2), Outcome(0, Reason.MOST_CARDS)),
        ("9C 8C KC", "7D 8D KD", (4, 2), Outcome(0, Reason.MOST_CARDS)),
        ("9C 7C", "7D 9D", (2, 2), Outcome(None, Reason.EQUAL_CARDS, (0, 1))),
    ],
)
def test_one_pass_counts_the_cards_set_aside(ours, theirs, counts, outcome):
    game = play_out(hands(ours, theirs, variant="tod-und-leben"))
    assert (game.counts, game.scores, game.outcome) == (counts, counts, outcome)


def test_a_forfeit_can_end_the_pass():
    game = flip(hands("AC", "2D 3D", "2H 3H", rules="goal=one-pass"))
    assert forfeit(game, 2).outcome == Outcome(0, Reason.MOST_CARDS)


@pytest.mark.parametrize(
    ("third", "outcome"), [("7H 7S", Outcome(1, Reason.SHED)), ("7H", Outcome(None, Reason.SHED_TOGETHER, (1, 2)))]
)
def test_when_shedding_the_first_out_wins(third, outcome):
    assert battle(hands("KC 8C", "9D", third, variant="drunkard", rules="goal=shed")).outcome == outcome


@pytest.mark.parametrize("live", [True, False])
def test_a_repeated_position_ends_the_game(live):
    game = play_out(replace(hands(*CYCLE, rules="pickup=winner-first"), live=live))
    assert game.outcome == Outcome(None, Reason.ENDLESS, (0, 1))
    assert game.battles < 50


@pytest.mark.parametrize(
    ("played", "outcome"),
    [(1, Outcome(0, Reason.BATTLE_LIMIT)), (2, Outcome(None, Reason.BATTLE_LIMIT_DRAW, (0, 1)))],
)
def test_a_live_game_ends_at_the_limit(played, outcome):
    game = play_out(replace(hands("4C 2C 9C", "2D 4D 3D"), live=True, battles=LIVE_BATTLE_LIMIT - played))
    assert (game.battles, game.outcome) == (LIVE_BATTLE_LIMIT, outcome)


def test_a_game_that_keeps_score_is_given_up_at_a_million_battles_and_not_at_a_repeat():
    game = play_out(replace(hands(*CYCLE, rules="pickup=winner-first goal=wars:1"), battles=999_900))
    assert (game.battles, game.outcome.reason) == (1_000_000, Reason.ENDLESS)
