"""Steal War: what it adds to the board, the picture and the rules, and its private messages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards import Card
from bot.chat import Button, Emphasis, Line, View
from bot.games import Battle, Game, Phase, Rules, TopChoice, offer, standing_choice, top_options
from bot.records import Match
from bot.views.buttons import ButtonId, Verb, in_rows, row
from bot.views.mechanics.interface import BoardParts, MechanicViews, PictureParts, RulesParts
from bot.views.messages import Message, joined, line, note, plain, plural, text
from bot.views.names import Names, name_of

_STOLEN = Message("{count} card stolen!", "{count} cards stolen!")


class StealViews(MechanicViews):
    def board_parts(self, game: Game) -> BoardParts:
        piles = {
            # Translators: {card} is the top card of the pile.
            seat: [plural("pile of {count} under {card}", "pile of {count} under {card}", pile.size, card=top)]
            for seat, pile in enumerate(game.piles)
            if (top := pile.top) and not game.outcome
        }
        deeds = {seat: tuple(_steals(game.battle, seat)) for seat in range(game.seats) if game.battle}
        parts = BoardParts(seat_facts=piles, deeds=deeds, moves=(Verb.ASK_TOP,))
        if game.phase is Phase.CHOICE:
            return parts._replace(
                headline=text("👀 Battle {number} · Somebody can steal!", number=game.battles),
                news=[line("A drawn card matches a rival's pile. *Look at my card* shows if it's yours.")],
                moves=(Verb.LOOK, Verb.ASK_TOP),
            )
        if stolen := _headlined_steal(game):
            headline = Message(
                "💰 Battle {number} · {count} card stolen!", "💰 Battle {number} · {count} cards stolen!"
            )
            return parts._replace(headline=headline.text(number=game.battles, count=stolen))
        return parts

    def picture_parts(self, game: Game) -> PictureParts:
        piles = {seat: (pile.size, str(pile.top or "")) for seat, pile in enumerate(game.piles)}
        if not (battle := game.battle):
            return PictureParts(piles=piles)
        return PictureParts(
            heading=_choice_heading(game) if game.phase is Phase.CHOICE else _steal_heading(game),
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

    def status(self, game: Game, seat: int, names: Names) -> Sequence[Line]:
        return () if game.outcome else tuple(_status(game, seat, names))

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


def _steals(battle: Battle, seat: int) -> Iterator[Line]:
    if steals := [steal for steal in battle.steals if steal.thief == seat]:
        stolen, cards = sum(steal.size for steal in steals), joined([steal.card for steal in steals[-3:]], " ")
        # Translators: this and the next two are said of a player, and stand under their name.
        yield plural(
            "💰 *steals {count} card* with {cards}", "💰 *steals {count} cards* with {cards}", stolen, cards=cards
        )
    if lost := sum(steal.size for steal in battle.steals if steal.victim == seat):
        yield plural("robbed of {count} card", "robbed of {count} cards", lost)
    if any(steal.thief == seat for steal in battle.foiled):
        yield line("🛡️ fails to steal")


def _headlined_steal(game: Game) -> int:
    """How many cards were stolen in the battle just finished, unless a war for more is the bigger news."""
    if game.phase is not Phase.BETWEEN or not (battle := game.battle):
        return 0
    stolen = sum(steal.size for steal in battle.steals)
    return 0 if battle.war and battle.taken >= stolen else stolen


def _steal_heading(game: Game) -> tuple[str, list[str]] | None:
    stolen = _headlined_steal(game)
    return (_STOLEN.text(count=stolen), [text("Battle {number}", number=game.battles)]) if stolen else None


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


def _status(game: Game, seat: int, names: Names) -> Iterator[Line]:
    for owner, pile in enumerate(game.piles):
        if not pile.top:
            continue
        if owner == seat:
            words = Message(
                "Your pile has {count} card, with the {card} on top.",
                "Your pile has {count} cards, with the {card} on top.",
            )
        else:
            words = Message(
                "{name}'s pile has {count} card, with the {card} on top.",
                "{name}'s pile has {count} cards, with the {card} on top.",
            )
        yield words.line(name=names[owner], count=pile.size, card=pile.top)
    if held := offer(game, seat):
        yield line("The card in your hand is the {card}.", card=held.card)
        if held.victim is not None and seat in game.waiting_for:
            yield line("It can steal {name}'s pile. Press *Look at my card* to choose.", name=names[held.victim])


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
        buttons=(standing, *in_rows(cards)),
    )
