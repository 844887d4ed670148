"""Opens `PORT`, and holds a platform's requests while it connects."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

import structlog
from aiohttp import web

from bot.chat import ChatAdapter, SettingError

log = structlog.get_logger()

CONNECT_SECONDS = 10.0  # after the start, when requests are passed on whether or not the platform is ready
_SHUTDOWN_SECONDS = 0.25
_POLL_SECONDS = 0.02


@contextlib.asynccontextmanager
async def listening(app: web.Application, host: str | None, port: int) -> AsyncIterator[None]:
    """Serve at once: a port that is bound but not listened on can still be taken by a second process."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise SettingError(
                f"PORT {port} cannot be opened on HOST ({error}). Choose a free port, and an address of this machine."
            ) from None
        log.info("Listening", host=host or "all interfaces", port=port)
        yield
    finally:
        await runner.cleanup()


def routes_once_ready(adapter: ChatAdapter) -> list[web.RouteDef]:
    """The adapter's routes, where a request that comes before its first connection waits for it."""
    deadline = time.monotonic() + CONNECT_SECONDS

    def waiting(route: web.RouteDef) -> web.RouteDef:
        async def handler(request: web.Request) -> web.StreamResponse:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(deadline - time.monotonic()):
                    await until_ready(adapter)
            return await route.handler(request)

        return web.route(route.method, route.path, handler, **route.kwargs)

    return [waiting(route) for route in adapter.routes()]


async def until_ready(adapter: ChatAdapter) -> None:
    while not adapter.ready:  # noqa: ASYNC110 (an adapter offers no event to wait on)
        await asyncio.sleep(_POLL_SECONDS)
