"""From a finished game of War to its `Picture`, which shows what the game was won on."""

from collections.abc import Sequence

from bot.chat import Picture, Place, Scene, Standing
from bot.games import Battle, Game, Goal, Reason
from bot.views.messages import Message, text
from bot.views.picture.alt_text import alt_text, spoken_card
from bot.views.picture.beats import cards_in_war, columns_of, fine_cards_down, row_of
from bot.views.picture.results import result_headline, shares, standing_at_end

WARS = Message("{count} war", "{count} wars")
BATTLES = Message("{count} battle", "{count} battles")
_CARDS = Message("{count} card", "{count} cards")
# However the last battle went, it did not decide these.
_NOT_BY_LAST_BATTLE = {
    *(Reason.FORFEIT, Reason.MOST_CARDS, Reason.EQUAL_CARDS),
    *(Reason.BATTLE_LIMIT, Reason.BATTLE_LIMIT_DRAW, Reason.ENDLESS),
}


def end_picture(game: Game, names: Sequence[str]) -> Picture:
    war, scores = _deciding_war(game), _deciding_scores(game)
    columns = columns_of(war) if war else ()
    histories = shares([(score,) for score in scores] or _cards_held(game))
    places = []
    for seat, name in enumerate(names):
        standing, cards = standing_at_end(game, seat), cards_in_war(war, seat) if war else ()
        lost = war is not None and war.winner not in (None, seat)
        place = Place(
            name,
            game.counts[seat],
            standing,
            _note(game, seat),
            cards,
            lit=war is not None and war.winner == seat and standing is Standing.WON,
            starred=fine_cards_down(game.rules, cards, columns) if lost else (),
            history=histories[seat],
            score=scores[seat] if scores else None,
        )
        places.append(place)
    headline, caption = result_headline(game), _caption(game)
    chart = (
        text("The deciding war, and a chart: {caption}", caption=caption)
        if war
        else text("A chart: {caption}", caption=caption)
    )
    seats = [[*(spoken_card(card) for card in place.cards[-1:] if card), place.note] for place in places]
    return Picture(alt_text(headline, [chart], places, seats), Scene.END, headline, caption, tuple(places), columns)


def _reason(game: Game) -> Reason:
    assert game.outcome
    return game.outcome.reason


def _deciding_war(game: Game) -> Battle | None:
    battle = game.battle
    if not battle or _reason(game) in _NOT_BY_LAST_BATTLE:
        return None
    return battle if any(row_of(battle, seat) for seat in range(game.seats)) else None


def _deciding_scores(game: Game) -> tuple[int, ...]:
    """Nothing, where the winner is the one left holding cards, or holding most."""
    if _reason(game) is Reason.GOAL and game.scores:
        return game.scores
    if _reason(game) in (Reason.SHED, Reason.SHED_TOGETHER) or (
        game.rules.goal is Goal.SHED and _reason(game) is Reason.BATTLE_LIMIT
    ):
        dealt = game.history[0].counts
        return tuple(max(dealt[seat] - held, 0) * (seat in game.playing) for seat, held in enumerate(game.counts))
    return ()


def _cards_held(game: Game) -> list[tuple[int, ...]]:
    moments = [sample.counts for sample in game.history]
    if not game.battles:  # it was given up at the deal
        moments.append(game.counts)
    return list(zip(*moments, strict=True))


def _note(game: Game, seat: int) -> str:
    if seat in game.forfeited:
        return text("forfeited")
    if _reason(game) is Reason.GOAL and game.scores:
        return (WARS if game.rules.goal is Goal.WARS else BATTLES).text(count=game.scores[seat])
    return _CARDS.text(count=game.counts[seat])


def _caption(game: Game) -> str:
    if _reason(game) is Reason.FORFEIT:
        return text("Won by forfeit")
    # Translators: this and the next three are captions of the chart at the end of a game.
    caption = Message("Cards held over {count} battle", "Cards held over {count} battles")
    if _reason(game) is Reason.GOAL and game.rules.goal is Goal.WARS:
        caption = Message("Wars won in {count} battle", "Wars won in {count} battles")
    elif _reason(game) is Reason.GOAL:
        caption = Message("Battles won out of {count}", "Battles won out of {count}")
    elif _deciding_scores(game):
        caption = Message("Cards shed in {count} battle", "Cards shed in {count} battles")
    return caption.text(count=game.battles)
