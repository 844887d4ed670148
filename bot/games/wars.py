"""The face-down cards of a war: how many, what happens to a seat that has too few, and the underdog."""

from bot.cards import Rank
from bot.games.battle import Lay
from bot.games.codes import RANK
from bot.games.rules import RunOut
from bot.games.table import Table

_RANK_COUNTS = {rank: min(rank, 10) for rank in range(Rank.ACE)} | {Rank.ACE: 11, Rank.JOKER: 11}


def lay_round(table: Table) -> list[int]:
    """Lay each fighter's face-down cards. Returns the seats that are left with no card to turn."""
    run_out, rounds = table.rules.run_out, table.fight.rounds
    down = table.rules.face_down
    if down == "rank":
        down = _RANK_COUNTS[RANK[_showing(table, table.fight.tied[0])]] - 1
    if run_out is RunOut.SHORTEN:
        down = min([down, *(cards - 1 for cards in map(table.playable, table.fighters) if cards)])

    lays, short = [], []
    for seat in table.fighters:
        stack, laid = table.stacks[seat], down
        if len(stack) <= down:
            table.supply(seat, down + 1)
        if len(stack) <= down:
            if run_out is not RunOut.LAST_CARD:
                short.append(seat)
            elif stack:
                laid = len(stack) - 1
            else:
                lays.append(Lay(seat, _showing(table, seat), stands=True, again=True))
                continue
        lays.append(Lay(seat, 0, bytes(stack[:laid])))
        del stack[:laid]
    rounds.append(lays)
    return short


def underdog(table: Table, winner: int) -> int | None:
    """The loser of a war between two, if it alone has laid the underdog rank face down."""
    lays = (lay for lays in table.fight.rounds for lay in lays)
    holders = {lay.seat for lay in lays for card in lay.down if RANK[card] == table.rules.underdog}
    return holders.pop() if holders and winner not in holders else None


def _showing(table: Table, seat: int) -> int:
    return next(lay.up for lay in table.fight.rounds[-1] if lay.seat == seat)
