"""After each battle: who is out, what the records say, and whether the game is over."""

from bot.games.engine.card_codes import RANK
from bot.games.engine.game import Outcome, Reason
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Goal, Pickup


def close_battle(state: MutableGame) -> None:
    """Rest between battles, or end the game."""
    state.rest()
    anybody_empty = False
    for seat in state.playing:
        count = state.count(seat)
        if count < state.lowest[seat]:
            state.lowest[seat] = count
        if not count:
            anybody_empty = True
    if anybody_empty and state.rules.goal is not Goal.SHED:
        drop_the_empty(state, state.playing)
    if not state.battles % state.trace.stride:
        counts = [state.count(seat) if seat in state.playing else 0 for seat in range(len(state.stacks))]
        state.trace = state.trace.extended(counts)
    if outcome := judge(state):
        state.end(outcome)


def drop_the_empty(state: MutableGame, seats: list[int]) -> None:
    """Put those of `seats` that own no card out of the game."""
    for seat in [seat for seat in seats if not state.count(seat)]:
        state.playing.remove(seat)
        state.note_departure(seat)
        state.lowest[seat] = 0
        state.battle.dropped += (seat,)


def judge(state: MutableGame) -> Outcome | None:
    """The outcome, if the battle just finished has ended the game."""
    rules, battle = state.rules, state.battle
    if rules.goal is not Goal.ALL_CARDS and (outcome := _goal_reached(state)):
        return outcome
    if len(state.playing) == 1:
        ran_out = battle.ran_out and set(battle.dropped) <= set(battle.ran_out)
        return Outcome(state.playing[0], Reason.RAN_OUT if ran_out else Reason.ALL_CARDS)
    if state.battles >= state.limit and state.live:
        return _by_cards(state, Reason.BATTLE_LIMIT, Reason.BATTLE_LIMIT_DRAW)
    if state.battles >= state.limit or (rules.pickup is not Pickup.SHUFFLED and _repeats(state)):
        return Outcome(None, Reason.ENDLESS, tuple(state.playing))
    return None


def _goal_reached(state: MutableGame) -> Outcome | None:
    goal, winner = state.rules.goal, state.battle.winner
    if goal is Goal.ONE_PASS:
        if sum(bool(state.stacks[seat]) for seat in state.playing) < 2:
            return _by_cards(state, Reason.MOST_CARDS, Reason.EQUAL_CARDS)
    elif goal is Goal.SHED:
        if not all(map(state.count, state.playing)):
            return _by_cards(state, Reason.SHED, Reason.SHED_TOGETHER)
    elif winner is not None:
        scores = state.wars_won if goal is Goal.WARS else state.battles_won
        if scores[winner] >= state.rules.target:
            return Outcome(winner, Reason.GOAL)
    return None


def _by_cards(state: MutableGame, won: Reason, level: Reason) -> Outcome:
    best = (min if state.rules.goal is Goal.SHED else max)(map(state.count, state.playing))
    leaders = tuple(seat for seat in state.playing if state.count(seat) == best)
    return Outcome(leaders[0], won) if len(leaders) == 1 else Outcome(None, level, leaders)


def _repeats(state: MutableGame) -> bool:
    """Brent's method: compare every position with one landmark, which moves up at each power of two.

    Suits are left out, since they decide nothing and can take far longer than the ranks to come round.
    """
    if state.rules.goal not in (Goal.ALL_CARDS, Goal.SHED):
        return False
    position = b"\0".join(state.stacks).translate(RANK)
    if position == state.landmark:
        return True
    if state.battles.bit_count() == 1:
        state.landmark = position
    return False
