"""What challenges and tables share: opening a match, sitting down at it, and dealing it."""

from functools import partial

from bot.records import Match, Mode, Player
from bot.service.core.context import RequestContext
from bot.service.play import matches
from bot.service.play.permission import check_new_game, check_not_banned
from bot.service.play.seats import match_of
from bot.service.play.terms import Terms
from bot.views import notices
from bot.views.refusals import Cause, Refusal

LATE_START = 60  # seconds after which those who were waiting have probably looked away


async def open_match(context: RequestContext, mode: Mode, terms: Terms, *others: Player) -> Match:
    await check_new_game(context, mode)
    players = [await context.player(), *others]
    match = matches.new_match(context, context.request.channel, mode, terms.variant, terms.house_rules, players)
    match.unranked, match.has_bot = terms.unranked, context.request.has_bot
    context.post_board(match)
    return match


async def free_seat(context: RequestContext, channel: str) -> None:
    """Make the member free to sit down at another game, or refuse."""
    await check_not_banned(context)
    if (current := await match_of(context, channel, context.member)) and current.game:
        raise Refusal(Cause.SEATED)
    await matches.vacate(context, channel, context.member)


async def deal(context: RequestContext, match: Match, cut: str = "") -> None:
    is_late = context.now - match.opened_at > LATE_START
    await matches.start(context, match, cut)
    if is_late:
        waiting = [player for player in match.players if player.id != context.member]
        context.announce(partial(notices.started, waiting), match.language)
