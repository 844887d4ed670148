"""Each seat's card count over a game, in bounded space."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

MAX_SAMPLES = 48
_ZERO = ord("0")


class Sample(Struct, frozen=True):
    """Each seat's cards after a battle. Battle 0 is the deal."""

    battle: int
    counts: tuple[int, ...]


class Trace(Struct, frozen=True, array_like=True):
    """The counts after every `stride`-th battle, one character for each, which is a third of their size as JSON."""

    stride: int = 1
    marks: str = ""

    def extended(self, counts: Iterable[int]) -> Trace:
        """With one more sample. When that makes too many, every other one is dropped."""
        sample = "".join([chr(_ZERO + count) for count in counts])
        marks, width = self.marks + sample, len(sample)
        if len(marks) <= MAX_SAMPLES * width:
            return Trace(self.stride, marks)
        return Trace(self.stride * 2, "".join(marks[at : at + width] for at in range(0, len(marks), 2 * width)))

    def samples(self, seats: int) -> list[Sample]:
        """The samples, oldest first."""
        counts = [ord(mark) - _ZERO for mark in self.marks]
        starts = range(0, len(counts), seats)
        return [Sample(index * self.stride, tuple(counts[at : at + seats])) for index, at in enumerate(starts)]


# For games whose history nobody will see: no battle number is a multiple of this stride.
UNTRACED = Trace(stride=10**9)
