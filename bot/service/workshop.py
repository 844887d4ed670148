"""Long computations, kept off the event loop and few at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Protocol, TypeVar

from bot.games import Game, Rules, TooLong, estimate_length
from bot.views.refusals import No, Refusal

T = TypeVar("T")

INLINE_BATTLES = 150  # a few milliseconds at the largest table
INQUIRIES_AT_ONCE = 3  # one running, and no more waiting than can be answered in time

_estimate = lru_cache(maxsize=256)(estimate_length)


class Run(Protocol):
    def __call__(self, game: Game, *, at_most: int | None = None) -> Game: ...


class Workshop:
    """Two threads, so that a game never waits behind somebody's question about the odds."""

    def __init__(self) -> None:
        self._games = ThreadPoolExecutor(1, "games")
        self._inquiries = ThreadPoolExecutor(1, "inquiries")
        self._inquiring = 0

    async def play(self, run: Run, game: Game) -> Game:
        try:
            return run(game, at_most=INLINE_BATTLES)
        except TooLong:
            return await asyncio.wrap_future(self._games.submit(run, game))

    async def length(self, rules: Rules, seats: int) -> tuple[int, int]:
        length = await asyncio.wrap_future(self._games.submit(_estimate, rules, seats))
        return length.battles, length.wars

    async def inquire(self, work: Callable[..., T], *arguments: object) -> T:
        if self._inquiring >= INQUIRIES_AT_ONCE:
            raise Refusal(No.BUSY)
        self._inquiring += 1
        try:
            return await asyncio.wrap_future(self._inquiries.submit(work, *arguments))
        finally:
            self._inquiring -= 1
