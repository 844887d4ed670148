import asyncio
import logging
import time

import pytest
import structlog

from bot.chat import RetryLater, SettingError, View
from tests.standins.slack_server import APP_TOKEN, BOT_TOKEN


@pytest.mark.parametrize(("name", "token"), [("SLACK_BOT_TOKEN", "xoxb-wrong"), ("SLACK_APP_TOKEN", "xapp-wrong")])
async def test_a_refused_token_ends_the_run_and_is_named_but_not_shown(start, name, token):
    bot = await start(run=False, **{name: token})
    with pytest.raises(SettingError, match=f"refused {name}") as refusal:
        await bot.adapter.run(bot.core)
    assert token not in str(refusal.value)
    assert bot.chat.connections == 0
    assert not bot.adapter.ready


async def test_an_app_token_revoked_later_ends_the_run(bot, chat):
    chat.tokens.remove(APP_TOKEN)
    chat.drop_sockets()
    with pytest.raises(SettingError, match="SLACK_APP_TOKEN"):
        await bot.running


async def test_an_unreachable_slack_is_waited_for_until_the_stop(start):
    bot = await start(run=False)
    await bot.chat.close()
    with structlog.testing.capture_logs() as logged:
        bot.run()
        done, _ = await asyncio.wait([bot.running], timeout=0.1)
    assert not done
    assert not bot.adapter.ready
    assert "Could not reach Slack" in logged[0]["event"]
    await bot.adapter.stop()
    await bot.running


async def test_a_request_that_comes_before_the_start_is_acknowledged_and_then_handled(start):
    bot = await start(http=True, run=False)
    chat = bot.chat
    chat.api_open.clear()
    await chat.command(chat.alice, "solo")
    bot.run()
    await chat.command(chat.bob, "solo")
    assert bot.core.requests.empty()
    assert not bot.adapter.ready
    chat.api_open.set()
    assert {(await bot.core.requests.get())[0].member for _ in range(2)} == {chat.alice, chat.bob}


async def test_a_cut_socket_makes_it_unready_until_it_has_another(bot, chat):
    chat.api_open.clear()
    chat.drop_sockets()
    await bot.becomes_ready(False)
    chat.api_open.set()
    await chat.connected(since=1)
    await bot.becomes_ready()
    assert await bot.command()


async def test_a_socket_that_falls_silent_is_given_up(bot, chat):
    chat.api_open.clear()
    for transport in chat.sockets.values():
        transport.pause_reading()
    await bot.becomes_ready(False)


async def test_a_refresh_keeps_the_old_socket_until_the_new_one_is_open(bot, chat):
    chat.api_open.clear()
    await chat.refresh_sockets()
    await chat.until(lambda: chat.calls["apps.connections.open"] == 2)
    assert await bot.command()
    assert bot.adapter.ready
    chat.api_open.set()
    await chat.until(lambda: chat.connections == 2 and len(chat.sockets) == 1)
    assert await bot.command()


async def test_sockets_that_are_ended_at_once_are_opened_ever_more_slowly(start):
    bot = await start(run=False)
    chat, opened = bot.chat, []
    chat.disconnect_reason = "too_many_websockets"
    bot.run()
    for since in range(3):
        await chat.connected(since)
        opened.append(time.monotonic())
    assert opened[-1] - opened[0] >= 0.25 + 0.5


async def test_a_slow_handshake_is_waited_for(start):
    bot = await start(run=False)
    bot.chat.handshake_seconds = 3.1
    bot.run()
    await bot.chat.connected()
    assert bot.chat.calls["apps.connections.open"] == 1


@pytest.mark.parametrize("http", [False, True], ids=["socket", "http"])
async def test_a_stop_takes_no_more_requests_and_finishes_those_under_way(start, http):
    bot, freed = await start(http=http), asyncio.Event()
    chat = bot.chat

    async def answer_late(reply):
        await freed.wait()
        await reply.tell(View(title="Done."))

    bot.core.work = answer_late
    await bot.command()
    stopping = asyncio.create_task(bot.adapter.stop())
    await bot.becomes_ready(False)
    await chat.until(lambda: not chat.sockets)
    with pytest.raises(AssertionError, match=r"503|not connected"):
        await chat.command(chat.bob, "solo")
    assert not stopping.done()
    freed.set()
    await stopping
    await bot.running
    assert [message.text for message in chat.private(chat.alice)] == ["Done."]


async def test_a_stop_gives_up_on_a_request_that_never_ends(bot, monkeypatch):
    monkeypatch.setattr("adapters.slack.adapter._FINISH_SECONDS", 0.01)
    never = asyncio.Future()
    bot.core.work = lambda _: never
    await bot.command()
    await bot.adapter.stop()
    assert never.cancelled()


async def test_a_stop_before_the_run_keeps_it_from_connecting(start):
    bot = await start(run=False)
    await bot.adapter.stop()
    await bot.adapter.run(bot.core)
    assert not bot.chat.calls


async def test_messages_must_wait_while_it_is_not_running(start):
    bot = await start(run=False)
    with pytest.raises(RetryLater):
        await bot.adapter.post(bot.chat.channel, bot.board())
    bot.run()
    await bot.becomes_ready()
    handle = await bot.adapter.post(bot.chat.channel, bot.board())
    await bot.adapter.stop()
    with pytest.raises(RetryLater):
        await bot.adapter.edit(handle, bot.board())


@pytest.mark.parametrize("http", [False, True], ids=["socket", "http"])
async def test_no_log_line_holds_a_token_or_a_response_url(start, caplog, capsys, http):
    caplog.set_level(logging.DEBUG)
    bot = await start(http=http)
    chat = bot.chat
    _, _, reply = await bot.pressed_board()
    kind, press = chat.last_delivery
    await reply.update(bot.board())
    chat.expire_response_urls()
    await reply.tell(bot.board())
    if http:
        await chat.post_signed(f"response_url={press['response_url']}".encode(), secret="forged")
        with pytest.raises(AssertionError, match="500"):
            await chat.deliver(kind, press | {"user": {}})
    await bot.adapter.stop()
    logged = caplog.text + "".join(capsys.readouterr())
    assert "Signed in to Slack" in logged
    for secret in (BOT_TOKEN, APP_TOKEN, press["response_url"].rpartition("/")[2]):
        assert secret not in logged
