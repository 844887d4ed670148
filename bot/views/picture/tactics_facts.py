"""From a game of Tactics to its `Picture`. The cards come from its public view, which knows no pending pick."""

from collections.abc import Sequence
from itertools import accumulate

from bot.chat.picture import Picture, Place, Prizes, Scene, Standing
from bot.games import Game, Phase, tactics_view
from bot.games.mechanics.tactics import TacticsView, value_of
from bot.views.messages import Message, comma_separated, plain, plural, text
from bot.views.picture.alt_text import alt_text, spoken_card
from bot.views.picture.beats import repeated_war
from bot.views.picture.results import result_headline, shares, standing_at_end
from bot.views.picture.seat_names import picture_names
from bot.views.picture.words import in_spoken_language

POINTS = Message("{count} point", "{count} points")


def tactics_picture(game: Game, names: Sequence[str]) -> Picture:
    """The picture of a game of Tactics in any phase, given its players' names by seat."""
    gather, view = _end if game.outcome else _table, tactics_view(game)
    return in_spoken_language(lambda: gather(game, view, picture_names(names)))


def _table(game: Game, view: TacticsView, names: Sequence[str]) -> Picture:
    assert view.prize
    prizes = Prizes(len(view.takers), view.prize, view.prizes_left)
    places = tuple(_place(game, view, seat, name) for seat, name in enumerate(names))
    number = text("Battle {number} of {battles}", number=game.battles, battles=prizes.count)
    stake = plain(plural("{count} point at stake", "{count} points at stake", view.stake))
    if game.phase is Phase.TIE:
        ties = next((ties for ties, battle in enumerate(view.battles[::-1]) if not battle.war), len(view.battles))
        scene, headline, facts = Scene.TIE, repeated_war(ties) if ties > 1 else text("THIS MEANS WAR!"), [number, stake]
    else:
        ties, scene, headline, facts = 0, Scene.BATTLE, stake, [number, *_after_tie(view)]
    seats = [_describe(place) for place in places]
    alt = alt_text(headline, [*facts, *_describe_prizes(prizes)], places, seats)
    return Picture(alt, scene, headline, " · ".join(facts), places, ties=ties, prizes=prizes)


def _after_tie(view: TacticsView) -> list[str]:
    last = view.last_battle
    if not last or not last.tied:
        return []
    if last.war:
        return [plain(plural("{count} point carried over", "{count} points carried over", last.stake))]
    return [text("the tied prize went to nobody")]


def _place(game: Game, view: TacticsView, seat: int, name: str) -> Place:
    held, last = {value_of(card): str(card) for card in view.hands[seat]}, view.last_battle
    card = last.cards[seat] if last else None
    return Place(
        name,
        len(held),
        *_standing_and_note(game, view, seat),
        cards=(str(card),) if card else (),
        lit=last is not None and (seat == last.taker or (game.phase is Phase.TIE and seat in last.tied)),
        score=view.points[seat],
        hand=tuple(held.get(value, "") for value in range(1, len(view.takers) + 1)),
    )


def _standing_and_note(game: Game, view: TacticsView, seat: int) -> tuple[Standing, str]:
    if seat in game.forfeited:
        return Standing.OUT, text("forfeited")
    if game.phase is Phase.CHOICE:
        # Translators: these two stand under a player's name in the picture, and must be short.
        return (Standing.DECLARED, text("picked")) if seat in view.picked else (Standing.TO_DECLARE, text("to pick"))
    if seat in game.waiting_for:
        return Standing.TO_DECLARE, text("to declare")
    return (Standing.DECLARED, text("declared")) if seat in game.fighters else (Standing.PLAYING, "")


def _describe_prizes(prizes: Prizes) -> list[str]:
    # Translators: {points} is what the prize is worth, and {prizes} a list of such numbers.
    turned = text("a prize of {points}", points=prizes.turned)
    return [turned, text("prizes left: {prizes}", prizes=comma_separated(map(str, prizes.left)))]


def _describe(place: Place) -> list[str]:
    facts = [POINTS.text(count=place.score or 0), place.note]
    facts += [text("last played {card}", card=spoken_card(card)) for card in place.cards]
    ranks = " ".join(card[:-1] for card in place.hand if card)
    # Translators: {cards} is a row such as "A 2 5".
    return [*facts, text("holds {cards}", cards=ranks)] if ranks else facts


def _end(game: Game, view: TacticsView, names: Sequence[str]) -> Picture:
    """Every battle: its prize, the cards picked for it, and which of them took the stake."""
    battles = view.battles
    takings = [[battle.stake * (battle.taker == seat) for battle in battles] for seat in range(game.seats)]
    histories = shares([(0, *accumulate(taken)) for taken in takings])
    places = tuple(
        Place(
            name,
            len(view.hands[seat]),
            standing_at_end(game, seat),
            text("forfeited") if seat in game.forfeited else POINTS.text(count=view.points[seat]),
            cards=tuple(str(battle.cards[seat] or "") for battle in battles),
            starred=tuple(index for index, battle in enumerate(battles) if battle.taker == seat),
            history=histories[seat],
            score=view.points[seat],
        )
        for seat, name in enumerate(names)
    )
    headline = result_headline(game)
    caption = (
        text("Won by forfeit")
        if len(game.playing) == 1
        else plain(plural("Points won over {count} battle", "Points won over {count} battles", len(battles)))
    )
    alt = alt_text(headline, [caption], places, [[place.note] for place in places])
    prizes = Prizes(len(view.takers), played=tuple(battle.prize for battle in battles))
    return Picture(alt, Scene.END, headline, caption, places, prizes=prizes)
