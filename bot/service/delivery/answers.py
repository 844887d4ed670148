"""Sends what a committed request has to show and say."""

from functools import partial

from bot.chat import Press, RetryLater, Undeliverable
from bot.records import Board, Closing, Match, Tournament, Wager
from bot.service.core.context import Context, Delivery, RequestContext
from bot.service.core.limits import count_post
from bot.service.core.transaction import transact
from bot.service.delivery.painter import PATIENCE, send_with_retries
from bot.service.play import matches, tournaments
from bot.views import notices
from bot.views.refusals import Cause, Refusal
from bot.views.render import render


async def answer(context: RequestContext) -> None:
    others = [record for record in context.shown.values() if record is not context.board]
    try:
        if context.afterwards:
            await context.afterwards()
        if context.board:
            await _show_board(context, context.board)
        for view in context.told:
            await send_with_retries(partial(context.reply.tell, view))
        for view in context.announced:
            await send_with_retries(partial(context.reply.post, view))
    finally:
        if others:
            await context.runtime.paint(context.community, others)


async def _show_board(context: RequestContext, board: Board) -> None:
    painter = context.runtime.painter
    match context.delivery:
        case Delivery.UPDATE:
            await painter.update(context.community, board, context.reply.update)
        case Delivery.POST:
            await _post(context, board)
        case Delivery.REDIRECT:
            await send_with_retries(partial(context.reply.update, notices.moved()))
            await painter.edit(context.community, board, PATIENCE)
        case Delivery.EDIT:
            if not await painter.edit(context.community, board, PATIENCE) and await _may_post_anew(context, board):
                await _post(context, board)
            if not context.told:
                context.tell(notices.done(board) if board.key in context.shown else notices.moved_on())


async def _may_post_anew(context: RequestContext, board: Board) -> bool:
    """Within the member's limit; and not for a private press in a live game, since the post shows who made it."""
    if isinstance(context.request.action, Press) and not board.is_over:
        return False
    try:
        await transact(
            partial(RequestContext, context.runtime, context.community, context.request, context.reply), _count_post
        )
    except Refusal:
        return False
    return True


async def _count_post(context: RequestContext) -> None:
    await context.begin()
    await count_post(context)


async def _post(context: RequestContext, board: Board) -> None:
    runtime = context.runtime
    # A tournament will post its matches by itself, so its lobby is the trial of that.
    hosted = isinstance(board, Tournament)
    post = partial(runtime.adapter.post, board.channel) if hosted else context.reply.post
    try:
        await runtime.painter.post(context.community, board, post)
    except (Undeliverable, RetryLater):
        if context.delivery is Delivery.EDIT:  # the move stands, and the private answer tells it
            return
        if isinstance(board, Wager):  # so does the bet, and its buttons work in private too
            context.tell(render(board))
            return
        if board.key not in context.shown:
            raise Refusal(Cause.CANNOT_SHOW, runtime.adapter.access_help) from None
        await runtime.apply(context.community, partial(_discard, key=board.key), board.key)
        raise Refusal(Cause.CANNOT_HOST if hosted else Cause.CANNOT_POST, runtime.adapter.access_help) from None


async def _discard(context: Context, key: str) -> None:
    """Free what a game held whose message could not be posted."""
    record = await context.get_key(key)
    if isinstance(record, Match):
        await matches.close(context, record, Closing.STOPPED)
    elif isinstance(record, Tournament):
        await tournaments.close(context, record, Closing.STOPPED)
    context.shown.clear()
    context.delete(key)
