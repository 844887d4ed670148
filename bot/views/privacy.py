"""`/war privacy`."""

from collections import Counter

from bot.chat import View
from bot.records import Match, Profile, Purse, Record, Rivalry, Stats, Tournament, Wager
from bot.views.buttons import Verb, row
from bot.views.messages import BLANK, Message, line, listed, note, text
from bot.views.standings import record_lines

_SHARED_KINDS: dict[type[Record], Message] = {
    Match: Message("{count} game or invitation", "{count} games or invitations"),
    Tournament: Message("{count} tournament", "{count} tournaments"),
    Wager: Message("{count} casino table", "{count} casino tables"),
    Rivalry: Message("{count} head-to-head", "{count} head-to-heads"),
}


def stored(profile: Profile, stats: Stats | None, purse: Purse | None, records: Counter[type[Record]]) -> View:
    if not records:
        return note("I store nothing about you here.")
    places = [noun.line(count=records[kind]) for kind, noun in _SHARED_KINDS.items() if records[kind]]
    return View(
        title=text("🔒 What I store about you here"),
        lines=(
            line("Your member id, the name that you had in your games, and marks of your latest commands."),
            *((line("You appear in {places}.", places=listed(places)),) if places else ()),
            line("Challenges to you are muted.") if profile.muted else line("Challenges to you are on."),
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
