"""What the engine refuses, and why."""


class RulesError(ValueError):
    """Rules that cannot be read or played. Its text is a short sentence for a player."""


class IllegalMove(ValueError):
    """A move that the game does not allow now, or not from that seat."""


class TooLong(Exception):
    """The call would have played more battles than its `at_most`."""


class CodeError(ValueError):
    """A verify code that is mistyped or describes no finished game. Its text is a short sentence for a player."""
