"""One request's way through the core: read it, and commit what it does, once."""

import base64
import hashlib
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import Invocation, Press, Reply, Request
from bot.records import Posted, Profile, Room
from bot.service.core.context import Call, Delivery, Runtime
from bot.service.core.parsing import read
from bot.service.core.transaction import Outdated, Transaction, transact
from bot.service.delivery.answers import answer
from bot.service.routes import BUTTON_ROUTES, COMMAND_ROUTES
from bot.views.buttons import ButtonId
from bot.views.refusals import No, Refusal

RECEIPTS_KEPT = 24


async def serve(runtime: Runtime, community: str, request: Request, reply: Reply) -> None:
    action = request.action
    if isinstance(action, Press):
        work = partial(_press, button=_button(action), handle=action.handle)
    else:
        work = partial(_command, invocation=read(action))
    await answer(await transact(lambda: Call(runtime, community, request, reply), work))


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
    if not handle or call.board is not record:
        return
    if record.retired and record.retired == call.runtime.adapter.message_of(handle):
        call.delivery = Delivery.REDIRECT
        return
    call.delivery = Delivery.UPDATE
    if record.key in call.shown or not record.handle:
        _take_handle(call, record, handle)


def _take_handle(call: Call, record: Posted, handle: str) -> None:
    """The newest press knows best how to edit the board."""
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
