"""Who sits where in a channel. A member holds at most one seat in each."""

from bot.records import Match, Mode, Seating, Tournament
from bot.service.core.context import Context, RequestContext

MOST_CHANNELS_SEARCHED = 5


def holders(match: Match) -> list[str]:
    """The members whom a match keeps from starting another."""
    if match.is_over:
        return []
    if match.mode is Mode.SOLO or (match.mode is Mode.CHALLENGE and not match.game):
        return [match.players[0].id]
    seats = match.game.playing if match.game else range(len(match.players))
    return [match.players[seat].id for seat in seats]


async def reseat(context: Context, match: Match) -> None:
    """Make the channel's seats agree with `match`."""
    if match.is_private:  # it is played beside any other game
        return
    seating, seated = await context.get_or_new(Seating, match.channel), holders(match)
    kept = {member: game for member, game in seating.seats.items() if game != match.id or member in seated}
    is_anybody_freed = match.is_over or len(kept) < len(seating.seats)
    seating.seats = kept | dict.fromkeys(seated, match.id)
    store_seating(context, seating)
    if is_anybody_freed:  # the channel's tournament may have been waiting for this result, or for these players
        await wake_tournament(context, match.channel)


async def wake_tournament(context: Context, channel: str, *, after: int = 0) -> None:
    id = (await context.get_or_new(Seating, channel)).tournament
    if id and (tournament := await context.get(Tournament, id)):
        tournament.wake(int(context.now) + after)
        context.put(tournament)


def store_seating(context: Context, seating: Seating) -> None:
    if seating.is_empty:
        context.delete(seating.key)
    else:
        context.put(seating)


async def match_of(context: Context, channel: str, member: str) -> Match | None:
    """The match in which `member` holds a seat. A seat at a game that is lost or damaged counts as free."""
    game = (await context.get_or_new(Seating, channel)).seats.get(member)
    match = await context.peek(Match, game) if game else None
    return match if match and member in holders(match) else None


async def match_here(context: RequestContext, member: str) -> Match | None:
    """A member's match where the request was made. One in a bracket's thread holds seats in the channel above."""
    if match := await match_of(context, context.request.channel, member):
        return match
    above = context.request.parent_channel and await match_of(context, context.request.parent_channel, member)
    return above if above and above.bracket else None


async def match_elsewhere(context: RequestContext) -> Match | None:
    for seating in await context.top(Seating, Seating.index_of(context.member), MOST_CHANNELS_SEARCHED):
        if match := await match_of(context, seating.id, context.member):
            return match
    return None


async def live_matches(context: Context, channel: str) -> list[Match]:
    """Every game, invitation and lobby in the channel, oldest first."""
    games = list(dict.fromkeys((await context.get_or_new(Seating, channel)).seats.values()))
    await context.fetch(*map(Match.key_of, games))
    return [match for game in games if (match := await context.peek(Match, game)) and not match.is_over]
