"""The moves. Each takes a `Game` and returns a new one, or raises IllegalMove."""

from collections.abc import Collection, Iterable, Sequence

from bot.cards import Card
from bot.games.game import Game, Offer, TopChoice
from bot.games.rules import Rules

MAX_CUT = 32


def deal(rules: Rules, seats: int, secret: bytes, cut: str = "") -> Game:
    """Deal a live game, in which every shuffle derives from `secret` (SECRET_BYTES random bytes) and `cut`."""
    raise NotImplementedError


def arrange(rules: Rules, hands: Sequence[Iterable[Card]], seed: int = 0) -> Game:
    """Start from given hands, top card first. Such a game has no verify code."""
    raise NotImplementedError


def flip(game: Game) -> Game:
    """Play one battle, as far as a tie or a choice."""
    raise NotImplementedError


def to_next_war(game: Game, *, at_most: int | None = None, autopilot: Collection[int] = ()) -> Game:
    """Play on to the next tie, the end, or a Steal War choice of a seat that is not in `autopilot`."""
    raise NotImplementedError


def declare(game: Game, seat: int) -> Game:
    """Record that `seat` declares war, and fight the round once every fighter has."""
    raise NotImplementedError


def forfeit(game: Game, seat: int) -> Game:
    """Take `seat` out of the game. The others play on, if there are two or more."""
    raise NotImplementedError


def play_out(game: Game, *, at_most: int | None = None) -> Game:
    """Play to the end with everybody on autopilot."""
    raise NotImplementedError


def autoplay(game: Game, seat: int) -> Game:
    """Make a waiting seat's declaration or choice as the autopilot would."""
    raise NotImplementedError


def choose(game: Game, seat: int, steal: bool) -> Game:
    """Steal with the card in hand, or play it. The choices take effect, and the step advances, once all are made."""
    raise NotImplementedError


def offer(game: Game, seat: int) -> Offer | None:
    """What `seat` alone may see during a choice; None if it has no card in hand."""
    raise NotImplementedError


def set_top(game: Game, seat: int, choice: TopChoice | Card) -> Game:
    """Set a standing choice, or put one of `top_options` on top of the pile."""
    raise NotImplementedError


def top_options(game: Game, seat: int) -> tuple[Card, ...]:
    """The cards just won that `seat` may now put on top of its pile; often none."""
    raise NotImplementedError


def standing_choice(game: Game, seat: int) -> TopChoice:
    """Which of the cards it wins `seat` puts on top."""
    raise NotImplementedError
