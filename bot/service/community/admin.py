"""An admin's controls. The platform is asked at each use whether the member is an admin."""

from bot.records import Closing, Erasure, Mode, Scope
from bot.service.community import erasure
from bot.service.core.context import RequestContext
from bot.service.play import matches, tournaments
from bot.service.play.seats import match_of
from bot.views import admin as views
from bot.views.names import shown_name
from bot.views.refusals import Cause, Refusal


async def require_admin(context: RequestContext) -> None:
    if not await context.members.asker_is_admin():
        raise Refusal(Cause.NOT_ADMIN)


async def end(context: RequestContext, member: str) -> None:
    await require_admin(context)
    match = await match_of(context, context.request.channel, member)
    place = await tournaments.place_of(context, member)
    if place and (not match or match.mode is Mode.KNOCKOUT):
        context.tell(views.tournament_stopped() if await tournaments.stop(context, place[0]) else views.already_won())
    elif match:
        await matches.close(context, match, Closing.STOPPED)
        context.tell(views.game_stopped())
    else:
        raise Refusal(Cause.NOTHING_TO_END, name=shown_name((await context.members.get(member)).name))


async def ask_reset(context: RequestContext) -> None:
    await require_admin(context)
    context.tell(views.confirm_reset())


async def reset(context: RequestContext) -> None:
    await require_admin(context)
    await erasure.begin(context, Erasure(id=context.new_id(), scope=Scope.RESULTS))
    context.tell(views.was_reset())
