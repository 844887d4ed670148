"""A member's own page, on a platform that has one."""

from bot.chat import View
from bot.service.community.rankings import ranking
from bot.service.community.standings import results_of
from bot.service.core.context import Context
from bot.views import home as views


async def page(context: Context, member: str) -> View:
    results = await results_of(context, member)
    today = await (await ranking(context, "daily")).placing_of(member)
    return views.page(results, today, await (await ranking(context, "wins")).top(member))
