"""The life of a real `warbot serve`, on platforms that fail when told to."""

import asyncio
import signal
import socket
import sys

import aiohttp
import pytest

from bot.store.interface import Change
from bot.store.readiness import IMPORT_KEY, OWN_COMMUNITY
from tests.app import scripted
from tests.process import BotProcess
from tests.redis_server import RedisServer, free_port


@pytest.fixture
def serving(tmp_path):
    return lambda **settings: BotProcess(scripted.install(tmp_path) | settings)


async def readiness(bot):
    address = f"http://127.0.0.1:{bot.settings['PORT']}/readyz"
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


async def test_when_one_platform_fails_later_the_other_goes_on(serving):
    async with serving(RED="revoked", BLUE="steady", PORT=free_port()) as bot:
        await bot.logged("It was revoked.")
        assert await readiness(bot) == (503, {"store": True, "red": False, "blue": True})
        assert await bot.stop() == 0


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
