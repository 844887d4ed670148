import pytest


def server(shard, number=1):
    """A server of that shard, of two."""
    return str((2 * number + shard) << 22)


async def reports(chat, bot, count):
    await chat.until(lambda: len(bot.core.reports) >= count)
    return bot.core.reports


@pytest.fixture
async def bot(chat, bot):
    """One that has made its report at login."""
    assert await reports(chat, bot, 1) == [("added", chat.community)]
    bot.core.reports.clear()
    return bot


async def test_a_removal_and_a_return_are_reported(chat, bot):
    await chat.remove_bot()
    await reports(chat, bot, 1)
    await chat.add_bot()
    assert await reports(chat, bot, 2) == [("removed", chat.community), ("added", chat.community)]


async def test_an_unavailable_server_is_no_removal(chat, bot):
    await chat.make_unavailable()
    await chat.add_bot(server(0))
    assert await reports(chat, bot, 1) == [("added", server(0))]


async def test_a_login_reports_on_the_servers_of_this_process_shards_only(chat, launch):
    kept, unavailable, absent, new, of_another_process = *(server(1, number) for number in range(1, 5)), server(0)
    chat.servers, chat.unavailable_servers = {kept, unavailable, new}, {unavailable}
    bot = launch(DISCORD_SHARD_COUNT="2", DISCORD_SHARD_IDS="1")
    bot.core.stored = [of_another_process, kept, unavailable, absent]
    expected = [("added", kept), ("added", unavailable), ("added", new), ("missing", absent)]
    assert sorted(await reports(chat, bot, 4)) == sorted(expected)


async def test_a_server_lost_between_two_sessions_is_missing_and_not_removed(chat, bot):
    bot.core.stored = [chat.community]
    chat.servers.clear()
    await chat.drop_gateway(resumable=False)
    assert await reports(chat, bot, 1) == [("missing", chat.community)]


async def test_a_report_outlasts_a_store_that_is_down(chat, bot):
    bot.core.store_failures = 2
    await chat.remove_bot()
    assert await reports(chat, bot, 1) == [("removed", chat.community)]


async def test_a_request_says_whether_the_bot_is_in_its_server(chat, bot):
    assert (await bot.command()).request.has_bot
    await chat.make_unavailable()
    assert (await bot.command()).request.has_bot
    await chat.remove_bot()
    assert not (await bot.command()).request.has_bot


async def test_a_server_with_the_commands_alone_never_has_the_bot(chat, start):
    chat.servers.clear()
    bot = await start()
    assert [(await bot.command()).request.has_bot for _ in range(2)] == [False, False]
    assert not bot.core.reports
