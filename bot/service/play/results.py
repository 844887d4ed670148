"""Which games are ranked, and writing a result into the records."""

from itertools import combinations

from bot.games import Game
from bot.games.mechanics import mechanic_of
from bot.records import (
    DailyRun,
    DailyScore,
    Match,
    Mode,
    MonthStats,
    Player,
    Profile,
    Rivalry,
    Seating,
    Stats,
    Unranked,
)
from bot.records.month import Month
from bot.service.core.context import KEPT_FOR, Context

RANKED_A_DAY = 10  # for one pair
GAMES_WITH_A_TIP = 3
MONTHS_KEPT = 12
FIRST_RATING = 1000
RATING_K = 32


def _pairs(match: Match) -> dict[str, tuple[str, str]]:
    """Every two members in it, by the id of their head-to-head."""
    members = [] if match.bot_seats else [player.id for player in match.players if player.id]
    return {Rivalry.id_of(*pair): pair for pair in combinations(members, 2)}


def _ranked_today(context: Context, rivalry: Rivalry | None) -> int:
    return rivalry.ranked_that_day if rivalry and rivalry.day == context.today else 0


async def check_daily_limit(context: Context, match: Match) -> None:
    """Mark a match as unranked for as long as any two of its players have had their games for today."""
    if match.unranked in (None, Unranked.DAILY_LIMIT):
        await context.fetch(*map(Rivalry.key_of, _pairs(match)))
        played = [_ranked_today(context, await context.peek(Rivalry, pair)) for pair in _pairs(match)]
        match.unranked = Unranked.DAILY_LIMIT if max(played, default=0) >= RANKED_A_DAY else None


async def count_game(context: Context, match: Match) -> None:
    """Settle at the deal whether a game is ranked, so that the board can say so from the start."""
    await check_daily_limit(context, match)
    for pair, members in () if match.unranked else _pairs(match).items():
        rivalry = await context.get_or_new(Rivalry, pair, between=members)
        rivalry.day, rivalry.ranked_that_day = context.today, _ranked_today(context, rivalry) + 1
        context.put(rivalry)


async def record(context: Context, match: Match, game: Game) -> None:
    """Add a finished game to its players' records, in the commit that ends it."""
    mechanic = mechanic_of(game.rules)
    if not mechanic.may_be_ranked(game) or (match.mode is Mode.KNOCKOUT and not match.pressed):
        match.unranked = match.unranked or Unranked.UNPLAYED
    people = {seat: player for seat, player in enumerate(match.players) if player.id and seat not in match.bot_seats}
    pair = None if match.mode is Mode.TABLE else next(iter(_pairs(match)), None)
    month = Month.of(context.local_date)
    await context.fetch(  # with the seats that are about to be freed, to make it one round trip
        Seating.key_of(match.channel),
        *(kind.key_of(player.id) for player in people.values() for kind in (Stats, Profile)),
        *(MonthStats.key_of(MonthStats.id_of(month, player.id)) for player in people.values()),
        *([Rivalry.key_of(pair)] if pair else []),
    )
    played = []
    for seat, player in people.items():
        stats, profile = await context.get_or_new(Stats, player.id), await context.get_or_new(Profile, player.id)
        stats.name, profile.last_game = player.name, match.id
        if match.unranked:
            stats.unranked += 1
        else:
            _add_game(stats, game, seat)
            await _add_to_month(context, month, player, game, seat)
        if match.bot_seats and (level := mechanic.bot_level(game.rules)) and mechanic.may_be_ranked(game):
            _add_against_bot(stats, level, game)
        played.append(stats.ranked + stats.unranked)
        context.put(stats)
        context.put(profile)
    if mechanic.takes_skill and not match.unranked and len(people) == game.seats == 2:
        _rate(match, game, [await context.get_or_new(Stats, player.id) for player in match.players])
    if context.abilities.shows_tips and played and min(played) <= GAMES_WITH_A_TIP and match.mode is not Mode.KNOCKOUT:
        match.tip = min(played)
    if pair:
        _add_head_to_head(context, match, game, await context.get_or_new(Rivalry, pair, between=_pairs(match)[pair]))


def _add_game(stats: Stats, game: Game, seat: int) -> None:
    assert game.outcome is not None
    won, drew = seat == game.outcome.winner, seat in game.outcome.drawn
    stats.wins += won
    stats.draws += drew
    stats.losses += not (won or drew)
    stats.streak = stats.streak + 1 if won else 0
    stats.best_streak = max(stats.best_streak, stats.streak)
    stats.wars += game.wars_won[seat]
    stats.biggest_war = max(stats.biggest_war, game.biggest_wars[seat])


def _add_against_bot(stats: Stats, level: str, game: Game) -> None:
    assert game.outcome is not None
    winner, (wins, losses, draws) = game.outcome.winner, stats.against_bot.get(level, (0, 0, 0))
    stats.against_bot[level] = wins + (winner == 0), losses + (winner == 1), draws + (winner is None)


def _rate(match: Match, game: Game, both: list[Stats]) -> None:
    """By Elo's system. What one gains the other loses."""
    assert game.outcome is not None
    first, second = (FIRST_RATING if stats.rating is None else stats.rating for stats in both)
    scored = 0.5 if game.outcome.winner is None else 1 - game.outcome.winner
    gain = round(RATING_K * (scored - 1 / (1 + 10 ** ((second - first) / 400))))
    match.ratings = [(first, first + gain), (second, second - gain)]
    both[0].rating, both[1].rating = first + gain, second - gain


async def record_daily(context: Context, match: Match, game: Game) -> None:
    """A try that is played to its end gives a score, and a day in the member's run."""
    assert match.day
    player = match.players[0]
    if game.forfeited or not game.scores:
        return
    run = await context.get_or_new(DailyRun, player.id)
    run.add(match.day)
    match.run, run.name = run.days, player.name
    context.put(run)
    score = await context.get_or_new(
        DailyScore, DailyScore.id_of(match.day, player.id), deadline=context.after(KEPT_FOR)
    )
    score.name, score.score = player.name, game.scores[0] - game.scores[1]
    context.put(score)


async def _add_to_month(context: Context, month: Month, player: Player, game: Game, seat: int) -> None:
    assert game.outcome is not None
    expires = context.start_of(month.plus(1 + MONTHS_KEPT).first_day)
    stats = await context.get_or_new(MonthStats, MonthStats.id_of(month, player.id), deadline=expires)
    stats.name = player.name
    stats.wins += seat == game.outcome.winner
    stats.wars += game.wars_won[seat]
    context.put(stats)


def _add_head_to_head(context: Context, match: Match, game: Game, rivalry: Rivalry) -> None:
    assert game.outcome is not None
    if not match.unranked:
        if game.outcome.winner is None:
            rivalry.draws += 1
        else:
            winner = match.players[game.outcome.winner].id
            rivalry.wins[winner] = rivalry.wins.get(winner, 0) + 1
        context.put(rivalry)
    if rivalry.wins or rivalry.draws:
        first, second = (rivalry.wins.get(player.id, 0) for player in match.players)
        match.score = first, second, rivalry.draws
