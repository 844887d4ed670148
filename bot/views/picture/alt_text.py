"""A picture in words, for whoever cannot see it."""

import unicodedata
from collections.abc import Sequence

from bot.cards import Card
from bot.chat import Place, Scene, Standing
from bot.views.cards import spoken
from bot.views.messages import comma_separated, plain, text
from bot.views.names import clipped
from bot.views.picture.beats import FACE_DOWN

WINNER = "{winner}"  # stays in a `Picture`, so that whoever draws it can shorten the name to fit

_LONGEST = 1000


def alt_text(headline: str, caption_facts: Sequence[str], places: Sequence[Place], scene: Scene) -> str:
    winner = next((place.name for place in places if place.standing is Standing.WON), "")
    caption = plain(comma_separated(caption_facts))
    if scene is Scene.END:
        caption = text("A chart: {caption}", caption=caption)
    sentences = [_with_full_stop(words).replace(WINNER, winner) for words in (headline, caption) if words]
    # Translators: {facts} is a list such as "Ace of Clubs, takes 2, stack of 27".
    sentences += [text("{name}: {facts}.", name=place.name, facts=_describe(place, scene)) for place in places]
    return clipped(" ".join(sentences), _LONGEST)


def _with_full_stop(words: str) -> str:
    if unicodedata.category(words[-1]) == "Po":  # it has its own, such as an exclamation mark
        return words
    # Translators: ends a picture's headline or caption when it is read out.
    return text("{sentence}.", sentence=words)


def _describe(place: Place, scene: Scene) -> str:
    if scene is Scene.END:
        return place.note
    facts = [_card(card) for card in place.cards[-1:] if card]
    # Translators: {cards} is how many a player has still to turn.
    facts += [place.note, text("stack of {cards}", cards=place.stack)]
    if place.pile:
        # Translators: {cards} is how many a player has won, and {top} the name of the one on top.
        facts.append(text("pile of {cards} under {top}", cards=place.pile, top=_card(place.pile_top)))
    return plain(comma_separated(filter(None, facts)))


def _card(printed: str) -> str:
    return text("a face-down card") if printed == FACE_DOWN else spoken(Card.parse(printed))
