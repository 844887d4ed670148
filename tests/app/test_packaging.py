import json
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.app.settings import known_settings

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


def test_heroku_starts_the_worker_alone_and_asks_only_for_real_settings():
    app = json.loads((ROOT / "app.json").read_text())
    processes = [line.partition(":")[0] for line in (ROOT / "Procfile").read_text().splitlines()]
    assert {name: app["formation"][name]["quantity"] for name in processes} == {"worker": 1, "web": 0}
    assert app["env"].keys() <= {setting.name for setting in known_settings()}
