"""The words of a board, over any rules and number of seats."""

import re
from gettext import NullTranslations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.cards import Card
from bot.chat import Strong
from bot.games import (
    Goal,
    Outcome,
    Phase,
    Reason,
    Rules,
    autoplay,
    commitment,
    deal,
    flip,
    forfeit,
    parse_rules,
    play_out,
    to_next_war,
)
from bot.games.notation.variants import PLAYABLE_VARIANTS
from bot.records import Match, Mode, Player, Unranked
from bot.views.ending import reason
from bot.views.render import render
from bot.views.rules import explain
from tests.games.playing import battle, fight, hands, step
from tests.games.strategies import seeded, tables
from tests.standins.memory import text_of, words

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
NONSENSE = r"Battle 0|\b1 battle flew|(?<!of )\b0 (wars|battles)|\b1 (cards|wars|battles|points)|\n\n\n|· ·|· *\n"


def match_of(game, **fields):
    players = [Player(f"id{seat}", name) for seat, name in enumerate(NAMES[: game.seats])]
    return Match(**{"id": "0", "channel": "c", "mode": Mode.TABLE, "players": players, "game": game} | fields)


def view_of(game, **fields):
    return render(match_of(game, **fields))


def lines_of(game, **fields):
    return text_of(view_of(game, **fields)).splitlines()


def moments(game, chance):
    """The first boards of a game, with a forfeit now and then, and its end."""
    for _ in range(40):
        yield game
        if game.outcome:
            return
        if chance.random() < 0.03:
            game = forfeit(game, chance.choice(game.playing))
        elif game.waiting_for:
            game = autoplay(game, game.waiting_for[0])
        else:
            game = chance.choice([flip, to_next_war])(game)
    yield game if game.outcome else play_out(game)


def with_other_hidden_cards(game):
    """The same game as far as anyone can see, with every unseen card swapped for a two of clubs."""
    fight = game.fight
    if fight and not fight.decided:
        rounds = [[replace(lay, down=bytes([8] * len(lay.down))) for lay in lays] for lays in fight.rounds]
        fight = replace(fight, rounds=rounds)
    waiting = game.playing if game.phase is Phase.CHOICE else game.waiting_for
    stacks = tuple(bytes([8] * len(stack)) for stack in game.stacks)
    return replace(game, stacks=stacks, aside=b"", fight=fight, waiting_for=waiting)


@seeded(60)
@given(tables(), st.binary(min_size=16, max_size=16), st.randoms(use_true_random=True))
def test_every_board_names_everyone_once_and_hides_what_is_hidden(table, secret, chance):
    for game in moments(deal(*table, secret), chance):
        view, text = view_of(game), text_of(view_of(game))
        for seat, count in enumerate(game.counts):
            if seat not in game.playing:
                holding = ".*(forfeited|out|0 cards)"
            elif game.rules.goal is Goal.ONE_PASS:
                holding = f"{game.scores[seat]} cards? won"
            else:
                holding = f"(.* · )?{count} card"
            assert re.search(f"{NAMES[seat]} · {holding}", text)
        assert not re.search(NONSENSE, text)
        assert len(view.small_print) == 1
        if not game.outcome:
            assert (f"Battle {game.battles:,}" in view.title) == bool(game.battles)
            assert all(len(re.findall(rf"\b{name}\b", text)) == 1 for name in NAMES[: game.seats])
            assert [button.label for button in view.buttons[1]] == ["Autopilot", "Forfeit"]
            assert view == view_of(with_other_hidden_cards(game))


def test_a_war_is_told_as_a_ceremony():
    tie = flip(hands("7C 2C 3C 4C QC 5C", "7D AD 9D KD JD 5D"))
    assert lines_of(tie)[:7] == [
        "⚔️ Battle 1 · A TIE! THIS MEANS WAR!",
        "2 cards at stake.",
        "",
        "Ann · 5 cards",
        "turns 7♣ · ⏳ yet to declare",
        "Ben · 5 cards",
        "turns 7♦ · ⏳ yet to declare",
    ]
    assert lines_of(fight(tie))[:-1] == [
        "💥 Battle 1 · The war is won!",
        "I / de / clare … 3 cards down each … WAR!",
        "",
        "Ann · 11 cards",
        "turns 7♣, then Q♣ · 💥 wins the war: 10 cards",
        "Ben · 1 card",
        "turns 7♦, then J♦ · 😱 loses A♦ K♦ 9♦ face down",
    ]


def test_the_score_that_decides_the_game_leads():
    assert "Ann · 0 of 3 wars · 26 cards" in lines_of(deal(parse_rules(variant="quick"), 2, bytes(16)))


def test_one_pass_counts_each_card_once():
    game = battle(hands("AC 2C 3C", "KD 5D 6D", rules="goal=one-pass"))
    assert "Ann · 2 cards won · 2 to play" in lines_of(game)


def test_the_small_print_is_the_id_and_twelve_digits_of_the_hash():
    game = deal(Rules(), 2, bytes(16), "cheese")
    for shown in (game, play_out(game)):
        assert lines_of(shown)[-1] == f"Classic War · game 0 · hash {commitment(game.secret)[:12]}"
    assert "The deck was cut with cheese." in lines_of(game)


def test_a_hint_shows_on_the_first_board_and_at_the_first_tie_only():
    game, hinted = hands("AC 7C 8C 9C 2C 3C", "KD 7D 8D 2D 2H 4D", rules="face-down=0"), []
    for _ in range(6):
        hinted.append(any("Flip" in line or "I declare war!" in line for line in lines_of(game)))
        game = fight(game) if game.waiting_for else flip(game)
    assert game.wars == 2
    assert hinted == [True, False, True, False, False, False]


def test_only_a_player_who_is_pinged_is_mentioned():
    assert lines_of(hands("AC", "2C"), pings=["id1"])[3:5] == ["Ann · 1 card", "Ben <@id1> · 1 card"]


def test_the_board_says_when_time_runs_out():
    tie = flip(hands("7C 2C", "7D AD"))
    assert "⏰" not in text_of(view_of(tie, deadline=99))
    assert "⏰ Time runs out: <t:77>" in lines_of(tie, turn_ends=77)
    assert "⏰ Time runs out: <t:99>" in lines_of(tie, mode=Mode.KNOCKOUT, deadline=99)


@pytest.mark.parametrize(
    ("fighters", "why", "third"),
    [
        ("all", "A tie for the best card means that everybody fights.", "turns 2♥ · ⏳ yet to declare"),
        ("tied", "Those who tied for the best card fight.", "turns 2♥"),
    ],
)
def test_a_table_says_who_fights_and_why(fighters, why, third):
    lines = lines_of(flip(hands("7C 2C", "7D 3D", "2H 4H", rules=f"fighters={fighters}")))
    assert {why, third, "turns 7♣ · tied · ⏳ yet to declare"} <= set(lines)


def test_a_table_ends_with_the_finishing_order():
    game = play_out(hands("3C 3D", "2C", "AC AD AH", "4C 4D 4H"))
    order = [line.split(" · ")[0] for line in lines_of(game) if re.match(r"\d\. ", line)]
    assert order == ["1. Cy", "2. Di", "3. Ann", "4. Ben"]
    assert "4. Ben · ☠️ out" in lines_of(game)


def test_a_table_stored_with_no_order_of_departures_still_ends():
    game = replace(play_out(hands("3C 3D", "2C", "AC AD AH")), departures=())
    assert any(line.startswith("1. Cy") for line in lines_of(game))


def test_a_steal_is_headlined_with_its_size():
    game = deal(parse_rules(variant="steal"), 2, bytes(16))
    while not (game.phase is Phase.BETWEEN and game.battle and game.battle.steals and not game.battle.war):
        game = step(game)
    [steal] = game.battle.steals
    view = view_of(game)
    assert view.title == f"💰 Battle {game.battles} · {steal.size} cards stolen!"
    assert view.picture.headline == f"{steal.size} cards stolen!"
    assert f"steals {steal.size} cards with {steal.card}" in text_of(view)


def test_a_double_war_looks_bigger_and_keeps_its_cards_down():
    game = fight(flip(hands("7C AC QC 2C 5C", "7D KD QD 2D 6D", rules="face-down=1")))
    view = view_of(game)
    assert "DOUBLE WAR" in view.title
    assert "Tied again! 6 cards at stake." in lines_of(game)
    assert not {Card.parse("AC"), Card.parse("KD")} & {span for line in view.lines for span in line}


def test_a_last_card_is_called_out():
    game = battle(hands("7C 2C 3C 4C", "7D QD", rules="face-down=1"))
    assert "turns 7♦, then Q♦ (last card!)" in text_of(view_of(game))


def test_skipped_battles_say_how_the_lead_moved_where_cards_decide():
    cards = "AC 2C 3C 4C 9C 5C", "KD 5D 6D 7D 9D 8D"
    assert lines_of(to_next_war(flip(hands(*cards))))[1] == "⏩ 3 battles flew by. The lead changed hands!"
    assert lines_of(to_next_war(flip(hands(*cards, variant="quick"))))[1] == "⏩ 3 battles flew by."


def test_the_end_gives_the_reason_and_the_figures():
    game = play_out(deal(Rules(), 2, bytes(16)))
    winner, text = game.outcome.winner, text_of(view_of(game))
    assert f"🏆 {NAMES[winner]} wins!\n{NAMES[winner]} has won every card." in text
    assert f"{game.battles:,} battles · {game.wars} wars · biggest war: {game.biggest_war} cards" in text


@pytest.mark.parametrize(("lowest", "is_comeback"), [(26, False), (25, False), (9, False), (8, True)])
def test_a_comeback_is_from_far_behind(lowest, is_comeback):
    game = replace(play_out(deal(Rules(), 2, bytes(16))), lowest=(lowest, lowest))
    assert ("comeback" in text_of(view_of(game))) == is_comeback


def test_a_game_given_up_at_the_deal_has_no_figures():
    assert lines_of(forfeit(deal(Rules(), 2, bytes(16)), 1))[:-1] == [
        "🏆 Ann wins!",
        "Ben forfeited, which leaves Ann.",
        "",
        "Ann · 26 cards",
        "Ben · 🏳️ forfeited",
    ]


def test_a_knockout_says_who_did_not_come_and_why_it_is_unranked():
    game = forfeit(deal(Rules(), 2, bytes(16)), 1)
    assert "⏰ Ben pressed nothing before time ran out, and so forfeits." in lines_of(game, no_show=True)
    assert "Unranked: its players didn't play it themselves." in lines_of(game, unranked=Unranked.UNPLAYED)


@pytest.mark.parametrize("variant", ["quick", "classic", "steal", "tactics"])
def test_a_newcomer_gets_one_tip_a_game_and_none_for_what_they_played(variant):
    game = forfeit(deal(parse_rules(variant=variant), 2, bytes(16)), 1)
    tips = [[line for line in lines_of(game, variant=variant, tip=tip) if "💡" in line] for tip in range(4)]
    assert list(map(len, tips)) == [0, 1, 1, 1]
    assert variant not in str(tips)
    assert "/war daily" in tips[1][0]


@pytest.mark.parametrize("why", Reason)
def test_every_ending_has_words(why):
    game = forfeit(deal(Rules(), 2, bytes(16)), 1)
    assert "Ann" in "".join(map(words, reason(game, Outcome(0, why), NAMES)))


@pytest.mark.parametrize(
    ("rules", "loss"),
    [("ace=low", "· 😱 loses K♦ 9♦ A♦"), ("low-wins", "· loses 9♦ K♦ A♦"), ("goal=shed", "· loses A♦ K♦ 9♦")],
)
def test_captures_are_ranked_and_mourned_by_the_rules_in_force(rules, loss):
    last = "2C" if rules == "low-wins" else "QC"
    assert loss in text_of(view_of(battle(hands(f"7C 2H 3C 4C {last} 5C", "7D AD 9D KD JD 5D", rules=rules))))


def test_a_right_to_left_name_is_isolated_in_the_words_but_not_in_the_picture():
    players = [Player("1", "נועה"), Player("2", "\u3164")]
    view = render(Match(id="0", channel="c", mode=Mode.TABLE, players=players, game=hands("AC", "2C"), pictures=True))
    assert "\u2068נועה\u2069 (1) · 1 card" in text_of(view)
    assert [place.name for place in view.picture.places] == ["נועה", "Nameless"]


def test_a_board_has_no_word_that_the_catalogue_did_not_give(monkeypatch):
    class Unlettered(NullTranslations):
        def gettext(self, message):
            return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", message)

        def ngettext(self, one, many, count):
            return self.gettext(many)

        def pgettext(self, context, message):
            return self.gettext(message)

    monkeypatch.setattr("bot.views.messages.catalogue", Unlettered)
    players = [Player("", ""), Player("2", "Ян")]
    for name, variant in PLAYABLE_VARIANTS.items():
        for game in moments(deal(variant.rules, 2, bytes(16)), Random(name)):
            match = Match(id="0", channel="c", mode=Mode.TABLE, players=players, variant=name, game=game, pictures=True)
            view = render(match)
            spans = [span for line in view.lines + view.small_print for span in line if isinstance(span, str | Strong)]
            labels = [button.label for row in view.buttons for button in row]
            calls = [column.call for column in view.picture.columns]
            shown = [view.title, *map(words, spans), *labels, view.picture.alt, *calls, *explain(game.rules)]
            assert not re.search("[A-Za-z]", re.sub(r"\b[AJQK]\b", "", " ".join(shown)))
