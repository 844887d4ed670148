"""Stores for every test (a real Redis server, and SQLite in a temporary folder), and how the workers run."""

import gc
import os
from contextlib import ExitStack

import pytest

from bot.store.redis import RedisStore
from bot.store.sqlite import SqliteStore
from tests.redis_server import RedisServer, free_port, join_cluster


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


@pytest.fixture(scope="session")
def cluster_nodes(tmp_path_factory):
    options = {"cluster_enabled": "yes", "cluster_port": free_port, "cluster_node_timeout": 5000}
    with ExitStack() as running:
        nodes = [running.enter_context(RedisServer(tmp_path_factory.mktemp("node"), **options)) for _ in range(3)]
        join_cluster(nodes)
        yield nodes


@pytest.fixture
def cluster_url(cluster_nodes):
    for node in cluster_nodes:
        node.command("FLUSHALL")
    return cluster_nodes[0].url


@pytest.fixture
async def closed_later():
    """Hands back the store that it is given, and closes it when the test ends."""
    stores = []
    yield lambda store: stores.append(store) or store
    for store in stores:
        await store.close()


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def connect(request, tmp_path, closed_later):
    """Each call opens the same store again, as another process would."""
    if request.param == "sqlite":
        return lambda: closed_later(SqliteStore(tmp_path / "warbot.sqlite3"))
    url = request.getfixturevalue(f"{request.param}_url")
    return lambda: closed_later(RedisStore(url, cluster=request.param == "cluster"))


@pytest.fixture
def server(tmp_path):
    """A Redis of this test's own, set up as the manual advises."""
    with RedisServer(tmp_path / "redis", appendonly="yes", appendfsync="always") as server:
        yield server


def pytest_xdist_auto_num_workers():
    return os.cpu_count() + 1  # one is usually waiting for a server


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the libraries and tests
    gc.set_threshold(20_000)
