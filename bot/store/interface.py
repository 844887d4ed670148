"""What the core needs of a store. No game logic lives behind it.

Every record belongs to one *community*, named `platform:id`, and nothing reads or writes across two. A record is
opaque bytes under a key. It may stand in its community's *indexes*, each with a score, and in *queues*, which all
communities share, each with a deadline in seconds since the epoch.
"""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import NamedTuple, Protocol

from bot.chat import Finding

TIMEOUT_SECONDS = 4.0  # after which any call gives up with StoreDown
NOTICED_AFTER_SECONDS = 2.5  # for which `next_deadline` may miss what another process has committed
PAGE = 500  # records fetched at a time by whatever walks a store


class StoreDown(Exception):
    """The store did not answer. A commit that raised this may or may not have been applied."""

    def __init__(self, cause: str = "The store did not answer.", remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class StoreChanged(Exception):
    """Something was written during a snapshot, so what it yielded is not of one moment."""


@dataclass(frozen=True, slots=True)
class Change:
    """One record's part in a commit. With `after` equal to `before` the bytes are only a condition."""

    key: str
    before: bytes | None  # what must still be stored; None for nothing
    after: bytes | None  # None deletes
    deadlines: Mapping[str, float | None] = field(default_factory=dict)  # by queue; None leaves that queue
    scores: Mapping[str, float | None] = field(default_factory=dict)  # by index; None leaves that index

    def __post_init__(self) -> None:
        # Redis would refuse a NaN halfway through a commit, and cannot roll back. SQLite takes 64 bits.
        for number in (*self.deadlines.values(), *self.scores.values()):
            if number is not None and (abs(number) >= 2**63 if isinstance(number, int) else isnan(number)):
                raise ValueError(f"A deadline or score of {self.key} is not a number that a store can hold.")


class Due(NamedTuple):
    queue: str
    community: str
    key: str


class Entry(NamedTuple):
    community: str
    key: str
    data: bytes


class Store(Protocol):
    async def read(self, community: str, keys: Sequence[str]) -> list[bytes | None]:
        """The records, all as of one moment, in one round trip."""

    async def commit(self, community: str, changes: Sequence[Change], *, even_if_full: bool = False) -> bool:
        """Apply every change, or none if any `before` no longer holds. A commit that is sent twice applies once.

        `even_if_full` is for work that a full store needs in order to empty. It takes that, small writes and all.
        """

    def scan(self, community: str) -> AsyncIterator[tuple[str, bytes]]:
        """Every record that stays in the community throughout, at least once, a page at a time."""

    def communities(self) -> AsyncIterator[str]:
        """Every community that has a record."""

    async def top(self, community: str, index: str, count: int) -> list[str]:
        """The keys with the highest scores, highest first."""

    async def count_above(self, community: str, index: str, score: float) -> int:
        """How many keys have a higher score."""

    async def due(self, queues: Sequence[str], now: float, limit: int) -> list[Due]:
        """At most `limit` records whose deadline has come, the longest overdue first."""

    async def next_deadline(self, queues: Sequence[str]) -> float:
        """The earliest, or infinity. Asking every second costs next to nothing while nothing is written.

        What this store has committed counts at once, and what any other has after `NOTICED_AFTER_SECONDS`.
        """

    async def queue_length(self, queue: str) -> int: ...

    def snapshot(self) -> AsyncGenerator[Entry, None]:
        """Every record once, a community at a time, all as of one moment; or else it ends in `StoreChanged`."""

    async def check(self) -> list[Finding]:
        """For `warbot doctor`: whether the store can be reached and will keep what it is given. Changes no record."""

    async def ping(self) -> None:
        """Raise `StoreDown` unless a move could be stored. It is cheap, changes no record and upsets no snapshot."""

    async def clock_offset(self) -> float:
        """The seconds by which this host's clock is surely ahead of the store's, or behind it if negative."""

    async def close(self) -> None: ...
