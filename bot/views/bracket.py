"""A tournament's one message: its lobby, then its bracket."""

from collections.abc import Iterator

from bot.chat import Line, Link, Strong, Tone, View
from bot.records import Bout, Closing, Tournament
from bot.views.buttons import Verb, row
from bot.views.match_info import rules_line, unranked_lines
from bot.views.messages import Message, comma_separated, line, plain, plural, text
from bot.views.names import name_of
from bot.views.paragraphs import paragraphs
from bot.views.picture import bracket_picture
from bot.views.picture.seat_names import numbered
from bot.views.rounds import ROUNDS
from bot.views.times import moment

_CLOSED = {
    Closing.EXPIRED: (
        Message("⌛ Tournament expired"),
        Message("Nobody started it in time. `/war tournament` opens another."),
    ),
    Closing.WITHDRAWN: (
        Message("🕊️ Tournament called off"),
        Message("Everybody left. `/war tournament` opens another."),
    ),
    Closing.TOO_FEW: (
        Message("🕊️ Tournament called off"),
        Message("Fewer than three had joined by its start. `/war tournament` opens another."),
    ),
    Closing.STOPPED: (Message("🛑 Tournament stopped"), Message("An admin stopped it, so it has no champion.")),
}


def tournament(record: Tournament) -> View:
    if record.closing:
        title, why = _CLOSED[record.closing]
        if record.closing is Closing.WITHDRAWN and record.rounds:
            why = Message("Both finalists left, so it has no champion.")
        return View(title=title.text(), lines=(why.line(),), tone=Tone.OVER)
    # A full bracket names 62 players, and must still fit in one message.
    names = [name_of(player, 32 if len(record.players) <= 8 else 12) for player in record.players]
    rules = rules_line(record.variant, record.rules)
    if not record.rounds:
        return _lobby(record, names, rules)
    rounds = _rounds(record, list(numbered(names)) if record.pictures else names)
    picture = bracket_picture(record, [name_of(player) for player in record.players]) if record.pictures else None
    if champion := record.champion:
        heading = text("🏆 {name} is the champion!", name=name_of(champion))
        lines = paragraphs(*rounds, _why_no_title(record))
        return View(title=heading, lines=lines, small_print=(rules,), picture=picture, tone=Tone.OVER)
    return View(
        # Translators: {count} is the number of players.
        title=plain(plural("🏆 Tournament of {count}", "🏆 Tournament of {count}", len(names))),
        lines=paragraphs(*rounds, [line("Each match starts by itself, and pings its players.")]),
        small_print=(rules,),
        picture=picture,
    )


def _why_no_title(record: Tournament) -> Iterator[Line]:
    if record.unranked:
        yield line("No title is recorded for an unranked tournament.")
    elif not record.awards_title:
        yield line("No title is recorded, since the champion pressed nothing.")


def _lobby(record: Tournament, names: list[str], rules: Line) -> View:
    host = name_of(record.organiser)
    title = Message("🏆 {host}'s tournament · {count} joined", "🏆 {host}'s tournament · {count} joined")
    # Translators: {fewest} and {most} are numbers of players.
    invitation = line(
        "A knockout for {fewest} to {most}. Press *Join* to enter.",
        fewest=Tournament.FEWEST_PLAYERS,
        most=Tournament.MOST_PLAYERS,
    )
    if record.starts_at:
        start = line("⏰ It starts by itself: {time}", time=moment(record.starts_at))
    else:
        start = line("{host} presses *Start* once everyone is in.", host=host)
    return View(
        title=title.text(host=host, count=len(names)) if names else text("🏆 {host}'s tournament", host=host),
        lines=paragraphs(
            [rules, *unranked_lines(record.unranked)],
            [comma_separated(map(Strong, names)) or line("Nobody is in the draw yet.")],
            [invitation, start],
        ),
        buttons=(row(Verb.ENTER, Verb.WITHDRAW, Verb.BEGIN, target=record.id),),
    )


def _rounds(record: Tournament, names: list[str]) -> Iterator[list[Line]]:
    """Those that anybody has reached."""
    for depth, bouts in enumerate(record.rounds):
        byes = [names[bout.sides[0]] for bout in bouts if not depth and len(bout.sides) == 1]
        lines = [_bout(record, bout, names) for bout in bouts if len(bout.sides) == 2 or (depth and bout.sides)]
        if byes:
            # Translators: those who go through to the next round without playing.
            lines.append(plural("Bye: {names}", "Byes: {names}", len(byes), names=comma_separated(byes)))
        if lines:
            rounds_left = len(record.rounds) - depth
            yield [(Strong(ROUNDS[rounds_left].text()),), *lines]


def _bout(record: Tournament, bout: Bout, names: list[str]) -> Line:
    have_left = all(side in record.withdrawn for side in bout.sides)
    if len(bout.sides) == 1:
        name = names[bout.sides[0]]
        return line("{name} has left", name=name) if have_left else line("{name} awaits a rival", name=name)
    first, second = (names[side] for side in bout.sides)
    if have_left and not bout.game and bout.draws < Tournament.MOST_DRAWS:
        return line("{first} and {second} both left", first=first, second=second)
    if bout.winner is not None:
        winner, loser = names[bout.winner], next(names[side] for side in bout.sides if side != bout.winner)
        if bout.game:
            return line("*{winner}* beat {loser}", winner=winner, loser=loser)
        if bout.draws >= Tournament.MOST_DRAWS:
            return line("*{winner}* beat {loser} by lot", winner=winner, loser=loser)
        return line("*{winner}* beat {loser} by walkover", winner=winner, loser=loser)
    if bout.game:
        pairing = text("{first} v {second}", first=first, second=second)
        return "⚔️ ", Link(pairing, bout.handle) if bout.handle else pairing
    return line("⏳ {first} v {second}, after another game", first=first, second=second)
