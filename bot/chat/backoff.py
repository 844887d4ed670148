"""How long to wait before trying again, for the core and the adapters alike."""

from random import uniform


def pause_after(failures: int, *, first: float, longest: float, at_least: float = 0) -> float:
    """Seconds that double with each failure in a row, and vary so that processes do not all come back together."""
    doubled = min(first * 2.0 ** min(failures - 1, 32), longest)
    return max(at_least, doubled * uniform(0.5, 1))
