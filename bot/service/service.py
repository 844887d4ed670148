"""The core as an adapter and the host see it."""

import secrets
import time
from collections.abc import AsyncIterator, Callable
from functools import partial

import structlog

from bot.chat import ChatAdapter, Picture, Reply, Request, RetryLater, Undeliverable
from bot.games import RulesError
from bot.records import NewerFormat, live_queue
from bot.records.record import REMOVALS
from bot.service.community import erasure
from bot.service.core.context import Runtime
from bot.service.core.limits import PressLimit
from bot.service.core.metrics import Metrics
from bot.service.core.requests import serve
from bot.service.core.settings import CommunitySettings, Defaults
from bot.service.core.timers import Timers
from bot.service.core.workers import Workers
from bot.service.delivery.painter import Painter, send_with_retries
from bot.store.interface import Store, StoreDown
from bot.views.refusals import Cause, Refusal

log = structlog.get_logger()


class Service:
    """One platform's core. It holds nothing that matters: any number may share a store."""

    def __init__(
        self,
        platform: str,
        adapter: ChatAdapter,
        store: Store,
        defaults: Defaults,
        metrics: Metrics,
        *,
        clock: Callable[[], float] = time.time,
        entropy: Callable[[int], bytes] = secrets.token_bytes,
    ) -> None:
        self._platform = platform
        self._metrics = metrics
        self._presses = metrics.presses.labels(platform)
        self._latency = metrics.latency.labels(platform)
        self._limit = PressLimit(defaults.presses_per_minute)
        painter = Painter(adapter, store, clock)
        self._runtime = Runtime(adapter, store, CommunitySettings.of(defaults), clock, entropy, Workers(), painter)
        self._timers = Timers(platform, self._runtime, metrics)

    async def handle(self, request: Request, reply: Reply) -> None:
        began, community = time.perf_counter(), self._community(request.community)
        self._presses.inc()
        try:
            self._limit.admit(community, request.member, self._runtime.clock())
            await serve(self._runtime, community, request, reply)
        except Exception as error:
            await self._explain(self._refusal_for(error), reply)
        self._latency.observe(time.perf_counter() - began)

    def _refusal_for(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal | RulesError):
            refusal = error if isinstance(error, Refusal) else Refusal(Cause.RULES, str(error))
            self._metrics.refusals.labels(self._platform, refusal.reason.name.lower()).inc()
            return refusal
        if isinstance(error, StoreDown):
            cause, reason = "store", Cause.STORE_DOWN
        elif isinstance(error, NewerFormat):
            cause, reason = "newer-format", Cause.NEWER_FORMAT
        elif isinstance(error, Undeliverable | RetryLater):
            cause, reason = "platform", Cause.PLATFORM_FAILING
        else:
            cause, reason = "unexpected", Cause.UNEXPECTED
        log.error("request failed", platform=self._platform, cause=str(error), exc_info=reason is Cause.UNEXPECTED)
        self._metrics.errors.labels(self._platform, cause).inc()
        return Refusal(reason)

    async def _explain(self, refusal: Refusal, reply: Reply) -> None:
        try:
            await send_with_retries(partial(reply.tell, refusal.view))
        except Exception as error:
            log.warning("member not told", platform=self._platform, reason=refusal.reason.name, cause=repr(error))

    async def draw(self, picture: Picture) -> bytes | None:
        try:
            return await self._runtime.workers.draw(picture)
        except Exception:
            log.exception("picture not drawn")
            self._metrics.errors.labels(self._platform, "picture").inc()
            return None

    async def added_to(self, community: str) -> None:
        await self._runtime.apply(self._community(community), erasure.cancel_removal)

    async def removed_from(self, community: str) -> None:
        await self._runtime.apply(self._community(community), erasure.note_removal)

    async def missing_from(self, community: str) -> None:
        await self.removed_from(community)

    async def waits_to_erase(self) -> bool:
        """Whether any community's data has a date for its deletion. The timers see to that with no connection."""
        return await self._runtime.store.queue_length(REMOVALS) > 0

    async def communities(self) -> AsyncIterator[str]:
        async for community in self._runtime.store.communities():
            platform, _, id = community.partition(":")
            if platform == self._platform:
                yield id

    async def run_timers(self) -> None:
        await self._timers.run()

    def stop_timers(self) -> None:
        self._timers.stop()

    async def fire_due_timers(self) -> None:
        await self._timers.fire_due()

    async def count_live_games(self) -> None:
        live = live_queue(self._platform)
        self._metrics.live_games.labels(self._platform).set(await self._runtime.store.queue_length(live))

    def _community(self, id: str) -> str:
        return f"{self._platform}:{id}"
