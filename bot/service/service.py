"""The core as an adapter and the host see it. A request passes down through here, and its answer comes back."""

import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from functools import partial

import structlog

from bot.chat import ChatAdapter, Phrase, Picture, Reply, Request, View
from bot.records import REMOVALS, SINGLE_ID, Installation, live_queue, queues
from bot.service.community import erasure, home, presence
from bot.service.core.context import Context, RequestContext, Runtime, Work
from bot.service.core.defaults import Defaults
from bot.service.core.failures import refusal_for
from bot.service.core.limits import PressLimit, count_post
from bot.service.core.members import Members
from bot.service.core.metrics import Metrics
from bot.service.core.requests import route
from bot.service.core.timers import Timers
from bot.service.core.transaction import Transaction, transact
from bot.service.core.workers import Workers
from bot.service.delivery import repaint
from bot.service.delivery.answers import Answer, NeverPosted
from bot.service.delivery.retries import send_with_retries
from bot.service.delivery.spans import with_known_spans
from bot.service.play import contests
from bot.service.routes import BUTTON_ROUTES, COMMAND_ROUTES, TIMER_ROUTES, TYPED_ROUTES
from bot.store.interface import Store
from bot.views.language import language_of, speaking, translated
from bot.views.phrases import phrase
from bot.views.refusals import Cause, Refusal

log = structlog.get_logger()

_COMMANDS = {**COMMAND_ROUTES, **TYPED_ROUTES}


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
        self._adapter = adapter
        self._metrics = metrics
        self._presses = metrics.presses.labels(platform)
        self._latency = metrics.latency.labels(platform)
        self._limit = PressLimit(defaults.presses_per_minute)
        self._painter = repaint.Painter(adapter, store, clock)
        self._runtime = Runtime(store, defaults, clock, entropy, Workers(), adapter)
        self._timers = Timers(platform, self._runtime, metrics, TIMER_ROUTES, self)

    # Requests

    async def handle(self, request: Request, reply: Reply) -> None:
        self._presses.inc()
        with self._latency.time(), speaking(self._language_of(request.locale)):
            await self._handle(request, reply)

    async def _handle(self, request: Request, reply: Reply) -> None:
        known = None
        try:
            adapter = await self._adapter.for_community(request.community)
            members = Members(request, reply, adapter.bot_id)
            begin = partial(RequestContext, self._runtime, self._community(request.community), request, members)
            context = await self._store_request(request, begin)
            if context.erasure:
                known = Cause.STILL_ERASING
                await erasure.carry_out(context, self._apply)
            known = Cause.DONE_NOT_SHOWN if context.has_writes else None
            await self._answer(context, Answer(context, reply, adapter, self._painter, partial(_may_post, begin)))
        except Exception as error:
            await self._refuse(refusal_for(error, self._platform, self._metrics, known=known), reply)

    async def _store_request(self, request: Request, begin: Callable[[], RequestContext]) -> RequestContext:
        community = self._community(request.community)
        self._limit.admit(community, request.member, self._runtime.clock())
        if not request.has_bot:
            await self.commit(community, presence.note_use, *presence.KEYS)
        handler = route(request.action, _COMMANDS, BUTTON_ROUTES)

        async def work(context: RequestContext) -> None:
            await handler(context)
            repaint.note_request(context, self._adapter)

        return await transact(begin, work)

    async def _answer(self, context: RequestContext, answer: Answer) -> None:
        try:
            await answer.send()
        except NeverPosted:
            assert context.board
            await self._apply(context.community, partial(contests.discard, key=context.board.key), context.board.key)
            if not await context.peek_afresh(type(context.board), context.board.id):
                raise

    async def _refuse(self, refusal: Refusal, reply: Reply) -> None:
        try:
            await send_with_retries(partial(reply.tell, with_known_spans(refusal.view, self._adapter)))
        except Exception as error:
            log.warning("member not told", platform=self._platform, reason=refusal.cause.name, cause=repr(error))

    async def draw(self, picture: Picture) -> bytes | None:
        try:
            return await self._runtime.workers.draw(picture)
        except Exception:
            log.exception("picture not drawn")
            self._metrics.errors.labels(self._platform, "picture").inc()
            return None

    async def home(self, community: str, member: str, locale: str = "") -> View:
        context = Context(self._runtime, self._community(community))
        await context.begin()
        with speaking(self._language_of(locale)):
            return with_known_spans(await home.page(context, member), self._adapter)

    def translations(self, text: str, locales: Iterable[str]) -> Mapping[str, str]:
        known = [locale for locale in locales if not locale or language_of(locale)]
        return {locale: translated(text, self._language_of(locale)) for locale in known}

    def phrase(self, which: Phrase) -> str:
        with speaking(self._runtime.defaults.host_language):
            return phrase(which)

    def _language_of(self, locale: str) -> str:
        return language_of(locale) or self._runtime.defaults.host_language

    # Work that no request asked for

    async def commit(self, community: str, work: Work, *keys: str) -> Context:
        """Store `work`, which needs the records at `keys`."""

        async def prepared(context: Context) -> None:
            await context.begin(*keys)
            await work(context)
            repaint.note_changes(context)

        return await transact(lambda: Context(self._runtime, community), prepared)

    async def follow_up(self, context: Context) -> None:
        """Show what a commit changed, and carry out any erasure that it began."""
        await self._painter.paint(context.community, list(context.shown.values()))
        if context.erasure:
            await erasure.carry_out(context, self._apply)

    async def _apply(self, community: str, work: Work, *keys: str) -> None:
        await self.follow_up(await self.commit(community, work, *keys))

    async def catch_up(self) -> None:
        await self._painter.catch_up()

    def queues_to_sweep(self) -> Sequence[str]:
        """A timer needs the platform to show what it did, but deleting a community's data does not."""
        return queues(self._platform) if self._adapter.ready else (REMOVALS,)

    async def run_timers(self) -> None:
        await self._timers.run()

    def stop_timers(self) -> None:
        self._timers.stop()

    async def fire_due_timers(self) -> None:
        await self._timers.fire_due()

    async def count_live_games(self) -> None:
        live = live_queue(self._platform)
        self._metrics.live_games.labels(self._platform).set(await self._runtime.store.queue_length(live))

    # Communities

    async def added_to(self, community: str) -> None:
        await self.commit(self._community(community), presence.note_added, *presence.KEYS)

    async def removed_from(self, community: str) -> None:
        await self.commit(self._community(community), presence.note_removed, *presence.KEYS)

    async def missing_from(self, community: str) -> None:
        await self.commit(self._community(community), presence.note_missing, *presence.KEYS)

    async def installation(self, community: str) -> str | None:
        record = await Transaction(self._runtime.store, self._community(community)).peek(Installation, SINGLE_ID)
        return record.encrypted if record else None

    async def keep_installation(self, community: str, encrypted: str | None) -> None:
        await self.commit(self._community(community), partial(presence.keep_installation, encrypted=encrypted))

    async def waits_to_erase(self) -> bool:
        """Whether any community's data has a date for its deletion. The timers see to that with no connection."""
        return await self._runtime.store.queue_length(REMOVALS) > 0

    async def communities(self) -> AsyncIterator[str]:
        async for community in self._runtime.store.communities():
            platform, _, id = community.partition(":")
            if platform == self._platform:
                yield id

    def _community(self, id: str) -> str:
        return f"{self._platform}:{id}"


async def _may_post(begin: Callable[[], RequestContext]) -> bool:
    async def work(context: RequestContext) -> None:
        await context.begin()
        await count_post(context)

    try:
        await transact(begin, work)
    except Refusal:
        return False
    return True
