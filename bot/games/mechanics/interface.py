"""What every way of playing can be asked. The service, the timers and the verify code know nothing else of one.

A game waits for the seats in `Game.waiting_for`: to declare in `Phase.TIE`, and to choose in `Phase.CHOICE`.
A choice is a short ASCII word, which fits in a button's id.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from bot.cards import Card
from bot.games.engine.game import Game, Move, Outcome, Phase
from bot.games.engine.legality import out_of_turn
from bot.games.engine.rules import MAX_SEATS, Level, Rules
from bot.games.errors import IllegalMove


class Trial(NamedTuple):
    """How a game that nobody watched came out."""

    outcome: Outcome
    battles: int
    wars: int
    effort: int
    """What it cost, in units of about a microsecond. Work that must be both bounded and repeatable counts this."""
    points: tuple[int, ...] = ()
    """By seat, in a game that is played for them."""


class Mechanic(ABC):
    """One way of playing. It keeps no state, and its defaults are those of a game with no choices."""

    name: ClassVar[str]
    """The key to its words and pictures."""
    most_seats: ClassVar[int] = MAX_SEATS
    takes_skill: ClassVar[bool] = False
    """Its games are rated."""
    hides_who_chooses: ClassVar[bool] = False
    """In `Phase.CHOICE`, nothing public may show who is waited for: no board, and no nudge."""
    timer_starts_at_pause: ClassVar[bool] = False
    """The turn timer starts as soon as there is a choice, and not at the first that a person makes."""
    autopilot_chooses_last: ClassVar[bool] = False
    """A person's autopilot holds back until nobody else is waited for. The bot's seat never does."""
    standing_choices: ClassVar[tuple[str, ...]] = ()
    """The side choices that mean the same at every step, and so never go stale."""

    # Choices. Each move raises IllegalMove for a word that is not on offer to that seat.

    def choices(self, game: Game, seat: int) -> tuple[str, ...]:
        """What `seat` may choose among; nothing unless the game is waiting for its choice."""
        return ()

    def choose(self, game: Game, seat: int, choice: str) -> Game:
        """Make one of `choices`. They take effect, and the step advances, once all are made."""
        raise out_of_turn(game)

    def side_choices(self, game: Game, seat: int) -> tuple[str, ...]:
        """What `seat` may choose that nobody waits for."""
        return ()

    def side_choose(self, game: Game, seat: int, choice: str) -> Game:
        """Make one of `side_choices`. The step stays."""
        raise IllegalMove("This game has no side choices.")

    def autopilot_choice(self, game: Game, seat: int) -> str:
        """What a person's autopilot chooses for a seat that has `choices`."""
        raise out_of_turn(game)

    def bot_choice(self, game: Game, seat: int) -> str:
        """What the bot chooses in a seat of its own."""
        return self.autopilot_choice(game, seat)

    def bot_level(self, rules: Rules) -> Level | None:
        """How well the bot plays, in a game that takes skill."""
        return None

    def public_view(self, game: Game) -> object:
        """What everybody may see, beyond the public attributes of `Game`."""
        return None

    def private_view(self, game: Game, seat: int) -> object:
        """What `seat` alone may see."""
        return None

    def may_be_ranked(self, game: Game) -> bool:
        """False for a finished game that says nothing of its players."""
        return True

    # Seats that play by themselves.

    def autoplay(self, game: Game, seat: int, *, bot: bool = False) -> Game:
        """Declare or choose for a seat that is waited for, as its autopilot would, or as the bot."""
        if game.phase is Phase.TIE:
            return self.declare(game, seat)
        return self.choose(game, seat, (self.bot_choice if bot else self.autopilot_choice)(game, seat))

    def run_autopilots(
        self, game: Game, autopilots: Collection[int], bots: Collection[int] = (), *, at_most: int | None = None
    ) -> Game:
        """Make every move that is due from the bot's seats and from people's autopilots.

        With nobody else left in, that is the rest of the game. Given `at_most`, it raises TooLong rather than begin
        more battles than that or think for long.
        """
        automatic = {*autopilots, *bots}
        while not game.outcome:
            if automatic.issuperset(game.playing):
                return self.play_out(game, bots, at_most)
            holds_back = game.phase is Phase.CHOICE and self.autopilot_chooses_last
            due = bots if holds_back and not automatic.issuperset(game.waiting_for) else automatic
            seat = next((seat for seat in game.waiting_for if seat in due), None)
            if seat is None:
                break
            game = self.autoplay(game, seat, bot=seat in bots)
        return game

    # The rest serves the functions of `bot.games`, which first check that the move is legal.

    @abstractmethod
    def plays(self, rules: Rules) -> bool:
        """Whether it can play by `rules`."""

    def check(self, rules: Rules) -> None:  # noqa: B027
        """Raise RulesError for a house rule that does not go with it."""

    @abstractmethod
    def deal(self, rules: Rules, seats: int, secret: bytes, cut: str) -> Game:
        """A live game at its start."""

    @abstractmethod
    def arrange(self, rules: Rules, hands: Sequence[Iterable[Card]], secret: bytes) -> Game:
        """A game that starts from given hands."""

    def flip(self, game: Game) -> Game:
        """Play one battle. Only a game that rests between battles needs this, or `to_next_war`."""
        raise out_of_turn(game)

    def to_next_war(self, game: Game, autopilots: Collection[int], at_most: int | None) -> Game:
        """Play on to a tie, the end, or a choice of a seat that is not in `autopilots`."""
        raise out_of_turn(game)

    @abstractmethod
    def declare(self, game: Game, seat: int) -> Game:
        """Record a declaration, and go on with the war once all are in."""

    @abstractmethod
    def forfeit(self, game: Game, seat: int) -> Game:
        """Take `seat` out, and carry on with whatever it was holding up."""

    @abstractmethod
    def play_out(self, game: Game, bots: Collection[int], at_most: int | None) -> Game:
        """Play to the end, with every seat but the bot's on autopilot."""

    @abstractmethod
    def replay(self, game: Game, moves: Iterable[Move]) -> Game:
        """Play a new deal to its end with the `Game.moves` of a verify code. Raises ValueError if they don't fit."""

    @abstractmethod
    def imagine(self, game: Game, seed: int) -> Iterator[tuple[Game, int]]:
        """Endless games that nobody at the table could tell from this one, each with the effort of dealing it."""

    @abstractmethod
    def trial(self, game: Game, levels: Sequence[Level] = ()) -> Trial:
        """Play to the end as fast as can be: on autopilot, or where skill counts, by a bot of each seat's level."""
