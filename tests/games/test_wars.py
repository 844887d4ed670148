import pytest

from bot.games import Outcome, Phase, Reason, flip
from tests.games.playing import battle, fight, hands, shown


def downs(game):
    return [len(play.down) for play in game.battle.rounds[1]]


def test_a_last_card_stands_for_every_round():
    game = battle(hands("8C 2C JC 3C 4C", "8D JD", rules="face-down=1"))
    assert (game.outcome, game.counts) == (Outcome(1, Reason.ALL_CARDS), (0, 7))
    plays = [plays[1] for plays in game.battle.rounds[1:]]
    assert [(str(play.up), play.stands, play.again) for play in plays] == [("J♦", True, False), ("J♦", True, True)]


def test_a_tying_card_that_was_the_last_stands():
    assert battle(hands("8C 2C 3C 4C 5C 6C", "8D")).counts == (1, 6)


def test_last_cards_that_tie_are_a_draw():
    game = battle(hands("8C 2C JC", "8D JD"))
    assert (game.outcome, game.counts, game.stake) == (Outcome(None, Reason.LAST_CARDS_TIED, (0, 1)), (0, 0), 5)


def test_the_stake_is_dealt_round_tied_last_cards_while_others_hold_cards():
    game = flip(hands("8C", "8D", "2H 3H"))
    assert (game.phase, game.counts, game.battle.returned) == (Phase.BETWEEN, (2, 1, 1), True)


@pytest.mark.parametrize(
    ("rules", "ours", "theirs", "outcome"),
    [
        ("run-out=lose", "8C 2C 3C 4C 5C", "8D AD AH AS", Outcome(0, Reason.RAN_OUT)),
        ("run-out=lose", "8C AC", "8D 2D 3D", Outcome(1, Reason.RAN_OUT)),
        ("run-out=lose", "8C AC", "8D 2D", Outcome(None, Reason.RAN_OUT_TOGETHER, (0, 1))),
        ("run-out=shorten", "8C 2C 3C AC AS", "8D 2D 4D", None),
        ("run-out=shorten", "8C 2C", "8D", Outcome(0, Reason.RAN_OUT)),
        ("run-out=shorten", "8C", "8D", Outcome(None, Reason.RAN_OUT_TOGETHER, (0, 1))),
        ("run-out=draw", "8C 2C 3C 4C 5C", "8D AD", Outcome(None, Reason.RAN_OUT_DRAW, (0, 1))),
    ],
)
def test_running_out_in_a_war(rules, ours, theirs, outcome):
    assert battle(hands(ours, theirs, rules=rules)).outcome == outcome


def test_a_shortened_war_is_as_long_as_the_shortest_stack():
    game = battle(hands("8C 2C 3C AC AS", "8D 2D 4D", rules="run-out=shorten"))
    assert (downs(game), game.counts) == ([1, 1], (2, 6))


def test_a_short_player_drops_out_and_leaves_their_cards_in_the_stake():
    game = fight(flip(hands("8C 2C 9C 2S 3S 4S", "8D 2D 9D 2H KD 4D", "3H AH", rules="run-out=lose face-down=1")))
    assert (game.phase, game.playing, game.battle.dropped, game.stake) == (Phase.TIE, (0, 1), (2,), 8)
    assert fight(game).counts == (1, 13, 0)


@pytest.mark.parametrize(("fighters", "waiting", "winner"), [("all", (0, 1, 2), 2), ("tied", (0, 1), 1)])
def test_who_fights(fighters, waiting, winner):
    tie = flip(hands("8C 2C", "8D 3D", "4H AH", rules=f"face-down=0 fighters={fighters}"))
    assert (tie.waiting_for, tie.battle.tied, fight(tie).battle.winner) == (waiting, (0, 1), winner)


@pytest.mark.parametrize(("tied", "down"), [("2C", 1), ("7C", 6), ("10C", 9), ("KC", 9), ("AC", 10), ("JOKER", 10)])
def test_in_razboi_the_tied_rank_is_the_number_laid(tied, down):
    assert downs(battle(hands(f"{tied}{' 3C' * 12}", f"{tied}{' 4C' * 12}", variant="razboi"))) == [down, down]


def test_the_auto_war_card_forces_a_war_among_everyone_but_only_at_the_start():
    tie = flip(hands("2C 2D", "AD 3D", "4H 9H", rules="auto-war=2 face-down=0 fighters=tied"))
    assert (tie.waiting_for, tie.battle.forced, tie.wars) == ((0, 1, 2), True, 1)
    assert fight(tie).battle.winner == 2


@pytest.mark.parametrize(
    ("loser", "winner", "upset"), [("6C", "5D", True), ("6C", "6D", False), ("5C", "6D", False), ("5C", "5D", False)]
)
def test_the_underdog_wins_with_the_only_face_down_card_of_its_rank(loser, winner, upset):
    war = battle(hands(f"8C {loser} 2C", f"8D {winner} AD", rules="underdog=6 face-down=1")).battle
    assert (war.winner, war.underdog) == (0 if upset else 1, upset)
    assert shown(play.up for play in war.rounds[1]) == "2♣ A♦"
