"""Which code each command and button runs."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from bot.games.casino import go_to_war, surrender
from bot.records import Board, Match, Tournament, Wager
from bot.service.community import admin, privacy, standings
from bot.service.core.context import RequestContext
from bot.service.play import casino, inquiries, invitations, moves, tournaments
from bot.service.play.moves import pressed, typed
from bot.views import notices
from bot.views.buttons import Verb

# Each takes the call, and the command's options by name.
COMMAND_ROUTES: Mapping[str, Callable[..., Awaitable[None]]] = {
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
    "admin settings": admin.list_settings,
    "admin set": admin.change_setting,
    "admin end": admin.end,
    "admin reset": admin.ask_reset,
}


class ButtonRoute(NamedTuple):
    run: Callable[..., Awaitable[None]]  # takes the call, and the record that the button names
    target: type[Board] | None = Match
    keyed_by_step: bool = False  # a repeat finds itself stale or done, so it needs no receipt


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
