"""The answers to an admin's controls."""

from collections.abc import Sequence

from bot.chat import Code, Mention, View
from bot.records import Player
from bot.views.buttons import Verb, row
from bot.views.messages import line, note, text
from bot.views.names import name_of, shown_name
from bot.views.standings import Placing


def game_stopped() -> View:
    return note("Stopped. The game counts for nobody, and its players are free.")


def tournament_stopped() -> View:
    return note("Stopped the tournament and its live matches, which count for nobody.")


def taken_out(player: Player) -> View:
    return note("{name} is out of the tournament, which goes on without them.", name=name_of(player))


def leaders_ids(leaders: Sequence[tuple[str, Placing]]) -> View:
    """Each with the name of a leaderboard on which they have that place."""
    return View(
        title=text("🧹 Whose records should go?"),
        lines=tuple(
            (Code(by), f" #{placing.place} ", shown_name(placing.name, 16), " · ", Code(placing.member))
            for by, placing in leaders
        ),
        small_print=(line("Give `/war admin remove` a member, or the id of one who has left."),),
    )


def confirm_removal(name: str, mark: str) -> View:
    question = line("Clear {name}'s record, head-to-heads and chips? It can't be undone.", name=shown_name(name))
    return View(lines=(question,), buttons=(row(Verb.REMOVE, Verb.CANCEL, target=mark),))


def was_removed() -> View:
    return note("That member's records are cleared.")


def banned(member: str) -> View:
    return note(
        "{member} is banned: out of every game, off the leaderboards, and unable to play until `/war admin unban`.",
        member=(Mention(member), " ", Code(member)),
    )


def unbanned(member: str) -> View:
    return note(
        "{member} may play again, and is back on the leaderboards.", member=(Mention(member), " ", Code(member))
    )


def already_won() -> View:
    return note("That tournament has just been won, so there is nothing left to stop.")


def confirm_reset() -> View:
    return View(
        lines=(
            line("Clear every member's record, head-to-heads and chips? It can't be undone."),
            line("Settings, mutes, bans and live games stay."),
        ),
        buttons=(row(Verb.RESET, Verb.CANCEL),),
    )


def was_reset() -> View:
    return note("The records are cleared.")
