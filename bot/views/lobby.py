"""A game before its deal, and one that ended with no result."""

from collections.abc import Iterator

from bot.chat import Line, Strong, Tone, View
from bot.games import seat_range
from bot.records import Closing, Match, Mode
from bot.views.buttons import Verb, row
from bot.views.match_info import id_line, introduction
from bot.views.messages import BLANK, Message, line, listed, text
from bot.views.names import name_of, tagged
from bot.views.times import countdown

_SEATS_TAKEN = Message(
    "🃏 {host}'s table · {seated} of {count} seat taken", "🃏 {host}'s table · {seated} of {count} seats taken"
)
_CLOSED_CHALLENGES = {
    Closing.DECLINED: (
        Message("🕊️ Challenge declined"),
        Message("{opponent} turned {challenger} down. Peace, for now."),
    ),
    Closing.WITHDRAWN: (
        Message("🕊️ Challenge withdrawn"),
        Message("{challenger} is no longer waiting for {opponent}."),
    ),
    Closing.EXPIRED: (
        Message("⌛ Challenge expired"),
        Message("{opponent} didn't answer {challenger} in time. It's nobody's loss."),
    ),
}


def waiting(match: Match) -> View:
    return _invitation(match) if match.mode is Mode.CHALLENGE else _lobby(match)


def _invitation(match: Match) -> View:
    challenger, opponent = name_of(match.players[0]), match.players[-1]
    if match.is_open:
        title = text("⚔️ {challenger} challenges anyone to War!", challenger=challenger)
        prompt = line("The first to press *Accept* plays.")
    else:
        title = text("⚔️ {challenger} challenges {opponent} to War!", challenger=challenger, opponent=name_of(opponent))
        prompt = line("{opponent}, press *Accept* and I'll deal.", opponent=tagged(opponent))
    return View(
        title=title,
        lines=(*introduction(match), BLANK, prompt, *_expiry(match)),
        small_print=(id_line(match),),
        buttons=(row(Verb.ACCEPT, Verb.DECLINE, target=match.id),),
        pings=tuple(match.pings),
    )


def _expiry(match: Match) -> Iterator[Line]:
    if match.deadline:
        # Translators: said of an invitation.
        yield line("⌛ Expires: {time}", time=countdown(int(match.deadline)))


def _lobby(match: Match) -> View:
    host, seated, most = name_of(match.players[0]), len(match.players), seat_range(match.rules)[-1]
    prompt = line("The table is full.") if seated == most else line("Press *Join* to take a seat.")
    start = line("{host} presses *Start*. A minute after the last join, anyone seated can.", host=host)
    seats = [(Strong(name_of(player)),) for player in match.players]
    return View(
        title=_SEATS_TAKEN.text(host=host, seated=seated, count=most),
        lines=(*introduction(match), BLANK, *seats, BLANK, prompt, start),
        small_print=(id_line(match),),
        buttons=(row(Verb.JOIN, Verb.LEAVE, Verb.START, target=match.id),),
    )


def closed(match: Match, closing: Closing) -> View:
    title, why = _closing(match, closing)
    return View(title=title, lines=(why,), small_print=(id_line(match),), tone=Tone.OVER)


def _closing(match: Match, closing: Closing) -> tuple[str, Line]:
    names = [name_of(player) for player in match.players]
    if closing is Closing.STOPPED:
        why = line("An admin stopped the game of {names}. It counts for nobody.", names=listed(names))
        return text("🛑 Game stopped"), why
    if match.mode is Mode.TABLE and closing is Closing.EXPIRED:
        return text("🕊️ Table closed"), line("Nobody started it in time. `/war table` opens another.")
    if match.mode is Mode.TABLE:
        return text("🕊️ Table closed"), line("Everybody left. `/war table` opens another.")
    title, reason = _CLOSED_CHALLENGES[closing]
    if match.is_open and closing is Closing.EXPIRED:
        return title.text(), line("Nobody took {challenger} up in time.", challenger=names[0])
    if match.is_open:
        return title.text(), line("{challenger} is no longer waiting.", challenger=names[0])
    challenger, opponent = names
    return title.text(), reason.line(challenger=challenger, opponent=opponent)
