import random
from collections import Counter

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.games import (
    Game,
    Phase,
    Reason,
    TopChoice,
    autoplay,
    choose,
    deal,
    flip,
    forfeit,
    play_out,
    set_top,
    to_next_war,
    top_options,
    verify,
    verify_code,
)
from bot.games.engine.card_codes import SEEN
from tests.games.playing import step
from tests.games.strategies import seeded, tables

SECRETS = st.binary(min_size=16, max_size=16)


def all_cards(game):
    cards = b"".join((*game.stacks, *game.won, game.aside))
    if game.stake:
        lays = [lay for lays in game.fight.rounds for lay in lays]
        cards += b"".join(lay.down for lay in lays) + bytes(lay.up for lay in lays if lay.up and not lay.again)
    return Counter(cards.translate(SEEN))


def any_move(game, rng):
    seat = rng.choice(game.playing)
    if rng.random() < (0.06 if game.waiting_for and len(game.playing) > 2 else 0.005):
        return forfeit(game, seat)
    if game.rules.steal and rng.random() < 0.3:
        return set_top(game, seat, rng.choice([*TopChoice, *top_options(game, seat) * 2]))
    if game.phase is Phase.BETWEEN:
        return rng.choice([flip, to_next_war])(game)
    seat = rng.choice(game.waiting_for)
    return choose(game, seat, rng.random() < 0.6) if game.phase is Phase.CHOICE else autoplay(game, seat)


def check_move(before, after):
    assert all_cards(after) == all_cards(before)
    assert after.step >= before.step + (after.phase is not before.phase)
    assert bool(after.waiting_for) == (after.phase in (Phase.TIE, Phase.CHOICE))
    assert set(after.waiting_for) <= set(after.fighters) <= set(after.playing) <= set(before.playing)
    assert all(count == 0 for seat, count in enumerate(after.counts) if seat not in after.playing)
    if after.phase is Phase.BETWEEN:
        assert all(after.counts[seat] for seat in after.playing)
    if after.stake:
        assert not any(card for plays in after.battle.rounds for play in plays for card in play.down)


@seeded(120)
@given(tables(), SECRETS, st.text(max_size=8), st.integers())
def test_whatever_players_do_no_card_is_made_or_lost_and_the_game_ends_and_verifies(table, secret, cut, seed):
    game, rng = deal(*table, secret, cut), random.Random(seed)
    assert all_cards(game).total() == game.rules.cards
    for _ in range(80):
        stored = msgspec.json.encode(game)
        moved = play_out(game) if game.battles > 500 else any_move(game, rng)
        assert msgspec.json.encode(game) == stored, "a move changed the game that it was given"
        check_move(game, moved)
        game = moved
        if game.outcome:
            break
    else:
        check_move(game, game := play_out(game))
    assert set(game.outcome.drawn or [game.outcome.winner]) <= set(game.playing)
    assert game.outcome.reason is not Reason.ENDLESS or game.rules.pickup != "shuffled"
    assert verify(verify_code(game)) == replace(game, skipped=None)


@seeded(60)
@given(tables(), SECRETS)
def test_a_game_stored_at_every_step_ends_as_one_played_straight_through(table, secret):
    game = deal(*table, secret)
    straight = play_out(game)
    while not game.outcome:
        game = step(game) if game.battles < 600 else play_out(game)
        game = msgspec.json.decode(msgspec.json.encode(game), type=Game)
    assert replace(game, skipped=None) == replace(straight, skipped=None)
