"""`/war privacy`: what is stored about a member, forgetting it, and muting challenges."""

from collections import Counter

from bot.records import Erasure, Purse, Scope, Stats, kind_of
from bot.service.community import erasure
from bot.service.core.context import RequestContext
from bot.views import privacy as views


async def privacy(context: RequestContext, action: str = "show") -> None:
    if action == "show":
        await _show(context)
    elif action == "forget":
        context.tell(views.confirm_forget())
    else:
        profile = await context.profile()
        profile.muted = action == "mute"
        context.put(profile)
        context.tell(views.muted(profile.muted))


async def _show(context: RequestContext) -> None:
    forgetting = Erasure(id="", scope=Scope.MEMBER, member=context.member)
    keys = {key async for key, data in context.scan() if erasure.covers(forgetting, key, data)}
    stats, purse = await context.peek(Stats, context.member), await context.peek(Purse, context.member)
    context.tell(views.stored(await context.profile(), stats, purse, Counter(map(kind_of, keys))))


async def forget(context: RequestContext) -> None:
    await erasure.begin(context, Erasure(id=context.new_id(), scope=Scope.MEMBER, member=context.member))
    context.tell(views.forgotten())
