"""A member's own page."""

from collections.abc import Sequence

from bot.chat import Line, View
from bot.views import standings
from bot.views.messages import BLANK, line, text
from bot.views.standings import Placing, Results


def page(results: Results | None, today: Placing | None, leaders: Sequence[Placing]) -> View:
    board = standings.leaderboard("wins", leaders, None) if leaders else standings.empty_leaderboard("wins")
    return View(
        title=text("🃏 War"),
        lines=(
            line(
                "In any channel, type `/war challenge @someone`, or `/war solo` to play me. `/war help` has the rest."
            ),
            BLANK,
            line("*📅 Today's daily deal*"),
            _daily(today),
            BLANK,
            line("*📊 Your record*"),
            *standings.record_lines(results),
            BLANK,
            line("*🏆 Most wins*"),
            *board.lines,
        ),
    )


def _daily(today: Placing | None) -> Line:
    if not today:
        return line("One game of Tactics, the same for everyone here. `/war daily` opens it.")
    return line("You scored {score}, and are in place {place} so far.", score=today.score, place=today.place)
