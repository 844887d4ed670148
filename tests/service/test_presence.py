"""When a community's data is deleted."""

import pytest

from bot.records import Stats
from tests.service.test_privacy import everything_in

DAY = 24 * 3600


@pytest.fixture(autouse=True)
async def a_win(club):
    await club.win(club.alice, club.bob)


async def is_kept_for(club, days):
    """Whether the data lasts for just so many days from now."""
    await club.pass_time(days * DAY - 1)
    was_there = await club.record(Stats, club.alice)
    await club.pass_time(1)
    return was_there and not await club.dump()


async def test_data_goes_seven_days_after_the_bot_is_removed(club, chat, store, shared_redis, tmp_path):
    await club.service.removed_from(chat.community)
    await club.pass_time(6 * DAY)
    for report in (club.service.removed_from, club.service.missing_from):  # as at each start, which must not put it off
        await report(chat.community)
    assert await is_kept_for(club, 1)
    assert [community async for community in club.service.communities()] == []
    assert club.community not in everything_in(store, shared_redis, tmp_path)


async def test_adding_the_bot_again_keeps_the_data(club, chat):
    await club.service.removed_from(chat.community)
    await club.service.added_to(chat.community)
    await club.pass_time(200 * DAY)
    assert (await club.record(Stats, club.alice)).wins == 1


async def test_to_be_missing_is_a_removal_where_the_bot_was_seen(club, chat):
    await club.service.added_to(chat.community)
    await club.service.missing_from(chat.community)
    assert await is_kept_for(club, 7)


async def test_where_it_was_never_seen_the_data_has_180_days(club, chat):
    await club.service.missing_from(chat.community)
    assert await is_kept_for(club, 180)


async def test_each_day_of_use_without_the_bot_starts_them_again_with_one_write(club, chat):
    await club.service.removed_from(chat.community)
    chat.place = {"has_bot": False}
    for days in (6, 170):
        await club.pass_time(days * DAY)
        await club.ask(club.alice, "help")
    await club.pass_time(DAY - 1)
    await club.refused(chat.command(club.alice, "flip"))
    await club.pass_time(1)
    assert await is_kept_for(club, 180)


@pytest.mark.parametrize(("platform", "days"), [("discord", 180), ("slack", 7)])
async def test_a_mark_of_version_1_is_not_trusted_on_discord(club, chat, platform, days):
    chat.platform, club.community = platform, f"{platform}:elsewhere"
    mark = b'{"v":1,"id":"community","deadline":%d}' % (club.now + 7 * DAY)
    await club.load({"removal:community": mark, f"stats:{club.alice}": Stats(id=club.alice).encode()})
    await club.pass_time(7 * DAY)
    assert await is_kept_for(club, days - 7) if days > 7 else not await club.dump()


async def test_a_removal_is_carried_out_though_no_platform_is_connected(club, chat):
    await club.service.removed_from(chat.community)
    await club.stop_processes()
    chat.platform = "another"
    await club.start_process()
    club.processes[0][1].ready = False
    assert await club.service.waits_to_erase()
    assert await is_kept_for(club, 7)
    assert not await club.service.waits_to_erase()


async def test_a_result_that_a_timer_writes_during_the_erasure_goes_too(club, chat, store, monkeypatch):
    await club.service.removed_from(chat.community)
    scan = store.scan

    async def overtaken(community):
        monkeypatch.undo()
        for entry in [entry async for entry in scan(community)]:
            yield entry
        await club.load({"stats:late": Stats(id="late").encode()})

    monkeypatch.setattr(store, "scan", overtaken)
    await club.pass_time(7 * DAY)
    assert not await club.dump()
