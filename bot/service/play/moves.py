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
from bot.service.core.context import Call
from bot.service.core.limits import count_post
from bot.service.play import matches, tournaments
from bot.service.play.invitations import newest_invitation
from bot.service.play.seats import match_of
from bot.views import notices, stealing
from bot.views.refusals import No, Refusal


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's place in a game that they are still in."""

    match: Match
    game: Game
    number: int


Move = Callable[[Call, Seat], Awaitable[None]]


def pressed(move: Move, *, goes_stale: bool = True) -> Callable[[Call, Match], Awaitable[None]]:
    """`move`, as made with a button."""

    async def press(call: Call, match: Match) -> None:
        if (number := match.seat_of(call.member)) is None:
            raise Refusal(No.NOT_YOURS)
        if match.game and not match.is_over and (not goes_stale or call.button.step == match.game.step):
            await move(call, _seat(call, match, match.game, number))

    return press


def typed(move: Move) -> Callable[[Call], Awaitable[None]]:
    """`move`, as made with a command."""

    async def command(call: Call) -> None:
        match = call.board = await own_match(call)
        if not match.game or (number := match.seat_of(call.member)) is None:
            raise Refusal(No.NOT_DEALT)
        await move(call, _seat(call, match, match.game, number))

    return command


async def own_match(call: Call) -> Match:
    if not (match := await match_of(call, call.request.channel, call.member)):
        raise Refusal(No.NO_GAME)
    return match


def _seat(call: Call, match: Match, game: Game, number: int) -> Seat:
    if number not in game.playing:
        raise Refusal(No.OUT)
    match.players[number].name = call.request.name or match.players[number].name
    return Seat(match, game, number)


async def _by_hand(call: Call, seat: Seat, game: Game, *, hurry: bool = False) -> None:
    seat.match.players[seat.number].autopilot = False
    await matches.advance(call, seat.match, game, hurry=hurry)


def _check_between_battles(game: Game) -> None:
    if game.phase is not Phase.BETWEEN:
        raise Refusal(No.AT_TIE if game.phase is Phase.TIE else No.AT_CHOICE)


async def flip(call: Call, seat: Seat) -> None:
    _check_between_battles(seat.game)
    await _by_hand(call, seat, games.flip(seat.game))


async def next_war(call: Call, seat: Seat) -> None:
    _check_between_battles(seat.game)
    players = seat.match.players
    automatic = [number for number, player in enumerate(players) if player.autopilot and number != seat.number]
    game = await call.runtime.workshop.play(partial(games.to_next_war, autopilot=automatic), seat.game)
    await _by_hand(call, seat, game)


async def declare(call: Call, seat: Seat) -> None:
    game, match = seat.game, seat.match
    if game.phase is not Phase.TIE:
        raise Refusal(No.NO_TIE if game.phase is Phase.BETWEEN else No.AT_CHOICE)
    if seat.number in game.waiting_for:
        await _by_hand(call, seat, games.declare(game, seat.number), hurry=True)
        return
    if seat.number not in game.fighters:  # their call still starts the timer, or absent fighters would hold them up
        call.tell(notices.not_in_war())
    if match.players[seat.number].autopilot or not match.turn_ends:
        await _by_hand(call, seat, game, hurry=True)


async def autopilot(call: Call, seat: Seat) -> None:
    player = seat.match.players[seat.number]
    if not player.autopilot:
        player.autopilot = True
        await matches.advance(call, seat.match, seat.game)


async def ask_forfeit(call: Call, seat: Seat) -> None:
    call.only_tell(notices.confirm_forfeit(seat.match))


async def forfeit(call: Call, seat: Seat) -> None:
    await matches.quit_match(call, seat.match, seat.number)
    call.tell(notices.forfeited())


async def forfeit_own(call: Call) -> None:
    seated = await match_of(call, call.request.channel, call.member)
    if not seated and (place := await tournaments.place_of(call, call.member)):
        await tournaments.drop_out(call, *place)
        call.tell(notices.withdrew())
        return
    match = call.board = await own_match(call)
    call.tell(notices.forfeited() if match.game else notices.backed_out())
    await matches.quit_match(call, match, match.seat_of(call.member) or 0)


async def show(call: Call) -> None:
    if not (board := await board_in_view(call)):
        raise Refusal(No.NO_GAME)
    await count_post(call)
    call.post_board(board)


async def board_in_view(call: Call) -> Match | Tournament | None:
    """The member's own game; else the newest invitation to them; else a tournament that they entered."""
    channel = call.request.channel
    if match := await match_of(call, channel, call.member) or await newest_invitation(call):
        return match
    tournament = await tournaments.running(call, channel)
    return tournament if tournament and tournament.seat_of(call.member) is not None else None


async def _tell_by_hand(call: Call, seat: Seat, view: View) -> None:
    """Answer privately, touching the board only to take the player off autopilot."""
    if seat.match.players[seat.number].autopilot:
        await _by_hand(call, seat, seat.game)
        call.tell(view)
    else:
        call.only_tell(view)


async def look(call: Call, seat: Seat) -> None:
    await _tell_by_hand(call, seat, stealing.card_in_hand(seat.match, seat.game, seat.number))


async def choose(call: Call, seat: Seat, *, steal: bool) -> None:
    if seat.game.phase is Phase.CHOICE and seat.number in seat.game.waiting_for:
        await _by_hand(call, seat, games.choose(seat.game, seat.number, steal))


async def ask_top(call: Call, seat: Seat) -> None:
    if not seat.game.rules.steal:
        raise Refusal(No.UNKNOWN_BUTTON)
    await _tell_by_hand(call, seat, stealing.top_card_menu(seat.match, seat.game, seat.number))


async def set_top(call: Call, seat: Seat) -> None:
    """A standing choice never goes stale; a card does, once it is no longer among those just won."""
    if not seat.game.rules.steal:
        raise Refusal(No.UNKNOWN_BUTTON)
    cards = games.top_options(seat.game, seat.number) if call.button.step == seat.game.step else ()
    choice = next((one for one in (*TopChoice, *cards) if stealing.choice_word(one) == call.button.choice), None)
    if choice is None:
        raise Refusal(No.TOP_TOO_LATE)
    await _by_hand(call, seat, games.set_top(seat.game, seat.number, choice))
    call.tell(stealing.top_card_set(choice))
