"""Plays that many games of basic War in a plain loop, and prints their mean length."""

import sys
from collections import deque
from random import Random


def play(random):
    deck = list(range(13)) * 4
    random.shuffle(deck)
    ours, theirs, coin, battles = deque(deck[:26]), deque(deck[26:]), random.random, 0
    while ours and theirs:
        battles += 1
        our_card, their_card = ours.popleft(), theirs.popleft()
        if our_card != their_card:
            stake = (our_card, their_card) if coin() < 0.5 else (their_card, our_card)
        else:
            stake = [our_card, their_card]
            while our_card == their_card:
                if len(ours) < 2 or len(theirs) < 2:
                    return battles
                stake += ours.popleft(), theirs.popleft()
                our_card, their_card = ours.popleft(), theirs.popleft()
                stake += our_card, their_card
            random.shuffle(stake)
        (ours if our_card > their_card else theirs).extend(stake)
    return battles


games, random = int(sys.argv[1]), Random(0)
print(sum(play(random) for _ in range(games)) / games)
