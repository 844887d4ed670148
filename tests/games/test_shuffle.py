import hashlib
import random
from collections import Counter
from itertools import count, permutations

import pytest

from bot.cards import Stack
from bot.games import commitment, deal, parse_rules, play_out
from bot.games.engine.card_codes import card_of
from bot.games.engine.shuffle import Shuffler
from tests.games.playing import SECRET, shown

# Chi-squared with 23 degrees of freedom passes this once in a thousand.
CHI_SQUARED_LIMIT = 49.7


def unevenness(shuffle, trials=12_000):
    orders = Counter(shuffle() for _ in range(trials))
    return sum((orders[order] - trials / 24) ** 2 / (trials / 24) for order in permutations(range(4)))


def test_the_shuffles_pass_a_uniformity_test_that_the_biased_one_fails():
    shuffler, rng, four = Shuffler(SECRET), random.Random(0), list(Stack.deck())[:4]

    def fair():
        shuffler.shuffle(cards := bytearray(range(4)))
        return tuple(cards)

    def of_a_stack():
        (stack := Stack(four)).shuffle(rng=rng)
        return tuple(map(four.index, stack))

    def swapping_with_any_position():
        cards = list(range(4))
        for place in range(4):
            other = shuffler.below(4)
            cards[place], cards[other] = cards[other], cards[place]
        return tuple(cards)

    assert max(unevenness(fair), unevenness(of_a_stack)) < CHI_SQUARED_LIMIT < unevenness(swapping_with_any_position)


def test_the_stream_resumes_at_any_byte():
    whole = Shuffler(SECRET).peek(1000)
    for drawn in (0, 1, 255, 256, 257, 700):
        shuffler = Shuffler(SECRET, drawn=drawn)
        assert (shuffler.drawn, shuffler.peek(0), shuffler.peek(300)) == (drawn, b"", whole[drawn : drawn + 300])
        shuffler.skip(300)
        assert shuffler.drawn == drawn + 300


def test_the_commitment_is_sha_256():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


class FromTheManual:
    """docs/fair-deal.md, followed with nothing of the product's."""

    RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

    def __init__(self, secret, cut):
        blocks = (hashlib.shake_256(secret + i.to_bytes(8, "big") + cut.encode()).digest(256) for i in count())
        self.stream = (byte for block in blocks for byte in block)

    def below(self, n):
        while True:
            x, span = next(self.stream), 256
            if n > 256:
                x, span = x * 256 + next(self.stream), 65536
            if x < span - span % n:
                return x % n

    def shuffled(self, cards):
        for i in range(len(cards) - 1, 0, -1):
            j = self.below(i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return cards

    def deal(self, seats, lowest="2", packs=1, jokers="off"):
        ranks = ["A", *self.RANKS[self.RANKS.index(lowest) : -1]]
        pack = [rank + suit for suit in "♣♦♥♠" for rank in ranks] + ["JOKER"] * (2 if jokers == "on" else 0)
        deck = self.shuffled(pack * packs)
        stacks = [deck[seat::seats][: len(deck) // seats] for seat in range(seats)]
        for stack in stacks:
            for _ in range(packs if jokers == "split" else 0):
                stack.insert(self.below(len(stack) + 1), "JOKER")
        return stacks

    def play_basic(self):
        """Returns the number of battles, and the winner."""
        stacks, battles = self.deal(2), 0
        while all(stacks):
            battles += 1
            stake = showing = [stack.pop(0) for stack in stacks]
            while showing[0][:-1] == showing[1][:-1]:
                if min(map(len, stacks)) < 2:
                    return battles, stacks.index(max(stacks, key=len))
                laid = [[stack.pop(0), stack.pop(0)] for stack in stacks]
                stake, showing = stake + laid[0] + laid[1], [laid[0][1], laid[1][1]]
            winner = showing.index(max(showing, key=lambda card: self.RANKS.index(card[:-1])))
            stacks[winner] += self.shuffled(stake)
        return battles, winner


@pytest.mark.parametrize(
    ("words", "seats", "cut", "deck"),
    [
        ("", 2, "", {}),
        ("", 3, "süß", {}),
        ("deck=36 jokers packs=2", 5, "x", {"lowest": "6", "jokers": "on", "packs": 2}),
        ("jokers=split packs=2", 2, "", {"jokers": "split", "packs": 2}),
        ("packs=8", 7, "", {"packs": 8}),
    ],
)
def test_the_manual_alone_gives_the_same_deal(words, seats, cut, deck):
    game = deal(parse_rules(words), seats, SECRET, cut)
    expected = FromTheManual(SECRET, cut).deal(seats, **deck)
    assert [shown(map(card_of, stack)).split() for stack in game.stacks] == expected


@pytest.mark.parametrize("cut", "abcdefgh")
def test_the_manual_alone_gives_the_same_game(cut):
    game = play_out(deal(parse_rules(variant="basic"), 2, SECRET, cut))
    assert (game.battles, game.outcome.winner) == FromTheManual(SECRET, cut).play_basic()
