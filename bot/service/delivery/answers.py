"""Sends what a committed request has to show and say."""

from functools import partial

from bot.chat import Press, RetryLater, Undeliverable
from bot.records import Closing, Match, Posted, Tournament, Wager
from bot.service.core.context import Call, Context, Delivery
from bot.service.core.limits import count_post
from bot.service.core.transaction import transact
from bot.service.delivery.painter import PATIENCE, insist
from bot.service.play import matches, tournaments
from bot.views import notices
from bot.views.refusals import No, Refusal
from bot.views.render import render


async def answer(call: Call) -> None:
    others = [record for record in call.shown.values() if record is not call.board]
    try:
        if call.afterwards:
            await call.afterwards()
        if call.board:
            await _show_board(call, call.board)
        for view in call.told:
            await insist(partial(call.reply.tell, view))
        for view in call.announced:
            await insist(partial(call.reply.post, view))
    finally:
        if others:
            await call.runtime.paint(call.community, others)


async def _show_board(call: Call, board: Posted) -> None:
    painter = call.runtime.painter
    match call.delivery:
        case Delivery.UPDATE:
            await painter.update(call.community, board, call.reply.update)
        case Delivery.POST:
            await _post(call, board)
        case Delivery.REDIRECT:
            await insist(partial(call.reply.update, notices.moved()))
            await painter.edit(call.community, board, PATIENCE)
        case Delivery.EDIT:
            if not await painter.edit(call.community, board, PATIENCE) and await _may_post_anew(call, board):
                await _post(call, board)
            if not call.told:
                call.tell(notices.done(board) if board.key in call.shown else notices.moved_on())


async def _may_post_anew(call: Call, board: Posted) -> bool:
    """Within the member's limit; and not for a private press in a live game, since the post shows who made it."""
    if isinstance(call.request.action, Press) and not board.is_over:
        return False
    try:
        await transact(partial(Call, call.runtime, call.community, call.request, call.reply), _count_post)
    except Refusal:
        return False
    return True


async def _count_post(call: Call) -> None:
    await call.begin()
    await count_post(call)


async def _post(call: Call, board: Posted) -> None:
    runtime = call.runtime
    # A tournament will post its matches by itself, so its lobby is the trial of that.
    hosted = isinstance(board, Tournament)
    post = partial(runtime.adapter.post, board.channel) if hosted else call.reply.post
    try:
        await runtime.painter.post(call.community, board, post)
    except (Undeliverable, RetryLater):
        if call.delivery is Delivery.EDIT:  # the move stands, and the private answer tells it
            return
        if isinstance(board, Wager):  # so does the bet, and its buttons work in private too
            call.tell(render(board))
            return
        if board.key not in call.shown:
            raise Refusal(No.CANNOT_SHOW, runtime.adapter.access_help) from None
        await runtime.apply(call.community, partial(_discard, key=board.key), board.key)
        raise Refusal(No.CANNOT_HOST if hosted else No.CANNOT_POST, runtime.adapter.access_help) from None


async def _discard(context: Context, key: str) -> None:
    """Free what a game held whose message could not be posted."""
    record = await context.get_key(key)
    if isinstance(record, Match):
        await matches.close(context, record, Closing.STOPPED)
    elif isinstance(record, Tournament):
        await tournaments.close(context, record, Closing.STOPPED)
    context.shown.clear()
    context.delete(key)
