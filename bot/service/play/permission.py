"""Whether a member may start something here and now: bans, allowed channels, and room in the channel."""

from bot.chat import Channel
from bot.records import Ban, Mode
from bot.service.core.context import Context, RequestContext
from bot.service.core.limits import count_post
from bot.service.play.seats import live_matches, match_of
from bot.views.messages import either
from bot.views.refusals import Cause, Refusal

_TAKE_UP_ROOM = (Mode.CHALLENGE, Mode.TABLE)


async def is_banned(context: Context, member: str) -> bool:
    return bool(await context.get(Ban, member)) or context.is_damaged(Ban.key_of(member))


async def check_not_banned(context: RequestContext) -> None:
    if await is_banned(context, context.member):
        raise Refusal(Cause.BANNED)


async def check_may_start(context: RequestContext) -> None:
    """Refuse anything public that the member may not start here."""
    await check_not_banned(context)
    if context.settings_are_damaged:
        raise Refusal(Cause.SETTINGS_DAMAGED)
    if not context.is_in_allowed_channel:
        raise Refusal(Cause.WRONG_CHANNEL, channels=either(map(Channel, context.settings.channels)))
    if not context.request.may_post:
        raise Refusal(Cause.ONLY_PRIVATE)


async def check_new_game(context: RequestContext, mode: Mode) -> None:
    """Refuse a game that the member may not open here and now, or count its post."""
    await check_may_start(context)
    if match := await match_of(context, context.request.channel, context.member):
        raise Refusal(Cause.SEATED if match.game else Cause.SEATED_WAITING)
    most = context.settings.games_per_channel
    may_be_full = len(set((await context.seating()).seats.values())) >= most  # only then is it worth reading them
    if mode in _TAKE_UP_ROOM and may_be_full:
        matches = await live_matches(context, context.request.channel)
        if sum(match.mode in _TAKE_UP_ROOM for match in matches) >= most:
            raise Refusal(Cause.CHANNEL_FULL, count=most)
    await count_post(context)
