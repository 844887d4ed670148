"""Tactics: its board from the deal to the result, its rules, and its private messages.

The board is made from `tactics_view` alone, which no pending pick changes.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.cards import Card
from bot.chat import Button, Line, Picture, View
from bot.games import Game, Phase, Reason, Rules, tactics_view
from bot.games.engine.rules import Level, TacticsRules, Ties
from bot.games.mechanics import mechanic_of
from bot.games.mechanics.tactics import TacticsBattle, TacticsView, value_of
from bot.records import Match
from bot.views.buttons import ButtonId, Verb, in_rows
from bot.views.cards import rank_name
from bot.views.mechanics.interface import BoardParts, MechanicViews, RulesParts
from bot.views.messages import Message, comma_separated, joined, line, listed, note, plain, plural, text
from bot.views.names import Names

_LEVELS = {
    Level.EASY: (Message("easy bot"), Message("Against me, I play at random.")),
    Level.STEADY: (Message("steady bot"), Message("Against me, I play the card that equals the prize.")),
    Level.HARD: (Message("hard bot"), Message("Against me, I think hard, and never see your pick.")),
}


class TacticsViews(MechanicViews):
    def board_parts(self, game: Game) -> BoardParts:
        view, seats = tactics_view(game), range(game.seats)
        return BoardParts(
            headline=_headline(game, view),
            news=tuple(_news(game, view)),
            standings={seat: tuple(_standing(view, seat)) for seat in seats},
            deeds={seat: tuple(_deeds(game, view, seat)) for seat in seats},
            hint=line("Press a card to pick it in secret. The highest takes the prize."),
            ties=_ties(view),
        )

    def choice_buttons(self, match: Match, game: Game) -> Sequence[tuple[Button, ...]]:
        if game.phase is not Phase.CHOICE:
            return ()
        hands = (hand for seat, hand in enumerate(tactics_view(game).hands) if seat not in match.bot_seats)
        held = {value_of(card): card.rank.symbol for hand in hands for card in hand}
        return in_rows(
            [
                Button(symbol, str(ButtonId(Verb.PICK, match.id, game.step, symbol)), action=Verb.PICK.value)
                for _, symbol in sorted(held.items())
            ]
        )

    def own_picture(self, game: Game, names: Names) -> Picture:
        from bot.views.picture import tactics_picture  # which imports this package, for War's picture

        return tactics_picture(game, names)

    def rules_parts(self, rules: Rules) -> RulesParts:
        assert rules.tactics
        own, usual = rules.tactics, TacticsRules()
        phrases = [text("choose your card, for prizes worth points")]
        if own.cards != usual.cards:
            phrases.append(plain(plural("{count} card each", "{count} cards each", own.cards)))
        if own.ties is Ties.DISCARD:
            phrases.append(text("nobody gets a tied prize"))
        if own.bot is not usual.bot:
            phrases.append(_LEVELS[own.bot][0].text())
        return RulesParts(differences=phrases)

    def own_rules(self, rules: Rules) -> list[str]:
        assert rules.tactics
        own = rules.tactics
        cards = Message(
            "Everyone holds the same {count} card, worth 1 (the ace) to {count}.",
            "Everyone holds the same {count} cards, worth 1 (the ace) to {count}.",
        )
        if own.ties is Ties.WAR:
            tie = text(
                "A tie for highest is a war: the next prize is added to the stake, and everyone picks again. "
                "After a tie on the last prize, nobody gets the stake."
            )
        else:
            tie = text("After a tie for highest, nobody gets the prize.")
        return [
            cards.text(count=own.cards),
            text("The prizes, worth 1 to {most} points, are shuffled. Each battle turns one.", most=own.cards),
            text("Everyone picks a card in secret, and a pick stands. The highest takes the prize."),
            text("Each card is played once, and everyone can see which are left."),
            tie,
            text("The last card plays itself. Most points wins."),
            _LEVELS[own.bot][1].text(),
        ]

    def status(self, game: Game, seat: int, names: Names) -> Sequence[Line]:
        return tuple(_status(game, seat, names))

    def choice_comes_first(self) -> Line:
        return line("In Tactics you choose your card. Press one on the board.")

    def not_on_offer(self, game: Game, seat: int) -> View | None:
        if picked := _pick_of(game, seat):
            return note("You've picked {card}, and a pick stands.", card=picked)
        if game.phase is not Phase.CHOICE:
            return None
        return note("You don't hold that card. You hold {cards}.", cards=listed(tactics_view(game).hands[seat]))


def _ties(view: TacticsView) -> int:
    """How many in a row have left their prize on the table."""
    return len(list(takewhile(lambda battle: battle.war, reversed(view.battles))))


def _headline(game: Game, view: TacticsView) -> str:
    if _ties(view):
        headline = Message("⚔️ Battle {number} · WAR for {count} point!", "⚔️ Battle {number} · WAR for {count} points!")
    else:
        headline = Message("🎁 Battle {number} · Prize: {count} point", "🎁 Battle {number} · Prize: {count} points")
    return headline.text(number=game.battles, count=view.stake)


def _news(game: Game, view: TacticsView) -> Iterator[Line]:
    for battle in _just_fought(game, view):
        if battle.taker is None and not battle.war:
            yield plural("A tie gave {count} point to nobody.", "A tie gave {count} points to nobody.", battle.stake)
    if game.phase is Phase.TIE:
        if len(game.playing) > 2:
            yield line("Those who tied for highest declare. Then everybody picks again.")
        yield plural(
            "*{count} point at stake*, and the next prize too.",
            "*{count} points at stake*, and the next prize too.",
            view.stake,
        )
    elif view.prize and view.stake > view.prize:
        # Translators: both fields are numbers of points.
        yield line("A prize of {prize} joins the {tied} from the tie.", prize=view.prize, tied=view.stake - view.prize)
    if view.prizes_left and not game.outcome:
        yield line("Prizes left: {prizes}", prizes=comma_separated(map(str, view.prizes_left)))


def _just_fought(game: Game, view: TacticsView) -> tuple[TacticsBattle, ...]:
    """The last card plays itself, so the end comes with two battles."""
    if not game.outcome:
        return view.battles[-1:]
    return () if game.outcome.reason is Reason.FORFEIT else view.battles[-2:]


def _standing(view: TacticsView, seat: int) -> Iterator[Line]:
    yield plural("{count} point", "{count} points", view.points[seat])
    if view.prize and (hand := view.hands[seat]):
        ranks = " ".join(card.rank.symbol for card in hand)
        # Translators: what a player holds, as in "3 cards: A 4 7".
        yield plural("{count} card: {ranks}", "{count} cards: {ranks}", len(hand), ranks=ranks)


def _deeds(game: Game, view: TacticsView, seat: int) -> Iterator[Line]:
    for battle in _just_fought(game, view):
        if not (card := battle.cards[seat]):
            continue
        if seat == battle.taker:
            # Translators: this and the next few stand under a player's name. {count} is a number of points.
            yield plural("played {card}, *won {count}*", "played {card}, *won {count}*", battle.stake, card=card)
        elif seat in battle.tied:
            yield line("played {card}, tied", card=card)
        else:
            yield line("played {card}", card=card)
    if game.phase is Phase.CHOICE and seat in game.playing:
        yield line("✅ picked") if seat in view.picked else line("⏳ yet to pick")


# The rest is for one player's eyes, and may never reach a board.


def _pick_of(game: Game, seat: int) -> Card | None:
    picked = mechanic_of(game.rules).private_view(game, seat)
    return picked if isinstance(picked, Card) else None


def _status(game: Game, seat: int, names: Names) -> Iterator[Line]:
    view = tactics_view(game)
    if view.prize:
        yield line("Battle {number} has a prize of {prize}.", number=game.battles, prize=view.prize)
        if view.stake > view.prize:
            yield plural("{count} point is at stake in all.", "{count} points are at stake in all.", view.stake)
        if view.prizes_left:
            yield line("The prizes left are worth {prizes}.", prizes=listed(map(str, view.prizes_left)))
        if view.hands[seat]:
            yield line("Your cards: {cards}.", cards=listed(view.hands[seat]))
        if picked := _pick_of(game, seat):
            yield line("You have picked the {card}.", card=picked)
        for other, hand in enumerate(view.hands):
            if hand and other != seat:
                ranks = listed(rank_name(card.rank) for card in hand)
                yield line("{name}'s cards: {cards}.", name=names[other], cards=ranks)
    scores = zip(names, view.points, strict=True)
    yield joined(
        (plural("{name} has {count} point.", "{name} has {count} points.", n, name=who) for who, n in scores), " "
    )
    if battle := view.last_battle:
        cards = zip(names, battle.cards, strict=True)
        plays = listed(line("{name} played the {card}", name=name, card=card) for name, card in cards if card)
        yield line("In battle {number}, {plays}.", number=battle.number, plays=plays)
