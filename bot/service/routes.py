"""Which handler each command, button and timer runs."""

from collections.abc import Mapping
from functools import partial

from bot.games.casino import go_to_war, surrender
from bot.records import Record, Timer, Tournament, Wager
from bot.service.community import admin, erasure, presence, privacy, settings, standings
from bot.service.core.context import Context, RequestContext
from bot.service.core.requests import ButtonRoute, Handler
from bot.service.core.timers import TimerHandler
from bot.service.delivery import repaint
from bot.service.play import casino, inquiries, invitations, matches, moves, tournaments
from bot.service.play.moves import pressed, typed
from bot.views import notices
from bot.views.buttons import Verb

# Each takes the context, and the command's options by name.
COMMAND_ROUTES: Mapping[str, Handler] = {
    "challenge": invitations.challenge,
    "accept": invitations.accept_newest,
    "decline": invitations.decline_newest,
    "solo": invitations.solo,
    "table": invitations.table,
    "tournament": tournaments.open_lobby,
    "casino": casino.bet,
    "flip": typed(moves.flip),
    "declare": typed(moves.declare),
    "forfeit": moves.forfeit_own,
    "show": moves.show,
    "odds": inquiries.tell_odds,
    "verify": inquiries.verify,
    "stats": standings.stats,
    "leaderboard": standings.leaderboard,
    "rules": inquiries.explain_rules,
    "privacy": privacy.privacy,
    "help": inquiries.list_commands,
    "admin settings": settings.list_settings,
    "admin set": settings.change_setting,
    "admin end": admin.end,
    "admin reset": admin.ask_reset,
}


async def _cancel(context: RequestContext) -> None:
    context.tell(notices.cancelled())


BUTTON_ROUTES: Mapping[Verb, ButtonRoute] = {
    Verb.ACCEPT: ButtonRoute(invitations.accept, keyed_by_step=True),
    Verb.DECLINE: ButtonRoute(invitations.decline, keyed_by_step=True),
    Verb.JOIN: ButtonRoute(invitations.join),
    Verb.LEAVE: ButtonRoute(invitations.leave),
    Verb.START: ButtonRoute(invitations.start, keyed_by_step=True),
    Verb.REMATCH: ButtonRoute(invitations.rematch),
    Verb.FLIP: ButtonRoute(pressed(moves.flip), keyed_by_step=True),
    Verb.NEXT_WAR: ButtonRoute(pressed(moves.next_war), keyed_by_step=True),
    Verb.DECLARE: ButtonRoute(pressed(moves.declare), keyed_by_step=True),
    Verb.AUTOPILOT: ButtonRoute(pressed(moves.autopilot, goes_stale=False)),
    Verb.ASK_FORFEIT: ButtonRoute(pressed(moves.ask_forfeit, goes_stale=False)),
    Verb.FORFEIT: ButtonRoute(pressed(moves.forfeit, goes_stale=False)),
    Verb.LOOK: ButtonRoute(pressed(moves.look)),
    Verb.STEAL: ButtonRoute(pressed(partial(moves.choose, steal=True)), keyed_by_step=True),
    Verb.PLAY_IT: ButtonRoute(pressed(partial(moves.choose, steal=False)), keyed_by_step=True),
    Verb.ASK_TOP: ButtonRoute(pressed(moves.ask_top, goes_stale=False)),
    Verb.SET_TOP: ButtonRoute(pressed(moves.set_top, goes_stale=False)),
    Verb.ENTER: ButtonRoute(tournaments.enter, Tournament),
    Verb.WITHDRAW: ButtonRoute(tournaments.withdraw, Tournament),
    Verb.BEGIN: ButtonRoute(tournaments.begin, Tournament, keyed_by_step=True),
    Verb.GO_TO_WAR: ButtonRoute(partial(casino.choose, choice=go_to_war), Wager, keyed_by_step=True),
    Verb.SURRENDER: ButtonRoute(partial(casino.choose, choice=surrender), Wager, keyed_by_step=True),
    Verb.DEAL_AGAIN: ButtonRoute(casino.deal_again, Wager, keyed_by_step=True),
    Verb.FORGET: ButtonRoute(privacy.forget, None),
    Verb.RESET: ButtonRoute(admin.reset, None),
    Verb.CANCEL: ButtonRoute(_cancel, None),
}


async def _delete(context: Context, record: Record) -> None:
    context.delete(record.key)


TIMER_ROUTES: Mapping[Timer, TimerHandler] = {
    Timer.INVITATION: matches.expire,
    Timer.TURN: matches.time_out,
    Timer.IDLE: matches.abandon,
    Timer.TOURNAMENT_LOBBY: tournaments.expire,
    Timer.BRACKET: tournaments.move_on,
    Timer.CASINO_TIE: casino.on_deadline,
    Timer.REPAINT: repaint.on_deadline,
    Timer.DELETION: _delete,
    Timer.REMOVAL: presence.on_deadline,
    Timer.ERASURE: erasure.begin,
}
