"""How a game with choices is shown. Each view is either War's with some parts added, or wholly the mechanic's own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.chat import Button, Line, Picture, View
from bot.games import Game, Rules
from bot.records import Match
from bot.views.buttons import Verb
from bot.views.messages import line
from bot.views.names import Names


class BoardParts(NamedTuple):
    """It names no player: the board does that, once."""

    headline: str = ""  # in place of War's, but for the shout at a tie
    news: Sequence[Line] = ()  # after War's
    standings: Mapping[int, Sequence[Line]] = {}  # after a seat's name, in place of War's score and cards
    seat_facts: Mapping[int, Sequence[Line]] = {}  # after those
    deeds: Mapping[int, Sequence[Line]] = {}  # what a seat has just done, before War's
    hint: Line = ()  # on the first board, in place of War's
    moves: Sequence[Verb] = ()  # after War's
    ties: int = 0  # in a row, where there is no `Game.battle` to tell


class PictureParts(NamedTuple):
    heading: tuple[str, Sequence[str]] | None = None  # the headline and the caption's facts, in place of War's
    piles: Mapping[int, tuple[int, str]] = {}  # a seat's size of pile, and its top card
    notes: Mapping[int, str] = {}


class RulesParts(NamedTuple):
    differences: Sequence[str] = ()  # short phrases, before those of the house rules
    winnings: Sequence[str] = ()  # what becomes of won cards, in place of War's sentence


class MechanicViews:
    """As it stands, this shows plain War."""

    def board_parts(self, game: Game) -> BoardParts:
        return BoardParts()

    def choice_buttons(self, match: Match, game: Game) -> Sequence[tuple[Button, ...]]:
        """Rows on the board, for a choice that is made there."""
        return ()

    def picture_parts(self, game: Game) -> PictureParts:
        return PictureParts()

    def rules_parts(self, rules: Rules) -> RulesParts:
        return RulesParts()

    def own_picture(self, game: Game, names: Names) -> Picture | None:
        return None

    def own_rules(self, rules: Rules) -> list[str] | None:
        return None

    # The rest is for one player's eyes. None means that this game has no such thing.

    def private_view(self, match: Match, game: Game, seat: int) -> View | None:
        """What the seat alone may see, with any choice that it has."""
        return None

    def status(self, game: Game, seat: int, names: Names) -> Sequence[Line]:
        """For `/war status`: what the seat holds or may know, in sentences."""
        return ()

    def choice_comes_first(self) -> Line:
        """Why nobody can flip or declare just now."""
        return line("There is a choice to make first.")

    def not_on_offer(self, game: Game, seat: int) -> View | None:
        """Why a choice was not taken, unless repainting the board says enough."""
        return None

    def side_choices(self, match: Match, game: Game, seat: int) -> View | None:
        return None

    def side_chosen(self, game: Game, seat: int, choice: str) -> View | None:
        return None
