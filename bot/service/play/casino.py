"""Casino War for play chips. A hand and its payment are one commit, so it is paid once."""

from collections.abc import Callable

from bot.games import SECRET_BYTES
from bot.games.casino import CasinoRules, Hand, deal_hand, go_to_war, parse_casino_rules
from bot.records import Purse, Wager
from bot.service.core.context import Call, Context
from bot.service.core.limits import count_post
from bot.service.play.terms import check_channel
from bot.views.casino import STARTING_CHIPS, TOP_UP, advice
from bot.views.refusals import No, Refusal
from bot.views.text import counted


async def bet(call: Call, bet: str, tie: str = "0", rules: str = "") -> None:
    hand, purse = await _deal(call, parse_casino_rules(rules, live=True), int(bet), int(tie))
    await count_post(call)
    wager = Wager(id=call.new_id(), channel=call.request.channel, player=await call.player(), hand=hand, chips=0)
    _store(call, wager, purse)
    call.post_board(wager)


async def deal_again(call: Call, wager: Wager) -> None:
    if _is_current(call, wager) and not wager.hand.waiting:
        wager.hand, purse = await _deal(call, wager.hand.rules, wager.hand.bet, wager.hand.tie_bet)
        _store(call, wager, purse)


async def choose(call: Call, wager: Wager, *, choice: Callable[[Hand], Hand]) -> None:
    if _is_current(call, wager) and wager.hand.waiting:
        await _settle_tie(call, wager, choice)


async def on_deadline(context: Context, wager: Wager) -> None:
    await _settle_tie(context, wager, go_to_war)


def _is_current(call: Call, wager: Wager) -> bool:
    if wager.player.id != call.member:
        raise Refusal(No.NOT_YOUR_HAND)
    return call.button.step == wager.step


async def _deal(call: Call, rules: CasinoRules, bet: int, tie_bet: int) -> tuple[Hand, Purse]:
    if not call.settings.casino:
        raise Refusal(No.CASINO_OFF)
    check_channel(call)
    if bet < 2 or bet % 2:
        raise Refusal(No.BET)
    if tie_bet < 0:
        raise Refusal(No.TIE_BET)
    purse = await call.get(Purse, call.member) or Purse(id=call.member, chips=STARTING_CHIPS)
    if purse.chips < TOP_UP and purse.topped_up_on < call.today:
        purse.chips, purse.topped_up_on = TOP_UP, call.today
    if (needed := 2 * bet + tie_bet) > purse.free:
        raise Refusal(No.TOO_POOR, counted(needed, "chip"), purse.free, advice(purse.free))
    return deal_hand(rules, bet, tie_bet, call.runtime.entropy(SECRET_BYTES)), purse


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
