"""Each command, button, timer, setting and kind of record has a line in its tables."""

import importlib
import inspect
import pkgutil

import pytest

import bot.records
from bot.chat import COMMANDS
from bot.chat.commands import LEADERBOARDS
from bot.chat.settings import SETTINGS, Takes
from bot.records import KINDS, Record, Timer
from bot.service.community.settings import PARSERS
from bot.service.routes import BUTTON_ROUTES, COMMAND_ROUTES, TIMER_ROUTES
from bot.views import standings
from bot.views.buttons import Verb
from bot.views.settings import MEANINGS


def test_every_command_has_a_handler_that_takes_its_options():
    assert list(COMMAND_ROUTES) == [command.name for command in COMMANDS]
    for command in COMMANDS:
        _, *taken = inspect.signature(COMMAND_ROUTES[command.name]).parameters.values()
        assert [(it.name, it.default is it.empty) for it in taken] == [(it.name, it.required) for it in command.options]


def test_every_button_and_timer_has_a_handler():
    assert set(BUTTON_ROUTES) == set(Verb)
    assert set(TIMER_ROUTES) == set(Timer) == {timer for kind in KINDS.values() for timer in kind.TIMERS}


def test_every_setting_and_leaderboard_has_its_words():
    assert list(MEANINGS) == list(SETTINGS)
    assert set(PARSERS) == set(Takes)
    assert tuple(standings.LEADERBOARDS) == LEADERBOARDS


def test_every_kind_of_record_is_in_the_table():
    modules = [importlib.import_module(f"bot.records.{one.name}") for one in pkgutil.iter_modules(bot.records.__path__)]
    classes = {it for module in modules for it in vars(module).values() if inspect.isclass(it)}
    assert {it for it in classes if issubclass(it, Record) and hasattr(it, "KIND")} == set(KINDS.values())


@pytest.mark.parametrize("kind", KINDS.values())
def test_every_kind_of_record_says_what_it_needs(kind):
    assert isinstance(kind.__struct_config__.tag, int)
    assert {"TIMERS", "INDEXES", "CLEARED_BY_RESET"} <= set(vars(kind))
    assert bool(kind.TIMERS) == (kind.timers is not Record.timers)
    assert bool(kind.INDEXES) == (kind.scores is not Record.scores)
    assert kind.members is not Record.members
    assert kind.without is not Record.without
