"""The timers' loop asks next to nothing of Redis until something is due, and misses nothing for it."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot.store import Change
from bot.store.interface import NOTICED_AFTER_SECONDS
from bot.store.redis import RedisStore, layout
from tests.club import open_club


@pytest.fixture(autouse=True)
def uptime(monkeypatch):
    """The loop looks without a pause, and the store's own time passes only when a test says so."""
    uptime = SimpleNamespace(seconds=0, monotonic=lambda: uptime.seconds)
    monkeypatch.setattr("bot.store.redis.next_deadlines.time", uptime)
    monkeypatch.setattr("bot.service.core.timers.LOOK_EVERY", 0.001)
    return uptime


@asynccontextmanager
async def running_timers(*services):
    """Gives a way to wait until each service has made a whole look."""
    asked = [asyncio.Event() for _ in services]
    for service, event in zip(services, asked, strict=True):
        service.queues_to_sweep = lambda event=event, queues=service.queues_to_sweep: event.set() or queues()

    async def looked():
        async with asyncio.timeout(30):
            for event in asked * 2:
                event.clear()
                await event.wait()

    loops = [asyncio.create_task(service.run_timers()) for service in services]
    try:
        await looked()
        yield looked
    finally:
        for service in services:
            service.stop_timers()
        await asyncio.gather(*loops)


async def commands_while_idle(store, nodes, uptime, comparisons):
    async with open_club("memory", store) as club:
        await club.deal()
        for number in range(64):
            await store.commit(f"memory:{number}", [Change("game:a", None, b"{}", {"memory:live": club.now + 60})])
        await club.start_process()
        async with running_timers(*(service for service, _, _ in club.processes)) as looked:
            for node in nodes:
                node.command("CONFIG", "RESETSTAT")
            for _ in range(comparisons):
                uptime.seconds += NOTICED_AFTER_SECONDS
                await looked()
    counts = [item for node in nodes for item in node.command("INFO", "commandstats").items()]
    return sum(stats["calls"] for name, stats in counts if not name.startswith(("cmdstat_config", "cmdstat_client")))


async def test_two_idle_services_share_one_command_for_each_comparison(redis_store, shared_redis, uptime):
    assert await commands_while_idle(redis_store, [shared_redis], uptime, 10) == 10


async def test_on_a_cluster_it_is_one_for_each_bucket(cluster_url, cluster_nodes, closed_later, uptime):
    store = closed_later(RedisStore(cluster_url, cluster=True))
    assert await commands_while_idle(store, cluster_nodes, uptime, 10) == 10 * len(layout.BUCKETS)


async def expires(club, invitation):
    await club.chat.until(lambda: not club.chat.now(invitation).buttons)
    return "expired" in club.chat.now(invitation).text


async def test_a_deadline_that_this_process_set_fires_with_no_comparison(connect):
    async with open_club("memory", connect()) as club, running_timers(club.service) as looked:
        invitation = await club.post(club.alice, "challenge", opponent=club.bob)
        await looked()
        club.now += 600
        assert await expires(club, invitation)


async def test_a_deadline_that_another_process_set_fires_after_one_comparison(connect, uptime):
    async with open_club("memory", connect()) as club, running_timers(club.service):
        await club.start_process(connect())  # it takes the next request, and runs no timers
        invitation = await club.post(club.alice, "challenge", opponent=club.bob)
        club.now += 600
        uptime.seconds += NOTICED_AFTER_SECONDS
        assert await expires(club, invitation)


async def test_queues_with_no_stamp_beside_them_fire(redis_store, shared_redis):
    async with open_club("memory", redis_store) as club:
        invitation = await club.post(club.alice, "challenge", opponent=club.bob)
        assert shared_redis.command("DEL", layout.stamp(layout.bucket_of(club.community)))
        async with running_timers(club.service):
            club.now += 600
            assert await expires(club, invitation)
