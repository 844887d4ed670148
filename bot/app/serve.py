"""`warbot serve`: every configured platform in one process, from start to a clean stop."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import AsyncIterator, Iterable, Mapping
from importlib.metadata import version

import structlog
from aiohttp import web
from prometheus_client import ProcessCollector

from bot.app import logs, routes
from bot.app.health import Health
from bot.app.settings import HostSettings
from bot.app.signals import on_stop_signal
from bot.app.wiring import open_store
from bot.chat import ChatAdapter, SettingError
from bot.service import Defaults, Metrics, Service
from bot.store.readiness import require_ready, require_whole

log = structlog.get_logger()

LISTEN_AFTER_SECONDS = 10.0  # at the latest; Heroku allows 60
EXIT_SECONDS = 9.5  # Docker kills after 10. A stop's steps fit inside it:
TIMERS_SECONDS = 2.0
REQUESTS_SECONDS = 6.0
CLOSE_SECONDS = 0.5
_POLL_SECONDS = 0.02
_SWITCH_SECONDS = 0.0002


def serve(settings: HostSettings, adapters: Mapping[str, ChatAdapter]) -> int:
    """Run until a signal comes or no platform is left, and return the exit status."""
    logs.configure(sys.stderr, settings.secrets(), for_people=sys.stderr.isatty())
    server = _Server(settings, adapters)
    _keep_pauses_short()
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
        self._refusals: list[str] = []
        self._status = 0

    async def run(self) -> int:
        on_stop_signal(self._stopping.set, EXIT_SECONDS)
        try:
            async with self._http():
                self._announce()
                await self._check_store()
                watch = asyncio.create_task(self._health.watch_store())
                await asyncio.gather(*map(self._run_platform, self._adapters))
                watch.cancel()
        finally:
            await _finish([asyncio.create_task(self._store.close())], CLOSE_SECONDS)
        if self._refusals:
            raise SettingError(" ".join(self._refusals))
        log.info("Stopped")
        return self._status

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
        """Run one platform and its timers until the process stops or the platform fails."""
        adapter, service = self._adapters[name], self._services[name]
        requests = asyncio.create_task(adapter.run(service))
        timers = asyncio.create_task(service.run_timers())
        connected = asyncio.create_task(_say_when_ready(name, adapter))
        stopping = asyncio.create_task(self._stopping.wait())
        await asyncio.wait([requests, timers, stopping], return_when=asyncio.FIRST_COMPLETED)

        self._health.ended.add(name)
        failed = next((task for task in (requests, timers) if task.done()), None)
        if failed:
            self._note_failure(name, failed.exception(), had_connected=connected.done())
        else:
            log.info("Finishing the moves in flight", platform=name)
        connected.cancel()
        stopping.cancel()
        # Timers first: they need the connection to show what they did.
        service.stop_timers()
        if failed is not timers:
            await _finish([timers], TIMERS_SECONDS)
        if failed is not requests:
            await _finish([asyncio.create_task(adapter.stop()), requests], REQUESTS_SECONDS)

    def _note_failure(self, name: str, error: BaseException | None, *, had_connected: bool) -> None:
        is_last = self._health.ended == self._adapters.keys()
        if isinstance(error, SettingError) and (is_last or not had_connected):
            self._refusals.append(str(error))
            self._stopping.set()
        elif isinstance(error, SettingError):
            log.error("A platform has stopped until the next restart", platform=name, cause=str(error))
        else:
            log.error("A platform has stopped until the next restart", platform=name, exc_info=error)
            self._status = 1 if is_last else 0

    @contextlib.asynccontextmanager
    async def _http(self) -> AsyncIterator[None]:
        """Take the port before any login, and answer on it once the platforms that have routes can."""
        settings = self._settings
        if settings.port is None:
            yield
            return
        routed = {adapter: own for adapter in self._adapters.values() if (own := adapter.routes())}
        platform_routes = [route for own in routed.values() for route in own]
        app = routes.application(
            self._health, self._metrics.registry, self._count_live_games, settings.metrics_token, platform_routes
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=CLOSE_SECONDS / 2)
        await runner.setup()
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(runner.cleanup)
            listener = await _bind(runner, settings.host, settings.port)
            stack.callback(listener.close)
            stack.callback(asyncio.create_task(self._listen(listener, routed)).cancel)
            yield

    async def _listen(self, listener: asyncio.Server, adapters: Iterable[ChatAdapter]) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(LISTEN_AFTER_SECONDS):
                for adapter in adapters:
                    await _until_ready(adapter)
        await listener.start_serving()
        log.info("Listening", host=self._settings.host or "all interfaces", port=self._settings.port)

    async def _count_live_games(self) -> None:
        for service in self._services.values():
            await service.count_live_games()


async def _bind(runner: web.AppRunner, host: str | None, port: int) -> asyncio.Server:
    assert runner.server
    try:
        return await asyncio.get_running_loop().create_server(runner.server, host, port, start_serving=False)
    except (OSError, UnicodeError) as error:
        raise SettingError(
            f"PORT {port} cannot be opened on HOST ({error}). Choose a free port, and an address of this machine."
        ) from None


async def _until_ready(adapter: ChatAdapter) -> None:
    while not adapter.ready:  # noqa: ASYNC110 (an adapter offers no event to wait on)
        await asyncio.sleep(_POLL_SECONDS)


async def _say_when_ready(name: str, adapter: ChatAdapter) -> None:
    await _until_ready(adapter)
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
