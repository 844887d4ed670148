"""What the bot serves on `PORT`: health, metrics and the platforms' own routes."""

import asyncio
import contextlib
import hmac
from collections.abc import Awaitable, Callable, Iterable

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CollectorRegistry
from prometheus_client.exposition import choose_encoder

from bot.app.health import Health
from bot.store.interface import StoreDown

MAX_BODY_BYTES = 1024 * 1024
_COUNT_SECONDS = 2.0


def application(
    health: Health,
    registry: CollectorRegistry,
    count_live_games: Callable[[], Awaitable[None]],
    metrics_token: str | None,
    platform_routes: Iterable[web.RouteDef],
) -> web.Application:
    async def healthz(_request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(_request: web.Request) -> web.Response:
        parts = health.parts()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def metrics(request: web.Request) -> web.Response:
        if metrics_token and not _bears(request, metrics_token):
            raise web.HTTPUnauthorized(
                text="Send WAR_METRICS_TOKEN as a bearer token.\n", headers={"WWW-Authenticate": "Bearer"}
            )
        # The other figures matter most while the store is down, so the count just keeps its last value.
        with contextlib.suppress(StoreDown, TimeoutError):
            async with asyncio.timeout(_COUNT_SECONDS):
                await count_live_games()
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(registry), headers={"Content-Type": content_type})

    app = web.Application(client_max_size=MAX_BODY_BYTES, middlewares=[_refuse_large_bodies])
    app.add_routes([web.get("/healthz", healthz), web.get("/readyz", readyz), web.get("/metrics", metrics)])
    app.add_routes(platform_routes)
    return app


@web.middleware
async def _refuse_large_bodies(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse by the declared length, unread. `client_max_size` stops a body that declares none."""
    if (length := request.content_length or 0) > MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, length)
    return await handler(request)


def _bears(request: web.Request, token: str) -> bool:
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    offered_bytes, token_bytes = (text.encode(errors="surrogateescape") for text in (offered.strip(), token))
    return scheme.lower() == "bearer" and hmac.compare_digest(offered_bytes, token_bytes)
