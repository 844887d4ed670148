"""The `Rules` value that drives the engine, and which values can be played."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from bot.cards import Rank
from bot.games.errors import RulesError

MAX_SEATS = 8
MAX_STEAL_SEATS = 4
MAX_PACKS = 8
MAX_FACE_DOWN = 9
MAX_TARGET = 10_000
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

    @property
    def lowest_rank(self) -> Rank:
        """The lowest rank in the deck, leaving aside `ace=low`."""
        return LOWEST_RANKS[self.deck]

    @property
    def cards(self) -> int:
        """How many cards the deck holds."""
        return self.packs * (self.deck + (0 if self.jokers is Jokers.OFF else 2))


def seat_range(rules: Rules) -> range:
    """The numbers of players that can play by `rules`."""
    most = min(rules.max_seats, MAX_STEAL_SEATS if rules.steal else MAX_SEATS)
    return range(2, 3 if _two_player_rule(rules) else most + 1)


def check_rules(rules: Rules, seats: int | None = None) -> None:
    """Raise RulesError with the reason if `rules` cannot be played, or not by `seats` players."""
    for reason in _faults(rules):
        raise RulesError(reason)
    allowed = seat_range(rules)
    if seats is not None and seats not in allowed:
        players = "2" if len(allowed) == 1 else f"2 to {allowed[-1]}"
        raise RulesError(f"{_two_player_rule(rules) or 'This game'} is for {players} players, not {seats}.")


def _two_player_rule(rules: Rules) -> str | None:
    if rules.run_out is RunOut.DRAW:
        return "run-out=draw"
    if rules.jokers is Jokers.SPLIT:
        return "jokers=split"
    return "The underdog rule" if rules.underdog else None


def _faults(rules: Rules) -> Iterator[str]:
    if rules.face_down not in ("rank", *range(MAX_FACE_DOWN + 1)):
        yield f"face-down takes 0 to {MAX_FACE_DOWN}, or rank."
    if rules.deck not in LOWEST_RANKS:
        yield "deck takes 52, 36, 32 or 24."
    if not 1 <= rules.packs <= MAX_PACKS:
        yield f"packs takes 1 to {MAX_PACKS}."
    if not 2 <= rules.max_seats <= MAX_SEATS:
        yield f"A table seats 2 to {MAX_SEATS}."
    if rules.target not in (range(1, MAX_TARGET + 1) if rules.goal in (Goal.WARS, Goal.BATTLES) else (0,)):
        yield f"Only goal=wars:N and goal=battles:N take a number, from 1 to {MAX_TARGET:,}."
    yield from _missing_cards(rules)
    yield from _clashes(rules)


def _missing_cards(rules: Rules) -> Iterator[str]:
    needs = {
        "threes-beat-faces": Rank.THREE if rules.threes_beat_faces else None,
        "fours-beat-aces": Rank.FOUR if rules.fours_beat_aces else None,
        "auto-war": rules.auto_war,
        "underdog": rules.underdog,
    }
    for name, rank in needs.items():
        if rank and rank < rules.lowest_rank:
            yield f"{name} needs {rank.plural}, and deck={rules.deck} has none."
        if rank is Rank.JOKER and rules.jokers is Jokers.OFF:
            yield f"{name}=joker needs jokers in the deck. Add the rule jokers."


def _clashes(rules: Rules) -> Iterator[str]:
    if rules.auto_war and rules.face_down == "rank":
        yield "auto-war can't go with face-down=rank: a forced war has no tied rank to count."
    if rules.underdog and rules.face_down == 0:
        yield "underdog can't go with face-down=0: it looks at the face-down cards."
    if rules.low_wins and (rules.low_beats_ace or rules.threes_beat_faces or rules.fours_beat_aces):
        yield "low-wins can't go with a rule that lets a low card beat a high one: they all do already."
    if rules.ace is Ace.LOW and (rules.low_beats_ace or rules.fours_beat_aces):
        yield "ace=low can't go with a rule for beating aces: every card beats them already."
    if rules.goal is Goal.ONE_PASS and rules.run_out is RunOut.DRAW:
        yield "goal=one-pass can't go with run-out=draw: everybody runs out at the end of the pass."
    if rules.steal and rules.goal in (Goal.ONE_PASS, Goal.SHED):
        yield f"Steal War can't go with goal={rules.goal}: its piles are there to be won and played again."
    if rules.steal and rules.pickup is not Pickup.SHUFFLED:
        yield "Steal War takes no pickup rule: won cards go on a face-up pile."
