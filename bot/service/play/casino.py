"""Casino War for play chips. A hand and its payment are one commit, so it is paid once."""

from collections.abc import Callable

from bot.games import SECRET_BYTES
from bot.games.casino import STARTING_CHIPS, TOP_UP, CasinoRules, Hand, deal_hand, go_to_war, parse_casino_rules
from bot.records import Purse, Wager
from bot.service.core.context import Context, RequestContext
from bot.service.core.limits import count_post
from bot.service.play.permission import check_may_start
from bot.views.refusals import Cause, Refusal, too_poor


async def bet(context: RequestContext, bet: str, tie: str = "0", rules: str = "") -> None:
    hand, purse = await _deal(context, parse_casino_rules(rules, live=True), int(bet), int(tie))
    await count_post(context)
    wager = Wager(
        id=context.new_id(), channel=context.request.channel, player=await context.player(), hand=hand, chips=0
    )
    wager.language = context.language
    _store(context, wager, purse)
    (await context.profile()).last_hand = wager.id
    context.post_board(wager)


async def last_hand(context: RequestContext) -> Wager | None:
    """The member's newest hand, if it is in this channel."""
    id = (await context.profile()).last_hand
    wager = await context.peek(Wager, id) if id else None
    return wager if wager and wager.channel == context.request.channel else None


async def deal_again(context: RequestContext, wager: Wager) -> None:
    if _is_current(context, wager) and not wager.hand.waiting:
        wager.hand, purse = await _deal(context, wager.hand.rules, wager.hand.bet, wager.hand.tie_bet)
        _store(context, wager, purse)


async def choose(context: RequestContext, wager: Wager, *, choice: Callable[[Hand], Hand]) -> None:
    if _is_current(context, wager) and wager.hand.waiting:
        await _settle_tie(context, wager, choice)


async def on_deadline(context: Context, wager: Wager) -> None:
    await _settle_tie(context, wager, go_to_war)


def _is_current(context: RequestContext, wager: Wager) -> bool:
    if wager.player.id != context.member:
        raise Refusal(Cause.NOT_YOUR_HAND)
    return context.button.step == wager.step


async def _deal(context: RequestContext, rules: CasinoRules, bet: int, tie_bet: int) -> tuple[Hand, Purse]:
    if not context.settings.casino:
        raise Refusal(Cause.CASINO_OFF)
    await check_may_start(context)
    if bet < 2 or bet % 2:
        raise Refusal(Cause.BET)
    if tie_bet < 0:
        raise Refusal(Cause.TIE_BET)
    purse = await context.get(Purse, context.member) or Purse(id=context.member, chips=STARTING_CHIPS)
    if purse.chips < TOP_UP and purse.topped_up_on < context.today:
        purse.chips, purse.topped_up_on = TOP_UP, context.today
    if (needed := 2 * bet + tie_bet) > purse.free:
        raise too_poor(needed, purse.free, most_bet=purse.free // 4 * 2, top_up=TOP_UP)
    return deal_hand(rules, bet, tie_bet, context.entropy(SECRET_BYTES)), purse


async def _settle_tie(context: Context, wager: Wager, choice: Callable[[Hand], Hand]) -> None:
    wager.hand = choice(wager.hand)
    purse = await context.get(Purse, wager.player.id)
    held = purse is not None and purse.held.pop(wager.id, None) is not None
    _store(context, wager, purse if held else None)  # after a reset, the chips that it was played for are gone


def _store(context: Context, wager: Wager, purse: Purse | None) -> None:
    """Pay a finished hand, or hold back what a tied one could still lose."""
    if purse:
        if wager.hand.waiting:
            purse.held[wager.id] = 2 * wager.hand.bet
        else:
            purse.chips += wager.hand.net
        purse.name, wager.chips = wager.player.name, purse.chips
        context.put(purse)
    wager.step += 1
    wager.deadline = context.timer(context.settings.idle_seconds)
    context.show(wager)
