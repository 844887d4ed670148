"""`/war stats` and `/war leaderboard`."""

from datetime import timedelta
from functools import partial

from bot.records import SINGLE_ID, DailyDeal, DailyRun, MonthStats, Purse, Rivalry, Stats
from bot.records.month import Month
from bot.service.community.rankings import Ranking, daily_ranking, monthly_ranking, ranking
from bot.service.core.context import Context, RequestContext
from bot.service.core.limits import publish
from bot.service.play.daily import todays_deal
from bot.views import standings
from bot.views.refusals import Cause, Refusal
from bot.views.standings import Placing, Results


async def stats(context: RequestContext, member: str = "") -> None:
    member = member or context.member
    pair = Rivalry.id_of(context.member, member)
    await context.fetch(Rivalry.key_of(pair), *results_keys(member))
    results, name = await results_of(context, member), (await context.members.get(member)).name
    if not results:
        context.tell(standings.no_games(None if member == context.member else name))
        return
    rival = None if member == context.member else await context.player()
    rivalry = await context.peek(Rivalry, pair)
    await publish(context, partial(standings.stats, name, results, rival, rivalry))


def results_keys(member: str) -> list[str]:
    return [*(kind.key_of(member) for kind in (Stats, Purse, DailyRun)), DailyDeal.key_of(SINGLE_ID)]


async def results_of(context: Context, member: str) -> Results | None:
    await context.fetch(*results_keys(member))
    stats, purse = await context.peek(Stats, member), await context.peek(Purse, member)
    run = await context.peek(DailyRun, member)
    if not (named := stats or purse or run):
        return None
    days = run.days_on((await todays_deal(context)).day) if run else 0
    return Results(named.name, stats or Stats(id=member), purse, days)


async def leaderboard(context: RequestContext, by: str = "wins", period: str = "all") -> None:
    if period == "month":
        await _monthly(context, by)
        return
    top, below = await _placings(context, await ranking(context, by))
    if by == "daily":
        deal = await todays_deal(context)
        yesterday = await daily_ranking(context, deal.day - timedelta(days=1)).top(context.member)
        await publish(context, partial(standings.daily_leaderboard, top, below, deal.ends_at, yesterday))
    elif top:
        await publish(context, partial(standings.leaderboard, by, top, below))
    else:
        context.tell(standings.empty_leaderboard(by))


async def _monthly(context: RequestContext, by: str) -> None:
    if by not in MonthStats.INDEXES:
        raise Refusal(Cause.NO_SUCH_PERIOD)
    month = Month.of(context.local_date)
    top, below = await _placings(context, monthly_ranking(context, by, month))
    last_month = await monthly_ranking(context, by, month.plus(-1)).top(context.member)
    ends_at = context.start_of(month.plus(1).first_day)
    await publish(context, partial(standings.monthly_leaderboard, by, top, below, ends_at, last_month))


async def _placings(context: RequestContext, ranking: Ranking) -> tuple[list[Placing], Placing | None]:
    """The top ten, and the asker's place if it is lower. They see the name that they have now."""
    own = await ranking.record_of(context.member)
    if own and own.name != (name := (await context.player()).name):
        own.name = name
        context.put(own)
    top = await ranking.top(context.member)
    return top, None if any(placing.asked for placing in top) else await ranking.placing_of(context.member)
