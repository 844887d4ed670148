"""One member's run of Casino War hands, on one message."""

from collections.abc import Collection

from bot.games.casino import Hand
from bot.records.board import Board
from bot.records.contest import Player
from bot.records.record import Timer


class Wager(Board, kw_only=True, tag=2):
    KIND = "casino"
    TIMERS = (Timer.CASINO_TIE, Timer.DELETION, Timer.REPAINT)
    INDEXES = ()
    CLEARED_BY_RESET = False

    player: Player
    hand: Hand
    step: int = 0
    chips: int  # their balance after it

    @property
    def is_over(self) -> bool:
        return not self.hand.waiting

    @property
    def timer(self) -> Timer:
        return Timer.CASINO_TIE

    @property
    def members(self) -> Collection[str]:
        return (self.player.id,)

    def without(self, member: str) -> None:
        return None
