"""`/war show`: finding the board that a member means."""

from bot.records import Board, Match, Tournament
from bot.service.core.context import RequestContext
from bot.service.core.limits import count_post
from bot.service.play import casino, tournaments
from bot.service.play.invitations import newest_invitation
from bot.service.play.seats import match_elsewhere, match_here, wake_tournament
from bot.views import notices
from bot.views.refusals import Cause, Refusal


async def show(context: RequestContext) -> None:
    hand = await casino.last_hand(context)
    unseen_hand = hand if hand and not hand.handle else None
    if own := unseen_hand or await board_in_view(context):
        await _bring_down(context, own)
    elif other := await match_elsewhere(context) or await tournaments.here(context):
        context.tell(notices.found(other))
    elif hand:
        await _bring_down(context, hand)
    else:
        raise Refusal(Cause.NO_GAME)


async def _bring_down(context: RequestContext, board: Board) -> None:
    # A bracket stays above its thread, which a new message would leave behind.
    has_thread = isinstance(board, Tournament) and board.has_thread and board.handle
    if has_thread or not context.may_post:
        context.tell(notices.found(board, is_own=True))
    else:
        await count_post(context)
        context.post_board(board)
        if board.is_posted_by_bot:  # a match, to which the bracket leads
            await wake_tournament(context, board.channel, after=tournaments.LOOK_FOR_BOARDS_AFTER)


async def board_in_view(context: RequestContext) -> Match | Tournament | None:
    """The member's own game; else the newest invitation to them; else a tournament that they are part of."""
    if match := await match_here(context, context.member) or await newest_invitation(context):
        return match
    tournament = await tournaments.here(context)
    return tournament if tournament and context.member in tournament.members else None
