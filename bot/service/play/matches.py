"""The life of a match: opened, dealt, moved on and ended. Whoever causes a step, it happens here."""

from collections.abc import Iterable
from functools import partial

from bot.games import SECRET_BYTES, Game, Phase, deal, forfeit
from bot.games.mechanics import mechanic_of
from bot.records import Closing, Match, Mode, Player, Profile
from bot.records.match import PastWar
from bot.service.core.context import Context
from bot.service.play import nudges, results
from bot.service.play.seats import match_of, reseat

WARS_KEPT = 5  # all that a quick game for two can have
QUIET_SECONDS = 600  # after a challenge comes to nothing, the same one does not ping


def new_match(
    context: Context, channel: str, mode: Mode, variant: str, house_rules: str, players: list[Player]
) -> Match:
    return Match(
        id=context.new_id(),
        channel=channel,
        mode=mode,
        variant=variant,
        house_rules=house_rules,
        players=players,
        secret=context.entropy(SECRET_BYTES),
        opened_at=int(context.now),
    )


async def wait_for_players(context: Context, match: Match) -> None:
    """Store an invitation or a lobby as it now stands, with its timer started afresh."""
    match.length = await context.workers.length(match.rules, max(2, len(match.players)))
    match.deadline = context.timer(context.settings.invite_seconds)
    await results.check_daily_limit(context, match)
    context.show(match)
    await reseat(context, match)


async def start(context: Context, match: Match, cut: str = "") -> None:
    await results.count_game(context, match)
    match.game = deal(match.rules, len(match.players), match.secret, cut)
    people = [player for seat, player in enumerate(match.players) if seat not in match.bot_seats]
    match.language = context.public_language(player.language for player in people)
    match.secret, match.opened_at, match.joined_at = b"", 0, 0
    await advance(context, match, match.game)
    await reseat(context, match)


async def advance(context: Context, match: Match, game: Game, *, hurry: bool = False) -> None:
    """Store the game after a move, and after whatever the autopilots then do. `hurry` starts the turn timer."""
    before = match.game
    assert before is not None
    mechanic = mechanic_of(game.rules)
    autopilots = [seat for seat, player in enumerate(match.players) if player.autopilot and seat not in match.bot_seats]
    run = partial(mechanic.run_autopilots, autopilots=autopilots, bots=match.bot_seats)
    match.game = game = await context.workers.play(run, game)
    if game.wars_won != before.wars_won:
        _note_war(match, game)
    match.pictures = context.has_picture(match)
    if game.step != before.step:
        match.turn_ends, match.nudge_at, match.length, match.timed_out = 0, 0, None, []
        hurry = game.phase is Phase.CHOICE and mechanic.timer_starts_at_pause
    if hurry and not match.turn_ends and not match.bot_seats:
        match.turn_ends = context.timer(context.settings.turn_seconds)
        nudges.plan(context, match, game)
    match.deadline = match.ends_at or match.turn_ends or context.timer(_idle_seconds(context, match))
    context.show(match)
    if game.outcome:
        await (results.record_daily if match.mode is Mode.DAILY else results.record)(context, match, game)
        await nudges.finish(context, match)
    if game.outcome or game.playing != before.playing:
        await reseat(context, match)


def _note_war(match: Match, game: Game) -> None:
    if (war := game.last_war) and war.winner is not None:
        turned = [play.up for plays in war.rounds for play in plays if play.seat == war.winner and play.up]
        newest = PastWar(war.number, war.winner, str(turned[-1]), war.taken)
        match.past_wars = [*match.past_wars[1 - WARS_KEPT :], newest]


def _idle_seconds(context: Context, match: Match) -> int:
    settings = context.settings
    return 2 * settings.turn_seconds if match.mode is Mode.KNOCKOUT else settings.idle_seconds


async def close(context: Context, match: Match, closing: Closing) -> None:
    """End a match with no result."""
    match.closing = closing
    context.show(match)
    await reseat(context, match)
    await nudges.finish(context, match)
    if match.mode is Mode.CHALLENGE and not match.is_open and closing is not Closing.STOPPED:
        challenger, opponent = match.players
        profile = await context.get_or_new(Profile, challenger.id)
        current = {member: until for member, until in profile.quiet_until.items() if until > context.now}
        profile.quiet_until = current | {opponent.id: context.after(QUIET_SECONDS)}
        context.put(profile)


async def quit_match(context: Context, match: Match, seat: int) -> None:
    """Take a player out, whichever way the match's stage allows: forfeit, withdraw, decline or leave."""
    if match.game:
        await advance(context, match, forfeit(match.game, seat))
    elif match.mode is Mode.CHALLENGE:
        await close(context, match, Closing.DECLINED if seat else Closing.WITHDRAWN)
    elif len(match.players) == 1:
        await close(context, match, Closing.WITHDRAWN)
    else:
        del match.players[seat]
        await wait_for_players(context, match)


def note_press(context: Context, match: Match, seat: int) -> None:
    """In a knockout, those who came win. Any press shows that, a stale one too."""
    if match.mode is Mode.KNOCKOUT and seat not in match.pressed and not match.is_over:
        match.pressed.append(seat)
        context.put(match)


async def vacate(context: Context, channel: str, member: str) -> None:
    """Free a member for another game, by taking them out of any invitation or lobby that they are in."""
    match = await match_of(context, channel, member)
    if match and not match.game and (seat := match.seat_of(member)) is not None:
        await quit_match(context, match, seat)


async def expire(context: Context, match: Match) -> None:
    await close(context, match, Closing.EXPIRED)


async def time_out(context: Context, match: Match) -> None:
    assert match.game
    if not await _forfeit_no_show(context, match, match.game):
        laggards = [seat for seat in match.game.waiting_for if not match.players[seat].autopilot]
        await _put_on_autopilot(context, match, match.game, laggards)
        match.timed_out = laggards


async def abandon(context: Context, match: Match) -> None:
    assert match.game
    if not await _forfeit_no_show(context, match, match.game):
        match.abandoned = True
        await _put_on_autopilot(context, match, match.game, match.game.playing)


async def _forfeit_no_show(context: Context, match: Match, game: Game) -> bool:
    match.no_show = match.mode is Mode.KNOCKOUT and len(match.pressed) == 1
    if match.no_show:
        await advance(context, match, forfeit(game, 1 - match.pressed[0]))
    return match.no_show


async def _put_on_autopilot(context: Context, match: Match, game: Game, seats: Iterable[int]) -> None:
    for seat in seats:
        match.players[seat].autopilot = True
    await advance(context, match, game)
