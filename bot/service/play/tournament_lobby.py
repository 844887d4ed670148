"""A tournament until its bracket is drawn."""

from bot.chat.durations import parse_duration
from bot.records import Closing, Tournament
from bot.service.core.context import DAY, Context, RequestContext
from bot.service.core.limits import count_post
from bot.service.play import tournaments
from bot.service.play.permission import check_may_start, check_not_banned
from bot.service.play.terms import terms_of
from bot.views import notices
from bot.views.names import name_of
from bot.views.refusals import Cause, Refusal, quoted

LATEST_START = 14 * DAY
LATEST_START_OF_A_MEMBER = 2 * 3600  # the lobby holds the channel's one tournament until then


async def open_lobby(context: RequestContext, variant: str = "quick", rules: str = "", starts: str = "") -> None:
    terms, channel = terms_of(context, variant, rules), context.request.channel
    if not context.request.has_bot:
        raise Refusal(Cause.NEEDS_BOT)
    await check_may_start(context)
    starts_at = await _planned_start(context, starts) if starts else 0
    if await tournaments.running(context, channel):
        raise Refusal(Cause.TOURNAMENT_RUNNING)
    await count_post(context)
    tournament = Tournament(
        id=context.new_id(),
        channel=channel,
        variant=terms.variant,
        house_rules=terms.house_rules,
        organiser=await context.player(),
        players=[await context.player()],
        unranked=terms.unranked,
        starts_at=starts_at,
    )
    seating = await context.seating()
    seating.tournament = tournament.id
    context.put(seating)
    _wait_for_players(context, tournament)
    context.post_board(tournament)
    context.tell(notices.tournament_opened(is_planned=bool(starts)))


async def _planned_start(context: RequestContext, typed: str) -> int:
    try:
        seconds = parse_duration(typed.removeprefix("in ").removeprefix("-"))
    except ValueError:
        raise Refusal(Cause.NOT_A_DURATION, typed=quoted(typed)) from None
    if typed.startswith("-") or not 0 < seconds <= LATEST_START:
        raise Refusal(Cause.START_OUT_OF_RANGE)
    if seconds > LATEST_START_OF_A_MEMBER and not await context.is_admin():
        raise Refusal(Cause.START_NEEDS_ADMIN)
    return context.after(seconds)


def _wait_for_players(context: Context, tournament: Tournament) -> None:
    tournament.deadline = tournament.starts_at or context.after(context.settings.invite_seconds)
    context.show(tournament)


async def enter(context: RequestContext, tournament: Tournament) -> None:
    if tournament.is_over or tournament.seat_of(context.member) is not None:
        return
    if tournament.rounds:
        raise Refusal(Cause.ALREADY_STARTED)
    if len(tournament.players) >= Tournament.MOST_PLAYERS:
        raise Refusal(Cause.TOURNAMENT_FULL, count=Tournament.MOST_PLAYERS)
    await check_not_banned(context)
    tournament.players.append(await context.player())
    _wait_for_players(context, tournament)


async def withdraw(context: RequestContext, tournament: Tournament) -> None:
    """An organiser who leaves the draw still organises."""
    if not tournament.is_waiting:
        return
    if (seat := tournament.seat_of(context.member)) is None:
        raise Refusal(Cause.NOT_IN_LOBBY)
    del tournament.players[seat]
    _wait_for_players(context, tournament)


async def take_out(context: Context, tournament: Tournament, member: str) -> None:
    """Take a member out altogether: of the lobby and its organising, or of the matches still to start."""
    seat = tournament.seat_of(member)
    if tournament.rounds:
        assert seat is not None
        tournaments.withdraw(context, tournament, seat)
        return
    if seat is not None:
        del tournament.players[seat]
    if tournament.organiser.id == member and not tournament.players:
        await tournaments.close(context, tournament, Closing.WITHDRAWN)
        return
    if tournament.organiser.id == member:
        tournament.organiser = tournament.players[0]
    _wait_for_players(context, tournament)


async def begin(context: RequestContext, tournament: Tournament) -> None:
    if not tournament.is_waiting:
        return
    if tournament.organiser.id != context.member and not await context.is_admin():
        raise Refusal(Cause.NOT_ORGANISER, name=name_of(tournament.organiser))
    if len(tournament.players) < Tournament.FEWEST_PLAYERS:
        raise Refusal(Cause.TOO_FEW, count=Tournament.FEWEST_PLAYERS)
    await tournaments.start(context, tournament)


async def on_deadline(context: Context, tournament: Tournament) -> None:
    if tournament.starts_at and len(tournament.players) >= Tournament.FEWEST_PLAYERS:
        await tournaments.start(context, tournament)
    else:
        await tournaments.close(context, tournament, Closing.TOO_FEW if tournament.starts_at else Closing.EXPIRED)
