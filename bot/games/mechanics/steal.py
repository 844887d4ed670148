"""Steal War. A card in hand stays on top of its stack until it steals or is turned."""

from collections.abc import Iterable

from bot.games.engine.battle import StoredSteal
from bot.games.engine.card_codes import RANK, SEEN
from bot.games.engine.game import TopChoice
from bot.games.engine.mutable_game import MutableGame


def look(state: MutableGame, seats: Iterable[int]) -> bool:
    """Have `seats` look at their next card. Returns whether any of them has a choice to make."""
    state.looking = [seat for seat in seats if state.playable(seat)]
    for seat in state.looking:
        state.supply(seat, 1)
    state.waiting_for = able(state, state.looking)
    return bool(state.waiting_for)


def able(state: MutableGame, seats: Iterable[int]) -> list[int]:
    """Those of `seats` whose card in hand matches a pile."""
    return [seat for seat in seats if target(state, seat) is not None]


def target(state: MutableGame, thief: int) -> int | None:
    """The owner of the biggest pile that the thief's card matches.

    A protected pile counts: leaving it out would tell the thief what its owner holds.
    """
    rank = RANK[state.stacks[thief][0]]
    owners = [seat for seat in state.playing if seat != thief and (pile := state.won[seat]) and RANK[pile[-1]] == rank]
    if not owners or state.count(thief) == 1:
        return None
    this_round = len(state.battle.rounds) - 1
    robbed = {theft.victim for theft in state.battle.steals if (theft.round, theft.thief) == (this_round, thief)}
    owners = [seat for seat in _after(state, thief, owners) if seat not in robbed]
    return max(owners, key=lambda seat: len(state.won[seat]), default=None)


def resolve(state: MutableGame) -> list[int]:
    """Carry out, all at once, the steals of every seat that has not passed. Returns the thieves, who look again."""
    battle = state.battle
    wanted = {thief: victim for thief in state.looking if (victim := target(state, thief)) is not None}
    thefts = []
    for thief, victim in wanted.items():
        theft = StoredSteal(len(battle.rounds) - 1, thief, victim, len(state.won[victim]), SEEN[state.stacks[thief][0]])
        first = _after(state, victim, [rival for rival in wanted if wanted[rival] == victim])[0]
        if thief == first and not _protected(state, victim):
            thefts.append(theft)
        else:
            battle.foiled += (theft,)
    loot = [state.take_pile(theft.victim) for theft in thefts]
    for theft, pile in zip(thefts, loot, strict=True):
        del state.stacks[theft.thief][0]
        state.won[theft.thief] = state.take_pile(theft.thief) + pile + bytes([theft.card])
    battle.steals += tuple(thefts)
    return [theft.thief for theft in thefts]


def put_on_top(state: MutableGame, choice: TopChoice | int) -> None:
    """Rearrange the cards just won: in order of their codes, but for the chosen one, which goes on top."""
    if not state.fresh:
        return
    seat, count = state.fresh
    pile = state.won[seat]
    cards = sorted(pile[-count:])
    top = _pick(state, cards, choice) if isinstance(choice, TopChoice) else choice
    cards.remove(top)
    pile[-count:] = [*cards, top]


def _pick(state: MutableGame, cards: list[int], choice: TopChoice) -> int:
    if choice is TopChoice.SAFEST:
        # A card that lies in a pile is one that nobody is about to draw.
        face_up = b"".join(state.won).translate(RANK)
        return max(cards, key=lambda card: face_up.count(RANK[card]))
    return (max if choice is TopChoice.HIGHEST else min)(cards, key=state.ranking.height.__getitem__)


def _protected(state: MutableGame, owner: int) -> bool:
    return owner in state.fighters and RANK[state.stacks[owner][0]] == RANK[state.won[owner][-1]]


def _after(state: MutableGame, seat: int, others: list[int]) -> list[int]:
    """`others` in seat order, starting after `seat`."""
    return sorted(others, key=lambda other: (other - seat) % len(state.stacks))
