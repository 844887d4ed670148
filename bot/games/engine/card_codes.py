"""Cards as the engine holds them: one byte each, so that a stack is a byte string.

A card's code is four times its rank plus its suit's place in the pack. From the deal until the table has been shown
the card, it also carries the `UNSEEN` bit, which is how the odds know what is public.
"""

from bot.cards import Card, Rank, Suit

UNSEEN = 0x40
JOKER = Rank.JOKER * 4

_CARDS = {rank * 4 + place: Card(rank, suit) for rank in Rank if rank < Rank.JOKER for place, suit in enumerate(Suit)}
_CARDS[JOKER] = Card(Rank.JOKER)
_CODES = {card: code for code, card in _CARDS.items()}

# Tables for `bytes.translate`.
SEEN = bytes(code & ~UNSEEN for code in range(256))
RANK = bytes(code // 4 for code in SEEN)


def code_of(card: Card) -> int:
    """The byte for a card."""
    return _CODES[card]


def card_of(code: int) -> Card:
    """The card for a byte, seen or not."""
    return _CARDS[SEEN[code]]
