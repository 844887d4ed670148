"""Run by test_sqlite.py with a folder on a small disk of its own, which it fills."""

import asyncio
import sys
from pathlib import Path

import pytest

from bot.chat import Verdict
from bot.store import Change, StoreDown
from bot.store.sqlite import SqliteStore

HERE = "discord:1"


async def fill_and_erase(folder):
    store = SqliteStore(folder / "warbot.sqlite3")
    await store.commit(HERE, [Change(key, None, b"1", {"q": 1}) for key in "ab"])
    await store.close()
    for _ in range(20):
        await store.ping()
    with pytest.raises(OSError, match="No space"):
        (folder / "ballast").write_bytes(bytes(2**21))

    move = [Change("b", b"1", b"2", {"q": 2})]
    for write in (store.commit(HERE, move), store.ping()):
        with pytest.raises(StoreDown, match="disk is full"):
            await write
    assert [finding.verdict for finding in await store.check()] == [Verdict.PROBLEM]
    assert await store.commit(HERE, [Change("a", b"1", None, {"q": None})], even_if_full=True)
    assert await store.read(HERE, ["a", "b"]) == [None, b"1"]

    (folder / "ballast").unlink()
    await store.ping()
    assert await store.commit(HERE, move)


if __name__ == "__main__":
    asyncio.run(fill_and_erase(Path(sys.argv[1])))
