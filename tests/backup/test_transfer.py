"""Export and import, between real stores."""

import math
import os
import re
from pathlib import Path

import pytest

from bot.backup.errors import BadExport, Refused
from bot.backup.export_file import Writer
from bot.backup.transfer import Contents, export_to, import_from
from bot.chat import Verdict
from bot.records import Match, Player, Stats, queues
from bot.store import Change, Due, Entry, StoreDown
from bot.store.interface import PAGE
from bot.store.sqlite import SqliteStore

HERE, THERE = "discord:1", "slack:T1"
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "export-v1.jsonl"


def quiet(*_):
    pass


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "warbot.jsonl"


async def fill(store):
    """Two live games, more than a page of ranked members, and a damaged record."""
    for number, community in enumerate((HERE, THERE)):
        players = [Player("1", "Ann"), Player("2", "Bob")]
        records = [Match(id="g", channel="c", players=players, secret=bytes(32), deadline=100 - number)]
        records += [Stats(id=str(wins), wins=wins) for wins in range(1, PAGE + 2 if community == HERE else 3)]
        platform = community.partition(":")[0]
        changes = [Change(each.key, None, each.encode(), each.deadlines(platform), each.scores) for each in records]
        await store.commit(community, changes)
    await store.commit(THERE, [Change("game:torn", None, b"\xff{\n")])


@pytest.fixture
async def source(tmp_path, closed_later, file):
    """A filled store that has been exported to `file`."""
    store = closed_later(SqliteStore(tmp_path / "source"))
    await fill(store)
    await export_to(file, store, quiet)
    return store


def write_export(file, entries):
    with file.open("wb") as stream:
        writer = Writer(stream)
        for entry in entries:
            writer.add(entry)
        writer.finish()


async def everything(store):
    return (
        sorted([entry async for entry in store.snapshot()]),
        await store.due([*{*queues("discord"), *queues("slack")}], 99, 9),
        await store.due([*{*queues("discord"), *queues("slack")}], math.inf, 9),
        [
            await store.top(community, index, 9999)
            for community in (HERE, THERE)
            for index in Stats(id="1", wins=1).scores
        ],
    )


class Meddled:
    """A store whose nth commit is preceded by `meddle`."""

    def __init__(self, store, nth, meddle):
        self._store, self._left, self._meddle = store, nth, meddle

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def commit(self, community, changes):
        self._left -= 1
        if self._left == 0:
            await self._meddle()
        return await self._store.commit(community, changes)


class Busy:
    """A store in which a move is made just after a snapshot begins."""

    def __init__(self, store):
        self._store = store
        self.read = store.read

    async def snapshot(self):
        entries = self._store.snapshot()
        yield await anext(entries)
        await self._store.commit("slack:T2", [Change("game:new", None, b"{}")])
        async for entry in entries:
            yield entry


async def go_down():
    raise StoreDown


async def cut_off(file, store, nth):
    with pytest.raises(Refused, match="again to finish it"):
        await import_from(file, Meddled(store, nth, go_down), quiet)


async def test_games_timers_and_ranks_go_there_and_back(source, file, connect, sqlite_store):
    store, expected = connect(), await everything(source)
    assert expected[1] == [Due("slack:live", THERE, "game:g")]
    assert await import_from(file, store, quiet) == Contents(records=PAGE + 6, live_games=2, damaged=1)
    assert await everything(store) == expected
    assert await export_to(file, store, quiet) == PAGE + 6
    await import_from(file, sqlite_store, quiet)
    assert await everything(sqlite_store) == expected


async def test_version_1_of_the_file_loads(store):
    assert await import_from(VERSION_1, store, quiet) == Contents(records=4, damaged=1)
    assert await store.top(HERE, "wins", 9) == ["stats:8", "stats:7"]
    assert await store.due(queues("slack"), 1_800_000_000, 9) == [Due("removals", THERE, "removal:community")]


async def test_progress_is_reported_at_each_stage(source, file, sqlite_store):
    reports = []
    await export_to(file, source, lambda *report: reports.append(report))
    await import_from(file, sqlite_store, lambda *report: reports.append(report))
    assert reports[:3] == [("Exporting", PAGE, None), ("Checking", PAGE, None), ("Importing", PAGE, PAGE + 6)]
    assert reports[-1] == ("Importing", PAGE + 6, PAGE + 6)


async def test_an_export_is_its_owners_alone_even_in_place_of_one_that_was_not(source, file):
    file.chmod(0o644)
    await export_to(file, source, quiet)
    assert [(each, each.stat().st_mode & 0o777) for each in file.parent.iterdir()] == [(file, 0o600)]


async def test_an_export_is_refused_while_a_bot_writes_to_redis(source, file, redis_store):
    await fill(redis_store)
    before = file.read_bytes()
    with pytest.raises(Refused, match="Stop it"):
        await export_to(file, Busy(redis_store), quiet)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)


async def test_an_export_of_sqlite_is_of_one_moment_while_a_bot_writes(source, file):
    before = file.read_bytes()
    await export_to(file, Busy(source), quiet)
    assert file.read_bytes() == before


async def test_an_empty_store_never_replaces_a_backup(source, file, store):
    before = file.read_bytes()
    with pytest.raises(Refused, match="store is empty"):
        await export_to(file, store, quiet)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)
    assert await export_to(file.with_name("empty"), store, quiet) == 0
    assert await import_from(file.with_name("empty"), store, quiet) == Contents()


async def test_an_export_replaces_nothing_but_an_export(source, tmp_path):
    (tmp_path / ".env").write_text("PORT=1")
    os.mkfifo(tmp_path / "pipe")
    for name in (".env", "source", "backups", "pipe"):
        with pytest.raises(Refused, match=r"not an (export|ordinary file)"):
            await export_to(tmp_path / name, source, quiet)
    assert (tmp_path / ".env").read_text() == "PORT=1"


async def test_an_import_refuses_a_store_that_is_not_empty(source, file, store):
    await store.commit("discord:2", [Change("a", None, b"1")])
    with pytest.raises(Refused, match=r"not empty.* To empty the store"):
        await import_from(file, store, quiet)
    assert [entry async for entry in store.snapshot()] == [("discord:2", "a", b"1")]


async def test_a_fault_on_the_last_line_is_found_before_anything_is_written(source, file, store):
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(BadExport, match="cut short"):
        await import_from(file, store, quiet)
    assert [entry async for entry in store.snapshot()] == []


@pytest.mark.parametrize(("key", "data"), [("stats:2", b'{"v":999,"id":"2"}'), ("hologram:1", b'{"v":1,"id":"1"}')])
async def test_one_record_from_a_newer_version_stops_an_import(file, sqlite_store, key, data):
    write_export(file, [Entry(HERE, "stats:1", Stats(id="1").encode()), Entry(HERE, key, data)])
    with pytest.raises(BadExport, match=f"Line 3: {key} .* Upgrade warbot"):
        await import_from(file, sqlite_store, quiet)
    assert [entry async for entry in sqlite_store.snapshot()] == []


@pytest.mark.parametrize("nth", [2, 3, 5], ids=["at the start", "halfway", "at the end"])
async def test_an_import_that_was_cut_off_is_flagged_and_can_be_finished(source, file, store, nth):
    await cut_off(file, store, nth)
    (finding,) = await store.check()
    assert (finding.verdict, "warbot import" in finding.remedy) == (Verdict.PROBLEM, True)
    with pytest.raises(StoreDown, match="has not finished"):
        await export_to(file, store, quiet)
    with pytest.raises(Refused, match="another file"):
        await import_from(VERSION_1, store, quiet)
    await import_from(file, store, quiet)
    assert await everything(store) == await everything(source)
    with pytest.raises(Refused, match="not empty"):
        await import_from(file, store, quiet)


async def test_an_import_is_not_taken_up_again_once_a_bot_has_played(source, file, store):
    await cut_off(file, store, 3)
    (game,) = await store.read(HERE, ["game:g"])
    await store.commit(HERE, [Change("game:g", game, b"moved on")])
    with pytest.raises(Refused, match="Start afresh"):
        await import_from(file, store, quiet)
    assert await store.read(HERE, ["game:g"]) == [b"moved on"]


async def test_an_import_never_overwrites_what_a_bot_wrote_meanwhile(source, file, store):
    meddled = Meddled(store, 3, lambda: store.commit(THERE, [Change("stats:1", None, b"theirs")]))
    with pytest.raises(Refused, match="A bot wrote"):
        await import_from(file, meddled, quiet)
    assert await store.read(THERE, ["stats:1"]) == [b"theirs"]


async def test_a_file_that_changes_between_the_check_and_the_load_is_noticed(source, file, sqlite_store):
    async def overwrite():
        file.write_bytes(VERSION_1.read_bytes())

    with pytest.raises(Refused, match="changed during the import"):
        await import_from(file, Meddled(sqlite_store, 1, overwrite), quiet)


TRIED_OUT = [
    Entry("terminal:local", "stats:you", b'{"v":1,"id":"you","wins":1}'),
    Entry("warbot:notes", "anything", b"1"),
    Entry(HERE, "presence:community", b'{"v":1,"id":"community"}'),
    Entry("discord:2", "removal:community", b'{"v":1,"id":"community","deadline":5}'),
]


@pytest.mark.parametrize("is_cut_off", [False, True])
async def test_an_import_keeps_terminal_games_and_the_bots_notes(source, file, store, is_cut_off):
    for community, key, data in TRIED_OUT:
        await store.commit(community, [Change(key, None, data)])
    if is_cut_off:
        await cut_off(file, store, 3)
    await import_from(file, store, quiet)
    assert (await everything(store))[0] == sorted((await everything(source))[0] + TRIED_OUT)


async def test_the_exports_record_wins_over_a_note_and_leaves_none_of_its_timers_or_ranks(file, store):
    note = Entry(THERE, "removal:community", b'{"v":1,"id":"community","deadline":5}')
    write_export(file, [note, TRIED_OUT[0]])
    await import_from(file, store, quiet)
    assert await store.due(queues("slack"), 5, 9) != []
    assert await store.top("terminal:local", "wins", 9) == ["stats:you"]

    newer = [note._replace(data=note.data.replace(b"5", b"9")), TRIED_OUT[0]._replace(data=b"damaged")]
    write_export(file, newer)
    assert await import_from(file, store, quiet) == Contents(records=2, damaged=1, replaced=2)
    assert (await everything(store))[0] == newer
    assert [len(await store.due(queues("slack"), now, 9)) for now in (8, 9)] == [0, 1]
    assert await store.top("terminal:local", "wins", 9) == []


HUGE = [b"9" * 19, b"9" * 30, b"-" + b"9" * 30, b"9" * 400, b"9" * 5000, b"1e999"]


async def test_no_number_in_a_record_stops_an_import(file, store):
    lines = VERSION_1.with_name("records-v1.txt").read_bytes().splitlines()
    records = [line.partition(b" ")[::2] for line in lines if b' {"v":1' in line]
    entries = sorted(
        Entry(f"discord:{place}-{size}", key.decode(), data[: number.start()] + huge + data[number.end() :])
        for key, data in records
        for place, number in enumerate(re.finditer(rb'(?<=[:,[])(?<!"v":)-?\d+(?=[],}])', data))
        for size, huge in enumerate(HUGE)
    )
    write_export(file, entries)
    contents = await import_from(file, store, quiet)
    assert contents.records == len(entries) >= contents.damaged > 100
    assert sorted([entry async for entry in store.snapshot()]) == entries


@pytest.mark.parametrize("field", [b'"version":1', b'"records":4', b'"v":1'])
async def test_a_huge_version_or_count_gets_a_refusal(file, sqlite_store, field):
    for huge in HUGE:
        file.write_bytes(VERSION_1.read_bytes().replace(field, field[:-1] + huge))
        with pytest.raises(BadExport):
            await import_from(file, sqlite_store, quiet)
