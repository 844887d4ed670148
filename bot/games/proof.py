from bot.games.game import Game


def verify_code(game: Game) -> str:
    """The code that proves a finished game: lower-case letters and digits."""
    raise NotImplementedError


def verify(code: str) -> Game:
    """Deal and play the game in `code` again, and return it finished. Raises CodeError."""
    raise NotImplementedError
