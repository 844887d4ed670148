"""A game among members, from its invitation or lobby to its result."""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import field

from bot.games import Game, Rules, parse_rules
from bot.records.contest import Contest
from bot.records.record import Timer, live_queue, main_queue


class Mode(StrEnum):
    CHALLENGE = auto()
    SOLO = auto()
    TABLE = auto()
    KNOCKOUT = auto()


class Match(Contest, kw_only=True, tag=1):
    KIND = "game"
    TIMERS = (Timer.INVITATION, Timer.TURN, Timer.IDLE, Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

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

    @property
    def is_posted_by_bot(self) -> bool:
        return self.mode is Mode.KNOCKOUT

    @property
    def timer(self) -> Timer:
        if self.is_waiting:
            return Timer.INVITATION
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
