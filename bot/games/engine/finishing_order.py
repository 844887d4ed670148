"""Who came where."""

from bot.games.engine.game import Game
from bot.games.engine.rules import Goal


def places(game: Game) -> dict[int, int]:
    """Each seat's place in a finished game, from 1 and best first. Seats that nothing parts share a place."""
    merits = {seat: _merit(game, seat) for seat in range(game.seats)}
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    return {seat: 1 + sum(merit > merits[seat] for merit in merits.values()) for seat in order}


def _merit(game: Game, seat: int) -> tuple[int, ...]:
    """The winners; then those still in, by score and cards; then the others, by how long they lasted."""
    assert game.outcome
    if seat == game.outcome.winner or seat in game.outcome.drawn:
        return (2,)
    if seat in game.playing:
        cards = -game.counts[seat] if game.rules.goal is Goal.SHED else game.counts[seat]
        return 1, game.scores[seat] if game.scores else 0, cards
    forfeit = game.forfeited.index(seat) if seat in game.forfeited else -1
    return 0, dict(game.departures).get(seat, 0), forfeit
