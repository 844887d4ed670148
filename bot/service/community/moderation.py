"""An admin's measures against one member: clearing their records, and bans."""

from hashlib import blake2s

from bot.chat.commands import LEADERBOARDS
from bot.records import Ban, Erasure, MonthStats, Scope
from bot.records.month import Month
from bot.service.community import erasure
from bot.service.community.admin import require_admin
from bot.service.community.rankings import monthly_ranking, ranking
from bot.service.community.standings import results_of
from bot.service.core.context import RequestContext
from bot.service.play.permission import is_banned
from bot.views import admin as views
from bot.views.refusals import Cause, Refusal, quoted
from bot.views.standings import Placing

IDS_IN_A_MESSAGE = 25


async def ask_removal(context: RequestContext, member: str = "") -> None:
    await require_admin(context)
    if not member:
        await _list_leaders(context)
        return
    if not (record := await results_of(context, member)):
        raise Refusal(Cause.NO_RECORD, member=quoted(member))
    profile = await context.profile()
    profile.removing, context.even_if_full = member, True  # an id may not fit in a button
    context.put(profile)
    context.tell(views.confirm_removal(record.name, _mark_of(member)))


async def _list_leaders(context: RequestContext) -> None:
    """So that an admin can name one who has left, and can no longer be mentioned."""
    leaders: dict[str, tuple[str, Placing]] = {}
    boards = {by: await ranking(context, by) for by in LEADERBOARDS}
    boards |= {f"{by} month": monthly_ranking(context, by, Month.of(context.local_date)) for by in MonthStats.INDEXES}
    for name, board in boards.items():
        for placing in await board.top(context.member):
            leaders.setdefault(placing.member, (name, placing))
    listed = list(leaders.values())
    for start in range(0, len(listed) or 1, IDS_IN_A_MESSAGE):
        context.tell(views.leaders_ids(listed[start : start + IDS_IN_A_MESSAGE]))


def _mark_of(member: str) -> str:
    return blake2s(member.encode(), digest_size=6).hexdigest()


async def remove(context: RequestContext) -> None:
    await require_admin(context)
    profile = await context.profile()
    if not profile.removing or _mark_of(profile.removing) != context.button.target:
        raise Refusal(Cause.OLD_QUESTION)
    await erasure.begin(context, Erasure(id=context.new_id(), scope=Scope.RESULTS, member=profile.removing))
    profile.removing = ""
    context.tell(views.was_removed())


async def ban(context: RequestContext, member: str) -> None:
    await require_admin(context)
    if member == context.members.bot_id:
        raise Refusal(Cause.BAN_BOT)
    context.put(await context.get_or_new(Ban, member, banned_at=int(context.now)))
    await erasure.begin(context, Erasure(id=context.new_id(), scope=Scope.SEATS, member=member))
    context.tell(views.banned(member))


async def unban(context: RequestContext, member: str) -> None:
    await require_admin(context)
    if not await is_banned(context, member):
        raise Refusal(Cause.NOT_BANNED, member=quoted(member))
    await context.erase(Ban.key_of(member))
    context.tell(views.unbanned(member))
