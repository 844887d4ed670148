"""Stores for every test: a real Redis server, and SQLite in a temporary folder."""

import pytest

from bot.store.redis import RedisStore
from bot.store.sqlite import SqliteStore
from tests.redis_server import RedisServer


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    """One server for each test worker. A test that kills, freezes or reconfigures Redis starts its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    shared_redis.command("FLUSHALL")
    return shared_redis.url


@pytest.fixture
async def redis_store(redis_url):
    store = RedisStore(redis_url)
    yield store
    await store.close()


@pytest.fixture
async def sqlite_store(tmp_path):
    store = SqliteStore(tmp_path / "store" / "warbot.sqlite3")
    yield store
    await store.close()


@pytest.fixture(params=["sqlite", "redis"])
def store(request):
    return request.getfixturevalue(f"{request.param}_store")
