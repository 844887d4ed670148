"""Where the cards on the table go when a battle is over."""

from collections.abc import Iterable
from itertools import chain, cycle

from bot.games import stealing
from bot.games.battle import Lay
from bot.games.codes import SEEN
from bot.games.rules import Pickup
from bot.games.table import Table


def give(table: Table, winner: int) -> int:
    """Give the winner the stake, and return how many cards that is."""
    pickup = table.rules.pickup
    lays: Iterable[Lay] = chain(*table.fight.rounds)
    if pickup is Pickup.WINNER_FIRST:
        lays = sorted(lays, key=lambda lay: (lay.seat != winner, lay.seat))
    elif pickup is not Pickup.SHUFFLED:
        lays = sorted(lays, key=lambda lay: lay.seat)
    cards = _cards(lays)

    if table.won:
        table.won[winner] += cards
        if table.rules.steal:
            table.fresh = (winner, len(cards))
            stealing.put_on_top(table, table.standing[winner])
        return len(cards)
    if pickup is Pickup.SHUFFLED:
        table.shuffler.shuffle(cards)
    elif pickup is Pickup.HIGH_FIRST:
        cards[:] = sorted(cards, key=table.ranking.height.__getitem__, reverse=True)
    table.stacks[winner] += cards
    return len(cards)


def take_back(table: Table) -> None:
    """Each seat sets aside the cards that it laid, as if it had won them."""
    for lay in chain(*table.fight.rounds):
        table.won[lay.seat] += _cards([lay])


def deal_round(table: Table, seats: list[int]) -> None:
    """Deal the stake, in the order it was laid, round `seats`."""
    for card, seat in zip(_cards(chain(*table.fight.rounds)), cycle(seats)):
        table.stacks[seat].append(card)


def _cards(lays: Iterable[Lay]) -> bytearray:
    cards = bytearray()
    for lay in lays:
        if lay.down:
            cards += lay.down.translate(SEEN)
        if lay.up and not lay.again:
            cards.append(lay.up)
    return cards
