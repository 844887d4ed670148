import asyncio

import pytest
import structlog

from bot.chat import SettingError, Undeliverable
from tests.standins.slack_server import APP_TOKEN, BOT_TOKEN

REVOKED = ["account_inactive", "token_revoked"]


@pytest.fixture
def frequent_checks(monkeypatch):
    monkeypatch.setattr("adapters.slack.one_workspace._CHECK_SECONDS", 0.01)


async def removals_once_refused(bot):
    with pytest.raises(SettingError, match="refused SLACK_BOT_TOKEN"):
        await asyncio.wait_for(bot.running, 10)
    assert not bot.adapter.ready
    changes = [bot.core.installations.get_nowait() for _ in range(bot.core.installations.qsize())]
    return {team for change, team in changes if change == "removed"}


@pytest.mark.parametrize("error", REVOKED)
async def test_a_token_revoked_while_offline_removes_the_stored_workspace(start, error):
    bot = await start(run=False)
    bot.core.stored = [bot.chat.community]
    bot.chat.revoke_bot_token(error)
    bot.run()
    assert await removals_once_refused(bot) == {bot.chat.community}


async def test_the_run_does_not_end_before_the_store_has_the_removal(start):
    bot = await start(run=False)
    bot.core.stored, bot.core.store_failures = [bot.chat.community], 1
    bot.chat.revoke_bot_token()
    bot.run()
    assert await removals_once_refused(bot) == {bot.chat.community}


async def test_a_mistyped_token_costs_no_data(start):
    bot = await start(run=False, SLACK_BOT_TOKEN=BOT_TOKEN[:-1])
    bot.core.stored = [bot.chat.community]
    bot.run()
    assert await removals_once_refused(bot) == set()


@pytest.mark.parametrize("stored", [[], ["T1", "T2"]])
async def test_a_revoked_token_whose_workspace_cannot_be_told_costs_no_data(start, stored):
    bot = await start(run=False)
    bot.core.stored = stored
    bot.chat.revoke_bot_token()
    bot.run()
    assert await removals_once_refused(bot) == set()


@pytest.mark.parametrize("error", [*REVOKED, "invalid_auth"])
async def test_a_token_that_dies_in_use_ends_the_run(bot, chat, error):
    bot.core.stored = ["T1", chat.community]
    chat.revoke_bot_token(error)
    with pytest.raises(Undeliverable):
        await bot.adapter.post(chat.channel, bot.board())
    assert await removals_once_refused(bot) == ({chat.community} if error in REVOKED else set())


@pytest.mark.parametrize("http", [False, True], ids=["socket", "http"])
async def test_a_token_that_dies_unused_is_noticed(frequent_checks, start, http):
    bot = await start(http=http)
    bot.chat.revoke_bot_token()
    assert await removals_once_refused(bot) == {bot.chat.community}


async def test_an_uninstall_ends_the_run(bot, chat):
    chat.revoke_bot_token()
    await chat.remove_bot()
    assert await removals_once_refused(bot) == {chat.community}


async def test_a_deleted_app_is_a_removal_though_its_app_token_fails_first(bot, chat):
    chat.revoke_bot_token()
    chat.tokens.remove(APP_TOKEN)
    chat.drop_sockets()
    assert await removals_once_refused(bot) == {chat.community}


async def test_a_removal_is_cancelled_while_the_token_still_works(frequent_checks, bot, chat):
    await chat.remove_bot()
    async with asyncio.timeout(10):
        while (await bot.core.installations.get())[0] != "removed":
            pass
        assert await bot.core.installations.get() == ("added", chat.community)


@pytest.mark.parametrize("error", ["team_added_to_org", "org_login_required"])
async def test_a_passing_error_at_the_start_is_waited_out(start, error):
    bot = await start(run=False)
    chat = bot.chat
    chat.errors["auth.test"] = error
    bot.run()
    await chat.until(lambda: chat.calls["auth.test"])
    chat.errors.clear()
    await chat.connected()
    assert chat.calls["auth.test"] == 2


@pytest.mark.parametrize("error", ["team_added_to_org", "internal_error", "never_heard_of"])
async def test_only_a_dead_token_ends_a_run_that_has_begun(frequent_checks, bot, chat, error):
    chat.errors["auth.test"], checks = error, chat.calls["auth.test"]
    await chat.until(lambda: chat.calls["auth.test"] > checks + 2)
    assert await bot.command()


async def test_a_wrong_clock_is_logged(start):
    bot = await start(http=True, run=False)
    bot.chat.clock_behind = 400
    with structlog.testing.capture_logs() as logged:
        bot.run()
        await bot.becomes_ready()
    [warning] = [line["event"] for line in logged if line["log_level"] == "warning"]
    assert "ahead of Slack's, so every request from Slack is refused" in warning
