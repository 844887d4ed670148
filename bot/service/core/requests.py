"""One request's way through the core: read it, and commit what it does, once."""

import base64
import hashlib
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import Invocation, Press, Reply, Request
from bot.records import Board, Profile, Seating
from bot.service.core.context import Delivery, RequestContext, Runtime
from bot.service.core.parsing import read
from bot.service.core.transaction import Outdated, Transaction, transact
from bot.service.delivery.answers import answer
from bot.service.routes import BUTTON_ROUTES, COMMAND_ROUTES
from bot.views.buttons import ButtonId
from bot.views.refusals import Cause, Refusal

RECEIPTS_KEPT = 24


async def serve(runtime: Runtime, community: str, request: Request, reply: Reply) -> None:
    action = request.action
    if isinstance(action, Press):
        work = partial(_press, button=_button(action), handle=action.handle)
    else:
        work = partial(_command, invocation=read(action))
    await answer(await transact(lambda: RequestContext(runtime, community, request, reply), work))


def _button(press: Press) -> ButtonId:
    try:
        return ButtonId.parse(press.button)
    except ValueError:
        raise Refusal(Cause.UNKNOWN_BUTTON) from None


async def _command(context: RequestContext, invocation: Invocation) -> None:
    await context.begin(Profile.key_of(context.member), Seating.key_of(context.request.channel))
    await _once(context, partial(COMMAND_ROUTES[invocation.command], context, **invocation.options))


async def _press(context: RequestContext, button: ButtonId, handle: str) -> None:
    route, context.button = BUTTON_ROUTES[button.verb], button
    keys = [route.target.key_of(button.target)] if route.target else []
    await context.begin(*keys, *([] if route.keyed_by_step else [Profile.key_of(context.member)]))
    if route.target is None:
        await _once(context, partial(route.run, context))
        return
    if not (record := await context.peek(route.target, button.target)):
        raise Refusal(Cause.GONE)

    async def run() -> None:
        context.board = record
        await route.run(context, record)

    await (run() if route.keyed_by_step else _once(context, run))
    if not handle or context.board is not record:
        return
    if record.retired and record.retired == context.runtime.adapter.message_of(handle):
        context.delivery = Delivery.REDIRECT
        return
    context.delivery = Delivery.UPDATE
    if record.key in context.shown or not record.handle:
        _take_handle(context, record, handle)


def _take_handle(context: RequestContext, record: Board, handle: str) -> None:
    """The newest press knows best how to edit the board."""
    record.handle, record.pings = handle, []
    context.show(record)
    if not record.is_over:  # should this edit be lost, the next press mends it
        record.repaint_at = record.failed_paints = 0


def receipt_of(request_id: str) -> str:
    return base64.b85encode(hashlib.blake2s(request_id.encode(), digest_size=6).digest()).decode()


async def _once(context: RequestContext, run: Callable[[], Awaitable[None]]) -> None:
    """Do nothing for a request that has taken effect before."""
    receipt = receipt_of(context.request.id)
    profile = await context.profile()
    if receipt in profile.receipts:
        return
    try:
        await run()
    except Refusal:
        # Its twin may have taken effect between two of our reads, and be the very reason for the refusal.
        newest = await Transaction(context.runtime.store, context.community).peek(Profile, context.member)
        if newest and receipt in newest.receipts:
            raise Outdated from None
        raise
    if context.has_writes:
        profile.receipts = [*profile.receipts[1 - RECEIPTS_KEPT :], receipt]
        context.put(profile)
