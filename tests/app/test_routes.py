import asyncio
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot.app.health import Health
from bot.app.routes import MAX_BODY_BYTES, application
from bot.service import Metrics
from bot.store.interface import StoreDown


@pytest.fixture
async def site(sqlite_store):
    async def measure(request):
        return web.Response(text=str(len(await request.read())))

    async def count_live_games():
        if site.store_is_down:
            raise StoreDown
        metrics.live_games.labels("red").inc()

    metrics, adapter = Metrics(), SimpleNamespace(ready=True)
    health = Health(sqlite_store, {"red": adapter})
    await health.ping_store()
    app = application(health, metrics.registry, count_live_games, "sésame", [web.post("/red", measure)])
    async with TestClient(TestServer(app)) as client:
        site = SimpleNamespace(client=client, adapter=adapter, store_is_down=False)
        yield site


async def test_a_lost_platform_is_not_ready_but_still_alive(site):
    assert (await site.client.get("/readyz")).status == 200
    site.adapter.ready = False
    response = await site.client.get("/readyz")
    assert (response.status, await response.json()) == (503, {"store": True, "red": False})
    assert (await site.client.get("/healthz")).status == 200


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer sesame", "Bearer sésame2", "Basic sésame", "sésame"])
async def test_metrics_need_the_token(site, header):
    response = await site.client.get("/metrics", headers={"Authorization": header})
    assert response.status == 401
    assert "warbot_" not in await response.text()


async def test_a_scrape_counts_live_games_and_keeps_the_last_count_while_the_store_is_down(site):
    for site.store_is_down, count in [(False, 1), (False, 2), (True, 2)]:
        response = await site.client.get("/metrics", headers={"Authorization": "bearer sésame"})
        assert f'warbot_live_games{{platform="red"}} {count}.0' in await response.text()


async def test_a_body_at_the_limit_is_taken(site):
    response = await site.client.post("/red", data=bytes(MAX_BODY_BYTES))
    assert await response.text() == str(MAX_BODY_BYTES)


async def test_a_body_declared_too_large_is_refused_before_it_is_sent(site):
    reader, writer = await asyncio.open_connection(site.client.host, site.client.port)
    writer.write(f"POST /red HTTP/1.1\r\nHost: x\r\nContent-Length: {MAX_BODY_BYTES + 1}\r\n\r\n".encode())
    assert b" 413 " in await reader.readline()
    writer.close()


@pytest.mark.parametrize("form", [{"chunked": True}, {"compress": "deflate"}], ids=["chunked", "compressed"])
async def test_a_body_that_hides_its_size_is_refused_too(site, form):
    async def body():
        yield bytes(MAX_BODY_BYTES + 1)

    response = await site.client.post("/red", data=body(), **form)
    assert response.status == 413
    assert str(MAX_BODY_BYTES) in await response.text()
