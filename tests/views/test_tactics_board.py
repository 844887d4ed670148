"""The board of Tactics, the daily deal's, and what a player is told in private."""

import re
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from bot.games import Phase, autoplay, deal, forfeit, parse_rules, pick, play_out, tactics_view
from bot.records import Mode
from bot.views import notices
from bot.views.buttons import ButtonId, Verb
from bot.views.mechanics import views_of
from bot.views.messages import plain
from bot.views.rules import differences, explain
from tests.games.playing import fight
from tests.games.strategies import seeded
from tests.standins.memory import text_of
from tests.views.test_boards import NAMES, NONSENSE, lines_of, match_of, view_of

DAILY = {"mode": Mode.DAILY, "day": date(2027, 1, 15), "ends_at": 1234}


def dealt(rules="", seats=2, secret=bytes(16)):
    return deal(parse_rules(rules, "tactics"), seats, secret)


def picked(game, *ranks):
    for seat, rank in enumerate(ranks):
        game = pick(game, seat, rank)
    return game


def labels(view):
    return [[button.label for button in row] for row in view.buttons]


def test_the_board_shows_the_prize_the_points_the_hands_the_last_battle_and_who_has_picked():
    first = tactics_view(dealt()).prize
    game = picked(picked(dealt(), "5", "3"), "A")
    facts = tactics_view(game)
    assert lines_of(game)[:-1] == [
        f"🎁 Battle 2 · Prize: {facts.prize} points",
        f"Prizes left: {', '.join(map(str, facts.prizes_left))}",
        "",
        f"Ann · {first} points · 6 cards: A 2 3 4 6 7",
        f"played 5♠, won {first} · ✅ picked",
        "Ben · 0 points · 6 cards: A 2 4 5 6 7",
        "played 3♥ · ⏳ yet to pick",
    ]


def test_there_is_a_button_for_each_card_that_a_person_holds():
    game = picked(dealt(), "5", "3")
    assert labels(view_of(game)) == [list("A2345"), list("67"), ["Autopilot", "Forfeit"]]
    assert labels(view_of(game, mode=Mode.SOLO))[:2] == [list("A2346"), ["7"]]
    assert view_of(game).buttons[0][0].id == str(ButtonId(Verb.PICK, "0", game.step, "A"))
    assert labels(view_of(dealt("cards=13")))[2] == ["J", "Q", "K"]


def test_a_tie_has_the_shout_and_its_war_the_whole_stake():
    tie = picked(dealt(), "5", "5")
    assert (view_of(tie).title, labels(view_of(tie))[0]) == ("⚔️ Battle 1 · A TIE! THIS MEANS WAR!", ["I declare war!"])
    war = fight(tie)
    assert view_of(war).title == f"⚔️ Battle 2 · WAR for {tactics_view(war).stake} points!"
    assert "DOUBLE WAR" in view_of(picked(war, "2", "2")).title


def test_a_discarded_prize_goes_to_nobody():
    game = dealt("ties=discard")
    assert f"A tie gave {tactics_view(game).prize} points to nobody." in lines_of(picked(game, "5", "5"))


@seeded(25)
@given(st.integers(3, 13), st.sampled_from(["war", "discard"]), st.integers(2, 4), st.randoms(use_true_random=True))
def test_no_board_depends_on_a_pending_pick(cards, ties, seats, chance):
    game = dealt(f"cards={cards} ties={ties}", seats, chance.randbytes(16))
    while not game.outcome:
        seat, text = chance.choice(game.waiting_for), text_of(view_of(game))
        assert all(len(re.findall(rf"\b{name}\b", text)) == 1 for name in NAMES[:seats])
        assert not re.search(NONSENSE, text)
        if game.phase is Phase.CHOICE and len(game.waiting_for) > 1:
            one, other = (
                pick(game, seat, card.rank.symbol) for card in chance.sample(tactics_view(game).hands[seat], 2)
            )
            assert view_of(one) == view_of(other)
            assert notices.done(match_of(one)) == notices.done(match_of(other))
            status, rival = views_of(game.rules).status, (seat + 1) % seats
            assert status(one, rival, NAMES[:seats]) == status(other, rival, NAMES[:seats])
        game = forfeit(game, seat) if chance.random() < 0.03 else autoplay(game, seat)
    assert labels(view_of(game)) == [["Rematch"]]


def test_the_end_shows_the_change_in_rating():
    lines = lines_of(play_out(dealt()), ratings=[(1000, 1016), (1000, 984)])
    assert "📈 Ratings: Ann 1,016 (+16), Ben 984 (-16)." in lines


def test_a_spent_card_or_a_second_pick_is_answered_with_what_you_hold_or_picked():
    game = picked(picked(dealt("cards=4"), "2", "3"), "A")
    answer = views_of(game.rules).not_on_offer
    assert text_of(answer(game, 0)) == "You've picked A♠, and a pick stands."
    assert text_of(answer(game, 1)) == "You don't hold that card. You hold A♥, 2♥ and 4♥."


def test_status_tells_a_player_their_cards_and_their_pick():
    game = picked(dealt("cards=3"), "2")
    told = set(map(plain, views_of(game.rules).status(game, 0, NAMES[:2])))
    assert {"Your cards: A♠, 2♠ and 3♠.", "You have picked the 2♠.", "Ben's cards: ace, two and three."} <= told


def test_every_house_rule_changes_the_words():
    every = [parse_rules(words, "tactics") for words in ("", "cards=5", "ties=discard", "bot=easy", "bot=steady")]
    for words in (explain, differences):
        assert len({tuple(words(rules)) for rules in every}) == len(every)


def test_a_daily_try_has_only_its_cards_and_then_share():
    view = view_of(dealt(), **DAILY)
    assert (view.title, labels(view)) == ("📅 Daily deal · 2027-01-15", [list("A2345"), list("67")])
    game = play_out(dealt())
    assert labels(view_of(game, **DAILY)) == [["Share"]]
    score = f"Your score: {game.scores[0] - game.scores[1]:+}, your points less mine."
    assert {score, "🔥 A run of 3 days", "Next deal: <t:1234>"} <= set(lines_of(game, run=3, **DAILY))
