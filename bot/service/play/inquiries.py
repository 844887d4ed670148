"""Private questions that change nothing: help, rules, odds and proof."""

from bot import games
from bot.games import find_variant, parse_rules
from bot.games.casino import CasinoRules
from bot.games.notation.variants import CASINO
from bot.records import Match
from bot.service.core.context import RequestContext
from bot.service.play.finding import board_in_view
from bot.service.play.seats import live_matches, match_of
from bot.views import help, proof
from bot.views.refusals import Cause, Refusal, quoted


async def list_commands(context: RequestContext) -> None:
    context.tell(help.commands())


async def explain_rules(context: RequestContext, variant: str = "") -> None:
    if variant:
        named = find_variant(variant)
        context.tell(help.casino_rules(CasinoRules()) if named is CASINO else help.rules(named.name, named.rules))
    elif board := await board_in_view(context):
        context.tell(help.rules(board.variant, board.rules))
    else:
        context.tell(
            help.rules(context.settings.variant, parse_rules(context.settings.rules, context.settings.variant))
        )


async def tell_odds(context: RequestContext) -> None:
    match = await _watched_match(context)
    if not match.game:
        raise Refusal(Cause.NOT_DEALT)
    context.tell(proof.odds(match, match.game, await context.workers.inquire(games.odds, match.game)))


async def _watched_match(context: RequestContext) -> Match:
    """The member's own game; for an onlooker, the channel's newest."""
    if own := await match_of(context, context.request.channel, context.member):
        return own
    if dealt := [match for match in await live_matches(context, context.request.channel) if match.game]:
        return dealt[-1]
    raise Refusal(Cause.NO_GAME)


async def verify(context: RequestContext, game: str = "") -> None:
    if not (id := game.lower().strip("`#") or (await context.profile()).last_game):
        raise Refusal(Cause.NO_LAST_GAME)
    if not (match := await context.peek(Match, id)):
        raise Refusal(Cause.NO_SUCH_GAME, game=quoted(id))
    if not match.game or not match.game.outcome:
        raise Refusal(Cause.NEVER_FINISHED if match.is_over else Cause.NOT_FINISHED)
    code = games.verify_code(match.game)
    replayed = await context.workers.inquire(games.verify, code)
    context.told += proof.verified(match, match.game, replayed, code)
