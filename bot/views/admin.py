"""The answers to an admin's controls."""

from bot.chat import View
from bot.views.buttons import Verb, row
from bot.views.messages import line, note


def game_stopped() -> View:
    return note("Stopped. The game counts for nobody, and its players are free.")


def tournament_stopped() -> View:
    return note("Stopped the tournament and its live matches, which count for nobody.")


def already_won() -> View:
    return note("That tournament has just been won, so there is nothing left to stop.")


def confirm_reset() -> View:
    return View(
        lines=(
            line("Clear every member's record, head-to-heads and chips? It can't be undone."),
            line("Settings, mutes and live games stay."),
        ),
        buttons=(row(Verb.RESET, Verb.CANCEL),),
    )


def was_reset() -> View:
    return note("The records are cleared.")
