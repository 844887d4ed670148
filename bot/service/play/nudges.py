"""Calling back a player who keeps a person waiting: once in a game, and then telling them how it ended."""

from bot.games import Game, Phase
from bot.games.mechanics import mechanic_of
from bot.records import Match, Mode, Nudge, Player, Profile
from bot.service.core.context import KEPT_FOR, Context


def plan(context: Context, match: Match, game: Game) -> None:
    """The turn timer has just started."""
    would_give_away = game.phase is Phase.CHOICE and mechanic_of(game.rules).hides_who_chooses
    if match.turn_ends and match.has_bot and match.mode is not Mode.KNOCKOUT and not would_give_away:
        match.nudge_at = context.after(context.settings.turn_seconds // 2)


async def send(context: Context, match: Match) -> None:
    assert match.game
    match.nudge_at = 0
    context.put(match)
    seats = [seat for seat in match.game.waiting_for if await _is_to_be_nudged(context, match, seat)]
    if not seats:
        return
    match.nudged += seats
    players = [Player(match.players[seat].id, match.players[seat].name) for seat in seats]
    context.show(
        Nudge(
            id=Nudge.id_of(match.id, seats[0]),
            channel=match.channel,
            players=players,
            pings=[player.id for player in players],
            board=match.handle,
            language=match.language,
            deadline=context.after(KEPT_FOR),
        )
    )


async def _is_to_be_nudged(context: Context, match: Match, seat: int) -> bool:
    player = match.players[seat]
    if not context.settings.nudges or player.autopilot or seat in match.nudged:
        return False
    profile = await context.peek(Profile, player.id)
    return not (profile and (profile.quiet or profile.muted))


async def finish(context: Context, match: Match) -> None:
    """Turn each of a game's nudges into its result."""
    outcome = match.game.outcome if match.game else None
    ids = [Nudge.id_of(match.id, seat) for seat in match.nudged]
    await context.fetch(*map(Nudge.key_of, ids))
    for id in ids:
        if nudge := await context.get(Nudge, id):
            nudge.has_ended, nudge.has_result, nudge.board = True, outcome is not None, match.handle
            nudge.winner = match.players[outcome.winner] if outcome and outcome.winner is not None else None
            context.show(nudge)
