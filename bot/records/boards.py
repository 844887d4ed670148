"""The records behind posted messages: games, tournaments and casino hands."""

# ruff: noqa: RUF012  (msgspec gives each record its own copy of an empty default)

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import ClassVar

from msgspec import Struct, field

from bot.games import Game, Rules, parse_rules
from bot.games.casino import Hand
from bot.records.record import Board, live_queue


class Player(Struct, array_like=True, omit_defaults=True):
    id: str  # empty once the member has asked to be forgotten
    name: str
    autopilot: bool = False


class Mode(StrEnum):
    CHALLENGE = auto()
    SOLO = auto()
    TABLE = auto()
    KNOCKOUT = auto()


class Closing(StrEnum):
    """Why something ended without a result."""

    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    STOPPED = auto()


class Unranked(StrEnum):
    SOLO = auto()
    HOUSE_RULES = auto()
    DAILY_LIMIT = auto()


class Contest(Board, kw_only=True):
    """Members who meet to play by one set of rules."""

    variant: str = "classic"
    house_rules: str = ""
    players: list[Player]  # by seat; the first holds the invitation or lobby
    unranked: Unranked | None = None
    closing: Closing | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether it is still an open invitation or lobby."""
        raise NotImplementedError

    def seat_of(self, member: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == member), None)


class Match(Contest, kw_only=True):
    """A game among members, from its invitation or lobby to its result."""

    KIND = "game"

    mode: Mode = field(default=Mode.CHALLENGE, name="occasion")
    secret: bytes = b""  # until the deal, when the game takes it over
    game: Game | None = None
    opened_at: int = 0  # until the deal
    length: tuple[int, int] | None = None  # the battles and wars to expect, until play begins
    turn_ends: int = 0
    timed_out: list[int] = []  # the seats that the turn timer has just put on autopilot
    abandoned: bool = False  # played out by a timer
    score: tuple[int, int, int] | None = None  # the pair's wins by seat and their draws, once it is over
    rounds_left: int = 0  # in a knockout, this one included
    pictures: bool = True

    @property
    def is_over(self) -> bool:
        return self.closing is not None or (self.game is not None and self.game.outcome is not None)

    @property
    def is_waiting(self) -> bool:
        return self.game is None and self.closing is None

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        return live_queue(platform), *Board.queues(platform)

    def deadlines(self, platform: str) -> Mapping[str, int | None]:
        live, rest = self.queues(platform)
        return {live: None, rest: self.due} if self.is_over else {live: self.due, rest: None}

    @property
    def rules(self) -> Rules:
        """Until the deal, those for the players there are so far."""
        if self.game:
            return self.game.rules
        return parse_rules(self.house_rules, self.variant, seats=max(2, len(self.players)), live=True)


class Bout(Struct, omit_defaults=True):
    """One place in a bracket. Sides and winner count into the tournament's players."""

    sides: list[int] = []  # fewer than two: a bye in the first round, else not yet known
    winner: int | None = None
    game: str = ""
    ready_at: int = 0
    draws: int = 0


class Tournament(Contest, kw_only=True):
    KIND = "tournament"
    FEWEST_PLAYERS: ClassVar[int] = 3
    MOST_PLAYERS: ClassVar[int] = 32
    MOST_DRAWS: ClassVar[int] = 10  # then lots are drawn, since some house rules draw nearly every deal

    rounds: list[list[Bout]] = []  # empty in the lobby
    withdrawn: list[int] = []  # players who lose their next match by walkover

    @property
    def is_waiting(self) -> bool:
        return not self.rounds and self.closing is None

    @property
    def rules(self) -> Rules:
        return parse_rules(self.house_rules, self.variant)

    def is_still_in(self, seat: int) -> bool:
        bouts = (bout for bouts in self.rounds for bout in bouts if seat in bout.sides)
        return seat not in self.withdrawn and all(bout.winner in (None, seat) for bout in bouts)

    @property
    def champion(self) -> Player | None:
        winner = self.rounds[-1][0].winner if self.rounds else None
        return None if winner is None else self.players[winner]

    @property
    def is_over(self) -> bool:
        return self.closing is not None or self.champion is not None


class Wager(Board, kw_only=True):
    """One member's run of Casino War hands, on one message."""

    KIND = "casino"

    player: Player
    hand: Hand
    step: int = 0
    chips: int  # their balance after it

    @property
    def is_over(self) -> bool:
        return not self.hand.waiting
