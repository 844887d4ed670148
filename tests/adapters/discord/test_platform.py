import subprocess
import sys

import pytest

from adapters.discord import platform
from adapters.discord.settings import DiscordSettings
from bot.chat import SettingError, Verdict


async def trouble(env):
    findings = await platform.check(env)
    return [(f.verdict, f"{f.text} {f.remedy}") for f in findings if f.verdict is not Verdict.OK]


def test_with_no_token_no_library_is_loaded():
    script = (
        "import asyncio, sys; from adapters.discord import platform\n"
        "assert platform.adapter({}) is None and asyncio.run(platform.check({})) == []\n"
        "assert asyncio.run(platform.setup({})) and not {'discord', 'aiohttp'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "two secrets"),
        ("DISCORD_TOKEN", "secret…"),
        *(("DISCORD_SHARD_COUNT", value) for value in ("0", "-1", "two", "²", "99999")),
        *(("DISCORD_SHARD_IDS", value) for value in ("4", "2-1", "0-99999", "0,,1", "all")),
        *(("DISCORD_API_URL", value) for value in ("localhost", "http://[", "http://h:x", "http://me:secret@h")),
        *(("HTTPS_PROXY", value) for value in ("socks5://me:secret@h", "http://me:secret/@h", "http://")),
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1"),
    ],
)
def test_a_bad_value_is_named_and_not_repeated(name, value):
    with pytest.raises(SettingError, match=f"^{name}") as refusal:
        platform.adapter({"DISCORD_TOKEN": "t", "DISCORD_SHARD_COUNT": "4", name: value})
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("env", "missing"),
    [({"DISCORD_SHARD_COUNT": "2"}, "DISCORD_TOKEN"), ({"DISCORD_TOKEN": "t", "DISCORD_SHARD_IDS": "0"}, "COUNT")],
)
def test_half_a_configuration_is_refused(env, missing):
    with pytest.raises(SettingError, match=missing):
        platform.adapter(env)


def test_settings_are_read_as_people_write_them():
    env = {"DISCORD_TOKEN": "Bot secret", "DISCORD_SHARD_COUNT": "8", "DISCORD_SHARD_IDS": "7, 0 - 2,1"}
    settings = DiscordSettings.read(env | {"DISCORD_API_URL": "http://127.0.0.1/api/v10/"})
    assert settings == DiscordSettings("secret", "http://127.0.0.1/api/v10", None, 8, (0, 1, 2, 7))
    assert "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("env", "proxy"),
    [
        ({"HTTPS_PROXY": "me:secret@a:3128"}, "http://me:secret@a:3128"),
        ({"https_proxy": "http://a", "HTTPS_PROXY": "http://b"}, "http://a"),
        ({"HTTPS_PROXY": "http://a", "NO_PROXY": "localhost, .discord.com"}, None),
        ({"HTTPS_PROXY": "socks5://a", "no_proxy": "*"}, None),
        ({"HTTPS_PROXY": "http://a", "NO_PROXY": "cord.com"}, "http://a"),
        ({"HTTPS_PROXY": "http://a", "NO_PROXY": "127.0.0.1", "DISCORD_API_URL": "http://127.0.0.1:1/api/v10"}, None),
        ({"HTTP_PROXY": "http://a"}, None),
    ],
)
def test_the_proxy_is_read_as_other_programs_read_it(env, proxy):
    settings = DiscordSettings.read({"DISCORD_TOKEN": "t"} | env)
    assert (settings.proxy, "secret" in repr(settings)) == (proxy, False)


async def test_setup_makes_the_invite_link_from_the_token_alone(chat):
    steps = await platform.setup(chat.env)
    assert f"client_id={chat.bot}&scope=bot+applications.commands&permissions=309237697536\n" in steps
    assert f"client_id={chat.bot}&scope=applications.commands&integration_type=1\n" in steps
    assert (chat.token in steps, "APPLICATION_ID" in steps, list(chat.api.requests)) == (False, False, [])


async def test_setup_asks_a_proxy_whose_token_it_is(chat):
    chat.token = "the-proxys-own"
    assert f"client_id={chat.bot}&" in await platform.setup(chat.env | {"DISCORD_TOKEN": chat.token})
    assert "client_id=APPLICATION_ID&" in await platform.setup(chat.env | {"DISCORD_TOKEN": "wrong"})


async def test_setup_with_no_token_says_where_the_id_is():
    assert "In place of APPLICATION_ID" in await platform.setup({})


async def test_doctor_passes_a_sound_bot_and_costs_no_login(chat):
    assert {finding.verdict for finding in await platform.check(chat.env)} == {Verdict.OK}
    assert chat.gateway.logins == 0


async def test_doctor_replaces_no_command_and_notices_an_outdated_one(chat, bot):
    chat.api.requests.clear()
    assert not await trouble(chat.env)
    chat.commands[0]["options"].pop()
    ((verdict, text),) = await trouble(chat.env)
    assert (verdict, "Could not register" in text) == (Verdict.WARNING, True)
    assert {method for _, method, _ in chat.api.requests} == {"GET"}


@pytest.mark.parametrize(
    ("spoil", "verdict", "words"),
    [
        (lambda chat: setattr(chat, "token", "another"), Verdict.PROBLEM, "Reset Token"),
        (lambda chat: chat.fail(503, on="account"), Verdict.PROBLEM, "cannot be reached"),
        (lambda chat: chat.env.update(DISCORD_API_URL=chat.address), Verdict.PROBLEM, "/api/v10"),
        (lambda chat: chat.application.update(interactions_endpoint_url="x"), Verdict.PROBLEM, "Endpoint URL"),
        (lambda chat: chat.application.update(bot_require_code_grant=True), Verdict.PROBLEM, "code grant"),
        (lambda chat: setattr(chat.api, "ban_seconds", 900), Verdict.PROBLEM, "address for the next 900 s"),
        (lambda chat: setattr(chat.api, "refuses_commands", True), Verdict.PROBLEM, "/war cannot be registered"),
        (lambda chat: setattr(chat.api, "allows_user_install", False), Verdict.WARNING, "Tick User Install"),
        (lambda chat: chat.servers.clear(), Verdict.WARNING, "oauth2/authorize"),
        (lambda chat: setattr(chat.gateway, "logins_left", 400), Verdict.WARNING, "400 of today's 1000"),
        (lambda chat: setattr(chat.gateway, "shards", 3), Verdict.WARNING, "recommends 3"),
    ],
)
async def test_doctor_says_what_is_wrong_and_how_to_mend_it(chat, spoil, verdict, words):
    spoil(chat)
    ((found, text),) = await trouble(chat.env | {"DISCORD_SHARD_COUNT": "1"})
    assert (found, words in text) == (verdict, True)
