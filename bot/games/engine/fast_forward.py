"""The engine's inner loop: battles that only shuffle two cards under one of two stacks, when nobody is looking."""

from bot.games.engine.card_codes import UNSEEN
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Goal, Pickup

# Few runs are longer without a tie; the caller comes back for more.
_LONGEST_RUN = 64
# Any two cards, seen or not, as they go under a stack.
_PAIRS = [[bytes((first, second)) for second in range(UNSEEN)] * 2 for first in range(UNSEEN)] * 2


def fast_forward(state: MutableGame, most: int) -> None:
    """Play up to `most` battles exactly as the engine would, but keep no record of their cards.

    It stops short of any battle that needs more: a war, one that could end the game, or one that the history samples.
    """
    if len(state.playing) != 2 or state.won or state.rules.pickup is not Pickup.SHUFFLED:
        return
    stride = state.trace.stride
    most = min(most, _LONGEST_RUN, state.limit - state.battles - 1, stride - state.battles % stride - 1)
    if state.rules.target and state.rules.goal is Goal.BATTLES:
        most = min(most, state.rules.target - max(state.battles_won[seat] for seat in state.playing) - 1)
    us, them = state.playing
    ours, theirs, duels = state.stacks[us], state.stacks[them], state.ranking.duels
    we_hold, they_hold = len(ours), len(theirs)
    lead = best = worst = 0

    # The stacks grow under their iterators, so won cards come round; the played ones are cut off at the end.
    for our_card, their_card, coin in zip(ours, theirs, state.shuffler.peek(most)):  # noqa: B905
        verdict = duels[our_card][their_card]
        if verdict > 0:
            if lead == best:
                if lead + 1 == they_hold:
                    break
                best += 1
            winner = ours
        elif verdict:
            if lead == worst:
                if 1 - lead == we_hold:
                    break
                worst -= 1
            winner = theirs
        else:
            break
        lead += verdict
        # Shuffling two cards reads one byte, and swaps them if it is even.
        winner += _PAIRS[our_card][their_card] if coin & 1 else _PAIRS[their_card][our_card]

    we_won, they_won = (len(ours) - we_hold) // 2, (len(theirs) - they_hold) // 2
    played = we_won + they_won
    del ours[:played], theirs[:played]
    state.shuffler.skip(played)
    state.fast_forwarded += played
    state.step += played
    state.battles += played
    state.battles_won[us] += we_won
    state.battles_won[them] += they_won
    if we_hold + worst < state.lowest[us]:
        state.lowest[us] = we_hold + worst
    if they_hold - best < state.lowest[them]:
        state.lowest[them] = they_hold - best
