"""`warbot serve`: every configured platform in one process, from start to a clean stop."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Mapping
from importlib.metadata import version

import structlog
from prometheus_client import ProcessCollector

from bot.app import logs, memory, routes
from bot.app.health import Health
from bot.app.listener import listening, routes_once_ready, until_ready
from bot.app.settings import HostSettings
from bot.app.signals import on_stop_signal
from bot.app.wiring import open_store
from bot.chat import ChatAdapter, SettingError
from bot.service import Defaults, Metrics, Service
from bot.store.interface import StoreDown
from bot.store.readiness import require_ready, require_whole

log = structlog.get_logger()

EXIT_SECONDS = 9.5  # Docker kills after 10. A stop's steps fit inside it:
TIMERS_SECONDS = 2.0
REQUESTS_SECONDS = 6.0
CLOSE_SECONDS = 0.5
_ERASURE_POLL_SECONDS = 1.0
_SWITCH_SECONDS = 0.0002


def serve(settings: HostSettings, adapters: Mapping[str, ChatAdapter]) -> int:
    """Run until a signal comes or nothing is left to do, and return the exit status."""
    memory.share_one_heap()
    logs.configure(sys.stderr, settings.secrets(), for_people=sys.stderr.isatty())
    server = _Server(settings, adapters)
    _keep_pauses_short()
    with logs.written_in_background(sys.stderr):
        return asyncio.run(server.run())


def _keep_pauses_short() -> None:
    # While a thread plays games out, the event loop waits this long after each of its system calls.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # the libraries are loaded for good, and a full collection need not walk them


class _Server:
    def __init__(self, settings: HostSettings, adapters: Mapping[str, ChatAdapter]) -> None:
        self._settings = settings
        self._adapters = adapters
        self._store = open_store(settings)
        self._health = Health(self._store, adapters)
        self._metrics = Metrics()
        ProcessCollector(registry=self._metrics.registry)
        defaults = Defaults(**settings.defaults)
        self._services = {
            name: Service(name, adapter, self._store, defaults, self._metrics) for name, adapter in adapters.items()
        }
        self._stopping = asyncio.Event()
        self._failures: dict[str, BaseException | None] = {}
        self._all_failed = asyncio.Event()
        self._gave_up = False

    async def run(self) -> int:
        on_stop_signal(self._stopping.set, EXIT_SECONDS)
        try:
            async with self._http():
                self._announce()
                await self._check_store()
                background = self._health.watch_store(), self._stop_when_idle(), memory.keep_trimming()
                watches = [asyncio.create_task(work) for work in background]
                await asyncio.gather(*map(self._run_platform, self._adapters))
                for watch in watches:
                    watch.cancel()
        finally:
            await _finish([asyncio.create_task(self._store.close())], CLOSE_SECONDS)
        if self._gave_up and self._all_refused():
            raise SettingError(" ".join(map(str, self._failures.values())))
        log.info("Stopped")
        return 1 if self._gave_up else 0

    def _announce(self) -> None:
        store = "Redis" if self._settings.redis_url else f"SQLite in {self._settings.data_dir}"
        log.info("Starting", version=version("warbot"), platforms=", ".join(self._adapters), store=store)
        for name, meant in self._settings.misspellings().items():
            log.warning(f"{name} is not a setting, and is ignored. Did you mean {meant}?")

    async def _check_store(self) -> None:
        """Raise `StoreDown` for what waiting cannot mend. A Redis that does not answer may be starting too."""
        if not self._settings.redis_url:
            await require_ready(self._store)
        if await self._health.ping_store():
            await require_whole(self._store)

    async def _run_platform(self, name: str) -> None:
        """Run one platform until it fails, and its timers until the process stops: they erase data without it."""
        adapter, service = self._adapters[name], self._services[name]
        requests = asyncio.create_task(adapter.run(service))
        timers = asyncio.create_task(service.run_timers())
        connected = asyncio.create_task(_say_when_ready(name, adapter))
        stopping = asyncio.create_task(self._stopping.wait())
        await asyncio.wait([requests, timers, stopping], return_when=asyncio.FIRST_COMPLETED)

        self._health.ended.add(name)
        connected.cancel()
        failed = next((task for task in (requests, timers) if task.done()), None)
        if failed:
            self._note_failure(name, failed.exception())
        else:
            log.info("Finishing the moves in flight", platform=name)
        if failed is requests:
            await asyncio.wait([timers, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        # Timers first: they need the connection to show what they did.
        service.stop_timers()
        if failed is not timers:
            await _finish([timers], TIMERS_SECONDS)
        if failed is not requests:
            await _finish([asyncio.create_task(adapter.stop()), requests], REQUESTS_SECONDS)

    def _note_failure(self, name: str, error: BaseException | None) -> None:
        detail = {"cause": str(error)} if isinstance(error, SettingError) else {"exc_info": error}
        log.error("A platform has stopped until the next restart", platform=name, **detail)
        self._failures[name] = error
        if self._failures.keys() == self._adapters.keys():
            self._all_failed.set()

    def _all_refused(self) -> bool:
        return all(isinstance(error, SettingError) for error in self._failures.values())

    async def _stop_when_idle(self) -> None:
        """A restart may mend a crash, but none follows a refused token, so what is due to be erased must go first."""
        await self._all_failed.wait()
        if self._all_refused() and await self._may_have_erasures():
            log.warning("No platform is left. Staying up until no data waits to be erased")
            while await self._may_have_erasures():  # noqa: ASYNC110 (another process may do the erasing)
                await asyncio.sleep(_ERASURE_POLL_SECONDS)
        self._gave_up = not self._stopping.is_set()
        self._stopping.set()

    async def _may_have_erasures(self) -> bool:
        try:
            return any([await service.waits_to_erase() for service in self._services.values()])
        except StoreDown:
            return True

    def _http(self) -> contextlib.AbstractAsyncContextManager[None]:
        settings = self._settings
        if settings.port is None:
            return contextlib.nullcontext()
        platform_routes = [route for adapter in self._adapters.values() for route in routes_once_ready(adapter)]
        app = routes.application(
            self._health, self._metrics.registry, self._count_live_games, settings.metrics_token, platform_routes
        )
        return listening(app, settings.host, settings.port)

    async def _count_live_games(self) -> None:
        for service in self._services.values():
            await service.count_live_games()


async def _say_when_ready(name: str, adapter: ChatAdapter) -> None:
    await until_ready(adapter)
    log.info("Connected", platform=name)


async def _finish(tasks: list[asyncio.Task[None]], seconds: float) -> None:
    """Give the tasks `seconds` to end, and cancel those that do not."""
    done, late = await asyncio.wait(tasks, timeout=seconds)
    for task in done:
        if not task.cancelled() and (error := task.exception()):
            traceback = None if isinstance(error, SettingError) else error
            log.error("An error while stopping", cause=str(error), exc_info=traceback)
    for task in late:
        log.warning("Out of time while stopping", work=getattr(task.get_coro(), "__qualname__", ""))
        task.cancel()
