"""A game among members, from its invitation or lobby to its result."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum, auto
from typing import Any, Self

from msgspec import Struct, field

from bot.games import Game, Rules, parse_rules
from bot.records.contest import Contest
from bot.records.record import Number, Timer, live_queue, main_queue


class Mode(StrEnum):
    CHALLENGE = auto()
    SOLO = auto()
    TABLE = auto()
    KNOCKOUT = auto()
    DAILY = auto()  # one member's try at the daily deal


class PastWar(Struct, frozen=True, array_like=True):
    battle: int
    winner: int
    card: str  # the last that they turned, as it prints
    taken: int


class Match(Contest, kw_only=True, tag=2):
    KIND = "game"
    TIMERS = (Timer.INVITATION, Timer.TURN, Timer.NUDGE, Timer.IDLE, Timer.END_OF_DAY, Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

    mode: Mode = field(default=Mode.CHALLENGE, name="occasion")
    secret: bytes = b""  # until the deal, when the game takes it over
    game: Game | None = None
    is_open: bool = False  # a challenge to anyone, which has one player until it is accepted
    opened_at: int = 0  # until the deal
    joined_at: int = 0  # when the newest player sat down at a table, until the deal
    length: tuple[int, int] | None = None  # the battles and wars to expect, until play begins
    past_wars: list[PastWar] = []  # the newest few that were won, for whoever cannot keep up with the board
    turn_ends: int = 0
    nudge_at: Number = 0
    nudged: list[int] = []  # the seats that have had their one nudge
    has_bot: bool = True  # false where the bot cannot post by itself
    timed_out: list[int] = []  # the seats that the turn timer has just put on autopilot
    no_show: bool = False  # a knockout match that the timer gave to the only player who came
    abandoned: bool = False  # played out by a timer
    score: tuple[int, int, int] | None = None  # the pair's wins by seat and their draws, once it is over
    rounds_left: int = 0  # in a knockout, this one included
    bracket: str = ""  # the handle of the bracket, where a knockout's matches go in a thread under it
    ratings: list[tuple[int, int]] = []  # at the end of a rated game, each seat's before and after
    day: date | None = None  # of a daily deal
    ends_at: int = 0  # when that day does; until then its secret is everybody's
    run: int = 0  # the player's run of days, once the try is finished
    tip: int = 0  # at the end, which of a newcomer's first games it was, from 1

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> None:
        """Version 1 did not note who pressed, and nobody is to forfeit for that."""
        if fields.get("occasion") == Mode.KNOCKOUT:
            fields["pressed"] = [0, 1]

    @property
    def is_over(self) -> bool:
        return self.closing is not None or (self.game is not None and self.game.outcome is not None)

    @property
    def is_waiting(self) -> bool:
        return self.game is None and self.closing is None

    @property
    def is_posted_by_bot(self) -> bool:
        return self.mode is Mode.KNOCKOUT

    @property
    def posted_under(self) -> str:
        return self.bracket

    @property
    def bot_seats(self) -> tuple[int, ...]:
        return (1,) if self.mode in (Mode.SOLO, Mode.DAILY) else ()

    @property
    def is_private(self) -> bool:
        return self.mode is Mode.DAILY

    def without(self, member: str) -> Self | None:
        return None if self.is_private else super().without(member)

    @property
    def timers(self) -> Mapping[Timer, int]:
        return {**super().timers, Timer.NUDGE: 0 if self.is_over else self.nudge_at}

    @property
    def timer(self) -> Timer:
        if self.is_waiting:
            return Timer.INVITATION
        if self.ends_at:
            return Timer.END_OF_DAY
        return Timer.TURN if self.turn_ends else Timer.IDLE

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        return live_queue(platform), main_queue(platform)

    def deadlines(self, platform: str) -> Mapping[str, int | None]:
        live, main = self.queues(platform)
        return {live: None, main: self.due} if self.is_over else {live: self.due, main: None}

    @property
    def rules(self) -> Rules:
        """Until the deal, those for the players there are so far."""
        if self.game:
            return self.game.rules
        return parse_rules(self.house_rules, self.variant, seats=max(2, len(self.players)), live=True)
