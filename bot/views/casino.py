"""A hand of Casino War."""

from collections.abc import Iterator

from bot.chat import Line, Tone, View
from bot.games.casino import Hand, Result
from bot.records import Wager
from bot.views.buttons import Verb, row
from bot.views.messages import BLANK, Message, joined, line, plain, plural
from bot.views.names import name_of
from bot.views.variants import title_of

_RESULTS = {
    Result.WON: Message("The higher card wins."),
    Result.LOST: Message("The dealer's card is higher."),
    Result.SURRENDERED: Message("A tie, surrendered for half the bet."),
    Result.WON_WAR: Message("The war is won."),
    Result.TIED_WAR: Message("Tied again, which goes to the player."),
    Result.LOST_WAR: Message("The war is lost, and both bets with it."),
}


def hand(wager: Wager) -> View:
    hand, name = wager.hand, name_of(wager.player)
    verbs = (Verb.GO_TO_WAR, Verb.SURRENDER) if hand.waiting else (Verb.DEAL_AGAIN,)
    return View(
        title=plain(_title(hand, name)),
        lines=(_bets(hand, name), *_cards(hand, name), BLANK, _prompt(hand) if hand.waiting else _chips(wager, name)),
        small_print=(joined([title_of("casino"), _shoe(hand), line("play chips have no value")], " · "),),
        buttons=(row(*verbs, target=wager.id, step=wager.step),),
        tone=Tone.WAR if hand.waiting else Tone.CALM,
    )


def _title(hand: Hand, name: str) -> Line:
    if hand.waiting:
        return line("⚔️ A tie! War or surrender?")
    if not hand.net:
        return line("🎰 {name} breaks even", name=name)
    if hand.net > 0:
        return plural("🎰 {name} wins {count} chip", "🎰 {name} wins {count} chips", hand.net, name=name)
    return plural("🎰 {name} loses {count} chip", "🎰 {name} loses {count} chips", -hand.net, name=name)


def _bets(hand: Hand, name: str) -> Line:
    if not hand.tie_bet:
        return plural("*{name}* bets {count} chip.", "*{name}* bets {count} chips.", hand.bet, name=name)
    return plural(
        "*{name}* bets {count} chip, and {tie_bet} on a tie.",
        "*{name}* bets {count} chips, and {tie_bet} on a tie.",
        hand.bet,
        name=name,
        tie_bet=hand.tie_bet,
    )


def _cards(hand: Hand, name: str) -> Iterator[Line]:
    yield line("{name} turns {card}, the dealer turns {dealers}.", name=name, card=hand.player, dealers=hand.dealer)
    if hand.player_war and hand.dealer_war:
        yield line("*I / de / clare* … the dealer burns three cards …")
        yield line(
            "*WAR!* {name} turns {card}, the dealer turns {dealers}.",
            name=name,
            card=hand.player_war,
            dealers=hand.dealer_war,
        )
    if hand.result:
        yield _RESULTS[hand.result].line()
    if hand.tie_bet and hand.tie_net > 0:
        yield line("The tie bet wins {amount}!", amount=hand.tie_net)
    elif hand.tie_bet:
        yield line("The tie bet loses {amount}.", amount=-hand.tie_net)


def _prompt(hand: Hand) -> Line:
    return line(
        "*Go to war* puts in {bet} more for one more card each. *Surrender* gives up {half}.",
        bet=hand.bet,
        half=hand.bet // 2,
    )


def _chips(wager: Wager, name: str) -> Line:
    return plural("💰 {name} now has *{count} chip*.", "💰 {name} now has *{count} chips*.", wager.chips, name=name)


def _shoe(hand: Hand) -> Line:
    if hand.rules.bonus:
        return plural("{count} pack, with the bonus", "{count} packs, with the bonus", hand.rules.packs)
    return plural("{count} pack", "{count} packs", hand.rules.packs)
