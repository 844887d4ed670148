"""A record's message, from the record alone, so that any process can repaint it."""

from bot.chat import View
from bot.records import Board, DailyShare, Match, Nudge, Tournament, Wager
from bot.views import board, bracket, casino, daily, ending, lobby, nudge


def render(record: Board) -> View:
    if isinstance(record, Match):
        if record.closing and record.day:
            return daily.lapsed()
        if record.closing:
            return lobby.closed(record, record.closing)
        if not record.game:
            return lobby.waiting(record)
        outcome = record.game.outcome
        return ending.result(record, record.game, outcome) if outcome else board.live(record, record.game)
    if isinstance(record, Tournament):
        return bracket.tournament(record)
    if isinstance(record, DailyShare):
        return daily.shared(record)
    if isinstance(record, Nudge):
        return nudge.nudge(record)
    assert isinstance(record, Wager)
    return casino.hand(record)
