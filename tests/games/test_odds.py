import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.games import Phase, Rules, choose, deal, flip, forfeit, odds, parse_rules, play_out
from bot.games.engine.card_codes import JOKER, UNSEEN
from bot.games.engine.shuffle import secret_from
from bot.games.mechanics import mechanic_of
from tests.games.playing import SECRET, battle, hands, step
from tests.games.strategies import seeded, tables


def twin(game, rng):
    """The same game to anybody at the table, but with another secret, and every hidden card somewhere else."""
    fight = game.fight and replace(game.fight, rounds=[[replace(lay) for lay in lays] for lays in game.fight.rounds])
    lays = [lay for lays in fight.rounds for lay in lays] if game.fighters else []
    hidden = [
        [*b"".join(lay.down for lay in lays if lay.seat == seat), *stack] for seat, stack in enumerate(game.stacks)
    ]
    hidden.append(list(game.aside))

    def loose(card):
        return card & UNSEEN and not (game.rules.jokers == "split" and card == JOKER | UNSEEN)

    pool = [card for cards in hidden for card in cards if loose(card)]
    rng.shuffle(pool)
    hidden = [[pool.pop() if loose(card) else card for card in rng.sample(cards, len(cards))] for cards in hidden]
    for lay in lays:
        lay.down = bytes(hidden[lay.seat].pop() for _ in lay.down)
    *stacks, aside = map(bytes, hidden)
    return replace(game, secret=rng.randbytes(16), drawn=7, stacks=tuple(stacks), aside=aside, fight=fight)


def imagined(game):
    """How three of the games that the odds would play turn out."""
    games = islice(mechanic_of(game.rules).imagine(game, 0), 3)
    return [(end.outcome, end.battles) for end in (play_out(other) for other, _ in games)]


@seeded(40)
@given(tables(), st.integers(0, 40), st.integers())
def test_the_games_played_for_the_odds_depend_on_nothing_hidden(table, steps, seed):
    game = deal(*table, secret_from(seed))
    while not step(game).outcome and (game.step < steps or (seed % 2 and not game.waiting_for and game.step < 99)):
        game = step(game)
    assert imagined(game) == imagined(twin(game, random.Random(seed)))


def test_the_odds_are_the_same_whatever_the_secret_and_the_unseen_order():
    game = battle(battle(deal(parse_rules("goal=battles:3"), 3, SECRET)))
    other = twin(game, random.Random(1))
    assert other.stacks != game.stacks
    assert odds(game) == odds(other)


def test_the_odds_do_not_tell_who_can_steal_or_what_they_answered():
    def pauses():
        for number in range(50):
            game = deal(parse_rules(variant="steal"), 3, secret_from(2, number))
            while not game.outcome:
                yield (game := step(game))

    game = next(game for game in pauses() if game.phase is Phase.CHOICE and len(game.waiting_for) > 1)
    for steal in (True, False):
        assert imagined(choose(game, game.waiting_for[0], steal)) == imagined(game)


def test_a_fresh_classic_deal_is_even_to_within_three_points():
    chances = odds(deal(Rules(), 2, SECRET))
    assert chances.margin <= 0.03
    assert chances.wins[0] == pytest.approx(0.5, abs=chances.margin)
    assert sum(chances.wins) + chances.draw == pytest.approx(1)


def test_cards_that_have_been_shown_stay_with_their_owner():
    game = flip(flip(hands("AC 2C", "3D 4D", rules="goal=battles:2")))
    # Seat 0 holds A and 3 against 4 and 2, and the next battle decides: only 3 against 4 loses it.
    chances = odds(game)
    assert chances.wins[0] == pytest.approx(0.75, abs=chances.margin)


def test_a_seat_that_forfeited_has_no_chance_and_a_finished_game_is_certain():
    game = forfeit(deal(parse_rules("goal=battles:1"), 3, SECRET), 1)
    assert odds(game).wins[1] == 0
    assert odds(forfeit(game, 0)).wins == (0, 0, 1)
