"""A tournament's one message: its lobby, then its bracket."""

from collections.abc import Iterator

from bot.chat import Line, Strong, Tone, View
from bot.records import Bout, Closing, Tournament
from bot.views.buttons import Verb, row
from bot.views.match_info import round_name, rules_line, unranked_lines
from bot.views.text import BLANK, joined, line, name_of

FEWEST_PLAYERS, MOST_PLAYERS = 3, 32
MOST_DRAWS = 10  # then lots are drawn, since some house rules draw nearly every deal

_CLOSED = {
    Closing.EXPIRED: ("⌛ Tournament expired", "Nobody started it in time. `/war tournament` opens another."),
    Closing.WITHDRAWN: ("🕊️ Tournament called off", "Everybody left. `/war tournament` opens another."),
    Closing.STOPPED: ("🛑 Tournament stopped", "An admin stopped it, so it has no champion."),
}


def tournament(record: Tournament) -> View:
    if record.closing:
        title, why = _CLOSED[record.closing]
        return View(title=title, lines=(line(why),), tone=Tone.OVER)
    # A full bracket names 62 players, and must still fit in one message.
    names = [name_of(player, 32 if len(record.players) <= 8 else 12) for player in record.players]
    rules = rules_line(record.variant, record.rules)
    if not record.rounds:
        return _lobby(record, names, rules)
    champion = record.champion
    return View(
        title=f"🏆 {name_of(champion)} is the champion!" if champion else f"🏆 Tournament of {len(names)}",
        lines=tuple(_rounds(record, names))[1:],
        small_print=(rules, *(() if champion else (line("Each match starts by itself, and pings its players."),))),
        tone=Tone.OVER if champion else Tone.CALM,
    )


def _lobby(record: Tournament, names: list[str], rules: Line) -> View:
    host = name_of(record.players[0])
    return View(
        title=f"🏆 {host}'s tournament · {len(names)} joined",
        lines=(
            rules,
            *unranked_lines(record.unranked),
            BLANK,
            joined(map(Strong, names)),
            BLANK,
            line("A knockout for {} to {}. Press *Join*; {} presses *Start*.", FEWEST_PLAYERS, MOST_PLAYERS, host),
        ),
        buttons=(row(Verb.ENTER, Verb.WITHDRAW, Verb.BEGIN, target=record.id),),
    )


def _rounds(record: Tournament, names: list[str]) -> Iterator[Line]:
    for depth, bouts in enumerate(record.rounds):
        byes = [names[bout.sides[0]] for bout in bouts if not depth and len(bout.sides) == 1]
        lines = [_bout(bout, names) for bout in bouts if len(bout.sides) == 2 or (depth and bout.sides)]
        title = round_name(len(record.rounds) - depth)
        yield BLANK
        yield (Strong(title + "s" if title.endswith("-final") else title),)
        yield from lines or [line("To come")]
        if byes:
            yield line("Byes: {}" if len(byes) > 1 else "Bye: {}", joined(byes))


def _bout(bout: Bout, names: list[str]) -> Line:
    if len(bout.sides) == 1:
        return line("{} awaits a rival", names[bout.sides[0]])
    if bout.winner is not None:
        loser = next(names[side] for side in bout.sides if side != bout.winner)
        how = "" if bout.game else " by lot" if bout.draws >= MOST_DRAWS else " by walkover"
        return line("{} beat {}{}", Strong(names[bout.winner]), loser, how)
    first, second = (names[side] for side in bout.sides)
    return line("⚔️ {} v {}" if bout.game else "⏳ {} v {}, after another game", first, second)
