"""Whether a move may be made now, and from that seat. Each check raises IllegalMove."""

from bot.games.engine.game import Game, Phase
from bot.games.errors import IllegalMove

_NOT_NOW = {
    Phase.BETWEEN: "Nothing is tied and nobody has a choice: the next move is a flip.",
    Phase.TIE: "There is a war to declare first.",
    Phase.CHOICE: "Somebody has a choice to make first.",
    Phase.OVER: "The game is over.",
}


def out_of_turn(game: Game) -> IllegalMove:
    """The error for a move that belongs to another phase."""
    return IllegalMove(_NOT_NOW[game.phase])


def require_phase(game: Game, *phases: Phase) -> None:
    if game.phase not in phases:
        raise out_of_turn(game)


def require_unfinished(game: Game) -> None:
    require_phase(game, Phase.BETWEEN, Phase.TIE, Phase.CHOICE)


def require_waited_for(game: Game, seat: int, *phases: Phase) -> None:
    require_phase(game, *phases)
    if seat not in game.waiting_for:
        raise IllegalMove("The game is not waiting for that seat.")


def require_playing(game: Game, seat: int) -> None:
    require_unfinished(game)
    if seat not in game.playing:
        raise IllegalMove("That seat is not in the game.")
