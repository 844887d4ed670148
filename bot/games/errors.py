"""What the engine refuses, and why."""

from enum import Enum, auto
from typing import Any


class Problem(Enum):
    """What is wrong with some rules. Beside each are the names of its `RulesError.facts`.

    `typed` is the player's own text, cut short. `values` are what a rule takes, as they are typed or as spans such as
    "0–9". Names of rules and variants are the same in every language.
    """

    UNKNOWN_VARIANT = auto()  # typed, variants
    MISSPELT_VARIANT = auto()  # typed, guess
    CASINO_AS_VARIANT = auto()

    TOO_MANY_WORDS = auto()  # most
    UNKNOWN_RULE = auto()  # typed, rules
    MISSPELT_RULE = auto()  # typed, guess: and variant, in a game with house rules of its own
    RULE_NOT_TAKEN = auto()  # typed, variant, rules: a game with house rules of its own
    VARIANT_AS_RULE = auto()  # variant
    MISSPELT_VARIANT_AS_RULE = auto()  # typed, guess

    MISSING_VALUE = auto()  # rule, values, example
    WRONG_VALUE = auto()  # rule, values, typed
    MISSPELT_VALUE = auto()  # rule, values, typed, guess
    OUT_OF_RANGE = auto()  # rule, values: in rules that were not read from words
    WRONG_TARGET = auto()  # goal, most
    TOO_MANY_LIVE_PACKS = auto()  # most

    WRONG_SEATS = auto()  # seats, most
    TWO_PLAYER_RULE = auto()  # seats, rule
    RANK_NOT_IN_DECK = auto()  # rule, rank, deck
    NEEDS_JOKERS = auto()  # rule
    AUTO_WAR_WITH_RANK_DOWN = auto()
    UNDERDOG_WITH_NONE_DOWN = auto()
    LOW_WINS_WITH_UPSET = auto()
    LOW_ACE_WITH_UPSET = auto()
    ONE_PASS_WITH_DRAW = auto()
    STEAL_WITH_GOAL = auto()  # goal
    STEAL_WITH_PICKUP = auto()

    LONG_CUT = auto()  # most
    WRONG_HAND_SIZE = auto()  # hand, cards, most
    NEEDS_PICKS = auto()
    HARD_BOT_SEATS = auto()  # seats

    LIVE_SURRENDER = auto()
    UNEVEN_BET = auto()
    NEGATIVE_TIE_BET = auto()


class RulesError(ValueError):
    """Rules that cannot be read or played.

    Its text is a short English sentence for a player. `problem` and `facts` say the same, for wording in any language;
    every error that this package raises has them.
    """

    def __init__(self, text: str = "", problem: Problem | None = None, /, **facts: Any) -> None:
        super().__init__(text)
        self.problem, self.facts = problem, facts


class IllegalMove(ValueError):
    """A move that the game does not allow now, or not from that seat."""


class TooLong(Exception):
    """The call would have played more battles than its `at_most`, or had the bot think."""


class CodeError(ValueError):
    """A verify code that is mistyped or describes no finished game. Its text is a short sentence for a player."""
