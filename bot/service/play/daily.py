"""The daily deal: one try for each member, in private, at the same game."""

from datetime import timedelta
from hashlib import blake2s

from bot.games import SECRET_BYTES, tactics_view
from bot.records import SINGLE_ID, DailyDeal, DailyShare, Match, Mode, Player
from bot.service.core.context import Context, RequestContext
from bot.service.core.limits import count_post
from bot.service.play import matches
from bot.service.play.invitations import BOT_NAME
from bot.service.play.permission import check_may_start, check_not_banned
from bot.views.refusals import Cause, Refusal

VARIANT = "tactics"


async def todays_deal(context: Context) -> DailyDeal:
    """The stored one until its day ends; then the next, with no secret yet. Days never run backwards."""
    deal = await context.get(DailyDeal, SINGLE_ID)
    if deal and context.now < deal.ends_at:
        return deal
    day = max(context.local_date, deal.day + timedelta(days=1)) if deal else context.local_date
    return DailyDeal(id=SINGLE_ID, day=day, ends_at=context.start_of(day + timedelta(days=1)))


def _id_of_try(deal: DailyDeal, member: str) -> str:
    """The same every time, so that there is one try; and nobody can work it out from the member's id."""
    return blake2s(member.encode(), key=deal.secret, digest_size=6).hexdigest()


async def todays_try(context: RequestContext) -> Match | None:
    deal = await todays_deal(context)
    return await context.peek(Match, _id_of_try(deal, context.member)) if deal.secret else None


async def open_try(context: RequestContext) -> None:
    await check_not_banned(context)
    deal = await todays_deal(context)
    if not deal.secret and context.settings_are_damaged:  # its end would be fixed in the wrong time zone
        raise Refusal(Cause.SETTINGS_DAMAGED)
    if not deal.secret:
        deal.secret = context.entropy(SECRET_BYTES)
        context.put(deal)
    id = _id_of_try(deal, context.member)
    if not (match := await context.get(Match, id)):
        players = [await context.player(), Player(context.members.bot_id, BOT_NAME, autopilot=True)]
        match = Match(
            id=id,
            channel=context.request.channel,
            mode=Mode.DAILY,
            variant=VARIANT,
            players=players,
            secret=deal.secret,
            day=deal.day,
            ends_at=deal.ends_at,
        )
        await matches.start(context, match)
    context.board = match


async def share(context: RequestContext, match: Match) -> None:
    game = match.game
    if match.seat_of(context.member) != 0 or not (match.day and game and game.outcome and game.scores):
        raise Refusal(Cause.NOT_YOURS)
    if await context.get(DailyShare, match.id):
        raise Refusal(Cause.ALREADY_SHARED)
    await check_may_start(context)
    await count_post(context)
    shared = DailyShare(
        id=match.id,
        channel=context.request.channel,
        player=await context.player(),
        day=match.day,
        score=game.scores[0] - game.scores[1],
        run=match.run,
        takers=tactics_view(game).takers,
    )
    context.show(shared)
    context.post_board(shared)
