"""After each battle: who is out, what the records say, and whether the game is over."""

from bot.games.codes import RANK
from bot.games.game import Outcome, Phase, Reason
from bot.games.rules import Goal, Pickup
from bot.games.table import Table


def close_battle(table: Table) -> None:
    """Rest between battles, or end the game."""
    table.phase, table.fighters, table.waiting_for, table.looking = Phase.BETWEEN, [], [], []
    anybody_empty = False
    for seat in table.playing:
        count = table.count(seat)
        if count < table.lowest[seat]:
            table.lowest[seat] = count
        if not count:
            anybody_empty = True
    if anybody_empty and table.rules.goal is not Goal.SHED:
        drop_the_empty(table, table.playing)
    if not table.battles % table.trace.stride:
        counts = [table.count(seat) if seat in table.playing else 0 for seat in range(len(table.stacks))]
        table.trace = table.trace.extended(counts)
    if outcome := judge(table):
        table.end(outcome)


def drop_the_empty(table: Table, seats: list[int]) -> None:
    """Put those of `seats` that own no card out of the game."""
    for seat in [seat for seat in seats if not table.count(seat)]:
        table.playing.remove(seat)
        table.lowest[seat] = 0
        table.fight.dropped += (seat,)


def judge(table: Table) -> Outcome | None:
    """The outcome, if the battle just finished has ended the game."""
    rules, fight = table.rules, table.fight
    if rules.goal is not Goal.ALL_CARDS and (outcome := _goal_reached(table)):
        return outcome
    if len(table.playing) == 1:
        ran_out = fight.ran_out and set(fight.dropped) <= set(fight.ran_out)
        return Outcome(table.playing[0], Reason.RAN_OUT if ran_out else Reason.ALL_CARDS)
    if table.battles >= table.limit and table.live:
        return _by_cards(table, Reason.BATTLE_LIMIT, Reason.BATTLE_LIMIT_DRAW)
    if table.battles >= table.limit or (rules.pickup is not Pickup.SHUFFLED and _repeats(table)):
        return Outcome(None, Reason.ENDLESS, tuple(table.playing))
    return None


def _goal_reached(table: Table) -> Outcome | None:
    goal, winner = table.rules.goal, table.fight.winner
    if goal is Goal.ONE_PASS:
        if sum(bool(table.stacks[seat]) for seat in table.playing) < 2:
            return _by_cards(table, Reason.MOST_CARDS, Reason.EQUAL_CARDS)
    elif goal is Goal.SHED:
        if not all(map(table.count, table.playing)):
            return _by_cards(table, Reason.SHED, Reason.SHED_TOGETHER)
    elif winner is not None:
        scores = table.wars_won if goal is Goal.WARS else table.battles_won
        if scores[winner] >= table.rules.target:
            return Outcome(winner, Reason.GOAL)
    return None


def _by_cards(table: Table, won: Reason, level: Reason) -> Outcome:
    best = (min if table.rules.goal is Goal.SHED else max)(map(table.count, table.playing))
    leaders = tuple(seat for seat in table.playing if table.count(seat) == best)
    return Outcome(leaders[0], won) if len(leaders) == 1 else Outcome(None, level, leaders)


def _repeats(table: Table) -> bool:
    """Brent's method: compare every position with one landmark, which moves up at each power of two.

    Suits are left out, since they decide nothing and can take far longer than the ranks to come round.
    """
    if table.rules.goal not in (Goal.ALL_CARDS, Goal.SHED):
        return False
    position = b"\0".join(table.stacks).translate(RANK)
    if position == table.landmark:
        return True
    if table.battles.bit_count() == 1:
        table.landmark = position
    return False
