"""Every transition of War. Live games, replays, simulations, odds and verify codes all run through here.

A game rests in one of three phases, and `advance` takes it from one rest to the next:

    BETWEEN --begin a battle--> offer choices --> turn the cards --> one leader: award the stake --> BETWEEN or OVER
    TIE     --lay a round-----> offer choices                    +-> several:    TIE
    CHOICE  --resolve them----> offer choices

Plain War has no choices to offer. Steal War rests in CHOICE when somebody could steal.
"""

from bot.games.engine import stakes
from bot.games.engine.battle import StoredBattle, StoredPlay
from bot.games.engine.card_codes import RANK, SEEN
from bot.games.engine.endings import close_battle, drop_the_empty, judge
from bot.games.engine.face_down import lay_round, underdog
from bot.games.engine.fast_forward import fast_forward
from bot.games.engine.game import Outcome, Phase, Reason
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Fighters, Goal, RunOut


def advance(state: MutableGame, *, skip: int = 0) -> None:
    """Take one step, with everybody who is waited for on autopilot. First, pass over up to `skip` plain battles."""
    state.step += 1
    if state.phase is Phase.BETWEEN:
        _begin_battle(state, skip)
    elif state.phase is Phase.TIE:
        _fight_round(state)
    else:
        _offer_or_turn(state, state.resolve_choices())


def finish(state: MutableGame) -> Outcome:
    """Play to the end on autopilot."""
    while not state.outcome:
        advance(state, skip=state.limit)
    return state.outcome


def withdraw(state: MutableGame, seat: int) -> None:
    """Take out a seat that forfeits, and carry on with whatever it was holding up."""
    state.forfeited += (seat,)
    state.landmark = b""
    state.remove(seat)
    state.note_departure(seat)

    if len(state.playing) == 1:
        state.step += 1
        state.end(Outcome(state.playing[0], Reason.FORFEIT))
    elif state.phase is Phase.BETWEEN:
        if state.rules.goal is Goal.ONE_PASS and (outcome := judge(state)):
            state.step += 1
            state.end(outcome)
    elif len(state.fighters) == 1:
        state.step += 1
        _award(state, state.fighters[0])
    elif not state.waiting_for:
        advance(state)


def _begin_battle(state: MutableGame, skip: int) -> None:
    if state.battle.tied and state.battle.winner is not None:
        state.past_war = state.battle
    if skip:
        fast_forward(state, skip)
    state.battles += 1
    if state.won:  # In one pass, a seat can own cards and have none to play.
        state.fighters = [seat for seat in state.playing if state.playable(seat)]
    else:
        state.fighters = state.playing.copy()
    state.battle = StoredBattle(state.battles, [list(map(StoredPlay, state.fighters))])
    _offer_or_turn(state, state.fighters)


def _fight_round(state: MutableGame) -> None:
    short = lay_round(state)
    if short:
        state.battle.ran_out += tuple(short)
        if state.rules.run_out is RunOut.DRAW:
            state.end(Outcome(None, Reason.RAN_OUT_DRAW, tuple(state.playing)))
            return
        state.fighters = [seat for seat in state.fighters if seat not in short]
    if len(state.fighters) > 1:
        _offer_or_turn(state, state.fighters)
    elif state.fighters:
        _turn(state)
    else:
        _settle_by_stamina(state)


def _settle_by_stamina(state: MutableGame) -> None:
    """Nobody could finish the round, so whoever ran out last wins."""
    laid = {play.seat: len(play.down) for play in state.battle.rounds[-1]}
    longest = [seat for seat, cards in laid.items() if cards == max(laid.values())]
    state.battle.ran_out = tuple(seat for seat in state.battle.ran_out if [seat] != longest)
    if len(longest) == 1:
        _award(state, longest[0])
    else:
        _stalemate(state, longest, Reason.RAN_OUT_TOGETHER)


def _offer_or_turn(state: MutableGame, seats: list[int]) -> None:
    if state.offer_choices(seats):
        state.phase = Phase.CHOICE
    else:
        _turn(state)


def _turn(state: MutableGame) -> None:
    rules, battle = state.rules, state.battle
    showing = {}
    for play in battle.rounds[-1]:
        if play.seat in state.fighters:
            if not play.again:
                stack = state.stacks[play.seat]
                play.up = SEEN[stack.pop(0)]
                if not stack and battle.tied:
                    play.stands = rules.run_out is RunOut.LAST_CARD and not state.playable(play.seat)
            showing[play.seat] = play.up

    if rules.auto_war and not battle.tied:
        forcing = [seat for seat, card in showing.items() if RANK[card] == rules.auto_war]
        if forcing:
            battle.forced = True
            _call_war(state, forcing)
            return
    leaders = state.ranking.leaders(showing)
    if len(leaders) > 1:
        if len(leaders) < len(showing) and rules.fighters is Fighters.TIED:
            state.fighters = leaders
        _call_war(state, leaders)
        if not any(map(state.playable, leaders)) and rules.run_out is RunOut.LAST_CARD:
            _stalemate(state, leaders, Reason.LAST_CARDS_TIED)
    elif rules.underdog and len(showing) == 2 and (upset := underdog(state, leaders[0])) is not None:
        battle.underdog = True
        _award(state, upset)
    else:
        _award(state, leaders[0])


def _call_war(state: MutableGame, tied: list[int]) -> None:
    if not state.battle.tied:
        state.wars += 1
    state.battle.tied = tuple(tied)
    state.phase, state.waiting_for = Phase.TIE, state.fighters.copy()
    # Under goal=shed the game ends when a seat goes out, and that must wait for the war.
    if len(state.fighters) < len(state.playing) and state.rules.goal is not Goal.SHED:
        drop_the_empty(state, [seat for seat in state.playing if seat not in state.fighters])


def _award(state: MutableGame, winner: int) -> None:
    battle = state.battle
    battle.winner, battle.taken = winner, stakes.give(state, winner)
    state.battles_won[winner] += 1
    if battle.tied:
        state.past_war = None
        state.wars_won[winner] += 1
        if battle.taken > state.biggest_wars[winner]:
            state.biggest_wars[winner] = battle.taken
    close_battle(state)


def _stalemate(state: MutableGame, level: list[int], reason: Reason) -> None:
    """The `level` seats have no cards left to settle the war with."""
    if state.rules.goal is Goal.ONE_PASS:
        stakes.take_back(state)
    elif any(map(state.count, state.playing)):
        stakes.deal_round(state, level)
    else:
        drop_the_empty(state, [seat for seat in state.playing if seat not in level])
        state.end(Outcome(None, reason, tuple(level)))
        return
    state.battle.returned = True
    close_battle(state)
