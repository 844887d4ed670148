from collections import Counter

import pytest

from bot.cards import Rank, Stack
from bot.games import Rules, arrange, estimate_length, parse_rules, play_out
from bot.games.analysis.house_edge import play_hands
from bot.games.analysis.simulation import Figures, play_games
from bot.games.casino import CasinoRules
from bot.games.engine.shuffle import Shuffler, secret_from

# Each tolerance is three standard errors at the number of games played.


def test_basic_games_last_as_long_as_published():
    figures = play_games(parse_rules(variant="basic"), 2, 0, range(600))
    assert figures.mean_battles == pytest.approx(442, abs=45)
    even = sum(games for length, games in figures.lengths.items() if length % 2 == 0)
    assert even / figures.games == pytest.approx(5 / 6, abs=0.05)


def test_four_aces_beat_the_rest_as_often_as_published():
    aces = [card for card in Stack.deck() if card.rank is Rank.ACE]
    rest = [card for card in Stack.deck() if card.rank is not Rank.ACE]
    rules, wins = parse_rules("run-out=lose"), 0
    for seed in range(300):
        Shuffler(secret_from(seed, 1)).shuffle(order := bytearray(range(48)))
        wins += play_out(arrange(rules, [aces, [rest[place] for place in order]], seed)).outcome.winner == 0
    assert wins / 300 == pytest.approx(0.655, abs=0.083)


def test_the_house_keeps_about_what_is_published():
    takings = play_hands(CasinoRules(packs=1), 0, range(30_000))
    assert takings.house_edge == pytest.approx(0.0242, abs=0.018)
    assert takings.tie_bet_edge == pytest.approx(0.3529, abs=0.045)


def test_a_run_gives_the_same_figures_however_it_is_split():
    rules = parse_rules("deck=24 pickup=seat-order")
    whole = play_games(rules, 3, 5, range(30))
    assert whole == play_games(rules, 3, 5, range(11, 30)) + play_games(rules, 3, 5, range(11))
    assert whole.wins.total() + whole.draws + whole.endless == whole.games == 30
    assert whole != play_games(rules, 3, 6, range(30))


def test_percentiles_are_lengths_that_occurred():
    figures = Figures(lengths=Counter({10: 1, 20: 18, 90: 1}))
    assert [figures.percentile(percent) for percent in (5, 50, 95, 96)] == [10, 20, 20, 90]
    assert Figures(endless=3).percentile(50) is Figures(endless=3).mean_battles is None


def test_a_classic_game_is_expected_to_take_about_280_battles_and_17_wars():
    length = estimate_length(Rules(), 2)
    assert (length.battles, length.wars) == (pytest.approx(280, abs=20), pytest.approx(17, abs=1))
