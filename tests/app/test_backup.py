"""`warbot export` and `warbot import`, as an admin runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bot.app.backup import RECORDS_PER_LOG_LINE, export_store, import_store
from bot.backup.export_file import Writer
from bot.store import Entry
from tests.redis_server import RedisServer

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "export-v1.jsonl"

app = typer.Typer()
app.command("export")(export_store)
app.command("import")(import_store)


@pytest.fixture
def warbot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unset = {name: None for name in os.environ if name.startswith(("REDIS_", "WAR_", "DYNO"))}
    own = unset | {"WAR_DATA_DIR": str(tmp_path / "data")}

    def run(*words, input=None, **env):
        return CliRunner().invoke(app, list(map(str, words)), input, own | env, catch_exceptions=False)

    return run


def test_a_store_moves_from_sqlite_to_redis_and_back(warbot, redis_url, tmp_path):
    loaded = warbot("import", VERSION_1)
    assert (loaded.exit_code, loaded.stdout) == (0, "Imported 4 records, with 0 live games.\n")
    assert "1 damaged record." in loaded.stderr
    assert warbot("export", "first").stdout.startswith("Exported 4 records to first. Keep it private")
    assert warbot("import", "first", REDIS_URL=redis_url).exit_code == 0
    assert warbot("export", "second", REDIS_URL=redis_url).exit_code == 0
    assert warbot("import", "second", WAR_DATA_DIR="elsewhere").exit_code == 0
    assert warbot("export", "third", WAR_DATA_DIR="elsewhere").exit_code == 0
    assert (tmp_path / "third").read_bytes() == (tmp_path / "first").read_bytes()


def test_an_empty_export_says_where_to_look(warbot):
    result = warbot("export", "backup")
    assert (result.exit_code, "check REDIS_URL and WAR_DATA_DIR" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["import", "missing"], "Cannot use missing: No such file"),
        (["import", "."], "not an ordinary file"),
        (["import", __file__], "does not begin as an export does"),
        (["import", VERSION_1], "not empty"),
        (["export", "missing/backup"], "Cannot use missing/backup: No such file"),
    ],
)
def test_a_refusal_is_one_line_and_status_1(warbot, words, cause):
    warbot("import", VERSION_1)
    result = warbot(*words)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_a_store_that_refuses_the_login_leaves_no_file_and_shows_no_password(warbot, tmp_path):
    with RedisServer(tmp_path / "redis", requirepass="right") as server:
        result = warbot("export", "backup", REDIS_URL=server.url.replace("right", "hunter2"))
    assert (result.exit_code, "refused the login" in result.stderr, "hunter2" in result.output) == (1, True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["redis"]


def test_a_long_import_shows_its_progress_in_a_log(warbot, tmp_path):
    with (tmp_path / "big").open("wb") as file:
        writer = Writer(file)
        for number in range(RECORDS_PER_LOG_LINE + 1):
            writer.add(Entry("discord:1", f"member:{number}", b'{"v":1,"id":"%d"}' % number))
        writer.finish()
    lines = warbot("import", "big").stderr.splitlines()
    assert lines == ["Checking: 25,000 records", "Importing: 25,000 of 25,001 records"]


def test_the_commands_load_no_store_until_they_run():
    code = "import sys, bot.app.backup; sys.exit(bool({'bot.store', 'redis', 'sqlite3'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_dash_streams_an_export_out_and_in(warbot, tmp_path):
    assert warbot("import", "-", input=VERSION_1.read_bytes()).stdout.startswith("Imported 4 records")
    streamed = warbot("export", "-")
    assert streamed.stderr.startswith("Exported 4 records to standard output.")
    assert not (tmp_path / "-").exists()
    warbot("export", "./-")
    assert streamed.stdout_bytes == (tmp_path / "-").read_bytes()


def test_a_stream_that_is_cut_short_imports_nothing(warbot):
    result = warbot("import", "-", input=VERSION_1.read_bytes()[:-9])
    assert (result.exit_code, "cut short" in result.stderr) == (1, True)
    assert warbot("export", "-").stderr.startswith("Exported 0 records")
