import doctest
import re
from pathlib import Path

from bot.games import VARIANTS, parse_rules, rule_words
from bot.games.notation.house_rules import HOUSE_RULES
from bot.games.notation.tactics_rules import TACTICS_RULES

DOCS = Path(__file__).parents[2] / "docs"


def test_the_library_examples_run():
    results = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_rules_page_has_a_row_for_every_variant_and_house_rule():
    rows = dict(re.findall(r"^\| `([\w-]+)`[^|]*\| (.*) \|$", (DOCS / "rules.md").read_text("utf-8"), re.MULTILINE))
    assert {*VARIANTS, *HOUSE_RULES, *TACTICS_RULES} <= set(rows)


def test_the_rules_page_gives_each_variant_its_real_rules():
    variants = (DOCS / "rules.md").read_text("utf-8").split("## Variants")[1].split("\n#")[0]
    rows = re.findall(r"^\| `([\w-]+)`[^|]*\| 2(?: to (\d))? \| `([^`]+)`", variants, re.MULTILINE)
    assert len(rows) == 6
    for name, most, words in rows:
        assert rule_words(VARIANTS[name].rules) == rule_words(parse_rules(words))
        assert VARIANTS[name].rules.max_seats == int(most or 2)
