"""Playing again, by the same rules."""

from bot.records import Match, Mode, Player
from bot.service.core.context import RequestContext
from bot.service.play import invitations, tables
from bot.service.play.seats import live_matches
from bot.service.play.terms import terms_of
from bot.views.names import name_of
from bot.views.refusals import Cause, Refusal


async def rematch(context: RequestContext, match: Match) -> None:
    seat = match.seat_of(context.member)
    if seat is None or match.mode in (Mode.KNOCKOUT, Mode.DAILY):
        raise Refusal(Cause.NOT_YOURS)
    if match.mode is Mode.SOLO:
        await invitations.solo(context, match.variant, match.house_rules)
    elif match.mode is Mode.TABLE:
        await _rematch_table(context, match)
    elif (opponent := match.players[1 - seat]).id:
        if context.abilities.knows_every_member and (await context.members.get(opponent.id)).has_left:
            raise Refusal(Cause.HAS_LEFT, name=name_of(opponent))
        terms = terms_of(context, match.variant, match.house_rules)
        await invitations.invite(context, Player(opponent.id, opponent.name), terms)
    else:
        raise Refusal(Cause.OPPONENT_GONE)


async def _rematch_table(context: RequestContext, old: Match) -> None:
    """The first to press opens a lobby, and the rest of the table join that one."""
    for lobby in await live_matches(context, old.channel):
        same_game = (lobby.mode, lobby.variant, lobby.house_rules) == (old.mode, old.variant, old.house_rules)
        if same_game and lobby.is_waiting and old.seat_of(lobby.players[0].id) is not None:
            context.board = lobby
            await tables.join(context, lobby)
            return
    await tables.open_table(context, old.variant, old.house_rules)
