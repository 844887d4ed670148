"""A battle, twice: the `Battle` that everyone may see, and the `StoredBattle` that it is derived from."""

from __future__ import annotations

from msgspec import Struct

from bot.cards import Card
from bot.games.engine.card_codes import card_of


class Play(Struct, frozen=True):
    """What one seat put on the table in one round."""

    seat: int
    down: tuple[Card | None, ...]
    """The face-down cards. Each is None until the war is decided."""
    up: Card | None
    """None if the seat ran out before it could turn one, or while a Steal War choice holds up the round."""
    stands: bool = False
    """`up` is the seat's last card, and stands for the rest of the war."""
    again: bool = False
    """`up` was turned in an earlier round: the seat laid nothing in this one."""


class Steal(Struct, frozen=True):
    """`thief` played `card` on the `size` cards of `victim`'s pile."""

    thief: int
    victim: int
    size: int
    card: Card


class Battle(Struct, frozen=True):
    """The public facts of a battle, finished or not."""

    number: int
    rounds: tuple[tuple[Play, ...], ...]
    """The opening cards, then each round of the war that has been laid."""
    winner: int | None = None
    """None while it is undecided, and when nobody could win it."""
    taken: int = 0
    """How many cards the winner took, their own included."""
    war: bool = False
    """It came to a war, even if no round of it has been laid yet."""
    tied: tuple[int, ...] = ()
    """The seats whose cards tied most recently; in a forced war, those who turned the `auto-war` card."""
    forced: bool = False
    """The `auto-war` card started the war."""
    underdog: bool = False
    """The `underdog` rule gave the war to the losing card."""
    returned: bool = False
    """Nobody could win it, so the stake went back to the players."""
    steals: tuple[Steal, ...] = ()
    foiled: tuple[Steal, ...] = ()
    """Steals that failed, because the pile was protected or another thief got it."""
    ran_out: tuple[int, ...] = ()
    """The seats that had too few cards for a round, and lost the war or drew the game by it."""
    dropped: tuple[int, ...] = ()
    """The seats that it left with no cards, and out of the game."""


class StoredPlay(Struct, array_like=True, gc=False):
    """A `Play` in card codes. An `up` of 0 is no card."""

    seat: int
    up: int = 0
    down: bytes = b""
    stands: bool = False
    again: bool = False


class StoredSteal(Struct, frozen=True, array_like=True, gc=False):
    """A `Steal` in card codes, with the round in which it was tried."""

    round: int
    thief: int
    victim: int
    size: int
    card: int


class StoredBattle(Struct, array_like=True):
    """A `Battle` with its hidden cards. The engine changes only a copy of its own."""

    number: int
    rounds: list[list[StoredPlay]]
    winner: int | None = None
    taken: int = 0
    tied: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    ran_out: tuple[int, ...] = ()
    steals: tuple[StoredSteal, ...] = ()
    foiled: tuple[StoredSteal, ...] = ()
    forced: bool = False
    underdog: bool = False
    returned: bool = False

    @property
    def decided(self) -> bool:
        """Whether the stake has left the table."""
        return self.winner is not None or self.returned

    @property
    def stake(self) -> int:
        """How many cards have been laid."""
        return sum(len(play.down) + bool(play.up and not play.again) for plays in self.rounds for play in plays)

    def public(self, *, choosing: bool = False) -> Battle:
        """What the table may know. While `choosing`, the newest round's cards are still in their owners' hands."""
        # A failed steal gives away the rank of a card, so it is told only once that card has been turned.
        turned = len(self.rounds) - choosing
        return Battle(
            number=self.number,
            rounds=tuple(tuple(map(self._play, plays)) for plays in self.rounds),
            winner=self.winner,
            taken=self.taken,
            war=bool(self.tied),
            tied=self.tied,
            forced=self.forced,
            underdog=self.underdog,
            returned=self.returned,
            steals=tuple(map(_steal, self.steals)),
            foiled=tuple(_steal(theft) for theft in self.foiled if theft.round < turned),
            ran_out=self.ran_out,
            dropped=self.dropped,
        )

    def _play(self, play: StoredPlay) -> Play:
        down = tuple(map(card_of, play.down)) if self.decided else (None,) * len(play.down)
        return Play(play.seat, down, card_of(play.up) if play.up else None, play.stands, play.again)


def _steal(theft: StoredSteal) -> Steal:
    return Steal(theft.thief, theft.victim, theft.size, card_of(theft.card))
