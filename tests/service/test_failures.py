import asyncio
import re

import pytest
from structlog.testing import capture_logs

from bot.chat import Undeliverable
from bot.records import DamagedCopy, Purse, Stats, decode
from bot.store.interface import StoreDown
from bot.store.redis import RedisStore
from tests.club import open_club
from tests.redis_server import RedisServer


def lose_next_commits_reply(store, monkeypatch):
    async def commit(*arguments, **options):
        monkeypatch.undo()
        await store.commit(*arguments, **options)
        raise StoreDown

    monkeypatch.setattr(store, "commit", commit)


async def test_a_member_is_told_when_the_store_is_down_and_plays_on_when_it_is_back(tmp_path):
    with RedisServer(tmp_path, appendonly="yes", appendfsync="always") as server:
        store = RedisStore(server.url)
        async with open_club("memory", store) as club:
            board = await club.deal()
            club.expect_errors("store")
            server.kill()
            assert "can't reach my storage" in (await club.told(club.chat.press(club.alice, board, "Flip"))).text
            with pytest.raises(StoreDown):
                await club.pass_time(1)
            server.start()
            assert "Battle 1 " in (await club.press(club.alice, board, "Flip")).text
        await store.close()


async def test_an_unexpected_error_is_logged_and_the_member_is_told(club, chat):
    club.entropy = None
    club.expect_errors("unexpected")
    with capture_logs() as logs:
        assert "it's been logged" in await club.refused(chat.command(club.alice, "solo"))
    assert [entry["exc_info"] for entry in logs] == [True]
    labels = {"platform": "memory", "cause": "unexpected"}
    assert club.metrics.registry.get_sample_value("warbot_errors_total", labels) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda _: b"\xff\x00", lambda _: b'{"v":1}', lambda _: b""])
async def test_a_damaged_game_spoils_only_itself(club, chat, damage):
    await club.set("games-per-channel", 2)
    spoilt, sound = await club.deal(), await club.deal(club.carol, club.dave)
    await club.overwrite((await club.match(spoilt)).key, damage)
    assert "no longer exists" in await club.refused(chat.press(club.alice, spoilt, "Flip"))
    assert "Flip" in (await club.deal()).buttons
    await club.pass_time(3600)
    assert "Rematch" in chat.now(sound).buttons
    assert not await club.store.due(["memory:live"], club.now, 10)


async def test_a_record_from_a_newer_version_is_refused_and_left_untouched(club, chat):
    board = await club.deal()
    key = (await club.match(board)).key
    await club.overwrite(key, lambda data: re.sub(rb'"v":\d+', b'"v":99', data))
    club.expect_errors("newer-format", "timer")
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


async def test_a_damaged_record_is_copied_before_it_is_overwritten(club):
    for _ in range(3):
        await club.win(club.alice, club.bob)
    key = Stats.key_of(club.alice)
    await club.overwrite(key, lambda data: data.replace(b'"streak":3', b'"streak":"x"'))
    damaged = (await club.dump())[key]
    await club.win(club.alice, club.bob)
    copies = [decode(key, data) for key, data in (await club.dump()).items() if key.startswith(DamagedCopy.KIND)]
    assert [(copy.original, copy.data) for copy in copies] == [(key, damaged)]


async def test_damaged_settings_refuse_new_games_until_an_admin_sets_them_afresh(club, chat):
    await club.set("casino", "on")
    board = await club.deal()
    await club.overwrite("settings:community", lambda data: data[:-1])
    for command in ("solo", "table", "tournament", "daily"):
        assert "settings here are damaged" in await club.refused(chat.command(club.carol, command))
    assert "Battle 1" in (await club.press(club.alice, board, "Flip")).text
    assert "are damaged" in (await club.ask(club.dave, "admin settings")).text
    assert "back at their defaults" in await club.set("channels", "here")
    assert (await club.post(club.carol, "solo")).buttons


async def test_a_bet_whose_commit_was_not_confirmed_can_be_found(club, store, monkeypatch):
    await club.set("casino", "on")
    await club.post(club.alice, "solo")
    club.expect_errors("store")
    lose_next_commits_reply(store, monkeypatch)
    answer = (await club.ask(club.alice, "casino", bet=200)).text
    assert "can't tell whether that went through" in answer
    assert "again" not in answer
    assert "bets 200 chips" in (await club.post(club.alice, "show")).text
    assert await club.record(Purse, club.alice)


async def test_a_move_whose_answer_fails_is_said_to_have_gone_through(club, chat):
    board = await club.deal()
    club.expect_errors("platform")
    chat.private_failures.append(Undeliverable())
    assert "That went through" in (await club.ask(club.alice, "flip")).text
    assert "Battle 1" in chat.now(board).text


async def test_no_limit_outlasts_its_minute_when_the_clock_is_set_back(store):
    async with open_club("memory", store, presses_per_minute=2, posts_per_minute=1) as club:
        await club.post(club.alice, "solo")
        assert "Try again in" in await club.refused(club.chat.command(club.alice, "show"))
        assert "Easy there" in await club.refused(club.chat.command(club.alice, "help"))
        club.now -= 3600
        assert (await club.post(club.alice, "show")).buttons


async def test_a_full_redis_ends_games_forgets_resets_and_drains(server, closed_later):
    async with open_club("memory", closed_later(RedisStore(server.url))) as club:
        await club.win(club.alice, club.bob)
        live = await club.deal(club.carol, club.dave)
        server.command("CONFIG SET", "maxmemory", 1)
        club.expect_errors("store")
        assert "storage" in (await club.ask(club.alice, "solo")).text
        question = await club.ask(club.alice, "privacy", action="forget")
        assert "I store nothing" in (await club.press(club.alice, question, "Forget me")).text
        await club.pass_time(3600)
        assert "Rematch" in club.chat.now(live).buttons
        assert "cleared" in (await club.press(club.dave, await club.ask(club.dave, "admin reset"), "Reset")).text
        await club.pass_time(31 * 24 * 3600)
        assert {key.partition(":")[0] for key in await club.dump()} == {"member"}


async def test_timers_that_cannot_commit_say_so_once_and_try_one_at_a_time(club, chat, store, monkeypatch):
    for number in range(5):
        await club.command(chat.member(number), "table")
    attempts = []

    async def refuse(*arguments, **_):
        attempts.append(arguments)
        raise StoreDown("read-only")

    club.expect_errors("store")
    monkeypatch.setattr(store, "commit", refuse)
    with capture_logs() as logs:
        for seconds in (600, 1, 1):
            await club.pass_time(seconds)
    assert len(attempts) == 5 + 1 + 1
    assert [entry["event"] for entry in logs] == ["timers wait for the store"]
    monkeypatch.undo()
    await club.pass_time(1)
    assert not any(message.buttons for message in chat.public())


async def test_twenty_joins_at_once_look_each_member_up_once(club, chat):
    lobby = await club.post(club.alice, "tournament")
    guests = [chat.member(number) for number in range(1, 21)]
    chat.lookups.clear()
    await asyncio.gather(*(chat.press(guest, lobby, "Join") for guest in guests))
    assert sorted(chat.lookups) == guests
