"""What is done alike to a match and a tournament."""

from bot.records import Board, Closing, Contest, Match, Tournament
from bot.service.core.context import Context
from bot.service.play import matches, tournament_lobby, tournaments


async def take_out(context: Context, contest: Contest, member: str) -> None:
    """Have a member forfeit, withdraw or leave, if they are still in it."""
    if not holds(contest, member):
        return
    seat = contest.seat_of(member)
    if isinstance(contest, Tournament):
        await tournament_lobby.take_out(context, contest, member)
    elif isinstance(contest, Match) and seat is not None:
        await matches.quit_match(context, contest, seat)


def holds(contest: Contest, member: str) -> bool:
    """Whether the member still has a part in it."""
    seat = contest.seat_of(member)
    if contest.is_over:
        return False
    if isinstance(contest, Tournament):
        organises = contest.is_waiting and contest.organiser.id == member
        return organises or (seat is not None and contest.is_still_in(seat))
    assert isinstance(contest, Match)
    return seat is not None and (not contest.game or seat in contest.game.playing)


async def discard(context: Context, key: str) -> None:
    """Free what a game held whose message could not be posted."""
    contest = await context.get_key(key)
    if isinstance(contest, Board) and contest.handle:  # the post got through after all, and has been pressed
        return
    if isinstance(contest, Match):
        await matches.close(context, contest, Closing.STOPPED)
    elif isinstance(contest, Tournament):
        await tournaments.close(context, contest, Closing.STOPPED)
    context.shown.clear()
    context.delete(key)
