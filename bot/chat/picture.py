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
    END = "end"  # the result, and each seat's history


class Standing(StrEnum):
    PLAYING = "playing"
    WON = "won"  # the battle, the war or the game: whichever the scene shows
    TO_DECLARE = "to-declare"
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
    starred: tuple[int, ...] = ()  # which of `cards` are fine ones, lost face down
    pile: int | None = None  # None in a game that has no piles of won cards
    pile_top: str = ""
    history: tuple[int, ...] = ()  # cards held at even intervals, from the deal to the end


class Column(Struct, frozen=True, omit_defaults=True):
    """One beat of a war, on which each seat in it lays a card."""

    call: str = ""  # what is said; of the face-down beats, only the newest round's have a call
    down: bool = False  # laid face down, though revealed once the war is decided


class Picture(Struct, frozen=True, omit_defaults=True):
    """`{winner}`, in the headline or caption, stands for the name at the place that won."""

    alt: str  # at most 1,000 characters
    scene: Scene = Scene.BATTLE
    headline: str = ""
    caption: str = ""
    places: tuple[Place, ...] = ()  # by seat
    columns: tuple[Column, ...] = ()
    ties: int = 0  # in the battle shown: 2 makes a double war
