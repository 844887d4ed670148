"""The message that calls a player back, and later tells them the result."""

from bot.chat import Line, Link, Strong, Tone, View
from bot.records import Nudge
from bot.views.messages import line, listed, text
from bot.views.names import name_of, tagged


def nudge(record: Nudge) -> View:
    players, link = listed(map(tagged, record.players)), to_board(record.board)
    if not record.has_ended:
        call = line("⏳ {players}, your game of War is waiting for you. {link}", players=players, link=link)
        return View(lines=(call,), pings=tuple(record.pings))
    if record.winner:
        winner = Strong(name_of(record.winner))
        result = line(
            "🏁 {players}, your game is over: {winner} won. {link}", players=players, winner=winner, link=link
        )
    elif record.has_result:
        result = line("🤝 {players}, your game ended in a draw. {link}", players=players, link=link)
    else:
        result = line("🛑 {players}, your game was stopped. {link}", players=players, link=link)
    return View(lines=(result,), tone=Tone.OVER)


def to_board(handle: str) -> Line:
    return (Link(text("See the board."), handle),) if handle else ()
