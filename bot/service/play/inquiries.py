"""Private questions that change nothing: help, rules, odds and proof."""

from bot import games
from bot.games import find_variant, parse_rules
from bot.games.casino import CasinoRules
from bot.records import Match
from bot.service.core.context import Call
from bot.service.play.moves import board_in_view
from bot.service.play.seats import live_matches, match_of
from bot.views import help, proof
from bot.views.refusals import No, Refusal, quoted


async def list_commands(call: Call) -> None:
    call.tell(help.commands())


async def explain_rules(call: Call, variant: str = "") -> None:
    if variant:
        named = find_variant(variant)
        call.tell(help.casino_rules(CasinoRules()) if named.name == "casino" else help.rules(named.name, named.rules))
    elif board := await board_in_view(call):
        call.tell(help.rules(board.variant, board.rules))
    else:
        call.tell(help.rules(call.settings.variant, parse_rules(call.settings.rules, call.settings.variant)))


async def tell_odds(call: Call) -> None:
    match = await _watched_match(call)
    if not match.game:
        raise Refusal(No.NOT_DEALT)
    call.tell(proof.odds(match, match.game, await call.runtime.workshop.inquire(games.odds, match.game)))


async def _watched_match(call: Call) -> Match:
    """The member's own game; for an onlooker, the channel's newest."""
    if own := await match_of(call, call.request.channel, call.member):
        return own
    if dealt := [match for match in await live_matches(call, call.request.channel) if match.game]:
        return dealt[-1]
    raise Refusal(No.NO_GAME)


async def verify(call: Call, game: str = "") -> None:
    if not (id := game.lower().strip("`#") or (await call.profile()).last_game):
        raise Refusal(No.NO_LAST_GAME)
    if not (match := await call.peek(Match, id)):
        raise Refusal(No.NO_SUCH_GAME, quoted(id))
    if not match.game or not match.game.outcome:
        raise Refusal(No.NEVER_FINISHED if match.is_over else No.NOT_FINISHED)
    code = games.verify_code(match.game)
    replayed = await call.runtime.workshop.inquire(games.verify, code)
    call.told += proof.verified(match, match.game, replayed, code)
