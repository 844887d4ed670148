import msgspec
import pytest

from bot.games import (
    IllegalMove,
    Outcome,
    Phase,
    Reason,
    Rules,
    TooLong,
    deal,
    declare,
    flip,
    forfeit,
    parse_rules,
    play_out,
    to_next_war,
)
from bot.games.engine.card_codes import card_of
from bot.games.engine.shuffle import secret_from
from tests.games.playing import SECRET, battle, fight, hands, shown, step


@pytest.mark.parametrize(("seats", "each"), [(2, 26), (3, 17), (4, 13), (8, 6)])
def test_the_deck_is_dealt_evenly(seats, each):
    game = deal(Rules(), seats, SECRET)
    assert (game.counts, game.battles, game.battle) == ((each,) * seats, 0, None)


def test_split_jokers_go_one_to_each_player():
    for number in range(20):
        game = deal(parse_rules("jokers=split"), 2, secret_from(0, number))
        assert [shown(map(card_of, stack)).count("JOKER") for stack in game.stacks] == [1, 1]


def test_a_secret_that_could_be_guessed_is_refused():
    with pytest.raises(ValueError, match="16 bytes"):
        deal(Rules(), 2, b"short")


def test_a_game_does_not_print_its_secret():
    assert repr(deal(Rules(), 2, SECRET)) == "<Game between, battle 0, cards (26, 26)>"


@pytest.mark.parametrize(
    ("rules", "cards", "winner"),
    [
        ("", "AS KS", 0),
        ("", "AS JOKER", 1),
        ("ace=low", "AS 2S", 1),
        ("low-wins", "3S 2S", 1),
        ("low-wins ace=low", "AS 2S", 0),
        ("low-beats-ace", "AS 2S", 1),
        ("low-beats-ace", "KS 2S", 0),
        ("low-beats-ace deck=36", "AS 6S", 1),
        ("low-beats-ace", "AS 2S 3S", 2),
        ("low-beats-ace", "AS AD 2S", 2),
        ("threes-beat-faces", "KS 3S", 1),
        ("threes-beat-faces", "AS 3S", 0),
        ("threes-beat-faces", "JS 3S 5S", 2),
        ("fours-beat-aces", "AS 4S", 1),
        ("fours-beat-aces", "KS 4S", 0),
    ],
)
def test_who_wins_a_battle(rules, cards, winner):
    assert flip(hands(*cards.split(), rules=rules)).battle.winner == winner


@pytest.mark.parametrize(
    ("pickup", "order"),
    [("seat-order", "5♣ 9♣ 2♣ 5♦ 3♦ K♦"), ("winner-first", "5♦ 3♦ K♦ 5♣ 9♣ 2♣"), ("high-first", "K♦ 9♣ 5♣ 5♦ 3♦ 2♣")],
)
def test_won_cards_go_under_in_the_order_of_the_pickup(pickup, order):
    game = battle(hands("5C 9C 2C AC", "5D 3D KD AD", rules=f"face-down=1 pickup={pickup}"))
    assert shown(map(card_of, game.stacks[1])) == f"A♦ {order}"


def test_a_war_waits_for_every_declaration_and_hides_its_cards_until_it_is_won():
    tie = flip(hands("5C AC 9C 2C 3C 4C", "5D KD 9D 2D 7D 4D", rules="face-down=1"))
    assert (tie.phase, tie.waiting_for, tie.stake, tie.step) == (Phase.TIE, (0, 1), 2, 1)
    half = declare(tie, 1)
    assert (half.waiting_for, half.step) == ((0,), 1)

    double = declare(half, 0)
    assert (double.phase, double.waiting_for, double.stake, double.step) == (Phase.TIE, (0, 1), 6, 2)
    assert [shown(play.down) for play in double.battle.rounds[1]] == ["?", "?"]
    assert double.last_war is None

    won = fight(double)
    assert [shown(play.down) for play in won.battle.rounds[1]] == ["A♣", "K♦"]
    assert (won.battle.winner, won.battle.taken, won.counts, won.stake) == (1, 10, (1, 11), 0)
    assert (won.battles, won.wars, won.wars_won, won.biggest_wars, won.lowest) == (1, 1, (0, 1), (0, 10), (1, 6))
    assert flip(won).last_war == won.battle


def test_moves_out_of_turn_are_refused():
    start = hands("5C 2C 3C", "5D 4D 6D")
    tie = flip(start)
    over = play_out(tie)
    for move in (
        lambda: declare(start, 0),
        lambda: flip(tie),
        lambda: to_next_war(tie),
        lambda: declare(tie, 2),
        lambda: declare(declare(tie, 0), 0),
        lambda: forfeit(tie, -1),
        lambda: flip(over),
        lambda: forfeit(over, 0),
        lambda: play_out(over),
    ):
        with pytest.raises(IllegalMove):
            move()


def test_to_next_war_tells_what_it_skipped_until_the_step_moves_on():
    tie = to_next_war(hands("AC KC QC 5C 2C 3C", "2D 3D 4D 5D 6D 7D"))
    assert (tie.battles, tie.skipped.battles, tie.skipped.counts) == (4, 3, (6, 6))
    assert declare(tie, 0).skipped == tie.skipped
    assert fight(tie).skipped is None


def test_at_most_is_exact():
    game = deal(Rules(), 2, SECRET)
    length = play_out(game).battles
    assert play_out(game, at_most=length) == play_out(game)
    with pytest.raises(TooLong):
        play_out(game, at_most=length - 1)
    with pytest.raises(TooLong):
        to_next_war(hands("AC KC 5C", "2D 3D 5D"), at_most=2)


def test_a_forfeit_by_the_last_rival_ends_the_game():
    game = forfeit(flip(hands("5C 2C", "5D 3D")), 1)
    assert (game.outcome, game.counts, game.forfeited, game.step) == (Outcome(0, Reason.FORFEIT), (1, 0), (1,), 2)


def test_a_forfeit_by_the_last_to_declare_starts_the_war_and_leaves_its_card_in_the_stake():
    tie = flip(hands("5C AC", "5D 3D", "2H 4H", rules="face-down=0"))
    assert forfeit(tie, 1).step == tie.step
    game = forfeit(declare(declare(tie, 0), 2), 1)
    assert (game.battle.winner, game.counts) == (0, (5, 0, 0))


def test_the_only_fighter_left_after_a_forfeit_takes_the_stake():
    game = forfeit(flip(hands("5C 2C", "5D 3D", "2H 4H", rules="fighters=tied")), 1)
    assert (game.phase, game.playing, game.counts) == (Phase.BETWEEN, (0, 2), (4, 0, 1))


def test_the_history_is_true_and_bounded():
    game, counts = deal(parse_rules("packs=2"), 2, SECRET), {0: (52, 52)}
    while game.battles < 300:
        game = battle(game)
        counts[game.battles] = game.counts
        assert len(game.history) <= 49
    assert len(game.history) >= 25
    assert (game.history[0].battle, game.history[-1].battle) == (0, 300)
    assert all(sample.counts == counts[sample.battle] for sample in game.history)
    assert game.lowest == tuple(map(min, zip(*counts.values(), strict=True)))


def test_a_game_at_battle_200_is_small():
    deals = (deal(Rules(), 2, secret_from(1, number)) for number in range(20))
    game = next(game for game in deals if play_out(game).battles > 200)
    while game.battles < 200:
        game = step(game)
    assert len(msgspec.json.encode(game)) <= 700
