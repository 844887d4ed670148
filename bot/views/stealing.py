"""Steal War's private messages. Nothing here may reach a board."""

from bot.cards import Card
from bot.chat import Button, Emphasis, View
from bot.games import Game, TopChoice, offer, standing_choice, top_options
from bot.records import Match
from bot.views.buttons import ButtonId, Verb, row
from bot.views.text import counted, line, name_of, note

_ROW = 5
_STANDING = {TopChoice.HIGHEST: "Highest", TopChoice.LOWEST: "Lowest", TopChoice.SAFEST: "Hardest to match"}


def card_in_hand(match: Match, game: Game, seat: int) -> View:
    held = offer(game, seat)
    if held is None:
        return note("You have no card in hand just now. The game goes on once the others have chosen.")
    if held.victim is None or seat not in game.waiting_for:
        return note("Your card is {}, and you have nothing to decide. Somebody else is choosing.", held.card)
    pile, victim = counted(game.piles[held.victim].size, "card"), name_of(match.players[held.victim])
    return View(
        lines=(
            line("Your card is {}, and it matches the top of {}'s pile of {}.", held.card, victim, pile),
            line("*Steal* takes that pile, and you draw again. *Play it* fights the battle with this card."),
        ),
        buttons=(row(Verb.STEAL, Verb.PLAY_IT, target=match.id, step=game.step),),
    )


def choice_word(choice: TopChoice | Card) -> str:
    return choice.rank.symbol if isinstance(choice, Card) else choice.value


def top_card_menu(match: Match, game: Game, seat: int) -> View:
    def button(label: str, choice: TopChoice | Card, *, chosen: bool = False) -> Button:
        id = ButtonId(Verb.SET_TOP, match.id, game.step, choice_word(choice))
        return Button(label, str(id), emphasis=Emphasis.PRIMARY if chosen else Emphasis.PLAIN)

    current = standing_choice(game, seat)
    standing = tuple(button(label, choice, chosen=choice is current) for choice, label in _STANDING.items())
    # Only rank matters to a thief, so one card of each is offered.
    by_rank = {card.rank: card for card in reversed(top_options(game, seat))}
    cards = [button(str(card), card) for _, card in sorted(by_rank.items(), reverse=True)]
    return View(
        lines=(
            line("A rival who draws the rank on top of your pile can steal it. Which won card should go on top?"),
            line("Your standing choice: {}.", _STANDING[current].lower()),
            *((line("Or put one of the cards that you have just won on top now."),) if cards else ()),
        ),
        buttons=(standing, *(tuple(cards[at : at + _ROW]) for at in range(0, len(cards), _ROW))),
    )


def top_card_set(choice: TopChoice | Card) -> View:
    if isinstance(choice, Card):
        return note("{} is now on top of your pile.", choice)
    return note("From now on the {} of the cards you win goes on top.", _STANDING[choice].lower())
