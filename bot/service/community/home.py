"""A member's own page, on a platform that has one."""

from bot.chat import View
from bot.records import Purse, Stats
from bot.service.community.rankings import Ranking
from bot.service.core.context import Context
from bot.views import home as views


async def page(context: Context, member: str) -> View:
    await context.fetch(Stats.key_of(member), Purse.key_of(member))
    stats, purse = await context.peek(Stats, member), await context.peek(Purse, member)
    leaders = await Ranking(context, Stats, "wins").top(member)
    return views.page(stats or Stats(id=member), purse, leaders)
