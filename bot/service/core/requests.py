"""From a request to its handler, which is to take effect once however often the request is delivered."""

import base64
import hashlib
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from bot.chat import Invocation, Press, Typed
from bot.records import Board, Match, Profile, Seating
from bot.service.core.context import RequestContext
from bot.service.core.parsing import parse
from bot.service.core.transaction import Outdated
from bot.views.buttons import ButtonId, Verb
from bot.views.refusals import Cause, Refusal

RECEIPTS_KEPT = 24

Handler = Callable[..., Awaitable[None]]


class ButtonRoute(NamedTuple):
    handler: Handler  # takes the context, and the record that the button names
    target: type[Board] | None = Match
    keyed_by_step: bool = False  # a repeat finds itself stale or done, so it needs no receipt


def route(
    action: Invocation | Typed | Press, commands: Mapping[str, Handler], buttons: Mapping[Verb, ButtonRoute]
) -> Callable[[RequestContext], Awaitable[None]]:
    """The work that `action` asks for."""
    if not isinstance(action, Press):
        invocation = parse(action)
        return partial(_command, handler=partial(commands[invocation.command], **invocation.options))
    try:
        button = ButtonId.parse(action.button)
    except ValueError:
        raise Refusal(Cause.UNKNOWN_BUTTON) from None
    return partial(_press, button=button, route=buttons[button.verb])


async def _command(context: RequestContext, handler: Handler) -> None:
    await context.begin(Profile.key_of(context.member), Seating.key_of(context.request.channel))
    await _once(context, partial(handler, context))


async def _press(context: RequestContext, button: ButtonId, route: ButtonRoute) -> None:
    context.button = button
    keys = [route.target.key_of(button.target)] if route.target else []
    await context.begin(*keys, *([] if route.keyed_by_step else [Profile.key_of(context.member)]))
    if route.target is None:
        await _once(context, partial(route.handler, context))
        return
    if not (board := await context.peek(route.target, button.target)):
        raise Refusal(Cause.GONE)

    async def run() -> None:
        context.board = board
        await route.handler(context, board)

    await (run() if route.keyed_by_step else _once(context, run))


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
        newest = await context.peek_afresh(Profile, context.member)
        if newest and receipt in newest.receipts:
            raise Outdated from None
        raise
    if context.has_writes:
        profile.receipts = [*profile.receipts[1 - RECEIPTS_KEPT :], receipt]
        context.put(profile)
