"""A member's record, and the leaderboards. They hold names and no mentions, so they ping nobody."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat import Code, Line, Strong, View
from bot.records import Player, Purse, Rivalry, Stats
from bot.views.messages import BLANK, Message, joined, line, listed, note, number, plural, text
from bot.views.names import shown_name
from bot.views.times import moment

_WINS = Message("{count} win", "{count} wins")
LEADERBOARDS = {  # the title, and a score
    "wins": (Message("🏆 Most wins"), _WINS),
    "wars": (Message("🏆 Most wars won"), Message("{count} war", "{count} wars")),
    "streak": (Message("🏆 Longest winning streaks"), Message("a streak of {count}", "a streak of {count}")),
    "chips": (Message("🏆 Most chips"), Message("{count} chip", "{count} chips")),
    "titles": (Message("🏆 Most tournaments won"), Message("{count} title", "{count} titles")),
    # Translators: an Elo rating, such as 1,016.
    "rating": (Message("🏆 Best at Tactics"), Message("{count} Elo", "{count} Elo")),
    "daily": (Message("📅 Today's daily deal"), Message("{count} point", "{count} points")),
}
_MONTHLY_TITLES = {"wins": Message("🏆 Most wins this month"), "wars": Message("🏆 Most wars won this month")}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Placing(NamedTuple):
    place: int
    member: str
    name: str
    score: int
    asked: bool


class Results(NamedTuple):
    """All that one member has to show."""

    name: str
    stats: Stats
    purse: Purse | None
    run: int  # of days with the daily deal


def no_games(name: str | None) -> View:
    if name is None:
        return note("You haven't finished a game here yet. `/war challenge` somebody to start your record!")
    return note(
        "{name} hasn't finished a game here yet. You could be their first: `/war challenge`.", name=shown_name(name)
    )


def stats(name: str, results: Results, rival: Player | None, rivalry: Rivalry | None) -> View:
    name, record = shown_name(name), results.stats
    lines = list(record_lines(results))
    if rival and rivalry and (rivalry.wins or rivalry.draws):
        theirs, mine = (rivalry.wins.get(id, 0) for id in (record.id, rival.id))
        lines.append(head_to_head((name, shown_name(rival.name)), (theirs, mine), rivalry.draws))
    elif rival:
        lines.append(line("🥊 No ranked game against {name} yet", name=shown_name(rival.name)))
    return View(title=text("📊 {name}'s record", name=name), lines=tuple(lines))


def head_to_head(names: Sequence[str], wins: Sequence[int], draws: int) -> Line:
    first, second = ((name, " ", Strong(number(won))) for name, won in zip(names, wins, strict=True))
    if not draws:
        return line("🥊 Head to head: {first}, {second}", first=first, second=second)
    return plural(
        "🥊 Head to head: {first}, {second}, with {count} draw",
        "🥊 Head to head: {first}, {second}, with {count} draws",
        draws,
        first=first,
        second=second,
    )


def _tally(wins: int, losses: int, draws: int) -> Line:
    lost, drawn = plural("{count} loss", "{count} losses", losses), plural("{count} draw", "{count} draws", draws)
    return joined([Strong(_WINS.text(count=wins)), lost, drawn], " · ")


def record_lines(results: Results | None) -> Iterator[Line]:
    _, record, purse, run = results or Results("", Stats(id=""), None, 0)
    if record.ranked:
        yield _tally(record.wins, record.losses, record.draws)
        yield line("🔥 Winning streak: {now} now, {best} at best", now=record.streak, best=record.best_streak)
        yield _wars_won(record)
    else:
        yield line("No ranked games yet")
    if record.rating is not None:
        yield line("📈 Tactics rating: *{rating}*", rating=record.rating)
    for level, tally in sorted(record.against_bot.items()):
        yield line("🤖 Against the {level} bot: {tally}", level=Code(level), tally=_tally(*tally))
    if run:
        yield plural("📅 Daily deal: a run of {count} day", "📅 Daily deal: a run of {count} days", run)
    if record.titles:
        yield plural("🏆 {count} tournament won", "🏆 {count} tournaments won", record.titles)
    if record.unranked:
        yield plural(
            "🃏 {count} unranked game, such as one against me or with house rules",
            "🃏 {count} unranked games, such as those against me or with house rules",
            record.unranked,
        )
    if purse:
        yield ("💰 ", *plural("{count} chip", "{count} chips", purse.chips))


def _wars_won(record: Stats) -> Line:
    if not record.biggest_war:
        return plural("⚔️ {count} war won", "⚔️ {count} wars won", record.wars)
    cards = plural("{count} card", "{count} cards", record.biggest_war)
    return plural(
        "⚔️ {count} war won, the biggest for {cards}",
        "⚔️ {count} wars won, the biggest for {cards}",
        record.wars,
        cards=cards,
    )


def empty_leaderboard(by: str) -> View:
    if by == "rating":
        return note("Nobody has a rating yet. Challenge somebody to `tactics` to get one.")
    if by == "titles":
        return note("Nobody has won a tournament yet. `/war tournament` opens one.")
    if by == "chips":
        return note("Nobody has played for chips yet. Where the casino is open, `/war casino 10` gets you on the list.")
    return note("Nobody has finished a ranked game yet. `/war challenge` somebody, and first place is there to take.")


def leaderboard(by: str, top: Sequence[Placing], below: Placing | None) -> View:
    return View(title=LEADERBOARDS[by][0].text(), lines=tuple(entries(by, top, below)))


def monthly_leaderboard(
    by: str, top: Sequence[Placing], below: Placing | None, ends_at: int, last_month: Sequence[Placing]
) -> View:
    nobody = line("Nobody has finished a ranked game this month. `/war challenge` somebody, and take the lead.")
    small_print = [line("The month ends: {time}", time=moment(ends_at))]
    if winners := [shown_name(placing.name) for placing in last_month if placing.place == 1 and placing.score]:
        small_print.append(
            plural("Last month's winner: {names}", "Last month's winners: {names}", len(winners), names=listed(winners))
        )
    lines = tuple(entries(by, top, below)) or (nobody,)
    return View(title=_MONTHLY_TITLES[by].text(), lines=lines, small_print=tuple(small_print))


def daily_leaderboard(
    top: Sequence[Placing], below: Placing | None, ends_at: int, yesterday: Sequence[Placing]
) -> View:
    nobody = line("Nobody has finished today's deal yet. `/war daily` opens it.")
    small_print = [line("A score is your points less the bot's. The next deal: {time}", time=moment(ends_at))]
    if best := [shown_name(placing.name) for placing in yesterday if placing.place == 1]:
        score = LEADERBOARDS["daily"][1].line(count=yesterday[0].score)
        small_print.append(line("Yesterday's best: {names} · {score}", names=listed(best), score=score))
    lines = tuple(entries("daily", top, below)) or (nobody,)
    return View(title=LEADERBOARDS["daily"][0].text(), lines=lines, small_print=tuple(small_print))


def entries(by: str, top: Sequence[Placing], below: Placing | None) -> Iterator[Line]:
    def entry(placing: Placing) -> Line:
        name, score = shown_name(placing.name), LEADERBOARDS[by][1].line(count=placing.score)
        place = (_MEDALS.get(placing.place) if placing.score > 0 else None) or f"#{number(placing.place)}"
        return (f"{place} ", Strong(name) if placing.asked else name, " · ", *score)

    yield from map(entry, top)
    if below:
        yield from (BLANK, entry(below))
