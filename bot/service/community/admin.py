"""An admin's controls. The platform is asked at each use whether the member is an admin."""

from bot.records import Closing, Erasure, Mode, Scope, Unranked
from bot.service.community import erasure
from bot.service.core.context import RequestContext
from bot.service.play import contests, matches, tournaments
from bot.service.play.seats import match_here
from bot.views import admin as views
from bot.views.names import shown_name
from bot.views.refusals import Cause, Refusal


async def require_admin(context: RequestContext) -> None:
    if not await context.is_admin():
        raise Refusal(Cause.NOT_ADMIN)


async def end(context: RequestContext, member: str = "") -> None:
    await require_admin(context)
    await (_end_for(context, member) if member else _stop_tournament(context))


async def _stop_tournament(context: RequestContext) -> None:
    if not (tournament := await tournaments.here(context)):
        raise Refusal(Cause.NO_TOURNAMENT)
    context.tell(views.tournament_stopped() if await tournaments.stop(context, tournament) else views.already_won())


async def _end_for(context: RequestContext, member: str) -> None:
    match, place = await match_here(context, member), await tournaments.place_of(context, member)
    if match and match.mode is not Mode.KNOCKOUT:
        await matches.close(context, match, Closing.STOPPED)
        context.tell(views.game_stopped())
    elif place:
        tournament, seat = place
        context.tell(views.taken_out(tournament.players[seat]))
        if match:
            match.unranked = Unranked.UNPLAYED
            await contests.take_out(context, match, member)
        await contests.take_out(context, tournament, member)
    else:
        raise Refusal(Cause.NOTHING_TO_END, name=shown_name((await context.members.get(member)).name))


async def ask_reset(context: RequestContext) -> None:
    await require_admin(context)
    context.tell(views.confirm_reset())


async def reset(context: RequestContext) -> None:
    await require_admin(context)
    await erasure.begin(context, Erasure(id=context.new_id(), scope=Scope.RESULTS))
    context.tell(views.was_reset())
