"""Every transition of a game, on a `Table`. Live games, replays, simulations, odds and proofs all run through here.

A game rests in one of three phases, and `advance` takes it from one rest to the next:

    BETWEEN --begin a battle--> look --> turn the cards --> one leader:  award the stake --> BETWEEN or OVER
    TIE     --lay a round-----> look                    +-> several:     TIE
    CHOICE  --resolve steals--> look

Only Steal War looks before it turns; it rests in CHOICE when somebody could steal.
"""

from bot.games import stakes, stealing
from bot.games.battle import Fight, Lay
from bot.games.codes import RANK, SEEN
from bot.games.endings import close_battle, drop_the_empty, judge
from bot.games.game import Outcome, Phase, Reason
from bot.games.rules import Fighters, Goal, RunOut
from bot.games.skirmish import skirmish
from bot.games.table import Table
from bot.games.wars import lay_round, underdog


def advance(table: Table, *, skip: int = 0) -> None:
    """Take one step, with everybody who is waited for on autopilot. First, pass over up to `skip` plain battles."""
    table.step += 1
    if table.phase is Phase.BETWEEN:
        _begin_battle(table, skip)
    elif table.phase is Phase.TIE:
        _fight_round(table)
    else:
        _look(table, stealing.resolve(table))


def finish(table: Table) -> Outcome:
    """Play to the end on autopilot."""
    while not table.outcome:
        advance(table, skip=table.limit)
    return table.outcome


def withdraw(table: Table, seat: int) -> None:
    """Take out a seat that forfeits, and carry on with whatever it was holding up."""
    table.forfeited += (seat,)
    table.landmark = b""
    for seats in (table.playing, table.fighters, table.waiting_for, table.looking):
        if seat in seats:
            seats.remove(seat)
    if table.phase is Phase.CHOICE:
        table.waiting_for = stealing.able(table, table.waiting_for)

    if len(table.playing) == 1:
        table.step += 1
        table.end(Outcome(table.playing[0], Reason.FORFEIT))
    elif table.phase is Phase.BETWEEN:
        if table.rules.goal is Goal.ONE_PASS and (outcome := judge(table)):
            table.step += 1
            table.end(outcome)
    elif len(table.fighters) == 1:
        table.step += 1
        _award(table, table.fighters[0])
    elif not table.waiting_for:
        advance(table)


def _begin_battle(table: Table, skip: int) -> None:
    if table.fight.tied and table.fight.winner is not None:
        table.past_war = table.fight
    if skip:
        skirmish(table, skip)
    table.battles += 1
    if table.won and not table.rules.steal:  # In one pass, a seat can own cards and have none to play.
        table.fighters = [seat for seat in table.playing if table.stacks[seat]]
    else:
        table.fighters = table.playing.copy()
    table.fight = Fight(table.battles, [list(map(Lay, table.fighters))])
    _look(table, table.fighters)


def _fight_round(table: Table) -> None:
    short = lay_round(table)
    if short:
        table.fight.ran_out += tuple(short)
        if table.rules.run_out is RunOut.DRAW:
            table.end(Outcome(None, Reason.RAN_OUT_DRAW, tuple(table.playing)))
            return
        table.fighters = [seat for seat in table.fighters if seat not in short]
    if len(table.fighters) > 1:
        _look(table, table.fighters)
    elif table.fighters:
        _turn(table)
    else:
        _settle_by_stamina(table)


def _settle_by_stamina(table: Table) -> None:
    """Nobody could finish the round, so whoever ran out last wins."""
    laid = {lay.seat: len(lay.down) for lay in table.fight.rounds[-1]}
    longest = [seat for seat, cards in laid.items() if cards == max(laid.values())]
    table.fight.ran_out = tuple(seat for seat in table.fight.ran_out if [seat] != longest)
    if len(longest) == 1:
        _award(table, longest[0])
    else:
        _stalemate(table, longest, Reason.RAN_OUT_TOGETHER)


def _look(table: Table, seats: list[int]) -> None:
    if table.rules.steal and stealing.look(table, seats):
        table.phase = Phase.CHOICE
    else:
        _turn(table)


def _turn(table: Table) -> None:
    rules, fight = table.rules, table.fight
    showing = {}
    for lay in fight.rounds[-1]:
        if lay.seat in table.fighters:
            if not lay.again:
                stack = table.stacks[lay.seat]
                lay.up = SEEN[stack.pop(0)]
                if not stack and fight.tied:
                    lay.stands = rules.run_out is RunOut.LAST_CARD and not table.playable(lay.seat)
            showing[lay.seat] = lay.up

    if rules.auto_war and not fight.tied:
        forcing = [seat for seat, card in showing.items() if RANK[card] == rules.auto_war]
        if forcing:
            fight.forced = True
            _call_war(table, forcing)
            return
    leaders = table.ranking.leaders(showing)
    if len(leaders) > 1:
        if len(leaders) < len(showing) and rules.fighters is Fighters.TIED:
            table.fighters = leaders
        _call_war(table, leaders)
        if not any(map(table.playable, leaders)) and rules.run_out is RunOut.LAST_CARD:
            _stalemate(table, leaders, Reason.LAST_CARDS_TIED)
    elif rules.underdog and len(showing) == 2 and (upset := underdog(table, leaders[0])) is not None:
        fight.underdog = True
        _award(table, upset)
    else:
        _award(table, leaders[0])


def _call_war(table: Table, tied: list[int]) -> None:
    if not table.fight.tied:
        table.wars += 1
    table.fight.tied = tuple(tied)
    table.phase, table.waiting_for = Phase.TIE, table.fighters.copy()
    # Under goal=shed the game ends when a seat goes out, and that must wait for the war.
    if len(table.fighters) < len(table.playing) and table.rules.goal is not Goal.SHED:
        drop_the_empty(table, [seat for seat in table.playing if seat not in table.fighters])


def _award(table: Table, winner: int) -> None:
    fight = table.fight
    fight.winner, fight.taken = winner, stakes.give(table, winner)
    table.battles_won[winner] += 1
    if fight.tied:
        table.past_war = None
        table.wars_won[winner] += 1
        if fight.taken > table.biggest_wars[winner]:
            table.biggest_wars[winner] = fight.taken
    close_battle(table)


def _stalemate(table: Table, level: list[int], reason: Reason) -> None:
    """The `level` seats have no cards left to settle the war with."""
    if table.rules.goal is Goal.ONE_PASS:
        stakes.take_back(table)
    elif any(map(table.count, table.playing)):
        stakes.deal_round(table, level)
    else:
        drop_the_empty(table, [seat for seat in table.playing if seat not in level])
        table.end(Outcome(None, reason, tuple(level)))
        return
    table.fight.returned = True
    close_battle(table)
