"""Getting a game together: challenges, solo games, tables and rematches."""

from bot.games import MAX_CUT, seat_range
from bot.records import Match, Occasion, Player, Profile, Unranked
from bot.service.core.context import Call
from bot.service.play import matches
from bot.service.play.seats import live_matches, match_of
from bot.service.play.terms import Terms, check_new_game, terms_of
from bot.views import notices
from bot.views.refusals import No, Refusal
from bot.views.text import name_of

BOT_NAME = "warbot"
LATE_START = 60  # seconds after which those who were waiting have probably looked away


async def challenge(call: Call, opponent: str, variant: str = "", rules: str = "") -> None:
    if opponent == call.runtime.adapter.bot_id:
        await solo(call, variant, rules)
        return
    if opponent == call.member:
        raise Refusal(No.SELF)
    terms, member = terms_of(call, variant, rules), await call.reply.member(opponent)
    if member.is_bot:
        raise Refusal(No.OTHER_BOT, member.name)
    await _invite(call, Player(member.id, member.name), terms)


async def _invite(call: Call, opponent: Player, terms: Terms) -> None:
    theirs = await match_of(call, call.request.channel, opponent.id)
    if theirs and _invites(theirs, call.member) and theirs.rules == terms.rules:
        await _accept(call, theirs)
        return
    if (profile := await call.peek(Profile, opponent.id)) and profile.muted:
        raise Refusal(No.MUTED, opponent.name)
    match = await _open(call, Occasion.CHALLENGE, terms, opponent)
    if (await call.profile()).quiet_until.get(opponent.id, 0) <= call.now:
        match.pings = [opponent.id]
    await matches.wait_for_players(call, match)


async def solo(call: Call, variant: str = "", rules: str = "") -> None:
    terms = terms_of(call, variant, rules)
    match = await _open(call, Occasion.SOLO, terms, Player(call.runtime.adapter.bot_id, BOT_NAME, autopilot=True))
    match.unranked = Unranked.SOLO
    match.length = await call.runtime.workshop.length(terms.rules, 2)
    await matches.start(call, match)


async def table(call: Call, variant: str = "", rules: str = "") -> None:
    await matches.wait_for_players(call, await _open(call, Occasion.TABLE, terms_of(call, variant, rules)))


async def _open(call: Call, occasion: Occasion, terms: Terms, *others: Player) -> Match:
    await check_new_game(call)
    players = [await call.player(), *others]
    match = matches.new_match(call, call.request.channel, occasion, terms.variant, terms.house_rules, players)
    match.unranked = terms.unranked
    call.post_board(match)
    return match


async def rematch(call: Call, match: Match) -> None:
    seat = match.seat_of(call.member)
    if seat is None or match.occasion is Occasion.KNOCKOUT:
        raise Refusal(No.NOT_YOURS)
    if match.occasion is Occasion.SOLO:
        await solo(call, match.variant, match.house_rules)
    elif match.occasion is Occasion.TABLE:
        await _rematch_table(call, match)
    elif (opponent := match.players[1 - seat]).id:
        await _invite(call, Player(opponent.id, opponent.name), terms_of(call, match.variant, match.house_rules))
    else:
        raise Refusal(No.OPPONENT_GONE)


async def _rematch_table(call: Call, old: Match) -> None:
    """The first to press opens a lobby, and the rest of the table join that one."""
    for lobby in await live_matches(call, old.channel):
        same_game = (lobby.occasion, lobby.variant, lobby.house_rules) == (old.occasion, old.variant, old.house_rules)
        if same_game and lobby.is_waiting and old.seat_of(lobby.players[0].id) is not None:
            call.board = lobby
            await join(call, lobby)
            return
    await table(call, old.variant, old.house_rules)


def _invites(match: Match, member: str) -> bool:
    return match.occasion is Occasion.CHALLENGE and match.is_waiting and match.players[1].id == member


async def newest_invitation(call: Call) -> Match | None:
    live = await live_matches(call, call.request.channel)
    return next((match for match in reversed(live) if _invites(match, call.member)), None)


async def accept_newest(call: Call, cut: str = "") -> None:
    if len(cut) > MAX_CUT or " " in cut or not cut.isprintable():
        raise Refusal(No.CUT, MAX_CUT)
    if not (match := await newest_invitation(call)):
        raise Refusal(No.NO_INVITATION)
    await _accept(call, match, cut)


async def decline_newest(call: Call) -> None:
    if not (match := await newest_invitation(call)):
        raise Refusal(No.NO_INVITATION)
    call.board = match
    await decline(call, match)


async def accept(call: Call, match: Match) -> None:
    if _seat_in_invitation(call, match) == 0:
        raise Refusal(No.OWN_INVITATION, name_of(match.players[1]))
    if match.is_waiting:
        await _accept(call, match)


async def decline(call: Call, match: Match) -> None:
    seat = _seat_in_invitation(call, match)
    if match.is_waiting:
        await matches.quit_match(call, match, seat)


def _seat_in_invitation(call: Call, match: Match) -> int:
    if (seat := match.seat_of(call.member)) is None:
        raise Refusal(No.NOT_INVITED, name_of(match.players[-1]))
    return seat


async def _accept(call: Call, match: Match, cut: str = "") -> None:
    await _get_up(call, match.channel)
    match.players[1].name = call.request.name or match.players[1].name
    call.board = match
    await _start(call, match, cut)


async def _get_up(call: Call, channel: str) -> None:
    if (current := await match_of(call, channel, call.member)) and current.game:
        raise Refusal(No.SEATED)
    await matches.vacate(call, channel, call.member)


async def _start(call: Call, match: Match, cut: str = "") -> None:
    if call.now - match.opened_at > LATE_START:
        call.announced.append(notices.started([player for player in match.players if player.id != call.member]))
    await matches.start(call, match, cut)


async def join(call: Call, match: Match) -> None:
    if match.is_over or match.seat_of(call.member) is not None:
        return
    if match.game:
        raise Refusal(No.ALREADY_STARTED)
    if len(match.players) + 1 not in seat_range(match.rules):
        raise Refusal(No.TABLE_FULL, len(match.players))
    await _get_up(call, match.channel)
    match.players.append(await call.player())
    await matches.wait_for_players(call, match)


async def leave(call: Call, match: Match) -> None:
    if not match.is_waiting:
        return
    if (seat := match.seat_of(call.member)) is None:
        raise Refusal(No.NOT_IN_LOBBY)
    await matches.quit_match(call, match, seat)


async def start(call: Call, match: Match) -> None:
    if not match.is_waiting:
        return
    if match.players[0].id != call.member:
        raise Refusal(No.NOT_HOST, name_of(match.players[0]))
    if len(match.players) < 2:
        raise Refusal(No.TOO_FEW, 2)
    await _start(call, match)
