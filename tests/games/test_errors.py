import inspect
import pickle
import re

import pytest

from bot.games.casino import parse_casino_rules
from bot.games.errors import Problem, RulesError
from tests.games.refusals import example_of


@pytest.mark.parametrize("problem", Problem)
def test_an_error_carries_the_facts_listed_beside_its_problem(problem):
    listed = re.search(rf" {problem.name} = auto\(\)([^:\n]*)", inspect.getsource(Problem))[1]
    error = example_of(problem)
    assert (error.problem, set(error.facts)) == (problem, set(re.findall(r"\w+", listed)))


def test_the_facts_hold_no_english():
    assert example_of(Problem.MISSING_VALUE).facts == {
        "rule": "face-down",
        "values": ("0–9", "rank"),
        "example": "face-down=0",
    }


def test_a_misspelt_rule_of_casino_war_names_the_game():
    with pytest.raises(RulesError) as caught:
        parse_casino_rules("bonsu")
    assert caught.value.facts == {"typed": "bonsu", "guess": "bonus", "variant": "casino"}


def test_an_error_crosses_between_processes_whole():
    error = example_of(Problem.MISSPELT_RULE)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.problem, copy.facts) == (str(error), error.problem, error.facts)
