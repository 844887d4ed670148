"""The moves. Each takes a `Game` and returns a new one, or raises IllegalMove."""

from collections.abc import Callable, Collection

from bot.cards import Card
from bot.games.engine.battles_and_wars import advance, withdraw
from bot.games.engine.card_codes import card_of, code_of
from bot.games.engine.game import Act, Game, Move, Offer, Phase, TopChoice
from bot.games.engine.mutable_game import MutableGame
from bot.games.errors import IllegalMove, TooLong
from bot.games.mechanics import steal as stealing

_NOT_NOW = {
    Phase.BETWEEN: "Nothing is tied and nobody has a choice: the next move is a flip.",
    Phase.TIE: "There is a war to declare first.",
    Phase.CHOICE: "Somebody has a choice to make first.",
    Phase.OVER: "The game is over.",
}


def flip(game: Game) -> Game:
    """Play one battle, as far as a tie or a choice."""
    _require_phase(game, Phase.BETWEEN)
    state = MutableGame(game)
    advance(state)
    return state.game()


def to_next_war(game: Game, *, at_most: int | None = None, autopilot: Collection[int] = ()) -> Game:
    """Play on to the next tie, the end, or a Steal War choice of a seat that is not in `autopilot`.

    Raises TooLong rather than begin more than `at_most` battles.
    """
    _require_phase(game, Phase.BETWEEN)

    def stops(state: MutableGame) -> bool:
        if state.phase is Phase.CHOICE:
            state.waiting_for = [seat for seat in state.waiting_for if seat not in autopilot]
        return bool(state.waiting_for)

    return _play_until(game, stops, at_most)


def play_out(game: Game, *, at_most: int | None = None) -> Game:
    """Play to the end with everybody on autopilot. Raises TooLong rather than begin more than `at_most` battles."""
    _require_phase(game, Phase.BETWEEN, Phase.TIE, Phase.CHOICE)
    return _play_until(game, lambda _: False, at_most)


def declare(game: Game, seat: int) -> Game:
    """Record that `seat` declares war, and fight the round once every fighter has."""
    _require_phase(game, Phase.TIE)
    return _answer(game, seat)


def choose(game: Game, seat: int, steal: bool) -> Game:
    """Steal with the card in hand, or play it. The choices take effect, and the step advances, once all are made."""
    _require_phase(game, Phase.CHOICE)
    return _answer(game, seat, passes=not steal)


def autoplay(game: Game, seat: int) -> Game:
    """Make a waiting seat's declaration or choice as the autopilot would: it always steals."""
    _require_phase(game, Phase.TIE, Phase.CHOICE)
    return _answer(game, seat)


def forfeit(game: Game, seat: int) -> Game:
    """Take `seat` out of the game. The others play on, if there are two or more."""
    _require_playing(game, seat)
    state = MutableGame(game)
    state.moves += (Move(game.step, seat, Act.FORFEIT),)
    withdraw(state, seat)
    return state.game()


def offer(game: Game, seat: int) -> Offer | None:
    """What `seat` alone may see during a choice; None if it has no card in hand."""
    if game.phase is not Phase.CHOICE or seat not in game.fighters or not game.stacks[seat]:
        return None
    victim = stealing.target(MutableGame(game), seat) if seat in game.waiting_for else None
    return Offer(card_of(game.stacks[seat][0]), victim)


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
    _require_playing(game, seat)
    standing_choice(game, seat)
    options, state = top_options(game, seat), MutableGame(game)
    if isinstance(choice, Card):
        if choice not in options:
            raise IllegalMove("That is not one of the cards that can go on top now.")
        act, kept = code_of(choice), max(Act)
        stealing.put_on_top(state, act)
    else:
        state.standing[seat] = choice = TopChoice(choice)
        act, kept = Act[choice.name], Act.PASS
        if options:
            stealing.put_on_top(state, choice)
    # Drop the moves that this one overrides, so that no amount of dithering makes the game grow.
    earlier = (move for move in game.moves if (move.step, move.seat) != (game.step, seat) or move.act <= kept)
    state.moves = (*earlier, Move(game.step, seat, act))
    return state.game()


def _play_until(game: Game, stops: Callable[[MutableGame], bool], at_most: int | None) -> Game:
    state = MutableGame(game)
    last = state.limit if at_most is None else game.battles + at_most
    while True:
        if state.phase is Phase.BETWEEN and state.battles >= last:
            raise TooLong(f"This takes more than {at_most} battles.")
        advance(state, skip=last - state.battles - 1)
        if state.outcome or stops(state):
            return state.game()


def _answer(game: Game, seat: int, *, passes: bool = False) -> Game:
    if seat not in game.waiting_for:
        raise IllegalMove("The game is not waiting for that seat.")
    state = MutableGame(game)
    state.waiting_for.remove(seat)
    if passes:
        state.looking.remove(seat)
        state.moves += (Move(game.step, seat, Act.PASS),)
    if not state.waiting_for:
        advance(state)
    return state.game()


def _require_phase(game: Game, *phases: Phase) -> None:
    if game.phase not in phases:
        raise IllegalMove(_NOT_NOW[game.phase])


def _require_playing(game: Game, seat: int) -> None:
    _require_phase(game, Phase.BETWEEN, Phase.TIE, Phase.CHOICE)
    if seat not in game.playing:
        raise IllegalMove("That seat is not in the game.")
