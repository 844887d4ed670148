"""How much one member may ask of the bot. No limit outlasts its minute, even if the clock is set back."""

import math
from collections import Counter
from collections.abc import Callable

from bot.chat import View
from bot.service.core.context import RequestContext
from bot.views.refusals import Cause, Refusal
from bot.views.times import duration


class PressLimit:
    """Counts presses and commands by the minute. It guards this process, so it never touches the store."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._minute_began = -math.inf
        self._presses: Counter[str] = Counter()

    def admit(self, community: str, member: str, now: float) -> None:
        if not _is_in_last_minute(self._minute_began, now):
            self._minute_began = now
            self._presses.clear()
        key = f"{community}/{member}"  # half the memory of a pair, and a busy minute holds thousands
        self._presses[key] += 1
        if self._presses[key] > self._per_minute:
            raise Refusal(Cause.TOO_FAST, count=self._per_minute, wait=_wait_after(self._minute_began, now))


async def count_post(context: RequestContext) -> None:
    """Count one public post against the member's limit, or refuse it."""
    profile, most = await context.profile(), context.settings.posts_per_minute
    recent = [moment for moment in profile.posted_at if _is_in_last_minute(moment, context.now)]
    if len(recent) >= most:
        raise Refusal(Cause.TOO_MANY_POSTS, count=most, wait=_wait_after(recent[-most], context.now))
    profile.posted_at = [*recent, int(context.now)]
    context.put(profile)


async def publish(context: RequestContext, word: Callable[[], View]) -> None:
    """Answer in public where that is allowed, and else privately."""
    if context.may_post:
        await count_post(context)
        context.announce(word, context.public_language())
    else:
        context.tell(word())


def _is_in_last_minute(moment: float, now: float) -> bool:
    return now - 60 < moment <= now


def _wait_after(moment: float, now: float) -> str:
    return duration(math.ceil(moment + 60 - now))
