"""How much one member may ask of the bot."""

import math
from collections import Counter

from bot.service.core.context import RequestContext
from bot.views.refusals import Cause, Refusal
from bot.views.text import counted


class PressLimit:
    """Counts presses and commands by the minute. It guards this process, so it never touches the store."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._minute_ends = 0.0
        self._presses: Counter[tuple[str, str]] = Counter()

    def admit(self, community: str, member: str, now: float) -> None:
        if now >= self._minute_ends:
            self._minute_ends = now + 60
            self._presses.clear()
        self._presses[community, member] += 1
        if self._presses[community, member] > self._per_minute:
            raise Refusal(Cause.TOO_FAST, self._per_minute, counted(math.ceil(self._minute_ends - now), "second"))


async def count_post(context: RequestContext) -> None:
    """Count one public post against the member's limit, or refuse it."""
    profile, most = await context.profile(), context.settings.posts_per_minute
    recent = [moment for moment in profile.posted_at if moment + 60 > context.now]
    if len(recent) >= most:
        wait = math.ceil(recent[-most] + 60 - context.now)
        raise Refusal(Cause.TOO_MANY_POSTS, counted(most, "time"), counted(wait, "second"))
    profile.posted_at = [*recent, int(context.now)]
    context.put(profile)
