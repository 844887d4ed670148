"""Every transition of Tactics. The callers have checked that the move is legal.

    CHOICE --all have picked----> one highest: takes the stake --> next prize: CHOICE, or OVER after the last
                              +-> several:     TIE (unless the prize is discarded, or was the last)
    TIE    --all have declared--> next prize, added to the stake

A picked card stays in its hand until all are shown, so that nothing public depends on it.
"""

from msgspec.structs import replace

from bot.games.engine.game import Act, Game, Move, Outcome, Phase, Reason, TacticsState
from bot.games.engine.rules import Rules, TacticsRules, Ties
from bot.games.engine.shuffle import Shuffler

# A pick's `Move.act` is one of these plus the card's value. They are part of the verify code.
BY_HAND, AUTOMATIC = 64, 80


def rules_of(game: Game) -> TacticsRules:
    assert game.rules.tactics
    return game.rules.tactics


def state_of(game: Game) -> TacticsState:
    assert game.tactics
    return game.tactics


def highest(picks: bytes) -> tuple[int, ...]:
    """The seats that picked the highest card."""
    best = max(picks)
    return tuple(seat for seat, card in enumerate(picks) if card == best)


def deal(rules: Rules, seats: int, secret: bytes, cut: str) -> Game:
    """Shuffle the prizes, and turn the first."""
    assert rules.tactics
    cards, noughts = bytes(range(1, rules.tactics.cards + 1)), (0,) * seats
    prizes = bytearray(cards)
    Shuffler(secret, cut).shuffle(prizes)
    game = Game(
        rules=rules,
        secret=secret,
        cut=cut,
        playing=tuple(range(seats)),
        battles_won=noughts,
        wars_won=noughts,
        biggest_wars=noughts,
        lowest=(len(cards),) * seats,
        stacks=(cards,) * seats,
        tactics=TacticsState(bytes(prizes), noughts, bytes(seats)),
    )
    return _turn_prize(game)


def pick(game: Game, seat: int, card: int, how: int) -> Game:
    """Record a pick, made `BY_HAND` or `AUTOMATIC`, and show them all once all are in."""
    game = replace(_with_pick(game, seat, card), moves=(*game.moves, Move(game.step, seat, how + card)))
    return stop_waiting_for(game, seat)


def stop_waiting_for(game: Game, seat: int) -> Game:
    """Go on, if `seat` was the last to pick or declare."""
    if waiting_for := _without(game.waiting_for, seat):
        return replace(game, waiting_for=waiting_for)
    game = replace(game, step=game.step + 1)
    return _turn_prize(game) if game.phase is Phase.TIE else _show_picks(game)


def forfeit(game: Game, seat: int) -> Game:
    """Take out a seat, and any pick of its that has not been shown."""
    game = replace(
        _with_pick(game, seat, 0),
        playing=_without(game.playing, seat),
        fighters=_without(game.fighters, seat),
        forfeited=(*game.forfeited, seat),
        moves=(*game.moves, Move(game.step, seat, Act.FORFEIT)),
    )
    if len(game.playing) == 1:
        return _end(replace(game, step=game.step + 1), Outcome(game.playing[0], Reason.FORFEIT))
    return stop_waiting_for(game, seat)


def _turn_prize(game: Game) -> Game:
    state, playing = state_of(game), game.playing
    state = replace(state, stake=state.stake + state.prizes[game.battles])
    game = replace(
        game, battles=game.battles + 1, phase=Phase.CHOICE, fighters=playing, waiting_for=playing, tactics=state
    )
    if game.battles < len(state.prizes):
        return game
    last_cards = bytes(hand[0] if seat in playing else 0 for seat, hand in enumerate(game.stacks))
    return _show_picks(replace(game, tactics=replace(state, picks=last_cards)))


def _show_picks(game: Game) -> Game:
    state = state_of(game)
    picks, stake, leaders = state.picks, state.stake, highest(state.picks)
    at_war, is_last = stake > state.prizes[game.battles - 1], game.battles == len(state.prizes)
    hands = tuple(hand.replace(bytes([card]), b"") for hand, card in zip(game.stacks, picks, strict=True))
    state = replace(state, picks=bytes(game.seats), played=(*state.played, picks))
    game = replace(game, stacks=hands, tactics=state)
    if len(leaders) == 1:
        taker = leaders[0]
        state = replace(state, points=_added(state.points, taker, stake))
        game = replace(
            game, battles_won=_added(game.battles_won, taker, 1), wars_won=_added(game.wars_won, taker, at_war)
        )
    elif rules_of(game).ties is Ties.WAR and not is_last:
        return replace(game, phase=Phase.TIE, fighters=leaders, waiting_for=leaders, wars=game.wars + (not at_war))
    game = replace(game, tactics=replace(state, stake=0))
    return _end(game, _by_points(game)) if is_last else _turn_prize(game)


def _by_points(game: Game) -> Outcome:
    points = state_of(game).points
    best = max(points[seat] for seat in game.playing)
    leaders = tuple(seat for seat in game.playing if points[seat] == best)
    return Outcome(leaders[0], Reason.MOST_POINTS) if len(leaders) == 1 else Outcome(None, Reason.EQUAL_POINTS, leaders)


def _end(game: Game, outcome: Outcome) -> Game:
    state = replace(state_of(game), picks=bytes(game.seats), stake=0)
    return replace(game, phase=Phase.OVER, outcome=outcome, fighters=(), waiting_for=(), tactics=state)


def _with_pick(game: Game, seat: int, card: int) -> Game:
    state = state_of(game)
    picks = state.picks[:seat] + bytes([card]) + state.picks[seat + 1 :]
    return replace(game, tactics=replace(state, picks=picks))


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def _added(scores: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return (*scores[:seat], scores[seat] + amount, *scores[seat + 1 :])
