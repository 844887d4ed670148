def server(shard, number=1):
    """A server of that shard, of two."""
    return str((2 * number + shard) << 22)


async def reports(chat, bot, count):
    await chat.until(lambda: len(bot.core.reports) >= count)
    return bot.core.reports


async def test_a_removal_and_a_return_are_reported(chat, bot):
    await chat.remove_bot()
    await reports(chat, bot, 1)
    await chat.add_bot()
    assert await reports(chat, bot, 2) == [("removed", chat.community), ("added", chat.community)]


async def test_an_unavailable_server_is_no_removal(chat, bot):
    await chat.make_unavailable()
    await chat.add_bot(server(0))
    assert await reports(chat, bot, 1) == [("added", server(0))]


async def test_what_changed_while_offline_is_found_among_this_process_shards_only(chat, launch):
    kept, unavailable, left, of_another_process = server(1, 1), server(1, 2), server(1, 3), server(0)
    chat.servers, chat.unavailable_servers = {kept, unavailable}, {unavailable}
    bot = launch(DISCORD_SHARD_COUNT="2", DISCORD_SHARD_IDS="1")
    bot.core.stored = [of_another_process, kept, unavailable, left]
    assert sorted(await reports(chat, bot, 3)) == sorted([("added", kept), ("added", unavailable), ("removed", left)])


async def test_a_removal_between_two_sessions_is_found(chat, bot):
    bot.core.stored = [chat.community]
    chat.servers.clear()
    await chat.drop_gateway(resumable=False)
    assert await reports(chat, bot, 1) == [("removed", chat.community)]


async def test_a_report_outlasts_a_store_that_is_down(chat, bot):
    bot.core.store_failures = 2
    await chat.remove_bot()
    assert await reports(chat, bot, 1) == [("removed", chat.community)]
