"""`/war privacy`."""

from collections.abc import Iterator

from bot.chat import Line, View
from bot.records import Profile
from bot.views.buttons import Verb, row
from bot.views.messages import BLANK, line, note, text
from bot.views.standings import Results, record_lines


def stored(profile: Profile, results: Results | None, *, is_banned: bool) -> View:
    if profile == Profile(id=profile.id) and not (results or is_banned):
        return note(
            "I store nothing about you here, unless you were challenged in the last 30 days: that game holds your id "
            "and name. `/war privacy forget` takes them out."
        )
    return View(
        title=text("🔒 What I store about you here"),
        lines=(
            line("Your member id, the name that you had in your games, and marks of your latest commands."),
            line("Your games, tournaments and casino hands, your head-to-heads, and your monthly and daily scores."),
            _pings(profile),
            *_ban(is_banned),
            BLANK,
            *record_lines(results),
        ),
        small_print=(line("Finished games go after 30 days. `/war privacy forget` removes you from everything now."),),
    )


def _ban(is_banned: bool) -> Iterator[Line]:
    if is_banned:
        yield line("An admin has banned you. The ban holds your id, and stays even if you are forgotten.")


def _pings(profile: Profile) -> Line:
    if profile.muted:
        return line("🔕 Nobody can challenge you here, and I don't nudge you. `/war privacy unmute` undoes that.")
    if profile.quiet:
        return line("🔕 Members can challenge you, but I don't nudge you. `/war privacy unmute` undoes that.")
    return line("🔔 Members can challenge you, and I nudge you once if you keep a game waiting.")


def pings_chosen(profile: Profile) -> View:
    return View(lines=(_pings(profile),))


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


def forgotten(*, is_banned: bool) -> View:
    if is_banned:
        return note("Done. All that I still store about you here is your id, in an admin's ban.")
    return note("Done. I store nothing about you here any more.")
