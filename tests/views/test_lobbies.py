"""Invitations, lobbies and brackets."""

from bot.records import Bout, Closing, Match, Mode, Player, Tournament
from bot.views.render import render
from tests.standins.memory import text_of

PLAYERS = [Player(f"id{seat}", name) for seat, name in enumerate(["Ann", "Ben", "Cy", "Di"])]


def waiting(mode, **fields):
    return text_of(render(Match(id="0", channel="c", mode=mode, players=PLAYERS[:2], secret=bytes(16), **fields)))


def tournament(**fields):
    return text_of(
        render(Tournament(**{"id": "0", "channel": "c", "organiser": PLAYERS[0], "players": PLAYERS} | fields))
    )


def test_an_invitation_says_what_to_expect_and_when_it_expires():
    text = waiting(Mode.CHALLENGE, deadline=600, length=(5, 0))
    assert "Expect about 5 battles.\n" in text
    assert "Expires: <t:600>" in text


def test_a_lobby_says_who_can_start():
    assert "Ann presses Start. A minute after the last join, anyone seated can." in waiting(Mode.TABLE)


def test_a_planned_lobby_may_be_empty():
    text = tournament(players=[], starts_at=7200)
    assert text.startswith("🏆 Ann's tournament\n")
    assert "Nobody is in the draw yet." in text
    assert "It starts by itself: <t:7200>" in text


def test_nobody_wins_a_bout_that_both_had_left():
    rounds = [[Bout([0, 1], winner=1), Bout([2, 3], game="1", handle="board")], [Bout([1])]]
    text = tournament(rounds=rounds, withdrawn=[0, 1])
    assert "Semi-finals\nAnn and Ben both left\n⚔️ [Cy v Di](board)\n\nFinal\nBen has left\n" in text
    assert "Both finalists left" in tournament(rounds=rounds, closing=Closing.WITHDRAWN)


def test_a_champion_who_pressed_nothing_is_told_of_no_title():
    rounds = [[Bout([0, 1], 0, "1"), Bout([2, 3], 2, "2")], [Bout([0, 2], 0, "3")]]
    assert "No title" in tournament(rounds=rounds, pressed=[2])
    assert "No title" not in tournament(rounds=rounds, pressed=[0])
