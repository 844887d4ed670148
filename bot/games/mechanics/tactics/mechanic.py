"""Tactics behind the interface. A choice is a card's rank: "A", "2" to "10", "J", "Q" or "K"."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from bot.cards import Card
from bot.games.engine.game import Act, Game, Move, Phase
from bot.games.engine.legality import require_playing, require_waited_for
from bot.games.engine.rules import TACTICS_CARDS, Level, Rules, TacticsRules
from bot.games.engine.shuffle import Shuffler, secret_from
from bot.games.errors import IllegalMove, Problem, RulesError, TooLong
from bot.games.mechanics.interface import Mechanic, Trial
from bot.games.mechanics.tactics import battles
from bot.games.mechanics.tactics.battles import AUTOMATIC, BY_HAND, rules_of, state_of
from bot.games.mechanics.tactics.bots import pick_by
from bot.games.mechanics.tactics.view import TacticsView, card_for, rank_of, view_of

_AUTOPILOT = Level.EASY  # so that it is never better than thinking
_PICK_EFFORT = 25
_REDEAL_EFFORT = 20


class Tactics(Mechanic):
    """Everybody picks a card in secret for each prize."""

    name = "tactics"
    most_seats = 4
    takes_skill = True
    autopilot_chooses_last = True

    def choices(self, game: Game, seat: int) -> tuple[str, ...]:
        return tuple(map(_word, game.stacks[seat])) if game.phase is Phase.CHOICE and seat in game.waiting_for else ()

    def choose(self, game: Game, seat: int, choice: str) -> Game:
        require_waited_for(game, seat, Phase.CHOICE)
        card = next((card for card in game.stacks[seat] if _word(card) == choice), 0)
        return _checked_pick(game, seat, card, BY_HAND)

    def autopilot_choice(self, game: Game, seat: int) -> str:
        return _word(pick_by(_AUTOPILOT, game, seat))

    def bot_choice(self, game: Game, seat: int) -> str:
        return _word(pick_by(rules_of(game).bot, game, seat))

    def bot_level(self, rules: Rules) -> Level | None:
        return rules.tactics.bot if rules.tactics else None

    def public_view(self, game: Game) -> TacticsView:
        return view_of(game)

    def private_view(self, game: Game, seat: int) -> Card | None:
        """The seat's own pick, until all are shown."""
        card = state_of(game).picks[seat]
        return card_for(seat, card) if card else None

    def may_be_ranked(self, game: Game) -> bool:
        return any(BY_HAND < move.act < AUTOMATIC for move in game.moves)

    def autoplay(self, game: Game, seat: int, *, bot: bool = False) -> Game:
        return _move_by(rules_of(game).bot if bot else _AUTOPILOT, game, seat)

    def run_autopilots(
        self, game: Game, autopilots: Collection[int], bots: Collection[int] = (), *, at_most: int | None = None
    ) -> Game:
        anything_due = any(seat in autopilots or seat in bots for seat in game.waiting_for)
        if at_most is not None and bots and anything_due and rules_of(game).bot is Level.HARD:
            raise TooLong("The bot may have to think.")
        return super().run_autopilots(game, autopilots, bots, at_most=at_most)

    def plays(self, rules: Rules) -> bool:
        return rules.tactics is not None

    def check(self, rules: Rules) -> None:
        assert rules.tactics
        if rules.tactics.cards not in TACTICS_CARDS:
            least, most = TACTICS_CARDS[0], TACTICS_CARDS[-1]
            text = f"cards takes {least} to {most}."
            raise RulesError(text, Problem.OUT_OF_RANGE, rule="cards", values=(f"{least}–{most}",))
        plain = Rules(tactics=rules.tactics, max_seats=rules.max_seats)
        for field in rules.__struct_fields__:
            if getattr(rules, field) != getattr(plain, field):
                raise rule_not_taken(field.replace("_", "-"))

    def deal(self, rules: Rules, seats: int, secret: bytes, cut: str) -> Game:
        return battles.deal(rules, seats, secret, cut)

    def arrange(self, rules: Rules, hands: Sequence[Iterable[Card]], secret: bytes) -> Game:
        raise needs_picks()

    def declare(self, game: Game, seat: int) -> Game:
        return battles.stop_waiting_for(game, seat)

    def forfeit(self, game: Game, seat: int) -> Game:
        return battles.forfeit(game, seat)

    def play_out(self, game: Game, bots: Collection[int], at_most: int | None) -> Game:
        if at_most is not None and rules_of(game).cards - game.battles > at_most:
            raise TooLong(f"This takes more than {at_most} battles.")
        return _finish(game, [rules_of(game).bot if seat in bots else _AUTOPILOT for seat in range(game.seats)])

    def replay(self, game: Game, moves: Iterable[Move]) -> Game:
        for move in moves:
            if game.step < move.step:
                game = _declare_all(game)
            if game.step != move.step:
                raise IllegalMove("The game never rested at that step.")
            if move.act == Act.FORFEIT:
                require_playing(game, move.seat)
                game = battles.forfeit(game, move.seat)
            else:
                require_waited_for(game, move.seat, Phase.CHOICE)
                how = AUTOMATIC if move.act > AUTOMATIC else BY_HAND
                game = _checked_pick(game, move.seat, move.act - how, how)
        game = _declare_all(game)
        if not game.outcome:
            raise IllegalMove("Some picks are missing.")
        return game

    def imagine(self, game: Game, seed: int) -> Iterator[tuple[Game, int]]:
        """With the prizes left in any order, and nobody's pick made yet."""
        state, shuffler = state_of(game), Shuffler(secret_from(seed))
        turned, left = state.prizes[: game.battles], bytearray(sorted(state.prizes[game.battles :]))
        public = replace(game, cut="", moves=(), waiting_for=game.fighters)
        for number in count(1):
            shuffler.shuffle(left)
            unpicked = replace(state, prizes=turned + left, picks=bytes(game.seats))
            yield replace(public, secret=secret_from(seed, number), tactics=unpicked), _REDEAL_EFFORT

    def trial(self, game: Game, levels: Sequence[Level] = ()) -> Trial:
        end = _finish(game, levels or [_AUTOPILOT] * game.seats)
        assert end.outcome
        effort = (end.battles - game.battles + 1) * len(game.playing) * _PICK_EFFORT
        return Trial(end.outcome, end.battles, end.wars, effort, state_of(end).points)


def pick(game: Game, seat: int, rank: str) -> Game:
    """Pick the card of that rank ("A", "2" and so on) in Tactics. The picks are shown once all are in."""
    _require_tactics(game)
    return Tactics().choose(game, seat, rank)


def tactics_view(game: Game) -> TacticsView:
    """What everybody may see of a game of Tactics."""
    _require_tactics(game)
    return view_of(game)


def needs_picks() -> RulesError:
    """The refusal to play from given hands."""
    text = "Tactics needs the players' picks, not hands. To replay a finished game, give its code to warbot verify."
    return RulesError(text, Problem.NEEDS_PICKS)


def rule_not_taken(typed: str) -> RulesError:
    """The refusal of a house rule that is not one of Tactics' own."""
    text = f"Tactics has no rule “{typed}”. It takes only cards, ties and bot."
    return RulesError(
        text, Problem.RULE_NOT_TAKEN, typed=typed, variant="tactics", rules=TacticsRules.__struct_fields__
    )


def _require_tactics(game: Game) -> None:
    if not game.tactics:
        raise IllegalMove("Only Tactics has picks and prizes.")


def _word(card: int) -> str:
    return rank_of(card).symbol


def _checked_pick(game: Game, seat: int, card: int, how: int) -> Game:
    if card not in game.stacks[seat]:
        raise IllegalMove("That seat does not hold that card.")
    return battles.pick(game, seat, card, how)


def _move_by(level: Level, game: Game, seat: int) -> Game:
    if game.phase is Phase.TIE:
        return battles.stop_waiting_for(game, seat)
    return battles.pick(game, seat, pick_by(level, game, seat), AUTOMATIC)


def _finish(game: Game, levels: Sequence[Level]) -> Game:
    while game.waiting_for:
        seat = game.waiting_for[0]
        game = _move_by(levels[seat], game, seat)
    return game


def _declare_all(game: Game) -> Game:
    while game.phase is Phase.TIE:
        game = battles.stop_waiting_for(game, game.waiting_for[0])
    return game
