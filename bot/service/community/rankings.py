"""Reading a leaderboard from its index, without those who are banned."""

from dataclasses import dataclass
from datetime import date

from bot.records import Ban, DailyScore, MonthStats, Purse, Stats, Upgrade
from bot.records.month import Month
from bot.service.core.context import Context
from bot.service.core.transaction import Outdated
from bot.service.play.daily import todays_deal
from bot.views.standings import Placing

TOP = 10
MOST_BANS = 100_000

Ranked = Stats | Purse | MonthStats | DailyScore


async def banned(context: Context) -> list[str]:
    """Newest first."""
    return [ban.id for ban in await context.top(Ban, "bans", MOST_BANS)]


@dataclass(frozen=True, slots=True)
class Ranking:
    context: Context
    kind: type[Ranked]
    index: str
    period: str = ""  # what stands before the member in a record's id

    async def top(self, asker: str) -> list[Placing]:
        """Equal scores share a place."""
        hidden = await banned(self.context)
        records = await self.context.top(self.kind, self.index, TOP + len(hidden))
        leaders = [record for record in records if record.member not in hidden][:TOP]
        scores = [record.scores[self.index] for record in leaders]
        return [
            Placing(
                1 + sum(other > score for other in scores), record.member, record.name, score, record.member == asker
            )
            for record, score in zip(leaders, scores, strict=True)
        ]

    async def placing_of(self, member: str) -> Placing | None:
        own, hidden = await self.record_of(member), await banned(self.context)
        if not own or member in hidden or (score := own.scores.get(self.index)) is None:
            return None
        await self.context.fetch(*(self.kind.key_of(self._id_of(other)) for other in hidden))
        others = [record.scores.get(self.index) for other in hidden if (record := await self.record_of(other))]
        above = await self.context.count_above(self.index, score) - sum(it is not None and it > score for it in others)
        return Placing(1 + above, member, own.name, score, asked=True)

    async def record_of(self, member: str) -> Ranked | None:
        return await self.context.peek(self.kind, self._id_of(member))

    def _id_of(self, member: str) -> str:
        return f"{self.period}:{member}" if self.period else member


async def ranking(context: Context, by: str) -> Ranking:
    """Of all time, or for the daily deal, of today."""
    if by == "daily":
        return daily_ranking(context, (await todays_deal(context)).day)
    if by == "titles":
        await _index_old_titles(context)
    return Ranking(context, Purse if by in Purse.INDEXES else Stats, by)


def daily_ranking(context: Context, day: date) -> Ranking:
    return Ranking(context, DailyScore, f"daily:{day}", str(day))


def monthly_ranking(context: Context, by: str, month: Month) -> Ranking:
    return Ranking(context, MonthStats, f"{by}:{month}", str(month))


async def _index_old_titles(context: Context) -> None:
    """Format 1 counted titles but did not rank them. The first to ask puts that right, and is then answered afresh."""
    if await context.get(Upgrade, "titles"):
        return
    keys = [key async for key, data in context.scan() if key.startswith(Stats.key_of("")) and b'"titles"' in data]
    await context.fetch(*keys)
    for key in keys:
        if record := await context.get_key(key):
            context.reindex(record)
    context.put(Upgrade(id="titles"))
    await context.commit()
    raise Outdated
