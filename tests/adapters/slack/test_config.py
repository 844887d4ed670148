import subprocess
import sys

import pytest

from adapters.slack import platform
from adapters.slack.config import read_config
from bot.chat import SettingError

BOT, APP = {"SLACK_BOT_TOKEN": "xoxb-hush"}, {"SLACK_APP_TOKEN": "xapp-hush"}
SECRET, PORT = {"SLACK_SIGNING_SECRET": "hush"}, {"PORT": "3000"}
CLIENT, KEY = {"SLACK_CLIENT_ID": "1.2", "SLACK_CLIENT_SECRET": "hush"}, {"WAR_SECRET_KEY": "hush" * 8}
URL = {"PUBLIC_URL": "https://war.example.com"}


def test_slack_is_off_without_its_tokens():
    assert platform.adapter({"PUBLIC_URL": "nonsense", "SLACK_API_URL": "http://127.0.0.1/api/"}) is None


def test_its_libraries_are_not_loaded_while_it_is_off():
    program = (
        "import asyncio, sys; from adapters.slack import platform as p;"
        "p.adapter({}); asyncio.run(p.setup({})); asyncio.run(p.check({}));"
        "print([name for name in ('slack_bolt', 'slack_sdk', 'aiohttp') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("env", "says"),
    [
        (BOT, "needs SLACK_APP_TOKEN .* or SLACK_SIGNING_SECRET"),
        (APP, "SLACK_APP_TOKEN is set but SLACK_BOT_TOKEN is not"),
        (SECRET | PORT, "SLACK_SIGNING_SECRET is set but SLACK_BOT_TOKEN is not"),
        ({"SLACK_BOT_TOKEN": "xapp-hush", "SLACK_APP_TOKEN": "xoxb-hush"}, "swapped"),
        (APP | {"SLACK_BOT_TOKEN": "xoxp-hush"}, "SLACK_BOT_TOKEN holds the wrong kind.*xoxb-"),
        (APP | {"SLACK_BOT_TOKEN": "xoxb-hush\nhush…"}, "SLACK_BOT_TOKEN holds the wrong kind"),
        (APP | {"SLACK_BOT_TOKEN": "xoxe.xoxb-hush"}, "rotation"),
        (BOT | {"SLACK_APP_TOKEN": "hush"}, "SLACK_APP_TOKEN holds the wrong kind.*xapp-"),
        (BOT | PORT | {"SLACK_SIGNING_SECRET": "xapp-hush"}, "SLACK_SIGNING_SECRET holds the wrong kind"),
        ({"SLACK_CLIENT_ID": "1.2"}, "SLACK_CLIENT_ID is set but SLACK_CLIENT_SECRET is not"),
        ({"SLACK_CLIENT_SECRET": "hush"}, "SLACK_CLIENT_SECRET is set but SLACK_CLIENT_ID is not"),
        ({"SLACK_CLIENT_ID": "hush", "SLACK_CLIENT_SECRET": "1.2"}, "SLACK_CLIENT_ID holds the wrong kind"),
        (CLIENT | APP | PORT | KEY, "PUBLIC_URL is not"),
        (CLIENT | APP | PORT | URL, "WAR_SECRET_KEY is not"),
        (CLIENT | APP | PORT | URL | {"WAR_SECRET_KEY": "hush" * 7 + "123"}, "WAR_SECRET_KEY needs 32"),
        (CLIENT | PORT | URL | KEY, "SLACK_CLIENT_ID needs SLACK_APP_TOKEN .* or SLACK_SIGNING_SECRET"),
        (CLIENT | APP | URL | KEY, "PUBLIC_URL needs PORT"),
        (BOT | SECRET, "HTTP needs PORT"),
        (BOT | APP | {"PUBLIC_URL": "https://war.example.com"}, "PUBLIC_URL needs PORT"),
        (BOT | APP | PORT | {"PUBLIC_URL": "war.example.com"}, "PUBLIC_URL must be a web address"),
        (BOT | APP | PORT | {"PUBLIC_URL": "https://war.example.com/?hush"}, "PUBLIC_URL must be a web address"),
        (BOT | APP | {"SLACK_API_URL": "http://127.0.0.1:port/api/"}, "SLACK_API_URL must be a web address"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_that_holds_no_secret(env, says):
    with pytest.raises(SettingError, match=says) as error:
        platform.adapter(env)
    assert "hush" not in str(error.value)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("slash", ["", "/"])
def test_addresses_work_with_or_without_a_last_slash(slash):
    addresses = {"SLACK_API_URL": f"http://127.0.0.1/api{slash}", "PUBLIC_URL": f"https://example.com/war{slash}"}
    config = read_config(BOT | APP | PORT | addresses)
    assert (config.api_url, config.public_url) == ("http://127.0.0.1/api/", "https://example.com/war")


def test_the_secrets_are_marked_as_such_and_kept_out_of_reprs():
    assert {setting.name for setting in platform.settings if setting.secret} == {
        *BOT,
        *APP,
        *SECRET,
        *KEY,
        "SLACK_CLIENT_SECRET",
    }
    assert "hush" not in repr(read_config(BOT | APP | SECRET))
    assert "hush" not in repr(read_config(CLIENT | APP | PORT | URL | KEY))


def test_a_bot_token_wins_over_a_client_and_needs_no_cryptography():
    assert read_config(BOT | APP | {"SLACK_CLIENT_ID": "unused"}).oauth is None
    program = "import sys, adapters.slack.adapter; print('cryptography' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
