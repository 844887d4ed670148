"""What `/metrics` reports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        by = ["platform"]
        self.presses = Counter("warbot_presses", "Presses and commands", by, registry=registry)
        self.latency = Histogram(
            "warbot_press_seconds",
            "From a press or command reaching the core to its last answer",
            by,
            registry=registry,
            buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
        )
        self.refusals = Counter("warbot_refusals", "Requests refused", [*by, "reason"], registry=registry)
        self.errors = Counter("warbot_errors", "Requests and timers that failed", [*by, "cause"], registry=registry)
        self.late_timers = Counter("warbot_late_timers", "Timers fired over 5 s late", by, registry=registry)
        self.live_games = Gauge("warbot_live_games", "Live games, invitations and lobbies", by, registry=registry)
