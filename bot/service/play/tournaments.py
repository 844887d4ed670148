"""Knockouts. A running one looks at its matches every few seconds, so a match need know nothing of it."""

from random import Random

from bot.records import Bout, Closing, Match, Mode, Player, Seating, Stats, Tournament
from bot.service.core.context import Context, RequestContext
from bot.service.core.limits import count_post
from bot.service.play import matches
from bot.service.play.seats import match_of, store_seating
from bot.service.play.terms import check_channel, terms_of
from bot.views import notices
from bot.views.names import name_of
from bot.views.refusals import Cause, Refusal

LOOK_EVERY = 2  # seconds
WAIT_FOR_OTHER_GAME = 300


async def running(context: Context, channel: str) -> Tournament | None:
    seating = await context.get_or_new(Seating, channel)
    tournament = await context.peek(Tournament, seating.tournament) if seating.tournament else None
    return None if not tournament or tournament.is_over else tournament


async def place_of(context: RequestContext, member: str) -> tuple[Tournament, int] | None:
    """The channel's tournament and the member's seat in it, if they are still in."""
    tournament = await running(context, context.request.channel)
    seat = tournament.seat_of(member) if tournament else None
    return (tournament, seat) if tournament and seat is not None and tournament.is_still_in(seat) else None


async def open_lobby(context: RequestContext, variant: str = "quick", rules: str = "") -> None:
    terms, channel = terms_of(context, variant, rules), context.request.channel
    check_channel(context)
    if await running(context, channel):
        raise Refusal(Cause.TOURNAMENT_RUNNING)
    await count_post(context)
    tournament = Tournament(
        id=context.new_id(),
        channel=channel,
        variant=terms.variant,
        house_rules=terms.house_rules,
        players=[await context.player()],
        unranked=terms.unranked,
    )
    seating = await context.seating()
    seating.tournament = tournament.id
    context.put(seating)
    _wait_for_players(context, tournament)
    context.post_board(tournament)
    context.tell(notices.tournament_opened())


def _wait_for_players(context: Context, tournament: Tournament) -> None:
    tournament.deadline = context.after(context.settings.invite_seconds)
    context.show(tournament)


async def enter(context: RequestContext, tournament: Tournament) -> None:
    if tournament.is_over or tournament.seat_of(context.member) is not None:
        return
    if tournament.rounds:
        raise Refusal(Cause.ALREADY_STARTED)
    if len(tournament.players) >= Tournament.MOST_PLAYERS:
        raise Refusal(Cause.TOURNAMENT_FULL, count=Tournament.MOST_PLAYERS)
    tournament.players.append(await context.player())
    _wait_for_players(context, tournament)


async def withdraw(context: RequestContext, tournament: Tournament) -> None:
    if not tournament.is_waiting:
        return
    if (seat := tournament.seat_of(context.member)) is None:
        raise Refusal(Cause.NOT_IN_LOBBY)
    await drop_out(context, tournament, seat)


async def drop_out(context: Context, tournament: Tournament, seat: int) -> None:
    """Take a player out of the lobby, or out of the matches still to start."""
    if tournament.rounds:
        tournament.withdrawn.append(seat)
        context.put(tournament)
    elif len(tournament.players) == 1:
        await close(context, tournament, Closing.WITHDRAWN)
    else:
        del tournament.players[seat]
        _wait_for_players(context, tournament)


async def begin(context: RequestContext, tournament: Tournament) -> None:
    if not tournament.is_waiting:
        return
    if tournament.players[0].id != context.member:
        raise Refusal(Cause.NOT_HOST, name=name_of(tournament.players[0]))
    if len(tournament.players) < Tournament.FEWEST_PLAYERS:
        raise Refusal(Cause.TOO_FEW, count=Tournament.FEWEST_PLAYERS)
    tournament.rounds = draw_bracket(len(tournament.players), Random(context.entropy(16)))
    await move_on(context, tournament)


def draw_bracket(players: int, lots: Random) -> list[list[Bout]]:
    """Everyone takes a place in the first round, and the places left over are byes, never two in one bout."""
    order, depth = lots.sample(range(players), players), (players - 1).bit_length()
    width = 2 ** (depth - 1)
    first = [Bout(order[place::width]) for place in range(width)]
    lots.shuffle(first)
    for bout in first:
        bout.winner = bout.sides[0] if len(bout.sides) == 1 else None
    return [first, *([Bout() for _ in range(width >> later)] for later in range(1, depth))]


async def stop(context: Context, tournament: Tournament) -> bool:
    """Stop it, unless its final has just been won."""
    if tournament.rounds and (final := tournament.rounds[-1][0]).game:
        await _take_result(context, final)
    if tournament.champion:
        await move_on(context, tournament)
        return False
    await close(context, tournament, Closing.STOPPED)
    return True


async def close(context: Context, tournament: Tournament, closing: Closing) -> None:
    tournament.closing = closing
    for game in _games_in_play(tournament):
        if (match := await context.get(Match, game)) and not match.is_over:
            await matches.close(context, match, closing)
    await _free_channel(context, tournament)


async def _free_channel(context: Context, tournament: Tournament) -> None:
    context.show(tournament)
    seating = await context.get_or_new(Seating, tournament.channel)
    seating.tournament = ""
    store_seating(context, seating)


def _games_in_play(tournament: Tournament) -> list[str]:
    return [bout.game for bouts in tournament.rounds for bout in bouts if bout.game and bout.winner is None]


async def expire(context: Context, tournament: Tournament) -> None:
    await close(context, tournament, Closing.EXPIRED)


async def move_on(context: Context, tournament: Tournament) -> None:
    before = tournament.encode()
    await context.fetch(*map(Match.key_of, _games_in_play(tournament)))
    for depth, bouts in enumerate(tournament.rounds):
        for place, bout in enumerate(bouts):
            if depth:
                feeders = tournament.rounds[depth - 1][2 * place : 2 * place + 2]
                bout.sides = [feeder.winner for feeder in feeders if feeder.winner is not None]
            if bout.winner is None and bout.game:
                await _take_result(context, bout)
            if bout.winner is None and not bout.game and len(bout.sides) == 2:
                await _start_bout(context, tournament, bout, len(tournament.rounds) - depth)
    final = tournament.rounds[-1][0]
    if final.winner in tournament.withdrawn and not final.game:  # both finalists have left
        final.winner = None
        await close(context, tournament, Closing.WITHDRAWN)
        return
    if champion := tournament.champion:
        if not tournament.unranked:
            await _crown(context, champion)
        await _free_channel(context, tournament)
        return
    if tournament.encode() != before:
        context.show(tournament)
    tournament.deadline = context.after(LOOK_EVERY)
    context.put(tournament)


async def _take_result(context: Context, bout: Bout) -> None:
    match = await context.peek(Match, bout.game)
    if match and not match.is_over:
        return
    outcome = match.game.outcome if match and match.game else None
    if outcome and outcome.winner is not None:
        bout.winner = bout.sides[outcome.winner]
        return
    bout.game, bout.draws = "", bout.draws + 1
    if bout.draws >= Tournament.MOST_DRAWS:
        bout.winner = bout.sides[context.entropy(1)[0] % 2]


async def _start_bout(context: Context, tournament: Tournament, bout: Bout, rounds_left: int) -> None:
    channel, players = tournament.channel, [tournament.players[side] for side in bout.sides]
    if gone := [side for side in bout.sides if side in tournament.withdrawn]:
        bout.winner = next(side for side in bout.sides if side != gone[0])
        return
    bout.ready_at = bout.ready_at or int(context.now)
    elsewhere = [await match_of(context, channel, player.id) for player in players]
    busy = any(match and match.game for match in elsewhere)
    if busy and context.now < bout.ready_at + WAIT_FOR_OTHER_GAME:
        return
    if not busy:
        for player in players:
            await matches.vacate(context, channel, player.id)
    seats = [Player(player.id, player.name, autopilot=busy) for player in players]
    match = matches.new_match(context, channel, Mode.KNOCKOUT, tournament.variant, tournament.house_rules, seats)
    match.unranked, match.rounds_left, match.abandoned = tournament.unranked, rounds_left, busy
    match.pings = [] if bout.draws else [player.id for player in players]
    await matches.start(context, match)
    bout.game = match.id


async def _crown(context: Context, champion: Player) -> None:
    if champion.id:
        stats = await context.get_or_new(Stats, champion.id)
        stats.name, stats.titles = champion.name, stats.titles + 1
        context.put(stats)
