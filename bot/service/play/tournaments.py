"""A tournament's bracket. A game that ends in its channel wakes it, and it then moves on as far as it can."""

from random import Random

from msgspec.json import encode

from bot.records import Bout, Closing, Match, Mode, Player, Seating, Stats, Tournament
from bot.service.core.context import Context, RequestContext
from bot.service.play import matches
from bot.service.play.seats import match_of, store_seating

WAIT_FOR_OTHER_GAME = 300  # seconds
LOOK_FOR_BOARDS_AFTER = 2  # a new match's message is known only once it is posted
LOOK_ANYWAY_AFTER = 600  # a match that is lost or damaged wakes nothing


async def running(context: Context, channel: str) -> Tournament | None:
    seating = await context.get_or_new(Seating, channel)
    tournament = await context.peek(Tournament, seating.tournament) if seating.tournament else None
    return None if not tournament or tournament.is_over else tournament


async def here(context: RequestContext) -> Tournament | None:
    """The tournament where the request was made, or in the channel above a thread."""
    above = context.request.parent_channel
    return await running(context, context.request.channel) or (await running(context, above) if above else None)


async def place_of(context: RequestContext, member: str) -> tuple[Tournament, int] | None:
    """The tournament here and the member's seat in it, if they are still in."""
    tournament = await here(context)
    seat = tournament.seat_of(member) if tournament else None
    return (tournament, seat) if tournament and seat is not None and tournament.is_still_in(seat) else None


async def start(context: Context, tournament: Tournament) -> None:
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


def withdraw(context: Context, tournament: Tournament, seat: int) -> None:
    tournament.withdrawn.append(seat)
    tournament.wake(int(context.now))
    context.put(tournament)


async def stop(context: Context, tournament: Tournament) -> bool:
    """Stop it, unless its final has just been won."""
    if tournament.rounds and (final := tournament.rounds[-1][0]).game:
        await _take_result(context, tournament, final)
    if tournament.champion:
        await move_on(context, tournament)
        return False
    await close(context, tournament, Closing.STOPPED)
    return True


async def close(context: Context, tournament: Tournament, closing: Closing) -> None:
    tournament.closing = closing
    for bout in _bouts_in_play(tournament):
        if (match := await context.get(Match, bout.game)) and not match.is_over:
            await matches.close(context, match, closing)
    await _free_channel(context, tournament)


async def _free_channel(context: Context, tournament: Tournament) -> None:
    _show(context, tournament)
    seating = await context.get_or_new(Seating, tournament.channel)
    seating.tournament = ""
    store_seating(context, seating)


def _show(context: Context, tournament: Tournament) -> None:
    tournament.pictures = context.has_picture(tournament)
    context.show(tournament)


def _bouts_in_play(tournament: Tournament) -> list[Bout]:
    return [bout for bouts in tournament.rounds for bout in bouts if bout.game and bout.winner is None]


async def move_on(context: Context, tournament: Tournament) -> None:
    before = encode(tournament.rounds)
    await context.fetch(*(Match.key_of(bout.game) for bout in _bouts_in_play(tournament)))
    for depth, bouts in enumerate(tournament.rounds):
        for place, bout in enumerate(bouts):
            if depth:
                feeders = tournament.rounds[depth - 1][2 * place : 2 * place + 2]
                bout.sides = [feeder.winner for feeder in feeders if feeder.winner is not None]
            if bout.winner is None and bout.game:
                await _take_result(context, tournament, bout)
            if bout.winner is None and not bout.game and len(bout.sides) == 2:
                await _start_bout(context, tournament, bout, len(tournament.rounds) - depth)
    if tournament.champion:
        await _finish(context, tournament)
        return
    if encode(tournament.rounds) != before:
        _show(context, tournament)
    tournament.deadline = await _next_look(context, tournament)
    context.put(tournament)


async def _next_look(context: Context, tournament: Tournament) -> int:
    for bout in _bouts_in_play(tournament):
        match = await context.peek(Match, bout.game)
        if match and not match.handle and (match.key in context.shown or match.repaint_at):
            return context.after(LOOK_FOR_BOARDS_AFTER)
    held_up = [bout for bouts in tournament.rounds for bout in bouts if bout.ready_at and not bout.game]
    waits = [bout.ready_at + WAIT_FOR_OTHER_GAME for bout in held_up if bout.winner is None]
    return min(waits, default=context.after(LOOK_ANYWAY_AFTER))


async def _take_result(context: Context, tournament: Tournament, bout: Bout) -> None:
    match = await context.peek(Match, bout.game)
    bout.handle = match.handle if match and not match.is_over else ""
    if match and not match.is_over:
        return
    tournament.pressed = sorted({*tournament.pressed, *(bout.sides[seat] for seat in (match.pressed if match else ()))})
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
    free = [side for side, match in zip(bout.sides, elsewhere, strict=True) if not (match and match.game)]
    busy = len(free) < 2
    if busy and context.now < bout.ready_at + WAIT_FOR_OTHER_GAME:
        return
    if len(free) == 1:  # those who came win
        bout.winner = free[0]
        return
    if not busy:
        for player in players:
            await matches.vacate(context, channel, player.id)
    seats = [Player(player.id, player.name, busy, player.language) for player in players]
    match = matches.new_match(context, channel, Mode.KNOCKOUT, tournament.variant, tournament.house_rules, seats)
    match.unranked, match.rounds_left, match.abandoned = tournament.unranked, rounds_left, busy
    match.pings = [] if bout.draws else [player.id for player in players]
    match.bracket = tournament.handle if tournament.has_thread else ""
    await matches.start(context, match)
    bout.game = match.id


async def _finish(context: Context, tournament: Tournament) -> None:
    final, champion = tournament.rounds[-1][0], tournament.champion
    assert champion
    if final.winner in tournament.withdrawn and not final.game:  # both finalists have left
        final.winner = None
        await close(context, tournament, Closing.WITHDRAWN)
        return
    if tournament.awards_title and champion.id:
        stats = await context.get_or_new(Stats, champion.id)
        stats.name, stats.titles = champion.name, stats.titles + 1
        context.put(stats)
    await _free_channel(context, tournament)
