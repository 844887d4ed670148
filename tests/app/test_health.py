"""What the background watch on the store reports and logs."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from bot.app import health as module
from bot.app.health import Health
from bot.store.redis import RedisStore


@pytest.fixture
def logged(monkeypatch):
    levels = []
    log = {level: lambda *_, level=level, **__: levels.append(level) for level in ("info", "warning", "error")}
    monkeypatch.setattr(module, "log", SimpleNamespace(**log))
    return levels


@pytest.fixture
async def health(server, closed_later, monkeypatch, logged):
    monkeypatch.setattr(module, "PING_EVERY_SECONDS", 0.001)
    health = Health(closed_later(RedisStore(server.url)), {})
    await health.ping_store()
    watch = asyncio.create_task(health.watch_store())
    yield health
    watch.cancel()
    await asyncio.wait([watch])


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_store_that_answers_but_takes_no_move_is_not_ready(health, server, logged):
    server.command("CONFIG", "SET", "maxmemory", 1)
    await until(lambda: health.parts() == {"store": False})
    server.command("CONFIG", "SET", "maxmemory", 0)
    await until(lambda: health.parts() == {"store": True})
    assert logged == ["info", "error", "info"]


async def test_a_wrong_clock_is_logged_once_and_leaves_the_bot_ready(health, server, logged, monkeypatch):
    monkeypatch.setattr("bot.store.redis.probes.time", SimpleNamespace(time=lambda: time.time() + 90))
    await until(lambda: server.command("INFO", "commandstats").get("cmdstat_time", {}).get("calls", 0) > 3)
    assert (logged, health.parts()) == (["info", "warning"], {"store": True})
