"""Which handler each command, button and timer runs."""

from collections.abc import Mapping
from functools import partial

from bot.games.casino import go_to_war, surrender
from bot.records import Record, Timer, Tournament, Wager
from bot.service.community import admin, erasure, moderation, presence, privacy, settings, standings
from bot.service.core.context import Context, RequestContext
from bot.service.core.requests import ButtonRoute, Handler
from bot.service.core.timers import TimerHandler
from bot.service.delivery import repaint
from bot.service.play import (
    casino,
    choices,
    daily,
    helping,
    inquiries,
    invitations,
    leaving,
    matches,
    moves,
    nudges,
    rematches,
    show,
    tables,
    tournament_lobby,
    tournaments,
)
from bot.service.play.moves import pressed, typed
from bot.views import notices
from bot.views.buttons import Verb

# Each takes the context, and the command's options by name.
COMMAND_ROUTES: Mapping[str, Handler] = {
    "challenge": invitations.challenge,
    "accept": invitations.accept_newest,
    "decline": invitations.decline_newest,
    "solo": invitations.solo,
    "daily": daily.open_try,
    "table": tables.open_table,
    "tournament": tournament_lobby.open_lobby,
    "casino": casino.bet,
    "flip": typed(moves.flip),
    "declare": typed(moves.declare),
    "forfeit": leaving.forfeit,
    "show": show.show,
    "status": inquiries.tell_status,
    "odds": inquiries.tell_odds,
    "verify": inquiries.verify,
    "stats": standings.stats,
    "leaderboard": standings.leaderboard,
    "rules": helping.explain_rules,
    "privacy": privacy.privacy,
    "help": helping.give_help,
    "admin settings": settings.list_settings,
    "admin set": settings.change_setting,
    "admin end": admin.end,
    "admin remove": moderation.ask_removal,
    "admin ban": moderation.ban,
    "admin unban": moderation.unban,
    "admin reset": admin.ask_reset,
}
# What people type that is not in the command table.
TYPED_ROUTES: Mapping[str, Handler] = {"cancel": leaving.cancel, "quit": leaving.ask}


async def _cancel(context: RequestContext) -> None:
    context.tell(notices.cancelled())


BUTTON_ROUTES: Mapping[Verb, ButtonRoute] = {
    Verb.ACCEPT: ButtonRoute(invitations.accept, keyed_by_step=True),
    Verb.DECLINE: ButtonRoute(invitations.decline, keyed_by_step=True),
    Verb.JOIN: ButtonRoute(tables.join),
    Verb.LEAVE: ButtonRoute(tables.leave),
    Verb.START: ButtonRoute(tables.start, keyed_by_step=True),
    Verb.REMATCH: ButtonRoute(rematches.rematch),
    Verb.FLIP: ButtonRoute(pressed(moves.flip), keyed_by_step=True),
    Verb.NEXT_WAR: ButtonRoute(pressed(moves.next_war), keyed_by_step=True),
    Verb.DECLARE: ButtonRoute(pressed(moves.declare), keyed_by_step=True),
    Verb.AUTOPILOT: ButtonRoute(pressed(moves.autopilot, goes_stale=False)),
    Verb.ASK_FORFEIT: ButtonRoute(pressed(moves.ask_forfeit, goes_stale=False)),
    Verb.FORFEIT: ButtonRoute(pressed(moves.forfeit, goes_stale=False)),
    Verb.LOOK: ButtonRoute(pressed(choices.look)),
    Verb.STEAL: ButtonRoute(pressed(choices.choose), keyed_by_step=True),
    Verb.PLAY_IT: ButtonRoute(pressed(choices.choose), keyed_by_step=True),
    Verb.ASK_TOP: ButtonRoute(pressed(choices.offer_side_choices, goes_stale=False)),
    Verb.SET_TOP: ButtonRoute(pressed(choices.side_choose, goes_stale=False)),
    Verb.PICK: ButtonRoute(pressed(choices.choose)),
    Verb.SHARE: ButtonRoute(daily.share),
    Verb.PLAY_DAILY: ButtonRoute(daily.open_try, None),
    Verb.ENTER: ButtonRoute(tournament_lobby.enter, Tournament),
    Verb.WITHDRAW: ButtonRoute(tournament_lobby.withdraw, Tournament),
    Verb.BEGIN: ButtonRoute(tournament_lobby.begin, Tournament, keyed_by_step=True),
    Verb.GO_TO_WAR: ButtonRoute(partial(casino.choose, choice=go_to_war), Wager, keyed_by_step=True),
    Verb.SURRENDER: ButtonRoute(partial(casino.choose, choice=surrender), Wager, keyed_by_step=True),
    Verb.DEAL_AGAIN: ButtonRoute(casino.deal_again, Wager, keyed_by_step=True),
    Verb.FORGET: ButtonRoute(privacy.forget, None),
    Verb.RESET: ButtonRoute(admin.reset, None),
    Verb.REMOVE: ButtonRoute(moderation.remove, None),
    Verb.CANCEL: ButtonRoute(_cancel, None),
}


async def _delete(context: Context, record: Record) -> None:
    context.delete(record.key)


TIMER_ROUTES: Mapping[Timer, TimerHandler] = {
    Timer.INVITATION: matches.expire,
    Timer.TURN: matches.time_out,
    Timer.NUDGE: nudges.send,
    Timer.IDLE: matches.abandon,
    Timer.END_OF_DAY: matches.expire,
    Timer.TOURNAMENT_LOBBY: tournament_lobby.on_deadline,
    Timer.BRACKET: tournaments.move_on,
    Timer.CASINO_TIE: casino.on_deadline,
    Timer.REPAINT: repaint.on_deadline,
    Timer.DELETION: _delete,
    Timer.REMOVAL: presence.on_deadline,
    Timer.ERASURE: erasure.begin,
}
