"""Whatever the games can name has its words, and a mechanic can bring views of its own."""

import pytest

from bot.cards import Card, Rank, Stack
from bot.chat import Phrase, Picture
from bot.games import VARIANTS, RulesError, deal, parse_rules
from bot.games.errors import Problem
from bot.games.mechanics import MECHANICS
from bot.games.notation.house_rules import HOUSE_RULES
from bot.views import rule_errors, rules
from bot.views.cards import rank_name, rank_plural, spoken
from bot.views.mechanics import VIEWS
from bot.views.mechanics.interface import MechanicViews
from bot.views.messages import plain
from bot.views.phrases import phrase
from bot.views.picture import picture_of
from bot.views.variants import summary_of, title_of
from tests.games.refusals import example_of


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_has_its_title_and_summary(variant):
    assert (title_of(variant.name), summary_of(variant.name)) == (variant.title, variant.summary)


def test_every_card_and_rank_has_its_name():
    assert all(spoken(card) == card.name for card in [*Stack.deck(), Card(Rank.JOKER)])
    assert all((rank_name(rank), rank_plural(rank)) == (rank.name.lower(), rank.plural) for rank in Rank)


def test_every_phrase_has_words_of_its_own():
    assert len({phrase(which) for which in Phrase}) == len(Phrase)


@pytest.mark.parametrize("problem", Problem)
def test_every_problem_with_rules_is_worded_as_the_library_words_it(problem):
    error = example_of(problem)
    assert plain(rule_errors.explain(error)) == str(error)


@pytest.mark.parametrize(
    ("words", "variant"),
    [*((f"{name}=?", "classic") for name in HOUSE_RULES), ("jokers=split", "classic"), ("", "tod-und-leben")],
)
def test_values_and_seats_are_worded_as_the_library_words_them(words, variant):
    with pytest.raises(RulesError) as caught:
        parse_rules(words, variant, seats=3)
    assert plain(rule_errors.explain(caught.value)) == str(caught.value)


def test_every_mechanic_has_its_views():
    assert set(VIEWS) == {mechanic.name for mechanic in MECHANICS}


def test_a_mechanic_can_bring_its_own_picture_and_rules(monkeypatch):
    class OwnViews(MechanicViews):
        def own_picture(self, game, names):
            return Picture(alt=" ".join(names))

        def own_rules(self, rules):
            return ["Pick a card."]

    monkeypatch.setitem(VIEWS, "steal", OwnViews())
    dealt = deal(parse_rules("goal=battles:1", "steal"), 2, bytes(16))
    assert picture_of(dealt, ["Ann", "Ben"]) == Picture(alt="Ann Ben")
    assert rules.explain(dealt.rules) == ["Pick a card."]
