"""`/war stats` and `/war leaderboard`."""

from bot.records import MonthStats, Purse, Rivalry, Stats
from bot.records.month import Month
from bot.service.community.rankings import Ranking, monthly_ranking, ranking
from bot.service.core.context import RequestContext
from bot.service.core.limits import publish
from bot.views import standings
from bot.views.refusals import Cause, Refusal
from bot.views.standings import Placing


async def stats(context: RequestContext, member: str = "") -> None:
    member = member or context.member
    pair = Rivalry.id_of(context.member, member)
    await context.fetch(Stats.key_of(member), Purse.key_of(member), Rivalry.key_of(pair))
    record, purse = await context.peek(Stats, member), await context.peek(Purse, member)
    name = (await context.members.get(member)).name
    if not record and not purse:
        context.tell(standings.no_games(None if member == context.member else name))
        return
    rival = None if member == context.member else await context.player()
    rivalry = await context.peek(Rivalry, pair)
    await publish(context, standings.stats(name, record or Stats(id=member), purse, rival, rivalry))


async def leaderboard(context: RequestContext, by: str = "wins", period: str = "all") -> None:
    if period == "month":
        await _monthly(context, by)
        return
    top, below = await _placings(context, await ranking(context, by))
    if top:
        await publish(context, standings.leaderboard(by, top, below))
    else:
        context.tell(standings.empty_leaderboard(by))


async def _monthly(context: RequestContext, by: str) -> None:
    if by not in MonthStats.INDEXES:
        raise Refusal(Cause.NO_SUCH_PERIOD)
    month = Month.of(context.local_date)
    top, below = await _placings(context, monthly_ranking(context, by, month))
    last_month = await monthly_ranking(context, by, month.plus(-1)).top(context.member)
    ends_at = context.start_of(month.plus(1).first_day)
    await publish(context, standings.monthly_leaderboard(by, top, below, ends_at, last_month))


async def _placings(context: RequestContext, ranking: Ranking) -> tuple[list[Placing], Placing | None]:
    """The top ten, and the asker's place if it is lower. They see the name that they have now."""
    own = await ranking.record_of(context.member)
    if own and own.name != (name := (await context.player()).name):
        own.name = name
        context.put(own)
    top = await ranking.top(context.member)
    return top, None if any(placing.asked for placing in top) else await ranking.placing_of(context.member)
