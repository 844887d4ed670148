"""A hand of Casino War."""

from collections.abc import Iterator

from bot.chat import Line, Strong, Tone, View
from bot.games.casino import Hand, Result
from bot.records import Wager
from bot.views.buttons import Verb, row
from bot.views.text import BLANK, counted, line, name_of

STARTING_CHIPS = 1000
TOP_UP = 100

_RESULTS = {
    Result.WON: "The higher card wins.",
    Result.LOST: "The dealer's card is higher.",
    Result.SURRENDERED: "A tie, surrendered for half the bet.",
    Result.WON_WAR: "The war is won.",
    Result.TIED_WAR: "Tied again, which goes to the player.",
    Result.LOST_WAR: "The war is lost, and both bets with it.",
}


def hand(wager: Wager) -> View:
    hand, name = wager.hand, name_of(wager.player)
    verbs = (Verb.GO_TO_WAR, Verb.SURRENDER) if hand.waiting else (Verb.DEAL_AGAIN,)
    side_bet = f", and {hand.tie_bet:,} on a tie" if hand.tie_bet else ""
    rules = counted(hand.rules.packs, "pack") + (", with the bonus" if hand.rules.bonus else "")
    return View(
        title=_title(hand, name),
        lines=(
            line("{} bets {}{}.", Strong(name), counted(hand.bet, "chip"), side_bet),
            *_cards(hand, name),
            BLANK,
            _prompt(hand) if hand.waiting else line("💰 {} now has {}.", name, Strong(counted(wager.chips, "chip"))),
        ),
        small_print=(line("Casino War · {} · play chips have no value", rules),),
        buttons=(row(*verbs, target=wager.id, step=wager.step),),
        tone=Tone.WAR if hand.waiting else Tone.CALM,
    )


def _title(hand: Hand, name: str) -> str:
    if hand.waiting:
        return "⚔️ A tie! War or surrender?"
    if not hand.net:
        return f"🎰 {name} breaks even"
    return f"🎰 {name} {'wins' if hand.net > 0 else 'loses'} {counted(abs(hand.net), 'chip')}"


def _cards(hand: Hand, name: str) -> Iterator[Line]:
    yield line("{} turns {}, the dealer turns {}.", name, hand.player, hand.dealer)
    if hand.player_war and hand.dealer_war:
        yield line("*I / de / clare* … the dealer burns three cards …")
        yield line("*WAR!* {} turns {}, the dealer turns {}.", name, hand.player_war, hand.dealer_war)
    if hand.result:
        yield (_RESULTS[hand.result],)
    if hand.tie_bet:
        yield line("The tie bet wins {}!" if hand.tie_net > 0 else "The tie bet loses {}.", abs(hand.tie_net))


def _prompt(hand: Hand) -> Line:
    return line("*Go to war* puts in {} more for one more card each. *Surrender* gives up {}.", hand.bet, hand.bet // 2)


def advice(free: int) -> Line:
    if most := free // 4 * 2:
        return line("The most that you can bet is {}.", most)
    return line("Once a day, you're topped up to {}.", TOP_UP)
