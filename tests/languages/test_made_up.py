"""In a made-up language with no English letter, only names and the words that people type are left in English."""

import re
from collections import ChainMap

import pytest

from bot.chat import COMMANDS, Link, Phrase, Scene, Strong
from bot.chat.topics import RULES_TOPICS
from bot.games import VARIANTS
from bot.games.errors import Problem
from bot.service.play.invitations import BOT_NAME
from bot.views import rule_errors
from bot.views.buttons import Verb
from bot.views.language import speaking
from bot.views.phrases import phrase
from bot.views.picture.words import words_of
from tests.games.refusals import example_of
from tests.languages.tour import tour_in
from tests.standins.memory import MemoryAdapter

NAMES = {"Alice", "Bob", "Carol", "Dave", BOT_NAME}
TYPOS = {"xyzzy", "zzz", "basci", "jokres", "quikc", "hihg"}  # which are quoted back
# Some of these are everyday words, so each is let off only in the part of the tour that has to say it.
RULE_WORDS = {*RULES_TOPICS, "high", "low", "rank"}
FIXED_WORDS = {
    "help": RULE_WORDS,
    "refusals": RULE_WORDS | {"bet", "on"},
    "admin": RULE_WORDS | {"on", "off", "all", "none", "auto", "UTC"},
}
# A picture's blank for a name, something to type, a card's rank, an id or a hash, and the memory platform's own words.
NOT_WORDS = re.compile(rf"\{{winner\}}|`[^`]+`|[\w-]+=\S+|\b([AJQK]|[0-9a-f]{{8,}})\b|{MemoryAdapter.access_help}")


def text_of(line):
    """Without its cards, mentions, times and `code`."""
    return "".join(getattr(span, "text", span) for span in line if isinstance(span, str | Strong | Link))


def texts_of(view):
    yield view.title
    yield from map(text_of, (*view.lines, *view.small_print))
    yield from (button.label for row in view.buttons for button in row)
    if view.picture:
        yield from (view.picture.alt, *words_of(view.picture), *(place.name for place in view.picture.places))


def unmarked(texts, fixed=()):
    """Each such word, with a text that has it."""
    found = {word: text for text in texts for word in re.findall("[A-Za-z]+(?:-[a-z]+)*", NOT_WORDS.sub("", text))}
    return {word: text for word, text in found.items() if word not in {*NAMES, *TYPOS, *VARIANTS, *fixed}}


@pytest.mark.usefixtures("made_up_languages")
async def test_every_command_and_phase_is_worded_by_the_catalogue(sqlite_store):
    tour = await tour_in("de", sqlite_store)
    assert tour.commands == {command.name for command in COMMANDS}
    assert tour.verbs_offered() == set(Verb)
    assert {view.picture.scene for _, view in tour.shown if view.picture} == set(Scene)
    found = ChainMap(*(unmarked(texts_of(view), FIXED_WORDS.get(part, ())) for part, view in tour.shown))
    assert not found, "\n".join(f"{word!r} in {text}" for word, text in found.items())


@pytest.mark.usefixtures("made_up_languages")
def test_so_are_the_terminals_phrases_and_every_fault_in_some_rules():
    with speaking("de"):
        errors = [text_of(rule_errors.explain(example_of(problem))) for problem in Problem]
        assert unmarked([*map(phrase, Phrase), *errors], RULE_WORDS) == {}


def test_an_unmarked_word_is_found():
    assert unmarked(["жж Alice `/war flip` 10♥ wins"]).keys() == {"wins"}
