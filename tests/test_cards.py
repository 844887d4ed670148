import random
from collections import Counter

import msgspec
import pytest

from bot.cards import Card, Rank, Stack, Suit


@pytest.mark.parametrize(
    ("typed", "printed", "spoken"),
    [
        ("AS", "A♠", "Ace of Spades"),
        ("10h", "10♥", "Ten of Hearts"),
        ("Td", "10♦", "Ten of Diamonds"),
        ("Q♣", "Q♣", "Queen of Clubs"),
        (" 2♥\ufe0f ", "2♥", "Two of Hearts"),
        ("k♤", "K♠", "King of Spades"),
        ("joker", "JOKER", "Joker"),
    ],
)
def test_a_card_is_read_as_people_type_it(typed, printed, spoken):
    card = Card.parse(typed)
    assert (str(card), card.name) == (printed, spoken)
    assert Card.parse(printed) == card


@pytest.mark.parametrize(("typed", "nearest"), [("1OH", "10H"), ("jokr", "JOKER"), ("ASS", "AS")])
def test_a_mistyped_card_gets_the_nearest(typed, nearest):
    with pytest.raises(ValueError, match=f"Did you mean {nearest}"):
        Card.parse(typed)


@pytest.mark.parametrize("typed", ["", "A", "1S", "11H", "♣", "x" * 10_000])
def test_what_is_no_card_gets_a_short_refusal(typed):
    with pytest.raises(ValueError, match="is not a card") as refusal:
        Card.parse(typed)
    assert len(str(refusal.value)) < 120


def test_a_card_is_an_immutable_value():
    card = Card(Rank.ACE, Suit.CLUBS)
    assert {card, Card.parse("ac")} == {card}
    assert msgspec.json.decode(msgspec.json.encode(card), type=Card) == card
    with pytest.raises(AttributeError):
        card.rank = Rank.TWO


@pytest.mark.parametrize("parts", [(Rank.JOKER, Suit.CLUBS), (Rank.ACE,)])
def test_only_a_joker_has_no_suit(parts):
    with pytest.raises(ValueError, match="joker has no suit"):
        Card(*parts)


def test_a_deck_is_in_new_pack_order():
    cards = str(Stack.deck(2)).split()
    assert " ".join(cards[:14]) == "A♣ 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ 9♣ 10♣ J♣ Q♣ K♣ A♦"
    assert (cards[26], cards[39], cards[51]) == ("A♥", "A♠", "K♠")
    assert cards[:52] == cards[52:]


def test_dealing_and_drawing_take_the_card_out():
    stack = Stack.parse("2C, 3C 4C")
    assert (str(stack.draw(1)), str(stack.deal()), stack.count) == ("3♣", "2♣", 1)


@pytest.mark.parametrize("index", [-1, 2, 99])
def test_drawing_a_card_that_is_not_there_gives_none(index):
    stack = Stack.parse("2C 3C")
    assert stack.draw(index) is None
    assert len(stack) == 2
    assert Stack().deal() is None


def test_added_and_combined_cards_go_underneath():
    stack, other = Stack.parse("9D 4S"), Stack.parse("JH 2C")
    stack.add(Card.parse("KD"))
    stack.combine(other)
    assert stack == Stack.parse("9D 4S KD JH 2C")
    assert other.count == 0


def test_a_stack_combined_with_itself_loses_nothing():
    stack = Stack.deck()
    with pytest.raises(ValueError, match="itself"):
        stack.combine(stack)
    assert stack == Stack.deck()


def test_shuffling_keeps_the_cards_and_repeats_with_the_same_generator():
    thrice, once_each = Stack.deck(), Stack.deck()
    thrice.shuffle(3, rng=random.Random(1))
    rng = random.Random(1)
    for _ in range(3):
        once_each.shuffle(rng=rng)
    assert thrice == once_each != Stack.deck()
    thrice.shuffle()
    assert Counter(thrice) == Counter(Stack.deck())
