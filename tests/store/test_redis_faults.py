"""The Redis store while the server or the network fails."""

import asyncio

import pytest

from bot.store import Change, Due, StoreDown
from bot.store.redis import RedisStore, layout
from bot.store.redis.retrying_client import MAX_CONNECTIONS, RetryingClient
from tests.redis_proxy import RedisProxy
from tests.redis_server import RedisServer

HERE = "discord:1"


@pytest.fixture
async def store(server, closed_later):
    store = closed_later(RedisStore(server.url))
    await store.commit(HERE, [Change("a", None, b"1", {"q": 5})])
    return store


@pytest.fixture
async def proxy(server):
    async with RedisProxy(server.port) as proxy:
        yield proxy


@pytest.fixture
def proxied(store, proxy, closed_later):
    return closed_later(RedisStore(proxy.url))


@pytest.fixture
def hasty(store, server, closed_later):
    return closed_later(RedisStore(server.url, timeout=0.4))


@pytest.mark.parametrize("meanwhile", [b"2", b"3", b"1"], ids=["nothing", "moved on", "moved back"])
async def test_a_commit_whose_reply_is_lost_succeeds_and_applies_once(store, proxy, proxied, meanwhile):
    proxy.commits_to_cut = 1
    proxy.before_cut = lambda: store.commit(HERE, [Change("a", b"2", meanwhile)])
    assert await proxied.commit(HERE, [Change("a", b"1", b"2")])
    assert proxy.commits_to_cut == 0
    assert await store.read(HERE, ["a"]) == [meanwhile]


async def test_a_refusal_whose_reply_is_lost_stays_a_refusal(store, proxy, proxied):
    proxy.commits_to_cut = 1
    proxy.before_cut = lambda: store.commit(HERE, [Change("a", b"1", b"2")])
    assert not await proxied.commit(HERE, [Change("a", b"2", b"3")])
    assert await store.read(HERE, ["a"]) == [b"2"]


async def test_a_first_copy_that_arrives_long_after_its_resend_does_nothing(proxy, proxied):
    proxy.holds_next_commit = True
    assert await proxied.commit(HERE, [Change("a", b"1", b"2")])
    assert await proxied.commit(HERE, [Change("a", b"2", b"1")])
    assert await proxy.deliver_held() == b":0\r\n"
    assert await proxied.read(HERE, ["a"]) == [b"1"]


async def test_closed_idle_connections_cost_nothing(store, server):
    await asyncio.gather(*(store.ping() for _ in range(MAX_CONNECTIONS)))
    assert server.command("CLIENT", "KILL", "TYPE", "normal") >= MAX_CONNECTIONS
    assert await store.commit(HERE, [Change("a", b"1", b"2")])
    assert (
        await asyncio.gather(*(store.read(HERE, ["a"]) for _ in range(MAX_CONNECTIONS))) == [[b"2"]] * MAX_CONNECTIONS
    )


async def test_connections_that_went_dead_in_silence_are_replaced(store, proxy, closed_later):
    proxied = closed_later(RedisStore(proxy.url, timeout=1))
    await asyncio.gather(*(proxied.ping() for _ in range(MAX_CONNECTIONS)))
    proxy.forget_connections()
    assert await proxied.commit(HERE, [Change("a", b"1", b"2")])
    await asyncio.gather(*(proxied.ping() for _ in range(MAX_CONNECTIONS)))
    assert len(proxy.forgotten_but_used) == 1, "only the first call should have met a dead connection"


async def test_a_burst_shares_a_few_connections_and_leaves_few_receipts(store, server):
    await asyncio.gather(*(store.commit(HERE, [Change(f"key:{n}", None, b"x")]) for n in range(300)))
    assert server.command("INFO", "clients")["connected_clients"] <= MAX_CONNECTIONS + 1
    keys = [key.decode() for key in server.command("KEYS", "*")]
    expiring = [key for key in keys if server.command("TTL", key) != -1]
    assert expiring == [key for key in keys if ":receipt:" in key]
    assert len(expiring) <= MAX_CONNECTIONS


async def test_every_call_gives_up_on_a_frozen_redis_and_none_gets_a_late_reply(hasty, server):
    await hasty.commit(HERE, [Change(f"key:{n}", None, b"%d" % n) for n in range(30)])
    server.freeze()
    calls = [hasty.read(HERE, ["a"]) for _ in range(MAX_CONNECTIONS * 3)]
    calls += hasty.ping(), hasty.due(["q"], 9, 9), hasty.commit(HERE, []), anext(hasty.scan(HERE))
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        assert isinstance(outcome, StoreDown)
        assert "did not answer in time" in str(outcome)
    server.thaw()
    assert [await hasty.read(HERE, [f"key:{n}"]) for n in range(30)] == [[b"%d" % n] for n in range(30)]


async def test_a_call_cancelled_at_any_point_leaves_its_reply_to_nobody(store):
    await store.commit(HERE, [Change("b", None, b"2")])
    for turns in range(40):
        calls = [asyncio.create_task(call) for call in (store.read(HERE, ["a"]), store.due(["q"], 9, 9))]
        for _ in range(turns):
            await asyncio.sleep(0)
        for call in calls:
            call.cancel()
        await asyncio.wait(calls)
        assert await asyncio.gather(store.read(HERE, ["b"]), store.read(HERE, ["b"])) == [[b"2"], [b"2"]]


async def test_a_killed_redis_is_reported_and_comes_back_with_every_move(hasty, server):
    assert await hasty.commit(HERE, [Change("a", b"1", b"2")])
    server.kill()
    with pytest.raises(StoreDown, match=f"127.0.0.1:{server.port} cannot be reached"):
        await hasty.read(HERE, ["a"])
    server.start()
    assert await hasty.commit(HERE, [Change("a", b"2", b"3")])
    assert await hasty.due(["q"], 9, 9) == [Due("q", HERE, "a")]


async def test_a_flushed_script_cache_goes_unnoticed(store, server):
    server.command("SCRIPT", "FLUSH")
    assert await store.commit(HERE, [Change("a", b"1", b"2")])


async def test_a_full_redis_refuses_a_commit_whole(store, server):
    changes = [Change("a", b"1", None, {"q": None}), Change("b", None, b"2")]
    server.command("CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(StoreDown, match="out of memory"):
        await store.commit(HERE, changes)
    assert await store.read(HERE, ["a", "b"]) == [b"1", None]
    server.command("CONFIG", "SET", "maxmemory", 0)
    assert await store.commit(HERE, changes)


async def test_a_full_redis_takes_a_commit_whole_if_told_to(store, server):
    server.command("SCRIPT", "FLUSH")
    server.command("CONFIG", "SET", "maxmemory", 1)
    assert not await store.commit(HERE, [Change("a", b"stale", None)], even_if_full=True)
    changes = [Change("b", None, b"2", {"q": 7}, {"wins": 1}), Change("a", b"1", None, {"q": None})]
    assert await store.commit(HERE, changes, even_if_full=True)
    assert await store.read(HERE, ["a", "b"]) == [None, b"2"]
    assert await store.due(["q"], 9, 9) == [Due("q", HERE, "b")]


async def test_a_redis_that_moves_have_filled_drains_and_takes_moves_again(store, server):
    server.command("CONFIG", "SET", "appendonly", "no")
    server.command("CONFIG", "SET", "maxmemory", server.command("INFO", "memory")["used_memory"] + 1_000_000)
    data, stored = bytes(10_000), []

    async def fill():
        for number in range(999):
            await store.commit(HERE, [Change(f"key:{number}", None, data, {"q": 1})])
            stored.append(f"key:{number}")

    with pytest.raises(StoreDown, match="out of memory"):
        await fill()
    for key in stored:
        assert await store.commit(HERE, [Change(key, data, None, {"q": None})], even_if_full=True)
    await store.ping()
    assert await store.commit(HERE, [Change("b", None, data)])


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "out of memory"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "replicas"),
        ("ACL SETUSER default -@scripting", "ACL SETUSER default +@scripting", "run scripts"),
    ],
)
async def test_a_ping_fails_for_as_long_as_a_move_would(store, server, fault, cure, cause):
    server.command(*fault.split())
    with pytest.raises(StoreDown, match=cause):
        await store.ping()
    server.command(*cure.split())
    await store.ping()


async def test_a_ping_is_two_commands_and_writes_nothing(store, server):
    size = server.command("INFO", "persistence")["aof_current_size"]
    server.command("CONFIG", "RESETSTAT")
    await store.ping()
    calls = {name: stats["calls"] for name, stats in server.command("INFO", "commandstats").items()}
    tests_own = ("cmdstat_config", "cmdstat_client")
    assert {name: calls[name] for name in calls if not name.startswith(tests_own)} == {
        "cmdstat_eval": 1,
        "cmdstat_set": 1,
    }
    assert server.command("INFO", "persistence")["aof_current_size"] == size


async def test_no_move_fails_after_a_failover_in_which_the_old_primary_keeps_its_clients(
    server, proxy, proxied, tmp_path
):
    await asyncio.gather(*(proxied.ping() for _ in range(MAX_CONNECTIONS)))
    with RedisServer(tmp_path / "promoted", repl_diskless_sync_delay=60) as promoted:
        server.command("REPLICAOF", "127.0.0.1", promoted.port)
        proxy.redis_port = promoted.port
        assert all(await asyncio.gather(*(proxied.commit(HERE, [Change(str(n), None, b"x")]) for n in range(30))))
        assert promoted.command("HLEN", layout.records(HERE)) == 30


@pytest.mark.parametrize("later_writes", [0, 1])
async def test_the_next_deadline_is_right_after_a_failover_that_lost_a_write(
    store, server, closed_later, monkeypatch, later_writes
):
    monkeypatch.setattr("bot.store.redis.next_deadlines.NOTICED_AFTER_SECONDS", 0)
    replicated = {key: server.command("DUMP", key) for key in server.command("KEYS", "*")}
    assert await store.next_deadline(["q"]) == 5
    await store.commit(HERE, [Change("a", b"1", b"2", {"q": 900})])
    assert await store.next_deadline(["q"]) == 900
    for key, value in replicated.items():
        server.command("RESTORE", key, 0, value, "REPLACE")
    server.command("CLIENT", "KILL", "TYPE", "normal")
    if later_writes:  # as many as were lost
        await closed_later(RedisStore(server.url)).commit(HERE, [Change("b", None, b"1", {"q": 7})])
    assert await store.next_deadline(["q"]) == 5


async def test_a_commit_during_a_look_for_the_next_deadline_is_not_missed(store, monkeypatch):
    monkeypatch.setattr("bot.store.redis.next_deadlines.NOTICED_AFTER_SECONDS", 3600)
    pipeline = RetryingClient.pipeline

    async def overtaken(client, commands):
        replies = await pipeline(client, commands)
        await store.commit(HERE, [Change("b", None, b"1", {"q": 2})])
        return replies

    with monkeypatch.context() as patch:
        patch.setattr(RetryingClient, "pipeline", overtaken)
        await store.next_deadline(["q"])
    assert await store.next_deadline(["q"]) == 2


async def test_a_replica_is_named_as_one(store, server, tmp_path):
    with RedisServer(tmp_path / "primary", repl_diskless_sync_delay=60) as primary:
        server.command("REPLICAOF", "127.0.0.1", primary.port)
        with pytest.raises(StoreDown, match="read-only replica"):
            await store.commit(HERE, [Change("a", b"1", b"2")])
        with pytest.raises(StoreDown, match="read-only replica"):
            await store.ping()
        server.command("REPLICAOF", "NO", "ONE")
    assert await store.commit(HERE, [Change("a", b"1", b"2")])


async def test_a_redis_that_is_loading_says_so(tmp_path, closed_later):
    slow = {"key_load_delay": 5000, "loading_process_events_interval_bytes": 1024, "rdbcompression": "no"}
    with RedisServer(tmp_path, **slow) as server:
        server.command("MSET", *(word for n in range(999) for word in (n, "x" * 1024)))
        server.command("SAVE")
        server.kill()
        server.start(until="server initialized")
        with pytest.raises(StoreDown, match="still loading"):
            await closed_later(RedisStore(server.url)).ping()


async def test_a_foreign_value_under_one_of_its_keys_cannot_split_a_commit(store, server):
    server.command("SET", layout.index(HERE, "wins"), "not a sorted set")
    with pytest.raises(StoreDown, match="WRONGTYPE"):
        await store.commit(HERE, [Change("a", b"1", b"2", scores={"wins": 1})])
    assert await store.read(HERE, ["a"]) == [b"1"]


async def test_a_newer_layout_is_refused_and_left_untouched(server, closed_later):
    server.command("SET", layout.VERSION_KEY, layout.VERSION + 1)
    store = closed_later(RedisStore(server.url))
    for _ in range(2):
        with pytest.raises(StoreDown, match="newer warbot"):
            await store.commit(HERE, [Change("a", None, b"1")])
    assert server.command("DBSIZE") == 1
