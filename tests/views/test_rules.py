import pytest
from hypothesis import given

from bot.chat.topics import RULE_NAMES
from bot.games import Rules, casino, parse_rules, split_variant
from bot.games.casino import parse_casino_rules
from bot.games.notation.house_rules import HOUSE_RULES
from bot.games.notation.tactics_rules import TACTICS_RULES
from bot.views.rulebook import HOUSE_RULE_WORDS
from bot.views.rules import differences, explain, explain_casino
from tests.games.strategies import seeded, tables


def test_every_house_rule_of_a_live_game_has_words():
    every = {*HOUSE_RULES, *TACTICS_RULES, *casino._HOUSE_RULES} - {"surrender"}
    assert set(HOUSE_RULE_WORDS) == set(RULE_NAMES) == every


@pytest.mark.parametrize("name", [*HOUSE_RULES, *TACTICS_RULES])
def test_a_house_rules_example_can_be_played_and_changes_the_game(name):
    variant, words = split_variant(HOUSE_RULE_WORDS[name].example)
    assert words.startswith(name)
    assert parse_rules(words, variant or "quick", seats=2, live=True) != parse_rules("", variant or "quick")


def test_classic_differs_in_nothing():
    assert differences(Rules()) == []


def test_a_variant_is_told_by_its_differences():
    assert differences(parse_rules(variant="drunkard")) == ["36-card deck", "sixes beat aces", "one card face down"]
    assert "The first to win three wars, or all the cards, wins the game." in explain(parse_rules(variant="quick"))


def test_every_value_of_every_rule_changes_the_words():
    words = [f"{name}={value}" for name, rule in HOUSE_RULES.items() for value in rule.values]
    every = {parse_rules(f"jokers {word}" if word == "auto-war=joker" else word) for word in words}
    every.add(parse_rules(variant="steal"))
    assert len({tuple(explain(rules)) for rules in every}) == len(every)
    assert len({tuple(differences(rules)) for rules in every}) == len(every)


@seeded(50)
@given(tables())
def test_the_explanation_is_whole_sentences(table):
    assert all(line.endswith(".") and not line[0].islower() for line in explain(table[0]))


def test_the_wordiest_rules_fit_in_one_message():
    words = "jokers=split packs=2 low-beats-ace threes-beat-faces fours-beat-aces auto-war=queen underdog=seven"
    rules = parse_rules(f"{words} run-out=shorten fighters=tied goal=battles:10000", "steal")
    assert len("\n".join(explain(rules))) < 1500


def test_the_casino_explanation_follows_its_rules():
    plain, bonus = (" ".join(explain_casino(parse_casino_rules(words))) for words in ("", "bonus packs=1"))
    assert "six packs" in plain
    assert "gain two" not in plain
    assert "one pack." in bonus
    assert "gain two" in bonus
