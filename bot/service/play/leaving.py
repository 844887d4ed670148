"""Backing out by a command: of a game, an invitation, a lobby or a tournament."""

from bot.records import Closing, Match, Tournament
from bot.service.core.context import RequestContext
from bot.service.play import contests, matches, tournament_lobby, tournaments
from bot.service.play.seats import match_here
from bot.views import notices
from bot.views.refusals import Cause, Refusal


async def forfeit(context: RequestContext) -> None:
    if not (contest := await _own(context)):
        raise Refusal(Cause.NO_GAME)
    await _leave(context, contest)


async def cancel(context: RequestContext) -> None:
    """Only what has not started."""
    if not (contest := await _own(context)) or not contest.is_waiting:
        raise Refusal(Cause.NOTHING_TO_CANCEL)
    await _leave(context, contest)


async def ask(context: RequestContext) -> None:
    """Leave what costs nothing to leave, and ask before a forfeit."""
    if not (contest := await _own(context)):
        raise Refusal(Cause.NO_GAME)
    if contest.is_waiting:
        await _leave(context, contest)
    else:
        context.tell(notices.confirm_forfeit(contest) if isinstance(contest, Match) else notices.how_to_withdraw())


async def _own(context: RequestContext) -> Match | Tournament | None:
    if match := await match_here(context, context.member):
        return match
    tournament = await tournaments.here(context)
    return tournament if tournament and contests.holds(tournament, context.member) else None


async def _leave(context: RequestContext, contest: Match | Tournament) -> None:
    if isinstance(contest, Match):
        context.board = contest
        matches.note_press(context, contest, contest.seat_of(context.member) or 0)
        context.tell(notices.forfeited() if contest.game else notices.backed_out())
        await contests.take_out(context, contest, context.member)
        return
    await tournament_lobby.take_out(context, contest, context.member)
    context.tell(notices.called_off() if contest.closing is Closing.WITHDRAWN else notices.withdrew())
