"""A line of the table, and the arithmetic behind one."""

import math
from statistics import median
from typing import NamedTuple

ROUNDS = 15
MOST_DEARER = 1.2  # for ten times as much


class Figure(NamedTuple):
    measure: str
    found: str
    target: str = ""
    met: bool | None = None  # None for a figure that has no target


class Ratio(NamedTuple):
    """Of two things that were measured in each round, so that a slow spell of the machine slows both."""

    middle: float
    lower_quartile: float
    upper_quartile: float

    @classmethod
    def of(cls, rounds, base_rounds):
        ratios = [one / base for one, base in zip(rounds, base_rounds, strict=True)]
        return cls(median(ratios), percentile(ratios, 25), percentile(ratios, 75))

    def __str__(self):
        return f"{self.middle:.2f}× ({self.lower_quartile:.2f} to {self.upper_quartile:.2f})"


async def interleaved(*trials, rounds=ROUNDS):
    """Each trial's result in each round. The order turns, so that none always follows the same one."""
    results = [[] for _ in trials]
    for turn in range(rounds):
        for place in range(len(trials)):
            which = (turn + place) % len(trials)
            results[which].append(await trials[which]())
    return results


def growth(measure, small, large):
    """The figure for a cost that should not depend on size, from its rounds at each."""
    ratio = Ratio.of(large, small)
    found = f"{ratio}: {ms(median(small))}, then {ms(median(large))}"
    return Figure(measure, found, f"at most {MOST_DEARER}×", ratio.middle <= MOST_DEARER)


def scaled(count, scale, least=1):
    return max(least, round(count * scale))


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def ms(seconds):
    milliseconds = seconds * 1000
    return f"{milliseconds:.{2 if milliseconds < 10 else 0}f} ms"
