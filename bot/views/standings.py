"""A member's record, and the leaderboards. They hold names and no mentions, so they ping nobody."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat import Line, Strong, View
from bot.records import Player, Purse, Rivalry, Stats
from bot.views.text import BLANK, clipped, counted, line, note

_BOARDS = {
    "wins": ("Most wins", "win"),
    "wars": ("Most wars won", "war"),
    "streak": ("Longest winning streaks", "game"),
    "chips": ("Most chips", "chip"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Standing(NamedTuple):
    place: int
    name: str
    score: int
    asked: bool


def no_games(name: str | None) -> View:
    if name is None:
        return note("You haven't finished a game here yet. `/war challenge` somebody to start your record!")
    return note("{} hasn't finished a game here yet. You could be their first: `/war challenge`.", name)


def stats(name: str, record: Stats, purse: Purse | None, rival: Player | None, rivalry: Rivalry | None) -> View:
    name = clipped(name, 32)
    lines = list(record_lines(record, purse))
    if rival and rivalry and (rivalry.wins or rivalry.draws):
        theirs, mine = (Strong(str(rivalry.wins.get(id, 0))) for id in (record.id, rival.id))
        drawn = f", with {counted(rivalry.draws, 'draw')}" if rivalry.draws else ""
        lines.append(line("🥊 Head to head: {} {}, {} {}{}", name, theirs, clipped(rival.name, 32), mine, drawn))
    elif rival:
        lines.append(line("🥊 No ranked game against {} yet", clipped(rival.name, 32)))
    return View(title=f"📊 {name}'s record", lines=tuple(lines))


def record_lines(record: Stats, purse: Purse | None) -> Iterator[Line]:
    if record.ranked:
        wins, losses = Strong(counted(record.wins, "win")), counted(record.losses, "loss", "losses")
        yield line("{} · {} · {}", wins, losses, counted(record.draws, "draw"))
        yield line("🔥 Winning streak: {} now, {} at best", record.streak, record.best_streak)
        biggest = f", the biggest for {counted(record.biggest_war, 'card')}" if record.biggest_war else ""
        yield line("⚔️ {} won{}", counted(record.wars, "war"), biggest)
    else:
        yield line("No ranked games yet")
    if record.titles:
        yield line("🏆 {} won", counted(record.titles, "tournament"))
    if record.unranked:
        yield line(
            "🃏 {}: solo, with house rules, or past a pair's ten a day", counted(record.unranked, "unranked game")
        )
    if purse:
        yield line("💰 {}", counted(purse.chips, "chip"))


def empty_leaderboard(by: str) -> View:
    if by == "chips":
        return note("Nobody has played for chips yet. Where the casino is open, `/war casino 10` gets you on the list.")
    return note("Nobody has finished a ranked game yet. `/war challenge` somebody, and first place is there to take.")


def leaderboard(by: str, top: Sequence[Standing], below: Standing | None) -> View:
    title, unit = _BOARDS[by]

    def entry(standing: Standing) -> Line:
        name = clipped(standing.name, 32)
        place = _MEDALS.get(standing.place, f"#{standing.place:,}")
        return (f"{place} ", Strong(name) if standing.asked else name, f" · {counted(standing.score, unit)}")

    return View(title=f"🏆 {title}", lines=(*map(entry, top), *((BLANK, entry(below)) if below else ())))
