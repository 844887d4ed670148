"""`/war privacy`: what is stored about a member, forgetting it, and muting challenges."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from bot.records import Match, Player, Profile, Purse, Seating, Stats, Tournament, Wager, kind_of
from bot.service.core.context import Context, RequestContext, Runtime
from bot.service.play import matches, tournaments
from bot.service.play.seats import store_seating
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


async def _mentions(runtime: Runtime, community: str, member: str) -> AsyncIterator[str]:
    """The keys of the records that name a member. Reading them all is slow, but no index can leave one out."""
    quoted = f'"{member}"'.encode()
    async for key, data in runtime.store.scan(community):
        if member in key.split(":") or quoted in data:
            yield key


async def _show(context: RequestContext) -> None:
    keys = {key async for key in _mentions(context.runtime, context.community, context.member)}
    stats, purse = await context.peek(Stats, context.member), await context.peek(Purse, context.member)
    context.tell(views.stored(await context.profile(), stats, purse, Counter(map(kind_of, keys))))


async def forget(context: RequestContext) -> None:
    runtime, community, member = context.runtime, context.community, context.member

    async def forget_everywhere() -> None:
        # Leaving a game writes a result, so the records are cleared only once every game is left.
        for step in (_leave, _scrub):
            async for key in _mentions(runtime, community, member):
                await runtime.apply(community, partial(step, key=key, member=member), key)

    context.afterwards = forget_everywhere
    context.tell(views.forgotten())


async def _leave(context: Context, key: str, member: str) -> None:
    record = await context.get_key(key)
    if not isinstance(record, Match | Tournament) or record.is_over or (seat := record.seat_of(member)) is None:
        return
    if isinstance(record, Match):
        if not record.game or seat in record.game.playing:
            await matches.quit_match(context, record, seat)
    else:
        await tournaments.drop_out(context, record, seat)
    # At once, so that no result or next match can be written in their name.
    _anonymise(context, record, member)


async def _scrub(context: Context, key: str, member: str) -> None:
    record = await context.get_key(key)
    if isinstance(record, Match | Tournament):
        await _leave(context, key, member)
        _anonymise(context, record, member)
    elif isinstance(record, Profile) and record.id != member:
        record.quiet_until.pop(member, None)
        context.put(record)
    elif isinstance(record, Seating):
        record.seats.pop(member, None)
        store_seating(context, record)
    elif member in key.split(":") or (isinstance(record, Wager) and record.player.id == member) or record is None:
        context.delete(key)  # their own, or one so damaged that their part cannot be taken out


def _anonymise(context: Context, record: Match | Tournament, member: str) -> None:
    record.players = [Player("", "") if player.id == member else player for player in record.players]
    record.pings = [pinged for pinged in record.pings if pinged != member]
    if record.is_over:
        context.put(record)
    else:
        context.show(record)
