import re
from importlib.metadata import version

import pytest

from bot.service import Defaults
from tests.app import scripted
from tests.process import run_warbot


async def test_with_no_settings_it_says_how_to_connect_and_plays(tmp_path):
    status, output, errors = await run_warbot(folder=tmp_path)
    assert (status, errors) == (0, "")
    assert output.index("warbot setup discord") < output.index(f"{Defaults().variant.title()} War")


async def test_version(tmp_path):
    assert await run_warbot("--version", folder=tmp_path) == (0, f"warbot {version('warbot')}\n", "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["replay", "--hand", "AS 2C", "--hand", "KD 3H"], "AS"), (["simulate", "--games", "20"], "###")],
    ids=["suits", "bars"],
)
async def test_what_the_code_page_lacks_is_spelt_in_ascii(tmp_path, arguments, words):
    status, output, errors = await run_warbot(*arguments, folder=tmp_path, PYTHONIOENCODING="cp1252")
    assert (status, errors) == (0, "")
    assert words in output
    assert "?" not in output


@pytest.mark.parametrize("variant", [["--variant", "quick"], ["quick"]], ids=" ".join)
async def test_play_deals_the_variant_and_rules_asked_for(tmp_path, variant):
    status, output, _ = await run_warbot("play", *variant, "--rules", "jokers", folder=tmp_path)
    assert status == 0
    assert "Quick War" in output
    code = re.search(r"\bw1\w{30,}", output)[0]
    assert "jokers" in (await run_warbot("verify", code, folder=tmp_path)).output


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["serve"], {"WAR_PLAY": "1"}, "Set DISCORD_TOKEN or SLACK_BOT_TOKEN"),
        ([], {"SLACK_APP_TOKEN": "xapp-hunter2"}, "SLACK_BOT_TOKEN"),
        (["serve"], {"PORT": "hunter2"}, "PORT must be a whole number"),
        (["play", "--variant", "quik"], {}, "quick"),
        (["play", "quick", "--variant", "classic"], {}, "'quick' or 'classic'"),
        (["play", "--rules", "jokers"], {"WAR_VARIANT": "tactics"}, "jokers"),
        (["setup", "irc"], {}, "discord, slack"),
    ],
)
async def test_a_mistake_is_one_line_and_status_2(tmp_path, arguments, settings, words):
    status, output, errors = await run_warbot(*arguments, folder=tmp_path, **settings)
    assert (status, output) == (2, "")
    (line,) = errors.splitlines()
    assert words in line
    assert "hunter2" not in line


async def test_a_store_that_cannot_be_used_is_one_line_and_status_1(tmp_path):
    (tmp_path / "file").touch()
    status, _, errors = await run_warbot("play", folder=tmp_path, WAR_DATA_DIR=tmp_path / "file")
    (line,) = errors.splitlines()
    assert status == 1
    assert "WAR_DATA_DIR" in line


async def test_setup_knows_a_platform_from_another_package(tmp_path):
    assert await run_warbot("setup", "Red", folder=tmp_path, **scripted.install(tmp_path)) == (0, "Paint it red.\n", "")


@pytest.mark.parametrize("arguments", [["--help"], ["replay", "--hand", "AS", "--hand", "2D"]], ids=lambda a: a[0])
async def test_quick_commands_load_no_heavy_library(tmp_path, arguments):
    status, _, errors = await run_warbot(*arguments, folder=tmp_path, PYTHONPROFILEIMPORTTIME="1")
    loaded = set(re.findall(r"(?m)\| +(\w+)[\w.]*$", errors))
    assert status == 0
    assert "typer" in loaded
    assert not loaded & {"discord", "slack_bolt", "slack_sdk", "PIL", "aiohttp", "redis"}
