"""What a member's scores for one month, and for one day, have in common."""

from collections.abc import Collection, Mapping

from bot.records.record import Number, Record, Timer


class PeriodRecord(Record, kw_only=True):
    name: str = ""
    deadline: Number  # when it is deleted

    @staticmethod
    def id_of(period: object, member: str) -> str:
        return f"{period}:{member}"

    @classmethod
    def indexes_of(cls, id: str) -> Collection[str]:
        return [f"{index}:{id.partition(':')[0]}" for index in cls.INDEXES]

    @property
    def period(self) -> str:
        return self.id.partition(":")[0]

    @property
    def member(self) -> str:
        return self.id.partition(":")[2]

    @property
    def members(self) -> Collection[str]:
        return (self.member,)

    def without(self, member: str) -> None:
        return None

    @property
    def timers(self) -> Mapping[Timer, int]:
        return {Timer.DELETION: self.deadline}
