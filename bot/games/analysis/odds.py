"""Each seat's chance from here, worked out from public knowledge alone.

Everyone could know who holds a card that the table has been shown, and that a stack's unplayed cards lie above the
ones it has won. Nobody is taken to know where an unseen card is, or the order of any stack. So the game is first
reduced to those facts, and then dealt again from them and played out, many times.
"""

from collections import Counter
from itertools import chain
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from bot.games.analysis.simulation import play_counting_effort
from bot.games.engine.battle import StoredPlay
from bot.games.engine.card_codes import JOKER, UNSEEN
from bot.games.engine.game import Act, Game, Phase, TopChoice
from bot.games.engine.mutable_game import MutableGame
from bot.games.engine.rules import Jokers, Rules
from bot.games.engine.shuffle import Shuffler, secret_from
from bot.games.mechanics import steal as stealing

_EFFORT = 650_000
_ENOUGH_GAMES = 1_100  # for a margin under three points
_REDEAL_EFFORT = 80
_TRIES_FOR_A_CHOICE = 50
_Z_95 = 1.96


class Odds(Struct, frozen=True):
    """Each seat's chance of winning and the chance of a draw, as fractions, from `games` play-outs."""

    wins: tuple[float, ...]
    draw: float
    margin: float
    """The widest of their 95% confidence margins."""
    games: int


def odds(game: Game, seed: int = 0) -> Odds:
    """Play out redeals of what everyone could know. The work is bounded, so long games get a wider margin."""
    if game.outcome:
        winner = game.outcome.winner
        return Odds(tuple(float(seat == winner) for seat in range(game.seats)), float(winner is None), 0.0, 0)
    knowledge = Knowledge(game, seed)
    winners: Counter[int | None] = Counter()
    # The game that most people play is given what it needs to reach its margin from any position.
    spent, budget = 0, _EFFORT * (2 if game.rules == Rules() and game.seats == 2 else 1)
    # Only the number of games is bounded. Cutting a game short would favour whoever wins the quick ones.
    while spent + knowledge.redeals * _REDEAL_EFFORT < budget and winners.total() < _ENOUGH_GAMES:
        state, effort = play_counting_effort(knowledge.imagine())
        assert state.outcome
        winners[state.outcome.winner] += 1
        spent += effort
    games = winners.total()
    *wins, draw = chances = [winners[seat] / games for seat in (*range(game.seats), None)]
    return Odds(tuple(wins), draw, max(_margin(chance, games) for chance in chances), games)


def _margin(chance: float, games: int) -> float:
    """The distance to the far end of Wilson's interval, which stays honest for few games and for chances near 0."""
    weight = _Z_95**2 / games
    centre = (chance + weight / 2) / (1 + weight)
    return abs(centre - chance) + sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)


class Knowledge:
    """What the table knows of a game, from which any number of games that fit it can be imagined."""

    def __init__(self, game: Game, seed: int) -> None:
        self.redeals = 0
        self._game, self._seed = game, seed
        self._shuffler = Shuffler(secret_from(seed))
        self._rounds = game.fight.rounds if game.fight and game.fighters else []
        # A seat's face-down cards in an undecided war are as unknown as its stack, from whose top they came.
        hidden = [
            b"".join(play.down for play in chain(*self._rounds) if play.seat == seat) + stack
            for seat, stack in enumerate(game.stacks)
        ]
        pinned = {JOKER | UNSEEN} if game.rules.jokers is Jokers.SPLIT else set()
        self._seen = [bytes(sorted(card for card in cards if not card & UNSEEN)) for cards in hidden]
        self._own = [bytes(card for card in cards if card in pinned) for cards in hidden]
        self._shares = [sum(card >= UNSEEN and card not in pinned for card in cards) for cards in hidden]
        self._pool = bytes(sorted(card for card in chain(game.aside, *hidden) if card & UNSEEN and card not in pinned))

    def imagine(self) -> Game:
        """A game that nobody at the table could tell from the real one."""
        if self._game.phase is not Phase.CHOICE:
            return self._redeal()
        # The pause is public: somebody can steal. Who, and what they have answered, is not.
        for _ in range(_TRIES_FOR_A_CHOICE):
            game = self._redeal()
            if stealing.able(MutableGame(game), game.stealing.looking if game.stealing else ()):
                break
        return game

    def _redeal(self) -> Game:
        self.redeals += 1
        pool = self._shuffled(self._pool)
        stacks = []
        for share, own, seen in zip(self._shares, self._own, self._seen, strict=True):
            stacks.append((self._shuffled(pool[:share] + own) if own else pool[:share]) + self._shuffled(seen))
            del pool[:share]
        game = self._game
        if game.fight and self._rounds:
            rounds = [[_relay(play, stacks[play.seat]) for play in plays] for plays in self._rounds]
            game = replace(game, fight=replace(game.fight, rounds=rounds))
        if game.stealing:
            standing = (TopChoice.SAFEST,) * game.seats
            game = replace(game, stealing=replace(game.stealing, standing=standing, looking=self._lookers()))
        secret = secret_from(self._seed, self.redeals)
        return replace(game, stacks=tuple(map(bytes, stacks)), secret=secret, cut="", drawn=0, landmark=b"")

    def _lookers(self) -> tuple[int, ...]:
        """The seats that were asked to look, whether or not they have passed since."""
        game = self._game
        if not game.stealing:
            return ()
        passed = (move.seat for move in game.moves if (move.step, move.act) == (game.step, Act.PASS))
        return tuple(sorted(seat for seat in (*game.stealing.looking, *passed) if seat in game.playing))

    def _shuffled(self, cards: bytes | bytearray) -> bytearray:
        shuffled = bytearray(cards)
        self._shuffler.shuffle(shuffled)
        return shuffled


def _relay(play: StoredPlay, stack: bytearray) -> StoredPlay:
    """The same play, with face-down cards taken from the top of `stack`."""
    down = bytes(stack[: len(play.down)])
    del stack[: len(down)]
    return replace(play, down=down)
