import pytest
from structlog.testing import capture_logs

from bot.store.interface import Change, StoreDown
from bot.store.redis import RedisStore
from tests.club import open_club
from tests.redis_server import RedisServer


async def overwrite(club, key, edit):
    [before] = await club.store.read(club.community, [key])
    assert await club.store.commit(club.community, [Change(key, before, edit(before))])


async def test_a_member_is_told_when_the_store_is_down_and_plays_on_when_it_is_back(tmp_path):
    with RedisServer(tmp_path, appendonly="yes", appendfsync="always") as server:
        store = RedisStore(server.url)
        async with open_club("memory", store) as club:
            board = await club.deal()
            server.kill()
            assert "can't reach my storage" in (await club.told(club.chat.press(club.alice, board, "Flip"))).text
            with pytest.raises(StoreDown):
                await club.pass_time(1)
            server.start()
            assert "Battle 1 " in (await club.press(club.alice, board, "Flip")).text
        await store.close()


async def test_an_unexpected_error_is_logged_and_the_member_is_told(club, chat):
    club.entropy = None
    with capture_logs() as logs:
        assert "it's been logged" in await club.refused(chat.command(club.alice, "solo"))
    assert [entry["exc_info"] for entry in logs] == [True]
    labels = {"platform": "memory", "cause": "unexpected"}
    assert club.metrics.registry.get_sample_value("warbot_errors_total", labels) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda _: b"\xff\x00", lambda _: b'{"v":1}', lambda _: b""])
async def test_a_damaged_game_spoils_only_itself(club, chat, damage):
    await club.set("games-per-channel", 2)
    spoilt, sound = await club.deal(), await club.deal(club.carol, club.dave)
    await overwrite(club, (await club.match(spoilt)).key, damage)
    assert "no longer exists" in await club.refused(chat.press(club.alice, spoilt, "Flip"))
    assert "Flip" in (await club.deal()).buttons
    await club.pass_time(3600)
    assert "Rematch" in chat.now(sound).buttons
    assert not await club.store.due(["memory:live"], club.now, 10)


async def test_a_record_from_a_newer_version_is_refused_and_left_untouched(club, chat):
    board = await club.deal()
    key = (await club.match(board)).key
    await overwrite(club, key, lambda data: data.replace(b'"v":1', b'"v":2'))
    stored = await club.dump()
    assert "newer version" in await club.refused(chat.press(club.alice, board, "Flip"))
    await club.pass_time(3600)
    assert await club.dump() == stored
    assert not await club.store.due(["memory:live"], club.now, 10)
    assert await club.store.due(["memory:live"], club.now + 60, 10)


async def test_a_member_who_presses_too_fast_is_asked_to_wait(store):
    async with open_club("memory", store, presses_per_minute=3) as club:
        for _ in range(3):
            await club.ask(club.alice, "help")
        await club.pass_time(20)
        assert "Try again in 40 seconds" in await club.refused(club.chat.command(club.alice, "solo"))
        assert (await club.post(club.bob, "solo")).buttons
        await club.pass_time(40)
        assert (await club.post(club.alice, "solo")).buttons


async def test_nothing_leaks_between_communities(club, chat):
    result = await club.win(club.alice, club.bob)
    await club.set("casino", "on")
    await club.deal()
    chat.community = "another"
    assert "no longer exists" in (await club.told(chat.press(club.alice, result, "Rematch"))).text
    assert "Nobody has finished" in (await club.ask(club.alice, "leaderboard")).text
    assert "closed" in (await club.ask(club.alice, "casino", bet=2)).text
    assert (await club.post(club.alice, "solo")).buttons
