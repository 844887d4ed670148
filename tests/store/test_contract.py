"""What every store does: SQLite, Redis and a three-node Redis Cluster."""

import asyncio
import math
import random

import pytest

from bot.chat import Verdict
from bot.store import Change, Due, Entry, StoreChanged
from bot.store.interface import PAGE

HERE, THERE = "discord:1", "slack:T1"
MANY = [f"discord:{number}" for number in range(64)]


@pytest.fixture
def store(connect):
    return connect()


async def listed(items):
    return [item async for item in items]


async def put(store, community, key, data=b"x", **places):
    assert await store.commit(community, [Change(key, None, data, **places)])


async def test_a_new_store_is_empty(store):
    await store.ping()
    assert await store.read(HERE, ["a", "b"]) == [None, None]
    assert await listed(store.scan(HERE)) == await listed(store.communities()) == await listed(store.snapshot()) == []
    assert await store.top(HERE, "wins", 5) == await store.due(["q"], math.inf, 5) == []
    assert await store.count_above(HERE, "wins", 0) == await store.queue_length("q") == 0


async def test_asking_for_nothing_gives_nothing(store):
    await put(store, HERE, "a", deadlines={"q": 1}, scores={"wins": 1})
    assert await store.read(HERE, []) == await store.due([], 9, 9) == []
    for none in (0, -1):
        assert await store.top(HERE, "wins", none) == await store.due(["q"], 9, none) == []
    assert await store.commit(HERE, [])


async def test_records_come_back_in_the_order_asked(store):
    assert await store.commit(HERE, [Change("a", None, b"1"), Change("b", None, b"2")])
    assert await store.read(HERE, ["b", "none", "a", "b"]) == [b"2", None, b"1", b"2"]


@pytest.mark.parametrize("data", [b"", b"?", b"=", bytes(range(256))], ids=["empty", "mark", "equals", "binary"])
async def test_any_bytes_are_a_record(store, data):
    await put(store, HERE, "a", data)
    assert await store.read(HERE, ["a"]) == [data]
    assert not await store.commit(HERE, [Change("a", None, b"new")])
    assert await store.commit(HERE, [Change("a", data, None)])
    assert not await store.commit(HERE, [Change("a", data, b"new")])


async def test_odd_names_stay_whole_and_apart(store):
    names = [("a:b", "c/d"), ("a:b/c", "d"), ("a:b%2Fc", "d"), ("a:{x} é", '}{ "🂡"\n'), ("a:1", "1")]
    for number, (community, name) in enumerate(names):
        await put(store, community, name, deadlines={"q": number}, scores={name: 1})
    assert await store.due(["q"], 9, 9) == [Due("q", *pair) for pair in names]
    for community, name in names:
        assert await store.top(community, name, 9) == [name]
        assert await store.read(community, [name]) == [b"x"]


@pytest.mark.parametrize("stale", [Change("b", b"old", b"3"), Change("b", None, b"3"), Change("c", b"2", b"2")])
async def test_one_failed_condition_stops_the_whole_commit(store, stale):
    await put(store, HERE, "b", b"2")
    assert not await store.commit(HERE, [Change("a", None, b"1", {"q": 1}, {"wins": 1}), stale])
    assert await listed(store.scan(HERE)) == [("b", b"2")]
    assert await store.queue_length("q") == await store.count_above(HERE, "wins", 0) == 0


async def test_an_unchanged_record_can_still_move_its_deadline(store):
    await put(store, HERE, "a", deadlines={"q": 1})
    assert await store.commit(HERE, [Change("a", b"x", b"x", {"q": 50}), Change("absent", None, None)])
    assert await store.due(["q"], 49, 9) == []
    assert await store.due(["q"], 50, 9) == [Due("q", HERE, "a")]
    assert await listed(store.scan(HERE)) == [("a", b"x")]


async def test_a_commit_made_twice_applies_once(store):
    await put(store, HERE, "a", b"1")
    move = [Change("a", b"1", b"2")]
    assert [await store.commit(HERE, move), await store.commit(HERE, move)] == [True, False]


@pytest.mark.parametrize("score", [math.nan, 2**63, -(10**400)], ids=["NaN", "64 bits", "400 digits"])
def test_a_score_that_no_store_can_hold_never_reaches_one(score):
    with pytest.raises(ValueError, match="not a number"):
        Change("a", None, b"x", scores={"wins": score})


async def test_communities_see_nothing_of_each_other(store):
    await put(store, HERE, "a", b"here", scores={"wins": 1})
    assert await store.read(THERE, ["a"]) == [None]
    assert await store.top(THERE, "wins", 5) == []
    await put(store, THERE, "a", b"there")
    assert await listed(store.scan(HERE)) == [("a", b"here")]


async def test_a_community_is_listed_until_its_last_record_goes(store):
    for community in MANY:
        await store.commit(community, [Change("a", None, b"x"), Change("b", None, b"x")])
    await store.commit(HERE, [Change("a", b"x", None)])
    assert sorted(await listed(store.communities())) == sorted(MANY)
    await store.commit(HERE, [Change("b", b"x", None)])
    assert set(await listed(store.communities())) == set(MANY) - {HERE}


async def test_a_scan_of_many_pages_misses_nothing_while_its_records_are_deleted(store):
    records = {f"key:{number}": b"%080d" % number for number in range(PAGE * 2 + 1)}
    await store.commit(HERE, [Change(key, None, data) for key, data in records.items()])
    seen = {}
    async for key, data in store.scan(HERE):
        seen[key] = data
        if len(seen) == PAGE:
            assert await store.commit(HERE, [Change(key, data, None) for key, data in seen.items()])
    assert seen == records


async def test_an_index_ranks_by_score_and_then_by_key(store):
    for key, score in {"a": 2, "b": 10, "c": 2, "d": -1.5, "e": 2**53}.items():
        await put(store, HERE, key, scores={"wins": score, "wars": -score})
    assert await store.top(HERE, "wins", 4) == ["e", "b", "c", "a"]
    assert await store.top(HERE, "wars", 1) == ["d"]
    assert [await store.count_above(HERE, "wins", score) for score in (-2, -1.5, 2, 2**53 - 1)] == [5, 4, 2, 1]
    await store.commit(
        HERE, [Change("e", b"x", None, scores={"wins": None}), Change("d", b"x", b"y", {}, {"wins": 11})]
    )
    assert await store.top(HERE, "wins", 9) == ["d", "b", "c", "a"]


async def test_the_longest_overdue_come_first_from_every_community_and_queue(store):
    start = 1_800_000_000.25
    waiting = [Due("ab"[number % 2], community, "game") for number, community in enumerate(MANY)]
    random.Random(1).shuffle(waiting)
    for place, (queue, community, key) in enumerate(waiting):
        await put(store, community, key, deadlines={queue: start + place / 8})
    assert await store.due(["a", "b"], start - 0.001, 99) == []
    assert await store.due(["a", "b"], start + 1, 99) == waiting[:9]
    assert await store.due(["a", "b"], start + 99, 5) == waiting[:5]
    assert await store.due(["b"], start + 99, 99) == [due for due in waiting if due.queue == "b"]
    assert await store.queue_length("a") == 32


async def test_a_record_moves_between_queues_in_one_commit(store):
    await put(store, HERE, "game", deadlines={"live": 0, "rest": None})
    assert await store.due(["live", "rest"], 0, 9) == [Due("live", HERE, "game")]
    await store.commit(HERE, [Change("game", b"x", b"over", {"live": None, "rest": 7})])
    assert await store.due(["live", "rest"], 9, 9) == [Due("rest", HERE, "game")]


async def test_the_next_deadline_follows_a_stores_own_commits_at_once(store, monkeypatch):
    monkeypatch.setattr("bot.store.redis.next_deadlines.NOTICED_AFTER_SECONDS", 3600)
    assert await store.next_deadline(["a", "b"]) == math.inf
    await put(store, HERE, "late", deadlines={"a": 9})
    await put(store, THERE, "early", deadlines={"b": 2.5})
    assert [await store.next_deadline(queues) for queues in (["a", "b"], ["a"], ["c"])] == [2.5, 9, math.inf]
    await store.commit(THERE, [Change("early", b"x", None, {"b": None})])
    assert await store.next_deadline(["a", "b"]) == 9


async def test_the_next_deadline_follows_another_process_in_every_community(connect, monkeypatch):
    monkeypatch.setattr("bot.store.redis.next_deadlines.NOTICED_AFTER_SECONDS", 0)
    store, other = connect(), connect()
    for number, community in enumerate(MANY):
        await put(other, community, "game", deadlines={"q": 99 - number})
        assert await store.next_deadline(["q"]) == 99 - number


async def test_one_of_many_racing_writers_wins(connect):
    stores = [connect() for _ in range(3)]
    won = await asyncio.gather(*(stores[n % 3].commit(HERE, [Change("seat", None, b"%d" % n)]) for n in range(300)))
    assert won.count(True) == 1
    assert await stores[0].read(HERE, ["seat"]) == [b"%d" % won.index(True)]


async def test_racing_transfers_are_each_applied_once_and_never_seen_in_part(connect):
    await connect().commit(HERE, [Change("from", None, b"60"), Change("to", None, b"0")])

    async def transfer(store):
        while True:
            source, target = await store.read(HERE, ["from", "to"])
            assert int(source) + int(target) == 60
            changes = [
                Change("from", source, b"%d" % (int(source) - 1)),
                Change("to", target, b"%d" % (int(target) + 1)),
            ]
            if await store.commit(HERE, changes):
                return

    async def work(store):
        for _ in range(15):
            await transfer(store)

    await asyncio.gather(*(work(connect()) for _ in range(4)))
    assert await connect().read(HERE, ["from", "to"]) == [b"0", b"60"]


async def test_a_snapshot_holds_each_record_once_and_ignores_pings_and_refused_commits(store):
    entries = [Entry(community, "a", b"1") for community in MANY]
    entries += [Entry(THERE, f"key:{number}", b"%080d" % number) for number in range(PAGE + 1)]
    await store.commit(THERE, [Change(key, None, data) for _, key, data in entries[len(MANY) :]])
    for community in MANY:
        await put(store, community, "a", b"1")
    snapshot = store.snapshot()
    first = await anext(snapshot)
    await store.ping()
    assert not await store.commit(HERE, [Change("a", b"stale", b"2")])
    assert await store.commit(HERE, [Change("a", b"1", b"1")])
    assert sorted([first, *await listed(snapshot)]) == sorted(entries)


@pytest.mark.parametrize("after", [b"new", None])
async def test_a_snapshot_never_mixes_two_moments(store, connect, after):
    keys = [f"key:{number}" for number in range(PAGE * 2)]
    old = b"old" * 30
    await store.commit(HERE, [Change(key, None, old) for key in keys])
    snapshot = store.snapshot()
    first = await anext(snapshot)
    assert await connect().commit(HERE, [Change(key, old, after) for key in keys])
    try:
        seen = [first, *await listed(snapshot)]
    except StoreChanged:
        seen = None
    assert seen is None or sorted(seen) == sorted(Entry(HERE, key, old) for key in keys)


async def test_a_check_finds_the_store_and_leaves_it_empty(store):
    assert (await store.check())[0].verdict is Verdict.OK
    assert await listed(store.communities()) == []


async def test_a_store_on_this_machine_has_this_machines_time(store):
    assert abs(await store.clock_offset()) < 0.001
