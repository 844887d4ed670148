"""The `Rules` value that drives the engine."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from bot.cards import Rank

MAX_SEATS = 8
MAX_PACKS = 8
MAX_FACE_DOWN = 9
MAX_TARGET = 10_000
TACTICS_CARDS = range(3, 14)
LOWEST_RANKS = {52: Rank.TWO, 36: Rank.SIX, 32: Rank.SEVEN, 24: Rank.NINE}


class RunOut(StrEnum):
    """What becomes of a player with too few cards for a round of a war."""

    LAST_CARD = "last-card"
    LOSE = "lose"
    SHORTEN = "shorten"
    DRAW = "draw"


class Pickup(StrEnum):
    """The order in which won cards go under the stack."""

    SHUFFLED = "shuffled"
    WINNER_FIRST = "winner-first"
    SEAT_ORDER = "seat-order"
    HIGH_FIRST = "high-first"


class Jokers(StrEnum):
    """Whether each pack has two jokers, and whether they are shared out between two players."""

    OFF = "off"
    ON = "on"
    SPLIT = "split"


class Ace(StrEnum):
    """Where the ace ranks."""

    HIGH = "high"
    LOW = "low"


class Fighters(StrEnum):
    """Who takes part in a war of three or more."""

    ALL = "all"
    TIED = "tied"


class Goal(StrEnum):
    """How the game is won. `WARS` and `BATTLES` take their number from `Rules.target`."""

    ALL_CARDS = "all-cards"
    WARS = "wars"
    BATTLES = "battles"
    ONE_PASS = "one-pass"
    SHED = "shed"


class Ties(StrEnum):
    """What becomes of a tied prize in Tactics."""

    WAR = "war"
    DISCARD = "discard"


class Level(StrEnum):
    """How the bot plays Tactics."""

    HARD = "hard"
    STEADY = "steady"
    EASY = "easy"


class TacticsRules(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The house rules of Tactics. Stored games leave the defaults out, so they can never change."""

    cards: int = 7
    ties: Ties = Ties.WAR
    bot: Level = Level.HARD


class Rules(Struct, frozen=True, omit_defaults=True, kw_only=True, cache_hash=True):
    """Every house rule. The defaults are `classic`; stored games leave them out, so they can never change."""

    face_down: int | Literal["rank"] = 3
    run_out: RunOut = RunOut.LAST_CARD
    pickup: Pickup = Pickup.SHUFFLED
    deck: int = 52
    packs: int = 1
    jokers: Jokers = Jokers.OFF
    ace: Ace = Ace.HIGH
    fighters: Fighters = Fighters.ALL
    goal: Goal = Goal.ALL_CARDS
    target: int = 0
    low_beats_ace: bool = False
    low_wins: bool = False
    threes_beat_faces: bool = False
    fours_beat_aces: bool = False
    auto_war: Rank | None = None
    underdog: Rank | None = None
    # No house rule sets these two: they come with the variant.
    steal: bool = False
    max_seats: int = MAX_SEATS
    tactics: TacticsRules | None = None
    """Set for Tactics, which takes none of the house rules above."""

    @property
    def lowest_rank(self) -> Rank:
        """The lowest rank in the deck, leaving aside `ace=low`."""
        return LOWEST_RANKS[self.deck]

    @property
    def cards(self) -> int:
        """How many cards the deck holds."""
        return self.packs * (self.deck + (0 if self.jokers is Jokers.OFF else 2))
