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
from bot.games import Outcome, Phase, Reason, Rules, autoplay, deal, flip, forfeit, play_out, to_next_war, verify_code
from bot.games.notation.variants import PLAYABLE_VARIANTS
from bot.records import Match, Mode, Player
from bot.views.ending import reason
from bot.views.render import render
from bot.views.rules import explain
from tests.games.playing import battle, fight, hands
from tests.games.strategies import seeded, tables
from tests.standins.memory import text_of, words

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def view_of(game):
    players = [Player(f"id{seat}", name) for seat, name in enumerate(NAMES[: game.seats])]
    return render(Match(id="0", channel="c", mode=Mode.TABLE, players=players, game=game))


def lines_of(game):
    return text_of(view_of(game)).splitlines()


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
def test_every_board_names_everyone_says_what_to_press_and_hides_what_is_hidden(table, secret, chance):
    for game in moments(deal(*table, secret), chance):
        view, text = view_of(game), text_of(view_of(game))
        for seat, count in enumerate(game.counts):
            assert f"{NAMES[seat]} <@id{seat}> · {count} card" in text
        if game.last_war and game.last_war.number < game.battles:
            assert f"Last war, in battle {game.last_war.number:,}:" in text
        if not game.outcome:
            assert f"Battle {game.battles:,} " in view.title
            assert view.buttons[0][0].label in text
            assert [button.label for button in view.buttons[1]] == ["Autopilot", "Forfeit"]
            assert view == view_of(with_other_hidden_cards(game))


def test_a_war_is_told_as_a_ceremony():
    tie = flip(hands("7C 2C 3C 4C QC 5C", "7D AD 9D KD JD 5D"))
    assert lines_of(tie)[:3] == [
        "⚔️ Battle 1 · A TIE! THIS MEANS WAR!",
        "Ann turns 7♣, Ben turns 7♦.",
        "2 cards at stake.",
    ]
    assert lines_of(fight(tie))[:6] == [
        "💥 Battle 1 · Ann wins the war!",
        "Ann turns 7♣, Ben turns 7♦.",
        "I / de / clare … 3 cards face down each …",
        "WAR! Ann turns Q♣, Ben turns J♦.",
        "Ann takes all 10 cards, capturing A♦ K♦ 9♦ face down.",
        "😱 Ben lost A♦ K♦ without a fight!",
    ]


def test_the_last_war_stays_on_the_board_until_the_next():
    game = battle(battle(hands("7C 2C QC 5C 5H", "7D AD JD 6D 8H", rules="face-down=1")))
    assert "Last war, in battle 1: 7♣ 7♦, then Q♣ J♦. Ann took 6 cards, capturing A♦." in lines_of(game)


def test_a_double_war_looks_bigger_and_keeps_its_cards_down():
    game = fight(flip(hands("7C AC QC 2C 5C", "7D KD QD 2D 6D", rules="face-down=1")))
    view = view_of(game)
    assert "DOUBLE WAR" in view.title
    assert "Tied again! 6 cards at stake." in lines_of(game)
    assert not {Card.parse("AC"), Card.parse("KD")} & {span for line in view.lines for span in line}


def test_a_last_card_is_called_out():
    assert "WAR! Ann turns 3♣, Ben turns Q♦ (last card!)." in lines_of(
        battle(hands("7C 2C 3C 4C", "7D QD", rules="face-down=1"))
    )


def test_skipped_battles_say_how_the_lead_moved():
    game = to_next_war(flip(hands("AC 2C 3C 4C 9C 5C", "KD 5D 6D 7D 9D 8D")))
    assert lines_of(game)[1] == "⏩ 3 battles flew by: Ben took the lead from Ann, by 4 cards."


def test_the_end_gives_the_reason_the_figures_and_the_comeback():
    game = play_out(deal(Rules(), 2, bytes(16)))
    winner, text = game.outcome.winner, text_of(view_of(game))
    assert f"🏆 {NAMES[winner]} wins!\n{NAMES[winner]} has won every card." in text
    assert f"{game.battles:,} battles · {game.wars} wars · biggest war: {game.biggest_war} cards" in text
    assert f"{NAMES[winner]} won after being down to {game.lowest[winner]} card" in text
    assert f"warbot verify {verify_code(game)}" in text


@pytest.mark.parametrize("why", Reason)
def test_every_ending_has_words(why):
    game = forfeit(deal(Rules(), 2, bytes(16)), 1)
    assert "Ann" in "".join(map(words, reason(game, Outcome(0, why), NAMES)))


@pytest.mark.parametrize(
    ("rules", "captured", "mourned"),
    [("ace=low", "K♦ 9♦ A♦", "K♦"), ("low-wins", "9♦ K♦ A♦", None), ("goal=shed", "A♦ K♦ 9♦", None)],
)
def test_captures_are_ranked_and_mourned_by_the_rules_in_force(rules, captured, mourned):
    last = "2C" if rules == "low-wins" else "QC"
    text = text_of(view_of(battle(hands(f"7C 2H 3C 4C {last} 5C", "7D AD 9D KD JD 5D", rules=rules))))
    assert f"capturing {captured} face down" in text
    assert f"Ben lost {mourned} without" in text if mourned else "😱" not in text


def test_a_right_to_left_name_is_isolated_in_the_words_but_not_in_the_picture():
    players = [Player("1", "נועה"), Player("2", "\u3164")]
    view = render(Match(id="0", channel="c", mode=Mode.TABLE, players=players, game=hands("AC", "2C"), pictures=True))
    assert "\u2068נועה\u2069 <@1> · 1 card" in text_of(view)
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
            assert not re.search("[A-Za-z]", " ".join(shown))
