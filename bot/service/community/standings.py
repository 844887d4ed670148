"""`/war stats` and `/war leaderboard`."""

from collections.abc import Sequence

from bot.records import Purse, Rivalry, Stats
from bot.service.core.context import RequestContext
from bot.service.core.limits import count_post
from bot.views import standings
from bot.views.standings import Placing

TOP = 10


async def stats(context: RequestContext, member: str = "") -> None:
    member = member or context.member
    pair = Rivalry.id_of(context.member, member)
    await context.fetch(Stats.key_of(member), Purse.key_of(member), Rivalry.key_of(pair))
    record, purse = await context.peek(Stats, member), await context.peek(Purse, member)
    name = (await context.members.get(member)).name
    if not record and not purse:
        context.tell(standings.no_games(None if member == context.member else name))
        return
    await count_post(context)
    rival = None if member == context.member else await context.player()
    rivalry = await context.peek(Rivalry, pair)
    context.announced.append(standings.stats(name, record or Stats(id=member), purse, rival, rivalry))


async def leaderboard(context: RequestContext, by: str = "wins") -> None:
    kind: type[Stats | Purse] = Purse if by in Purse.INDEXES else Stats
    leaders = await context.top(kind, by, TOP)
    if not leaders:
        context.tell(standings.empty_leaderboard(by))
        return
    await count_post(context)
    own = await context.peek(kind, context.member)
    if own and own.name != (name := (await context.player()).name):
        own.name = name
        context.put(own)
    top, below = placings(by, leaders, context.member), None
    if own and own not in leaders and (score := own.scores.get(by)) is not None:
        below = Placing(1 + await context.count_above(by, score), own.name, score, asked=True)
    context.announced.append(standings.leaderboard(by, top, below))


def placings(index: str, leaders: Sequence[Stats | Purse], asker: str) -> list[Placing]:
    """Equal scores share a place."""
    scores = [record.scores[index] for record in leaders]
    return [
        Placing(1 + sum(other > score for other in scores), record.name, score, record.id == asker)
        for record, score in zip(leaders, scores, strict=True)
    ]
