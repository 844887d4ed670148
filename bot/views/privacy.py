"""`/war privacy`."""

from collections import Counter

from bot.chat import View
from bot.records import Match, Profile, Purse, Record, Rivalry, Stats, Tournament, Wager
from bot.views.buttons import Verb, row
from bot.views.standings import record_lines
from bot.views.text import BLANK, counted, line, listed, note

_KINDS: dict[type[Record], str] = {
    Match: "game or invitation",
    Tournament: "tournament",
    Wager: "casino table",
    Rivalry: "head-to-head",
}


def stored(profile: Profile, stats: Stats | None, purse: Purse | None, records: Counter[type[Record]]) -> View:
    if not records:
        return note("I store nothing about you here.")
    places = [
        counted(records[kind], noun, "games or invitations" if kind is Match else "")
        for kind, noun in _KINDS.items()
        if records[kind]
    ]
    return View(
        title="🔒 What I store about you here",
        lines=(
            line("Your member id, the name that you had in your games, and marks of your latest commands."),
            *((line("You appear in {}.", listed(places)),) if places else ()),
            line("Challenges to you are {}.", "muted" if profile.muted else "on"),
            BLANK,
            *record_lines(stats or Stats(id=profile.id), purse),
        ),
        small_print=(line("Finished games go after 30 days. `/war privacy forget` removes you from everything now."),),
    )


def confirm_forget() -> View:
    return View(
        lines=(
            line("Forget you here? You forfeit your live games, and your record, chips and head-to-heads are deleted."),
            line(
                "It can't be undone, and *it lifts a mute*, since that is stored too. Posted messages stay in the chat."
            ),
        ),
        buttons=(row(Verb.FORGET, Verb.CANCEL),),
    )


def forgotten() -> View:
    return note("Done. I store nothing about you here any more.")


def muted(is_muted: bool) -> View:
    if is_muted:
        return note("🔕 Nobody can challenge you here now. `/war privacy unmute` undoes that.")
    return note("🔔 Members can challenge you.")
