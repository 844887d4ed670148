"""A game of War as a value: everything needed to go on with it, and to draw its board."""

from __future__ import annotations

from enum import IntEnum, StrEnum
from functools import cached_property

from msgspec import Struct

from bot.cards import Card
from bot.games.engine.battle import Battle, StoredBattle
from bot.games.engine.card_codes import card_of
from bot.games.engine.history import Sample, Trace
from bot.games.engine.rules import Goal, Rules

LIVE_BATTLE_LIMIT = 20_000
ANALYSIS_BATTLE_LIMIT = 1_000_000


class Phase(StrEnum):
    """What the game is waiting for."""

    BETWEEN = "between"
    TIE = "tie"
    CHOICE = "choice"
    OVER = "over"


class Reason(StrEnum):
    """Why a game ended."""

    ALL_CARDS = "all-cards"  # Nobody else has a card.
    GOAL = "goal"  # The winner reached goal=wars:N or goal=battles:N.
    MOST_CARDS = "most-cards"  # The winner has most cards after goal=one-pass.
    SHED = "shed"  # The winner was first out of cards, under goal=shed.
    RAN_OUT = "ran-out"  # The last rival had too few cards for a war.
    FORFEIT = "forfeit"  # The last rival forfeited.
    BATTLE_LIMIT = "battle-limit"  # The winner had most cards (fewest, under goal=shed) at the limit.
    MOST_POINTS = "most-points"  # The winner has most points in Tactics.
    # The rest are draws.
    LAST_CARDS_TIED = "last-cards-tied"
    RAN_OUT_TOGETHER = "ran-out-together"
    RAN_OUT_DRAW = "ran-out-draw"  # Somebody ran out under run-out=draw.
    EQUAL_CARDS = "equal-cards"  # Level after goal=one-pass.
    EQUAL_POINTS = "equal-points"
    SHED_TOGETHER = "shed-together"
    BATTLE_LIMIT_DRAW = "battle-limit-draw"  # Level at the limit.
    ENDLESS = "endless"  # A position came round again, or a game that is not live was given up.


class Outcome(Struct, frozen=True, array_like=True):
    """How a game ended. A draw has no winner, and `drawn` holds the seats that share it."""

    winner: int | None
    reason: Reason
    drawn: tuple[int, ...] = ()


class Skipped(Struct, frozen=True, array_like=True):
    """How many battles were played unseen on the way to `Game.battle`, and each seat's cards before them."""

    battles: int
    counts: tuple[int, ...]


class Pile(Struct, frozen=True):
    """A face-up pile in Steal War."""

    size: int
    top: Card | None


class TopChoice(StrEnum):
    """A Steal War player's standing choice of which won card goes on top."""

    HIGHEST = "highest"
    LOWEST = "lowest"
    SAFEST = "safest"  # The rank least likely to be matched. Everybody starts with this one.


class Offer(Struct, frozen=True):
    """For one seat's eyes only: the card in its hand, and whose pile that can steal, if anybody's."""

    card: Card
    victim: int | None


class Act(IntEnum):
    """What a player can do that the autopilot would not. The numbers are part of the verify code."""

    FORFEIT = 0
    PASS = 1
    HIGHEST = 2
    LOWEST = 3
    SAFEST = 4


class Move(Struct, frozen=True, array_like=True):
    """Something that a replay could not work out. `act` is an `Act`, or a number of the mechanic's own."""

    step: int
    seat: int
    act: int

    def __repr__(self) -> str:
        return f"<Move of seat {self.seat} at step {self.step}>"  # The act may be a secret pick.


class Stealing(Struct, frozen=True, array_like=True):
    """What only Steal War has to remember."""

    standing: tuple[TopChoice, ...]
    fresh: tuple[int, int] | None = None
    """The seat that has just won cards, and how many, for as long as they are the top of its pile."""
    looking: tuple[int, ...] = ()
    """The seats whose card in hand may still steal."""


class TacticsState(Struct, frozen=True, array_like=True):
    """What only Tactics has to remember. A card is its value, from 1, and 0 is none."""

    prizes: bytes
    """In the order that they are turned."""
    points: tuple[int, ...]
    picks: bytes
    """Each seat's secret pick for the present prize."""
    stake: int = 0
    played: tuple[bytes, ...] = ()
    """The picks of each finished battle."""

    def __repr__(self) -> str:
        return f"<TacticsState, points {self.points}>"


class Game(Struct, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    """A game of War. Seats count from 0. It round-trips through `msgspec.json`."""

    rules: Rules
    secret: bytes
    """Never to be shown before the end."""
    cut: str = ""
    step: int = 0
    """Advances with each battle, each round of a war, each choice once all have answered, and the end."""
    battles: int = 0
    """Battles begun."""
    wars: int = 0
    """Battles that came to a war; a double war is one."""
    phase: Phase = Phase.BETWEEN
    playing: tuple[int, ...]
    """The seats still in."""
    forfeited: tuple[int, ...] = ()
    fighters: tuple[int, ...] = ()
    """The seats in the present war, or in the battle that a choice is holding up."""
    waiting_for: tuple[int, ...] = ()
    """The seats yet to declare or to choose. Who has a choice in Steal War is a secret."""
    skipped: Skipped | None = None
    """Set by the last call that advanced the step."""
    outcome: Outcome | None = None
    battles_won: tuple[int, ...]
    wars_won: tuple[int, ...]
    biggest_wars: tuple[int, ...]
    """The most cards that each seat took in one war."""
    lowest: tuple[int, ...]
    """The fewest cards that each seat has had after a battle."""

    # The rest is the engine's own: it holds hidden cards, and is no part of the public API.
    stacks: tuple[bytes, ...]
    """Top card first. A forfeited seat's stack stays here, out of play. In Tactics, the values of the cards held."""
    won: tuple[bytes, ...] = ()
    """Cards won but not put under the stack (Steal War and one pass), top card last."""
    aside: bytes = b""
    drawn: int = 0
    """How many bytes of the shuffle's stream have been used."""
    fight: StoredBattle | None = None
    past_war: StoredBattle | None = None
    """The last decided war, unless that is `fight`."""
    trace: Trace = Trace()
    landmark: bytes = b""
    """An earlier position, to tell when the game repeats."""
    stealing: Stealing | None = None
    moves: tuple[Move, ...] = ()
    live: bool = True
    tactics: TacticsState | None = None
    departures: tuple[tuple[int, int], ...] = ()
    """Each seat that has left a table of War, with the battle in which it did. Format 1 did not note them."""

    def __repr__(self) -> str:
        # The default would put the secret and every hidden card into logs and tracebacks.
        return f"<Game {self.phase}, battle {self.battles}, cards {self.counts}>"

    @property
    def seats(self) -> int:
        """How many seats were dealt in."""
        return len(self.stacks)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The cards that each seat owns, not counting the stake."""
        return tuple(
            0 if seat in self.forfeited else len(stack) + (len(self.won[seat]) if self.won else 0)
            for seat, stack in enumerate(self.stacks)
        )

    @property
    def stake(self) -> int:
        """How many cards lie on the table, unwon."""
        return self.fight.stake if self.fight and not self.fight.decided else 0

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's wars, battles, points or (in one pass) cards won; None where the goal keeps no score."""
        if self.tactics:
            return self.tactics.points
        if self.rules.goal is Goal.ONE_PASS:
            return tuple(map(len, self.won))
        return {Goal.WARS: self.wars_won, Goal.BATTLES: self.battles_won}.get(self.rules.goal)

    @property
    def piles(self) -> tuple[Pile, ...]:
        """Each seat's face-up pile in Steal War; empty in any other game."""
        if not self.stealing:
            return ()
        return tuple(
            Pile(len(pile), card_of(pile[-1])) if pile and seat in self.playing else Pile(0, None)
            for seat, pile in enumerate(self.won)
        )

    @cached_property
    def battle(self) -> Battle | None:
        """The battle in progress or just finished; None after the deal, and in a game without stacks."""
        return self.fight.public(choosing=self.phase is Phase.CHOICE) if self.fight else None

    @cached_property
    def last_war(self) -> Battle | None:
        """The last war that somebody won, which may be `battle`."""
        if self.fight and self.fight.tied and self.fight.winner is not None:
            return self.battle
        return self.past_war.public() if self.past_war else None

    @property
    def biggest_war(self) -> int:
        """The most cards that anybody took in one war."""
        return max(self.biggest_wars)

    @property
    def history(self) -> tuple[Sample, ...]:
        """Up to 49 evenly spaced samples of the counts, from the deal to the last battle finished."""
        samples = self.trace.samples(self.seats)
        if self.phase in (Phase.BETWEEN, Phase.OVER):
            samples = [sample for sample in samples if sample.battle < self.battles or not sample.battle]
            samples += [Sample(self.battles, self.counts)] if self.battles else []
        return tuple(samples)
