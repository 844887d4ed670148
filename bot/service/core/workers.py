"""Long computations, kept off the event loop and few at a time."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import lru_cache
from typing import Protocol, TypeVar

from bot.chat import Picture, Scene
from bot.games import Game, Rules, TooLong, estimate_length
from bot.views.refusals import Cause, Refusal

T = TypeVar("T")

INLINE_CARDS = 300  # turned in place, which takes a few milliseconds
INQUIRIES_AT_ONCE = 2  # each takes up to a second, and an answer is due within two

_estimate = lru_cache(maxsize=256)(estimate_length)
_is_background = ContextVar("is_background", default=False)


@contextmanager
def in_background() -> Iterator[None]:
    """Nobody is waiting for what this task computes."""
    token = _is_background.set(True)
    try:
        yield
    finally:
        _is_background.reset(token)


class Run(Protocol):
    def __call__(self, game: Game, *, at_most: int | None = None) -> Game: ...


class Workers:
    """A thread for each kind of work that a person waits for, and one for all the rest, so none queues behind it."""

    def __init__(self) -> None:
        self._games = ThreadPoolExecutor(1, "games")
        self._estimates = ThreadPoolExecutor(1, "estimates")
        self._inquiries = ThreadPoolExecutor(1, "inquiries")
        self._pictures = ThreadPoolExecutor(1, "pictures")
        self._background = ThreadPoolExecutor(1, "background")
        self._inquiring = self._working = 0
        self._has_drawn = False

    async def play(self, run: Run, game: Game) -> Game:
        try:
            return run(game, at_most=INLINE_CARDS // len(game.playing))
        except TooLong:
            return await self._hand_to(self._games, run, game)

    async def length(self, rules: Rules, seats: int) -> tuple[int, int]:
        length = await self._hand_to(self._estimates, _estimate, rules, seats)
        return length.battles, length.wars

    async def inquire(self, work: Callable[..., T], *arguments: object) -> T:
        if self._inquiring >= INQUIRIES_AT_ONCE:
            raise Refusal(Cause.BUSY)
        self._inquiring += 1
        try:
            return await self._hand_to(self._inquiries, work, *arguments)
        finally:
            self._inquiring -= 1

    async def draw(self, picture: Picture) -> bytes:
        """The usual picture costs less in place; but beside a busy thread, Pillow waits its turn at every stroke."""
        is_usual = len(picture.places) == 2 and picture.scene is not Scene.END
        if is_usual and self._has_drawn and not self._working:
            return _draw(picture)
        png = await self._hand_to(self._pictures, _draw, picture)
        self._has_drawn = True
        return png

    async def _hand_to(self, thread: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
        thread = self._background if _is_background.get() else thread
        self._working += 1
        try:
            return await asyncio.wrap_future(thread.submit(copy_context().run, work, *arguments))
        finally:
            self._working -= 1


def _draw(picture: Picture) -> bytes:
    from bot.views.picture.drawing import draw  # Pillow is loaded only where pictures are wanted

    return draw(picture)
