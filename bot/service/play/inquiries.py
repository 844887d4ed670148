"""Private questions about a game, which change nothing: its status, its odds and its proof."""

from bot import games
from bot.records import Match
from bot.service.core.context import RequestContext
from bot.service.play.daily import todays_try
from bot.service.play.seats import live_matches, match_elsewhere, match_here
from bot.views import proof
from bot.views.refusals import Cause, Refusal, quoted
from bot.views.status import status


async def tell_status(context: RequestContext) -> None:
    match = await _own_match(context) or await match_elsewhere(context) or await _last_match(context)
    if not match or (seat := match.seat_of(context.member)) is None:
        raise Refusal(Cause.NO_GAME)
    context.tell(status(match, seat))


async def tell_odds(context: RequestContext) -> None:
    """For an onlooker, those of the channel's newest game."""
    channel, above = context.request.channel, context.request.parent_channel
    in_thread = [match for match in await live_matches(context, above) if match.bracket] if above else []
    dealt = [match for match in (*in_thread, *await live_matches(context, channel)) if match.game]
    if not (match := await _own_match(context) or next(reversed(dealt), None)):
        raise Refusal(Cause.NO_GAME)
    if not match.game:
        raise Refusal(Cause.NOT_DEALT)
    context.tell(proof.odds(match, match.game, await context.workers.inquire(games.odds, match.game)))


async def verify(context: RequestContext, game: str = "") -> None:
    last_game = (await context.profile()).last_game
    if not game and (own := await _own_match(context)):
        context.tell(proof.sealed(own, last_game=last_game))
        return
    if not (id := game.lower().strip("`#") or last_game):
        raise Refusal(Cause.NO_LAST_GAME)
    if not (match := await context.peek(Match, id)):
        raise Refusal(Cause.NO_SUCH_GAME, game=quoted(id))
    if not match.game or not match.game.outcome or context.now < match.ends_at:
        context.tell(proof.sealed(match))
        return
    code = games.verify_code(match.game)
    replayed = await context.workers.inquire(games.verify, code)
    context.told += proof.verified(match, match.game, replayed, code)


async def _own_match(context: RequestContext) -> Match | None:
    """The one in which the member holds a seat here; else one they are invited to or out of; else their daily try."""
    if match := await match_here(context, context.member):
        return match
    for match in reversed(await live_matches(context, context.request.channel)):
        if match.seat_of(context.member) is not None:
            return match
    daily = await todays_try(context)
    return daily if daily and not daily.is_over else None


async def _last_match(context: RequestContext) -> Match | None:
    id = (await context.profile()).last_game
    return await context.peek(Match, id) if id else None
