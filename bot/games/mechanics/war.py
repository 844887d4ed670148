"""War with stacks and no choices: the engine, behind the interface."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from bot.cards import Card
from bot.games.engine.battles_and_wars import advance, finish, withdraw
from bot.games.engine.dealing import arrange_stacks, deal_stacks
from bot.games.engine.game import Act, Game, Move, Phase
from bot.games.engine.history import UNTRACED
from bot.games.engine.knowledge import PublicKnowledge
from bot.games.engine.legality import require_playing
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Level, Rules
from bot.games.errors import IllegalMove, TooLong
from bot.games.mechanics.interface import Mechanic, Trial

_REDEAL_EFFORT = 80


class War(Mechanic):
    """Plain War, and the base of any mechanic that keeps its stacks and battles."""

    name = "war"
    _mutable: type[MutableGame] = MutableGame
    _step_effort = 12

    def plays(self, rules: Rules) -> bool:
        return True

    def deal(self, rules: Rules, seats: int, secret: bytes, cut: str) -> Game:
        return deal_stacks(rules, seats, secret, cut)

    def arrange(self, rules: Rules, hands: Sequence[Iterable[Card]], secret: bytes) -> Game:
        return arrange_stacks(rules, hands, secret)

    def flip(self, game: Game) -> Game:
        state = self._mutable(game)
        advance(state)
        return state.game()

    def to_next_war(self, game: Game, autopilots: Collection[int], at_most: int | None) -> Game:
        def stops(state: MutableGame) -> bool:
            if state.phase is Phase.CHOICE:
                state.waiting_for = [seat for seat in state.waiting_for if seat not in autopilots]
            return bool(state.waiting_for)

        return self._play_until(game, stops, at_most)

    def declare(self, game: Game, seat: int) -> Game:
        return self._stop_waiting_for(self._mutable(game), seat)

    def forfeit(self, game: Game, seat: int) -> Game:
        state = self._mutable(game)
        state.moves += (Move(game.step, seat, Act.FORFEIT),)
        withdraw(state, seat)
        return state.game()

    def play_out(self, game: Game, bots: Collection[int], at_most: int | None) -> Game:
        return self._play_until(game, lambda _: False, at_most)

    def replay(self, game: Game, moves: Iterable[Move]) -> Game:
        for move in moves:
            state = self._mutable(game)
            while state.step < move.step and not state.outcome:
                advance(state, skip=move.step - state.step - 1)
            if state.step != move.step:
                raise IllegalMove("The game never rested at that step.")
            game = self._repeat(state.game(), move)
        state = self._mutable(game)
        finish(state)
        return state.game()

    def imagine(self, game: Game, seed: int) -> Iterator[tuple[Game, int]]:
        knowledge = PublicKnowledge(game, seed)
        while True:
            yield knowledge.redeal(), _REDEAL_EFFORT

    def trial(self, game: Game, levels: Sequence[Level] = ()) -> Trial:
        state = self._mutable(game)
        state.trace = UNTRACED
        outcome = finish(state)
        full_steps = state.step - game.step - state.fast_forwarded
        effort = 60 + state.fast_forwarded * 2 // 3 + full_steps * (self._step_effort + 2 * len(game.playing))
        return Trial(outcome, state.battles, state.wars, effort)

    def _repeat(self, game: Game, move: Move) -> Game:
        if move.act != Act.FORFEIT:
            raise IllegalMove("This game has no such move.")
        require_playing(game, move.seat)
        return self.forfeit(game, move.seat)

    def _stop_waiting_for(self, state: MutableGame, seat: int) -> Game:
        state.waiting_for.remove(seat)
        if not state.waiting_for:
            advance(state)
        return state.game()

    def _play_until(self, game: Game, stops: Callable[[MutableGame], bool], at_most: int | None) -> Game:
        state = self._mutable(game)
        last = state.limit if at_most is None else game.battles + at_most
        while True:
            if state.phase is Phase.BETWEEN and state.battles >= last:
                raise TooLong(f"This takes more than {at_most} battles.")
            advance(state, skip=last - state.battles - 1)
            if state.outcome or stops(state):
                return state.game()
