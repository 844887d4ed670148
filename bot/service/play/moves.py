"""What a seated player does in a dealt game, by button or by command.

A move that is stale, or already made, returns having changed nothing, and the board is repainted.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot import games
from bot.games import Game, Phase
from bot.records import Match
from bot.service.core.context import RequestContext
from bot.service.play import matches
from bot.service.play.seats import match_here
from bot.views import notices
from bot.views.mechanics import views_of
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
        matches.note_press(context, match, number)
        if match.ends_at and match.ends_at <= context.now and not match.is_over:  # its timer may be a moment behind
            await matches.expire(context, match)
        if match.game and not match.is_over and (not goes_stale or context.button.step == match.game.step):
            await move(context, _seat(context, match, match.game, number))

    return press


def typed(move: Move) -> Callable[[RequestContext], Awaitable[None]]:
    """`move`, as made with a command."""

    async def command(context: RequestContext) -> None:
        match = context.board = await _own_match(context)
        if not match.game or (number := match.seat_of(context.member)) is None:
            raise Refusal(Cause.NOT_DEALT)
        matches.note_press(context, match, number)
        await move(context, _seat(context, match, match.game, number))

    return command


async def _own_match(context: RequestContext) -> Match:
    if not (match := await match_here(context, context.member)):
        raise Refusal(Cause.NO_GAME)
    return match


def _seat(context: RequestContext, match: Match, game: Game, number: int) -> Seat:
    if number not in game.playing:
        raise Refusal(Cause.OUT)
    match.players[number].name = context.request.name or match.players[number].name
    return Seat(match, game, number)


async def by_hand(context: RequestContext, seat: Seat, game: Game, *, hurry: bool = False) -> None:
    seat.match.players[seat.number].autopilot = False
    await matches.advance(context, seat.match, game, hurry=hurry)


def _check_between_battles(game: Game) -> None:
    if game.phase is not Phase.BETWEEN:
        raise Refusal(Cause.AT_TIE) if game.phase is Phase.TIE else _choice_comes_first(game)


def _choice_comes_first(game: Game) -> Refusal:
    return Refusal(Cause.AT_CHOICE, reason=views_of(game.rules).choice_comes_first())


async def flip(context: RequestContext, seat: Seat) -> None:
    _check_between_battles(seat.game)
    await by_hand(context, seat, games.flip(seat.game))


async def next_war(context: RequestContext, seat: Seat) -> None:
    _check_between_battles(seat.game)
    players = seat.match.players
    automatic = [number for number, player in enumerate(players) if player.autopilot and number != seat.number]
    game = await context.workers.play(partial(games.to_next_war, autopilot=automatic), seat.game)
    await by_hand(context, seat, game)


async def declare(context: RequestContext, seat: Seat) -> None:
    game, match = seat.game, seat.match
    if game.phase is not Phase.TIE:
        raise Refusal(Cause.NO_TIE) if game.phase is Phase.BETWEEN else _choice_comes_first(game)
    if seat.number in game.waiting_for:
        await by_hand(context, seat, games.declare(game, seat.number), hurry=True)
        return
    if seat.number not in game.fighters:  # their call still starts the timer, or absent fighters would hold them up
        context.tell(notices.not_in_war())
    if match.players[seat.number].autopilot or not match.turn_ends:
        await by_hand(context, seat, game, hurry=True)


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
