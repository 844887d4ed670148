"""The workspace's allowance of `chat.update` calls."""

from collections import deque
from collections.abc import Callable

from bot.chat import RetryLater

UPDATES_PER_MINUTE = 50


class UpdateRateLimit:
    """It counts this process's calls. Slack's 429s tell it when other processes have used the rest."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._call_times: deque[float] = deque(maxlen=UPDATES_PER_MINUTE)
        self._paused_until = self._latest = 0.0

    def count_call(self) -> None:
        """Count one call, or raise `RetryLater` with the time until one is free."""
        now, free_at = self._now(), self._paused_until
        if len(self._call_times) == UPDATES_PER_MINUTE:
            free_at = max(free_at, self._call_times[0] + 60)
        if free_at > now:
            raise RetryLater(free_at - now)
        self._call_times.append(now)

    def pause(self, seconds: float) -> None:
        now = self._now()
        self._paused_until = max(self._paused_until, now + seconds)

    def _now(self) -> float:
        now = self._clock()
        if now < self._latest:  # the clock was set back, which must not lengthen a wait
            self._call_times.clear()
            self._paused_until = 0
        self._latest = now
        return now
