"""Playing cards, and ordered stacks of them."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from enum import IntEnum, StrEnum
from functools import cache

from msgspec import Struct

__all__ = ["Card", "Rank", "Stack", "Suit"]


class Rank(IntEnum):
    """A card's rank, numbered with the ace high."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    @property
    def symbol(self) -> str:
        """What a card's corner shows: "7", "10", "Q" or "JOKER"."""
        if self is Rank.JOKER:
            return self.name
        return str(self.value) if self <= Rank.TEN else self.name[0]

    @property
    def plural(self) -> str:
        """The rank in a sentence: "sixes", "aces"."""
        return self.name.lower() + ("es" if self is Rank.SIX else "s")

    @classmethod
    def parse(cls, text: str) -> Rank:
        """Read "7", "T", "10", "q", "queen" or "queens"."""
        try:
            return _RANK_WORDS[text.strip().lower()]
        except KeyError:
            raise ValueError(f"{text[:20]!r} is not a rank. Use 2 to 10, J, Q, K or A.") from None


class Suit(StrEnum):
    """A card's suit, in the order of a new pack."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """One of ♣ ♦ ♥ ♠."""
        return "♣♦♥♠"["CDHS".index(self)]


_RANK_WORDS = {word.lower(): rank for rank in Rank for word in (rank.symbol, rank.name, rank.plural)} | {"t": Rank.TEN}
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


class Card(Struct, frozen=True, array_like=True, gc=False):
    """A rank and a suit, or a joker, which has no suit."""

    rank: Rank
    suit: Suit | None = None

    def __post_init__(self) -> None:
        if (self.rank == Rank.JOKER) != (self.suit is None):
            raise ValueError("A joker has no suit, and every other card has one.")

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read "AS", "10h", "Td", "Q♣" or "JOKER". Anything else is a ValueError that names the nearest card."""
        word = text.strip().translate(_SUIT_LETTERS).upper()
        if word in _CARD_WORDS:
            return _CARD_WORDS[word]
        nearest = get_close_matches(word[:20], _CARD_WORDS, n=1, cutoff=0.4)
        hint = f" Did you mean {nearest[0]}?" if nearest else ""
        raise ValueError(f"{text[:20]!r} is not a card.{hint} Write cards like AS, 10h, Td, Q♣ or JOKER.")

    @property
    def name(self) -> str:
        """The spoken name: "Ace of Clubs"."""
        return _spellings(self)[1]

    def __str__(self) -> str:
        return _spellings(self)[0]

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"


@cache
def _spellings(card: Card) -> tuple[str, str]:
    """As printed and as spoken. Every board asks for several."""
    rank, suit = card.rank, card.suit
    if suit is None:
        return rank.symbol, rank.name.title()
    return rank.symbol + suit.symbol, f"{rank.name.title()} of {suit.name.title()}"


_ACE_TO_KING = (Rank.ACE, *(rank for rank in Rank if rank < Rank.ACE))
_PACK = tuple(Card(rank, suit) for suit in Suit for rank in _ACE_TO_KING)
_CARD_WORDS = (
    {f"{card.rank.symbol}{card.suit}": card for card in _PACK}
    | {f"T{suit}": Card(Rank.TEN, suit) for suit in Suit}
    | {"JOKER": Card(Rank.JOKER)}
)


class Stack:
    """An ordered pile of cards, top card first."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._cards = list(cards)

    @classmethod
    def deck(cls, packs: int = 1) -> Stack:
        """New packs, each in the order clubs, diamonds, hearts, spades, ace to king."""
        if packs < 0:
            raise ValueError(f"A deck cannot have {packs} packs.")
        return cls(_PACK * packs)

    @classmethod
    def parse(cls, text: str) -> Stack:
        """Read cards separated by spaces or commas, top card first."""
        return cls(map(Card.parse, re.findall(r"[^\s,]+", text)))

    @property
    def count(self) -> int:
        """How many cards it holds; the same as `len()`."""
        return len(self._cards)

    def shuffle(self, times: int = 1, *, rng: random.Random | None = None) -> None:
        """Shuffle without bias, by the system's randomness unless given `rng`."""
        if times < 0:
            raise ValueError(f"A stack cannot be shuffled {times} times.")
        rng = rng or random.SystemRandom()
        for _ in range(times):
            rng.shuffle(self._cards)

    def deal(self) -> Card | None:
        """Take the top card, or None from an empty stack."""
        return self.draw(0)

    def draw(self, index: int) -> Card | None:
        """Take the card at `index`, counting from 0 at the top, or None if there is no such card."""
        return self._cards.pop(index) if 0 <= index < len(self._cards) else None

    def add(self, card: Card) -> None:
        """Put a card at the bottom."""
        self._cards.append(card)

    def combine(self, other: Stack) -> None:
        """Put `other` underneath, in order, and leave it empty."""
        if other is self:
            raise ValueError("A stack cannot be combined with itself.")
        self._cards += other._cards
        other._cards.clear()

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Stack) else NotImplemented

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def __repr__(self) -> str:
        return f"Stack.parse({str(self)!r})"
