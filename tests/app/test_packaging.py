import json
import os
import re
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.app.settings import known_settings
from tests.app import scripted
from tests.process import WARBOT, BotProcess

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def pins(file):
    lines = [line for line in (ROOT / file).read_text().splitlines() if line[:1].isalpha()]
    return {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}


@pytest.mark.parametrize(
    ("file", "ranges"),
    [
        ("requirements.txt", PROJECT["project"]["dependencies"]),
        ("requirements-dev.txt", PROJECT["dependency-groups"]["dev"]),
    ],
)
def test_every_dependency_is_pinned_inside_its_range(file, ranges):
    for wanted in map(Requirement, ranges):
        assert pins(file)[canonicalize_name(wanted.name)] in wanted.specifier, "run scripts/pin"
    assert "://" not in (ROOT / file).read_text()


def test_the_tests_run_on_the_versions_that_ship():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()


def test_the_image_is_built_with_what_compiles_the_catalogues():
    hook = PROJECT["tool"]["hatch"]["build"]["hooks"]["custom"]["path"]
    needed = {hook, *re.findall(r"scripts/\w+\.py", (ROOT / hook).read_text())}
    assert {f"!{file}" for file in needed} <= set((ROOT / ".dockerignore").read_text().splitlines())


def test_the_example_as_an_env_file_unsets_nothing_that_the_image_sets():
    (image,) = re.findall(r"(?m)^ENV (.*)", (ROOT / "Dockerfile").read_text())
    example = re.findall(r"(?m)^(\w+)=", (ROOT / ".env.example").read_text())
    assert set(re.findall(r"(\w+)=", image)).isdisjoint(example)


@pytest.fixture
def composed(tmp_path):
    """What Compose runs in the bot's container."""
    entrypoint = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["bot"]["entrypoint"]
    command = [word.replace("$$", "$") for word in entrypoint]
    path = {"PATH": f"{Path(WARBOT).parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda word, **settings: BotProcess(scripted.install(tmp_path) | path | settings, (*command, word))


@pytest.mark.parametrize(("script", "first", "last"), [("steady", "Connected", "Stopped"), ("refused", "Mend", "Mend")])
async def test_under_compose_it_stays_up_until_it_is_stopped(composed, script, first, last):
    async with composed("serve", RED=script) as bot:
        await bot.logged(first)
        assert bot.running
        assert await bot.stop() == 0
        assert last in bot.log.splitlines()[-1]


@pytest.mark.parametrize(("word", "status"), [("serve", 1), ("setup", 2)])
async def test_under_compose_a_crash_and_other_commands_keep_their_status(composed, word, status):
    async with composed(word, RED="leaks") as bot:
        assert await bot.wait() == status


def test_heroku_starts_the_worker_alone_and_asks_only_for_real_settings():
    app = json.loads((ROOT / "app.json").read_text())
    processes = [line.partition(":")[0] for line in (ROOT / "Procfile").read_text().splitlines()]
    assert {name: app["formation"][name]["quantity"] for name in processes} == {"worker": 1, "web": 0}
    assert app["env"].keys() <= {setting.name for setting in known_settings()}
