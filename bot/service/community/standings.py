"""`/war stats` and `/war leaderboard`."""

from bot.records import Purse, Rivalry, Stats
from bot.service.core.context import RequestContext
from bot.service.core.limits import count_post
from bot.views import standings
from bot.views.standings import Standing

TOP = 10


async def stats(context: RequestContext, member: str = "") -> None:
    member = member or context.member
    pair = Rivalry.id_of(context.member, member)
    await context.fetch(Stats.key_of(member), Purse.key_of(member), Rivalry.key_of(pair))
    record, purse = await context.peek(Stats, member), await context.peek(Purse, member)
    name = (await context.reply.member(member)).name
    if not record and not purse:
        context.tell(standings.no_games(None if member == context.member else name))
        return
    await count_post(context)
    rival = None if member == context.member else await context.player()
    rivalry = await context.peek(Rivalry, pair)
    context.announced.append(standings.stats(name, record or Stats(id=member), purse, rival, rivalry))


async def leaderboard(context: RequestContext, by: str = "wins") -> None:
    kind = Purse if by in Purse.INDEXES else Stats
    store, own = context.runtime.store, kind.key_of(context.member)
    keys = await store.top(context.community, by, TOP)
    await context.fetch(own, *keys)

    async def entry(key: str) -> Stats | Purse | None:
        record = await context.peek(kind, key.partition(":")[2])
        return record if isinstance(record, Stats | Purse) and by in record.scores else None

    leaders = [record for key in keys if (record := await entry(key))]
    if not leaders:
        context.tell(standings.empty_leaderboard(by))
        return
    await count_post(context)
    scores = [record.scores[by] for record in leaders]
    top = [
        Standing(1 + sum(other > score for other in scores), record.name, score, record.key == own)
        for record, score in zip(leaders, scores, strict=True)
    ]
    below = None
    if own not in keys and (asker := await entry(own)):
        score = asker.scores[by]
        below = Standing(1 + await store.count_above(context.community, by, score), asker.name, score, asked=True)
    context.announced.append(standings.leaderboard(by, top, below))
