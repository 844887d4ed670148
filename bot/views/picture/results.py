"""What the last picture of any game says of its result."""

from collections.abc import Sequence

from bot.chat import Standing
from bot.games import Game
from bot.views.messages import text
from bot.views.picture.alt_text import WINNER


def result_headline(game: Game) -> str:
    assert game.outcome
    return text("A draw") if game.outcome.winner is None else text("{winner} wins!", winner=WINNER)


def standing_at_end(game: Game, seat: int) -> Standing:
    assert game.outcome
    if seat == game.outcome.winner:
        return Standing.WON
    return Standing.PLAYING if seat in game.playing or seat in game.outcome.drawn else Standing.OUT


def shares(histories: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """The seats' histories, fit for a chart: each has two ends, and where nobody has anything they share alike."""
    if not any(map(any, histories)):
        return [(1, 1)] * len(histories)
    return [history * 2 if len(history) == 1 else history for history in histories]
