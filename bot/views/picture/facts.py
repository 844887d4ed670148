"""From a game to its `Picture`. Only what the whole table may know is read."""

from collections.abc import Sequence

from bot.chat import Column, Picture, Place, Scene, Standing
from bot.games import Battle, Game, Goal, Phase
from bot.views.mechanics import views_of
from bot.views.mechanics.interface import PictureParts
from bot.views.messages import Message, plain, plural, text
from bot.views.picture.alt_text import WINNER, alt_text, spoken_card
from bot.views.picture.beats import FACE_DOWN, cards_in_war, columns_of, fine_cards_down, opening_card, repeated_war
from bot.views.picture.end_facts import BATTLES, WARS, end_picture
from bot.views.picture.seat_names import picture_names
from bot.views.picture.words import in_spoken_language

_NOTES = {
    # Translators: this and the other notes stand under a player's name in the picture, and must be short.
    Standing.TO_DECLARE: Message("to declare"),
    Standing.DECLARED: Message("declared"),
    Standing.OUT: Message("out"),
}


def picture_of(game: Game, names: Sequence[str]) -> Picture:
    """The picture of a dealt game, given its players' names by seat."""
    names = picture_names(names)
    gather = end_picture if game.outcome else _table
    return views_of(game.rules).own_picture(game, names) or in_spoken_language(lambda: gather(game, names))


def _table(game: Game, names: Sequence[str]) -> Picture:
    parts, scene, battle = views_of(game.rules).picture_parts(game), _scene(game), game.battle
    columns = columns_of(battle) if battle and scene is Scene.WAR else ()
    places = tuple(_place(game, parts, scene, columns, seat, name) for seat, name in enumerate(names))
    ties = len(battle.rounds) - (game.phase is not Phase.TIE) if battle and scene in (Scene.TIE, Scene.WAR) else 0
    headline, facts = parts.heading or _heading(game, parts, ties)
    alt = alt_text(headline, facts, places, [_describe(place) for place in places])
    return Picture(alt, scene, headline, " · ".join(facts), places, columns, ties)


def _scene(game: Game) -> Scene:
    # A choice is made from the whole table, so that is shown even in the middle of a war.
    if game.phase is Phase.CHOICE or not game.battle:
        return Scene.BATTLE
    if len(game.battle.rounds) > 1:
        return Scene.WAR
    return Scene.TIE if game.phase is Phase.TIE else Scene.BATTLE


def _heading(game: Game, parts: PictureParts, ties: int) -> tuple[str, Sequence[str]]:
    """The headline, and the facts that make up the caption."""
    battle = game.battle
    if not battle:
        return text("The cards are dealt"), [plain(plural("{count} card each", "{count} cards each", max(game.counts)))]

    number = text("Battle {number}", number=battle.number)
    if game.phase is Phase.TIE:
        stake = plain(plural("{count} card at stake", "{count} cards at stake", game.stake))
        if ties > 1:
            return repeated_war(ties), [number, text("tied again"), stake]
        return text("THIS MEANS WAR!") if battle.forced else text("IT’S A TIE!"), [number, stake]
    if battle.winner not in game.playing:
        return number, [text("The stake goes back")] if battle.returned else []
    if ties > 1:
        takes = plural("{winner} takes {count} card", "{winner} takes {count} cards", battle.taken, winner=WINNER)
        return repeated_war(ties), [number, plain(takes)]
    if battle.war:
        return text("{winner} wins the war!", winner=WINNER), [number, _how_taken(battle).text(count=battle.taken)]
    return text("{winner} takes it", winner=WINNER), [number]


def _how_taken(battle: Battle) -> Message:
    if battle.underdog:
        return Message("{count} card taken by the underdog", "{count} cards taken by the underdog")
    if _stands(battle, battle.winner):
        return Message("{count} card taken with a last card", "{count} cards taken with a last card")
    return Message("{count} card taken", "{count} cards taken")


def _place(game: Game, parts: PictureParts, scene: Scene, columns: tuple[Column, ...], seat: int, name: str) -> Place:
    standing = _standing(game, seat)
    note = _note(game, parts, seat, standing)
    pile, top = parts.piles.get(seat) or _pile(game, seat)
    cards, battle = _cards(game, scene, seat), game.battle
    tied = battle is not None and game.phase is Phase.TIE and seat in battle.tied
    lost = battle is not None and scene is Scene.WAR and battle.winner not in (None, seat)
    return Place(
        name=name,
        stack=game.counts[seat] - (pile or 0),
        standing=standing,
        note=note,
        cards=cards,
        lit=tied or standing is Standing.WON,
        starred=fine_cards_down(game.rules, cards, columns) if lost else (),
        pile=pile,
        pile_top=top,
    )


def _describe(place: Place) -> list[str]:
    facts = [spoken_card(card) for card in place.cards[-1:] if card]
    # Translators: {cards} is how many a player has still to turn.
    facts += [place.note, text("stack of {cards}", cards=place.stack)]
    if place.pile:
        # Translators: {cards} is how many a player has won, and {top} the name of the one on top.
        facts.append(text("pile of {cards} under {top}", cards=place.pile, top=spoken_card(place.pile_top)))
    return facts


def _standing(game: Game, seat: int) -> Standing:
    if seat not in game.playing:
        return Standing.OUT
    if game.phase is Phase.TIE and seat in game.fighters:
        return Standing.TO_DECLARE if seat in game.waiting_for else Standing.DECLARED
    if game.phase is Phase.BETWEEN and game.battle and seat == game.battle.winner:
        return Standing.WON
    return Standing.PLAYING


def _note(game: Game, parts: PictureParts, seat: int, standing: Standing) -> str:
    if seat in game.forfeited:
        return text("forfeited")
    if standing in _NOTES:
        return _NOTES[standing].text()
    if not game.battle:
        return ""
    if note := parts.notes.get(seat):  # such as a steal, beside which the battle's few cards are small news
        return note
    if standing is Standing.WON:
        # Translators: {cards} is a number.
        return text("takes {cards}", cards=game.battle.taken)
    return text("last card") if _stands(game.battle, seat) else _score(game, seat)


def _stands(battle: Battle, seat: int | None) -> bool:
    return any(play.stands for play in battle.rounds[-1] if play.seat == seat)


def _score(game: Game, seat: int) -> str:
    if game.rules.goal is Goal.WARS:
        return WARS.text(count=game.wars_won[seat])
    if game.rules.goal is Goal.BATTLES:
        return BATTLES.text(count=game.battles_won[seat])
    return ""


def _pile(game: Game, seat: int) -> tuple[int | None, str]:
    if game.rules.goal is Goal.ONE_PASS and game.scores:
        won = game.scores[seat] if seat in game.playing else 0
        return won, FACE_DOWN if won else ""
    return None, ""


def _cards(game: Game, scene: Scene, seat: int) -> tuple[str, ...]:
    if game.phase is Phase.CHOICE:
        # Everybody holds a card, and all look alike, so that nothing tells who is choosing.
        return (FACE_DOWN,) if seat in game.fighters else ()
    if not game.battle:
        return ()
    return cards_in_war(game.battle, seat) if scene is Scene.WAR else opening_card(game.battle, seat)
