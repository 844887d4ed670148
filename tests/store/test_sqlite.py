"""The embedded store's file."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.chat import Verdict
from bot.store import Change, Due, StoreDown
from bot.store.sqlite import SqliteStore

HERE = "discord:1"
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "sqlite-v1.sql"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "warbot.sqlite3"


@pytest.fixture
def store(path, closed_later):
    return closed_later(SqliteStore(path))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def files_beside(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


async def test_the_folder_and_files_are_made_at_first_use_for_their_owner_alone(tmp_path, closed_later):
    folder = tmp_path / "new" / "data é?#"
    store = closed_later(SqliteStore(folder / "w"))
    assert not folder.exists()
    await store.commit(HERE, [Change("a", None, b"1")])
    modes = {file.name: file.stat().st_mode & 0o777 for file in (folder, *folder.iterdir())}
    assert modes == {folder.name: 0o700, "w": 0o600, "w-wal": 0o600, "w-shm": 0o600}


async def test_version_1_of_the_schema_opens(path, store):
    run_sql(path, VERSION_1.read_text())
    assert await store.read(HERE, ["game:g", "stats:7"]) == [b"a game", b"some wins"]
    assert await store.due(["discord:live"], 1_800_000_000, 9) == [Due("discord:live", HERE, "game:g")]
    assert await store.top(HERE, "wins", 9) == ["stats:7"]
    assert await store.commit(HERE, [Change("game:g", b"a game", None, {"discord:live": None})])
    assert await store.queue_length("discord:live") == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, VERSION_1.read_text() + "PRAGMA user_version = 2;"), "newer warbot"),
        (lambda path: run_sql(path, "CREATE TABLE recipes (name)"), "another program's"),
        (lambda path: path.write_text("not a database " * 99), "damaged"),
    ],
)
async def test_a_file_that_is_not_this_versions_is_refused_and_left_untouched(path, store, spoil, cause):
    spoil(path)
    before = files_beside(path)
    with pytest.raises(StoreDown, match=cause):
        await store.commit(HERE, [Change("a", None, b"1")])
    assert [finding.verdict for finding in await store.check()] == [Verdict.PROBLEM]
    assert files_beside(path) == before


async def test_a_folder_that_cannot_be_made_names_the_setting(path, closed_later):
    path.touch()
    with pytest.raises(StoreDown, match="WAR_DATA_DIR"):
        await closed_later(SqliteStore(path / "below" / "w")).ping()


async def test_deleted_data_is_gone_from_every_file(path, store):
    first, second = b"Ada Lovelace " * 999, b"Ada Lovelace"
    await store.commit(HERE, [Change("stats:4242", None, first, {"q": 1}, {"wins": 1}), Change("b", None, b"stays")])
    await store.commit(HERE, [Change("stats:4242", first, second)])
    await store.commit(HERE, [Change("stats:4242", second, None, {"q": None}, {"wins": None})])
    everything = b"".join(files_beside(path).values())
    assert [word in everything for word in (b"Lovelace", b"stats:4242", b"stays")] == [False, False, True]


async def test_an_idle_bots_questions_write_nothing_after_the_first(store, path):
    await store.ping()
    log = path.with_name(f"{path.name}-wal").read_bytes()
    for _ in range(5):
        await store.ping()
        await store.next_deadline(["q"])
    assert path.with_name(f"{path.name}-wal").read_bytes() == log


async def test_a_locked_file_is_reported_and_then_works_again(path, closed_later):
    store = closed_later(SqliteStore(path, timeout=0.4))
    await store.ping()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        commits = [store.commit(HERE, [Change("a", b"0", b"1")]) for _ in range(20)]
        for outcome in await asyncio.gather(*commits, return_exceptions=True):
            assert isinstance(outcome, StoreDown)
            assert "locked" in str(outcome)
    assert await store.commit(HERE, [Change("a", None, b"1")])


async def test_a_record_edited_by_hand_is_still_bytes(path, store):
    await store.commit(HERE, [Change("a", None, b"1")])
    run_sql(path, "UPDATE records SET data = 'text'")
    assert [entry.data async for entry in store.snapshot()] == [b"text"]
    assert await store.commit(HERE, [Change("a", b"text", None)])


async def test_the_doctor_warns_of_a_file_that_others_can_read(path, store):
    assert [finding.verdict for finding in await store.check()] == [Verdict.OK]
    path.chmod(0o644)
    assert [finding.verdict for finding in await store.check()] == [Verdict.OK, Verdict.WARNING]


async def test_the_doctor_finds_any_zeroed_page(path, store):
    await store.commit(HERE, [Change(f"key:{n}", None, bytes(99), {"q": n}, {"wins": n}) for n in range(200)])
    await store.close()
    whole, size = path.read_bytes(), 4096
    for start in range(size, len(whole), size):
        path.write_bytes(whole[:start] + bytes(size) + whole[start + size :])
        (finding,) = await store.check()
        assert (finding.verdict, "is damaged" in finding.text) == (Verdict.PROBLEM, True)
        await store.close()


@pytest.fixture
def unprivileged_folder():
    """File modes do not bind root, so root runs the test as another user."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)


async def test_a_read_only_file_is_unhealthy_and_works_once_it_can_be_written(unprivileged_folder):
    path = unprivileged_folder / "warbot.sqlite3"
    store = SqliteStore(path)
    await store.commit(HERE, [Change("a", None, b"1")])
    await store.close()
    path.chmod(0o400)
    for write in (store.ping(), store.commit(HERE, [Change("a", b"1", b"2")])):
        with pytest.raises(StoreDown, match="read-only"):
            await write
    assert [finding.verdict for finding in await store.check()] == [Verdict.PROBLEM]
    assert await store.read(HERE, ["a"]) == [b"1"]
    path.chmod(0o600)
    with suppress(StoreDown):  # the read left a read-only connection open
        await store.ping()
    assert await store.commit(HERE, [Change("a", b"1", b"2")])
    await store.close()


def test_a_full_disk_is_unhealthy_and_still_erases(tmp_path):
    on_small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none "$0" && "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*on_small_disk, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace of its own, for a small disk")
    script = Path(__file__).with_name("full_disk.py")
    subprocess.run([*on_small_disk, sys.executable, script, tmp_path], check=True)


COUNT_TO_50 = """
import asyncio, os, sys
from bot.store import Change
from bot.store.sqlite import SqliteStore

async def count(store, done=0):
    while done < 50:
        (before,) = await store.read("discord:1", ["count"])
        done += await store.commit("discord:1", [Change("count", before, b"%d" % (int(before or 0) + 1))])
    os._exit(0)  # as a crash would: nothing is closed

print(flush=True)
input()
asyncio.run(count(SqliteStore(sys.argv[1])))
"""


async def test_processes_that_start_together_and_crash_lose_no_move(path, store):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    workers = [await asyncio.create_subprocess_exec(sys.executable, "-c", COUNT_TO_50, path, **pipes) for _ in range(3)]
    await asyncio.gather(*(worker.stdout.readline() for worker in workers))
    await asyncio.gather(*(worker.communicate(b"\n") for worker in workers))
    assert await store.read(HERE, ["count"]) == [b"150"]
