"""Steal War. A card in hand stays on top of its stack until it steals or is turned."""

from collections.abc import Iterable

from bot.games.battle import Theft
from bot.games.codes import RANK, SEEN
from bot.games.game import TopChoice
from bot.games.table import Table


def look(table: Table, seats: Iterable[int]) -> bool:
    """Have `seats` look at their next card. Returns whether any of them has a choice to make."""
    table.looking = [seat for seat in seats if table.playable(seat)]
    for seat in table.looking:
        table.supply(seat, 1)
    table.waiting_for = able(table, table.looking)
    return bool(table.waiting_for)


def able(table: Table, seats: Iterable[int]) -> list[int]:
    """Those of `seats` whose card in hand matches a pile."""
    return [seat for seat in seats if target(table, seat) is not None]


def target(table: Table, thief: int) -> int | None:
    """The owner of the biggest pile that the thief's card matches.

    A protected pile counts: leaving it out would tell the thief what its owner holds.
    """
    rank = RANK[table.stacks[thief][0]]
    owners = [seat for seat in table.playing if seat != thief and (pile := table.won[seat]) and RANK[pile[-1]] == rank]
    if not owners or table.count(thief) == 1:
        return None
    this_round = len(table.fight.rounds) - 1
    robbed = {theft.victim for theft in table.fight.steals if (theft.round, theft.thief) == (this_round, thief)}
    owners = [seat for seat in _after(table, thief, owners) if seat not in robbed]
    return max(owners, key=lambda seat: len(table.won[seat]), default=None)


def resolve(table: Table) -> list[int]:
    """Carry out, all at once, the steals of every seat that has not passed. Returns the thieves, who look again."""
    fight = table.fight
    wanted = {thief: victim for thief in table.looking if (victim := target(table, thief)) is not None}
    thefts = []
    for thief, victim in wanted.items():
        theft = Theft(len(fight.rounds) - 1, thief, victim, len(table.won[victim]), SEEN[table.stacks[thief][0]])
        first = _after(table, victim, [rival for rival in wanted if wanted[rival] == victim])[0]
        if thief == first and not _protected(table, victim):
            thefts.append(theft)
        else:
            fight.foiled += (theft,)
    loot = [table.take_pile(theft.victim) for theft in thefts]
    for theft, pile in zip(thefts, loot, strict=True):
        del table.stacks[theft.thief][0]
        table.won[theft.thief] = table.take_pile(theft.thief) + pile + bytes([theft.card])
    fight.steals += tuple(thefts)
    return [theft.thief for theft in thefts]


def put_on_top(table: Table, choice: TopChoice | int) -> None:
    """Rearrange the cards just won: in order of their codes, but for the chosen one, which goes on top."""
    if not table.fresh:
        return
    seat, count = table.fresh
    pile = table.won[seat]
    cards = sorted(pile[-count:])
    top = _pick(table, cards, choice) if isinstance(choice, TopChoice) else choice
    cards.remove(top)
    pile[-count:] = [*cards, top]


def _pick(table: Table, cards: list[int], choice: TopChoice) -> int:
    if choice is TopChoice.SAFEST:
        # A card that lies in a pile is one that nobody is about to draw.
        face_up = b"".join(table.won).translate(RANK)
        return max(cards, key=lambda card: face_up.count(RANK[card]))
    return (max if choice is TopChoice.HIGHEST else min)(cards, key=table.ranking.height.__getitem__)


def _protected(table: Table, owner: int) -> bool:
    return owner in table.fighters and RANK[table.stacks[owner][0]] == RANK[table.won[owner][-1]]


def _after(table: Table, seat: int, others: list[int]) -> list[int]:
    """`others` in seat order, starting after `seat`."""
    return sorted(others, key=lambda other: (other - seat) % len(table.stacks))
