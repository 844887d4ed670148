import pytest
from msgspec.structs import replace

from bot.cards import Card, Stack
from bot.games import (
    IllegalMove,
    Offer,
    Phase,
    Steal,
    TopChoice,
    autoplay,
    choose,
    flip,
    forfeit,
    offer,
    set_top,
    standing_choice,
    to_next_war,
    top_options,
)
from bot.games.engine.card_codes import card_of, code_of
from tests.games.playing import battle, fight, hands, shown


def table(*seats, rules=""):
    """Each seat is "stack / pile", with the pile's top card last."""
    stacks, piles = zip(*(seat.split("/") for seat in seats), strict=True)
    game = hands(*stacks, variant="steal", rules=rules)
    return replace(game, won=tuple(bytes(map(code_of, Stack.parse(pile))) for pile in piles))


def pile(game, seat):
    return shown(map(card_of, game.won[seat]))


def test_the_game_stops_only_for_a_real_choice_and_shows_the_card_to_its_owner_alone():
    assert flip(table("8C 2C /", "9D 3D / 7H")).phase is Phase.BETWEEN
    game = flip(table("7C 2C /", "9D 3D / KH 7H"))
    assert (game.phase, game.waiting_for, game.counts) == (Phase.CHOICE, (0,), (2, 4))
    assert (offer(game, 0), offer(game, 1)) == (Offer(Card.parse("7C"), 1), Offer(Card.parse("9D"), None))
    assert shown(play.up for play in game.battle.rounds[0]) == "? ?"


def test_a_steal_takes_the_whole_pile_in_order_and_the_next_card_fights():
    game = choose(flip(table("7C 2C 4C / 5S", "9D 3D / KH 7H")), 0, steal=True)
    assert pile(game, 0) == "5♠ K♥ 7♥ 7♣"
    assert game.battle.steals == (Steal(0, 1, 2, Card.parse("7C")),)
    assert shown(play.up for play in game.battle.rounds[0]) == "2♣ 9♦"


def test_a_card_may_be_played_instead():
    game = choose(flip(table("7C 2C /", "6D 3D / 7H")), 0, steal=False)
    assert (game.battle.steals, game.battle.winner, pile(game, 1)) == ((), 0, "7♥")


def test_mutual_steals_exchange_the_piles_once_both_have_chosen():
    game = flip(table("7C 2C 4C / 5S 9S", "9D 3D 4D / 7H"))
    half = choose(game, 1, steal=True)
    assert (half.step, half.battle, half.piles, half.counts) == (game.step, game.battle, game.piles, game.counts)
    done = choose(half, 0, steal=True)
    assert pile(done, 0) == "7♥ 7♣"
    assert pile(done, 1).startswith("5♠ 9♠ 9♦")


def test_the_next_card_may_steal_from_another_rival_but_not_from_the_same_one():
    game = flip(table("7C 8C 2C 2S /", "3D 3S / 7H", "4D 4S / 8H"))
    again = choose(game, 0, steal=True)
    assert (again.phase, again.step, offer(again, 0).victim) == (Phase.CHOICE, game.step + 1, 2)

    exchanged = autoplay(autoplay(flip(table("7C 9C 2C / 9S", "9D 3D 4D / 7H")), 0), 1)
    assert exchanged.phase is Phase.BETWEEN


def test_a_protected_pile_is_offered_like_any_other_and_the_steal_fails():
    game = flip(table("7C 2C /", "7D 3D / 7H"))
    assert offer(game, 0).victim == 1
    tie = choose(game, 0, steal=True)
    assert (tie.phase, pile(tie, 1), tie.battle.steals, len(tie.battle.foiled)) == (Phase.TIE, "7♥", (), 1)


def test_of_two_thieves_the_next_after_the_owner_wins_and_the_other_stays_secret_until_the_turn():
    game = flip(table("7C 2C / 8S", "3D 3S / 7H", "7S 8H 4H /"))
    game = autoplay(autoplay(game, 0), 2)
    assert (game.phase, game.battle.steals[0].thief, game.battle.foiled) == (Phase.CHOICE, 2, ())
    assert choose(game, 2, steal=False).battle.foiled == (Steal(0, 1, 1, Card.parse("7C")),)


def test_a_card_that_matches_two_piles_goes_for_the_bigger():
    assert offer(flip(table("7C 2C /", "3D / 7H", "4D / KS 7S")), 0).victim == 2


def test_a_very_last_card_cannot_steal():
    assert flip(table("7C /", "3D 4D / 7H")).phase is Phase.BETWEEN
    assert flip(table("7C / 2C", "3D 4D / 7H")).phase is Phase.CHOICE


def test_in_a_war_only_the_card_after_the_face_down_ones_can_steal():
    assert fight(flip(table("5C 7C 2C 2S /", "5D 3D 4D 4S / 7H", rules="face-down=1"))).phase is Phase.BETWEEN
    game = fight(flip(table("5C 2C 7C AC /", "5D 3D 4D 4S / 7H", rules="face-down=1")))
    assert (game.phase, game.stake) == (Phase.CHOICE, 4)
    assert autoplay(game, 0).counts == (8, 1)


def test_an_empty_stack_is_made_again_from_the_pile():
    game = battle(battle(table("2C / KC KD KH", "3D 4D 5D /")))
    assert (game.battle.winner, len(game.stacks[0]), game.piles[0].size) == (0, 2, 2)


@pytest.mark.parametrize(
    ("choice", "top"), [(TopChoice.HIGHEST, "K♣"), (TopChoice.LOWEST, "2♦"), (TopChoice.SAFEST, "9♥")]
)
def test_the_standing_choice_picks_the_top_card(choice, top):
    game = set_top(table("KC 3C /", "2D 3D / 9S 5S", "9H 3H /"), 0, choice)
    assert standing_choice(game, 0) is choice
    assert str(flip(game).piles[0].top) == top


def test_the_winner_may_name_another_new_card_until_a_choice_is_under_way():
    won = flip(table("KC 3C / AS", "2D KD 3D /"))
    assert (shown(top_options(won, 0)), top_options(won, 1)) == ("K♣ 2♦", ())
    with pytest.raises(IllegalMove):
        set_top(won, 0, Card.parse("AS"))
    named = set_top(won, 0, Card.parse("KC"))
    assert (str(named.piles[0].top), named.step) == ("K♣", won.step)

    choice = flip(named)
    assert top_options(choice, 0) == ()
    assert set_top(choice, 0, TopChoice.LOWEST).piles == choice.piles


def test_changing_your_mind_does_not_grow_the_game():
    game = flip(table("KC 3C /", "2D 3D /"))
    for choice in [*TopChoice, *top_options(game, 0)] * 5:
        game = set_top(game, 0, choice)
    assert len(game.moves) == 2


def test_a_forfeit_by_the_victim_ends_the_choice():
    game = forfeit(flip(table("7C 2C /", "3D 3S / 7H", "4H 4S /")), 1)
    assert (game.phase, game.battle.winner, game.piles[1].size) == (Phase.BETWEEN, 0, 0)


def test_to_next_war_stops_at_a_choice_unless_the_autopilot_makes_it():
    game = table("2C 7C 5C 2S /", "3D 4D 5D 4S /", "2H 2D 3H 3S / 7H")
    assert to_next_war(game).phase is Phase.CHOICE
    assert len(to_next_war(table("7C 5C 2C /", "5D 4D / 7H"), autopilot=[0]).battle.steals) == 1


def test_other_variants_have_no_top_card():
    with pytest.raises(IllegalMove, match="Steal War"):
        set_top(hands("2C", "3C"), 0, TopChoice.LOWEST)
