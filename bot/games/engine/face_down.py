"""The face-down cards of a war: how many, what happens to a seat that has too few, and the underdog."""

from bot.cards import Rank
from bot.games.engine.battle import StoredPlay
from bot.games.engine.card_codes import RANK
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import RunOut

_RANK_COUNTS = {rank: min(rank, 10) for rank in range(Rank.ACE)} | {Rank.ACE: 11, Rank.JOKER: 11}


def lay_round(state: MutableGame) -> list[int]:
    """Lay each fighter's face-down cards. Returns the seats that are left with no card to turn."""
    run_out, rounds = state.rules.run_out, state.battle.rounds
    down = state.rules.face_down
    if down == "rank":
        down = _RANK_COUNTS[RANK[_showing(state, state.battle.tied[0])]] - 1
    if run_out is RunOut.SHORTEN:
        down = min([down, *(cards - 1 for cards in map(state.playable, state.fighters) if cards)])

    plays, short = [], []
    for seat in state.fighters:
        stack, laid = state.stacks[seat], down
        if len(stack) <= down:
            state.supply(seat, down + 1)
        if len(stack) <= down:
            if run_out is not RunOut.LAST_CARD:
                short.append(seat)
            elif stack:
                laid = len(stack) - 1
            else:
                plays.append(StoredPlay(seat, _showing(state, seat), stands=True, again=True))
                continue
        plays.append(StoredPlay(seat, 0, bytes(stack[:laid])))
        del stack[:laid]
    rounds.append(plays)
    return short


def underdog(state: MutableGame, winner: int) -> int | None:
    """The loser of a war between two, if it alone has laid the underdog rank face down."""
    plays = (play for plays in state.battle.rounds for play in plays)
    holders = {play.seat for play in plays for card in play.down if RANK[card] == state.rules.underdog}
    return holders.pop() if holders and winner not in holders else None


def _showing(state: MutableGame, seat: int) -> int:
    return next(play.up for play in state.battle.rounds[-1] if play.seat == seat)
