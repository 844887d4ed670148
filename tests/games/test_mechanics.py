"""What every mechanic promises, tried through the interface alone."""

import random
import re

import pytest
from msgspec.structs import replace

from bot.games import IllegalMove, Phase, deal, declare, flip, play_out, verify, verify_code
from bot.games.engine.shuffle import secret_from
from bot.games.mechanics import MECHANICS, mechanic_of
from bot.games.notation.variants import PLAYABLE_VARIANTS
from tests.games.playing import SECRET

each_variant = pytest.mark.parametrize("rules", [v.rules for v in PLAYABLE_VARIANTS.values()], ids=PLAYABLE_VARIANTS)


def by_hand(game, seat, rng):
    """Whatever `seat` is waited for, or a flip."""
    if game.phase is Phase.CHOICE:
        mechanic = mechanic_of(game.rules)
        return mechanic.choose(game, seat, rng.choice(mechanic.choices(game, seat)))
    return declare(game, seat) if game.phase is Phase.TIE else flip(game)


def test_every_mechanic_has_a_variant_and_a_name_of_its_own():
    assert {mechanic_of(variant.rules) for variant in PLAYABLE_VARIANTS.values()} == set(MECHANICS)
    assert len({mechanic.name for mechanic in MECHANICS}) == len(MECHANICS)


@each_variant
def test_a_game_played_by_its_words_ends_and_verifies(rules):
    mechanic, game, rng = mechanic_of(rules), deal(rules, 2, secret_from(5)), random.Random(0)
    while not game.outcome:
        for seat in game.playing:
            choices, sides = mechanic.choices(game, seat), mechanic.side_choices(game, seat)
            assert bool(choices) == (game.phase is Phase.CHOICE and seat in game.waiting_for)
            assert all(re.fullmatch("[A-Za-z0-9]{1,8}", word) for word in (*choices, *sides))
            assert set(mechanic.standing_choices) <= set(sides)
            if sides:
                step, game = game.step, mechanic.side_choose(game, seat, rng.choice(sides))
                assert game.step == step
        game = by_hand(game, rng.choice(game.waiting_for or game.playing), rng)
    assert verify(verify_code(game)) == replace(game, skipped=None)


@each_variant
def test_a_word_that_is_not_on_offer_is_refused(rules):
    mechanic, game = mechanic_of(rules), deal(rules, 2, SECRET)
    for move in (mechanic.choose, mechanic.side_choose):
        with pytest.raises(IllegalMove):
            move(game, 0, "nothing")


@each_variant
def test_autopilots_move_until_a_person_is_waited_for(rules):
    mechanic, game, rng = mechanic_of(rules), deal(rules, 2, SECRET), random.Random(0)
    assert mechanic.run_autopilots(game, {0, 1}) == play_out(game)
    while not (game := mechanic.run_autopilots(game, (), bots={1})).outcome:
        assert game.waiting_for in ((), (0,))
        game = by_hand(game, 0, rng)
