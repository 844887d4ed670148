"""Steal War behind the interface: a choice to steal or play, and a side choice of top card."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.cards import Card
from bot.games.engine.card_codes import card_of
from bot.games.engine.game import Act, Game, Move, Offer, Phase, Pile, Stealing, TopChoice
from bot.games.engine.legality import require_waited_for
from bot.games.engine.rules import Goal, Pickup, Rules
from bot.games.errors import IllegalMove, Problem, RulesError
from bot.games.mechanics.steal.piles import GameWithPiles
from bot.games.mechanics.steal.top_card import set_top, top_options
from bot.games.mechanics.war import War

STEAL, PLAY = "steal", "play"
_TRIES_FOR_A_CHOICE = 50


class StealWar(War):
    """War with face-up piles."""

    name = "steal"
    most_seats = 4
    hides_who_chooses = True
    timer_starts_at_pause = True
    standing_choices = tuple(choice.value for choice in TopChoice)
    _mutable = GameWithPiles
    _step_effort = 32

    def choices(self, game: Game, seat: int) -> tuple[str, ...]:
        return (STEAL, PLAY) if game.phase is Phase.CHOICE and seat in game.waiting_for else ()

    def choose(self, game: Game, seat: int, choice: str) -> Game:
        require_waited_for(game, seat, Phase.CHOICE)
        if choice not in (STEAL, PLAY):
            raise IllegalMove("A card can only steal or be played.")
        state = GameWithPiles(game)
        if choice == PLAY:
            state.looking.remove(seat)
            state.moves += (Move(game.step, seat, Act.PASS),)
        return self._stop_waiting_for(state, seat)

    def side_choices(self, game: Game, seat: int) -> tuple[str, ...]:
        """The standing choices, then the rank of each card just won, highest first."""
        return tuple(_tops(game, seat)) if seat in game.playing and not game.outcome else ()

    def side_choose(self, game: Game, seat: int, choice: str) -> Game:
        if not (top := _tops(game, seat).get(choice)):
            raise IllegalMove("That is not one of the cards that can go on top now.")
        return set_top(game, seat, top)

    def autopilot_choice(self, game: Game, seat: int) -> str:
        return STEAL

    def public_view(self, game: Game) -> tuple[Pile, ...]:
        return game.piles

    def private_view(self, game: Game, seat: int) -> Offer | None:
        if game.phase is not Phase.CHOICE or seat not in game.fighters or not game.stacks[seat]:
            return None
        victim = GameWithPiles(game).victim_of(seat) if seat in game.waiting_for else None
        return Offer(card_of(game.stacks[seat][0]), victim)

    def plays(self, rules: Rules) -> bool:
        return rules.steal

    def check(self, rules: Rules) -> None:
        if rules.goal in (Goal.ONE_PASS, Goal.SHED):
            text = f"Steal War can't go with goal={rules.goal}: its piles are there to be won and played again."
            raise RulesError(text, Problem.STEAL_WITH_GOAL, goal=rules.goal.value)
        if rules.pickup is not Pickup.SHUFFLED:
            text = "Steal War takes no pickup rule: won cards go on a face-up pile."
            raise RulesError(text, Problem.STEAL_WITH_PICKUP)

    def deal(self, rules: Rules, seats: int, secret: bytes, cut: str) -> Game:
        return _with_piles(super().deal(rules, seats, secret, cut))

    def arrange(self, rules: Rules, hands: Sequence[Iterable[Card]], secret: bytes) -> Game:
        return _with_piles(super().arrange(rules, hands, secret))

    def imagine(self, game: Game, seed: int) -> Iterator[tuple[Game, int]]:
        assert game.stealing
        # The pause is public: somebody can steal. Who, and what they have answered, is not.
        passed = (move.seat for move in game.moves if (move.step, move.act) == (game.step, Act.PASS))
        looking = tuple(sorted(seat for seat in (*game.stealing.looking, *passed) if seat in game.playing))
        public = replace(game, stealing=Stealing((TopChoice.SAFEST,) * game.seats, game.stealing.fresh, looking))
        tries = 0
        for imagined, effort in super().imagine(public, seed):
            tries += 1
            fits = game.phase is not Phase.CHOICE or GameWithPiles(imagined).able_to_steal(looking)
            if fits or tries == _TRIES_FOR_A_CHOICE:
                yield imagined, effort * tries
                tries = 0

    def _repeat(self, game: Game, move: Move) -> Game:
        if move.act == Act.FORFEIT:
            return super()._repeat(game, move)
        if move.act == Act.PASS:
            return self.choose(game, move.seat, PLAY)
        return set_top(game, move.seat, TopChoice[Act(move.act).name] if move.act <= max(Act) else card_of(move.act))


def choose(game: Game, seat: int, steal: bool) -> Game:
    """Steal with the card in hand, or play it. The choices take effect, and the step advances, once all are made."""
    require_waited_for(game, seat, Phase.CHOICE)
    if not game.stealing:
        raise IllegalMove("Only Steal War has a steal to choose.")
    return StealWar().choose(game, seat, STEAL if steal else PLAY)


def offer(game: Game, seat: int) -> Offer | None:
    """What `seat` alone may see during a choice in Steal War; None if it has no card in hand."""
    return StealWar().private_view(game, seat) if game.stealing else None


def _with_piles(game: Game) -> Game:
    return replace(game, won=(b"",) * game.seats, stealing=Stealing((TopChoice.SAFEST,) * game.seats))


def _tops(game: Game, seat: int) -> dict[str, TopChoice | Card]:
    """The side choices by their words. Only rank matters to a thief, so one card of each will do."""
    tops: dict[str, TopChoice | Card] = {choice.value: choice for choice in TopChoice}
    for card in top_options(game, seat):
        tops.setdefault(card.rank.symbol, card)
    return tops
