"""What a seated player does in a dealt game, by button or by command.

A move that is stale, or already made, returns having changed nothing, and the board is repainted.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot import games
from bot.chat import View
from bot.games import Game, Phase, TopChoice
from bot.records import Match, Tournament
from bot.service.core.context import RequestContext
from bot.service.core.limits import count_post
from bot.service.play import casino, matches, tournaments
from bot.service.play.invitations import newest_invitation
from bot.service.play.seats import match_of
from bot.views import notices, stealing
from bot.views.refusals import Cause, Refusal


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's place in a game that they are still in."""

    match: Match
    game: Game
    number: int


Move = Callable[[RequestContext, Seat], Awaitable[None]]


def pressed(move: Move, *, goes_stale: bool = True) -> Callable[[RequestContext, Match], Awaitable[None]]:
    """`move`, as made with a button."""

    async def press(context: RequestContext, match: Match) -> None:
        if (number := match.seat_of(context.member)) is None:
            raise Refusal(Cause.NOT_YOURS)
        if match.game and not match.is_over and (not goes_stale or context.button.step == match.game.step):
            await move(context, _seat(context, match, match.game, number))

    return press


def typed(move: Move) -> Callable[[RequestContext], Awaitable[None]]:
    """`move`, as made with a command."""

    async def command(context: RequestContext) -> None:
        match = context.board = await own_match(context)
        if not match.game or (number := match.seat_of(context.member)) is None:
            raise Refusal(Cause.NOT_DEALT)
        await move(context, _seat(context, match, match.game, number))

    return command


async def own_match(context: RequestContext) -> Match:
    if not (match := await match_of(context, context.request.channel, context.member)):
        raise Refusal(Cause.NO_GAME)
    return match


def _seat(context: RequestContext, match: Match, game: Game, number: int) -> Seat:
    if number not in game.playing:
        raise Refusal(Cause.OUT)
    match.players[number].name = context.request.name or match.players[number].name
    return Seat(match, game, number)


async def _by_hand(context: RequestContext, seat: Seat, game: Game, *, hurry: bool = False) -> None:
    seat.match.players[seat.number].autopilot = False
    await matches.advance(context, seat.match, game, hurry=hurry)


def _check_between_battles(game: Game) -> None:
    if game.phase is not Phase.BETWEEN:
        raise Refusal(Cause.AT_TIE if game.phase is Phase.TIE else Cause.AT_CHOICE)


async def flip(context: RequestContext, seat: Seat) -> None:
    _check_between_battles(seat.game)
    await _by_hand(context, seat, games.flip(seat.game))


async def next_war(context: RequestContext, seat: Seat) -> None:
    _check_between_battles(seat.game)
    players = seat.match.players
    automatic = [number for number, player in enumerate(players) if player.autopilot and number != seat.number]
    game = await context.workers.play(partial(games.to_next_war, autopilot=automatic), seat.game)
    await _by_hand(context, seat, game)


async def declare(context: RequestContext, seat: Seat) -> None:
    game, match = seat.game, seat.match
    if game.phase is not Phase.TIE:
        raise Refusal(Cause.NO_TIE if game.phase is Phase.BETWEEN else Cause.AT_CHOICE)
    if seat.number in game.waiting_for:
        await _by_hand(context, seat, games.declare(game, seat.number), hurry=True)
        return
    if seat.number not in game.fighters:  # their call still starts the timer, or absent fighters would hold them up
        context.tell(notices.not_in_war())
    if match.players[seat.number].autopilot or not match.turn_ends:
        await _by_hand(context, seat, game, hurry=True)


async def autopilot(context: RequestContext, seat: Seat) -> None:
    player = seat.match.players[seat.number]
    if not player.autopilot:
        player.autopilot = True
        await matches.advance(context, seat.match, seat.game)


async def ask_forfeit(context: RequestContext, seat: Seat) -> None:
    context.only_tell(notices.confirm_forfeit(seat.match))


async def forfeit(context: RequestContext, seat: Seat) -> None:
    await matches.quit_match(context, seat.match, seat.number)
    context.tell(notices.forfeited())


async def forfeit_own(context: RequestContext) -> None:
    seated = await match_of(context, context.request.channel, context.member)
    if not seated and (place := await tournaments.place_of(context, context.member)):
        await tournaments.drop_out(context, *place)
        context.tell(notices.withdrew())
        return
    match = context.board = await own_match(context)
    context.tell(notices.forfeited() if match.game else notices.backed_out())
    await matches.quit_match(context, match, match.seat_of(context.member) or 0)


async def show(context: RequestContext) -> None:
    hand = await casino.last_hand(context)
    if not (board := hand if hand and not hand.handle else await board_in_view(context) or hand):  # unseen comes first
        raise Refusal(Cause.NO_GAME)
    await count_post(context)
    context.post_board(board)


async def board_in_view(context: RequestContext) -> Match | Tournament | None:
    """The member's own game; else the newest invitation to them; else a tournament that they entered."""
    channel = context.request.channel
    if match := await match_of(context, channel, context.member) or await newest_invitation(context):
        return match
    tournament = await tournaments.running(context, channel)
    return tournament if tournament and tournament.seat_of(context.member) is not None else None


async def _tell_by_hand(context: RequestContext, seat: Seat, view: View) -> None:
    """Answer privately, touching the board only to take the player off autopilot."""
    if seat.match.players[seat.number].autopilot:
        await _by_hand(context, seat, seat.game)
        context.tell(view)
    else:
        context.only_tell(view)


async def look(context: RequestContext, seat: Seat) -> None:
    await _tell_by_hand(context, seat, stealing.card_in_hand(seat.match, seat.game, seat.number))


async def choose(context: RequestContext, seat: Seat, *, steal: bool) -> None:
    if seat.game.phase is Phase.CHOICE and seat.number in seat.game.waiting_for:
        await _by_hand(context, seat, games.choose(seat.game, seat.number, steal))


async def ask_top(context: RequestContext, seat: Seat) -> None:
    if not seat.game.rules.steal:
        raise Refusal(Cause.UNKNOWN_BUTTON)
    await _tell_by_hand(context, seat, stealing.top_card_menu(seat.match, seat.game, seat.number))


async def set_top(context: RequestContext, seat: Seat) -> None:
    """A standing choice never goes stale; a card does, once it is no longer among those just won."""
    if not seat.game.rules.steal:
        raise Refusal(Cause.UNKNOWN_BUTTON)
    cards = games.top_options(seat.game, seat.number) if context.button.step == seat.game.step else ()
    choice = next((one for one in (*TopChoice, *cards) if stealing.choice_word(one) == context.button.choice), None)
    if choice is None:
        raise Refusal(Cause.TOP_TOO_LATE)
    await _by_hand(context, seat, games.set_top(seat.game, seat.number, choice))
    context.tell(stealing.top_card_set(choice))
