"""What a community keeps beside its games."""

# ruff: noqa: RUF012  (msgspec gives each record its own copy of an empty default)

from collections.abc import Mapping

from bot.records.record import REMOVALS, Record

SINGLE_ID = "community"  # the id of a record of which a community has one


class SettingOverrides(Record, kw_only=True):
    """The settings that an admin has changed. None follows the host's default."""

    KIND = "settings"

    variant: str | None = None
    rules: str | None = None
    invite_seconds: int | None = None
    turn_seconds: int | None = None
    idle_seconds: int | None = None
    channels: tuple[str, ...] | None = None
    games_per_channel: int | None = None
    posts_per_minute: int | None = None
    pictures: bool | None = None
    casino: bool | None = None


class Removal(Record, kw_only=True):
    """The bot has left the community, whose data goes at `deadline`."""

    KIND = "removal"

    deadline: int

    @classmethod
    def queues(cls, platform: str) -> tuple[str, ...]:
        return (REMOVALS,)

    @property
    def due(self) -> int:
        return self.deadline


class Seating(Record, kw_only=True):
    """Who sits where in one channel."""

    KIND = "channel"

    seats: dict[str, str] = {}  # member -> game, oldest first
    tournament: str = ""


class Profile(Record, kw_only=True):
    KIND = "member"

    muted: bool = False
    last_game: str = ""
    receipts: list[str] = []  # digests of their newest requests, so that a repeated one does nothing
    posted_at: list[int] = []  # their public posts of the last minute
    quiet_until: dict[str, int] = {}  # opponent -> until when another challenge does not ping


class Stats(Record, kw_only=True):
    KIND = "stats"
    INDEXES = ("wins", "wars", "streak")

    name: str = ""
    wins: int = 0
    losses: int = 0
    draws: int = 0
    wars: int = 0
    streak: int = 0
    best_streak: int = 0
    biggest_war: int = 0
    titles: int = 0
    unranked: int = 0

    @property
    def ranked(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def scores(self) -> Mapping[str, int]:
        return {"wins": self.wins, "wars": self.wars, "streak": self.best_streak} if self.ranked else {}


class Rivalry(Record, kw_only=True):
    """The head-to-head of two members."""

    KIND = "pair"

    wins: dict[str, int] = {}
    draws: int = 0
    day: int = 0  # days since the epoch
    ranked_that_day: int = 0

    @staticmethod
    def id_of(one: str, other: str) -> str:
        return ":".join(sorted((one, other)))


class Purse(Record, kw_only=True):
    KIND = "purse"
    INDEXES = ("chips",)

    name: str = ""
    chips: int
    held: dict[str, int] = {}  # hand -> the most that it can still lose
    topped_up_on: int = 0  # days since the epoch

    @property
    def free(self) -> int:
        return self.chips - sum(self.held.values())

    @property
    def scores(self) -> Mapping[str, int]:
        return {"chips": self.chips}
