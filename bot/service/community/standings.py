"""`/war stats` and `/war leaderboard`."""

from bot.records import Purse, Rivalry, Stats
from bot.service.core.context import Call
from bot.service.core.limits import count_post
from bot.views import standings
from bot.views.standings import Standing

TOP = 10


async def stats(call: Call, member: str = "") -> None:
    member = member or call.member
    pair = Rivalry.id_of(call.member, member)
    await call.fetch(Stats.key_of(member), Purse.key_of(member), Rivalry.key_of(pair))
    record, purse = await call.peek(Stats, member), await call.peek(Purse, member)
    name = (await call.reply.member(member)).name
    if not record and not purse:
        call.tell(standings.no_games(None if member == call.member else name))
        return
    await count_post(call)
    rival = None if member == call.member else await call.player()
    rivalry = await call.peek(Rivalry, pair)
    call.announced.append(standings.stats(name, record or Stats(id=member), purse, rival, rivalry))


async def leaderboard(call: Call, by: str = "wins") -> None:
    kind = Purse if by in Purse.INDEXES else Stats
    store, own = call.runtime.store, kind.key_of(call.member)
    keys = await store.top(call.community, by, TOP)
    await call.fetch(own, *keys)

    async def entry(key: str) -> Stats | Purse | None:
        record = await call.peek(kind, key.partition(":")[2])
        return record if isinstance(record, Stats | Purse) and by in record.scores else None

    leaders = [record for key in keys if (record := await entry(key))]
    if not leaders:
        call.tell(standings.empty_leaderboard(by))
        return
    await count_post(call)
    scores = [record.scores[by] for record in leaders]
    top = [
        Standing(1 + sum(other > score for other in scores), record.name, score, record.key == own)
        for record, score in zip(leaders, scores, strict=True)
    ]
    below = None
    if own not in keys and (asker := await entry(own)):
        score = asker.scores[by]
        below = Standing(1 + await store.count_above(call.community, by, score), asker.name, score, asked=True)
    call.announced.append(standings.leaderboard(by, top, below))
