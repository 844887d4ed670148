"""What the whole table knows of the cards, and deals that fit it.

Everyone could know who holds a card that the table has been shown, and that a stack's unplayed cards lie above the
ones it has won. Nobody is taken to know where an unseen card is, or the order of any stack.
"""

from itertools import chain

from msgspec.structs import replace

from bot.games.engine.battle import StoredPlay
from bot.games.engine.card_codes import JOKER, UNSEEN
from bot.games.engine.game import Game
from bot.games.engine.rules import Jokers
from bot.games.engine.shuffle import Shuffler, secret_from


class PublicKnowledge:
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

    def redeal(self) -> Game:
        """A game whose cards nobody at the table could tell from the real ones."""
        self.redeals += 1
        pool = self._shuffled(self._pool)
        stacks = []
        for share, own, seen in zip(self._shares, self._own, self._seen, strict=True):
            stacks.append((self._shuffled(pool[:share] + own) if own else pool[:share]) + self._shuffled(seen))
            del pool[:share]
        game = self._game
        if game.fight and self._rounds:
            rounds = [[_with_cards_from(play, stacks[play.seat]) for play in plays] for plays in self._rounds]
            game = replace(game, fight=replace(game.fight, rounds=rounds))
        secret = secret_from(self._seed, self.redeals)
        return replace(game, stacks=tuple(map(bytes, stacks)), secret=secret, cut="", drawn=0, landmark=b"")

    def _shuffled(self, cards: bytes | bytearray) -> bytearray:
        shuffled = bytearray(cards)
        self._shuffler.shuffle(shuffled)
        return shuffled


def _with_cards_from(play: StoredPlay, stack: bytearray) -> StoredPlay:
    """The same play, with face-down cards taken from the top of `stack`."""
    down = bytes(stack[: len(play.down)])
    del stack[: len(down)]
    return replace(play, down=down)
