"""Reaching Redis by URL, password, TLS and cluster, and what the doctor says of its settings."""

import asyncio
import re
import string
import subprocess
import sys
import time
import traceback
from types import SimpleNamespace

import pytest
from redis.crc import key_slot

from bot.chat import Verdict
from bot.store import Change, StoreDown
from bot.store.redis import RedisStore, layout
from bot.store.redis.checks import findings_about
from tests.redis_proxy import RedisProxy
from tests.redis_server import RedisServer, free_port
from tests.store.certificate import write_self_signed

HERE = "discord:1"
OK, WARNING, PROBLEM = Verdict.OK, Verdict.WARNING, Verdict.PROBLEM


def test_the_interface_loads_no_back_end():
    code = "import sys, bot.store; sys.exit('redis' in sys.modules or 'sqlite3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


async def test_version_1_of_the_layout_never_moves(redis_store, shared_redis):
    await redis_store.commit(HERE, [Change("game:g", None, b"{}", {"discord:live": 5}, {"wins": 2})])
    keys = {key.decode() for key in shared_redis.command("KEYS", "*") if b":receipt:" not in key}
    names = {"records:discord:1", "index:discord:1/wins", "queue:discord:live", "communities", "commits"}
    assert keys == {f"war:{{ma}}:{name}" for name in names}
    assert shared_redis.command("ZRANGE", "war:{ma}:queue:discord:live", 0, -1) == [b"discord:1/game:g"]
    assert "".join(layout.TAGS) == "maqpdjwzlgpvuhiylyphuvycrzqndtha"


def test_each_bucket_has_its_own_sixteenth_of_a_cluster():
    assert [key_slot(bucket.encode()) // 1024 for bucket in layout.BUCKETS] == list(range(16))


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hunter2",
        "http://:hunter2@127.0.0.1",
        "redis://",
        "redis://:hunter2",
        "redis://:hunter2@127.0.0.1:port",
        "redis://:hunter2@127.0.0.1:99999",
        "redis://:hunter2@127.0.0.1/games",
        "redis://:hunter2@[::1",
        "redis://user:hunter2/x@127.0.0.1",
        "redis://user:12/hunter2@127.0.0.1",
        "redis://:x@hunter2#y@127.0.0.1",
        "redis://:x@hunter2?y@127.0.0.1",
        "redis://:x@hunter2?y=z@127.0.0.1",
        "redis://127.0.0.1?hunter2=1",
        "redis://:hunter2@127.0.0.1?ssl_cert_reqs=none",
        "rediss://127.0.0.1?ssl_cert_reqs=hunter2",
    ],
)
@pytest.mark.parametrize("cluster", [False, True])
def test_a_bad_url_is_named_without_its_password(url, cluster):
    with pytest.raises(ValueError, match="REDIS_URL") as refusal:
        RedisStore(url, cluster=cluster)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_a_cluster_has_one_database():
    with pytest.raises(ValueError, match="no database but 0"):
        RedisStore("redis://127.0.0.1/3", cluster=True)


async def test_an_escaped_password_logs_in_and_a_wrong_one_is_not_shown(tmp_path, closed_later):
    with RedisServer(tmp_path, requirepass="a/b@c") as server:
        await closed_later(RedisStore(f"redis://:a%2Fb%40c@127.0.0.1:{server.port}/2?decode_responses=true")).ping()
        for login in (":hunter2@", "nobody:hunter2@", ""):
            with pytest.raises(StoreDown, match="refused the login") as refusal:
                await closed_later(RedisStore(f"redis://{login}127.0.0.1:{server.port}", timeout=1)).ping()
            assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    "password", ["k4$ee}f]vc", "[x]", "a@b:c d", "pä℀ß", "100%", "a%41", "a/b", string.punctuation]
)
async def test_any_password_gets_through_as_typed_or_as_advised(tmp_path, closed_later, password):
    async def log_in(typed):
        await closed_later(RedisStore(f"redis://:{typed}@127.0.0.1:{server.port}", timeout=2)).ping()

    with RedisServer(tmp_path) as server:
        server.command("ACL", "SETUSER", "default", "resetpass", f">{password}")
        if re.search(r"[/?#]|%\d\d", password):
            with pytest.raises((ValueError, StoreDown), match=r"Write any / \? # or % .* as %2F %3F %23 or %25"):
                await log_in(password)
            password = password.translate(str.maketrans({"/": "%2F", "?": "%3F", "#": "%23", "%": "%25"}))
        await log_in(password)


async def test_valkeys_schemes_are_taken(redis_url, tls, closed_later):
    for url in (redis_url, tls[0]):
        store = closed_later(RedisStore(url.replace("redis", "valkey"), tls_verify=False))
        assert await store.commit("valkey:1", [Change("a", None, b"1")])


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """The URL of a server with a self-signed certificate, and that certificate."""
    folder = tmp_path_factory.mktemp("tls")
    write_self_signed(folder / "cert.pem", folder / "key.pem")
    files = {"tls_cert_file": folder / "cert.pem", "tls_key_file": folder / "key.pem"}
    with RedisServer(folder, tls_port=free_port, tls_auth_clients="no", **files) as server:
        yield f"rediss://127.0.0.1:{server.command('CONFIG GET', 'tls-port')['tls-port']}", folder / "cert.pem"


async def test_a_self_signed_certificate_is_refused_with_the_setting_that_allows_it(tls, closed_later):
    with pytest.raises(StoreDown, match=r"\(self.signed certificate\).*REDIS_TLS_VERIFY=false"):
        await closed_later(RedisStore(tls[0])).ping()


async def test_tls_works_unverified_or_with_the_certificate_named(tls, closed_later):
    url, certificate = tls
    assert await closed_later(RedisStore(url, tls_verify=False)).commit(HERE, [Change("a", None, b"1")])
    assert await closed_later(RedisStore(f"{url}?ssl_ca_certs={certificate}")).read(HERE, ["a"]) == [b"1"]


async def test_a_certificate_for_another_host_is_named_as_that(tls, closed_later):
    url, certificate = tls
    store = closed_later(RedisStore(f"{url.replace('127.0.0.1', 'localhost')}?ssl_ca_certs={certificate}"))
    (finding,) = await store.check()
    assert ("Hostname mismatch" in finding.text, "host name" in finding.remedy) == (True, True)


@pytest.mark.parametrize("option", ["ssl_ca_certs", "ssl_certfile"])
@pytest.mark.parametrize("file", ["missing.pem", __file__])
def test_a_certificate_file_that_cannot_be_read_is_named_as_that(option, file):
    with pytest.raises(ValueError, match="certificate or key file"):
        RedisStore(f"rediss://127.0.0.1?{option}={file}")


async def test_tls_connections_that_went_dead_in_silence_fail_no_move(tls, closed_later):
    async with RedisProxy(int(tls[0].rpartition(":")[2])) as proxy:
        store = closed_later(RedisStore(f"rediss://127.0.0.1:{proxy.port}", tls_verify=False, timeout=2))
        await asyncio.gather(*(store.ping() for _ in range(3)))
        proxy.forget_connections()
        assert await store.commit("silent:1", [Change("a", None, b"1")])


async def test_a_plain_url_for_a_tls_port_hints_at_tls(tls, closed_later):
    with pytest.raises(StoreDown, match="rediss://"):
        await closed_later(RedisStore(tls[0].replace("rediss", "redis"), timeout=1)).ping()


async def test_the_wrong_kind_of_server_names_the_cluster_setting(cluster_url, redis_url, closed_later):
    (as_single,) = await closed_later(RedisStore(cluster_url)).check()
    (as_cluster,) = await closed_later(RedisStore(redis_url, cluster=True)).check()
    assert (as_single.remedy, as_cluster.remedy) == ("Set REDIS_CLUSTER=true.", "Unset REDIS_CLUSTER.")


async def test_communities_spread_over_every_node(cluster_url, cluster_nodes, closed_later):
    store = closed_later(RedisStore(cluster_url, cluster=True))
    for node in cluster_nodes:
        node.command("SCRIPT", "FLUSH")
    for number in range(90):
        assert await store.commit(f"discord:{number}", [Change("a", None, b"1")])
    assert all(20 <= len(node.command("KEYS", "*:records:*")) <= 40 for node in cluster_nodes)


async def test_a_cluster_is_down_while_one_node_is_frozen(cluster_url, cluster_nodes, closed_later):
    store = closed_later(RedisStore(cluster_url, cluster=True, timeout=0.6))
    await store.commit(HERE, [Change("a", None, b"1")])
    cluster_nodes[2].freeze()
    try:
        with pytest.raises(StoreDown):
            await store.ping()
    finally:
        cluster_nodes[2].thaw()
    await store.ping()
    assert await store.read(HERE, ["a"]) == [b"1"]


async def test_a_ping_reaches_every_primary_of_a_cluster(cluster_url, cluster_nodes, closed_later):
    store = closed_later(RedisStore(cluster_url, cluster=True))
    for node in cluster_nodes:
        node.command("CONFIG", "SET", "maxmemory", 1)
        try:
            with pytest.raises(StoreDown, match="out of memory"):
                await store.ping()
        finally:
            node.command("CONFIG", "SET", "maxmemory", 0)


@pytest.mark.parametrize("lose", [RedisServer.kill, RedisServer.freeze])
async def test_a_cluster_whose_nodes_are_all_replaced_is_found_again_by_its_url(tmp_path, closed_later, lose):
    options = {"cluster_enabled": "yes", "cluster_port": free_port, "cluster_announce_ip": "127.0.0.1"}
    with RedisServer(tmp_path / "old", **options) as old, RedisServer(tmp_path / "new", **options) as new:
        for node in (old, new):
            node.command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        while any(node.command("CLUSTER INFO")["cluster_state"] != "ok" for node in (old, new)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        async with RedisProxy(old.port) as address:
            store = closed_later(RedisStore(address.url, cluster=True))
            await store.ping()
            lose(old)
            address.redis_port = new.port
            address.reset_connections()
            async with asyncio.timeout(20):  # the library spaces out its searches for a cluster's nodes
                while (await store.check())[0].verdict is PROBLEM:
                    pass
            assert await store.commit(HERE, [Change("a", None, b"1")])
        assert new.command("HLEN", layout.records(HERE)) == 1


async def test_a_bucket_is_followed_to_its_new_node(cluster_url, cluster_nodes, closed_later):
    slot = key_slot(layout.bucket_of(HERE).encode())
    home = cluster_nodes[slot * 3 // 16384]
    away = next(node for node in cluster_nodes if node is not home)

    def move(source, target):
        source_id, target_id = (node.command("CLUSTER", "MYID") for node in (source, target))
        target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        keys = source.command("CLUSTER", "GETKEYSINSLOT", slot, 99)
        source.command("MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
        for node in (target, source):
            node.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)

    store = closed_later(RedisStore(cluster_url, cluster=True))
    await store.commit(HERE, [Change("a", None, b"1", {"q": 1})])
    move(home, away)
    assert await store.commit(HERE, [Change("a", b"1", b"2")])
    move(away, home)
    assert await store.due(["q"], 9, 9) == [("q", HERE, "a")]


async def test_the_doctor_goes_by_a_clusters_worst_node(cluster_url, cluster_nodes, closed_later):
    cluster_nodes[1].command("CONFIG", "SET", "maxmemory-policy", "allkeys-lfu")
    try:
        findings = await closed_later(RedisStore(cluster_url, cluster=True)).check()
    finally:
        cluster_nodes[1].command("CONFIG", "SET", "maxmemory-policy", "noeviction")
    assert "allkeys-lfu" in findings[2].text


SAFE = {"appendonly": "yes", "appendfsync": "always"}


@pytest.mark.parametrize(
    ("options", "hidden", "persistence", "eviction"),
    [
        (SAFE, None, OK, OK),
        ({}, None, PROBLEM, OK),
        ({"save": "60 1"}, None, PROBLEM, OK),
        ({"appendonly": "yes"}, None, WARNING, OK),
        (SAFE | {"maxmemory": "1gb", "maxmemory_policy": "allkeys-lru"}, None, OK, PROBLEM),
        (SAFE | {"maxmemory_policy": "allkeys-lru"}, None, OK, WARNING),
        (SAFE | {"maxmemory": "1gb", "maxmemory_policy": "volatile-lru"}, None, OK, OK),
        (SAFE, "-config", WARNING, OK),
        ({}, "-config", PROBLEM, OK),
        (SAFE, "-info", WARNING, WARNING),
    ],
)
async def test_the_doctor_judges_a_real_server(tmp_path, closed_later, options, hidden, persistence, eviction):
    with RedisServer(tmp_path, **options) as server:
        if hidden:
            server.command("ACL", "SETUSER", "default", hidden)
        findings = await closed_later(RedisStore(server.url)).check()
    assert [finding.verdict for finding in findings] == [OK, persistence, eviction]
    assert all(finding.remedy for finding in findings if finding.verdict is not OK)


async def test_the_doctor_warns_before_memory_runs_out(server, closed_later):
    server.command("SETRANGE", "ballast", 30_000_000, "x")
    server.command("CONFIG", "SET", "maxmemory", int(server.command("INFO", "memory")["used_memory"] * 1.07))
    eviction = (await closed_later(RedisStore(server.url)).check())[2]
    assert (eviction.verdict, "of its memory" in eviction.text) == (WARNING, True)


async def test_the_doctor_finds_a_redis_that_runs_no_scripts_or_is_gone(server, closed_later):
    store = closed_later(RedisStore(server.url, timeout=1))
    server.command("ACL", "SETUSER", "default", "-@scripting")
    (no_scripts,) = await store.check()
    server.kill()
    (gone,) = await store.check()
    assert (no_scripts.verdict, gone.verdict) == (PROBLEM, PROBLEM)
    assert "run scripts" in no_scripts.remedy
    assert "REDIS_URL" in gone.remedy


@pytest.mark.parametrize(("policy", "verdict"), [("optimistic-volatile", PROBLEM), ("oldest-first", WARNING)])
def test_the_doctor_passes_no_eviction_policy_but_those_known_to_be_safe(policy, verdict):
    _, eviction = findings_about([{"maxmemory_policy": policy, "maxmemory": 10**9}])
    assert (eviction.verdict, policy in eviction.text) == (verdict, True)


@pytest.mark.parametrize(("error", "words"), [(90, "90 s ahead of"), (-3600, "3,600 s behind")])
async def test_the_doctor_warns_of_a_wrong_clock_where_redis_tells_the_time(
    server, closed_later, monkeypatch, error, words
):
    monkeypatch.setattr("bot.store.redis.probes.time", SimpleNamespace(time=lambda: time.time() + error))
    store = closed_later(RedisStore(server.url))
    clock = (await store.check())[-1]
    assert (clock.verdict, words in clock.text) == (WARNING, True)
    server.command("ACL", "SETUSER", "default", "-time")
    assert {finding.verdict for finding in await store.check()} == {OK}
