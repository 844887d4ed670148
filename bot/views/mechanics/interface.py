"""How a game with choices is shown. Each view is either War's with some parts added, or wholly the mechanic's own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.chat import Line, Picture, View
from bot.games import Game, Rules
from bot.records import Match
from bot.views.buttons import Verb
from bot.views.messages import line
from bot.views.names import Names


class BoardParts(NamedTuple):
    headline: str = ""  # in place of War's
    before_battle: Sequence[Line] = ()
    after_battle: Sequence[Line] = ()
    seat_facts: Mapping[int, Line] = {}  # at the end of a seat's line
    prompt: Line = ()  # in place of War's
    moves: Sequence[Verb] = ()  # after War's


class PictureParts(NamedTuple):
    heading: tuple[str, Sequence[str]] | None = None  # the headline and the caption's facts, in place of War's
    battle_facts: Sequence[str] = ()  # in the caption of a battle won without a war
    piles: Mapping[int, tuple[int, str]] = {}  # a seat's size of pile, and its top card
    notes: Mapping[int, str] = {}


class RulesParts(NamedTuple):
    differences: Sequence[str] = ()  # short phrases, before those of the house rules
    winnings: Sequence[str] = ()  # what becomes of won cards, in place of War's sentence


class MechanicViews:
    """As it stands, this shows plain War."""

    def board_parts(self, game: Game, names: Names) -> BoardParts:
        return BoardParts()

    def picture_parts(self, game: Game) -> PictureParts:
        return PictureParts()

    def rules_parts(self, rules: Rules) -> RulesParts:
        return RulesParts()

    def own_board(self, match: Match, game: Game) -> View | None:
        """From the deal to the result."""
        return None

    def own_picture(self, game: Game, names: Names) -> Picture | None:
        return None

    def own_rules(self, rules: Rules) -> list[str] | None:
        return None

    # The rest is for one player's eyes. None means that this game has no such thing.

    def private_view(self, match: Match, game: Game, seat: int) -> View | None:
        """What the seat alone may see, with any choice that it has."""
        return None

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
