"""A player's choices, in a game that has them. The mechanic says what they are, and its views word them."""

from dataclasses import replace

from bot.chat import View
from bot.games.mechanics import mechanic_of
from bot.records import Match
from bot.service.core.context import RequestContext
from bot.service.play.moves import Seat, by_hand
from bot.views.mechanics import views_of
from bot.views.messages import BLANK
from bot.views.refusals import Cause, Refusal
from bot.views.render import render


async def look(context: RequestContext, seat: Seat) -> None:
    await _tell_by_hand(context, seat, views_of(seat.game.rules).private_view(seat.match, seat.game, seat.number))


async def choose(context: RequestContext, seat: Seat) -> None:
    # A button that is nothing but its choice, such as Steal, carries that as its verb.
    game, choice = seat.game, context.button.choice or context.button.verb.value
    mechanic = mechanic_of(game.rules)
    if choice in mechanic.choices(game, seat.number):
        await by_hand(context, seat, mechanic.choose(game, seat.number, choice), hurry=True)
    elif reason := views_of(game.rules).not_on_offer(game, seat.number):
        context.only_tell(_with_board(seat.match, reason))


def _with_board(match: Match, reason: View) -> View:
    """An answer replaces the private message that was pressed, so a private board has to come with it."""
    if not match.is_private:
        return reason
    board = render(match)
    return replace(board, lines=(*reason.lines, BLANK, *board.lines))


async def offer_side_choices(context: RequestContext, seat: Seat) -> None:
    await _tell_by_hand(context, seat, views_of(seat.game.rules).side_choices(seat.match, seat.game, seat.number))


async def side_choose(context: RequestContext, seat: Seat) -> None:
    """A standing choice never goes stale; any other does with its step."""
    game, button = seat.game, context.button
    mechanic = mechanic_of(game.rules)
    is_current = button.step == game.step or button.choice in mechanic.standing_choices
    if not is_current or button.choice not in mechanic.side_choices(game, seat.number):
        raise Refusal(Cause.TOP_TOO_LATE)
    after = mechanic.side_choose(game, seat.number, button.choice)
    await by_hand(context, seat, after)
    if confirmation := views_of(game.rules).side_chosen(after, seat.number, button.choice):
        context.tell(confirmation)


async def _tell_by_hand(context: RequestContext, seat: Seat, view: View | None) -> None:
    """Answer privately, touching the board only to take the player off autopilot."""
    if view is None:
        raise Refusal(Cause.UNKNOWN_BUTTON)
    if seat.match.players[seat.number].autopilot:
        await by_hand(context, seat, seat.game)
        context.tell(view)
    else:
        context.only_tell(view)
