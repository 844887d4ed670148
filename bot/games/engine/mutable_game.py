"""The engine's working copy of a game."""

from copy import copy

from msgspec.structs import replace

from bot.games.engine.battle import StoredBattle
from bot.games.engine.game import ANALYSIS_BATTLE_LIMIT, LIVE_BATTLE_LIMIT, Game, Outcome, Phase, Skipped
from bot.games.engine.ranking import ranking_for
from bot.games.engine.shuffle import Shuffler

_NO_BATTLE = StoredBattle(0, [])


class MutableGame:
    """A `Game` that can be changed in place, so that any number of battles cost one copy in and one copy out.

    A mechanic that adds choices to War overrides the methods from `playable` on.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.rules = game.rules
        self.ranking = ranking_for(game.rules)
        self.shuffler = Shuffler(game.secret, game.cut, game.drawn)
        self.live = game.live
        self.limit = LIVE_BATTLE_LIMIT if game.live else ANALYSIS_BATTLE_LIMIT
        self.step, self.battles, self.wars = game.step, game.battles, game.wars
        self.fast_forwarded = 0
        self.phase, self.outcome = game.phase, game.outcome
        self.playing, self.forfeited = list(game.playing), game.forfeited
        self.departures = game.departures
        self.fighters, self.waiting_for = list(game.fighters), list(game.waiting_for)
        self.battles_won, self.wars_won = list(game.battles_won), list(game.wars_won)
        self.biggest_wars, self.lowest = list(game.biggest_wars), list(game.lowest)
        self.stacks, self.won = list(map(bytearray, game.stacks)), list(map(bytearray, game.won))
        self.battle, self.past_war = game.fight or _NO_BATTLE, game.past_war
        if game.fighters:  # A finished fight never changes, so it can be shared.
            self.battle = replace(self.battle, rounds=[list(map(copy, plays)) for plays in self.battle.rounds])
        self.trace, self.landmark, self.moves = game.trace, game.landmark, game.moves

    def count(self, seat: int) -> int:
        """The cards that a seat owns."""
        return len(self.stacks[seat]) + len(self.won[seat]) if self.won else len(self.stacks[seat])

    def playable(self, seat: int) -> int:
        """The cards that a seat can still lay: those won in one pass are not among them."""
        return len(self.stacks[seat])

    def supply(self, seat: int, needed: int) -> None:
        """Refill a stack that is short of `needed` cards. In plain War there is nothing to fill it from."""

    def offer_choices(self, seats: list[int]) -> bool:
        """Before `seats` turn their cards, set `waiting_for` to those with a choice, and say whether there are any."""
        return False

    def resolve_choices(self) -> list[int]:
        """Carry out the choices made. Returns the seats that may choose again."""
        return []

    def take(self, seat: int, cards: bytearray) -> None:
        """Give a seat the cards that it has won."""
        (self.won or self.stacks)[seat] += cards

    def remove(self, seat: int) -> None:
        """Take out a seat that forfeits."""
        for seats in (self.playing, self.fighters, self.waiting_for):
            if seat in seats:
                seats.remove(seat)

    def note_departure(self, seat: int) -> None:
        """For the finishing order, which between two players follows from the outcome."""
        if len(self.stacks) > 2:
            self.departures += ((seat, self.battles),)

    def rest(self) -> None:
        """Leave the battle behind."""
        self.phase, self.fighters, self.waiting_for = Phase.BETWEEN, [], []

    def end(self, outcome: Outcome) -> None:
        """Finish the game."""
        self.rest()
        self.phase, self.outcome = Phase.OVER, outcome

    def game(self) -> Game:
        """The game as it now stands. This copy must not be used afterwards."""
        before = self._game
        unseen = self.battles - before.battles - 1
        skipped = Skipped(unseen, before.counts) if unseen > 0 else None
        return replace(
            before,
            step=self.step,
            battles=self.battles,
            wars=self.wars,
            phase=self.phase,
            playing=tuple(self.playing),
            forfeited=self.forfeited,
            fighters=tuple(self.fighters),
            waiting_for=tuple(self.waiting_for),
            skipped=before.skipped if self.step == before.step else skipped,
            outcome=self.outcome,
            battles_won=tuple(self.battles_won),
            wars_won=tuple(self.wars_won),
            biggest_wars=tuple(self.biggest_wars),
            lowest=tuple(self.lowest),
            stacks=tuple(map(bytes, self.stacks)),
            won=tuple(map(bytes, self.won)),
            drawn=self.shuffler.drawn,
            fight=self.battle if self.battles else None,
            past_war=self.past_war,
            trace=self.trace,
            landmark=self.landmark,
            moves=self.moves,
            departures=self.departures,
        )
