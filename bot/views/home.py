"""A member's own page."""

from collections.abc import Sequence

from bot.chat import View
from bot.records import Purse, Stats
from bot.views import standings
from bot.views.messages import BLANK, line, text
from bot.views.standings import Placing


def page(stats: Stats, purse: Purse | None, leaders: Sequence[Placing]) -> View:
    board = standings.leaderboard("wins", leaders, None) if leaders else standings.empty_leaderboard("wins")
    return View(
        title=text("🃏 War"),
        lines=(
            line(
                "In any channel, type `/war challenge @someone`, or `/war solo` to play me. `/war help` has the rest."
            ),
            BLANK,
            line("*📊 Your record*"),
            *standings.record_lines(stats, purse),
            BLANK,
            line("*🏆 Most wins*"),
            *board.lines,
        ),
    )
