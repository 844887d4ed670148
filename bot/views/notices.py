"""Short messages around a game."""

from collections.abc import Sequence

from bot.chat import Channel, View
from bot.games import Phase
from bot.records import Board, Match, Player, Tournament, Wager
from bot.views import board
from bot.views.buttons import Verb, row
from bot.views.language import speaking
from bot.views.messages import Value, line, listed, note, text
from bot.views.names import tagged
from bot.views.nudge import to_board
from bot.views.render import render


def done(record: Board) -> View:
    """The private answer to a move that was not made on the board, which may be out of sight."""
    if isinstance(record, Wager):
        return render(record)
    if not isinstance(record, Match) or not record.game or record.is_over:
        return View(lines=(line("Done: {title}", title=render(record).title),))
    game, names = record.game, board.names_of(record)
    if game.phase is Phase.CHOICE:
        return note("Done. The game goes on once everybody has chosen: keep an eye on the board.")
    return View(
        title=board.headline(game),
        lines=tuple(board.news(record, game, names)),
        small_print=(line("Play goes on at the board. `/war show` brings it down here."),),
    )


def moved_on() -> View:
    return note("There's nothing left to do here: that is done, or play has moved on. The board shows where it stands.")


def moved(board: Board) -> View:
    with speaking(board.language):
        return note("⬇️ This board has moved further down the channel.")


def thread_title(board: Board) -> str:
    with speaking(board.language):
        return text("Tournament matches")


def found(board: Board, *, is_own: bool = False) -> View:
    """Leads to a board that is not to be posted here."""
    fields: dict[str, Value] = {"channel": Channel(board.channel), "link": to_board(board.handle)}
    if isinstance(board, Tournament) and is_own:
        return note("Your tournament is in {channel}. {link}", **fields)
    if isinstance(board, Tournament):
        return note("You have no game here, but {channel} has a tournament. {link}", **fields)
    return note("Your game is in {channel}. {link}", **fields)


def started(waiting: Sequence[Player]) -> View:
    return View(
        lines=(
            line(
                "🃏 {players}, your game of War has started! `/war show` brings it down here.",
                players=listed(map(tagged, waiting)),
            ),
        ),
        pings=tuple(player.id for player in waiting),
    )


def not_in_war() -> View:
    return note("This war is for those who tied. I've hurried them: if they don't declare soon, the autopilot will.")


def confirm_forfeit(match: Match) -> View:
    if match.unranked:
        question = line("Give up this game? *Autopilot* on the board would finish it for you instead.")
    else:
        question = line(
            "Give up this game? It counts as a loss. *Autopilot* on the board would finish it for you instead."
        )
    return View(
        lines=(question,),
        buttons=(row(Verb.FORFEIT, Verb.CANCEL, target=match.id),),
    )


def forfeited() -> View:
    return note("🏳️ You've forfeited, and are free to start another game.")


def backed_out() -> View:
    return note("You've backed out. It's nobody's loss.")


def withdrew() -> View:
    return note("You've left the tournament.")


def how_to_withdraw() -> View:
    return note("Leave the tournament? You would lose your next match. If so, type `/war forfeit`.")


def called_off() -> View:
    return note("Your tournament is called off.")


def cancelled() -> View:
    return note("Cancelled. Nothing has changed.")


def tournament_opened(*, is_planned: bool) -> View:
    if is_planned:
        return note("Your tournament is open, and you're in it. It starts by itself, or sooner if you press *Start*.")
    return note("Your tournament is open, and you're in it. Press *Start* once everyone has joined.")
