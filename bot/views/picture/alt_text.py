"""A picture in words, for whoever cannot see it."""

import unicodedata
from collections.abc import Sequence

from bot.cards import Card
from bot.chat import Place, Standing
from bot.views.cards import spoken
from bot.views.messages import comma_separated, plain, text
from bot.views.names import clipped
from bot.views.picture.beats import FACE_DOWN
from bot.views.picture.seat_names import numbered

WINNER = "{winner}"  # stays in a `Picture`, so that whoever draws it can shorten the name to fit

_LONGEST = 1000


def alt_text(headline: str, facts: Sequence[str], places: Sequence[Place], seat_facts: Sequence[Sequence[str]]) -> str:
    """A sentence for the headline, one for `facts`, and one for each place that `seat_facts` describes."""
    winner = next((place.name for place in places if place.standing is Standing.WON), "")
    sentences = [_with_full_stop(words).replace(WINNER, winner) for words in (headline, _listed(facts)) if words]
    for name, own in zip(numbered([place.name for place in places]), seat_facts, strict=False):
        # Translators: {facts} is a list such as "Ace of Clubs, takes 2, stack of 27".
        sentences.append(text("{name}: {facts}.", name=name, facts=_listed(own)))
    return clipped(" ".join(sentences), _LONGEST)


def spoken_card(printed: str) -> str:
    return text("a face-down card") if printed == FACE_DOWN else spoken(Card.parse(printed))


def _listed(facts: Sequence[str]) -> str:
    return plain(comma_separated(filter(None, facts)))


def _with_full_stop(words: str) -> str:
    if unicodedata.category(words[-1]) == "Po":  # it has its own, such as an exclamation mark
        return words
    # Translators: ends a picture's headline or caption when it is read out.
    return text("{sentence}.", sentence=words)
