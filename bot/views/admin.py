"""`/war admin`."""

from collections.abc import Mapping

from bot.chat import Channel, Code, Line, Strong, View
from bot.views.buttons import Verb, row
from bot.views.text import duration, joined, line, note

TAKES_NUMBER = "a whole number from 1 to {}"
TAKES_SWITCH = "`on`, `off`"
TAKES_CHANNELS = "up to {} channels picked with #, `here`, `all`"
TAKES_RULES = "house rules of up to {} characters, `none`"

_MEANINGS = {
    "variant": "played when none is named",
    "rules": "house rules that go with it",
    "invite-seconds": "until an invitation or lobby expires",
    "turn-seconds": "until a slow player is put on autopilot",
    "idle-seconds": "until an untouched game is played out",
    "channels": "where games may start",
    "games-per-channel": "live at once",
    "posts-per-minute": "public posts by one member",
    "pictures": "of the table, on boards",
    "casino": "Casino War for play chips",
}


def _value(name: str, value: object) -> Line:
    if isinstance(value, bool):
        return (Strong("on" if value else "off"),)
    if isinstance(value, tuple):
        return joined(map(Channel, value)) or (Strong("all"),)
    if isinstance(value, int) and name.endswith("-seconds") and value % 60 == 0:
        return Strong(str(value)), f" ({duration(value)})"
    return (Strong(str(value) or "none"),)


def settings(values: Mapping[str, object]) -> View:
    return View(
        title="⚙️ Settings",
        lines=tuple(line("{} {} · {}", Code(name), _value(name, it), _MEANINGS[name]) for name, it in values.items()),
        small_print=(line("`/war admin set name value` changes one. The value `default` puts it back."),),
    )


def changed(name: str, value: object) -> View:
    return note("{} is now {}.", Code(name), _value(name, value))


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
