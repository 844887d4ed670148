"""The workspace's allowance of `chat.update` calls."""

from collections import deque
from collections.abc import Callable

from bot.chat import RetryLater

UPDATES_PER_MINUTE = 50


class UpdateBudget:
    """It counts this process's calls. Slack's 429s tell it when other processes have used the rest."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._spent: deque[float] = deque(maxlen=UPDATES_PER_MINUTE)
        self._held_until = 0.0

    def spend(self) -> None:
        """Count one call, or raise `RetryLater` with the time until one is free."""
        now, free_at = self._clock(), self._held_until
        if len(self._spent) == UPDATES_PER_MINUTE:
            free_at = max(free_at, self._spent[0] + 60)
        if free_at > now:
            raise RetryLater(free_at - now)
        self._spent.append(now)

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, self._clock() + seconds)
