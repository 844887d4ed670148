"""What is done alike to a match and a tournament."""

from bot.records import Closing, Contest, Match, Tournament
from bot.service.core.context import Context
from bot.service.play import matches, tournaments


async def take_out(context: Context, contest: Contest, member: str) -> None:
    """Have a member forfeit, withdraw or leave, if they are still in it."""
    if contest.is_over or (seat := contest.seat_of(member)) is None:
        return
    if isinstance(contest, Tournament) and contest.is_still_in(seat):
        await tournaments.drop_out(context, contest, seat)
    elif isinstance(contest, Match) and (not contest.game or seat in contest.game.playing):
        await matches.quit_match(context, contest, seat)


async def discard(context: Context, key: str) -> None:
    """Free what a game held whose message could not be posted."""
    contest = await context.get_key(key)
    if isinstance(contest, Match):
        await matches.close(context, contest, Closing.STOPPED)
    elif isinstance(contest, Tournament):
        await tournaments.close(context, contest, Closing.STOPPED)
    context.shown.clear()
    context.delete(key)
