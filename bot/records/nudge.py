"""The one message that calls players back to a game, and later tells them its result."""

from collections.abc import Collection
from typing import Self

from bot.records.board import Board
from bot.records.contest import Player
from bot.records.record import Timer


class Nudge(Board, kw_only=True, tag=1):
    KIND = "nudge"
    TIMERS = (Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

    players: list[Player]  # those called
    board: str  # the handle of the game's message
    has_ended: bool = False
    has_result: bool = False  # false for a game that was stopped
    winner: Player | None = None

    @staticmethod
    def id_of(match: str, first_seat: int) -> str:
        return f"{match}.{first_seat}"

    @property
    def is_over(self) -> bool:
        return self.has_ended

    @property
    def is_posted_by_bot(self) -> bool:
        return not self.has_ended

    @property
    def timer(self) -> Timer:
        return Timer.DELETION

    @property
    def members(self) -> Collection[str]:
        return {player.id for player in (*self.players, self.winner) if player and player.id}

    def without(self, member: str) -> Self:
        self.players = [Player("", "") if player.id == member else player for player in self.players]
        self.pings = [pinged for pinged in self.pings if pinged != member]
        if self.winner and self.winner.id == member:
            self.winner = Player("", "")
        return self
