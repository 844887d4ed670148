"""The life of a real `warbot serve`, on platforms that fail when told to."""

import asyncio
import contextlib
import signal
import socket
import sys
import time

import aiohttp
import pytest

from bot.service import Defaults, Metrics, Service
from bot.store.interface import Change
from bot.store.readiness import IMPORT_KEY, OWN_COMMUNITY
from tests.app import scripted
from tests.process import BotProcess
from tests.redis_server import RedisServer, free_port


@pytest.fixture
def serving(tmp_path):
    return lambda **settings: BotProcess(scripted.install(tmp_path) | settings)


async def readiness(bot, path="/readyz"):
    address = f"http://127.0.0.1:{bot.settings['PORT']}{path}"
    async with aiohttp.request("GET", address) as response:
        return response.status, await response.json()


async def test_sigterm_lets_the_last_move_finish_however_often_it_comes(serving):
    async with serving(RED="steady") as bot:
        await bot.logged("Connected")
        async with asyncio.timeout(30):
            while bot.running:
                bot.signal(signal.SIGTERM)
                await asyncio.sleep(0.005)
        assert await bot.wait() == 0
        assert [event["event"] for event in bot.events[-2:]] == ["The last move is done", "Stopped"]
        assert {event["level"] for event in bot.events} == {"info"}


STUCK = """
import asyncio, threading
from bot.app.signals import on_stop_signal

async def main():
    on_stop_signal(lambda: None, exit_seconds=0.1)
    print("stuck", flush=True)
    await asyncio.to_thread(threading.Event().wait)

asyncio.run(main())
"""


async def test_a_thread_that_never_ends_cannot_outlast_the_deadline():
    async with BotProcess({}, command=(sys.executable, "-c", STUCK)) as bot:
        await bot.logged("stuck")
        assert await bot.stop() == 0
        assert "Exiting with work unfinished" in bot.log


async def test_two_tokens_refused_together_are_named_in_one_line(serving):
    async with serving(RED="refused", BLUE="refused") as bot:
        assert await bot.wait() == 2
        assert bot.log.splitlines()[-1] == "warbot: BLUE_TOKEN was refused. RED_TOKEN was refused."
        assert "Traceback" not in bot.log


@pytest.mark.parametrize("script", ["refused", "revoked"])
async def test_a_dead_token_stops_only_its_platform(serving, script):
    async with serving(RED=script, BLUE="steady", PORT=free_port()) as bot:
        await bot.logged(f"was {script}.")
        assert await readiness(bot) == (503, {"store": True, "red": False, "blue": True})
        assert await bot.stop() == 0


async def note_removal(store, days_ago):
    removed_at = time.time() - days_ago * 86400
    service = Service(
        "red", scripted.red.adapter({"RED": "steady"}), store, Defaults(), Metrics(), clock=lambda: removed_at
    )
    await store.commit("red:1", [Change("stats:8", None, b'{"v":1,"id":"8","wins":5}')])
    await service.added_to("1")
    await service.removed_from("1")


async def test_with_no_platform_left_it_erases_what_is_due_before_it_exits(serving, redis_store, redis_url):
    await note_removal(redis_store, days_ago=8)
    async with serving(RED="refused", REDIS_URL=redis_url) as bot:
        assert await bot.wait() == 2
        assert await redis_store.read("red:1", ["stats:8"]) == [None]


async def test_with_no_platform_left_it_stays_up_for_an_erasure_to_come(serving, redis_store, redis_url):
    await note_removal(redis_store, days_ago=1)
    async with serving(RED="refused", REDIS_URL=redis_url, PORT=free_port()) as bot:
        await bot.logged("Staying up")
        assert await readiness(bot) == (503, {"store": True, "red": False})
        assert await bot.stop() == 0


async def test_with_no_platform_left_it_exits_only_once_the_store_says_that_nothing_waits(serving, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        redis.kill()
        async with serving(RED="refused", REDIS_URL=redis.url) as bot:
            await bot.logged("Staying up")
            redis.start()
            assert await bot.wait() == 2


# Its log goes to a pipe that nothing reads, which blocks as a paused console does.
UNREAD = """
import os, sys
from bot.app import cli, serve

serve.EXIT_SECONDS = 0.5
sys.stderr = open(os.pipe()[1], "w")
cli.main()
"""


async def test_a_log_that_nothing_reads_holds_up_neither_requests_nor_a_stop(tmp_path):
    settings = scripted.install(tmp_path) | {"RED": "floods", "PORT": free_port()}
    async with BotProcess(settings, command=(sys.executable, "-c", UNREAD)) as bot, asyncio.timeout(30):
        await until_readiness(bot, 200)
        (bot.folder / "flood").touch()
        await until_readiness(bot, 503)  # the adapter's sign that it has logged it all
        assert await bot.stop() == 0


async def until_readiness(bot, status):
    while True:
        with contextlib.suppress(aiohttp.ClientConnectorError):
            if (await readiness(bot))[0] == status:
                return
        await asyncio.sleep(0.02)


async def test_while_a_platform_connects_its_requests_wait(serving):
    async with serving(RED="slow", PORT=free_port()) as bot:
        await bot.logged("The store is up")
        early = asyncio.create_task(readiness(bot, "/red"))
        assert await readiness(bot) == (503, {"store": True, "red": False})
        (bot.folder / "connect").touch()
        assert await early == (200, True)


async def test_a_second_bot_cannot_take_the_port_of_one_that_is_still_connecting(serving):
    async with serving(RED="slow", PORT=free_port()) as first:
        await first.logged("The store is up")
        async with BotProcess(first.settings) as second:
            assert await second.wait() == 2
            assert "cannot be opened" in second.log


async def test_the_last_platform_to_crash_ends_the_process_and_no_line_holds_its_token(serving):
    async with serving(RED="leaks", RED_TOKEN="hunter2") as bot:
        assert await bot.wait() == 1
        assert "hunter2" not in bot.log
        assert len(bot.events) == len(bot.log.splitlines())
        for source in ("a library", "a warning", "a thread", "a callback"):
            assert f"from {source} [redacted]" in bot.log
        assert "RuntimeError: [redacted]" in bot.log


async def test_readiness_follows_redis_from_down_at_start_through_a_freeze(serving, tmp_path):
    with RedisServer(tmp_path / "redis", requirepass="hunter2") as redis:
        redis.kill()
        async with serving(RED="steady", REDIS_URL=redis.url, PORT=free_port()) as bot:
            await bot.logged("Connected")
            assert await readiness(bot) == (503, {"store": False, "red": True})
            redis.start()
            await bot.logged("The store is up")
            assert (await readiness(bot))[0] == 200
            redis.freeze()
            await bot.logged("The store is down; games wait", times=2)
            assert await readiness(bot) == (503, {"store": False, "red": True})
            redis.thaw()
            assert await bot.stop() == 0
            assert "hunter2" not in bot.log
            assert "Traceback" not in bot.log


async def test_a_half_imported_store_is_not_served(serving, redis_store, redis_url):
    await redis_store.commit(OWN_COMMUNITY, [Change(IMPORT_KEY, None, b"checksum")])
    async with serving(RED="steady", REDIS_URL=redis_url) as bot:
        assert await bot.wait() == 1
        assert bot.log.splitlines()[-1].startswith("warbot: An import into this store has not finished.")
        assert "Connected" not in bot.log


async def test_a_port_in_use_is_named_before_any_login(serving):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with serving(RED="steady", PORT=taken.getsockname()[1]) as bot:
            assert await bot.wait() == 2
            (line,) = bot.log.splitlines()
            assert line.startswith(f"warbot: PORT {bot.settings['PORT']} cannot be opened")
