"""Steal War: what it adds to the board, the picture and the rules, and its private messages."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cards import Card
from bot.chat import Button, Emphasis, Line, View
from bot.games import Battle, Game, Phase, Rules, TopChoice, offer, standing_choice, top_options
from bot.records import Match
from bot.views.buttons import ButtonId, Verb, row
from bot.views.mechanics.interface import BoardParts, MechanicViews, PictureParts, RulesParts
from bot.views.messages import Message, line, note, plain, plural, text
from bot.views.names import Names, name_of

_MOST_STEALS = 3  # told one by one; earlier ones are counted
_ROW = 5


class StealViews(MechanicViews):
    def board_parts(self, game: Game, names: Names) -> BoardParts:
        piles = {
            # Translators: {card} is the top card of the pile.
            seat: plural("{count} in the pile, under {card}", "{count} in the pile, under {card}", pile.size, card=top)
            for seat, pile in enumerate(game.piles)
            if (top := pile.top) and not game.outcome
        }
        steals = tuple(_steals(game.battle, names)) if game.battle else ()
        if game.phase is not Phase.CHOICE:
            return BoardParts(before_battle=steals, seat_facts=piles, moves=(Verb.ASK_TOP,))
        return BoardParts(
            headline=text("👀 Battle {number} · Somebody can steal!", number=game.battles),
            before_battle=steals,
            after_battle=[line("Everyone has drawn a card, and one of them matches the top of a rival's pile.")],
            seat_facts=piles,
            prompt=line("Press *Look at my card* to see if it's you."),
            moves=(Verb.LOOK, Verb.ASK_TOP),
        )

    def picture_parts(self, game: Game) -> PictureParts:
        piles = {seat: (pile.size, str(pile.top or "")) for seat, pile in enumerate(game.piles)}
        if not (battle := game.battle):
            return PictureParts(piles=piles)
        stolen = sum(steal.size for steal in battle.steals)
        return PictureParts(
            heading=_choice_heading(game) if game.phase is Phase.CHOICE else None,
            battle_facts=[plain(plural("{count} card stolen", "{count} cards stolen", stolen))] if stolen else [],
            piles=piles,
            notes={seat: _seat_note(battle, seat) for seat in range(game.seats)},
        )

    def rules_parts(self, rules: Rules) -> RulesParts:
        return RulesParts(
            differences=[text("piles can be stolen")],
            winnings=[
                text(
                    "Won cards go on your face-up pile, and you choose which lies on top. "
                    "It's shuffled when your stack runs out."
                ),
                text(
                    "You see your card before you play it. "
                    "If it matches the top of a rival's pile, you may steal that whole pile and draw again."
                ),
                text(
                    "A pile is safe while its owner's card matches it too. "
                    "Face-down cards and your very last card can't steal."
                ),
            ],
        )

    def private_view(self, match: Match, game: Game, seat: int) -> View:
        return _card_in_hand(match, game, seat)

    def choice_comes_first(self) -> Line:
        return line("Somebody may steal first. Press *Look at my card* on the board.")

    def side_choices(self, match: Match, game: Game, seat: int) -> View:
        return _top_card_menu(match, game, seat)

    def side_chosen(self, game: Game, seat: int, choice: str) -> View:
        if choice in _TOP_CHOICES:
            return View(lines=(_TOP_CHOICES[TopChoice(choice)].chosen.line(),))
        top = game.piles[seat].top
        assert top
        return note("{card} is now on top of your pile.", card=top)


def _steals(battle: Battle, names: Names) -> Iterator[Line]:
    if (earlier := len(battle.steals) - _MOST_STEALS) > 0:
        yield plural("💰 After {count} other steal:", "💰 After {count} other steals:", earlier)
    for steal in battle.steals[-_MOST_STEALS:]:
        yield plural(
            "💰 *{thief}* steals {victim}'s pile of {count} card with {card}!",
            "💰 *{thief}* steals {victim}'s pile of {count} cards with {card}!",
            steal.size,
            thief=names[steal.thief],
            victim=names[steal.victim],
            card=steal.card,
        )
    for steal in battle.foiled[-_MOST_STEALS:]:
        thief, victim = names[steal.thief], names[steal.victim]
        yield line("🛡️ {thief} tried to steal {victim}'s pile, and failed.", thief=thief, victim=victim)


def _choice_heading(game: Game) -> tuple[str, list[str]]:
    stake = plural("{count} card at stake", "{count} cards at stake", game.stake)
    facts = [text("Battle {number}", number=game.battles), plain(stake) if game.stake else text("choices are secret")]
    return text("Somebody can steal!"), facts


def _seat_note(battle: Battle, seat: int) -> str:
    if stolen := sum(steal.size for steal in battle.steals if steal.thief == seat):
        # Translators: under a player's name in the picture; {cards} is a number.
        return text("stole {cards}", cards=stolen)
    on_last_card = any(play.stands for play in battle.rounds[-1] if play.seat == seat)  # which is the bigger news
    if any(steal.victim == seat for steal in battle.steals) and not on_last_card:
        # Translators: under the name of a player whose pile was stolen, in the picture.
        return text("robbed")
    return ""


# The rest is for one player's eyes, and may never reach a board.


class _ChoiceWords(NamedTuple):
    label: Message
    in_force: Message
    chosen: Message


_TOP_CHOICES = {
    TopChoice.HIGHEST: _ChoiceWords(
        # Translators: a button, for which won card goes on top of the pile.
        Message("Highest"),
        Message("Your standing choice: highest."),
        Message("From now on the highest of the cards you win goes on top."),
    ),
    TopChoice.LOWEST: _ChoiceWords(
        Message("Lowest"),
        Message("Your standing choice: lowest."),
        Message("From now on the lowest of the cards you win goes on top."),
    ),
    TopChoice.SAFEST: _ChoiceWords(
        Message("Hardest to match"),
        Message("Your standing choice: hardest to match."),
        Message("From now on the hardest to match of the cards you win goes on top."),
    ),
}


def _card_in_hand(match: Match, game: Game, seat: int) -> View:
    held = offer(game, seat)
    if held is None:
        return note("You have no card in hand just now. The game goes on once the others have chosen.")
    if held.victim is None or seat not in game.waiting_for:
        return note("Your card is {card}, and you have nothing to decide. Somebody else is choosing.", card=held.card)
    return View(
        lines=(
            plural(
                "Your card is {card}, and it matches the top of {victim}'s pile of {count} card.",
                "Your card is {card}, and it matches the top of {victim}'s pile of {count} cards.",
                game.piles[held.victim].size,
                card=held.card,
                victim=name_of(match.players[held.victim]),
            ),
            line("*Steal* takes that pile, and you draw again. *Play it* fights the battle with this card."),
        ),
        buttons=(row(Verb.STEAL, Verb.PLAY_IT, target=match.id, step=game.step),),
    )


def _choice_word(choice: TopChoice | Card) -> str:
    return choice.rank.symbol if isinstance(choice, Card) else choice.value


def _top_card_menu(match: Match, game: Game, seat: int) -> View:
    current = standing_choice(game, seat)

    def button(label: str, choice: TopChoice | Card) -> Button:
        id = ButtonId(Verb.SET_TOP, match.id, game.step, _choice_word(choice))
        emphasis = Emphasis.PRIMARY if choice is current else Emphasis.PLAIN
        return Button(label, str(id), emphasis=emphasis, action=id.verb.value)

    standing = tuple(button(words.label.text(), choice) for choice, words in _TOP_CHOICES.items())
    # Only rank matters to a thief, so one card of each is offered.
    by_rank = {card.rank: card for card in reversed(top_options(game, seat))}
    cards = [button(str(card), card) for _, card in sorted(by_rank.items(), reverse=True)]
    return View(
        lines=(
            line("A rival who draws the rank on top of your pile can steal it. Which won card should go on top?"),
            _TOP_CHOICES[current].in_force.line(),
            *((line("Or put one of the cards that you have just won on top now."),) if cards else ()),
        ),
        buttons=(standing, *(tuple(cards[at : at + _ROW]) for at in range(0, len(cards), _ROW))),
    )
