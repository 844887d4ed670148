"""Which games are ranked, and writing a result into the records."""

from bot.games import Game
from bot.service.context import Context
from bot.store.records import Match, Occasion, Profile, Rivalry, Room, Stats, Unranked

RANKED_A_DAY = 10  # for one pair


def _pair(match: Match) -> str | None:
    ids = [player.id for player in match.players]
    return Rivalry.id_of(*ids) if len(ids) == 2 and all(ids) and match.occasion is not Occasion.SOLO else None


def _ranked_today(context: Context, rivalry: Rivalry | None) -> int:
    return rivalry.ranked_that_day if rivalry and rivalry.day == context.today else 0


async def over_daily_limit(context: Context, match: Match) -> bool:
    pair = _pair(match)
    return pair is not None and _ranked_today(context, await context.peek(Rivalry, pair)) >= RANKED_A_DAY


async def count_game(context: Context, match: Match) -> None:
    """Settle at the deal whether a pair's game is ranked, so that the board can say so from the start."""
    if match.unranked not in (None, Unranked.DAILY_LIMIT) or not (pair := _pair(match)):
        return
    if await over_daily_limit(context, match):
        match.unranked = Unranked.DAILY_LIMIT
        return
    match.unranked = None
    rivalry = await context.get_or_new(Rivalry, pair)
    rivalry.day, rivalry.ranked_that_day = context.today, _ranked_today(context, rivalry) + 1
    context.put(rivalry)


async def record(context: Context, match: Match, game: Game) -> None:
    """Add a finished game to its players' records, in the commit that ends it."""
    players = match.players[:1] if match.occasion is Occasion.SOLO else match.players
    people = {seat: player for seat, player in enumerate(players) if player.id}
    pair = None if match.occasion is Occasion.TABLE else _pair(match)
    await context.fetch(  # with the seats that are about to be freed, to make it one round trip
        Room.key_of(match.channel),
        *(kind.key_of(player.id) for player in people.values() for kind in (Stats, Profile)),
        *([Rivalry.key_of(pair)] if pair else []),
    )
    for seat, player in people.items():
        stats, profile = await context.get_or_new(Stats, player.id), await context.get_or_new(Profile, player.id)
        stats.name, profile.last_game = player.name, match.id
        if match.unranked:
            stats.unranked += 1
        else:
            _add_game(stats, game, seat)
        context.put(stats)
        context.put(profile)
    if pair:
        _add_head_to_head(context, match, game, await context.get_or_new(Rivalry, pair))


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
