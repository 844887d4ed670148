"""Where the cards on the table go when a battle is over."""

from itertools import chain, cycle

from bot.games.engine.battle import StoredPlay
from bot.games.engine.card_codes import SEEN
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Pickup


def give(state: MutableGame, winner: int) -> int:
    """Give the winner the stake, and return how many cards that is."""
    if state.rules.pickup is Pickup.SHUFFLED:
        cards = _cards(state.battle.rounds)
        if not state.won:
            state.shuffler.shuffle(cards)
    else:
        cards = _in_fixed_order(state, winner)
    state.take(winner, cards)
    return len(cards)


def take_back(state: MutableGame) -> None:
    """Each seat sets aside the cards that it laid, as if it had won them."""
    for play in chain(*state.battle.rounds):
        state.won[play.seat] += _cards([[play]])


def deal_round(state: MutableGame, seats: list[int]) -> None:
    """Deal the stake, in the order it was laid, round `seats`."""
    for card, seat in zip(_cards(state.battle.rounds), cycle(seats)):
        state.stacks[seat].append(card)


def _in_fixed_order(state: MutableGame, winner: int) -> bytearray:
    pickup, rounds = state.rules.pickup, state.battle.rounds
    plays = sorted(chain(*rounds), key=lambda play: play.seat) if len(rounds) > 1 else rounds[0]
    if pickup is Pickup.WINNER_FIRST:
        plays = sorted(plays, key=lambda play: play.seat != winner)
    cards = _cards([plays])
    if pickup is Pickup.HIGH_FIRST:
        return bytearray(sorted(cards, key=state.ranking.height.__getitem__, reverse=True))
    return cards


def _cards(rounds: list[list[StoredPlay]]) -> bytearray:
    cards = bytearray()
    for plays in rounds:
        for play in plays:
            cards += play.down
            if play.up and not play.again:
                cards.append(play.up)
    return cards.translate(SEEN)
