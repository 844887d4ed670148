"""How much a perfect opponent gains from a Tactics bot, knowing how it mixes its picks."""

from collections.abc import Callable, Sequence
from statistics import fmean

from msgspec.structs import replace

from bot.games.engine.game import Game, Phase
from bot.games.engine.rules import Rules
from bot.games.engine.shuffle import secret_from
from bot.games.mechanics.tactics.battles import AUTOMATIC, pick, state_of, stop_waiting_for
from bot.games.start import deal

Mix = Callable[[Game, int], Sequence[float]]
"""How often a seat picks each of its cards."""


def best_reply_gain(rules: Rules, mix: Mix) -> float:
    """Seat 0's mean lead in points over a bot in seat 1, by trying every game. It takes seconds at five cards."""
    known: dict[tuple[object, ...], float] = {}

    def lead_at_the_end(game: Game) -> float:
        """Of a game whose newest prize might have been any of those left."""
        while game.phase is Phase.TIE:
            game = stop_waiting_for(game, game.waiting_for[0])
        state = state_of(game)
        lead = state.points[0] - state.points[1]
        if game.outcome:
            return lead
        turned = game.battles - 1
        carried, left = state.stake - state.prizes[turned], sorted(state.prizes[turned:])
        position = (game.stacks, carried, *left)
        if position not in known:
            orders = (state.prizes[:turned] + bytes(left[at:] + left[:at]) for at in range(len(left)))
            states = (replace(state, prizes=order, stake=carried + order[turned]) for order in orders)
            known[position] = fmean(best_pick(replace(game, tactics=other)) for other in states) - lead
        return lead + known[position]

    def best_pick(game: Game) -> float:
        shares = zip(game.stacks[1], mix(game, 1), strict=True)
        picked = [(share, pick(game, 1, card, AUTOMATIC)) for card, share in shares if share]
        return max(
            sum(share * lead_at_the_end(pick(after, 0, card, AUTOMATIC)) for share, after in picked)
            for card in game.stacks[0]
        )

    return lead_at_the_end(deal(rules, 2, secret_from(0)))
