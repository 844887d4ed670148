import itertools
import os
import re
from pathlib import Path

import pytest

from bot.app.settings import known_settings, load
from bot.app.wiring import open_store
from bot.chat import SettingError
from bot.service import Defaults
from bot.store.redis import RedisStore
from bot.store.sqlite import SqliteStore

ROOT = Path(__file__).parents[2]
CLEAN = "DISCORD_TOKEN=abc.def\nWAR_TURN_SECONDS=45\nWAR_CASINO=true\n"


@pytest.fixture
def given(tmp_path, monkeypatch):
    """Load the settings from a `.env` and an environment that hold only what the test gives."""

    def load_from(dotenv=None, **environment):
        if dotenv is not None:
            (tmp_path / ".env").write_bytes(dotenv if isinstance(dotenv, bytes) else dotenv.encode())
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"HOME": str(tmp_path), **environment})
            patch.chdir(tmp_path)
            return load()

    return load_from


SAVED_FORMS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian and unmarked": CLEAN.encode("utf-16-be"),
    "UTF-16 appended to UTF-8": b"DISCORD_TOKEN=abc.def\n" + CLEAN.partition("\n")[2].encode("utf-16-le"),
    "Windows code page": f"# café\n{CLEAN}".encode("cp1252"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Cyrillic code page": f"# Токен бота\n{CLEAN}".encode("cp1251"),
    "Shift JIS": f"# ボットのトークン\n{CLEAN}".encode("shift_jis"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line break": CLEAN.strip(),
    "quotes": "DISCORD_TOKEN=\" abc.def \"\nWAR_TURN_SECONDS='45'\nWAR_CASINO=“true”\n",
    "spaces": "  DISCORD_TOKEN = \u00a0abc.def\u200b \n\n\tWAR_TURN_SECONDS\t=45\nWAR_CASINO= TRUE\n",
    "comments": f"# don't share\n{CLEAN.replace('45', '45  # a turn')}#PORT=1\nHOST= # later\n",
    "export": re.sub(r"(?m)^(?=\w)", "export ", CLEAN),
    "empty values": f'{CLEAN}PORT=\nREDIS_URL=""\nHOST\nDISCORD_TOKEN=\n',
    "other programs' names": f'port=x\nKEY="two\nlines"\nnot a setting at all\n{CLEAN}DATABASE_URL=postgres://\n',
    "references": "SECRET=def\n" + CLEAN.replace("def", "${SECRET}"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_dotenv_reads_the_same_however_it_was_saved(given, form):
    settings = given(SAVED_FORMS[form])
    assert settings.env["DISCORD_TOKEN"] == "abc.def"
    assert settings.defaults == {"turn_seconds": 45, "casino": True}
    assert (settings.port, settings.host, settings.redis_url) == (None, None, None)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *itertools.product(["José", "ñ", "€"], ["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        *itertools.product(["Иван", "田中"], ["utf-8", "utf-16"]),
    ],
)
def test_one_short_line_keeps_its_letters(given, word, encoding):
    assert given(f"WAR_DATA_DIR=/home/a{word}b\n".encode(encoding)).data_dir == Path(f"/home/a{word}b")


@pytest.mark.parametrize(("text", "seconds"), [("90", 90), ("090", 90), ("90s", 90), ("5M", 300), ("1d", 86400)])
def test_each_timer_takes_a_duration(given, text, seconds):
    settings = given(WAR_INVITE_SECONDS=text, WAR_TURN_SECONDS=text, WAR_IDLE_SECONDS=text)
    assert list(settings.defaults.values()) == [seconds] * 3


def test_the_environment_wins_unless_its_value_is_empty(given):
    settings = given(CLEAN, DISCORD_TOKEN=' "pasted"\n', WAR_TURN_SECONDS=" ")
    assert settings.env["DISCORD_TOKEN"] == "pasted"
    assert settings.defaults["turn_seconds"] == 45


def test_a_folder_called_dotenv_is_not_settings(given, tmp_path):
    (tmp_path / ".env").mkdir()
    assert given(PORT="80").port == 80


@pytest.mark.parametrize(
    "text",
    [
        '\n\nDISCORD_TOKEN="hunter2\n',
        "\n\nDISCORD_TOKEN: hunter2\n",
        "\n\nset DISCORD_TOKEN=hunter2\n",
        '\n\n$env:DISCORD_TOKEN="hunter2"\n',
        '\nOTHER="open\nDISCORD_TOKEN="hunter2"\n',
        '\nOTHER="open\nDISCORD_TOKEN=hunter2\nMORE=closed"\n',
    ],
)
def test_a_setting_that_would_be_lost_is_named_with_its_line(given, text):
    with pytest.raises(SettingError, match=r"DISCORD_TOKEN on line 3 of \.env") as refusal:
        given(text)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "65536"),
        ("WAR_TURN_SECONDS", "-60"),
        ("WAR_TURN_SECONDS", "000"),
        ("WAR_IDLE_SECONDS", "1.5"),
        ("WAR_INVITE_SECONDS", "soon"),
        ("WAR_INVITE_SECONDS", "99999d"),
        pytest.param("WAR_PRESSES_PER_MINUTE", "9" * 5000, id="endless"),
        ("WAR_PICTURES", "maybe"),
        ("WAR_VARIANT", "quik"),
        ("WAR_VARIANT", "Casino"),
        ("WAR_LANGUAGE", "klingon"),
        ("DISCORD_TOKEN", "first\nsecond"),
        ("WAR_DATA_DIR", "~nobody-by-this-name/war"),
    ],
)
def test_a_bad_value_is_named_and_not_repeated(given, name, value):
    with pytest.raises(SettingError, match=f"^{name} ") as refusal:
        given(**{name: value})
    assert value not in str(refusal.value).split()


def test_every_bad_value_is_named_at_once(given):
    with pytest.raises(SettingError, match=r"PORT .* WAR_CASINO "):
        given(PORT="http", WAR_CASINO="2")


def test_each_default_reaches_the_service(given):
    settings = given(
        "WAR_INVITE_SECONDS=1\nWAR_TURN_SECONDS=2\nWAR_IDLE_SECONDS=3\nWAR_POSTS_PER_MINUTE=4\n"
        "WAR_PRESSES_PER_MINUTE=5\nWAR_PICTURES=off\nWAR_CASINO=1\n"
        "WAR_NUDGES=no\nWAR_VARIANT=Classic\nWAR_LANGUAGE=en_GB\nWAR_ADMINS=12, U3,@ann:example.org,\n"
    )
    assert Defaults(**settings.defaults) == Defaults(
        invite_seconds=1,
        turn_seconds=2,
        idle_seconds=3,
        posts_per_minute=4,
        presses_per_minute=5,
        pictures=False,
        casino=True,
        nudges=False,
        variant="classic",
        host_language="en",
        admins=frozenset({"12", "U3", "@ann:example.org"}),
    )


def test_the_terminal_game_cannot_be_turned_on_from_outside(given):
    assert not any(name.startswith("WAR_PLAY") for name in given("WAR_PLAY=1", WAR_PLAY_RULES="jokers").env)


def test_a_misspelt_setting_is_noticed_and_other_programs_names_are_not(given):
    settings = given(DISCORD_BOT_TOKEN="x", redis_url="x", PATH="x", HOSTNAME="x", REDIS_PORT="x", LANG="C")
    assert settings.misspellings() == {"DISCORD_BOT_TOKEN": "DISCORD_TOKEN", "redis_url": "REDIS_URL"}


@pytest.mark.parametrize(
    ("url", "passwords"),
    [
        ("redis://localhost:6379/0", set()),
        ("redis://name@localhost:6379/0", set()),
        ("rediss://:p%40ss@localhost:6379", {"p%40ss", "p@ss"}),
        ("redis://name:p@s/s#@localhost", {"p@s/s#"}),
        ("unix:///run/redis.sock?db=1&password=pass", {"pass"}),
    ],
)
def test_the_secrets_are_the_tokens_and_the_redis_password(given, url, passwords):
    settings = given(REDIS_URL=url, DISCORD_TOKEN="token", WAR_METRICS_TOKEN="bearer", PORT="80")
    assert settings.secrets() == {"token", "bearer", *passwords}
    assert not any(secret in repr(settings).replace(str(settings.data_dir), "") for secret in settings.secrets())


def test_a_proxys_password_is_a_secret(given):
    assert given(HTTPS_PROXY="http://name:hunter2@127.0.0.1:1").secrets() == {"hunter2"}


def test_the_store_is_redis_when_it_has_an_address_and_else_embedded(given):
    assert isinstance(open_store(given(REDIS_URL="redis://127.0.0.1:1", DYNO="worker.1")), RedisStore)
    assert isinstance(open_store(given()), SqliteStore)


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"DYNO": "worker.1"}, "REDIS_URL must be set on Heroku, which wipes the disk"),
        ({"REDIS_CLUSTER": "true"}, "REDIS_URL is unset"),
        ({"REDIS_URL": "redis://:hunter2/x@127.0.0.1"}, "REDIS_URL must look like"),
    ],
)
def test_a_store_that_cannot_work_is_refused(given, environment, words):
    with pytest.raises(SettingError, match=words) as refusal:
        open_store(given(**environment))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("page", "pattern"), [(".env.example", r"^(?:# )?([A-Z_]+)="), ("docs/settings.md", r"^\| `(\w+)`")]
)
def test_the_example_and_the_manual_list_every_setting_and_no_other(page, pattern):
    listed = re.findall(pattern, (ROOT / page).read_text(), re.MULTILINE)
    assert sorted(listed) == sorted({setting.name for setting in known_settings()})


def test_the_example_changes_nothing_as_it_stands_and_shows_the_true_defaults(given):
    example = (ROOT / ".env.example").read_text()
    assert given(example) == given("")
    uncommented = given(re.sub(r"(?m)^# (?=[A-Z_]+=)", "", example))
    assert Defaults(**uncommented.defaults) == Defaults()
    assert (uncommented.redis_cluster, uncommented.redis_tls_verify) == (False, True)
