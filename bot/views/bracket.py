"""A tournament's one message: its lobby, then its bracket."""

from collections.abc import Iterator

from bot.chat import Line, Link, Strong, Tone, View
from bot.records import Bout, Closing, Tournament
from bot.views.buttons import Verb, row
from bot.views.match_info import rules_line, unranked_lines
from bot.views.messages import BLANK, Message, comma_separated, line, plain, plural, text
from bot.views.names import name_of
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
_ROUNDS = {1: Message("Final"), 2: Message("Semi-finals"), 3: Message("Quarter-finals")}
_EARLY_ROUND = Message("Round of {players}")


def tournament(record: Tournament) -> View:
    if record.closing:
        title, why = _CLOSED[record.closing]
        return View(title=title.text(), lines=(why.line(),), tone=Tone.OVER)
    # A full bracket names 62 players, and must still fit in one message.
    names = [name_of(player, 32 if len(record.players) <= 8 else 12) for player in record.players]
    rules = rules_line(record.variant, record.rules)
    if not record.rounds:
        return _lobby(record, names, rules)
    rounds = tuple(_rounds(record, names))[1:]
    if champion := record.champion:
        heading = text("🏆 {name} is the champion!", name=name_of(champion))
        return View(title=heading, lines=rounds, small_print=(rules,), tone=Tone.OVER)
    return View(
        # Translators: {count} is the number of players.
        title=plain(plural("🏆 Tournament of {count}", "🏆 Tournament of {count}", len(names))),
        lines=rounds,
        small_print=(rules, line("Each match starts by itself, and pings its players.")),
    )


def _lobby(record: Tournament, names: list[str], rules: Line) -> View:
    host = name_of(record.organiser)
    title = Message("🏆 {host}'s tournament · {count} joined", "🏆 {host}'s tournament · {count} joined")
    return View(
        title=title.text(host=host, count=len(names)),
        lines=(
            rules,
            *unranked_lines(record.unranked),
            BLANK,
            comma_separated(map(Strong, names)),
            BLANK,
            *((line("It starts by itself: {time}", time=moment(record.starts_at)),) if record.starts_at else ()),
            # Translators: {fewest} and {most} are numbers of players.
            line(
                "A knockout for {fewest} to {most}. Press *Join*; {host} presses *Start*.",
                fewest=Tournament.FEWEST_PLAYERS,
                most=Tournament.MOST_PLAYERS,
                host=host,
            ),
        ),
        buttons=(row(Verb.ENTER, Verb.WITHDRAW, Verb.BEGIN, target=record.id),),
    )


def _rounds(record: Tournament, names: list[str]) -> Iterator[Line]:
    for depth, bouts in enumerate(record.rounds):
        byes = [names[bout.sides[0]] for bout in bouts if not depth and len(bout.sides) == 1]
        lines = [_bout(bout, names) for bout in bouts if len(bout.sides) == 2 or (depth and bout.sides)]
        rounds_left = len(record.rounds) - depth
        yield BLANK
        yield (Strong(_ROUNDS.get(rounds_left, _EARLY_ROUND).text(players=2**rounds_left)),)
        # Translators: stands under a round whose players are not known yet.
        yield from lines or [line("To come")]
        if byes:
            # Translators: those who go through to the next round without playing.
            yield plural("Bye: {names}", "Byes: {names}", len(byes), names=comma_separated(byes))


def _bout(bout: Bout, names: list[str]) -> Line:
    if len(bout.sides) == 1:
        return line("{name} awaits a rival", name=names[bout.sides[0]])
    if bout.winner is not None:
        winner, loser = names[bout.winner], next(names[side] for side in bout.sides if side != bout.winner)
        if bout.game:
            return line("*{winner}* beat {loser}", winner=winner, loser=loser)
        if bout.draws >= Tournament.MOST_DRAWS:
            return line("*{winner}* beat {loser} by lot", winner=winner, loser=loser)
        return line("*{winner}* beat {loser} by walkover", winner=winner, loser=loser)
    first, second = (names[side] for side in bout.sides)
    if bout.game:
        pairing = text("{first} v {second}", first=first, second=second)
        return "⚔️ ", Link(pairing, bout.handle) if bout.handle else pairing
    return line("⏳ {first} v {second}, after another game", first=first, second=second)
