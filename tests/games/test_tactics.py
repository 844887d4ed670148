import random
from itertools import islice

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.cards import Card
from bot.games import (
    CodeError,
    Game,
    IllegalMove,
    Length,
    Outcome,
    Phase,
    Reason,
    RulesError,
    TooLong,
    autoplay,
    choose,
    deal,
    declare,
    estimate_length,
    flip,
    forfeit,
    odds,
    offer,
    parse_rules,
    play_out,
    rule_words,
    suggest_rules,
    verify,
    verify_code,
)
from bot.games.engine.shuffle import Shuffler, secret_from
from bot.games.mechanics import mechanic_of
from tests.games.playing import SECRET, fight, shown
from tests.games.strategies import seeded
from tests.games.test_verify_codes import sealed

TACTICS = mechanic_of(parse_rules(variant="tactics"))
TABLES = st.tuples(st.integers(3, 13), st.sampled_from(["war", "discard"]), st.integers(2, 4), st.integers())


def dealt(rules="", seats=2, secret=SECRET):
    return deal(parse_rules(rules, "tactics"), seats, secret)


def with_prizes(*prizes, rules="", seats=2):
    game = dealt(f"cards={len(prizes)} {rules}", seats)
    return replace(game, tactics=replace(game.tactics, prizes=bytes(prizes), stake=prizes[0]))


def picks(game, *battles):
    """Each battle is a word for each seat still in. A tie before one is declared."""
    for words in battles:
        game = fight(game) if game.phase is Phase.TIE else game
        for seat, word in zip(game.playing, words.split(), strict=True):
            game = TACTICS.choose(game, seat, word)
    return game


def any_move(game, rng):
    seat = rng.choice(game.waiting_for)
    if rng.random() < 0.03:
        return forfeit(game, rng.choice(game.playing))
    if game.phase is Phase.TIE or rng.random() < 0.3:
        return autoplay(game, seat)
    return TACTICS.choose(game, seat, rng.choice(TACTICS.choices(game, seat)))


def test_the_deal_gives_everybody_the_same_cards_and_turns_the_first_prize():
    prizes = bytearray(range(1, 8))
    Shuffler(SECRET).shuffle(prizes)
    game = dealt()
    view = TACTICS.public_view(game)
    assert (game.phase, game.battles, game.waiting_for) == (Phase.CHOICE, 1, (0, 1))
    assert list(map(shown, view.hands)) == ["A♠ 2♠ 3♠ 4♠ 5♠ 6♠ 7♠", "A♥ 2♥ 3♥ 4♥ 5♥ 6♥ 7♥"]
    assert (view.prize, view.stake, view.prizes_left) == (prizes[0], prizes[0], tuple(sorted(prizes[1:])))
    assert TACTICS.choices(dealt("cards=13"), 0) == ("A", *map(str, range(2, 11)), "J", "Q", "K")


def test_the_highest_pick_takes_the_prize_and_the_last_card_plays_itself():
    game = picks(with_prizes(3, 1, 2), "2 A")
    view = TACTICS.public_view(game)
    assert (shown(view.last_battle.cards), view.last_battle.taker, view.points) == ("2♠ A♥", 0, (3, 0))
    assert (game.step, game.battles, view.prize, view.takers) == (1, 2, 1, (None, None, 0))
    game = picks(game, "A 3")
    assert (game.outcome, game.scores, game.battles) == (Outcome(0, Reason.MOST_POINTS), (5, 1), 3)


def test_a_tie_is_declared_by_the_tied_and_then_everybody_picks_for_both_prizes():
    tie = picks(with_prizes(4, 2, 1, 3, seats=3), "3 3 A")
    assert (tie.phase, tie.waiting_for, TACTICS.public_view(tie).prize) == (Phase.TIE, (0, 1), 4)
    assert declare(tie, 0).step == tie.step
    war = fight(tie)
    assert (war.step, war.waiting_for, TACTICS.public_view(war).stake) == (tie.step + 1, (0, 1, 2), 6)
    won = picks(war, "2 2 2", "A A 4")
    assert (won.wars, won.wars_won, won.scores) == (1, (0, 0, 1), (0, 0, 7))
    assert TACTICS.public_view(won).takers == (2, 2, None, 2)


def test_a_tie_on_the_last_prize_is_not_declared_and_its_stake_goes_to_nobody():
    game = fight(picks(with_prizes(1, 2, 3), "A A", "2 2"))
    view = TACTICS.public_view(game)
    assert (game.outcome, game.scores) == (Outcome(None, Reason.EQUAL_POINTS, (0, 1)), (0, 0))
    assert (view.last_battle.stake, view.last_battle.war, view.stake, view.takers) == (6, False, 0, (None,) * 3)


def test_a_discarded_prize_goes_to_nobody():
    game = picks(with_prizes(3, 1, 2, rules="ties=discard"), "3 3")
    assert (game.phase, game.wars, TACTICS.public_view(game).stake) == (Phase.CHOICE, 0, 1)
    assert TACTICS.public_view(picks(game, "2 A")).takers == (0, 1, None)


def test_a_seat_that_forfeits_loses_its_pick_and_cannot_win_on_its_points():
    game = picks(with_prizes(4, 1, 2, 3, seats=3), "4 A 2")
    game = picks(forfeit(TACTICS.choose(game, 0, "3"), 0), "2 A")
    assert shown(TACTICS.public_view(game).last_battle.cards) == "? 2♥ A♣"
    end = fight(picks(game, "3 3"))
    assert (end.scores, end.outcome.winner) == ((4, 1, 0), 1)
    assert forfeit(game, 1).outcome == Outcome(2, Reason.FORFEIT)


def test_a_spent_card_a_second_pick_and_another_games_moves_are_refused():
    game = picks(dealt(), "7 A")
    picked = TACTICS.choose(game, 0, "2")
    assert (TACTICS.private_view(picked, 0), TACTICS.choices(picked, 0)) == (Card.parse("2S"), ())
    assert offer(game, 0) is None
    for move in (
        lambda: TACTICS.choose(game, 0, "7"),
        lambda: TACTICS.choose(picked, 0, "3"),
        lambda: flip(game),
        lambda: declare(game, 0),
        lambda: choose(game, 0, steal=True),
    ):
        with pytest.raises(IllegalMove):
            move()


def test_the_bot_picks_first_and_a_persons_autopilot_last():
    game = TACTICS.run_autopilots(dealt("bot=easy", 3), autopilots={1}, bots={2})
    assert game.waiting_for == (0, 1)
    assert TACTICS.run_autopilots(TACTICS.choose(game, 0, "A"), autopilots={1}, bots={2}).step > game.step


def test_the_hard_bot_does_not_think_where_time_is_short():
    with pytest.raises(TooLong):
        TACTICS.run_autopilots(dealt(), (), bots={1}, at_most=100)
    game = TACTICS.run_autopilots(dealt(), (), bots={1})
    assert TACTICS.run_autopilots(game, (), bots={1}, at_most=100) == game


def test_a_game_in_which_no_person_picked_is_not_ranked():
    assert not TACTICS.may_be_ranked(TACTICS.run_autopilots(dealt(), {0}, bots={1}))
    assert TACTICS.may_be_ranked(play_out(TACTICS.choose(dealt(), 0, "7")))


@seeded(80)
@given(TABLES)
def test_whatever_players_do_the_points_add_up_and_the_game_stores_and_verifies(table):
    cards, ties, seats, seed = table
    game, rng = dealt(f"cards={cards} ties={ties}", seats, secret_from(seed)), random.Random(seed)
    while not game.outcome:
        game = msgspec.json.decode(msgspec.json.encode(any_move(game, rng)), type=Game)
        takers = list(enumerate(TACTICS.public_view(game).takers, 1))
        assert game.scores == tuple(sum(prize for prize, taker in takers if taker == seat) for seat in range(seats))
    assert verify(verify_code(game)) == game


def seen_by(game, seats):
    """Everything that the API gives those seats, or would make their autopilots do."""
    hidden = {"secret", "moves", "tactics"}
    public = {name: getattr(game, name) for name in dir(game) if not name.startswith("_") and name not in hidden}
    own = [(TACTICS.private_view(game, seat), TACTICS.choices(game, seat)) for seat in seats]
    automatic = [(TACTICS.autopilot_choice(game, seat), TACTICS.bot_choice(game, seat)) for seat in game.waiting_for]
    for_the_odds = [imagined for imagined, _ in islice(TACTICS.imagine(game, 0), 2)]
    reprs = repr((game, game.tactics, game.moves))
    return msgspec.json.encode([public, TACTICS.public_view(game), own, automatic, for_the_odds, reprs])


@seeded(60)
@given(TABLES)
def test_two_games_that_differ_in_one_pending_pick_look_the_same_to_the_other_seats(table):
    cards, ties, seats, seed = table
    rules = f"cards={cards} ties={ties} bot={'hard' if seats == 2 else 'steady'}"
    game, rng = dealt(rules, seats, secret_from(seed)), random.Random(seed)
    while not game.outcome:
        if game.phase is Phase.CHOICE and len(game.waiting_for) > 1:
            seat = rng.choice(game.waiting_for)
            one, other = (TACTICS.choose(game, seat, word) for word in rng.sample(TACTICS.choices(game, seat), 2))
            others = [rival for rival in range(seats) if rival != seat]
            assert TACTICS.private_view(one, seat) != TACTICS.private_view(other, seat)
            assert seen_by(one, others) == seen_by(other, others)
            assert seen_by(forfeit(one, seat), others) == seen_by(forfeit(other, seat), others)
        game = any_move(game, rng)


def test_nothing_shown_or_picked_depends_on_the_order_of_the_prizes_to_come():
    one, other = (picks(with_prizes(3, 6, *rest), "2 5") for rest in ((1, 2, 4, 5, 7), (7, 4, 1, 5, 2)))
    assert seen_by(one, (0, 1)) == seen_by(other, (0, 1))


def test_the_odds_are_those_of_random_picks():
    # Seat 1 is 1 point down, with 2 and 3 against A and 2 for the prizes 2 and 3. It takes at least one of them.
    game = picks(with_prizes(1, 2, 3, rules="ties=discard"), "3 A")
    assert odds(game).wins == (0, 1)
    chances = odds(dealt())
    assert chances.wins[0] == pytest.approx(chances.wins[1], abs=2 * chances.margin)
    assert chances.margin < 0.035


def test_a_game_is_as_long_as_it_has_prizes():
    assert estimate_length(parse_rules(variant="GOPS"), 2) == Length(7, 1)


def test_the_code_holds_every_pick_as_the_manual_says():
    game = picks(dealt("cards=3 bot=easy"), "3 A")
    game = autoplay(TACTICS.choose(game, 1, "3"), 0)
    last = 80 + game.tactics.played[1][0]
    moves = [[0, 0, 67], [0, 1, 65], [1, 1, 67], [1, 0, last]]
    assert verify_code(game) == sealed(SECRET, "", 2, "tactics", "cards=3 bot=easy", moves)


@pytest.mark.parametrize(
    "moves",
    [
        [],
        [[0, 0, 67], [0, 1, 65]],
        [[0, 0, 67], [0, 0, 65]],
        [[0, 0, 67], [0, 1, 65], [1, 0, 67], [1, 1, 66]],
        [[0, 0, 64]],
        [[0, 0, 1]],
        [[0, 0, 999]],
        [[0, 5, 65]],
        [[3, 0, 0]],
    ],
)
def test_a_code_with_missing_or_impossible_picks_is_refused(moves):
    with pytest.raises(CodeError, match="played by the rules"):
        verify(sealed(SECRET, "", 2, "tactics", "cards=3", moves))


def test_house_rules_go_to_words_and_back():
    rules = parse_rules("BOT = steady, ties=discard cards=13", "Goofspiel")
    assert rule_words(rules) == "cards=13 ties=discard bot=steady"


@pytest.mark.parametrize(
    ("words", "seats", "says"),
    [
        ("jokers", 2, "Tactics has no rule “jokers”. It takes only cards, ties and bot."),
        ("cards=14", 2, "3 to 13"),
        ("bot=hadr", 2, "Did you mean bot=hard"),
        ("", 5, "2 to 4"),
    ],
)
def test_rules_that_it_does_not_take_are_refused(words, seats, says):
    with pytest.raises(RulesError, match=says):
        parse_rules(words, "tactics", seats=seats, live=True)


def test_rules_made_by_hand_are_checked_too():
    with pytest.raises(RulesError, match="no rule “low-wins”"):
        deal(replace(parse_rules(variant="tactics"), low_wins=True), 2, SECRET)


@pytest.mark.parametrize(
    ("typed", "first"),
    [("car", "cards=3"), ("bot=e", "bot=easy"), ("cards=5 t", "cards=5 ties=war"), ("t", "threes-beat-faces")],
)
def test_its_house_rules_are_completed(typed, first):
    assert suggest_rules(typed)[0] == first
