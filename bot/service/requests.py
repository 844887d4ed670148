"""One request's way through the core: read it, commit what it does, and only then answer."""

import base64
import hashlib
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import Invocation, Press, Reply, Request, RetryLater, Undeliverable
from bot.service import matches, tournaments
from bot.service.context import Call, Context, Runtime
from bot.service.painter import PATIENCE, insist
from bot.service.reading import read
from bot.service.routes import BUTTON_ROUTES, COMMAND_ROUTES
from bot.service.transaction import Outdated, Transaction, transact
from bot.store.records import Closing, Match, Posted, Profile, Room, Tournament
from bot.views import notices
from bot.views.buttons import ButtonId
from bot.views.refusals import No, Refusal

RECEIPTS_KEPT = 24


async def serve(runtime: Runtime, community: str, request: Request, reply: Reply) -> None:
    action = request.action
    if isinstance(action, Press):
        work = partial(_press, button=_button(action), handle=action.handle)
    else:
        work = partial(_command, invocation=read(action))
    await _answer(await transact(lambda: Call(runtime, community, request, reply), work))


def _button(press: Press) -> ButtonId:
    try:
        return ButtonId.parse(press.button)
    except ValueError:
        raise Refusal(No.UNKNOWN_BUTTON) from None


async def _command(call: Call, invocation: Invocation) -> None:
    await call.begin(Profile.key_of(call.member), Room.key_of(call.request.channel))
    await _once(call, partial(COMMAND_ROUTES[invocation.command], call, **invocation.options))


async def _press(call: Call, button: ButtonId, handle: str) -> None:
    route, call.button = BUTTON_ROUTES[button.verb], button
    keys = [route.target.key_of(button.target)] if route.target else []
    await call.begin(*keys, *([] if route.keyed_by_step else [Profile.key_of(call.member)]))
    if route.target is None:
        await _once(call, partial(route.run, call))
        return
    if not (record := await call.peek(route.target, button.target)):
        raise Refusal(No.GONE)

    async def run() -> None:
        call.board = record
        await route.run(call, record)

    await (run() if route.keyed_by_step else _once(call, run))
    call.on_board = bool(handle) and call.board is record
    if call.on_board and (record.key in call.shown or not record.handle):
        _take_handle(call, record, handle)


def _take_handle(call: Call, record: Posted, handle: str) -> None:
    """Whichever message players press is the board, and the newest press knows best how to edit it."""
    record.handle, record.pings = handle, []
    call.show(record)
    if not record.is_over:  # should this edit be lost, the next press mends it
        record.repaint_at = record.failed_paints = 0


def receipt_of(request_id: str) -> str:
    return base64.b85encode(hashlib.blake2s(request_id.encode(), digest_size=6).digest()).decode()


async def _once(call: Call, run: Callable[[], Awaitable[None]]) -> None:
    """Do nothing for a request that has taken effect before."""
    receipt = receipt_of(call.request.id)
    profile = await call.profile()
    if receipt in profile.receipts:
        return
    try:
        await run()
    except Refusal:
        # Its twin may have taken effect between two of our reads, and be the very reason for the refusal.
        newest = await Transaction(call.runtime.store, call.community).peek(Profile, call.member)
        if newest and receipt in newest.receipts:
            raise Outdated from None
        raise
    if call.has_writes:
        profile.receipts = [*profile.receipts[1 - RECEIPTS_KEPT :], receipt]
        call.put(profile)


async def _answer(call: Call) -> None:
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
    if call.on_board:
        await painter.update(call.community, board, call.reply.update)
    elif call.posts_board:
        await _post(call, board)
    else:
        if not await painter.edit(call.community, board, PATIENCE):
            await _post(call, board)
        if not call.told:
            call.tell(notices.done(board))


async def _post(call: Call, board: Posted) -> None:
    runtime = call.runtime
    # A tournament will post its matches by itself, so its lobby is the trial of that.
    hosted = isinstance(board, Tournament)
    post = partial(runtime.adapter.post, board.channel) if hosted else call.reply.post
    try:
        await runtime.painter.post(call.community, board, post)
    except (Undeliverable, RetryLater):
        is_new = call.posts_board and board.key in call.shown and isinstance(board, Match | Tournament)
        if is_new:
            await runtime.apply(call.community, partial(_discard, key=board.key), board.key)
        reason = No.CANNOT_SHOW if not is_new else No.CANNOT_HOST if hosted else No.CANNOT_POST
        raise Refusal(reason, runtime.adapter.access_help) from None


async def _discard(context: Context, key: str) -> None:
    """Free what a game held whose message could not be posted."""
    record = await context.get_key(key)
    if isinstance(record, Match):
        await matches.close(context, record, Closing.STOPPED)
    elif isinstance(record, Tournament):
        await tournaments.close(context, record, Closing.STOPPED)
    context.shown.clear()
    context.delete(key)
