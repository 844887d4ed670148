import asyncio
import itertools
import socket
import time
from dataclasses import replace
from functools import partial

import pytest
from structlog.testing import capture_logs

from adapters.discord.logins import LoginLimit
from bot.chat import RetryLater, SettingError
from tests.standins.discord_core import IMPATIENT, PROMPT, note

DAY = 86_400


def shards(chat):
    return sorted((session.shard, session.shard_count) for session in chat.gateway.sessions)


async def test_the_bot_is_ready_without_waiting_for_its_servers(chat, start):
    chat.unavailable_servers.add(chat.community)
    assert (await start()).adapter.bot_id == chat.bot


async def test_a_dropped_gateway_is_resumed_through_the_configured_address_with_no_login(chat, start):
    chat.gateway.url = chat.gateway.resume_url = f"{chat.address}/not-the-gateway"
    bot = await start()
    await chat.drop_gateway()
    await chat.connected(since=1)
    await bot.becomes(ready=True)
    assert chat.gateway.logins == 1
    assert (await bot.posts(note("Back")))[0].text == "Back"


async def test_with_no_gateway_configured_the_api_names_it(chat, start):
    await start(DISCORD_GATEWAY_URL="")
    assert shards(chat) == [(0, 1)]


async def test_the_bot_is_not_ready_while_the_gateway_is_lost(chat, bot):
    chat.gateway.down = True
    await chat.drop_gateway()
    await bot.becomes(ready=False)
    chat.gateway.down = False
    await bot.becomes(ready=True)
    assert chat.connections == 2


async def test_the_bot_is_not_ready_once_the_gateway_has_been_silent_for_too_long(chat, start):
    bot = await start(replace(PROMPT, silence=0.3))
    chat.gateway.fall_silent()
    await bot.becomes(ready=False)
    assert chat.connections == 1


async def test_an_answer_under_way_outlives_its_connection(chat, bot):
    asked = await bot.command()
    chat.api.requests.clear()
    chat.gateway.down = True
    await chat.drop_gateway()
    await bot.becomes(ready=False)
    await chat.until(lambda: chat.api.requests)  # it has given the session up, and asks about a login
    await asked.reply.tell(note("Still here"))
    assert chat.private(chat.alice)[0].text == "Still here"


async def test_a_session_that_cannot_be_resumed_logs_in_again(chat, bot):
    await chat.drop_gateway(resumable=False)
    await chat.connected(since=1)
    assert chat.gateway.logins == 2


async def test_a_lone_drop_is_resumed_with_no_pause(chat, start):
    await start(replace(PROMPT, retry=DAY))
    await chat.drop_gateway()
    await chat.connected(since=1)
    assert chat.gateway.logins == 1


async def test_resumes_that_keep_dropping_back_off_and_cost_no_login(chat, start):
    await start(replace(PROMPT, retry=0.04))
    chat.gateway.drops_resumes = True
    await chat.drop_gateway()
    await chat.until(lambda: len(chat.gateway.dialled) >= 6)
    pauses = [later - earlier for earlier, later in itertools.pairwise(chat.gateway.dialled[1:6])]
    assert all(pause >= 0.02 * 2**number for number, pause in enumerate(pauses))
    assert chat.gateway.logins == 1


async def test_logging_in_again_waits_as_long_as_the_api_asks(chat, bot):
    chat.api.requests.clear()
    chat.fail(429, on="account", seconds=70)
    with capture_logs() as logs:
        await chat.drop_gateway(resumable=False)
        async with asyncio.timeout(10):
            while 70 not in [entry.get("retry_in") for entry in logs]:  # noqa: ASYNC110 (a log offers no event)
                await asyncio.sleep(0.005)
    assert (len(chat.api.requests), chat.gateway.logins) == (1, 1)


async def test_connecting_again_waits_as_long_as_the_gateway_asks(chat, launch):
    chat.gateway.down, chat.gateway.retry_after = True, 0.3
    launch()
    await chat.until(lambda: len(chat.gateway.dialled) >= 2)
    assert chat.gateway.dialled[1] - chat.gateway.dialled[0] >= 0.3


async def test_a_rate_limit_at_start_is_sat_out_even_if_longer_than_a_send(chat, start):
    chat.fail(429, on="account", seconds=1.6)
    began = time.monotonic()
    await start(replace(PROMPT, send=0.3))
    assert time.monotonic() - began >= 1.6


async def test_a_ban_of_the_address_is_logged_once_and_met_with_silence(chat, bot):
    first, second = await bot.command(), await bot.command()
    chat.api.ban_seconds = 3600
    chat.api.requests.clear()
    with capture_logs() as logs:
        for send in (first.reply.tell, second.reply.post, partial(bot.adapter.post, chat.channel)):
            with pytest.raises(RetryLater) as busy:
                await send(note("Hello"))
            assert busy.value.seconds > 3500
    assert (len(chat.api.requests), bot.adapter.ready) == (1, False)
    assert ["banned" in entry["event"] for entry in logs] == [True]


async def test_the_bot_comes_back_when_a_ban_ends(chat, bot):
    chat.api.ban_seconds = 0.1
    with pytest.raises(RetryLater):
        await bot.adapter.post(chat.channel, note("Hello"))
    chat.api.ban_seconds = 0
    await bot.becomes(ready=True)
    assert (await bot.posts(note("Back")))[0].text == "Back"


async def test_everything_goes_through_the_proxy(chat, start):
    """The stand-in is its own proxy, and the addresses that the bot is given lead nowhere else."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{deaf.getsockname()[1]}"
        env = {"DISCORD_API_URL": f"http://{nowhere}/api/v10", "DISCORD_GATEWAY_URL": f"ws://{nowhere}/gateway"}
        bot = await start(HTTPS_PROXY=chat.address.replace("//", "//me:p%40ss@"), **env)
        asked = await bot.command()
        await bot.adapter.edit(await asked.reply.post(note("Posted")), note("Edited"))
        await asked.reply.tell(note("Told"))
    assert [message.text for message in chat.messages.values()] == ["Edited", "Told"]
    assert chat.api.proxied == ["Basic bWU6cEBzcw=="] * len(chat.api.requests)


async def test_an_outage_at_start_is_waited_out(chat, start):
    chat.fail(429, on="account", times=3, seconds=0.001)
    await start()
    assert chat.gateway.logins == 1


async def test_a_wrong_token_is_named_and_never_printed(chat, launch):
    with pytest.raises(SettingError, match="DISCORD_TOKEN") as refusal:
        await launch(DISCORD_TOKEN="wrong-secret").running
    assert "wrong-secret" not in str(refusal.value)
    assert len(chat.api.requests) == 1


async def test_a_wrong_api_address_is_named(chat, launch):
    with pytest.raises(SettingError, match="DISCORD_API_URL"):
        await launch(DISCORD_API_URL=chat.address).running


@pytest.mark.parametrize(
    ("code", "setting"),
    [(4004, "TOKEN"), (4010, "SHARD_IDS"), (4011, "SHARD_COUNT"), *((code, "GATEWAY") for code in (4012, 4013, 4014))],
)
async def test_a_fatal_close_names_a_setting_and_is_not_retried(chat, bot, code, setting):
    await chat.drop_gateway(code)
    with pytest.raises(SettingError, match=f"DISCORD_{setting}"):
        await bot.running
    assert (chat.connections, bot.adapter.ready) == (1, False)


async def test_as_many_shards_start_as_discord_recommends(chat, start):
    chat.gateway.shards = 3
    await start()
    assert shards(chat) == [(0, 3), (1, 3), (2, 3)]


async def test_settings_split_the_shards_among_processes(chat, start):
    await start(DISCORD_SHARD_COUNT="4", DISCORD_SHARD_IDS="1-2")
    assert shards(chat) == [(1, 4), (2, 4)]


async def test_shards_in_one_bucket_take_turns_to_log_in(chat, launch):
    chat.gateway.shards, chat.gateway.max_concurrency = 4, 2
    bot = launch(replace(PROMPT, login_gap=DAY))
    await chat.connected(since=1)
    await bot.adapter.post(chat.channel, note("Meanwhile"))
    assert (shards(chat), bot.adapter.ready) == ([(0, 4), (1, 4)], False)


@pytest.mark.parametrize("processes", [1, 16])
def test_a_crash_loop_cannot_use_up_the_logins(processes):
    now, remaining = 0, 1000
    while (now := now + LoginLimit(1000, remaining, (DAY - now) * 1000).pause() + 0.1) < DAY:
        remaining -= processes
    assert 80 <= remaining < 200


def test_everyday_restarts_do_not_wait():
    assert LoginLimit(1000, 901, DAY * 1000).pause() == 0
    assert LoginLimit(1000, 850, DAY * 1000).pause() < 20


@pytest.mark.parametrize("at_start", [True, False])
async def test_with_few_logins_left_the_next_waits_for_the_reset(chat, launch, at_start):
    bot = launch()
    if not at_start:
        await bot.becomes(ready=True)
    chat.gateway.logins_left, chat.gateway.reset_after_ms = 50, 300
    began, since = time.monotonic(), chat.connections
    await chat.drop_gateway(resumable=False)
    await chat.connected(since)
    assert time.monotonic() - began >= 0.3


async def test_a_stop_finishes_what_is_under_way_and_takes_no_more(chat, bot):
    asked = await bot.command()
    stopping = asyncio.create_task(bot.adapter.stop())
    await chat.until(lambda: not chat.gateway.sessions)
    assert (bot.adapter.ready, stopping.done()) == (False, False)
    await asked.reply.post(note("Finished"))
    await asked.end()
    await stopping
    assert (await bot.running, chat.public()[0].text) == (None, "Finished")


async def test_a_stop_gives_up_on_a_request_that_hangs(start):
    bot = await start(replace(IMPATIENT, drain=0.01))
    asked = await bot.command()
    await bot.adapter.stop()
    assert (asked.task.done(), asked.ended.is_set()) == (True, False)


async def test_a_stop_does_not_wait_on_a_repeat(chat, start):
    bot = await start(replace(PROMPT, defer_after=DAY, drain=DAY))
    (await bot.command()).ended.set()
    await asyncio.wait_for(bot.adapter.stop(), 10)
    assert not chat.messages
