"""What the daily deal shows beside its board."""

from bot.chat import Tone, View
from bot.records import DailyShare
from bot.views.buttons import Verb, row
from bot.views.messages import line, note, plural, text
from bot.views.names import name_of

_SQUARES = {0: "🟩", 1: "🟥", None: "⬜"}


def shared(share: DailyShare) -> View:
    """In order of value and not of play, so that it gives nothing away."""
    name = name_of(share.player)
    return View(
        title=text("📅 Daily deal · {day}", day=share.day.isoformat()),
        lines=(
            line(
                "*{name}* scored *{score}* against the bot.",
                name=name,
                score=f"{share.score:+}" if share.score else "0",
            ),
            ("".join(_SQUARES[taker] for taker in share.takers),),
            *((plural("🔥 A run of {count} day", "🔥 A run of {count} days", share.run),) if share.run else ()),
        ),
        small_print=(line("The prizes from lowest to highest: green for {name}, red for the bot.", name=name),),
        buttons=(row(Verb.PLAY_DAILY),),
        tone=Tone.OVER,
    )


def lapsed() -> View:
    return note("That day ended before your try did, so it doesn't count. `/war daily` opens today's deal.")
