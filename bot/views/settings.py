"""A community's settings, as its admins read them."""

from collections.abc import Iterator, Sequence

from bot.chat import Channel, Code, Line, Mention, Strong, View
from bot.chat.settings import SETTINGS, CommunitySettings, Takes
from bot.views.language import languages
from bot.views.messages import BLANK, Message, comma_separated, either, joined, line, plural, text
from bot.views.refusals import quoted
from bot.views.times import duration

MOST_BANS_LISTED = 20

MEANINGS = {
    "variant": Message("played when none is named"),
    "rules": Message("house rules that go with it"),
    "invite-seconds": Message("until an invitation or lobby expires"),
    "turn-seconds": Message("until a slow player is put on autopilot"),
    "idle-seconds": Message("until an untouched game is played out"),
    "channels": Message("where games may start"),
    "games-per-channel": Message("live at once"),
    "posts-per-minute": Message("public posts by one member"),
    "pictures": Message("of the table, on boards"),
    "casino": Message("Casino War for play chips"),
    "nudges": Message("one ping for a player who keeps others waiting"),
    "time-zone": Message("in which days and months end"),
    "language": Message("of public messages; `auto` follows the players"),
}
_TAKES = {
    Takes.SWITCH: Message("{name} takes `on`, `off`, or `default`."),
    Takes.NUMBER: Message("{name} takes a whole number from 1 to {most}, or `default`."),
    Takes.DURATION: Message(
        "{name} takes a time from 1 to {most} seconds, written as `90`, `90s`, `5m`, `2h` or `1d`, or `default`."
    ),
    Takes.LANGUAGE: Message("{name} takes `auto`, {languages}, or `default`."),
    Takes.RULES: Message("{name} takes house rules of up to {most} characters, `none`, or `default`."),
    Takes.CHANNELS: Message("{name} takes up to {most} channels picked with #, `here`, `all`, or `default`."),
}


def _value(name: str, settings: CommunitySettings) -> Line:
    """As an admin would type it."""
    takes, value = SETTINGS[name].takes, getattr(settings, SETTINGS[name].field)
    if takes is Takes.SWITCH:
        return (Strong("on" if value else "off"),)
    if takes is Takes.CHANNELS:
        return comma_separated(map(Channel, value)) or (Strong("all"),)
    if takes is Takes.DURATION and value % 60 == 0:
        return Strong(str(value)), f" ({duration(value)})"
    return (Strong(str(value) or "none"),)


def _bans(members: Sequence[str]) -> Iterator[Line]:
    if members:
        yield BLANK
        yield plural("*{count} member is banned.*", "*{count} members are banned.*", len(members))
        yield from ((Mention(member), " ", Code(member)) for member in members[:MOST_BANS_LISTED])
    if (more := len(members) - MOST_BANS_LISTED) > 0:
        yield plural("{count} earlier ban is not listed.", "{count} earlier bans are not listed.", more)


def unknown_time_zone(typed: str, nearest: Sequence[str]) -> Line:
    if nearest:
        return line(
            "I know no time zone {typed}. Did you mean {zones}?", typed=quoted(typed), zones=either(map(Code, nearest))
        )
    return line("I know no time zone {typed}. Name one by a big city, as in `Europe/Berlin`.", typed=quoted(typed))


def all_settings(settings: CommunitySettings, banned: Sequence[str], *, are_damaged: bool) -> View:
    warning = line("⚠️ The stored settings are damaged, so these are the defaults. No game starts until you set one.")
    return View(
        title=text("⚙️ Settings"),
        lines=(
            *((warning, BLANK) if are_damaged else ()),
            *(joined([(Code(name), " ", *_value(name, settings)), MEANINGS[name].line()], " · ") for name in SETTINGS),
            *_bans(banned),
        ),
        small_print=(line("`/war admin set name value` changes one. The value `default` puts it back."),),
    )


def changed(name: str, settings: CommunitySettings, *, were_damaged: bool) -> View:
    warning = line("The others were damaged, and are back at their defaults. Check them with `/war admin settings`.")
    change = line("{name} is now {value}.", name=Code(name), value=_value(name, settings))
    return View(lines=(change, *((warning,) if were_damaged else ())))


def what_it_takes(name: str) -> Line:
    setting = SETTINGS[name]
    return _TAKES[setting.takes].line(
        name=Code(name), most=setting.most, languages=comma_separated(map(Code, languages()))
    )
