"""What `warbot doctor` says of the files around it."""

import pytest

from bot.store.interface import Change
from bot.store.sqlite import SqliteStore
from tests.process import run_warbot

RECORD = [Change("stats:8", None, b'{"v":1,"id":"8","wins":5}')]


async def test_it_names_the_file_that_it_missed_and_one_that_was_saved_under_another_name(tmp_path):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=hunter2\n")
    _, output, _ = await run_warbot("doctor", folder=tmp_path)
    assert f"There is no {tmp_path / '.env'}" in output
    assert ".env.txt is not read" in output


async def test_it_names_the_file_that_it_read_and_each_line_that_is_a_bare_token(tmp_path):
    lines = ["# a comment", "", "hunter2.Gx-y_z", "HOST", "A=b", "Bot hunter2", ' "xoxb-hunter2" ', "", " # more", ""]
    (tmp_path / ".env").write_text("\n".join(lines))
    _, output, _ = await run_warbot("doctor", folder=tmp_path)
    assert f"Read {tmp_path / '.env'}" in output
    assert [line.split()[2] for line in output.splitlines() if "sets nothing" in line] == ["3", "6", "7"]
    assert "hunter2" not in output


@pytest.mark.parametrize(
    ("in_file", "in_redis", "warns"),
    [("discord:1", "terminal:1", True), ("discord:1", "discord:1", False), ("terminal:1", "terminal:1", False)],
)
async def test_games_in_the_file_beside_an_empty_redis(tmp_path, redis_store, redis_url, in_file, in_redis, warns):
    embedded = SqliteStore(tmp_path / "warbot.sqlite3")
    await embedded.commit(in_file, RECORD)
    await embedded.close()
    await redis_store.commit(in_redis, RECORD)
    _, output, _ = await run_warbot("doctor", folder=tmp_path, REDIS_URL=redis_url)
    assert "Redis at" in output
    assert ("Redis holds no games, but" in output) == warns
