"""Where the cards on the table go when a battle is over."""

from itertools import chain, cycle

from bot.games import stealing
from bot.games.battle import Lay
from bot.games.codes import SEEN
from bot.games.rules import Pickup
from bot.games.table import Table


def give(table: Table, winner: int) -> int:
    """Give the winner the stake, and return how many cards that is."""
    if table.rules.pickup is Pickup.SHUFFLED:
        cards = _cards(table.fight.rounds)
        if not table.won:
            table.shuffler.shuffle(cards)
    else:
        cards = _in_fixed_order(table, winner)
    (table.won or table.stacks)[winner] += cards
    if table.rules.steal:
        table.fresh = (winner, len(cards))
        stealing.put_on_top(table, table.standing[winner])
    return len(cards)


def take_back(table: Table) -> None:
    """Each seat sets aside the cards that it laid, as if it had won them."""
    for lay in chain(*table.fight.rounds):
        table.won[lay.seat] += _cards([[lay]])


def deal_round(table: Table, seats: list[int]) -> None:
    """Deal the stake, in the order it was laid, round `seats`."""
    for card, seat in zip(_cards(table.fight.rounds), cycle(seats)):
        table.stacks[seat].append(card)


def _in_fixed_order(table: Table, winner: int) -> bytearray:
    pickup, rounds = table.rules.pickup, table.fight.rounds
    lays = sorted(chain(*rounds), key=lambda lay: lay.seat) if len(rounds) > 1 else rounds[0]
    if pickup is Pickup.WINNER_FIRST:
        lays = sorted(lays, key=lambda lay: lay.seat != winner)
    cards = _cards([lays])
    if pickup is Pickup.HIGH_FIRST:
        return bytearray(sorted(cards, key=table.ranking.height.__getitem__, reverse=True))
    return cards


def _cards(rounds: list[list[Lay]]) -> bytearray:
    cards = bytearray()
    for lays in rounds:
        for lay in lays:
            cards += lay.down
            if lay.up and not lay.again:
                cards.append(lay.up)
    return cards.translate(SEEN)
