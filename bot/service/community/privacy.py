"""`/war privacy`: what is stored about a member, forgetting it, and what may ping them."""

from bot.records import Erasure, Scope
from bot.service.community import erasure
from bot.service.community.standings import results_of
from bot.service.core.context import RequestContext
from bot.service.play.permission import is_banned
from bot.views import privacy as views


async def privacy(context: RequestContext, action: str = "show") -> None:
    if action == "show":
        await _show(context)
    elif action == "forget":
        context.tell(views.confirm_forget())
    else:
        profile = await context.profile()
        profile.muted, profile.quiet = action == "mute", action == "quiet"
        context.put(profile)
        context.tell(views.pings_chosen(profile))


async def _show(context: RequestContext) -> None:
    """Only the member's own records are read, so that it costs the same in a community of any size."""
    member = context.member
    results = await results_of(context, member)
    context.tell(views.stored(await context.profile(), results, is_banned=await is_banned(context, member)))


async def forget(context: RequestContext) -> None:
    await erasure.begin(context, Erasure(id=context.new_id(), scope=Scope.MEMBER, member=context.member))
    context.tell(views.forgotten(is_banned=await is_banned(context, context.member)))
