"""Challenges, to one member or to anyone, and games against the bot."""

from bot.games import MAX_CUT
from bot.records import Match, Mode, Player, Profile, Unranked
from bot.service.core.context import RequestContext
from bot.service.play import matches
from bot.service.play.new_games import deal, free_seat, open_match
from bot.service.play.permission import is_banned
from bot.service.play.seats import live_matches, match_of
from bot.service.play.terms import Terms, terms_of
from bot.views.names import name_of, shown_name
from bot.views.refusals import Cause, Refusal

BOT_NAME = "warbot"


async def challenge(context: RequestContext, opponent: str = "", variant: str = "", rules: str = "") -> None:
    if not opponent:
        match = await open_match(context, Mode.CHALLENGE, terms_of(context, variant, rules))
        match.is_open = True
        await matches.wait_for_players(context, match)
        return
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
    await invite(context, Player(member.id, member.name), terms)


async def invite(context: RequestContext, opponent: Player, terms: Terms) -> None:
    theirs = await match_of(context, context.request.channel, opponent.id)
    if (
        theirs
        and (_invites(theirs, context.member) or _is_open_to(theirs, context.member))
        and theirs.rules == terms.rules
    ):
        await _accept(context, theirs)
        return
    if await is_banned(context, opponent.id):
        raise Refusal(Cause.OPPONENT_BANNED, name=name_of(opponent))
    if (profile := await context.peek(Profile, opponent.id)) and profile.muted:
        raise Refusal(Cause.MUTED, name=name_of(opponent))
    match = await open_match(context, Mode.CHALLENGE, terms, opponent)
    match.language = context.language
    quiet_until = (await context.profile()).quiet_until.get(opponent.id, 0)
    if not context.now < quiet_until <= context.after(matches.QUIET_SECONDS):  # any later, and the clock was set back
        match.pings = [opponent.id]
    await matches.wait_for_players(context, match)


async def solo(context: RequestContext, variant: str = "", rules: str = "") -> None:
    terms = terms_of(context, variant, rules)
    match = await open_match(context, Mode.SOLO, terms, Player(context.members.bot_id, BOT_NAME, autopilot=True))
    match.unranked = Unranked.SOLO
    match.length = await context.workers.length(terms.rules, 2)
    await matches.start(context, match)


def _invites(match: Match, member: str) -> bool:
    return match.mode is Mode.CHALLENGE and match.is_waiting and match.seat_of(member) == 1


def _is_open_to(match: Match, member: str) -> bool:
    return match.is_open and match.is_waiting and match.seat_of(member) is None


async def newest_invitation(context: RequestContext, *, or_open: bool = False) -> Match | None:
    live = (await live_matches(context, context.request.channel))[::-1]
    named = [match for match in live if _invites(match, context.member)]
    return next(iter(named + [match for match in live if or_open and _is_open_to(match, context.member)]), None)


async def accept_newest(context: RequestContext, cut: str = "") -> None:
    if len(cut) > MAX_CUT or " " in cut or not cut.isprintable():
        raise Refusal(Cause.CUT, count=MAX_CUT)
    if not (match := await newest_invitation(context, or_open=True)):
        raise Refusal(Cause.NO_INVITATION)
    await _accept(context, match, cut)


async def decline_newest(context: RequestContext) -> None:
    if not (match := await newest_invitation(context)):
        raise Refusal(Cause.NO_INVITATION)
    context.board = match
    await decline(context, match)


async def accept(context: RequestContext, match: Match) -> None:
    seat = match.seat_of(context.member)
    if seat is None and match.is_open and match.game:
        raise Refusal(Cause.TAKEN, name=name_of(match.players[1]))
    if seat is None and not match.is_open:
        raise Refusal(Cause.NOT_INVITED, name=name_of(match.players[-1]))
    if seat == 0 and match.is_open:
        raise Refusal(Cause.OWN_OPEN_CHALLENGE)
    if seat == 0:
        raise Refusal(Cause.OWN_INVITATION, name=name_of(match.players[1]))
    if match.is_waiting:
        await _accept(context, match)


async def decline(context: RequestContext, match: Match) -> None:
    if (seat := match.seat_of(context.member)) is None:
        raise (
            Refusal(Cause.OPEN_TO_ALL) if match.is_open else Refusal(Cause.NOT_INVITED, name=name_of(match.players[-1]))
        )
    if match.is_waiting:
        await matches.quit_match(context, match, seat)


async def _accept(context: RequestContext, match: Match, cut: str = "") -> None:
    await free_seat(context, match.channel)
    if match.is_open:
        match.players.append(await context.player())
    else:
        match.players[1].name = context.request.name or match.players[1].name
        match.players[1].language = context.language
    context.board = match
    await deal(context, match, cut)
