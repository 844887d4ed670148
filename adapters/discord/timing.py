"""How long the adapter waits for things."""

from dataclasses import dataclass

from bot.chat.backoff import pause_after


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    defer_after: float = 2.0  # of the 3 that Discord allows for an acknowledgement
    drain: float = 5.0  # for the requests under way at a stop
    login_gap: float = 5.0
    retry: float = 1.0  # the first pause after a failure
    send: float = 12.0
    silence: float = 50.0  # before the gateway counts as lost; a quiet one speaks only at a heartbeat, every 41
    steady: float = 10.0  # a connection that is lost sooner than this counts as a failure

    def pause_after(self, failures: int, at_least: float = 0) -> float:
        return pause_after(failures, first=self.retry, longest=30 * self.retry, at_least=at_least)


REAL_TIME = Timing()
