"""The public facts that a picture of the table is drawn from.

An adapter may encode a `Picture` into an address that outlives a deploy, so a field or a value may be added here, with
a default, but never renamed or removed.
"""

from enum import StrEnum

from msgspec import Struct


class Scene(StrEnum):
    BATTLE = "battle"  # at most one card in front of each seat
    TIE = "tie"  # the same, and those who tied must declare
    WAR = "war"  # a row of cards for each seat in the war, under the chant
    END = "end"  # the result and each seat's history, with the `columns` of the war that decided it, if one did
    BRACKET = "bracket"  # a tournament's `rounds`, with a place for each of its players


class Standing(StrEnum):
    PLAYING = "playing"
    WON = "won"  # the battle, the war or the game: whichever the scene shows
    TO_DECLARE = "to-declare"  # or, in Tactics, to pick
    DECLARED = "declared"
    OUT = "out"


class Place(Struct, frozen=True, omit_defaults=True):
    """What lies in front of one seat. A card is written as it prints (`10♥`, `JOKER`), or as `?` when face down."""

    name: str
    stack: int
    standing: Standing = Standing.PLAYING
    note: str = ""  # the standing, in a word or two
    cards: tuple[str, ...] = ()  # a seat in a war has one for each of `Picture.columns`, "" where it laid none
    lit: bool = False  # the last of `cards` won or tied
    starred: tuple[int, ...] = ()  # which of `cards` are fine ones, lost face down; in Tactics, which took a stake
    pile: int | None = None  # None in a game that has no piles of won cards
    pile_top: str = ""
    history: tuple[int, ...] = ()  # its share of what decided the game, at even intervals from the deal to the end
    score: int | None = None  # points in Tactics; at the end of War, what decided it if the cards held did not
    hand: tuple[str, ...] = ()  # in Tactics, a card for each value from 1, "" once it is spent


class Column(Struct, frozen=True, omit_defaults=True):
    """One beat of a war, on which each seat in it lays a card."""

    call: str = ""  # what is said; of the face-down beats, only the newest round's have a call
    down: bool = False  # laid face down, though revealed once the war is decided


class Prizes(Struct, frozen=True, omit_defaults=True):
    """The prizes of Tactics, which are worth from 1 to `count` points."""

    count: int
    turned: int = 0  # the one that is being played for
    left: tuple[int, ...] = ()  # lowest first, since their order is a secret
    played: tuple[int, ...] = ()  # at the end, one for each of a place's `cards`


class Pairing(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One match of a bracket. Sides and winner count into `Picture.places`; one side in the first round is a bye."""

    sides: tuple[int, ...] = ()
    winner: int | None = None
    live: bool = False


class Picture(Struct, frozen=True, omit_defaults=True):
    """`{winner}`, in the headline or caption, stands for the name at the place that won."""

    alt: str  # at most 1,000 characters
    scene: Scene = Scene.BATTLE
    headline: str = ""
    caption: str = ""
    places: tuple[Place, ...] = ()  # by seat
    columns: tuple[Column, ...] = ()
    ties: int = 0  # in the battle shown: 2 makes a double war
    prizes: Prizes | None = None  # only in Tactics
    rounds: tuple[tuple[Pairing, ...], ...] = ()  # each pairing is fed by two neighbours in the round before
    language: str = "en"
    english: tuple[str, ...] = ()  # the headline, caption, notes and calls, in case no font can draw the language
