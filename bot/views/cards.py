"""Ranks and cards, in words."""

from typing import NamedTuple

from bot.cards import Card, Rank, Suit
from bot.views.messages import Word, text


class _RankWords(NamedTuple):
    singular: Word
    plural: Word
    in_card_name: Word


_RANKS = {
    Rank.TWO: _RankWords(Word("rank", "two"), Word("rank", "twos"), Word("card name", "Two")),
    Rank.THREE: _RankWords(Word("rank", "three"), Word("rank", "threes"), Word("card name", "Three")),
    Rank.FOUR: _RankWords(Word("rank", "four"), Word("rank", "fours"), Word("card name", "Four")),
    Rank.FIVE: _RankWords(Word("rank", "five"), Word("rank", "fives"), Word("card name", "Five")),
    Rank.SIX: _RankWords(Word("rank", "six"), Word("rank", "sixes"), Word("card name", "Six")),
    Rank.SEVEN: _RankWords(Word("rank", "seven"), Word("rank", "sevens"), Word("card name", "Seven")),
    Rank.EIGHT: _RankWords(Word("rank", "eight"), Word("rank", "eights"), Word("card name", "Eight")),
    Rank.NINE: _RankWords(Word("rank", "nine"), Word("rank", "nines"), Word("card name", "Nine")),
    Rank.TEN: _RankWords(Word("rank", "ten"), Word("rank", "tens"), Word("card name", "Ten")),
    Rank.JACK: _RankWords(Word("rank", "jack"), Word("rank", "jacks"), Word("card name", "Jack")),
    Rank.QUEEN: _RankWords(Word("rank", "queen"), Word("rank", "queens"), Word("card name", "Queen")),
    Rank.KING: _RankWords(Word("rank", "king"), Word("rank", "kings"), Word("card name", "King")),
    Rank.ACE: _RankWords(Word("rank", "ace"), Word("rank", "aces"), Word("card name", "Ace")),
    Rank.JOKER: _RankWords(Word("rank", "joker"), Word("rank", "jokers"), Word("card name", "Joker")),
}
_SUITS = {
    Suit.CLUBS: Word("card name", "Clubs"),
    Suit.DIAMONDS: Word("card name", "Diamonds"),
    Suit.HEARTS: Word("card name", "Hearts"),
    Suit.SPADES: Word("card name", "Spades"),
}


def rank_name(rank: Rank) -> str:
    return _RANKS[rank].singular.text()


def rank_plural(rank: Rank) -> str:
    return _RANKS[rank].plural.text()


def spoken(card: Card) -> str:
    rank = _RANKS[card.rank].in_card_name.text()
    if card.suit is None:
        return rank
    # Translators: as in "Ace of Clubs". Both words have the context "card name" and stand only here, so inflect them.
    return text("{rank} of {suit}", rank=rank, suit=_SUITS[card.suit].text())
