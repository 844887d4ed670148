"""Which of the cards just won lies on top of a pile."""

from bot.cards import Card
from bot.games.engine.card_codes import card_of, code_of
from bot.games.engine.game import Act, Game, Move, Phase, TopChoice
from bot.games.engine.legality import require_playing
from bot.games.errors import IllegalMove
from bot.games.mechanics.steal.piles import GameWithPiles


def standing_choice(game: Game, seat: int) -> TopChoice:
    """Which of the cards it wins `seat` puts on top of its pile."""
    if not game.stealing:
        raise IllegalMove("Only Steal War has a top card to choose.")
    return game.stealing.standing[seat]


def top_options(game: Game, seat: int) -> tuple[Card, ...]:
    """The cards just won that `seat` may now put on top of its pile, highest first.

    There are none during a choice, when a new top card would dodge a steal that the pause has given away.
    """
    fresh = game.stealing and game.stealing.fresh
    if not fresh or fresh[0] != seat or seat not in game.playing or game.phase is Phase.CHOICE:
        return ()
    return tuple(map(card_of, sorted(set(game.won[seat][-fresh[1] :]), reverse=True)))


def set_top(game: Game, seat: int, choice: TopChoice | Card) -> Game:
    """Put one of `top_options` on top of the pile, or make a standing choice, which applies to them too."""
    require_playing(game, seat)
    standing_choice(game, seat)
    options, state = top_options(game, seat), GameWithPiles(game)
    if isinstance(choice, Card):
        if choice not in options:
            raise IllegalMove("That is not one of the cards that can go on top now.")
        act, kept = code_of(choice), max(Act)
        state.put_on_top(act)
    else:
        state.standing[seat] = choice = TopChoice(choice)
        act, kept = Act[choice.name], Act.PASS
        if options:
            state.put_on_top(choice)
    # Drop the moves that this one overrides, so that no amount of dithering makes the game grow.
    earlier = (move for move in game.moves if (move.step, move.seat) != (game.step, seat) or move.act <= kept)
    state.moves = (*earlier, Move(game.step, seat, act))
    return state.game()
