import random
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.games import RulesError, parse_rules
from bot.games.analysis.simulation import play_games
from bot.games.engine.rules import Level
from bot.games.engine.shuffle import secret_from
from bot.games.mechanics.tactics.bots import hard_mix, pick_by
from bot.games.mechanics.tactics.matrix_game import solve
from tests.games.best_reply import best_reply_gain
from tests.games.test_tactics import TACTICS, dealt, picks, with_prizes


def test_rock_paper_scissors_is_even_and_played_evenly():
    value, mix = solve([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    assert (value, mix) == (pytest.approx(0), pytest.approx([1 / 3] * 3))


def test_each_sides_solution_holds_the_other_to_the_value():
    rng = random.Random(0)
    for _ in range(300):
        size, spread = rng.randint(1, 13), rng.choice([1, 20])  # A narrow spread makes many entries equal.
        gains = [[rng.randint(-spread, spread) for _ in range(size)] for _ in range(size)]
        value, mix = solve(gains)
        assert sum(mix) == pytest.approx(1)
        replies = [
            sum(share * gain for share, gain in zip(mix, column, strict=True)) for column in zip(*gains, strict=True)
        ]
        assert min(replies) == pytest.approx(value, abs=1e-7)
        assert solve([[-gain for gain in column] for column in zip(*gains, strict=True)])[0] == pytest.approx(
            -value, abs=1e-7
        )


def test_steady_picks_the_prize_just_turned_and_not_the_stake():
    game = picks(with_prizes(2, 3, 1, 4, rules="bot=steady"), "2 2")
    game = TACTICS.run_autopilots(TACTICS.declare(game, 0), (), bots={1})
    assert str(TACTICS.private_view(game, 1)) == "3♥"


def test_steady_gains_28_points_from_easy_in_the_full_game():
    figures = play_games(parse_rules("cards=13 ties=discard", "tactics"), 2, 0, range(400), [Level.STEADY, Level.EASY])
    ours, theirs = figures.mean_points(2)
    assert ours - theirs == pytest.approx(28, abs=2.5)


@pytest.mark.parametrize("ties", ["war", "discard"])
def test_the_best_reply_gains_next_to_nothing_from_hard_at_four_cards(ties):
    assert best_reply_gain(parse_rules(f"cards=4 ties={ties}", "tactics"), hard_mix) == pytest.approx(0, abs=0.02)


def test_the_best_reply_gains_six_points_from_steady_at_five_cards():
    def steady_mix(game, seat):
        return [card == pick_by(Level.STEADY, game, seat) for card in game.stacks[seat]]

    assert best_reply_gain(parse_rules("cards=5", "tactics"), steady_mix) == pytest.approx(6, abs=0.05)


def test_hard_picks_as_often_as_its_mix_says():
    game = with_prizes(4, 1, 2, 3, 5, 6, 7)
    picked = Counter(pick_by(Level.HARD, replace(game, secret=secret_from(number)), 0) for number in range(1000))
    assert len(picked) > 1
    assert [picked[card] / 1000 for card in range(1, 8)] == pytest.approx(hard_mix(game, 0), abs=0.05)


def test_the_bots_pick_is_the_same_before_and_after_the_persons():
    game = dealt()
    first = TACTICS.choose(TACTICS.run_autopilots(game, (), bots={1}), 0, "4")
    second = TACTICS.autoplay(TACTICS.choose(game, 0, "4"), 1, bot=True)
    assert TACTICS.public_view(first) == TACTICS.public_view(second)


def test_hard_plays_two_seats_only():
    with pytest.raises(RulesError, match="two seats only"):
        TACTICS.bot_choice(dealt(seats=3), 0)
