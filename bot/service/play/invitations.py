"""Getting a game together: challenges, solo games, tables and rematches."""

from bot.games import MAX_CUT, seat_range
from bot.records import Match, Mode, Player, Profile, Unranked
from bot.service.core.context import RequestContext
from bot.service.play import matches
from bot.service.play.seats import live_matches, match_of
from bot.service.play.terms import Terms, check_new_game, terms_of
from bot.views import notices
from bot.views.names import name_of, shown_name
from bot.views.refusals import Cause, Refusal

BOT_NAME = "warbot"
LATE_START = 60  # seconds after which those who were waiting have probably looked away


async def challenge(context: RequestContext, opponent: str, variant: str = "", rules: str = "") -> None:
    if opponent == context.members.bot_id:
        await solo(context, variant, rules)
        return
    if opponent == context.member:
        raise Refusal(Cause.SELF)
    terms, member = terms_of(context, variant, rules), await context.members.get(opponent)
    if member.has_left:
        raise Refusal(Cause.HAS_LEFT, name=shown_name(member.name))
    if member.is_bot:
        raise Refusal(Cause.OTHER_BOT, name=shown_name(member.name))
    await _invite(context, Player(member.id, member.name), terms)


async def _invite(context: RequestContext, opponent: Player, terms: Terms) -> None:
    theirs = await match_of(context, context.request.channel, opponent.id)
    if theirs and _invites(theirs, context.member) and theirs.rules == terms.rules:
        await _accept(context, theirs)
        return
    if (profile := await context.peek(Profile, opponent.id)) and profile.muted:
        raise Refusal(Cause.MUTED, name=name_of(opponent))
    match = await _open(context, Mode.CHALLENGE, terms, opponent)
    quiet_until = (await context.profile()).quiet_until.get(opponent.id, 0)
    if not context.now < quiet_until <= context.after(matches.QUIET_SECONDS):  # any later, and the clock was set back
        match.pings = [opponent.id]
    await matches.wait_for_players(context, match)


async def solo(context: RequestContext, variant: str = "", rules: str = "") -> None:
    terms = terms_of(context, variant, rules)
    match = await _open(context, Mode.SOLO, terms, Player(context.members.bot_id, BOT_NAME, autopilot=True))
    match.unranked = Unranked.SOLO
    match.length = await context.workers.length(terms.rules, 2)
    await matches.start(context, match)


async def table(context: RequestContext, variant: str = "", rules: str = "") -> None:
    await matches.wait_for_players(context, await _open(context, Mode.TABLE, terms_of(context, variant, rules)))


async def _open(context: RequestContext, mode: Mode, terms: Terms, *others: Player) -> Match:
    await check_new_game(context)
    players = [await context.player(), *others]
    match = matches.new_match(context, context.request.channel, mode, terms.variant, terms.house_rules, players)
    match.unranked = terms.unranked
    context.post_board(match)
    return match


async def rematch(context: RequestContext, match: Match) -> None:
    seat = match.seat_of(context.member)
    if seat is None or match.mode is Mode.KNOCKOUT:
        raise Refusal(Cause.NOT_YOURS)
    if match.mode is Mode.SOLO:
        await solo(context, match.variant, match.house_rules)
    elif match.mode is Mode.TABLE:
        await _rematch_table(context, match)
    elif (opponent := match.players[1 - seat]).id:
        await _invite(context, Player(opponent.id, opponent.name), terms_of(context, match.variant, match.house_rules))
    else:
        raise Refusal(Cause.OPPONENT_GONE)


async def _rematch_table(context: RequestContext, old: Match) -> None:
    """The first to press opens a lobby, and the rest of the table join that one."""
    for lobby in await live_matches(context, old.channel):
        same_game = (lobby.mode, lobby.variant, lobby.house_rules) == (old.mode, old.variant, old.house_rules)
        if same_game and lobby.is_waiting and old.seat_of(lobby.players[0].id) is not None:
            context.board = lobby
            await join(context, lobby)
            return
    await table(context, old.variant, old.house_rules)


def _invites(match: Match, member: str) -> bool:
    return match.mode is Mode.CHALLENGE and match.is_waiting and match.players[1].id == member


async def newest_invitation(context: RequestContext) -> Match | None:
    live = await live_matches(context, context.request.channel)
    return next((match for match in reversed(live) if _invites(match, context.member)), None)


async def accept_newest(context: RequestContext, cut: str = "") -> None:
    if len(cut) > MAX_CUT or " " in cut or not cut.isprintable():
        raise Refusal(Cause.CUT, count=MAX_CUT)
    if not (match := await newest_invitation(context)):
        raise Refusal(Cause.NO_INVITATION)
    await _accept(context, match, cut)


async def decline_newest(context: RequestContext) -> None:
    if not (match := await newest_invitation(context)):
        raise Refusal(Cause.NO_INVITATION)
    context.board = match
    await decline(context, match)


async def accept(context: RequestContext, match: Match) -> None:
    if _seat_in_invitation(context, match) == 0:
        raise Refusal(Cause.OWN_INVITATION, name=name_of(match.players[1]))
    if match.is_waiting:
        await _accept(context, match)


async def decline(context: RequestContext, match: Match) -> None:
    seat = _seat_in_invitation(context, match)
    if match.is_waiting:
        await matches.quit_match(context, match, seat)


def _seat_in_invitation(context: RequestContext, match: Match) -> int:
    if (seat := match.seat_of(context.member)) is None:
        raise Refusal(Cause.NOT_INVITED, name=name_of(match.players[-1]))
    return seat


async def _accept(context: RequestContext, match: Match, cut: str = "") -> None:
    await _get_up(context, match.channel)
    match.players[1].name = context.request.name or match.players[1].name
    context.board = match
    await _start(context, match, cut)


async def _get_up(context: RequestContext, channel: str) -> None:
    if (current := await match_of(context, channel, context.member)) and current.game:
        raise Refusal(Cause.SEATED)
    await matches.vacate(context, channel, context.member)


async def _start(context: RequestContext, match: Match, cut: str = "") -> None:
    if context.now - match.opened_at > LATE_START:
        context.announced.append(notices.started([player for player in match.players if player.id != context.member]))
    await matches.start(context, match, cut)


async def join(context: RequestContext, match: Match) -> None:
    if match.is_over or match.seat_of(context.member) is not None:
        return
    if match.game:
        raise Refusal(Cause.ALREADY_STARTED)
    if len(match.players) + 1 not in seat_range(match.rules):
        raise Refusal(Cause.TABLE_FULL, count=len(match.players))
    await _get_up(context, match.channel)
    match.players.append(await context.player())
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
    if match.players[0].id != context.member:
        raise Refusal(Cause.NOT_HOST, name=name_of(match.players[0]))
    if len(match.players) < 2:
        raise Refusal(Cause.TOO_FEW, count=2)
    await _start(context, match)
