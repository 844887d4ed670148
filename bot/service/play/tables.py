"""A table's lobby, which anyone may join."""

from bot.games import seat_range
from bot.records import Match, Mode
from bot.service.core.context import RequestContext
from bot.service.play import matches
from bot.service.play.new_games import deal, free_seat, open_match
from bot.service.play.terms import terms_of
from bot.views.names import name_of
from bot.views.refusals import Cause, Refusal

ANYONE_STARTS_AFTER = 60  # seconds from the last join, in case the opener has wandered off


async def open_table(context: RequestContext, variant: str = "", rules: str = "") -> None:
    await matches.wait_for_players(context, await open_match(context, Mode.TABLE, terms_of(context, variant, rules)))


async def join(context: RequestContext, match: Match) -> None:
    if match.is_over or match.seat_of(context.member) is not None:
        return
    if match.game:
        raise Refusal(Cause.ALREADY_STARTED)
    if len(match.players) + 1 not in seat_range(match.rules):
        raise Refusal(Cause.TABLE_FULL, count=len(match.players))
    await free_seat(context, match.channel)
    match.players.append(await context.player())
    match.joined_at = int(context.now)
    await matches.wait_for_players(context, match)


async def leave(context: RequestContext, match: Match) -> None:
    if not match.is_waiting:
        return
    if (seat := match.seat_of(context.member)) is None:
        raise Refusal(Cause.NOT_IN_LOBBY)
    await matches.quit_match(context, match, seat)


async def start(context: RequestContext, match: Match) -> None:
    if not match.is_waiting:
        return
    seat, has_waited = match.seat_of(context.member), context.now >= match.joined_at + ANYONE_STARTS_AFTER
    if seat is None or (seat > 0 and not has_waited):
        raise Refusal(Cause.NOT_HOST, name=name_of(match.players[0]))
    if len(match.players) < 2:
        raise Refusal(Cause.TOO_FEW, count=2)
    await deal(context, match)
