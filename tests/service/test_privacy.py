import contextlib
import sqlite3

import pytest
from redis import Redis

from bot.records import Stats, decode
from bot.store import StoreDown
from bot.store.sqlite import SqliteStore

DAY = 24 * 3600


def everything_in(store, redis, folder):
    """Every byte that the store holds, read behind its back."""
    if isinstance(store, SqliteStore):
        with contextlib.closing(sqlite3.connect(folder / "store" / "warbot.sqlite3")) as database:
            tables = [name for [name] in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return repr([database.execute(f"SELECT * FROM {table}").fetchall() for table in tables])
    with Redis.from_url(redis.url) as client:
        readers = {b"hash": client.hgetall, b"set": client.smembers, b"zset": lambda key: client.zrange(key, 0, -1)}
        return repr([(key, readers.get(client.type(key), client.get)(key)) for key in client.scan_iter()])


async def forget(club, member):
    question = await club.ask(member, "privacy", action="forget")
    assert "lifts a mute" in question.text
    return await club.press(member, question, "Forget me")


async def test_a_forgotten_member_is_nowhere_in_the_store(club, chat, store, shared_redis, tmp_path):
    alice, bob, carol, dave = club.alice, club.bob, club.carol, club.dave
    elsewhere = (chat.channel_id(number) for number in range(1, 20))
    await club.set("casino", "on")
    await club.win(alice, bob)
    await club.post(alice, "casino", bet=2)
    await club.press(alice, await club.post(carol, "challenge", opponent=alice), "Decline")
    duel = await club.deal(channel=next(elsewhere))
    table = await club.table([alice, bob, carol], channel=next(elsewhere))
    sent = await club.post(alice, "challenge", opponent=dave, channel=next(elsewhere))
    received = await club.post(dave, "challenge", opponent=alice, channel=next(elsewhere))
    lobby = await club.press(bob, await club.post(alice, "table", channel=next(elsewhere)), "Join")
    await club.post(alice, "tournament", channel=next(elsewhere))
    bracket = await club.table([alice, bob, carol, dave], "tournament", channel=next(elsewhere))
    await club.ask(alice, "privacy", action="mute")
    assert alice in everything_in(store, shared_redis, tmp_path)

    assert "I store nothing" in (await forget(club, alice)).text
    for _ in range(2):  # nor once everything that they were in has run its course
        stored = everything_in(store, shared_redis, tmp_path)
        assert alice not in stored
        assert "Alice" not in stored
        assert "Bob wins" in chat.now(duel).text
        assert not chat.now(sent).buttons
        assert not chat.now(received).buttons
        assert "Alice" not in chat.now(lobby).text + chat.now(table).text + chat.now(bracket).text
        for _ in range(5):
            await club.pass_time(3600)
    assert "is the champion" in chat.now(bracket).text
    assert "store nothing" in (await club.ask(alice, "privacy")).text
    assert (await club.record(Stats, bob)).wins >= 1


async def test_a_member_forgotten_while_waiting_in_a_bracket_gives_a_walkover(club, chat):
    members = [club.alice, club.bob, club.carol]
    bracket = await club.table(members, "tournament")
    [waiting] = set(members) - set(chat.pings)
    await forget(club, waiting)
    await club.pass_time(120)
    await club.pass_time(2)
    assert "beat A former member" in chat.now(bracket).text


async def test_a_rematch_with_a_forgotten_member_is_refused(club, chat):
    result = await club.win(club.alice, club.bob)
    await forget(club, club.bob)
    assert "has left the records" in await club.refused(chat.press(club.alice, result, "Rematch"))


async def test_show_says_what_is_stored(club, chat):
    await club.win(club.alice, club.bob)
    text = await club.refused(chat.command(club.alice, "privacy"))
    assert "Your games, tournaments and casino hands, your head-to-heads" in text
    assert "1 win" in text


async def test_a_muted_member_cannot_be_challenged(club, chat):
    result = await club.win(club.alice, club.bob)
    await club.ask(club.bob, "privacy", action="mute")
    assert "turned challenges off" in await club.refused(chat.command(club.alice, "challenge", opponent=club.bob))
    assert "turned challenges off" in await club.refused(chat.press(club.alice, result, "Rematch"))
    await club.ask(club.bob, "privacy", action="unmute")
    assert (await club.deal()).buttons


async def test_a_name_that_looks_like_an_id_is_not_forgotten_with_it(club, chat):
    chat.names[club.bob] = club.alice
    await club.win(club.bob, club.carol)
    await forget(club, club.alice)
    assert (await club.record(Stats, club.bob)).wins == 1


@pytest.mark.parametrize("member", ["@ann:example.org", "stats", "v", 'a"b'])
async def test_an_id_is_opaque(club, chat, member):
    chat.names[member] = "Ann"
    await club.win(club.carol, club.bob)
    await club.win("@ann", club.bob)
    others = {key: data for key, data in (await club.dump()).items() if key.startswith(("pair", "stats:@", "game"))}
    await club.win(member, club.bob)
    await forget(club, member)
    stored = await club.dump()
    assert not [key for key, data in stored.items() if member in decode(key, data).members or b"Ann" in data]
    assert sum(key.startswith("pair") for key in stored) == 2
    assert others.items() <= stored.items()
    assert (await club.record(Stats, club.carol)).wins == 1


async def test_a_match_that_starts_during_the_search_is_found_too(club, chat, store, monkeypatch):
    await club.table([club.alice, club.bob, club.carol], "tournament")
    [waiting] = {club.alice, club.bob, club.carol} - set(chat.pings)
    scan = store.scan

    async def overtaken(community):
        monkeypatch.undo()
        for entry in [entry async for entry in scan(community)]:
            yield entry
        await chat.command(chat.pings[0], "forfeit")
        await club.pass_time(2)
        assert waiting in chat.pings

    question = await club.ask(waiting, "privacy", action="forget")
    monkeypatch.setattr(store, "scan", overtaken)
    await chat.press(waiting, question, "Forget me")
    assert waiting not in repr(await club.dump())


@pytest.mark.parametrize(
    ("command", "options", "label"), [("privacy", {"action": "forget"}, "Forget me"), ("admin reset", {}, "Reset")]
)
async def test_erasing_that_is_cut_off_is_finished_by_the_timers(club, store, monkeypatch, command, options, label):
    await club.win(club.dave, club.bob)
    question = await club.ask(club.dave, command, **options)

    def fail(_):
        raise StoreDown

    club.expect_errors("store")
    monkeypatch.setattr(store, "scan", fail)
    assert "I'll finish by myself" in (await club.press(club.dave, question, label)).text
    monkeypatch.undo()
    await club.restart()
    assert await club.record(Stats, club.dave)
    await club.pass_time(30)
    assert not await club.record(Stats, club.dave)
    assert not [key for key in await club.dump() if key.startswith(("erasure", "pair"))]


async def test_forgetting_reaches_damaged_records_and_their_copies(club, store, shared_redis, tmp_path):
    await club.set("pictures", "off")
    game = await club.match(await club.win(club.alice, club.bob))
    for key in (Stats.key_of(club.alice), game.key):
        await club.overwrite(key, lambda data: data[:-1])
    await club.win(club.alice, club.bob)
    await club.overwrite("settings:community", lambda data: data[:-1] + club.alice.encode())
    await forget(club, club.alice)
    assert {key for key, data in (await club.dump()).items() if key.startswith("damaged") or b"Alice" in data} == set()
    assert "settings:community" in await club.dump()


async def test_forgetting_clears_what_damaged_records_left_in_the_indexes(club, store, shared_redis, tmp_path):
    await club.win(club.alice, club.bob)
    await club.post(club.alice, "solo")
    for key in [key for key in await club.dump() if key.startswith(("month", "channel"))]:
        await club.overwrite(key, lambda data: data[:-1])
    await forget(club, club.alice)
    assert club.alice not in everything_in(store, shared_redis, tmp_path)
