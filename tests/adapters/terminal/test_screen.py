"""What the terminal shows of a view."""

from io import BytesIO, StringIO, TextIOWrapper
from itertools import islice

import pytest
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console

from adapters.terminal.bindings import PRIMARY, buttons_by_key
from adapters.terminal.screen import Screen
from adapters.terminal.text import plain
from bot.chat import Button, Card, Mention, Strong, Tone, View
from bot.games import play_out
from bot.views.buttons import Verb, row
from bot.views.phrases import phrase
from bot.views.picture import picture_of
from tests.views.picture.positions import TABLES, dealt, double_tie, fought, stops, tie

BETWEEN = (row(Verb.FLIP, Verb.NEXT_WAR), row(Verb.AUTOPILOT, Verb.ASK_FORFEIT))
AT_A_TIE = (row(Verb.DECLARE), row(Verb.AUTOPILOT, Verb.ASK_FORFEIT))


def board(game, names=("Player", "warbot")):
    lines = tuple((f"Line {number} of the story.",) for number in range(8))
    return View(title="Battle", lines=lines, buttons=BETWEEN, picture=picture_of(game, names))


def shown(view, private=None, width=80, height=24, file=None):
    console = Console(file=file or StringIO(), width=width, height=height, color_system="truecolor", no_color=False)
    return [
        "".join(part.text for part in line) for line in console.render_lines(Screen(view, private, phrase), pad=False)
    ]


@pytest.mark.parametrize("table", [table for table in TABLES if table[0] == 2])
@pytest.mark.parametrize(("width", "height"), [(80, 24), (60, 24), (40, 30), (30, 12)])
def test_every_board_fits_the_screen_and_keeps_its_keys(table, width, height):
    for game in [*islice(stops(dealt(*table)), 5), play_out(dealt(*table))]:
        lines = shown(board(game, ["田中" * 16, "warbot"]), width=width, height=height)
        assert len(lines) <= height
        assert max(map(cell_len, lines)) <= width
        assert "[q] quit" in lines[-1]
        assert "Line 0" in "".join(lines)


def test_a_war_shows_its_cards_on_either_side_of_the_chant():
    lines = shown(board(fought(tie())))
    chant = next(at for at, line in enumerate(lines) if line.split() == ["tie", "I", "de", "clare", "WAR!"])
    assert [suit for suit in "".join(lines[:chant]) if suit in "♣♦♥♠"] == list("♦♣♥♠♣")
    assert [suit for suit in "".join(lines[chant:]) if suit in "♣♦♥♠"] == list("♠♠♦♦♥")


def test_an_undecided_war_shows_only_the_cards_turned_up():
    assert [suit for suit in "".join(shown(board(double_tie()))) if suit in "♣♦♥♠"] == list("♦♣♠♥")


def test_without_a_picture_the_words_do_on_their_own():
    assert shown(View(title="Battle 3", lines=(("Bob takes it",),)))[:2] == ["Battle 3", "Bob takes it"]


def test_a_terminal_without_unicode_gets_words_that_it_can_print():
    view = View(title="⚔️ Război", lines=((Card.parse("10H"), " · ", Strong("田中")),), picture=board(tie()).picture)
    lines = shown(view, file=TextIOWrapper(BytesIO(), "ascii"))
    assert [line.strip() for line in lines[:2]] == ["Razboi", "10H -"]


def test_names_are_never_markup_or_control_codes():
    name = "[red]:smile:\x1b[2J"
    screen = "\n".join(shown(View(lines=((Strong(name),),), picture=picture_of(tie(), [name, "Bob"]))))
    assert screen.count("[red]:smile:[2J") == 2
    assert "\x1b" not in screen


def test_a_mention_is_left_out_beside_its_name():
    assert plain(View(lines=((Strong("Bob"), " ", Mention("U1"), " · 26 cards"),)), "utf-8") == "Bob · 26 cards"


def test_a_private_message_stands_under_the_board_with_keys_of_its_own():
    question = View(lines=(("Give up?",),), buttons=(row(Verb.FORFEIT, Verb.CANCEL),))
    lines = shown(board(tie()), question)
    assert lines[-4:-2] == ["│ Give up?", "│ [1] Forfeit  [2] Cancel  [esc] close"]
    assert PRIMARY not in buttons_by_key(board(tie()), question)


def test_a_key_means_one_thing_in_every_phase():
    between, at_a_tie = (buttons_by_key(View(buttons=buttons), None) for buttons in (BETWEEN, AT_A_TIE))
    assert all(between[key] == at_a_tie[key] for key in between.keys() & at_a_tie.keys() - {PRIMARY})
    assert (between[PRIMARY].label, at_a_tie[PRIMARY].label) == ("Flip", "I declare war!")


def test_a_cards_key_does_nothing_else_in_a_game_with_picks():
    cards = tuple(Button(rank, rank, action="pick") for rank in ["A", *"23456789", "10", *"JQK"])
    picking = buttons_by_key(View(buttons=(cards, BETWEEN[1])), None, has_picks=True)
    assert "".join(picking) == "a234567890jwkpx"
    question = View(buttons=(row(Verb.FORFEIT, Verb.CANCEL),))
    assert list(buttons_by_key(View(buttons=AT_A_TIE), question, has_picks=True)) == [*"1bdpx"]


def test_space_does_not_sweep_away_the_result():
    assert list(buttons_by_key(View(buttons=(row(Verb.REMATCH),), tone=Tone.OVER), None)) == ["m"]


def test_a_key_follows_what_its_button_does_and_not_its_label():
    buttons = row(Verb.FLIP, Verb.NEXT_WAR, Verb.DECLARE, Verb.LOOK, Verb.ASK_TOP, Verb.AUTOPILOT, Verb.ASK_FORFEIT)
    translated = tuple(replace(button, label="めくる") for button in buttons)
    assert list(buttons_by_key(View(buttons=(translated,)), None)) == [*"fndltax", PRIMARY]
